"""Split text into rows of cells, at commas, semicolons, tabs or bars."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from itertools import chain, islice

from ledger.readers.parsing import limits
from ledger.readers.records import Unreadable
from ledger.text.wording import counted
from projections.core.messages import Message

CellRow = tuple[int, list[str]]
"""The line that a row starts on, and its cells."""

_QUOTED_CELL = re.compile(r'(?<![^,;\t|\n ])"(?:[^"]++|"")*+(?:"|\Z)')
_CHUNK = 16_384


def find_delimiter(head: str) -> str:
    """Return the delimiter of a text that starts like this.

    Commas also occur in names and decimals, so another sign wins when it divides as many lines,
    or divides most of them and one (the header) that has no comma.
    """
    if hint := re.match(r'"?sep=([,;\t|])', head):
        return hint[1]
    lines = _QUOTED_CELL.sub("x", head).split("\n")[:200]
    commas = _divided(lines, ",")
    divided, sign = max(
        ((_divided(lines, sign), sign) for sign in "\t;|"), key=lambda found: len(found[0])
    )
    if divided and len(divided) >= len(commas):
        return sign
    return sign if divided - commas and 2 * len(divided) > len(commas) else ","


def _divided(lines: list[str], sign: str) -> set[int]:
    """Return the numbers of the lines that the sign divides. An indenting tab divides nothing."""
    return {n for n, line in enumerate(lines) if sign in line and sign in line.strip(" \t")}


def join_cells(cells: list[str], delimiter: str = ",") -> str:
    """Return a row as a line of CSV, without the empty cells at its end."""
    line = io.StringIO()
    csv.writer(line, delimiter=delimiter).writerow(cells)
    return line.getvalue().removesuffix("\r\n").rstrip(delimiter)


def split_rows(
    open_text: Callable[[], io.TextIOBase], delimiter: str, row_ends: dict[int, int]
) -> Iterator[CellRow]:
    """Yield each row with the line that it starts on. Raises Unreadable.

    A row that takes several lines has its last one put in `row_ends`.
    """
    line = 1

    def chunks() -> Iterator[list[str]]:
        text, row_start, row_length = open_text(), 0, 0
        while chunk := text.readlines(_CHUNK):
            row_length = row_length + sum(map(len, chunk)) if row_start == line else 0
            row_start = line
            if max(row_length, len(chunk[-1])) > limits.ROW_LENGTH:
                limit = counted(limits.ROW_LENGTH, "character")
                raise limits.exceeded("a row", limit, "check its quotation marks", line)
            yield chunk

    rows = csv.reader(chain.from_iterable(chunks()), delimiter=delimiter, skipinitialspace=True)
    behind, passed, widest = open_text(), 0, limits.COLUMNS
    try:
        for cells in rows:
            end = rows.line_num
            if end > line:
                # A quote left open swallows the rows after it, and only strict reading tells.
                span = list(islice(behind, line - 1 - passed, end - passed))
                passed = row_ends[line] = end
                next(csv.reader(span, delimiter=delimiter, skipinitialspace=True, strict=True))
            if len(cells) > widest:
                if any(cells[widest:]):
                    raise limits.exceeded(
                        "a row", counted(widest, "cell"), "delete stray cells", line
                    )
                del cells[widest:]
            yield line, cells
            line = end + 1
    except csv.Error:
        message = Message(
            "open-quote",
            'a cell that starts here does not end: close or remove its quotation mark ("), '
            "or cut it to {most:,} characters",
            most=csv.field_size_limit(),
        )
        raise Unreadable(message, line) from None
