"""One file, or one sheet of a workbook, as a reader sees it."""

import io
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import islice

from ledger.readers.parsing import limits
from ledger.readers.parsing.cells import clean, header_word
from ledger.readers.parsing.decoding import codec, find_encoding
from ledger.readers.parsing.delimited import CellRow, find_delimiter, split_rows
from ledger.readers.parsing.originals import RowTexts
from ledger.readers.records import Notice, Options, Unreadable
from ledger.text.wording import counted

HEAD_SIZE = 16_384
TOP_ROWS = 60
_NO_OPTIONS = Options()
_MARKUP = re.compile(r"\s*<(?!(?:b|i|u|em|strong)>)[!?a-z]", re.IGNORECASE)


class Source:
    """Gives a file's content as text or as rows. Each is worked out when first asked for.

    `head` and `top` are for recognisers: they are short and never raise. `text`, `encoding`
    and `rows` raise Unreadable. A sheet has rows; its text and head are empty.
    A reader of long files tells `memory` what it keeps.
    """

    def __init__(
        self,
        name: str,
        data: bytes,
        options: Options = _NO_OPTIONS,
        *,
        sheet: Iterable[CellRow] | None = None,
        from_1904: bool = False,
        held: int = 0,
    ) -> None:
        self.name = name
        self.data = data
        self.options = options
        self.notices: list[Notice] = []
        self.memory = limits.MemoryBudget(held + len(data))  # `held` by its archive or workbook
        self.from_1904 = from_1904  # the workbook counts its days from that year
        self._sheet = sheet
        self._row_ends: dict[int, int] = {}  # of the rows that take several lines

    @property
    def is_sheet(self) -> bool:
        return self._sheet is not None

    @cached_property
    def is_markup(self) -> bool:
        """Whether this is HTML or XML, whose lines are no rows of a table."""
        return bool(_MARKUP.match(self.head))

    @cached_property
    def encoding(self) -> str:
        if self.is_sheet:
            return ""
        encoding, notices = find_encoding(self.data, self.options.encoding)
        self._check_lines()
        self.notices += notices
        return encoding

    @cached_property
    def text(self) -> str:
        """The whole file, with "\\n" line ends."""
        # Decoding holds the text twice, and one rare character widens all the others.
        self.memory.spend(len(self.data) * (2 if self.data.isascii() else 6))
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
    def top_words(self) -> list[list[str]]:
        """The cells of `top`, as headers are compared."""
        return [list(map(header_word, cells)) for _, cells in self.top]

    @cached_property
    def delimiter(self) -> str:
        return "" if self.is_sheet else find_delimiter(self.head)

    def raw_rows(self) -> Iterator[CellRow]:
        """Yield the rows with cells as written, for a loop that cleans only the few it needs."""
        if self._sheet is not None:
            return iter(self._sheet)
        return split_rows(self.open, self.delimiter, self._row_ends)

    def row_texts(self) -> RowTexts:
        """Return what gives each row or line as written, once the rows have been gone through."""
        return RowTexts(self.data, codec(self.encoding), self._row_ends, self._sheet)

    def open(self) -> io.TextIOBase:
        """Return the text as a stream of lines, for a file too large to hold twice."""
        if self.is_sheet:
            return io.StringIO()
        return io.TextIOWrapper(io.BytesIO(self.data), codec(self.encoding))

    def _check_lines(self) -> None:
        data, start = self.data, 0
        if len(data) > limits.LINES and max(map(data.count, (b"\n", b"\r"))) > limits.LINES:
            raise limits.exceeded("the file", counted(limits.LINES, "line"), "split it")
        while len(data) - start > limits.LINE_LENGTH:
            stop = start + limits.LINE_LENGTH + 1
            end = max(data.rfind(b"\n", start, stop), data.rfind(b"\r", start, stop))
            if end < 0:
                line = data.count(b"\n", 0, start) + 1
                limit = limits.megabytes(limits.LINE_LENGTH)
                raise limits.exceeded("this line", limit, "check that the file is whole", line)
            start = end + 1


class _Again:
    """An iterable that starts anew each time."""

    def __init__(self, start: Callable[[], Iterator[CellRow]]) -> None:
        self._start = start

    def __iter__(self) -> Iterator[CellRow]:
        return self._start()
