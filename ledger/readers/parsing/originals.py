"""Give the rows of a file as it had them, to be kept as evidence."""

import io
import re
from collections.abc import Iterable, Mapping
from functools import cached_property

from ledger.readers.parsing.delimited import CellRow, join_cells

_CHUNK = 1 << 16
_ADDRESS = re.compile(r"(?<![\w.+-])[\w.+-]++@[\w-]++(?:\.[\w-]+)+")


class RowTexts:
    """Called, it returns the row that starts at each line. It holds no text until it is asked.

    E-mail addresses, which a form adds to each row, are no evidence and are left out.
    """

    def __init__(
        self,
        data: bytes,
        codec: str,
        row_ends: Mapping[int, int],
        sheet: Iterable[CellRow] | None = None,
    ) -> None:
        self._data, self._codec, self._row_ends, self._sheet = data, codec, row_ends, sheet

    def __call__(self) -> list[str]:
        return self._rows

    @cached_property
    def _rows(self) -> list[str]:
        may_have_address = self._sheet is not None or b"@" in self._data
        rows = self._lines()
        for first, last in sorted(self._row_ends.items()):
            rows[first - 1] = "\n".join(rows[first - 1 : last])
        for place, row in enumerate(rows) if may_have_address else ():
            if "@" in row:
                rows[place] = _ADDRESS.sub("…", row)
        return rows

    def _lines(self) -> list[str]:
        lines: list[str] = []
        if self._sheet is not None:
            for line, cells in self._sheet:
                lines += [""] * (line - 1 - len(lines)) + [join_cells(cells)]
            return lines
        text, self._data = io.TextIOWrapper(io.BytesIO(self._data), self._codec), b""
        while some := text.read(_CHUNK) + text.readline():
            lines += some.removesuffix("\n").split("\n")
        return lines
