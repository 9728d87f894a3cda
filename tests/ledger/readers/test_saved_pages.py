"""A sheet that was saved as a web page, whatever the file is called."""

import csv
import html

import pytest

from ledger.readers.files import read_files
from ledger.readers.records import Options
from tests.ledger.readers.reading import EXAMPLES, faults, games_of, read_one

SHEETS = [
    "bloodbowl/league.csv",
    "chess/spring.csv",
    "chess/players.csv",
    "bridge/autumn.csv",
    "bridge/evening.csv",
]


def table(rows, end="\n"):
    cells = ("".join(f"<td>{html.escape(cell)}</td>" for cell in row) for row in rows)
    return "<table>" + "".join(f"<tr>{row}</tr>{end}" for row in cells) + "</table>"


def saved(example, end="\n"):
    rows = csv.reader((EXAMPLES / example).read_text("utf-8").splitlines())
    return f"<html><body>{table(rows, end)}</body></html>"


@pytest.mark.parametrize("end", ["\n", ""], ids=["lines", "one line"])
@pytest.mark.parametrize("example", SHEETS)
def test_it_gives_what_the_sheet_gives(example, end):
    page = read_one(saved(example, end), "sheet.xls")
    sheet = read_one((EXAMPLES / example).read_bytes())
    assert page.events or page.players
    assert (page.events, page.players, page.problems) == (sheet.events, sheet.players, [])
    assert page.original(3) == sheet.original(3).rstrip(",")


def test_in_a_folder_only_games_are_taken():
    files = [(f"{number}.html", saved(one).encode()) for number, one in enumerate(SHEETS[:4])]
    readings = list(read_files(files, Options()))
    assert [(one.format, len(games_of(one))) for one in readings] == [
        ("games", 18),
        ("games", 155),
        ("", 0),
        ("", 0),
    ]


def test_a_heading_dates_its_table_and_a_bad_row_has_the_pages_line():
    header = ["Coach 1", "Coach 2", "TD 1", "TD 2"]
    first = table([header, ["Ysé", "Maël", "2", "1"]])
    second = table([header, ["Maël", "Ysé", "0", "3"], ["Maël", "Ysé", "1", "many"]])
    reading = read_one(f"<html>\n<h2>2024-03-08</h2>\n{first}\n\n<h2>2024-03-15</h2>\n{second}")
    assert [game.date for game in games_of(reading)] == ["2024-03-08", "2024-03-15"]
    assert faults(reading) == [(10, "result")]
    assert reading.original(9) == "Maël,Ysé,0,3"


def test_a_column_that_is_not_understood_is_named():
    rows = [["Date", "Coach 1", "Ennemi", "Score"], ["2024-03-08", "Ysé", "Maël", "2-1"]]
    (problem,) = read_one(table(rows)).problems
    assert (problem.message.code, "Ennemi" in problem.message) == ("columns-lacking", True)
