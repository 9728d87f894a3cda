"""What a site keeps to itself, unless the officer says otherwise."""

from pathlib import Path

import pytest

from ledger import Ledger, Refused
from ledger.results import as_data
from tests.ledger.site.club import Page, published_text, served
from tests.support import write

SITE = Path("site")
PLAYERS = """
    name,id,club,rating
    Ida Vexmoor,fide:990417,Otters,1600
    Bo Lind,fide:990528,Otters,1500
    Cy Holm,,,1400
    Una Absent,fide:990639,Otters,1300
"""
GAMES = """
    date,event,round,white,black,result
    2024-03-01,Spring,1,Ida Vexmoor,Bo Lind,1-0
    2024-03-01,Spring,2,Cy Holm,{ida},0-1
    2024-03-01,Spring,3,Bo Lind,Cy Holm,½-½
"""


def otters(ida="Ida Vexmoor", file="games.csv"):
    ledger = Ledger("ratings.db", by="mkovac")
    games = write(f"private/{file}", GAMES.format(ida=ida)).resolve()
    ledger.import_files(write("players.csv", PLAYERS), games, system="5elo")
    return ledger


def traces(ledger, *words, **options):
    ledger.site(SITE, **options)
    whole = published_text(SITE)
    return [word for word in words if word in whole]


def test_no_login_name_path_or_federation_id(folder):
    ledger = otters()
    ledger.void("g3", reason=f"see {folder}/private/mail.txt about: fide:990528, FIDE 990417")
    words = "mkovac", str(folder), "private", "990417", "990528"
    assert traces(ledger, *words, "mail.txt", "games.csv:2") == ["mail.txt", "games.csv:2"]


def test_ids_are_shown_and_searched_when_the_officer_says(shell):
    otters()
    shell("site site --show-ids")
    assert "fide:990417" in Page(SITE / "players/p1.html").text
    assert ("tr", {"class": "top", "data-also": "fide:990417"}) in Page(
        SITE / "index.html"
    ).elements


def test_one_who_never_played_has_no_page(folder):
    ledger = otters()
    ledger.add_player("Noa Nobody")
    assert traces(ledger, "Noa", "p4.html", "p5.html") == []
    assert sorted(path.stem for path in SITE.glob("players/*")) == ["p1", "p2", "p3"]
    assert ledger.page("players/p4.html") is None


def test_search_engines_are_kept_out_until_the_officer_lets_them_in(shell):
    def closed():
        pages = {path.relative_to(SITE).as_posix(): Page(path) for path in SITE.rglob("*.html")}
        noindex = ("meta", {"name": "robots", "content": "noindex"})
        return {name for name, page in pages.items() if noindex in page.elements}, set(pages)

    otters().edit_player("p1", initials=True)
    shell("site site")
    assert closed()[0] == closed()[1]
    shell("site site --indexing")
    assert closed()[0] == {"players/p1.html"}


def test_a_player_shown_by_initials_is_named_nowhere(folder):
    ledger = otters(file="ida_vexmoor.csv")
    ledger.correct("e1", {"name": "Vexmoor Memorial"}, reason="Ida Vexmoor (990417) asked")
    ledger.alias("p1", "Ida Wexmoore")
    ledger.publish("Vexmoor's first list")
    ledger.edit_player("p1", initials=True)
    assert traces(ledger, "Ida", "exmoor", "990417", show_ids=True) == []
    assert Page(SITE / "index.html").rows("Ranking")[0]["Name"] == "I. V."
    assert "Otters" not in Page(SITE / "players/p1.html").text
    assert ledger.ranking()[0].name == "Ida Vexmoor"


def test_an_erased_name_is_gone_from_titles_files_and_reasons(folder):
    ledger = otters(file="ida_vexmoor.csv")
    ledger.correct("e1", {"name": "Vexmoor Memorial"}, reason="Vexmoor asked")
    ledger.erase("p1", reason="Ida Vexmoor wrote")
    assert traces(ledger, "Ida", "exmoor") == []


@pytest.mark.parametrize("conceal", ["erase", "initials"])
def test_a_concealed_player_is_never_paired_with_a_former_spelling(folder, conceal):
    ledger = otters(ida="Aida Fexmore")
    ledger.correct("g2", {"player2": "Ida Vexmoor"}, reason="a slip")
    assert "player Aida Fexmore → Ida Vexmoor" in served(ledger, "log/index.html").text
    if conceal == "erase":
        ledger.erase("p1")
    else:
        ledger.edit_player("p1", initials=True)
    assert traces(ledger, "Fexmore", "Vexmoor", "a slip") == ["a slip"]


def test_one_pool_s_site_has_no_reason_from_another(folder):
    ledger = otters()
    ledger.record("Bo Lind", "Cy Holm", "1-0", {"date": "2024-04-01"}, system="5elo", pool="junior")
    ledger.record("Bo Lind", "Cy Holm", "0-1", {"date": "2024-04-08"}, pool="junior")
    ledger.void("g4", reason="cheated in the junior room")
    ledger.edit_player("Bo Lind", club="Newts", reason="left the juniors")
    ledger.edit_player("Ida Vexmoor", club="Newts", reason="moved house")
    assert traces(ledger, "cheated", "the juniors", "moved house", pool="5elo") == ["moved house"]


def test_settings_are_remembered_for_the_static_and_the_served_site(shell):
    ledger = otters()
    shell("site-settings title=Otters show_ids=yes")
    ledger.set_site({"indexing": True})
    assert ledger.site_settings() == {"title": "Otters", "show_ids": "yes", "indexing": "yes"}
    assert traces(ledger, "990417", "noindex", "· Otters</title>") == ["990417", "· Otters</title>"]
    assert "990417" in ledger.page("players/p1.html").text
    assert "Otters" in ledger.frame("Desk").text
    assert traces(ledger, "990417", show_ids=False) == []
    ledger.revert("d2", reason="not agreed")
    assert ledger.site_settings() == {"title": "", "show_ids": "no", "indexing": "yes"}
    with pytest.raises(Refused, match="must be yes or no") as refusal:
        ledger.set_site({"indexing": "perhaps"})
    assert refusal.value.message.field == "indexing"


def test_a_result_in_public_holds_no_more_than_the_pages(folder):
    ledger = otters(ida="Aida Fexmore", file="ida_vexmoor.csv")
    ledger.publish("Vexmoor's list")
    ledger.correct("g2", {"player2": "Ida Vexmoor"}, reason=f"{folder}/private/a.txt: fide:990528")
    ledger.correct("e1", {"name": "Vexmoor Memorial"}, reason="Vexmoor asked")
    ledger.void("g1", reason="not played")
    nameless = "date,white,id2,result\n2024-04-01,Cy Holm,fide:990740,1-0\n"
    ledger.import_files(write("nameless.csv", nameless))
    ledger.add_player("Noa Nobody")
    ledger.edit_player("p1", initials=True)
    explained = [ledger.explain(one) for one in ("p1", "p2", "p3")]
    whole = [ledger.ranking(), *explained, ledger.explain("p3", since="Vexmoor's list")]
    words = ["Ida", "Vexmoor", "Fexmore", "mkovac", "private", "990528", "990740"]
    assert [word for word in words if word in str(as_data(whole))] == words
    public = [ledger.in_public(one) for one in whole]
    assert [word for word in words if word in str(as_data(public))] == []
    assert [one.rating for one in public[1:4]] == [one.rating for one in explained]
    players = {one.name: one for one in ledger.in_public(ledger.players())}
    assert "Noa Nobody" not in players
    assert (players["I. V."].club, players["Bo Lind"].ids) == (None, [])
