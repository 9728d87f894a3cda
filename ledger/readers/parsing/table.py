"""The rows of data under a header, and the account of what was left out of them."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, dropwhile, islice, repeat
from operator import itemgetter

from ledger.readers.parsing import limits
from ledger.readers.parsing.cells import (
    Memo,
    clean,
    formula_fault,
    header_word,
    listed,
    may_hold_formula_fault,
    quoted,
)
from ledger.readers.parsing.dates import Dates, looks_like_date
from ledger.readers.parsing.delimited import CellRow, join_cells
from ledger.readers.records import Notice, Problem, Reading, Unreadable
from ledger.readers.source import Source
from projections.core.messages import Message

_TOTAL = (
    r"(?:(?:grand|sub|sous)[ -]?)?tota(?:ls?|lt|ux)|sum|summa|somme|celkem|součet|i alt|til sammen"
)
_TOTAL_LABEL = re.compile(rf"(?:{_TOTAL})\b[^,]{{0,30}}", re.IGNORECASE)
_BATCH = 256
"""Rows that are turned into columns together: few enough to stay in the processor's cache."""
_CAUSES = {"name": "player", "id": "player", "score": "result", "winner": "result"}


@dataclass
class Table:
    source: Source
    line: int  # of the header
    header: list[str]
    columns: dict[str, int]  # our name: position
    _batch: dict[int, Sequence[str]] = field(default_factory=dict, repr=False)

    def has(self, column: str) -> bool:
        """Whether the file has the column, or the officer gave a value for it."""
        return column in self.columns or column in self.source.options.fields

    def title(self, column: str) -> str:
        """Return the file's own header of a column; "" if it has none."""
        return self.header[self.columns[column]] if column in self.columns else ""

    def first_rows(self) -> list[list[str]]:
        """Return a few rows under the header, for a recogniser."""
        return [cells for line, cells in self.source.top if line > self.line]

    def first_values(self, at: int) -> list[str]:
        """Return what those rows hold at one position, without blanks and repeated headers."""
        values = (cells[at] for cells in self.first_rows() if at < len(cells))
        return [value for value in values if value and value != self.header[at]]

    def mostly(self, fits: Callable[[str], object], at: int) -> bool:
        """Whether there are such values, and at least half of them fit."""
        values = self.first_values(at)
        return 2 * sum(1 for value in values if fits(value)) >= len(values) > 0

    def is_prose(self) -> bool:
        """Whether this is a readme that lists the columns, with no row under them that fits."""
        below = self.first_rows()
        return bool(below) and not any(
            len(cells) == len(self.header) or any(map(looks_like_date, cells)) for cells in below
        )

    def is_mapped(self, at: int) -> bool:
        """Whether the officer has said what the column at this position is, or is not."""
        return header_word(self.header[at]) in map(header_word, self.source.options.headers)

    def cell(self, column: str, raw: str) -> str:
        """Clean a cell of `raw_values`. An empty one takes the value that the officer gave."""
        return clean(raw) or self.source.options.fields.get(column, "")

    def dates(self, usual_order: str = "", others: Iterable[str] = ()) -> Dates:
        """Return the reader of the date column. `others` are dates from elsewhere in the file."""
        written = chain(others, self.column("date"))
        return Dates(written, self.source.options, usual_order, from_1904=self.source.from_1904)

    def records(
        self, reading: Reading, but: Collection[str] = ()
    ) -> Iterator[tuple[int, dict[str, str]]]:
        """Yield (line, {our column: text}) for each row of data. An absent column reads as "".

        The columns, total rows, formulas' errors and rows wider than the header go to `reading`.
        The columns in `but` are known and not needed.
        """
        self.account_for_columns(reading)
        names = [name for name in {**self.columns, **self.source.options.fields} if name not in but]
        cleaned = {name: Memo(partial(self._kept_cell, name)).__getitem__ for name in names}
        for lines, cells in self.raw_columns(names, reading, limits.ROW_SIZE):
            pairs = (zip(repeat(name), map(cleaned[name], cells[name])) for name in names)
            yield from zip(lines, map(_Record, zip(*pairs, strict=True)), strict=True)

    def column(self, name: str) -> Iterator[str]:
        """Yield the cells of one column. Nothing is read until they are asked for."""
        if name not in self.columns:
            yield self.cell(name, "")
            return
        aside = Table(self.source, self.line, self.header, self.columns)
        for _, (raw,) in aside.raw_values([name], Reading()):
            yield self.cell(name, raw)

    def raw_values(
        self, names: Sequence[str], reading: Reading, row_size: int = 0
    ) -> Iterator[tuple[int, tuple[str, ...]]]:
        """As `records`, for long files: only these columns, and not yet cleaned (see `cell`)."""
        return chain.from_iterable(
            zip(lines, zip(*map(cells.__getitem__, names), strict=True), strict=True)
            for lines, cells in self.raw_columns(names, reading, row_size)
        )

    def raw_columns(
        self, names: Sequence[str], reading: Reading, row_size: int = 0
    ) -> Iterator[tuple[Sequence[int], dict[str, Sequence[str]]]]:
        """Yield some rows at a time: their lines, and the cells under each name.

        `row_size` is the memory that the caller keeps for each row, in bytes.
        """
        width = len(self.header)
        first_title = re.escape(next(filter(None, self.header)))
        may_be_no_data = re.compile(rf"\W*(?:$|{_TOTAL}|{first_title})", re.IGNORECASE).match
        below = dropwhile(lambda row: row[0] <= self.line, self.source.raw_rows())
        used = {name: self.columns[name] for name in names if name in self.columns}
        messages = 0
        may_have_faults = self.source.is_sheet or may_hold_formula_fault(self.source.data)
        while batch := list(islice(below, _BATCH)):
            rows: dict[int, Sequence[str]] = dict(batch)
            if set(map(len, rows.values())) != {width} or any(
                map(may_be_no_data, set(map(itemgetter(0), rows.values())))
            ):
                rows = {
                    line: (cells + [""] * width)[:width]
                    for line, cells in batch
                    if (len(cells) == width and not may_be_no_data(cells[0]))
                    or (any(cells) and self._is_data((line, cells), reading))
                }
            columns = list(zip(*rows.values(), strict=True))
            if rows and may_have_faults and _drop_formula_faults(rows, columns, used, reading):
                columns = list(zip(*rows.values(), strict=True))
            earlier, messages = messages, len(reading.problems) + len(reading.notices)
            kept = len(rows) * row_size + (messages - earlier) * limits.MESSAGE_SIZE
            _refuse_too_many(reading.problems)
            self.source.memory.spend(kept, batch[0][0])
            if rows:
                self._batch, blank = rows, ("",) * len(rows)
                yield list(rows), {n: columns[used[n]] if n in used else blank for n in names}

    def cells_at(self, line: int) -> list[str]:
        """Return all the cells, cleaned, of one of the rows that `raw_columns` yielded last."""
        return list(map(clean, self._batch[line]))

    def batch_column(self, at: int) -> list[str]:
        """Return the cells, not cleaned, at one position of those rows."""
        return list(map(itemgetter(at), self._batch.values()))

    def unknown(self) -> list[str]:
        """Return the headers that stand for none of our columns."""
        return [self.header[at] for at in self.unused_positions() if self.header[at]]

    def take_fields(self, fields: Callable[[], Iterable[str]]) -> list[str]:
        """Take unknown columns that have a field's own name, as a plug-in's do. Return those."""
        unused = {header_word(self.header[at]): at for at in self.unused_positions()}
        mapped = {header_word(a): header_word(b) for a, b in self.source.options.headers.items()}
        unused = {mapped.get(word, word): at for word, at in unused.items() if word}
        named = [name for name in fields() if header_word(name) in unused] if unused else []
        taken = {name: unused[header_word(name)] for name in named if name not in self.columns}
        self.columns |= taken
        return list(taken)

    def unused_positions(self) -> list[int]:
        known = set(self.columns.values())
        return [at for at in range(len(self.header)) if at not in known]

    def account_for_columns(self, reading: Reading, *, name_unknown: bool = True) -> None:
        """Tell `reading` what each header was taken for ("" for nothing), and name the unknown."""
        reading.header = join_cells(self.header, self.source.delimiter or ",")
        meanings = {at: column.partition("@")[0] for column, at in self.columns.items()}
        for at, title in enumerate(self.header):
            if title:
                repeated = title in reading.columns
                key = f"{title} (column {at + 1})" if repeated else title
                reading.columns[key] = meanings.get(at, "")
        unused = (at for at in self.unused_positions() if not self.is_mapped(at))
        if name_unknown and (unknown := [self.header[at] for at in unused if self.header[at]]):
            message = Message(
                "unused-columns",
                "columns not used: {titles}; "
                "if one of them matters, pass {option:headers Their header=ours}",
                titles=listed(unknown),
            )
            reading.notices.append(Notice(self.line, message))

    def _kept_cell(self, column: str, raw: str) -> str:
        self.source.memory.spend(limits.VALUE_SIZE + 4 * len(raw))
        return self.cell(column, raw)

    def _is_data(self, row: CellRow, reading: Reading) -> bool:
        line, cells = row[0], list(map(clean, row[1]))
        filled = list(filter(None, cells))
        if not any(cell.strip("-=_`:") for cell in filled):
            return False
        if list(map(header_word, filled)) == [header_word(t) for t in self.header if t]:
            return False
        same = [
            header_word(a) == header_word(b)
            for a, b in zip(cells, self.header, strict=False)
            if a and b
        ]
        if line == self.line + 1 and sum(same) > 1:  # a header's cells, merged over two rows
            return False
        if is_total(filled):
            message = Message("total-row", "the row {label} is left out", label=quoted(filled[0]))
            reading.notices.append(Notice(line, message))
            return False
        if any(cells[len(self.header) :]):
            message = Message(
                "row-too-wide",
                "the row has {cells} cells and the header {titles}: put quotation marks around "
                "a value that holds {delimiter}, or give the last column a header",
                cells=len(cells),
                titles=len(self.header),
                delimiter=quoted(self.source.delimiter),
            )
            reading.problems.append(Problem(line, "layout", message))
            return False
        return True


