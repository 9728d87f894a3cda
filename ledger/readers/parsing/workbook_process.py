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

_Range = tuple[tuple[int, int], tuple[int, int]]
"""The row and column of a first cell, and those of a last."""


def lines(data: bytes, most_cells: int, most_text: int) -> Iterator[str]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    is_xls = not data.startswith(b"PK")
    is_ods = not is_xls and "content.xml" in zipfile.ZipFile(io.BytesIO(data)).namelist()
    if not is_xls:
        data, from_1904 = _with_uncalculated_as_text(data)
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    if is_xls:
        from_1904 = _xls_counts_from_1904(data)
    for about in workbook.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=not is_ods)
        last_row, last_column = sheet.end or (0, 0)
        if (last_row + 1) * (last_column + 1) > most_cells:
            raise ValueError(CELL_LIMIT)
        hidden = about.visible != SheetVisibleEnum.Visible
        yield json.dumps({"name": about.name, "hidden": hidden, "from_1904": from_1904})
        merges = [] if is_ods else sheet.merged_cell_ranges  # the library reads none in ods
        rows = _rows(sheet, last_column + 1, merges) if sheet.end else iter(())
        while some := list(islice(rows, _ROWS_IN_A_LINE)):
            most_text -= len(line := json.dumps(some))
            if most_text < 0:
                raise ValueError(CELL_LIMIT)
            yield line


def _rows(sheet: Any, width: int, merges: list[_Range]) -> Iterator[list[str]]:
    """Yield each row as text. A cell that is merged downwards holds for each of its rows."""
    merged = defaultdict(list)
    for (top, column), (bottom, _) in merges:
        if bottom > top and column < width:
            merged[top].append((column, bottom))
    holding: dict[int, tuple[int, str]] = {}
    for number, values in enumerate(sheet.iter_rows(preserve_errors=True)):
        cells = [""] * (width - len(values)) + list(map(cell_text, values))
        if any(cells):  # else one record takes several rows, and would be read twice
            for column, (bottom, text) in holding.items():
                if number <= bottom:
                    cells[column] = text
        for column, bottom in merged.get(number, ()):
            holding[column] = bottom, cells[column]
        yield cells


def _with_uncalculated_as_text(data: bytes) -> tuple[bytes, bool]:
    """Return a workbook whose formulas without a value are text, and whether it counts from 1904.

    The library reads such a formula as an empty cell.
    """
    archive = zipfile.ZipFile(io.BytesIO(data))
    names = archive.namelist()
    settings = archive.read("xl/workbook.xml") if "xl/workbook.xml" in names else b""
    # A program that cannot calculate saves nothing, or 0 and a request to calculate.
    zero = rb"<v>0</v>|" if re.search(rb'fullCalcOnLoad="(1|true)"', settings) else b""
    uncalculated = re.compile(
        rb'<c ((?:(?!t=)\w+="[^"]*" ?)*+)(?:t="n" ?)?>%b(?:%b%b)</c>' % (_FORMULA, zero, _NO_VALUE)
    )
    as_text = rb'<c \1 t="str"><v>%b</v></c>' % UNCALCULATED.encode()
    mended = {}
    for name in names:
        if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
            before = archive.read(name)
            if b"<f" in before and (after := uncalculated.sub(as_text, before)) != before:
                mended[name] = after
    if mended:
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as copy:
            for name in names:
                copy.writestr(name, mended.pop(name, b"") or archive.read(name))
        data = packed.getvalue()
    return data, bool(re.search(rb'date1904="(1|true)"', settings))


def _xls_counts_from_1904(data: bytes) -> bool:
    import xlrd

    book = xlrd.open_workbook(
        file_contents=data, logfile=sys.stderr, on_demand=True, ignore_workbook_corruption=True
    )
    return bool(book.datemode)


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
