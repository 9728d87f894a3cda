"""Rows of text divided by commas, semicolons, tabs or bars."""

import csv
import re
from collections.abc import Callable, Iterator
from itertools import islice

from ledger.readers.records import Unreadable

CellRow = tuple[int, list[str]]


def find_delimiter(head: str) -> str:
    """The delimiter, from the first lines.

    Commas also occur in names and decimals, so another sign wins when it divides as many lines,
    or divides most of them and one (the header) that has no comma.
    """
    if hint := re.match(r'"?sep=([,;\t|])', head):
        return hint[1]
    lines = head.split("\n")[:200]
    commas = _divided(lines, ",")
    divided, sign = max(
        ((_divided(lines, sign), sign) for sign in "\t;|"), key=lambda found: len(found[0])
    )
    if divided and len(divided) >= len(commas):
        return sign
    return sign if divided - commas and 2 * len(divided) > len(commas) else ","


def _divided(lines: list[str], sign: str) -> set[int]:
    """Which lines the sign divides, leaving quoted text aside."""
    bare = (re.sub('"[^"]*"', "x", line).strip(" " if sign != "\t" else " \t") for line in lines)
    return {number for number, line in enumerate(bare) if sign in line}


def split_rows(lines: Callable[[], Iterator[str]], delimiter: str) -> Iterator[CellRow]:
    """Each row with the line that it starts on. `lines` opens the text anew."""
    rows = csv.reader(lines(), delimiter=delimiter, skipinitialspace=True)
    behind, passed = lines(), 0
    line = 1
    try:
        for cells in rows:
            end = rows.line_num
            if end > line:
                # A quote left open swallows the rows after it, and only strict reading tells.
                span = list(islice(behind, line - 1 - passed, end - passed))
                passed = end
                next(csv.reader(span, delimiter=delimiter, skipinitialspace=True, strict=True))
            yield line, cells
            line = end + 1
    except csv.Error:
        message = (
            'a cell that starts here does not end: close or remove its quotation mark ("), '
            f"or cut it to {csv.field_size_limit():,} characters"
        )
        raise Unreadable(message, line) from None
