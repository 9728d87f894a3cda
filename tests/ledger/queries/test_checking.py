"""Each kind of finding, its repair, and what must raise no alarm."""

import subprocess
import sys
from collections import Counter

import pytest

from ledger import Ledger, Refused
from ledger.command import Intent
from ledger.importing.recording import tournament_fact
from ledger.store.personal import Note
from ledger.text.names import name_key
from ledger.text.titles import a_typo_apart, speed_of
from projections.core.history import Event, Game
from tests.support import EXAMPLES, ROOT, listed, write

ANN, BO, CY, DI = "Ann Aspen", "Bo Birch", "Cyprian Cedarwood-Larch", "Di Dogwood"
OAK = [(1, ANN, BO, 1), (1, CY, DI, 0), (2, ANN, CY, 1), (2, BO, DI, 1)]
OAK += [(3, DI, ANN, 0), (3, BO, CY, 0)]


def store(ledger, name, date, games, file="oak.csv", event=0, club=None):
    """Store games unchecked, as an older version did. A game may end in its own date."""

    def work(command):
        pool, keys = command.pool(None, "5elo"), {p.name: int(p.id[1:]) for p in known}
        for new in sorted({one for game in games for one in game[1:3]} - keys.keys()):
            keys[new] = command.number("p")
            command.note({keys[new]: Note(name=new, club=club)}, lasting=True)
        blank = ("",) * len(pool.system.game_fields)
        rows = []
        for line, (round_, one, two, won, *own) in enumerate(games, 2):
            result = ("", "", "unfinished") if won is None else (str(won), str(1 - won), "")
            day = own[0] if own else date
            rows.append(Game(0, day, "", round_, keys[one], keys[two], *result, blank, file, line))
        fact = tournament_fact(command, pool, Event(event, name, date), rows, lambda key: key)
        command.add(fact.model_copy(update={"file": file}))
        return command.close("import", "")

    known = ledger.players()
    ledger._write(work, Intent())


@pytest.fixture
def club(local):
    local.set_rules({"default_seed": 1500}, system="5elo", reason="x")
    return local


def repaired(ledger, *kinds):
    """Apply the repairs unedited, and return the played games by event."""
    assert [one.kind for one in ledger.check(output="repairs.txt")] == list(kinds)
    before = listed(ledger)
    undone = ledger.revert(ledger.apply("repairs.txt").id, reason="x")
    assert listed(ledger) == before
    ledger.revert(undone.id, reason="x")
    assert ledger.check() == []
    ledger.verify()
    return Counter(game.event for game in ledger.games() if game.played)


def spelt(games, name, as_):
    return [tuple(as_ if one == name else one for one in game) for game in games]


def test_the_examples_give_no_finding(local):
    local.import_files(EXAMPLES / "chess/players.csv", EXAMPLES / "chess/spring.csv")
    for file in ["bloodbowl/league.csv", "bridge/autumn.csv", "bridge/evening.csv"]:
        local.import_files(EXAMPLES / file)
    assert local.check() == []


def test_a_tournament_stored_twice_is_joined_and_its_cut_name_merged(club):
    store(club, "Oak Blitz", "2024-03-01", [*OAK[:5], (3, BO, CY, None)])
    store(club, "Oak open", "2024-03-02", spelt(OAK, CY, CY[:17]), "page.html")
    assert repaired(club, "double") == {"Oak Blitz": 6}
    assert set(listed(club)) == {ANN, BO, CY, DI}
    assert club.games()[-1].score2 == 1


def test_three_copies_become_one(club):
    for file in ("a.csv", "b.csv", "c.csv"):
        store(club, "Oak Blitz", "2024-03-01", OAK, file)
    assert repaired(club, "double", "double") == {"Oak Blitz": 6}


def test_games_that_an_event_holds_twice_are_voided(club):
    store(club, "Oak Blitz", "2024-03-01", OAK)
    again = [game for game in spelt(OAK, CY, CY[:17]) if CY[:17] in game]
    store(club, "Oak Blitz", "2024-03-01", again, "page.html", event=1)
    assert repaired(club, "double") == {"Oak Blitz": 6}


