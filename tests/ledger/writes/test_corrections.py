from decimal import Decimal

import pytest

from ledger import Ledger, Refused
from tests.support import EXAMPLES, listed, write

PLAYERS, SPRING = EXAMPLES / "chess/players.csv", EXAMPLES / "chess/spring.csv"
EVENING = EXAMPLES / "bridge/evening.csv"


@pytest.fixture
def club(ledger):
    ledger.import_files(PLAYERS, SPRING)
    return ledger


@pytest.fixture
def league(local):
    local.import_files(EXAMPLES / "bloodbowl/league.csv")
    return local


def as_if_imported(ledger):
    """The list of a new ledger that is given the games as they now stand."""
    Ledger.write_spreadsheet(ledger.games(), "standing.csv")
    other = Ledger("other.db")
    other.import_files(PLAYERS, "standing.csv", system="5elo")
    return listed(other)


@pytest.mark.parametrize(
    ("record", "fields"),
    [
        ("g4", {"result": "½-½"}),
        ("g4", {"score1": "0.5", "score2": "0,5"}),
        ("g4", {"status": "forfeit"}),
        ("g4", {"date": "2024-04-20"}),
        ("g4", {"player1": "Věra Žáková", "round": "9"}),
        ("g4", {"event": "e6", "round": "20"}),
        ("g4", {"event": "Side match"}),
        ("g4", {"event": ""}),
        ("g4", {"minutes1": "3", "minutes2": "7"}),
        ("e1", {"date": "2024-06-01"}),
        ("e1", {"kind": "match"}),
    ],
)
def test_a_correction_counts_as_if_it_had_always_been_so_until_it_is_reverted(club, record, fields):
    before, games = club.ranking(), club.games()
    preview = club.correct(record, fields, reason="sheet", dry_run=True)
    assert club.ranking() == before
    done = club.correct(record, fields, reason="sheet")
    assert (done.changes, done.honours) == (preview.changes, preview.honours)
    assert club.games() != games
    assert listed(club) == as_if_imported(club)
    was = {row.name: row.rating for row in before}
    moves = {name: (was[name], now) for name, now in listed(club).items() if now != was[name]}
    assert {one.name: (one.before, one.after) for one in done.changes} == moves
    assert club.diff().changes == done.changes
    club.verify()
    club.revert(done.id, reason="it was right")
    assert (club.ranking(), club.games()) == (before, games)


def test_the_last_correction_that_stands_wins(league):
    first = league.correct("g1", {"result": "5-0", "importance": "cup"}, reason="a")
    second = league.correct("g1", {"result": "0-5"}, reason="b")

    def game():
        return next((g.score1, g.columns["importance"]) for g in league.games() if g.id == "g1")

    assert game() == (0, "cup")
    undone = league.revert(second.id, reason="c")
    assert game() == (5, "cup")
    league.revert(undone.id, reason="d")
    league.revert(first.id, reason="e")
    assert game()[0] == 0
    assert game()[1] != "cup"


def test_a_change_rates_again_only_from_its_month(club):
    assert club.correct("g150", {"status": "forfeit"}, reason="x").rated_again == 1
    assert club.correct("g4", {"status": "forfeit"}, reason="x").rated_again == 6


def test_explain_marks_a_corrected_step_and_names_a_voided_game(club):
    club.correct("g4", {"result": "½-½"}, reason="misread")
    (step,) = club.explain("Jana Veselá", event="e1").steps
    (mark,) = step.corrections
    assert (mark.id, mark.record, mark.by, mark.reason) == ("d2", "g4", "officer", "misread")
    assert (mark.before, mark.after) == ({"result": "1-0"}, {"result": "½-½"})
    voided = club.void("g4", reason="never played")
    assert [one.id for one in club.explain("Jana Veselá").withdrawn] == [voided.id]
    assert club.explain("Petr Malý").withdrawn == []
    club.revert(voided.id, reason="it was")
    assert club.explain("Jana Veselá").withdrawn == []


def test_a_voided_event_is_gone_from_everything(club):
    club.void("e2", reason="unofficial")
    assert "e2" not in {event.id for event in club.events()}
    assert listed(club) == as_if_imported(club)
    with pytest.raises(Refused, match="does not stand"):
        club.correct("g30", {"result": "1-0"}, reason="x")


def test_a_forgotten_game_joins_its_event_and_a_loose_one_is_a_match(club):
    done = club.record("Jana Veselá", "Petr Malý", "1-0", {"event": "e1"})
    assert (done.event_id, done.counted, done.steps[0].date) == ("e1", "tournament", "2024-03-08")
    assert listed(club) == as_if_imported(club)
    done = club.record("Jana Veselá", "Petr Malý", "1-0", {"date": "2024-06-01"})
    assert done.counted == "match"


