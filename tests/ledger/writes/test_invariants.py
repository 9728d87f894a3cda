"""What must hold of a ledger is checked on the state that any decision would leave."""

import datetime

import pytest

from cli import terminal
from ledger import Refused, command
from tests.support import EXAMPLES, ROOT, listed, write

DAY = {"date": "2024-03-01"}


@pytest.fixture
def league(local):
    rows = "2024-03-01,Cup,Al,Bo,1-0\n2024-03-02,Cup,Cy,Di,2-0\n2024-03-02,Cup,Al,Di,0-0\n"
    local.import_files(write("cup.csv", "date,event,player1,player2,result\n" + rows), system="tbn")
    return local


def refused(ledger, words, write, *arguments, **options):
    before = ledger.log()
    with pytest.raises(Refused, match=words):
        write(*arguments, **{"reason": "x", **options})
    assert ledger.log() == before


def test_two_new_players_cannot_share_an_id(league):
    fields = {"id1": "fide:1", "id2": "fide:1"}
    refused(
        league, "Both sides have the id fide:1", league.record, "Ed", "Flo", "1-0", fields, new=True
    )


def test_a_revert_cannot_give_an_id_a_second_holder(league):
    league.edit_player("Bo", ids=["fide:1"])
    dropped = league.edit_player("Bo", drop_ids=["fide:1"])
    league.edit_player("Di", ids=["fide:1"])
    refused(league, "held by Bo .* and Di", league.revert, dropped.id)


def test_one_new_name_on_both_sides_is_one_person(league):
    fields = {"player1": "Zed", "player2": "Zed"}
    refused(league, "one person", league.correct, "g1", fields, new=True)


def test_one_new_name_twice_in_a_bridge_pair_is_refused(local):
    local.import_files(EXAMPLES / "bridge/autumn.csv")
    refused(local, "Zed", local.correct, "r1", {"player1": "Zed", "player2": "Zed"}, new=True)


def test_a_game_cannot_come_back_between_two_who_were_since_merged(league):
    voided = league.void("g1", reason="x")
    league.merge("Bo", "Al")
    refused(league, "g1 .* Al is on both sides", league.revert, voided.id)


def test_the_first_of_two_corrections_cannot_be_reverted_into_a_game_against_oneself(league):
    first = league.correct("g1", {"player1": "Cy"}, reason="x")
    league.correct("g1", {"player2": "Al"}, reason="x")
    refused(league, "g1 .* Al is on both sides", league.revert, first.id)


def test_an_unmerge_stays_once_both_have_a_place_in_one_event(local):
    local.import_files(EXAMPLES / "bridge/autumn.csv")
    local.add_player("Aase")
    local.merge("Aase", "Åse Blåmyr")
    apart = local.unmerge("Aase")
    other = next(row for row in local.show("e1").records if "Åse Blåmyr" not in row.players)
    local.correct(other.id, {"player1": "Aase"}, reason="x")
    refused(local, "two places", local.revert, apart.id)


def test_a_game_typed_twice_is_set_aside_until_it_is_answered(league):
    league.record("Bo", "Cy", "1-0", DAY)
    once = listed(league)
    (doubt,) = league.record("Cy", "Bo", "0-1", DAY).findings
    assert (doubt.set_aside, doubt.repair, listed(league)) == (["g5"], ["void g5"], once)
    assert [game.id for game in league.games() if game.set_aside] == ["g5"]
    answer = league.apply(write("answer.txt", f"finding {doubt.id}\nleave"))
    assert {one.name for one in answer.changes} >= {"Bo", "Cy"}
    assert league.check() == []
    league.revert(answer.id, reason="x")
    assert ([one.id for one in league.check()], listed(league)) == ([doubt.id], once)
    league.verify()


def test_a_double_counts_once_its_twin_is_voided(league):
    league.record("Bo", "Cy", "1-0", DAY)
    once = listed(league)
    league.record("Bo", "Cy", "1-0", DAY)
    league.void("g4", reason="x")
    assert (league.check(), listed(league)) == ([], once)


@pytest.mark.parametrize(("answer", "code", "games"), [(True, 0, 5), (False, 1, 4)])
def test_a_terminal_asks_about_a_game_typed_twice(league, shell, monkeypatch, answer, code, games):
    monkeypatch.setattr(terminal, "is_interactive", lambda: True)
    monkeypatch.setattr(terminal, "confirm", lambda question: answer)
    shell("record Bo Cy 1-0")
    outcome = shell.attempt("record Bo Cy 1-0")
    assert (outcome.code, "says the same as g4" in outcome.err) == (code, True)
    assert [game.set_aside for game in league.games()] == [False] * games


