import io
import zipfile

import pytest
import xlsxwriter
import xlwt

from tests.ledger.readers.reading import faults, games_of, read_all, read_one
from tests.ledger.readers.test_files import zipped

HEADER = ["Date", "Event", "White", "Black", "Result"]
GAME = ["2024-03-08", "Cup", "Eva", "Ota", "1-0"]


def workbook(write, options=None):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, options) as book:
        sheet = book.add_worksheet("Games")
        for number, row in enumerate([HEADER, GAME, GAME], 2):
            sheet.write_row(number, 2, row)
        write(book, sheet)
    return data.getvalue()


def rewritten(data, old, new):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return zipped({name: archive.read(name).replace(old, new) for name in archive.namelist()})


def test_a_merged_cell_holds_for_each_of_its_rows():
    def write(_, sheet):
        sheet.merge_range("D4:D6", "Spring")  # the last of them has nothing else

    reading = read_one(workbook(write))
    assert [(event.name, len(event.games)) for event in reading.events] == [("Spring", 2)]
    assert (reading.problems, reading.original(5)) == ([], ",,2024-03-08,Spring,Eva,Ota,1-0")


def test_a_hidden_sheet_is_left_out_with_a_notice():
    def write(book, _):
        template = book.add_worksheet("Template")
        template.write_row(0, 0, HEADER)
        template.write_row(1, 0, GAME)
        template.hide()

    games, template = read_all(workbook(write))
    assert (len(games_of(games)), template.events) == (2, [])
    assert [notice.message.code for notice in template.notices] == ["hidden-sheet"]


def test_a_sheet_that_nearly_holds_games_is_asked_about():
    def write(book, _):
        other = book.add_worksheet("Autumn")
        other.write_row(0, 0, ["Date", "White", "Gegner", "Result"])
        other.write_row(1, 0, ["2024-09-08", "Eva", "Ota", "1-0"])

    assert [doubt.kind for doubt in read_all(workbook(write))[1].doubts] == ["unused-table"]


@pytest.mark.parametrize("error", ["#N/A", "#REF!", "#DIV/0!"])
def test_an_error_is_no_empty_cell(error):
    reading = read_one(workbook(lambda _, sheet: sheet.write_formula("G5", "=A1", None, error)))
    assert (faults(reading), reading.pending) == ([(5, "result")], 0)
    assert error in reading.problems[0].message


@pytest.mark.parametrize("column", [2, 6], ids=["first", "last"])
def test_an_error_in_an_xls_file(column):
    book, data = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("Games", cell_overwrite_ok=True)
    for number, row in enumerate([HEADER, GAME, GAME], 2):
        for place, text in enumerate(row, 2):
            sheet.write(number, place, text)
    sheet.row(4).set_cell_error(column, "#REF!")
    book.save(data)
    reading = read_one(data.getvalue())
    (problem,) = reading.problems
    assert (problem.line, reading.pending, len(games_of(reading))) == (5, 0, 1)
    assert "#REF!" in problem.message


@pytest.mark.parametrize("shown", ["#N/A", "Err:502"])
@pytest.mark.parametrize("column", ["result", "event", "player"])
def test_an_error_in_an_ods_file(column, shown):
    def row(*texts):
        text = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
        cells = (error if one is None else text.format(one) for one in texts)
        return f"<table:table-row>{''.join(cells)}</table:table-row>"

    error = (
        '<table:table-cell table:formula="of:=NA()" office:value-type="string" '
        'office:string-value="" calcext:value-type="error">'
        f"<text:p>{shown}</text:p></table:table-cell>"
    )
    game = list(GAME)
    game[{"event": 1, "player": 2, "result": 4}[column]] = None
    content = (
        "<office:document-content><office:body><office:spreadsheet>"
        f'<table:table table:name="S">{row(*HEADER)}{row(*game)}'
        "</table:table></office:spreadsheet></office:body></office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    data = zipped({"mimetype": kind, "META-INF/manifest.xml": "<a/>", "content.xml": content})
    reading = read_one(data)
    assert faults(reading) == [(2, column)]
    assert shown in reading.problems[0].message


@pytest.mark.parametrize("shown", ["#REF!", "Err:502", "Chyba:504", "Err :511"])
def test_an_error_that_was_saved_as_csv_names_no_event(shown):
    rows = [HEADER, GAME, [GAME[0], shown, *GAME[2:]]]
    reading = read_one("\n".join(map(",".join, rows)).encode())
    assert (faults(reading), [event.name for event in reading.events]) == ([(3, "event")], ["Cup"])


@pytest.mark.parametrize("saved", [b"<v>0</v>", b"<v />", b""])
def test_a_formula_that_was_never_calculated_is_no_result(saved):
    data = workbook(lambda _, sheet: sheet.write_formula("G5", '=IF(1>0,"0-1","1-0")'))
    (problem,) = read_one(rewritten(data, b"</f><v>0</v>", b"</f>" + saved)).problems
    assert (problem.line, problem.message.code) == (5, "formula-not-calculated")


def test_a_calculated_formula_gives_its_value():
    data = workbook(lambda _, sheet: sheet.write_formula("G5", "=1-1"))
    reading = read_one(rewritten(data, b' fullCalcOnLoad="1"', b""))
    assert [game.score1 for game in games_of(reading)] == ["1", "0"]


def test_a_bare_serial_number_counts_from_the_workbooks_own_year():
    data = workbook(lambda _, sheet: sheet.write("C5", 43897), {"date_1904": True})
    assert [game.date for game in games_of(read_one(data))] == ["2024-03-08"] * 2


@pytest.mark.parametrize(("from_1904", "serial"), [(False, 45359), (True, 43897)])
def test_so_does_one_in_an_xls_file(from_1904, serial):
    book, data = xlwt.Workbook(), io.BytesIO()
    book.dates_1904 = from_1904
    sheet = book.add_sheet("Games")
    for number, row in enumerate([HEADER, [serial, *GAME[1:]]]):
        for place, value in enumerate(row):
            sheet.write(number, place, value)
    book.save(data)
    assert [game.date for game in games_of(read_one(data.getvalue()))] == ["2024-03-08"]
