import csv
import io
import re

import pytest
import xlsxwriter

from ledger.readers.chess import crosstable
from ledger.readers.files import read_files
from ledger.readers.records import Options, Person
from ledger.readers.source import Source
from tests.ledger.readers.chess.samples import EXAMPLES, SWISS, brief, games, read, said, sample
from tests.support import ROOT

TABLE = sample("swiss.csv")
ROWS = list(csv.reader(io.StringIO(TABLE)))
GRID = sample("round-robin.txt")
PAGE = sample("round-robin.html")
DAY = "2024-01-05"


def html(rows):
    return "<table>" + "".join("\n<tr><td>" + "<td>".join(row) for row in rows) + "</table>"


def spaced(rows):
    return "\n".join("".join(f"{cell:18}" for cell in row) for row in rows)


LAYOUTS = {
    "csv": TABLE,
    "tabs": "\n".join("\t".join(row) for row in ROWS),
    "uneven tabs": "\n".join(("\t" * (n % 3 + 1)).join(row) for n, row in enumerate(ROWS)),
    "single spaces": "\n".join(" ".join(row) for row in ROWS),
    "aligned": spaced(ROWS),
    "bars": "\n".join(" | ".join(row) for row in ROWS),
    "page without end tags": html(ROWS),
    "preformatted page": f"<html><body><pre>{spaced(ROWS)}</pre>",
    "columns moved": "\n".join(";".join(row[:3] + row[:2:-1]) for row in ROWS),
    "thousands": TABLE.replace("1905", "1\xa0905").replace("1760", "1.760"),
    "page break": "\n".join(";".join(row) for row in [*ROWS[:6], ["Page 2"], ROWS[3], *ROWS[6:]]),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_swiss_table_in_any_layout(layout):
    reading = read(crosstable, LAYOUTS[layout])
    assert (brief(reading), said(reading)) == (SWISS, [])
    [event] = reading.events
    first = event.games[0]
    assert (event.name, first.date) == ("Autumn blitz", "2024-09-20")
    assert first.player1 == Person("Horáková, Alena")
    assert first.details == (("rating1", "1905"), ("rating2", "1760"))


def test_a_workbook(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "t.xlsx", {"strings_to_numbers": True}) as book:
        sheet = book.add_worksheet()
        for at, row in enumerate(ROWS):
            sheet.write_row(at + 2, 1, row)
    [reading] = read_files([tmp_path / "t.xlsx"], Options())
    assert (brief(reading), said(reading)) == (SWISS, [])


def outcomes(reading):
    """Whoever had white."""
    return sorted(
        (game.round, game.status, sorted([(game.player1, game.score1), (other, game.score2)]))
        for game in games(reading)
        for other in [game.player2 or Person("")]
    )


@pytest.mark.parametrize("pad", [spaced, html])
@pytest.mark.parametrize(
    ("form", "results", "bye"),
    [
        ("{opponent}:{result}", "WDL+-", "0:W"),
        ("{opponent}:{result}", "1=0+-", "0:1"),
        ("{result} {opponent}", "WDLXF", "B"),
        ("{result} {opponent}{french}", "+=-><", "EXE"),
        ("{result}{colour}{opponent}", "+=-><", "bye"),
        ("{opponent}{colour} {result}", "1½0+-", "-1"),
    ],
)
def test_notations(form, results, bye, pad):
    def rewritten(cell):
        if match := re.fullmatch(r"(\d)([wb])(.)", cell):
            opponent, colour, result = match.groups()
            french, result = "BN"["wb".index(colour)], results["1½0+-".index(result)]
            return form.format(opponent=opponent, colour=colour, french=french, result=result)
        return bye if cell == "-1" else cell

    text = pad([list(map(rewritten, row)) for row in ROWS])
    reading = read(
        crosstable, text.replace("<w", "&lt;w").replace("<b", "&lt;b") if pad is html else text
    )
    assert (outcomes(reading), said(reading)) == (outcomes(read(crosstable, TABLE)), [])


def test_a_double_round_robin_goes_cycle_by_cycle():
    reading = read(crosstable, GRID)
    assert said(reading) == []
    assert brief(reading)[2:] == [
        "0 Horáková Pešková 0-1",
        "0 Brož Šimek 1-0",
        "0 Brož Pešková 1-0",
        "0 Šimek Pešková 1-0",
        "0 Horáková Brož 0.5-0.5",
        "0 Horáková Šimek 1-0",
        "0 Horáková Pešková 1-0",
        "0 Brož Šimek 0.5-0.5",
        "0 Brož Pešková 1-0 forfeit",
        "0 Šimek Pešková 1-0",
    ]
    assert games(reading)[2].details == (("rating1", "1905"),)


@pytest.mark.parametrize(
    "text",
    [
        "Name;1;2;3\nAl;x;1;½\nBo;0;x;1\nCy;½;0;x",
        "Name,Al,Bo,Cy\nAl,,1,0.5\nBo,0,,1\nCy,0.5,0,",
        "Al;X;1;0,5;1,5\nBo;0;X;1;1\nCy;0,5;0;X;0,5",
        "Nr;Name;1;2;3\n1;Al;*;1:0;½:½\n2;Bo;0:1;*;1:0\n3;Cy;½:½;0:1;*",
        "1 Al * 1 1/2\n2 Bo 0 * 1\n3 Cy 1/2 0 *",
        "1. FM Al  *  1  =\n2. Bo (G) 0  *  1\n3. Cy,IM  =  0  *",
    ],
)
def test_grids(text):
    reading = read(crosstable, text, date=DAY)
    assert (brief(reading), said(reading)) == (
        ["0 Al Bo 1-0", "0 Al Cy 0.5-0.5", "0 Bo Cy 1-0"],
        [],
    )
    assert (reading.events[0].name, games(reading)[0].date) == ("club night", DAY)


def test_rows_may_be_sorted_otherwise_than_they_are_numbered():
    reading = read(crosstable, "3;Cy;½;0;x\n1;Al;x;1;½\n2;Bo;0;x;1", date=DAY)
    assert brief(reading) == ["0 Cy Al 0.5-0.5", "0 Cy Bo 0-1", "0 Al Bo 1-0"]


def test_brackets_hold_a_club_unless_they_tell_namesakes_apart():
    text = "Al (Rooks);x;1;½\nBo (A);0;x;1\nBo (B);½;0;x"
    assert games(read(crosstable, text, date=DAY))[0][4:6] == (
        Person("Al", club="Rooks"),
        Person("Bo (A)"),
    )


def test_each_table_of_a_file_is_an_event():
    second = GRID.replace("Christmas blitz, 20.12.2024", "Group B").replace("Kamil", "Karel")
    reading = read(crosstable, GRID + "\n" + second)
    assert [(event.name, len(event.games), event.games[0].date) for event in reading.events] == [
        ("Christmas blitz, 20.12.2024", 12, "2024-12-20"),
        ("Group B", 12, "2024-12-20"),
    ]


@pytest.mark.parametrize(
    ("second", "why"), [(GRID, "the same games"), (GRID.replace("0 ", "1 "), "no crosstable")]
)
def test_a_table_that_is_left_out_is_named(second, why):
    reading = read(crosstable, GRID + second)
    [notice] = reading.notices
    assert (len(reading.events), notice.line) == (1, 11)
    assert why in notice.message


def test_an_empty_name_column_makes_no_players():
    reading = read(crosstable, re.sub('"[^"]*"', "", TABLE))
    assert ([each.cause for each in reading.problems], games(reading)) == (["player"] * 5, [])


def test_a_long_name_may_touch_its_rating():
    text = LAYOUTS["uneven tabs"].replace("Alena\t\t", "Alena ")
    assert games(read(crosstable, text)) == games(read(crosstable, TABLE))


def test_a_large_swiss_whose_first_rows_never_met():
    rows = [f"{n + 1};Player {n};{n + 151}w1;{(n + 1) % 150 + 151}b½" for n in range(150)] + [
        f"{n + 151};Guest {n};{n + 1}b0;{(n - 1) % 150 + 1}w½" for n in range(150)
    ]
    reading = read(crosstable, "\n".join(rows), date=DAY)
    assert (len(games(reading)), said(reading)) == (300, [])


def test_vega_shows_forfeits_only_by_class():
    def vega(cell):
        if match := re.fullmatch(r"(\d)([wb])(.)|-1", cell):
            opponent, colour, result = match.groups() if match[1] else ("BYE", "f", "1")
            kind, score = {"+": ("f", 1), "-": ("f", 0)}.get(result, (colour, result))
            return f'<div class="res">{score}</div><div class="c{kind}">{opponent} </div>'
        return cell

    rows = [[f'<span class="idn">{r[0]}</span> <a>{r[1]}</a>', *map(vega, r[2:])] for r in ROWS[4:]]
    reading = read(crosstable, html([ROWS[3][1:], *rows]), date=DAY)
    assert (outcomes(reading), said(reading)) == (outcomes(read(crosstable, TABLE)), [])
    assert games(reading)[0].details[0] == ("rating1", "1905")


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (TABLE.replace("3w1", "3w0"), None),
        (TABLE.replace("3w1", "3w½"), '5: "3w½" in round 1 contradicts "1b0" on line 7'),
        (TABLE.replace("3w1", "won"), '5: "won" in round 1 is not understood'),
        (TABLE.replace("3w1", "9w1"), '5: "9w1" in round 1 names number 9'),
        (TABLE.replace("Date : 2024/09/20", "Last update 21.09.2024"), "5: the crosstable does"),
        (PAGE.replace("<td>½</td>", "<td>1</td>", 1), '8: "1" against number 3 contradicts "½"'),
        (re.sub("<tr><td>4.*", "", PAGE), "10: the grid has a column 4, but only 3 rows"),
    ],
)
def test_faults_are_reported(text, complaint):
    reading = read(crosstable, text)
    assert said(reading)[0].startswith(complaint or '5: "Horáková, Alena" has a printed total')
    assert bool(reading.problems) == bool(complaint)


def test_the_products_own_tables_are_not_claimed():
    paths = [*(ROOT / "tests" / "cases").rglob("*.csv"), *EXAMPLES.glob("chess/*.csv")]
    sources = [Source(path.name, path.read_bytes()) for path in paths]
    scores = (
        "date,player1,player2,result,half\n" + f"{DAY},Al,Bo,2:1,1:0\n{DAY},Cy,Di,1:0,1:1\n" * 4
    )
    sources.append(Source("scores.csv", scores.encode()))
    assert [source.name for source in sources if crosstable.recognise(source)] == []
