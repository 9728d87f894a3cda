import csv
import io
import re

import pytest
import xlsxwriter

from ledger.readers.chess import crosstable
from ledger.readers.files import read_files
from ledger.readers.records import Options, Person
from ledger.readers.source import Source
from tests.ledger.readers.chess.samples import (
    EXAMPLES,
    SWISS,
    brief,
    games,
    html,
    read,
    said,
    sample,
    vega_page,
)
from tests.support import ROOT

TABLE = sample("swiss.csv")
ROWS = list(csv.reader(io.StringIO(TABLE)))
GRID = sample("round-robin.txt")
PAGE = sample("round-robin.html")
DAY = "2024-01-05"


def spaced(rows):
    return "\n".join("".join(f"{cell:18}" for cell in row) for row in rows)


LAYOUTS = {
    "csv": TABLE,
    "tabs": "\n".join("\t".join(row) for row in ROWS),
    "uneven tabs": "\n".join(("\t" * (n % 3 + 1)).join(row) for n, row in enumerate(ROWS)),
    "single spaces": "\n".join(" ".join(row) for row in ROWS),
    "aligned": spaced(ROWS),
    "terminal colours": spaced(ROWS).replace("Brož, Kamil", "\x1b[1;32mBrož, Kamil\x1b[0m"),
    "bold names": TABLE.replace("Horáková, Alena", "**Horáková, Alena**"),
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
        "No  Name  #1  #2  #3\n1   Al    .   W   D\n2   Bo    L   .   W\n3   Cy    D   L   .",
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
    ("second", "why"),
    [(GRID, "11: this table is left out"), (GRID.replace("0 ", "1 "), "line 11 was not used")],
)
def test_a_table_that_is_left_out_is_named(second, why):
    reading = read(crosstable, GRID + second)
    [told] = said(reading)
    assert len(reading.events) == 1
    assert why in told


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
        (PAGE.replace("<td>½</td>", "<td>1</td>", 1), '8: "1" against number 3 contradicts "½"'),
        (re.sub("<tr><td>4.*", "", PAGE), "10: the grid has a column 4, but only 3 rows"),
    ],
)
def test_faults_are_reported(text, complaint):
    reading = read(crosstable, text)
    assert said(reading)[0].startswith(complaint or '5: "Horáková, Alena" has a printed total')
    assert bool(reading.problems) == bool(complaint)


def swiss(*rounds):
    """Four players, with each round's four cells."""
    header = ["No.", "Name", *(f"{n}.Rd" for n in range(1, len(rounds) + 1))]
    rows = zip("1234", ("Al", "Bo", "Cy", "Di"), *(each.split("|") for each in rounds), strict=True)
    return [header, *map(list, rows)]


def as_csv(rows):
    return "\n".join(map(";".join, rows))


@pytest.mark.parametrize("layout", [as_csv, html])
@pytest.mark.parametrize(
    ("rounds", "expected", "pending"),
    [
        (["3w1|4b0|1b0|2w1"], ["1 Al Cy 1-0", "1 Di Bo 1-0"], 0),
        (["3w1|4b0|1b0|2w1", "2b|1w|4w|3b"], ["1 Al Cy 1-0", "1 Di Bo 1-0"], 2),
        (["3w1|-1|1b0|-0", "2b|1w|4w1|3b0"], ["1 Al Cy 1-0", "1 Bo 1-0 bye", "2 Cy Di 1-0"], 1),
        (["3w1K|4b-|1b0K|2w-"], ["1 Al Cy 1-0 forfeit", "1 Di Bo 0-0 forfeit"], 0),
    ],
)
def test_a_running_table_gives_what_is_finished(rounds, expected, pending, layout):
    reading = read(crosstable, layout(swiss(*rounds)), date=DAY)
    assert (brief(reading), reading.pending, said(reading)) == (expected, pending, [])


def test_the_first_page_of_a_long_table_is_not_taken_for_the_whole():
    reading = read(crosstable, html(swiss("5w1|6b1|7w1|8b1", "2w1|1b0|9w1|7w0")), date=DAY)
    assert "save the whole table" in reading.problems[0].message


def test_a_shared_place_is_blank_and_may_have_one_game():
    rows = swiss("3w1|4b1|1b0|2w0", "2b1|1w0||")
    rows[4][0] = ""
    reading = read(crosstable, html(rows), date=DAY)
    assert (len(games(reading)), said(reading)) == (3, [])


