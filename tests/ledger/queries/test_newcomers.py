from pathlib import Path

import pytest

from tests.projections.playing import import_rows
from tests.support import listed

RATED = {"Ada": 1500, "Bo": 1600, "Cy": 1700, "Di": 1800, "Ed": 1900}
GAME = "date,event,player1,player2,result,rating1"


@pytest.fixture
def club(local):
    import_rows(local, "5elo", "name,rating", *(f"{name},{one}" for name, one in RATED.items()))
    results = zip(RATED, ["1-0", "1-0", "1-0", "0-1", "0-1"], strict=True)
    games = [f"2024-03-01,Blitz,Nina,{name},{result}," for name, result in results]
    more = "2024-03-01,Blitz,Ota,Ada,1-0,", "2024-04-05,Duel,Pia,Ada,1-0,1750"
    import_rows(local, "5elo", GAME, *games, *more)
    return local


def test_who_waits_and_how_far_they_have_come(club):
    found = [(one.name, one.games, one.opponents, one.rating) for one in club.newcomers()]
    assert found == [("Nina", 5, 5, 1785), ("Ota", 1, 1, None)]  # 1700 + 850 × (3/5 − 0.5)
    assert club.newcomers(min_games=1)[1].rating == 1925


def test_the_list_is_a_players_file_that_changes_no_past(club, shell):
    before = listed(club)
    shell("newcomers --output seeds.csv")
    path = Path("seeds.csv")
    path.write_text(path.read_text("utf-8").replace("1785", "1750"), "utf-8")
    imported = club.import_files(path)
    assert (imported.warnings, imported.findings) == ([], [])
    assert listed(club) == before | {"Nina": 1750}
    assert [(one.name, one.listed, one.cause) for one in imported.list_changes] == [
        ("Nina", True, "seeded")
    ]


def test_a_back_dated_a2_says_whom_it_takes_off_the_list_and_why(club, shell):
    (off,) = club.a2("2024-03-31", dry_run=True).list_changes
    assert (off.name, off.listed) == ("Pia", False)
    assert off.cause.startswith("after the pool's first A2 an outside rating does not seed")
    assert off.cause in shell("a2 --date 2024-03-31").out
    (back,) = club.revert("d3", reason="too early").list_changes
    assert (back.listed, back.cause) == (True, "seeded by an outside rating")


def test_a_void_says_whom_it_takes_off_the_list(club):
    (off,) = club.void("g7", reason="never played").list_changes
    assert (off.name, off.cause) == ("Pia", "nothing of theirs stands")


def test_an_a2_shows_its_outliers_their_baselines_and_the_shift(club):
    club.set_rules({"a2_threshold": 0}, reason="example")
    club.seed("Pia", 1750, date="2024-04-30")
    (sheet,) = club.a2("2024-04-30", dry_run=True).working
    assert [list(row) for row in sheet.rows] == [["Ada", "1499", "1500", "-1"]]
    assert sheet.notes[0] == "shift: -1 / 6 rated players = -0.167, rounded to 0"


def test_health_names_whose_results_have_left_their_rating_behind(club):
    assert [one.title for one in club.health().diagnosis if "far behind" in one.title] == []
    wins = [
        f"2024-05-{day:02},Evening {day},Bo,{other},1-0,"
        for day, other in enumerate(["Di", "Ed", "Cy"] * 4, 1)
    ]
    import_rows(club, "5elo", GAME, *wins)
    sheet = club.health().diagnosis[0]
    assert "far behind" in sheet.title
    assert [(row[0], row[2], row[4]) for row in sheet.rows] == [("Bo", "12", "12")]


def test_no_seed_is_proposed_that_could_not_be_imported(local):
    local.seed("Al", 100, system="5elo", new=True, reason="a beginner")
    local.record("Al", "Bo", "1-0", {"date": "2024-03-01"}, new=True)
    assert [(one.name, one.rating) for one in local.newcomers(min_games=1)] == [("Bo", None)]
