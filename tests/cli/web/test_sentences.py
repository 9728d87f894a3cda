"""What a volunteer reads in place of ids, field names and stored words."""

import re

from tests.cli.web.support import HOSTILE
from tests.cli.web.test_languages import FORMS, MESSY

BARE_ID = re.compile(r"(?<![\w.])[degpqr][0-9]+\b")


def sentences_of(page):
    """The text of a page's findings, warnings and refusals, without the steps of repairs."""
    html = re.sub(r"(?s)<textarea.*?</textarea>", "", page.html.partition("<main")[2])
    return re.sub(r"<[^>]*>", "", html)


def test_no_answer_to_a_form_cites_a_bare_id(club):
    pages = [club.officer.open(url).submit(typed, files=files) for url, typed, files in FORMS]
    club.ledger.import_files(("may.csv", MESSY))
    pages.append(club.officer.open("/officer/findings"))
    cited = {(page.path, id) for page in pages for id in BARE_ID.findall(sentences_of(page))}
    assert cited == {("/officer/players/p1/erase", "p1")}  # the name that is left of them
    assert "may be one person" in pages[-1].text


def test_a_refusal_links_what_it_cites_and_a_name_stays_text(club):
    form = club.officer.open(f"/officer/players/{club.ids['player']}/merge")
    page = form.submit(keep=HOSTILE)
    assert f"{HOSTILE} 0–1 Jana Veselá" in page.text
    assert HOSTILE not in page.html
    assert f"/officer/records/{club.ledger.games(player=HOSTILE)[0].id}" in page.links


def test_a_typed_word_is_not_taken_for_an_id(club):
    page = club.officer.open("/officer/records/g1").submit(date="e4")
    assert page.status == 422
    assert '"e4"' in page.text


def test_a_player_is_told_of_their_own_game_by_its_names(club):
    page = club.player.open(f"/me/games/{club.game}/dispute").submit(note="again")
    assert "You have already disputed “" in page.text
    assert "as “Game disputed, 2" in page.text
    assert not BARE_ID.search(sentences_of(page))
    assert not [link for link in page.links if link.startswith("/officer")]


def test_results_that_fit_no_list_ask_for_a_system(newcomer):
    sheet = [("a.csv", b"date,player1,player2,result\n2024-01-05,Ida Li,Bo Ek,1-0\n")]
    newcomer.open("/officer/add-pool").store(name="Bridge", system="nbf")
    page = newcomer.open("/officer/import").submit(files=sheet)
    assert page.errors == {"system": "Choose the rating system for these results."}
    assert page.submit(system="elo", files=sheet).confirm(files=sheet).status == 200


def test_a_bridge_event_offers_its_choices(club):
    event = club.ledger.events(pool="nbf")[0].id
    form = club.officer.open(f"/officer/records/{event}")
    selects = set(re.findall(r'<select[^>]* name="(\w+)"', form.html))
    assert {"level", "table", "scoring", "championship"} < selects
    form.store(level="district")
    assert {one.name: one.value for one in club.ledger.form(event).fields}["level"] == "district"


def test_tie_breaks_are_chosen_one_by_one(club):
    url = "/officer/competitions/c1"
    club.officer.open(url).store(tiebreaks1="wins", tiebreaks3="head_to_head")
    page = club.officer.open(url).submit(tiebreaks1="scored")
    assert "Won → Scored" in page.text
    page.confirm()
    assert club.ledger.competitions()[0].fields["tiebreaks"] == "scored, head_to_head"


def test_a_repair_says_what_it_is_done_to(club):
    merged = "merge the players Ota Lisek → Ota Lysek"
    assert merged in club.officer.open("/officer/import").submit(files=[("may.csv", MESSY)]).text
    club.ledger.import_files(("may.csv", MESSY))
    text = club.officer.open("/officer/findings").text
    assert merged in text
    assert "correct Iva Sova 1–0 Petr Lomnik · Date: 2024-05-03" in text