@pytest.mark.parametrize(
    ("text", "from_totals"),
    [
        (as_csv(swiss("W4 W4|W3 D3|L2 D2|L1 L1", "W2 L2|L1 W1|W4 W4|L3 L3")), False),
        (as_csv(swiss("4w2|3b1½|2w½|1b0", "2b1|1w1|4w2|3b0")), True),
        ("No;Name;1;2;3;4\n1;Al;x;1;;2\n2;Bo;1;x;1,5;\n3;Cy;;0,5;x;2\n4;Di;0;;0;x", True),
    ],
)
def test_two_games_in_a_cell(text, from_totals):
    reading = read(crosstable, text, date=DAY)
    points = dict.fromkeys(("Al", "Bo", "Cy", "Di"), 0)
    for game in games(reading):
        points[game.player1.name] += float(game.score1)
        points[game.player2.name] += float(game.score2)
    assert (len(games(reading)), list(points.values())) == (8, [3, 2.5, 2.5, 0])
    assert ["two draws" in each for each in said(reading)] == [True] * from_totals
    seats = [(g.round, who) for g in games(reading) for who in (g.player1, g.player2) if g.round]
    assert len(seats) == len(set(seats))


def test_a_grid_of_twos_and_zeros_may_be_single_games():
    reading = read(crosstable, "No;Name;1;2;3\n1;Al;x;2;1\n2;Bo;0;x;2\n3;Cy;1;0;x", date=DAY)
    assert [doubt.kind for doubt in reading.doubts] == ["two-games"]


def test_a_second_line_gives_id_and_rating():
    text = """
 Pair | Player Name                 |Total|Round|Round|
    1 | AL ASH                      |2.0  |W   3|W   2|
   OR | 31000001 / R: 1900P12->1905 |N:2  |W    |B    |
    2 | BO BAY                      |1.0  |W   4|L   1|
   OR | 31000002 / R: 1850   ->1845 |     |B    |W    |
    3 | CY COY                      |1.0  |L   1|W   4|
   OR | 31000003 / R: Unrated->1500 |     |B    |W    |
    4 | DI DEE                      |0.0  |L   2|L   3|
   OR | 31000004 / R:  950   -> 940 |     |W    |B    |"""
    reading = read(crosstable, text, date=DAY)
    first, second, *_ = games(reading)
    assert (first.player1, said(reading)) == (Person("AL ASH", "local:31000001"), [])
    assert first.details == (("rating1", "1900"),)
    assert second.details == (("rating1", "1850"), ("rating2", "950"))


@pytest.mark.parametrize("form", ["{name} ({rating})", "{name} {rating}", "{name} [{rating}] *)"])
def test_a_rating_in_the_name_cell(form):
    rows = swiss("3w1|4b0|1b0|2w1")
    for row, rating in zip(rows[1:], (1900, 1800, 0, 1600), strict=True):
        row[1] = form.format(name=row[1], rating=rating)
    first = games(read(crosstable, html(rows), date=DAY))[0]
    assert (first.player1.name, first.player2.name) == ("Al", "Cy")
    assert first.details == (("rating1", "1900"),)


def test_vegas_name_cell_holds_number_title_and_rating():
    rows = swiss("3w1|4b0|1b0|2w1")
    rows[0][2] = "<th>1</th>"
    rows[0][1:] = ["Player" + rows[0][2]]
    rows[1][1] = "Ash,Al (Ace)"
    for row in rows[1:]:
        row[1] = (
            f'<div class="player-container" <div=""><div><span>{row[1]}</span></div><div>'
            f'<div class="sort-num"> {row[0]}</div><div class="title2 male">FM</div>'
            '<div class="rating">1900</div></div></div>'
        )
    reading = read(crosstable, vega_page(html(rows)))
    [event] = reading.events
    assert (event.name, event.guessed) == ("Oak Blitz 2 2024", {"name", "days"})
    first = event.games[0]
    assert (first.player1, first.date) == (Person("Ash,Al (Ace)"), "2024-11-05")
    assert first.details == (("rating1", "1900"), ("rating2", "1900"))


def test_names_that_vega_cut_alike_stay_two_players():
    rows = swiss("2w1|1b0|4w1|3b0")
    rows[0][1:] = ["Player<th>1</th>"]
    rows[1][1] = rows[2][1] = "Featherstonehaugh,Al"
    [event] = read(crosstable, vega_page(html(rows))).events
    assert "names" in event.guessed
    assert event.games[0].player1 != event.games[0].player2


@pytest.mark.parametrize(
    ("above", "day"),
    [
        ("<table><tr><td>Guest<td>Servertime 25.11.2025 09:12:40</table><h2>Cup</h2>", DAY),
        ("<table><tr><td>Guest<td>25.11.2025</table><h2>Cup</h2>", DAY),
        ("<h2>Cup</h2><p>Last update 14.03.2025 22:05:10</p>", DAY),
        ("<h3>The next one is on 21.03.2025!</h3><h2>Cup</h2>", DAY),
        ("<h2>Cup</h2><table><tr><td>Date<td>2025/03/13 to 2025/03/14</table>", "2025-03-14"),
    ],
)
def test_only_the_events_own_date_beats_the_officers(above, day):
    [event] = read(crosstable, above + html(ROWS[3:]), date=DAY).events
    assert (event.name, event.games[0].date) == ("Cup", day)


