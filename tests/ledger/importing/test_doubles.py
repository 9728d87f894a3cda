"""New or known? One tournament from several imports, and what may be a double."""

import random

import pytest

from ledger import Ledger
from tests.ledger.importing.tournaments import (
    crosstable,
    day,
    field,
    pgn,
    play,
    stored_games,
    table,
    uploads,
)
from tests.support import CASES, listed, write

DOUBLES = CASES / "doubles"
DAY = day("2025-03-14")
HEADER = "date,player1,player2,result"


def take(ledger, name, *lines, system="tbn", **options):
    return ledger.import_files((name, "\n".join(lines).encode()), system=system, **options)


def repaired(shell):
    assert shell.attempt("check --output repairs.txt").code == 1
    shell("apply repairs.txt --reason checked")
    shell("check")


@pytest.mark.parametrize("seed", range(6))
def test_several_imports_give_what_one_does(local, seed):
    games = play(field(seed), seed)
    unfinished = [game._replace(result="*") if game.round == 2 else game for game in games]
    files = uploads(
        {
            "a.pgn": pgn(unfinished, "Oak Blitz", DAY),
            "page.csv": crosstable(games, "March blitz", day(str(DAY), -1), 19),
            "b.csv": table(games[:-2], "Oak Blitz", DAY, 20),
        }
    )
    random.Random(seed).shuffle(files)
    for file in files:
        assert local.import_files(file, system="5elo").findings == []
    assert stored_games(local) == sorted(games)
    assert [event.name for event in local.events()] == ["Oak Blitz"]
    again = local.import_files(*files, update=True)
    assert (again.added, again.completed, again.differences, again.findings) == (0, 0, [], [])


def test_what_a_better_source_completed_goes_with_its_revert(local):
    games = play(field(3), 3)
    local.import_files(*uploads({"page.csv": crosstable(games, "Results", DAY, 19)}), system="5elo")
    before = local.games()
    better = local.import_files(*uploads({"a.pgn": pgn(games, "Oak Blitz", DAY)}))
    assert (better.added, better.new_players, stored_games(local)) == (0, [], sorted(games))
    local.revert(better.id, reason="x")
    assert local.games() == before
    local.verify()


def test_two_sources_a_day_apart_are_one_tournament(local):
    done = local.import_files(DOUBLES / "day-apart")
    assert [(one.size, one.files) for one in done.tournaments] == [(6, ["games.pgn", "table.csv"])]
    assert listed(local)["Alder,Ann"] == 1908


@pytest.mark.parametrize("order", ["0ab", "0ba", "a0b", "ba0"])
def test_a_cut_name_is_the_whole_one_wherever_it_stood(local, order):
    for start in order:
        local.import_files(*DOUBLES.glob(f"cut-name/{start}*"))
    assert [event.games for event in local.events()] == [6, 6]
    assert listed(local)["Featherstonehaugh,Dorothea"] == 1584
    assert (len(listed(local)), local.check()) == (4, [])


def test_a_renamed_coach_has_his_games_once_and_is_asked_about(shell):
    shell("import", DOUBLES / "renamed-coach/jan.csv")
    done = shell.json("import", DOUBLES / "renamed-coach/feb.csv")
    assert (done["added"], [one["repair"] for one in done["findings"]]) == (
        0,
        [["alias p1 IronJaw"]],
    )
    repaired(shell)
    assert shell.json("explain IronJaw")["name"] == "Grumf"


def test_a_lone_game_with_one_side_renamed_is_set_aside(local):
    header = "date,event,player1,roster1,player2,roster2,result"
    take(local, "a.csv", header, "2024-03-01,Fen,Grumf,Orc,Lulu,Skaven,2-0")
    done = take(local, "b.csv", header, "2024-03-01,Fen,Lulu,Skaven,IronJaw,Orc,0-2")
    assert [one.set_aside for one in done.findings] == [["g2"]]


def test_a_postponed_round_starts_no_other_league_from_one_file_or_several(local):
    header, *rows = (DOUBLES / "postponed-match.csv").read_text().splitlines()
    for number, row in enumerate(rows):
        take(local, f"{number}.csv", header, row)
    assert [event.games for event in local.events()] == [3]
    again = local.import_files(DOUBLES / "postponed-match.csv")
    assert (again.added, again.differences) == (0, [])


def test_an_evening_that_goes_past_midnight_is_one_event_from_two_files(local):
    header = "date,time,event,player1,player2,result"
    take(local, "a.csv", header, "2024-03-01,23:50,Arena,Al,Bo,1-0")
    take(local, "b.csv", header, "2024-03-02,00:05,Arena,Al,Cy,1-0")
    take(local, "c.csv", header, "2024-03-03,20:00,Arena,Al,Cy,1-0")
    assert [event.games for event in local.events()] == [2, 1]


@pytest.mark.parametrize("title", ["sammenlagt", "2017"])
def test_the_total_of_a_series_earns_nothing_again(shell, title):
    text = (DOUBLES / "series-total.csv").read_text(encoding="utf-8").replace("sammenlagt", title)
    assert shell.json("import", write("series.csv", text))["set_aside"] == 6
    repaired(shell)
    assert shell.json("list")[0]["club_points"] == 28


