"""Players' reports and disputes, and the officer's rulings."""

from pathlib import Path

import pytest

from ledger import Ledger, Refused
from ledger.writes import reporting
from tests.support import listed

INES, JIRI, ASE = "p1", "p2", "p3"
DAY = {"date": "2024-05-03"}


@pytest.fixture
def club(file, local):
    return local


def refusal(call, *arguments, **options):
    with pytest.raises(Refused) as caught:
        call(*arguments, **options)
    return caught.value.code


def test_a_result_counts_once_confirmed_as_if_it_had_been_recorded(db, filled):
    before, fields = listed(filled), {**DAY, "roster1": "Orc", "roster2": "Dwarf"}
    expected = filled.record(INES, JIRI, "2-0", fields, dry_run=True).changes
    reported = Ledger(db, by=INES).report(INES, "Jiří Rákos", "2-0", fields)
    assert (reported.report.status, listed(filled)) == ("waiting", before)
    confirmed = Ledger(db, by=JIRI).confirm("q1", JIRI)
    assert (confirmed.summary, confirmed.changes) == ("q1 counts, as g4.", expected)
    assert filled.reports() == []
    filled.revert(confirmed.id, reason="too soon")
    assert ([one.status for one in filled.reports()], listed(filled)) == (["waiting"], before)
    assert filled.verify().games == 3


def test_a_pool_can_ask_for_an_officer(club, shell):
    shell("report counts accepted")
    assert shell.json("report counts")["counts"] == "accepted"
    club.report(INES, JIRI, "2-0", DAY)
    second = club.report(JIRI, INES, "0-2", {**DAY, "roster1": "Dwarf", "roster2": "Orc"})
    assert (second.report.id, second.report.status, second.changes) == ("q1", "confirmed", [])
    assert refusal(club.report, JIRI, INES, "0-2", DAY) == "already-reported"
    assert club.accept("q1").report.game == "g4"
    assert {"Orc", "Dwarf"} <= set(shell.json("games")[-1].values())


@pytest.mark.parametrize(
    ("result", "fields", "again", "statuses"),
    [
        ("0-2", DAY, False, ["counted"]),
        ("0-2", {"date": "2024-05-04"}, False, ["counted"]),
        ("1-2", DAY, False, ["contested"]),
        ("0-2", {**DAY, "roster1": "Orc", "roster2": "Human"}, False, ["contested"]),
        ("0-2", {**DAY, "importance": "cup"}, False, ["confirmed"]),
        ("1-2", DAY, True, ["waiting", "waiting"]),
        ("1-2", {"date": "2024-05-04"}, False, ["waiting", "waiting"]),
        ("0-2", {**DAY, "round": "2"}, False, ["waiting", "waiting"]),
        ("0-2", {"date": "2024-05-10"}, False, ["waiting", "waiting"]),
    ],
)
def test_two_reports_of_one_game_make_one(club, result, fields, again, statuses):
    club.report(INES, JIRI, "2-0", {**DAY, "roster1": "Orc", "roster2": "Orc", "round": "1"})
    club.report(JIRI, INES, result, fields, again=again)
    assert [one.status for one in club.reports(closed=True)] == statuses
    assert len(club.games()) == 3 + statuses.count("counted")


def test_a_result_is_stored_twice_only_as_another_game(club):
    club.report(INES, JIRI, "2-0", DAY)
    assert refusal(club.report, INES, JIRI, "2-0", DAY) == "already-reported"
    entered = club.record(JIRI, INES, "0-2", DAY).game
    assert club.confirm("q1", JIRI).report.game == entered
    assert refusal(club.report, JIRI, INES, "0-2", DAY) == "already-reported"
    club.report(INES, JIRI, "2-0", DAY, again=True)
    assert club.confirm("q2", JIRI).changes
    assert len(club.games()) == 5


def test_an_officer_settles_a_contested_result(club, shell):
    club.report(INES, JIRI, "2-0", DAY)
    club.report(JIRI, INES, "1-2", DAY, note="I scored late")
    assert 'contest by Jiří Rákos  result=2-1  "I scored late"' in shell("report list").out
    shell("report accept q1 result=2-1 --reason 'by the sheet'")
    assert (club.games()[-1].score1, club.games()[-1].score2) == (2, 1)
    assert club.reports(seen_by=INES, closed=True)[0].history[-1].reason == "by the sheet"
    assert refusal(club.confirm, "q1", JIRI) == "report-closed"


