"""Results as CSV and xlsx, which a spreadsheet opens without running anything."""

import csv
import datetime
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields
from decimal import Decimal
from pathlib import Path
from typing import Any

from ledger.admin.files import refusal, write_output
from ledger.results import as_data
from projections.core.messages import PYTHON, Wording

_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")
_DATES = ("date", "first", "last", "last_played", "as_of")
_AUTHOR = "ratings-ledger"
_MOST_ROWS = 1_048_576


def _flat(value: Any) -> Any:
    if isinstance(value, Mapping):
        return " ".join(str(_flat(item)) for item in value.values() if item not in (None, ""))
    if isinstance(value, list):
        return "; ".join(str(_flat(item)) for item in value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    return _CONTROLS.sub("?", value) if isinstance(value, str) else value


def _grid(rows: Sequence[object], kind: type | None, wording: Wording) -> Iterator[list[Any]]:
    if rows:
        header = list(as_data(rows[0]))
    else:
        header = [one.name for one in fields(kind) if one.name != "columns"] if kind else []
    yield header
    for row in (as_data(one, wording) for one in rows):
        yield [_flat(row.get(key)) for key in header]


def _guarded(value: Any) -> Any:
    if isinstance(value, Decimal):
        return f"{value:f}"
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value


def csv_text(rows: Sequence[object], kind: type | None = None, wording: Wording = PYTHON) -> str:
    """Text that would be a formula gets an apostrophe, which an import takes off again."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        map(_guarded, r) for r in _grid(rows, kind, wording)
    )
    return text.getvalue()


def write_spreadsheet(
    rows: Sequence[object], path: Path, kind: type | None = None, wording: Wording = PYTHON
) -> None:
    """Write results as .csv or .xlsx, by the file's name."""
    suffix = path.suffix.lower()
    if suffix not in (".csv", ".xlsx"):
        raise refusal("bad-suffix", "{file} must end in .csv or .xlsx.", path)
    if suffix == ".xlsx" and len(rows) >= _MOST_ROWS:
        template = "A sheet holds {most:,} rows, and these are more: write a .csv file."
        raise refusal("too-many-rows", template, path, most=_MOST_ROWS)
    # Without the byte order mark, Excel takes UTF-8 for the local code page.
    content = (
        csv_text(rows, kind, wording).encode("utf-8-sig")
        if suffix == ".csv"
        else _xlsx(rows, kind, wording)
    )
    write_output(path, content)


def _xlsx(rows: Sequence[object], kind: type | None, wording: Wording) -> bytes:
    from xlsxwriter import Workbook

    content, grid = io.BytesIO(), _grid(rows, kind, wording)
    with Workbook(content, {"in_memory": True}) as book:
        book.set_properties({"author": _AUTHOR})
        sheet, header = book.add_worksheet(), next(grid)
        as_day = book.add_format({"num_format": "yyyy-mm-dd"})
        sheet.write_row(0, 0, header, book.add_format({"bold": True}))
        sheet.freeze_panes(1, 0)
        for line, row in enumerate(grid, 1):
            for column, value in enumerate(row):
                if header[column] in _DATES and value and value >= "1901":
                    sheet.write_datetime(line, column, datetime.date.fromisoformat(value), as_day)
                elif isinstance(value, str):
                    sheet.write_string(line, column, value)
                elif value is not None:
                    sheet.write_number(line, column, value)
        sheet.autofit()
    return content.getvalue()