def test_so_are_those_of_two_people_whose_names_were_cut_to_one(club):
    games = spelt(OAK, DI, f"{CY[:17]}-Pine")
    store(club, "Oak Blitz", "2024-03-01", games)
    cut = spelt(spelt(OAK, DI, CY[:17]), CY, CY[:17])
    again = [game for game in cut if game[1:3].count(CY[:17]) == 1]
    store(club, "Oak Blitz", "2024-03-01", again, "page.html", event=1)
    assert club.check(output="repairs.txt")[0].kind == "double"
    club.apply("repairs.txt")
    assert (len(club.games()), club.check()) == (6, [])


def test_next_week_s_tournament_of_the_same_players_is_no_double(club):
    store(club, "Oak Blitz", "2024-03-01", OAK)
    store(club, "Oak Blitz", "2024-03-08", OAK, "next.csv")
    store(club, "Oak Blitz B", "2024-03-08", [(r, a, b, 1 - won) for r, a, b, won in OAK], "b.csv")
    assert club.check() == []


def test_a_wrong_round_number_is_put_right(club):
    store(club, "Oak Blitz", "2024-03-01", [*OAK[:5], (2, BO, CY, 0)])
    assert repaired(club, "twice-in-a-round") == {"Oak Blitz": 6}
    assert Counter(game.round for game in club.games()) == {1: 2, 2: 2, 3: 2}


def test_two_games_with_one_opponent_in_a_round_are_no_finding(club):
    store(club, "Oak Blitz", "2024-03-01", [*OAK, *((r, b, a, won) for r, a, b, won in OAK)])
    assert club.check() == []


def test_another_tournament_under_the_same_name_gets_its_own_event(club):
    store(club, "Oak Blitz", "2024-03-01", OAK)
    other = [(r % 3 + 1, a, b, won) for r, a, b, won in OAK]
    store(club, "Oak Blitz", "2024-03-01", other, "late.csv", event=1)
    assert repaired(club, "twice-in-a-round") == {"Oak Blitz": 6, "Oak Blitz (late)": 6}


def test_a_tournament_cut_in_two_is_joined(club):
    store(club, "Oak Blitz", "2024-03-01", OAK[:4])
    store(club, "Oak, last round", "2024-03-09", OAK[4:], "rest.csv")
    assert repaired(club, "cut-in-two") == {"Oak Blitz": 6}


def test_a_typo_in_a_title_is_joined(club):
    store(club, "Oak Blitz", "2024-03-01", [*OAK[:2], *OAK[3:]])
    store(club, "Oak Blizt", "2024-03-01", OAK[2:3])
    assert repaired(club, "event-name") == {"Oak Blitz": 6}


def test_two_spellings_are_merged_but_not_two_who_played_in_one_round(club):
    store(club, "Oak Blitz", "2024-03-01", OAK)
    store(club, "Elm Blitz", "2024-04-01", [(1, "Aspen, A.", DI, 1), (1, "Bo Birchs", CY, 0)])
    store(club, "Fir Blitz", "2024-05-01", [(1, BO, DI, 1), (1, "Bo Birchs", CY, 0)])
    repaired(club, "same-person")
    assert set(listed(club)) == {ANN, BO, CY, DI, "Bo Birchs"}


def test_initials_that_fit_two_people_have_no_repair(club):
    store(club, "Oak Blitz", "2024-03-01", [(1, ANN, "Axel Aspen", 1)])
    store(club, "Elm Blitz", "2024-04-01", [(1, "A. Aspen", DI, 1)])
    assert [(one.kind, one.repair) for one in club.check()] == [("same-person", [])] * 2


@pytest.mark.parametrize("name", ["BYE 2", "N.N.", "?", "1750", "Player 3", "Oak Club"])
def test_a_player_who_is_nobody_loses_its_games(club, name):
    store(club, "Oak Blitz", "2024-03-01", [*OAK, (4, ANN, name, 1)], club="Oak Club")
    assert repaired(club, "not-a-player") == {"Oak Blitz": 6}