@pytest.mark.parametrize("name", ["shared-id.csv", "shared-id.trf"])
def test_two_who_play_in_one_round_are_two_whatever_their_id(local, name):
    done = local.import_files(DOUBLES / name, system="5elo")
    assert (len(done.new_players), done.duplicates, done.findings) == (6, [], [])
    assert listed(local)["Marsh, Colin G"] == 1906


def test_a_known_name_with_a_seed_before_it_is_that_player(local):
    local.import_files(DOUBLES / "seed-prefix.csv", system="tbn")
    assert listed(local) == {"Grubnik": 42, "Molebane": 40, "Thistle": 39, "Sedge": 39}
    assert take(local, "b.csv", HEADER, "2025-04-01,2 Sedge,Sedge,1-0").new_players == ["2 Sedge"]


def test_one_players_id_with_anothers_name_is_set_aside(shell, local):
    header = "date,player1,id1,player2,result"
    take(local, "a.csv", header, "2024-03-01,Al,111,Cy,0-0", "2024-03-01,Bo,222,Cy,0-0")
    before = listed(local)
    assert take(local, "b.csv", header, "2024-03-02,Bo,111,Cy,1-0").set_aside == 1
    assert listed(local) == before
    repaired(shell)
    assert listed(local)["Bo"] > listed(local)["Al"] == 40


def test_a_typed_game_that_comes_in_a_file_counts_once(shell, local):
    local.record("Al", "Bo", "1-0", {"date": "2024-03-01"}, system="tbn", new=True)
    done = take(local, "a.csv", "date,event,player1,player2,result", "2024-03-01,Cup,Bo,Al,0-1")
    assert (done.set_aside, listed(local)["Al"]) == (1, 41)
    repaired(shell)
    assert ([game.event for game in local.games()], listed(local)["Al"]) == (["Cup"], 41)


def test_the_ledgers_own_list_seeds_nobody(shell):
    shell("import", DOUBLES / "day-apart")
    before = shell.json("list")
    shell("list --output list.csv")
    assert shell.json("import list.csv")["set_aside"] == 4
    repaired(shell)
    assert (shell.json("import list.csv")["added"], shell.json("list")) == (0, before)


def test_a_reverted_entry_does_not_come_back_in_place_of_its_mended_name(local):
    header = "date,event,boards,place,player1,player2"
    rows = [f"2024-09-02,Mandag,24,{n},North {n},South {n}" for n in range(1, 7)]
    first = take(
        local, "a.csv", header, rows[0].replace("North 1", "Wrong"), *rows[1:], system="nbf"
    )
    local.revert(first.id, reason="a wrong name")
    take(local, "a.csv", header, *rows, system="nbf")
    assert listed(local)["North 1"] > 0
    assert "Wrong" not in listed(local)


def test_a_game_that_was_moved_is_known_under_its_new_event(local):
    rows = ["2024-03-01,,Al,Bo,1-0", "2024-03-08,,Al,Cy,1-0"]
    header = "date,event,player1,player2,result"
    take(local, "a.csv", header, *rows)
    local.correct("g1", {"event": "Cup", "date": "2024-03-02"}, reason="x")
    Ledger.write_spreadsheet(local.games(), "out.csv")
    for done in (
        local.import_files("out.csv"),
        take(local, "a.csv", header, *rows, update=True),
        take(local, "a.csv", header, "2024-03-02,Cup,Al,Bo,1-0", rows[1], update=True),
    ):
        assert (done.added, done.differences) == (0, [])


def test_a_row_that_is_given_an_event_and_a_date_is_moved_with_update(local):
    header, last = "date,event,player1,player2,result", "2024-03-08,,Al,Cy,1-0"
    take(local, "a.csv", header, "2024-03-01,,Al,Bo,1-0", last)
    assert take(local, "a.csv", header, "2024-03-02,Cup,Al,Bo,1-0", last, update=True).added == 0
    game = local.games()[0]
    assert (game.id, game.date, game.event) == ("g1", "2024-03-02", "Cup")


def test_a_title_that_is_mended_in_every_row_renames_the_event(local):
    games = play(field(1), 1)
    local.import_files(*uploads({"a.csv": table(games, "Oak Blizt", DAY)}), system="5elo")
    done = local.import_files(*uploads({"a.csv": table(games, "Oak Blitz", DAY)}), update=True)
    assert [(one.record, one.applied) for one in done.differences] == [("e1", True)]
    assert [event.name for event in local.events()] == ["Oak Blitz"]


def test_another_name_that_was_left_is_not_asked_about_again(shell, local):
    games = play(field(1), 1)
    page = crosstable(games, "Oak", DAY).replace(field(1)[0], "Quill,Zed")
    files = uploads({"a.pgn": pgn(games, "Oak", DAY), "page.csv": page})
    [asked] = local.import_files(*files, system="5elo").findings
    local.apply(write("repairs.txt", f"finding {asked.id}\nleave\n"), reason="a stand-in")
    assert local.import_files(*files).findings == []
