"""The first run, and the review of an import."""

import io
import json
import zipfile

from ledger import Ledger
from ledger.importing import links
from tests.support import EXAMPLES, listed

LEAGUE = [("league.csv", (EXAMPLES / "bloodbowl/league.csv").read_bytes())]
TYPO = """date,white,black,result
2024-01-05,Ingeborg Lundqvist,Ola Berg,1-0
2024-01-12,Ingeborg Lundqvist,Per Moe,1-0
2024-01-19,Ingeborg Lundkvist,Ola Berg,0-1
"""


def first_finding(page):
    return next(name for name, _ in page.values if name.startswith("answer:"))


def test_an_empty_ledger_leads_to_a_first_list(newcomer, ledger, tmp_path):
    form = newcomer.open("/")
    assert form.path == "/officer/import"
    review = form.submit(files=LEAGUE, system="tbn")
    assert "New results 18" in review.text
    assert ledger.pools() == []
    ranking = review.confirm(files=LEAGUE)
    (same := Ledger(tmp_path / "same.db")).import_files(*LEAGUE)
    assert listed(ledger) == listed(same)
    assert (ranking.path, "Léa Mélèze" in ranking.text) == ("/pools/1.html", True)


def test_a_list_is_started_without_files(newcomer, ledger):
    desk = newcomer.open("/officer/add-pool").store(name="Ladder", system="elo")
    assert [
        link for link in desk.links if "/pools/" in link and newcomer.open(link).status != 200
    ] == []
    game = {"player1": "Ida Li", "player2": "Bo Ek", "result": "1-0"}
    asked = newcomer.open("/officer/results").submit(game)
    assert "New player: Ida Li" in asked.text
    asked.store({"new:Ida Li": "yes", "new:Bo Ek": "yes"})
    assert list(listed(ledger)) == ["Ida Li", "Bo Ek"]


def test_other_files_than_those_reviewed_are_not_stored(newcomer, ledger):
    review = newcomer.open("/").submit(files=LEAGUE)
    shorter = [("league.csv", LEAGUE[0][1].rstrip().rpartition(b"\n")[0])]
    assert "New results 17" in review.confirm(files=shorter).text
    assert ledger.pools() == []


def test_columns_are_named_in_the_review(club):
    files = [("own.csv", b"date,Us,Them,result,round\n2024-08-05,Ida Lund,Ola Berg,1-0,7\n")]
    refused = club.officer.open("/officer/import").submit(files=files, pool="5elo")
    assert refused.status == 422
    review = refused.submit({"column:Us": "player2", "column:Them": "player1"}, files=files)
    assert review["column:round"] == "round"
    review.submit({"column:round": ""}, files=files).confirm(files=files)
    game = club.ledger.games(player="Ida Lund")[0]
    assert (game.player1, game.round) == ("Ola Berg", None)


def test_a_repair_is_stored_with_its_import_as_one_decision(newcomer, ledger):
    files = [("typo.csv", TYPO.encode())]
    review = newcomer.open("/").submit(files=files, system="elo")
    answered = review.submit({first_finding(review): "repair"}, files=files)
    assert answered[first_finding(review)] == "repair"
    before = len(ledger.log())
    answered.confirm(files=files)
    assert (len(ledger.players()), len(ledger.log()), ledger.check()) == (3, before + 1, [])


def test_a_finding_is_answered_later(newcomer, ledger):
    ledger.import_files(("typo.csv", TYPO.encode()), system="elo")
    assert "Findings left for later: 1" in newcomer.open("/officer").text
    form = newcomer.open("/officer/findings")
    assert "Answer at least one" in form.submit().text
    after = form.store({first_finding(form): "leave"})
    assert ("All is well" in after.text, len(ledger.players())) == (True, 4)


def test_an_unknown_word_is_given_its_meaning(club):
    row = "2024-08-05,Léa Mélèze,Les {Verts},Gaël Bruyère,Dwarf,2-1"
    files = [("more.csv", f"date,player1,roster1,player2,roster2,result\n{row}\n".encode())]
    review = club.officer.open("/officer/import").submit(files=files)
    answer = first_finding(review)
    typed = {answer: "repair", answer.replace("answer", "meaning"): "Wood Elf"}
    review.submit(typed, files=files).confirm(files=files)
    (game,) = (one for one in club.ledger.games(pool="tbn") if one.date == "2024-08-05")
    assert (game.columns["roster1"], game.set_aside) == ("Wood Elf", False)


