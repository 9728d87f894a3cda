"""A script: a workbook on standard input, its sheets as lines of JSON on standard output.

It runs apart because the workbook library is native code: a damaged file can stall it or have it
ask for too much memory, and only a process of its own can be held to limits and stopped.
It imports nothing of the project, so that it starts quickly.
"""

import datetime as dt
import io
import json
import sys
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal

CELL_LIMIT = "Cell limit exceeded"  # the library has a higher limit of its own, in these words


def sheets(data: bytes, most_cells: int) -> Iterator[dict[str, object]]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum

    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    for about in workbook.sheets_metadata:
        if about.typ == SheetTypeEnum.WorkSheet:
            sheet = workbook.get_sheet_by_name(about.name)
            last_row, last_column = sheet.end or (0, 0)
            if (last_row + 1) * (last_column + 1) > most_cells:
                raise ValueError(CELL_LIMIT)
            grid = sheet.to_python(skip_empty_area=False)
            yield {"name": about.name, "rows": [list(map(cell_text, row)) for row in grid]}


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


def main(most_cells: int, most_memory: int) -> None:
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # a lower limit is already set
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_AS, (most_memory, most_memory))
    try:
        for sheet in sheets(sys.stdin.buffer.read(), most_cells):
            print(json.dumps(sheet))
    except Exception as error:
        print(json.dumps({"fault": str(error) or type(error).__name__}))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