def test_a_name_that_says_it_is_a_club_is_no_player_unless_clubs_play(club):
    teams = ["Fen Chess Club", "Moor Sjakklubb", "Cercle d'échecs du Marais"]
    store(club, "Team league", "2024-01-01", [(1, *teams[:2], 1), (2, *teams[1:], 1)])
    store(club, "Oak Blitz", "2024-03-01", [*OAK, (4, ANN, "Elm Chess Club", 1)])
    assert repaired(club, "not-a-player") == {"Team league": 2, "Oak Blitz": 6}


def test_a_number_among_nicknames_is_a_nickname(club):
    store(club, "Arena", "2024-03-01", [(0, "1750", "xX_rook", 1), (0, "pawn99", "BigKing", 1)])
    assert club.check() == []


def test_figures_are_taken_out_of_names(club):
    store(club, "Oak Blitz", "2024-03-01", OAK)
    store(club, "Elm Blitz", "2024-04-01", [(1, f"{ANN} 3 FM 2210", "Ed Elder (1420)", 1)])
    repaired(club, "misread-name", "misread-name")
    assert set(listed(club)) == {ANN, BO, CY, DI, "Ed Elder"}


def test_a_slip_in_the_year_takes_the_year_of_its_neighbours(club):
    days = ["2024-03-01", "2024-03-04", "2014-03-05", "2024-03-09", "2024-03-10", "2024-03-12"]
    store(club, "", "", [(0, *game[1:], day) for game, day in zip(OAK, days, strict=True)])
    repaired(club, "far-date")
    assert [game.date for game in club.games()] == [day.replace("14", "24") for day in days]


def test_a_slip_in_the_year_is_found_within_one_evening(local):
    rows = [
        f"{2023 if place == 3 else 2024}-03-01,Oak Blitz,{round_},{one},{two},{won}-{1 - won}"
        for place, (round_, one, two, won) in enumerate(OAK)
    ]
    sheet = write("oak.csv", "\n".join(["date,event,round,white,black,result", *rows]))
    local.import_files(sheet, system="5elo")
    assert repaired(local, "far-date") == {"Oak Blitz": 6}


@pytest.mark.parametrize(("control", "found"), [("5400+30", ["other-speed"]), ("180+2", [])])
def test_a_time_control_tells_another_speed_where_the_title_does_not(local, control, found):
    tags = {"Event": "Club night", "Date": "2024.03.01", "White": ANN, "Black": BO}
    tags |= {"Result": "1-0", "TimeControl": control}
    game = "".join(f'[{tag} "{text}"]\n' for tag, text in tags.items()) + "\n1-0\n"
    assert local.import_files(write("a.pgn", game), system="5elo").set_aside == 0
    assert [one.kind for one in local.check()] == found
    local.void("e1", reason="not blitz")
    assert local.check() == []


def test_another_speed_is_repaired_only_if_the_officer_chooses(club, folder):
    store(club, "Oak Rapid", "2024-03-01", OAK)
    assert [one.kind for one in club.check(output="repairs.txt")] == ["other-speed"]
    with pytest.raises(Refused, match="no step"):
        club.apply("repairs.txt")
    text = (folder / "repairs.txt").read_text("utf-8")
    club.apply(("left.txt", text.replace("# void e1", "leave").encode("utf-16")))
    assert (club.check(), len(club.games())) == ([], 6)


def test_a_bridge_evening_stored_twice_is_found(local):
    pairs = "ABCDEFGH"
    rows = [
        f"{date},{name},24,{place + 1},{pairs[place] * 4},{pairs[place + 4] * 4}"
        for date, name in [("2020-01-01", "Monday"), ("2020-02-01", "Club night")]
        for place in range(4)
    ]
    header = "date,event,boards,place,player1,player2"
    local.import_files(write("evenings.csv", "\n".join([header, *rows])), system="nbf")
    assert local.check() == []
    local.correct("e2", {"date": "2020-01-02"}, reason="x")
    assert [one.repair for one in local.check()] == [["void e2"]]
    with pytest.raises(Refused, match="void"):
        local.join("e2", "e1")


