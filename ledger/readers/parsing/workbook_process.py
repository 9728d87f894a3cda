"""A script: a workbook on standard input, its sheets as lines of JSON on standard output.

It runs apart because the workbook library is native code: a damaged file can stall it or have it
ask for too much memory, and only a process of its own can be held to limits and stopped.
It imports nothing of the project, so that it starts quickly.

A line is an object that starts a sheet or tells of a fault, or a list of the sheet's next rows.
"""

import datetime as dt
import io
import json
import re
import sys
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from itertools import islice
from typing import Any

CELL_LIMIT = "Cell limit exceeded"  # the library has a higher limit of its own, in these words
UNCALCULATED = "#UNCALCULATED!"
"""What a cell reads as when it has a formula and no saved value."""

_ROWS_IN_A_LINE = 64
_FORMULA = rb"<f\b[^>]*+(?:(?<=/)>|>[^<]*+</f>)"
_NO_VALUE = rb"<v ?/>|<v></v>|"
_ODS_ERROR = re.compile(rb'<table:table-cell\b[^>]*?calcext:value-type="error"[^>]*+>')
_ODS_VALUE = re.compile(rb' (?:office|calcext):(?:string-)?value(?:-type)?="[^"]*"')

_Errors = dict[int, list[tuple[int, str]]]
"""A sheet's error cells by row, each with its column."""


def lines(data: bytes, most_cells: int, most_text: int) -> Iterator[str]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    from_1904, is_xls = False, not data.startswith(b"PK")
    if not is_xls:
        data, from_1904 = _with_faults_as_text(data)
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    errors: dict[str, _Errors] = {}
    if is_xls:
        errors, from_1904 = _xls_errors(data)
    for about in workbook.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        sheet = workbook.get_sheet_by_name(about.name)
        last_row, last_column = sheet.end or (0, 0)
        if (last_row + 1) * (last_column + 1) > most_cells:
            raise ValueError(CELL_LIMIT)
        hidden = about.visible != SheetVisibleEnum.Visible
        yield json.dumps({"name": about.name, "hidden": hidden, "from_1904": from_1904})
        rows = _rows(sheet, last_column + 1, errors.get(about.name, {})) if sheet.end else iter(())
        while some := list(islice(rows, _ROWS_IN_A_LINE)):
            most_text -= len(line := json.dumps(some))
            if most_text < 0:
                raise ValueError(CELL_LIMIT)
            yield line


def _rows(sheet: Any, width: int, errors: _Errors) -> Iterator[list[str]]:
    """Yield each row as text. A cell that is merged downwards holds for each of its rows."""
    merged = defaultdict(list)
    for (top, column), (bottom, _) in sheet.merged_cell_ranges or ():
        if bottom > top and column < width:
            merged[top].append((column, bottom))
    holding: dict[int, tuple[int, str]] = {}
    for number, values in enumerate(sheet.iter_rows()):
        cells = [""] * (width - len(values)) + list(map(cell_text, values))
        for column, error in errors.get(number, ()):
            cells[column] = error
        if any(cells):  # else one record takes several rows, and would be read twice
            for column, (bottom, text) in holding.items():
                if number <= bottom:
                    cells[column] = text
        for column, bottom in merged.get(number, ()):
            holding[column] = bottom, cells[column]
        yield cells


def _with_faults_as_text(data: bytes) -> tuple[bytes, bool]:
    """Return an xlsx or ods file whose failed formulas are text, and whether it counts from 1904.

    The library reads an error, and a formula that has no value, as an empty cell.
    """
    archive = zipfile.ZipFile(io.BytesIO(data))
    names = archive.namelist()
    settings = archive.read("xl/workbook.xml") if "xl/workbook.xml" in names else b""
    # A program that cannot calculate saves nothing, or 0 and a request to calculate.
    zero = rb"<v>0</v>|" if re.search(rb'fullCalcOnLoad="(1|true)"', settings) else b""
    uncalculated = re.compile(
        rb'<c ((?:(?!t=)\w+="[^"]*" ?)*+)(?:t="n" ?)?>%b(?:%b%b)</c>' % (_FORMULA, zero, _NO_VALUE)
    )
    mended = {}
    for name in names:
        if name == "content.xml" or re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
            before = archive.read(name)
            after = _ODS_ERROR.sub(_as_ods_text, re.sub(rb'(<c [^>]*\bt=)"e"', rb'\1"str"', before))
            if b"<f" in after:
                after = uncalculated.sub(
                    rb'<c \1 t="str"><v>%b</v></c>' % UNCALCULATED.encode(), after
                )
            if after != before:
                mended[name] = after
    if mended:
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as copy:
            for name in names:
                copy.writestr(name, mended.pop(name, b"") or archive.read(name))
        data = packed.getvalue()
    return data, bool(re.search(rb'date1904="(1|true)"', settings))


def _xls_errors(data: bytes) -> tuple[dict[str, _Errors], bool]:
    """Return an xls file's error cells by sheet, and whether it counts from 1904."""
    import xlrd

    book = xlrd.open_workbook(
        file_contents=data, logfile=sys.stderr, ragged_rows=True, ignore_workbook_corruption=True
    )
    errors: dict[str, _Errors] = {sheet.name: defaultdict(list) for sheet in book.sheets()}
    for sheet in book.sheets():
        for row in range(sheet.nrows):
            for column, cell in enumerate(sheet.row(row)):
                if cell.ctype == xlrd.XL_CELL_ERROR:
                    errors[sheet.name][row].append((column, xlrd.error_text_from_code[cell.value]))
    return errors, bool(book.datemode)


def _as_ods_text(cell: re.Match[bytes]) -> bytes:
    return _ODS_VALUE.sub(b"", cell[0]).replace(b" ", b' office:value-type="string" ', 1)


def cell_text(cell: object) -> str:
    if isinstance(cell, str):
        return cell
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    if isinstance(cell, float):
        # A spreadsheet shows 15 digits; what lies beyond them is binary noise.
        return str(int(cell)) if cell.is_integer() else f"{Decimal(f'{cell:.15g}'):f}"
    if isinstance(cell, dt.datetime):
        return _to_the_second(cell).isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(cell, dt.time):
        return _to_the_second(dt.datetime.combine(dt.date.min, cell)).time().isoformat()
    return str(cell)


def _to_the_second(moment: dt.datetime) -> dt.datetime:
    """Times are stored as fractions of a day, so 19:30 may come back as 19:29:59.999."""
    return (moment + dt.timedelta(milliseconds=500)).replace(microsecond=0)


def main(most_cells: int, most_text: int, most_memory: int) -> None:
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # a lower limit is already set
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_AS, (most_memory, most_memory))
    try:
        for line in lines(sys.stdin.buffer.read(), most_cells, most_text):
            print(line)
    except Exception as error:
        fault = CELL_LIMIT if isinstance(error, MemoryError) else str(error) or type(error).__name__
        print(json.dumps({"fault": fault}))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