class _Record(dict[str, str]):
    def __missing__(self, column: str) -> str:
        return ""


def is_total(filled: Sequence[str]) -> bool:
    """Whether these cells, the ones of a row that hold anything, are a label and its sums."""
    return bool(_TOTAL_LABEL.fullmatch(filled[0])) and not any(
        cell[0].isalpha() for cell in filled[1:]
    )


def _drop_formula_faults(
    rows: dict[int, Sequence[str]],
    columns: Sequence[Sequence[str]],
    used: dict[str, int],
    reading: Reading,
) -> bool:
    """Make a problem of each row where a formula failed to give a value. Say if there was one."""
    before = len(rows)
    for name, at in used.items():
        if not may_hold_formula_fault(" ".join(columns[at]).encode(errors="replace")):
            continue
        kind = re.sub(r"\d*(@.*)?$", "", name)
        for line, cells in list(rows.items()):
            text = cells[at].strip()
            # An id that was looked up and not found is no id, as a guest has none.
            if (kind, text) != ("id", "#N/A") and (fault := formula_fault(name, text)):
                reading.problems.append(Problem(line, _CAUSES.get(kind, kind), fault))
                del rows[line]
    return len(rows) < before


def _refuse_too_many(problems: Sequence[Problem]) -> None:
    if len(problems) > limits.BAD_ROWS:
        message = Message(
            "too-many-bad-rows",
            "more than {limit:,} rows are bad, starting with this one: {first}",
            limit=limits.BAD_ROWS,
            first=problems[0].message,
        )
        raise Unreadable(message, problems[0].line, "limit")
