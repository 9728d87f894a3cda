"""The worked cases, end to end."""

import csv
from decimal import Decimal

import pytest

from tests.support import CASES

INPUT = CASES / "input"


def rows_of(path):
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize(
    "case", sorted(str(p.parent.relative_to(CASES)) for p in CASES.glob("*/*/expected.csv"))
)
def test_a_case_gives_its_list(ratings, case):
    folder, system = CASES / case, case.split("/")[0]
    for name in ("players.csv", "games.csv"):
        if (folder / name).exists():
            ratings(f"import --system {system}", folder / name)
    if case.endswith("with-a2"):
        ratings("a2 --date 2023-07-31")
    found = {row["name"]: (row["rating"], row.get("class")) for row in ratings.json("list")}
    assert found == {
        row["name"]: (Decimal(row["rating"]) if row["rating"] else None, row.get("class") or None)
        for row in rows_of(folder / "expected.csv")
    }
    ratings("verify")


def test_bridge_standings_give_their_points(ratings):
    ratings("import", CASES / "bridge/standings.csv")
    columns = ("rating", "club_points", "district_points", "national_points")
    found = {row["name"]: [row[column] for column in columns] for row in ratings.json("list")}
    expected = rows_of(CASES / "bridge/standings-expected.csv")
    assert {name: row for name, row in found.items() if any(row)} == {
        row["name"]: [Decimal(row[column]) for column in columns]
        for row in expected
        if Decimal(row["rating"])
    }


def test_travellers_are_scored_without_a_ledger(shell, folder):
    ranking = shell.json("score", CASES / "bridge/travellers.csv")["ranking"]
    assert [(row["entry"], row["points"], row["percent"]) for row in ranking] == [
        (row["entry"], Decimal(row["points"]), Decimal(row["percent"]))
        for row in rows_of(CASES / "bridge/travellers-expected.csv")
    ]
    assert not list(folder.iterdir())


@pytest.mark.parametrize(
    ("file", "system", "expected"),
    [
        ("late-first", "tbn", {"Loïc": "40.2", "Zoé": "39.8"}),
        ("twice-in-a-day", "tbn", {"Zoé": "41.8", "Loïc": "38.2"}),
        ("nil-nil", "tbn", {"Zoé": "39.8", "Loïc": "40.2"}),
        ("french-sheet", "tbn", {"Loïc": "42.43", "Maëlle": "40.27", "Zoé": "37.3"}),
        ("czech-sheet", "5elo", {"Luděk": "1969", "Šárka": "1801"}),
        ("unplayed", "5elo", {"Jana": "1805", "Petr": "1795", "Eva": "1900", "Ota": "1700"}),
    ],
)
def test_a_small_input_gives_its_ratings_however_often_it_is_imported(
    shell, file, system, expected
):
    for again in (False, True):
        done = shell.json(f"import --system {system}", INPUT / f"{file}.csv")
        assert bool(done["added"]) != again
        found = {row["name"].split()[0]: row["rating"] for row in shell.json("list")}
        assert found == {name: Decimal(rating) for name, rating in expected.items()}


@pytest.mark.parametrize(
    ("file", "words"),
    [
        ("same-coach", ["same-coach.csv:3", "one person"]),
        ("either-date-order", ["ambiguous", "--date-order"]),
        ("score-became-date", ["score-became-date.csv:3", "spreadsheet"]),
    ],
)
def test_a_bad_input_is_refused_and_leaves_no_ledger(shell, folder, file, words):
    message = shell.refused("import --system tbn", INPUT / f"{file}.csv")
    assert all(word in message for word in words), message
    assert not list(folder.iterdir())


def test_an_ambiguous_file_imports_with_its_date_order(shell):
    shell("import --system tbn --date-order dmy", INPUT / "either-date-order.csv")
    assert [game["date"] for game in shell.json("games")] == ["2024-03-04", "2024-04-03"]


def test_namesakes_stay_apart(shell):
    shell("import --system tbn", INPUT / "namesakes.csv")
    assert len(shell.json("list")) == 4
    message = shell.refused('explain "Jan Sýček"')
    assert "naf:101" in message
    assert "naf:202" in message
    assert shell.json("explain naf:101")["rating"] == 41


def test_guests_with_number_0_stay_apart(shell):
    shell("import", INPUT / "guests.csv")
    assert [row["club_points"] for row in shell.json("list")] == [8, 8, 5, 5, 0, 0, 0, 0]


def test_a_board_with_one_result_is_an_average_with_a_warning(shell):
    assert "board 2" in shell("score", INPUT / "one-result.csv").err.lower()
    (result,) = shell.json("score", INPUT / "one-result.csv")["boards"][1]["results"]
    assert (result["ns_points"], result["ew_points"]) == (1, 1)


def test_900_and_940_are_scores_and_955_is_a_code(shell):
    (board,) = shell.json("score", INPUT / "real-900.csv")["boards"]
    points = [round(Decimal(result["ns_points"]), 3) for result in board["results"]]
    assert points == [3, Decimal("5.667"), 3, Decimal("0.333")]