def test_join_keeps_the_result_of_the_event_that_stays_and_says_so(club):
    store(club, "Oak Blitz", "2024-03-01", OAK)
    store(club, "Oak Blitz", "2024-03-01", [*OAK[:5], (3, BO, CY, 1), (4, BO, ANN, 1)], "b.csv")
    done = club.join("e2", "e1")
    assert done.summary == "Joined e2 to e1: 1 game moved, 6 copies voided."
    assert "g6 stays 0-1, though its copy g12 said 1-0." in done.warnings


def test_the_command_exits_with_1_and_its_file_fits_no_other_ledger(club, shell):
    assert shell("check").out == "No findings.\n"
    store(club, "Oak Blitz", "2024-03-01", [*OAK, (4, ANN, "N.N.", 1)])
    assert shell.attempt("check --output repairs.txt").code == 1
    shell("--db other.db import", EXAMPLES / "bloodbowl/league.csv")
    assert "written for another ledger" in shell.refused("--db other.db apply repairs.txt")
    assert shell.json("apply repairs.txt --dry-run")["changes"]
    assert len(club.games()) == 7


def test_a_file_with_a_bad_step_stores_nothing_and_cites_its_line(club):
    store(club, "Oak Blitz", "2024-03-01", OAK)
    for text, problems in [
        ('viod g1\nmerge p1\nrename p1 "Ann', [(1, "void"), (2, "DUPLICATE KEEP"), (3, "quot")]),
        ("void g1\n\nvoid g99", [(3, "no g99")]),
    ]:
        with pytest.raises(Refused) as refusal:
            club.apply(write("steps.txt", text))
        for problem, (line, words) in zip(refusal.value.problems, problems, strict=True):
            assert (problem.line, words in problem.message) == (line, True)
    assert len(club.games()) == 6


def test_steps_can_be_written_as_commands(club):
    store(club, "Oak Blitz", "2024-03-01", OAK)
    steps = """
        ratings player rename p1 "Ann \\"#1\\" O'Neil"  # a comment
        record p1 Newt 1-0 --new --date 2024-03-05
        a2 --date 2024-04-01 --shift -3
    """
    done = club.apply(write("steps.txt", steps))
    assert done.summary == "Took 3 steps (1 rename, 1 record, 1 a2)."
    assert {'Ann "#1" O\'Neil', "Newt"} <= listed(club).keys()
    assert sum(listed(club).values()) == 5 * (1500 - 3)


def test_titles():
    titles = ["Friday Blitz", "Rapid 1", "Rapid & Blitz", "Grand Rapids Open", "Classical cup"]
    assert list(map(speed_of, titles)) == ["blitz", "rapid", "", "", "classical"]
    assert a_typo_apart("Spring Cup", "Sprnig Cup")
    assert not any(a_typo_apart(f"Spring {a}", f"Spring {b}") for a, b in ["AB", "12", ("I", "II")])


def test_a_ledger_that_the_first_release_filled_is_repaired_unedited(corpus, folder):
    archive = subprocess.run(["git", "archive", "9fb7f6e"], cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip("needs the project's history")
    (folder / "release").mkdir()
    subprocess.run(["tar", "x", "-C", "release"], input=archive.stdout, check=True)
    options = ["--system", "5elo", "--date-order", "dmy", "--skip-bad"]
    command = [sys.executable, "-m", "cli", "--db", folder / "old.db", "import", corpus / "club"]
    subprocess.run([*command, *options], cwd="release", check=True, capture_output=True)
    old = Ledger("old.db")
    assert sum(game.played for game in old.games()) == 1090
    old.check(output="repairs.txt")
    old.apply("repairs.txt")
    played = [game for game in old.games() if game.played]
    seats = [(g.event_id, g.round, name) for g in played for name in (g.player1, g.player2)]
    assert (len(played), len({seat[2] for seat in seats}), len(set(seats))) == (718, 101, 2 * 718)
    assert [one.kind for one in old.check()] == ["other-speed"]
    fresh = Ledger("fresh.db")
    fresh.import_files(corpus / "club", system="5elo")
    assert results_of(old) == results_of(fresh)


def results_of(ledger):
    played = (game for game in ledger.games() if game.played)
    return Counter(
        (
            g.date,
            g.round,
            frozenset([(name_key(g.player1), g.score1), (name_key(g.player2), g.score2)]),
        )
        for g in played
    )
