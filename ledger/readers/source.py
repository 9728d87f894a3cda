"""One file, or one sheet of a workbook, as a reader sees it."""

import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice

from ledger.readers.parsing import limits
from ledger.readers.parsing.cells import clean
from ledger.readers.parsing.decoding import codec, find_encoding
from ledger.readers.parsing.delimited import CellRow, find_delimiter, split_rows
from ledger.readers.records import Notice, Options, Unreadable

HEAD_SIZE = 16_384
TOP_ROWS = 60
_NO_OPTIONS = Options()


class Source:
    """Everything is worked out when first asked for, and once.

    `head` and `top` are for recognisers: they are short and never raise. `text`, `encoding`
    and `rows` raise Unreadable. A sheet has rows; its text and head are empty.
    """

    def __init__(
        self,
        name: str,
        data: bytes,
        options: Options = _NO_OPTIONS,
        *,
        sheet: Sequence[CellRow] | None = None,
    ) -> None:
        self.name = name
        self.data = data
        self.options = options
        self.notices: list[Notice] = []
        self._sheet = sheet

    @property
    def is_sheet(self) -> bool:
        return self._sheet is not None

    @cached_property
    def encoding(self) -> str:
        if self.is_sheet:
            return ""
        encoding, doubts = find_encoding(self.data, self.options.encoding)
        self._check_line_length()
        self.notices += doubts
        return encoding

    @cached_property
    def text(self) -> str:
        """The whole file, with "\\n" line ends."""
        return self.open().read()

    @cached_property
    def head(self) -> str:
        """The start of the text; "" when the file is not text."""
        try:
            return self.open().read(HEAD_SIZE)
        except Unreadable:
            return ""

    @property
    def rows(self) -> Iterable[CellRow]:
        """(line, cleaned cells) of every row, empty ones too. It can be gone through again."""
        return _Again(lambda: ((line, list(map(clean, cells))) for line, cells in self.raw_rows()))

    @cached_property
    def top(self) -> list[CellRow]:
        """The first rows that hold anything."""
        found: list[CellRow] = []
        if self.head or self.is_sheet:
            with suppress(Unreadable):
                filled = (row for row in islice(self.rows, 20 * TOP_ROWS) if any(row[1]))
                found.extend(islice(filled, TOP_ROWS))
        return found

    @cached_property
    def delimiter(self) -> str:
        return "" if self.is_sheet else find_delimiter(self.head)

    def raw_rows(self) -> Iterator[CellRow]:
        """The rows with cells as written, for a loop that cleans only the few that it needs."""
        if self._sheet is not None:
            return iter(self._sheet)
        return split_rows(self.open, self.delimiter)

    def open(self) -> io.TextIOBase:
        """The text as a stream of lines, for a file too large to hold twice."""
        if self.is_sheet:
            return io.StringIO()
        return io.TextIOWrapper(io.BytesIO(self.data), codec(self.encoding))

    def _check_line_length(self) -> None:
        data, start = self.data, 0
        while len(data) - start > limits.LINE_LENGTH:
            stop = start + limits.LINE_LENGTH + 1
            end = max(data.rfind(b"\n", start, stop), data.rfind(b"\r", start, stop))
            if end < 0:
                line = data.count(b"\n", 0, start) + 1
                limit = limits.megabytes(limits.LINE_LENGTH)
                raise limits.exceeded("this line", limit, "check that the file is whole", line)
            start = end + 1


class _Again:
    def __init__(self, start: Callable[[], Iterator[CellRow]]) -> None:
        self._start = start

    def __iter__(self) -> Iterator[CellRow]:
        return self._start()