def test_bad_rows_are_cited_and_can_be_skipped(club):
    files = [("bad.csv", (TYPO + "2024-04-31,Per Moe,Ola Berg,1-0\n").encode())]
    refused = club.officer.open("/officer/import").submit(files=files, pool="5elo")
    assert "bad.csv:5" in refused.text
    assert "“Skip bad rows”" in refused.text
    refused.submit(files=files, skip_bad="yes").confirm(files=files)
    assert club.ledger.imports()[-1].skipped == 1


def test_a_folder_may_hold_other_things(club):
    files = [("./2024/league.csv", LEAGUE[0][1]), ("./photo.jpg", b"\xff\xd8\xff\0")]
    review = club.officer.open("/officer/import").submit(files=files)
    assert "Known, or in several files 18" in review.text


def test_a_zip_is_imported_apart_and_tells_how_far_it_is(club):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("typo.csv", TYPO)
    files = [("all.zip", packed.getvalue())]
    review = club.officer.open("/officer/import").submit(files=files, pool="5elo")
    live = review.confirm(files=files, headers={"Accept": "application/x-ndjson"})
    *progress, last = map(json.loads, live.html.splitlines())
    assert all(set(one) <= {"task", "done", "total"} for one in progress)
    assert last["go"].startswith("/pools/1.html?stored=")
    assert club.ledger.log()[-1].by == "Eva"


def test_a_source_is_synced_with_one_button(club, tmp_path):
    (sheet := tmp_path / "ladder.csv").write_text(TYPO)
    club.ledger.add_source("Evenings", str(sheet), pool="5elo")
    after = club.officer.open("/officer/sources/sync", name="Evenings").store()
    assert (after.path, club.ledger.imports()[-1].added) == ("/pools/1.html", 3)
    again = club.officer.open("/officer/sources/sync", name="Evenings").submit()
    assert "nothing to store" in again.text


def test_a_sheet_is_told_once_what_its_columns_and_dates_are(club, tmp_path):
    (sheet := tmp_path / "ladder.csv").write_text(
        "date,Us,Them,result\n5/8/2024,Ida Li,Bo Ek,1-0\n"
    )
    club.ledger.add_source("Evenings", str(sheet), pool="5elo")
    refused = club.officer.open("/officer/sources/sync", name="Evenings").submit()
    refused = refused.submit({"column:Us": "player1", "column:Them": "player2"})
    assert refused.html.index('name="date_order"') < refused.html.index("<summary>More")
    refused.store(date_order="dmy")
    sheet.write_text(sheet.read_text() + "6/8/2024,Bo Ek,Ida Li,1-0\n")
    club.officer.open("/officer/sources/sync", name="Evenings").store()
    assert [game.date for game in club.ledger.games(player="Bo Ek")] == ["2024-08-05", "2024-08-06"]


def test_a_sheet_that_has_changed_since_its_preview_is_previewed_again(club, tmp_path):
    (sheet := tmp_path / "ladder.csv").write_text(TYPO)
    club.ledger.add_source("Evenings", str(sheet), pool="5elo")
    preview = club.officer.open("/officer/sources/sync", name="Evenings").submit()
    sheet.write_text(TYPO + "2024-01-26,Per Moe,Ola Berg,1-0\n")
    position, again = club.ledger.position(), preview.confirm()
    assert (again.status, "New results 4" in again.text) == (409, True)
    assert club.ledger.position() == position


def test_a_google_sheet_leads_to_a_first_list(newcomer, ledger, monkeypatch):
    link = "https://docs.google.com/spreadsheets/d/1aBcDeFgHiJk/edit"
    monkeypatch.setattr(links, "fetch", {link: LEAGUE[0][1]}.get)
    review = newcomer.open("/officer/sources/add").store(place=link, name="League", system="tbn")
    ranking = review.store()
    assert (ranking.path, "Léa Mélèze" in ranking.text) == ("/pools/1.html", True)
    assert "1aBcDeFgHiJk" not in newcomer.open("/officer/sources").html