@pytest.mark.parametrize(
    ("ruling", "status", "kind", "moves"),
    [
        ("accept q1 result=1-2", "upheld", "correct", True),
        ("accept q1 --void", "upheld", "void", True),
        ("decline q1", "declined", "decline", False),
    ],
)
def test_a_dispute_is_ruled_on_in_one_decision(club, shell, ruling, status, kind, moves):
    assert club.dispute("g1", JIRI, note="the other way round").changes == []
    assert refusal(club.dispute, "g1", JIRI, note="again") == "already-reported"
    assert "--reason" in shell.refused(f"report {ruling}")
    assert bool(shell.json(f"report {ruling} --reason checked")["changes"]) == moves
    (seen,) = club.reports(seen_by=JIRI, closed=True)
    assert (seen.status, seen.history[-1].reason) == (status, "checked")
    assert [(one.type, one.report) for one in club.log()[1:]] == [("dispute", "q1"), (kind, "q1")]


def test_a_player_acts_only_on_what_is_theirs(club):
    club.report(INES, JIRI, "2-0", DAY)
    club.dispute("g1", INES, note="wrong")
    attempts = [
        refusal(club.confirm, "q1", INES),
        refusal(club.confirm, "q1", ASE),
        refusal(club.contest, "q1", ASE),
        refusal(club.withdraw, "q1", JIRI),
        refusal(club.confirm, "q2", JIRI),
        refusal(club.dispute, "g1", ASE, note="wrong"),
        refusal(club.dispute, "e1", INES, note="wrong"),
    ]
    assert set(attempts) == {"not-yours"}
    assert club.withdraw("q1", INES).report.status == "withdrawn"


def test_a_note_is_seen_by_its_writer_and_the_officers_until_it_is_erased(file, club, shell):
    club.report(INES, JIRI, "2-0", DAY, note="Xyloph")
    answer = club.contest("q1", JIRI, note="Zither")
    club.dispute("g1", INES, note="Quartzy")
    club.site("site")
    pages = "".join(p.read_text("utf-8") for p in Path("site").rglob("*.html"))

    def notes(text):
        return [note for note in ("Xyloph", "Zither", "Quartzy") if note in str(text)]

    assert notes(club.reports(seen_by=INES)) == ["Xyloph", "Quartzy"]
    assert notes(club.reports(seen_by=JIRI)) == notes(answer) == ["Zither"]
    assert club.reports(seen_by=ASE) == notes(pages) == notes(club.explain(INES)) == []
    assert len(notes(shell("log").out)) == len(notes(shell("explain p1").out)) == 3
    club.erase(INES)
    assert notes(file.read_bytes()) == notes(club.log()) == ["Zither"]
    assert club.verify().games == 3


@pytest.mark.parametrize(
    ("opponent", "result", "options", "code"),
    [
        ("Nobody Known", "1-0", {}, "no-such-player"),
        (INES, "1-0", {}, "one-person"),
        (JIRI, "", {}, "no-result"),
        (JIRI, "1-0", {"fields": {"date": "2099-01-01"}}, "future-date"),
        (JIRI, "1-0", {"fields": {"roster1": "Orc"}}, "roster"),
        (JIRI, "1-0", {"fields": {"event": "Words for the public"}}, "no-such-event"),
        (JIRI, "1-0", {"fields": {"id2": "naf:1"}}, "no-such-field"),
        (JIRI, "1-0", {"fields": {"roster1": "x" * 201}}, "too-long"),
        (JIRI, "1-0", {"note": "x" * 1001}, "note-too-long"),
        (JIRI, "1-0", {"pool": "new"}, "no-such-pool"),
    ],
)
def test_what_a_report_cannot_say(club, opponent, result, options, code):
    assert refusal(club.report, INES, opponent, result, **options) == code
    assert len(club.log()) == 1


def test_a_player_cannot_flood_the_queue(club, monkeypatch):
    monkeypatch.setattr(reporting, "MOST_OPEN", 2)
    monkeypatch.setattr(reporting, "MOST_IN_A_DAY", 4)
    for result in ("1-0", "2-0"):
        club.report(INES, JIRI, result, DAY)
    assert refusal(club.dispute, "g1", INES, note="wrong") == "too-many-reports"
    for report in ("q1", "q2"):
        club.withdraw(report, INES)
    assert refusal(club.report, INES, JIRI, "3-0", DAY) == "too-many-reports"
    assert club.report(JIRI, INES, "3-0", DAY).report.id == "q3"


def test_a_counted_report_says_what_its_game_does(club, shell):
    club.report(INES, JIRI, "2-0", DAY)
    counted = club.accept("q1", {"result": "0-1", "date": "2024-05-02"}).report
    assert (counted.result, counted.date) == ("0-1", "2024-05-02")
    assert counted.history[0].fields == {"result": "2-0", **DAY}
    assert "Jiří Rákos 0-1" in str(shell("report list --all"))
    club.correct(counted.game, {"player1": JIRI, "player2": INES}, reason="the other way round")
    assert club.reports(closed=True)[0].result == "1-0"
    club.void(counted.game, reason="never played")
    assert club.reports(closed=True)[0].status == "voided"