def test_a_second_a2_on_one_day_is_set_aside(local):
    local.add_player("Al", rating=1500, system="5elo")
    local.a2("2024-03-01", shift=10)
    assert local.a2("2024-03-01", shift=10).findings[0].set_aside == ["o3"]
    assert listed(local) == {"Al": 1510}
    local.a2("2024-03-01", shift=5, again=True)
    assert listed(local) == {"Al": 1515}


def test_a_game_that_is_meant_again_is_not_asked_about_later(league):
    league.record("Bo", "Cy", "1-0", DAY)
    assert league.record("Bo", "Cy", "1-0", DAY, again=True).findings == []
    assert league.check() == []


def test_a_grant_typed_twice_counts_and_is_told(local):
    local.import_files(EXAMPLES / "bridge/autumn.csv")
    told = [local.grant("p1", points, kind="club", date="2024-12-01") for points in (12, 11, 12)]
    assert [len(one.findings) for one in told] == [0, 0, 1]
    assert told[2].changes
    assert [one.repair for one in local.check()] == [["void o3"]]


def test_a_seed_a_grant_or_an_a2_cannot_lie_in_the_future(local):
    later = str(datetime.date.today() + datetime.timedelta(days=2))
    local.add_player("Al", rating=1500, system="5elo")
    local.import_files(EXAMPLES / "bridge/autumn.csv")
    refused(local, "future", local.a2, later, shift=10)
    refused(local, "future", local.seed, "Al", 1600, date=later)
    refused(local, "future", local.add_player, "Bo", rating=1600, date=later, pool="5elo")
    refused(local, "future", local.grant, "p2", 12, kind="club", date=later)


def test_check_finds_what_version_1_let_in_and_it_can_be_repaired(ledger, ratings):
    """Version 1 made this ledger, by the commands in the file beside it."""
    ledger.restore(ROOT / "tests/fixtures/format-1-faulty/ledger.jsonl")
    head = ledger.verify().hash
    assert sorted((one.text.code, *one.records) for one in ledger.check()) == [
        ("future-date", "g5"),
        ("future-directive", "o3"),
        ("id-shared", "p1", "p2"),
        ("one-name-twice", "g6", "p5", "p6"),
        ("one-name-twice", "r1", "p15", "p16"),
        ("plays-themself", "g2", "p3"),
        ("recorded-twice", "g3", "g4"),
        ("second-a2", "o2"),
        ("two-places", "r3", "r4", "p11"),
    ]
    assert "player edit --drop-id" in ratings.attempt("check --format csv").out
    assert ledger.publish("now", pool="5elo").name
    assert ledger.publications()[0].as_of <= str(datetime.date.today())
    repairs = """
        void g2 g4 o2 o3
        correct g5 date=2024-03-05
        edit p2 --drop-id fide:1
        rename p6 Zedd
        rename p16 Yann
        unmerge p13
    """
    ledger.apply(write("repairs.txt", repairs), reason="x")
    assert [one for one in ledger.check() if one.kind != "same-person"] == []
    assert ledger.verify(head=head).head_position


def test_a_result_cannot_lie_in_the_future(league):
    later = {"date": str(datetime.date.today() + datetime.timedelta(days=2))}
    refused(league, "future", league.record, "Bo", "Cy", "1-0", later)
    refused(league, "future", league.correct, "g1", later)
    refused(league, "future", league.correct, "e1", later)


def test_an_event_of_two_days_is_put_on_the_day_given(league):
    league.join("e2", "e1")
    league.correct("e1", {"last_day": "2024-04-10"}, reason="x")
    assert {game.date for game in league.games()} == {"2024-04-09", "2024-04-10"}
    league.correct("e1", {"date": "2024-05-05"}, reason="x")
    assert {game.date for game in league.games()} == {"2024-05-05"}


def test_a_clock_that_was_once_ahead_leaves_later_times_true(league, monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr(command, "timestamp", lambda now: "2099-01-01T00:00:00.000000Z")
        league.rename("Al", "Alf")
    league.rename("Bo", "Bob")
    years = [int(one.recorded_at[:4]) for one in league.log()]
    assert years == [years[0], 2099, years[0]]
    league.verify()


def test_a_write_is_refused_once_the_ledger_has_moved_since_its_preview(league, shell):
    base = shell.json("void g1 --reason x --dry-run")["base"]
    assert shell.json(f"player rename Al Alf --expect {base}")["base"] == base
    assert f"not at {base}" in shell.refused(f"void g1 --reason x --expect {base}")
    assert len(league.games()) == 3