def test_loose_games_recorded_apart_are_one_match(local):
    local.add_player("Jana", rating=1800, system="5elo")
    local.add_player("Petr", rating=1800)
    for _ in range(3):
        local.record("Jana", "Petr", "1-0", {"date": "2024-06-01"}, again=True)
    local.correct("g3", {"result": "½-½"}, reason="x")
    (_, step) = local.explain("Jana").steps
    assert (step.change, [one.record for one in step.corrections]) == (5, ["g3"])
    assert len(local.games(player="Jana")) == 3


def test_an_unknown_name_needs_new(league):
    with pytest.raises(Refused, match=r"Did you mean Léa Mélèze\?.*`new`"):
        league.record("Lea Meleze", "Théo Genêt", "1-0")
    league.record("Lou Aulne", "Théo Genêt", "1-0", {"id1": "77"}, new=True)
    assert league.players("naf:77")[0].name == "Lou Aulne"


def test_a_slip_that_seats_a_player_twice_is_warned_of(club):
    done = club.correct("g4", {"player1": "Petr Malý"}, reason="x")
    assert any("Petr Malý also plays" in warning for warning in done.warnings)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("correct g4 result=1-0", "already says that"),
        ("correct g4 reslt=0-1", "Did you mean result"),
        ("correct g4 result=1-1", "1-0, ½-½ or 0-1"),
        ("correct g4 result=", "void"),
        ("correct g4 date=31.2.2024", "not one certain day"),
        ("correct g4 date=", "needs a date"),
        ("correct g4 round=x", "whole number"),
        ("correct g4 minutes1=2 minutes2=9", "10"),
        ('correct g4 player1="Jana Veselá"', "one person"),
        ("correct g4 player3=p1", "no field"),
        ("correct g4 event=g5", "not an event"),
        ("correct e1 level=club", "no field"),
        ("correct g999 result=0-1", "no g999"),
        ("void e99", "no event"),
        ("void d1", "ratings revert d1"),
        ("void Jana", "not the id"),
        ("revert g4", "not a decision"),
        ("revert d9", "no decision"),
    ],
)
def test_what_cannot_be_done_is_refused_with_its_reason(shell, line, message):
    shell("import", PLAYERS, SPRING)
    assert message in shell.refused(f"{line} --reason x")
    assert len(shell.json("log")) == 1


def test_a_correction_needs_a_reason(shell):
    shell("import", PLAYERS, SPRING)
    assert shell.attempt("void g4").code == 2
    assert "--reason" in shell.refused('void g4 --reason " "')


def test_a_reverted_decision_is_not_reverted_twice(league):
    league.revert("d1", reason="x")
    with pytest.raises(Refused, match="already reverted by d2"):
        league.revert("d1", reason="x")
    assert len(league.players()) == 6


def test_a_corrected_board_flows_to_the_awards_as_the_corrected_file_would(ledger):
    ledger.import_files(EVENING)
    before, lines = listed(ledger), EVENING.read_text("utf-8").splitlines()
    column = lines[0].split(",").index("score")
    results = [r for r in ledger.show("e1").records if r.kind == "result" and r.fields["ns"] == "4"]
    for result in results[:12]:
        ledger.correct(result.id, {"score": "2220"}, reason="traveller")
        line = int(result.source.rpartition(":")[2]) - 1
        cells = lines[line].split(",")
        cells[column] = "2220"
        lines[line] = ",".join(cells)
    other = Ledger("other.db")
    other.import_files(write("evening.csv", "\n".join(lines)))
    assert listed(ledger) == listed(other) != before
    assert ledger.replay().changes == []
    assert len(ledger.explain("Åse Blåmyr").steps[0].corrections) == 12


def test_two_places_can_be_swapped_one_at_a_time(local):
    local.import_files(EXAMPLES / "bridge/autumn.csv")
    local.correct("r1", {"place": "2"}, reason="x")
    local.correct("r2", {"place": "1"}, reason="x")
    assert local.explain("Åse Blåmyr").steps[0].change == Decimal("0.13")


def test_a_bridge_events_level_and_date_can_be_corrected(local):
    local.import_files(EXAMPLES / "bridge/autumn.csv")
    local.correct("e1", {"level": "district", "date": "2024-12-01", "event": "KM"}, reason="x")
    step = local.explain("Åse Blåmyr").steps[-1]
    assert (step.date, step.event, step.change) == ("2024-12-01", "KM", Decimal("0.3"))
    assert local.import_files(EXAMPLES / "bridge/autumn.csv").added == 0