def test_the_officers_name_beats_a_heading():
    [event] = read(crosstable, TABLE, fields={"event": "Cup"}).events
    assert (event.name, event.guessed) == ("Cup", {"days"})


@pytest.mark.parametrize(
    ("line", "option", "possible"),
    [
        ("Last update 21.09.2024", "date", ()),
        ("Date : 02/04/2024", "date_order", ("2024-02-04", "2024-04-02")),
    ],
)
def test_a_date_in_doubt_is_left_for_other_files_to_settle(line, option, possible):
    [event] = read(crosstable, TABLE.replace("Date : 2024/09/20", line)).events
    assert (event.date_problem.message.field, event.possible_dates) == (option, possible)
    assert [game.date for game in event.games] == [""] * len(SWISS)


def test_a_table_accounts_for_its_columns_totals_and_guesses():
    reading = read(crosstable, GRID)
    [event] = reading.events
    assert event.guessed == {"name", "date", "days", "sides", "rounds"}
    assert {"Name": "name", "Elo": "rating", "2": "opponent"}.items() <= reading.columns.items()


def test_a_result_below_the_table_is_asked_about():
    reading = read(crosstable, TABLE + "\nPlay-off: Horáková - Pešková 1-0\n")
    [doubt] = reading.doubts
    assert (brief(reading), doubt.kind) == (SWISS, "unused-line")
    assert "Play-off" in doubt.message


def test_the_products_own_tables_are_not_claimed():
    paths = [*(ROOT / "tests" / "cases" / "input").glob("*.csv"), *EXAMPLES.glob("chess/*.csv")]
    sources = [Source(path.name, path.read_bytes()) for path in paths]
    scores = (
        "date,player1,player2,result,half\n" + f"{DAY},Al,Bo,2:1,1:0\n{DAY},Cy,Di,1:0,1:1\n" * 4
    )
    sources.append(Source("scores.csv", scores.encode()))
    assert [source.name for source in sources if crosstable.recognise(source)] == []


IN_PARTS = "1;Vrba;Jan;1800;x;1;1;2\n2;Kos;Petr;1700;0;x;1;1\n3;Sova;Jan;1600;0;0;x;0\n"


@pytest.mark.parametrize(
    "titles",
    ["Příjmení;Jméno", "Nom;Prénom", "Apellidos;Nombre", "Family name;Forename", "Name;", None],
)
def test_a_name_in_two_columns_is_read_whole(titles):
    header = f"No;{titles};Elo;1;2;3;Pts\n" if titles else ""
    reading = read(crosstable, header + IN_PARTS, date="2025-03-14")
    names = {who.name for game in games(reading) for who in (game.player1, game.player2)}
    assert names == {"Vrba, Jan", "Kos, Petr", "Sova, Jan"}


def test_a_column_of_clubs_is_no_part_of_a_name():
    reading = read(crosstable, "No;Name;Club;Elo;1;2;3;Pts\n" + IN_PARTS, date="2025-03-14")
    assert games(reading)[0].player1.name == "Vrba"


@pytest.mark.parametrize(
    ("title", "game", "bye"), [("{}.Rd.;;", "{};{};{}", "-;-;1"), ("R{};", "{0};{2}", "bye;1")]
)
def test_a_round_may_take_two_or_three_columns(title, game, bye):
    lines = {"Al": "2w1 3b0 -", "Bo": "1b0 - 3w½", "Cy": "- 1w1 2b½"}
    rows = [f"No;Name;{';'.join(map(title.format, '123'))}"]
    for number, (name, line) in enumerate(lines.items(), 1):
        cells = (bye if cell == "-" else game.format(*cell) for cell in line.split())
        rows.append(f"{number};{name};{';'.join(cells)}")
    reading = read(crosstable, "\n".join(rows), date="2025-03-14")
    points = dict.fromkeys(lines, 0.0)
    for one in games(reading):
        points[one.player1.name] += float(one.score1)
        points[(one.player2 or one.player1).name] += float(one.score2)
    assert (points, said(reading)) == ({"Al": 2, "Bo": 1.5, "Cy": 2.5}, [])


def test_years_of_birth_are_not_taken_for_the_ratings_beside_them():
    text = "1,Al Oak,1975,1900,x,1,1\n2,Bo Elm,1980,1800,0,x,1\n3,Cy Ash,1990,1700,0,0,x"
    first = games(read(crosstable, text, date="2025-03-14"))[0]
    assert dict(first.details) == {"rating1": "1900", "rating2": "1800"}
