"""A table under its header, wherever that stands and whatever it calls the columns."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import chain, dropwhile, islice, repeat
from operator import itemgetter

from ledger.readers.parsing.cells import Memo, clean, normalize_word, quoted
from ledger.readers.parsing.dates import looks_like_date
from ledger.readers.parsing.delimited import CellRow
from ledger.readers.records import Notice, Problem, Reading
from ledger.readers.source import Source

Vocabulary = Mapping[str, Iterable[str]]
"""Our name of each column, and what else it is called. Case, accents and spacing do not count."""

new_tuple = tuple.__new__
"""For long tables: a record from a tuple of every field, past its class's slower constructor."""

_TOTAL = (
    r"(?:(?:grand|sub|sous)[ -]?)?tota(?:ls?|lt|ux)|sum|summa|somme|celkem|součet|i alt|til sammen"
)
_TOTAL_LABEL = re.compile(rf"(?:{_TOTAL})\b[^,]{{0,30}}", re.IGNORECASE)
_BATCH = 256
"""Rows that are turned into columns together: few enough to stay in the processor's cache."""
_fold = lru_cache(maxsize=8192)(normalize_word)


@dataclass
class Table:
    source: Source
    line: int  # of the header
    header: list[str]
    columns: dict[str, int]  # our name: position

    def has(self, column: str) -> bool:
        """Whether the file has the column, or --set stands in for it."""
        return column in self.columns or column in self.source.options.fields

    def title(self, column: str) -> str:
        """The file's own header of a column; "" if it has none."""
        return self.header[self.columns[column]] if column in self.columns else ""

    def first_rows(self) -> list[list[str]]:
        """A few rows under the header, for a recogniser."""
        return [cells for line, cells in self.source.top if line > self.line]

    def is_prose(self) -> bool:
        """A readme may list the columns, but no row under the list fits them."""
        below = self.first_rows()
        return bool(below) and not any(
            len(cells) == len(self.header) or any(map(looks_like_date, cells)) for cells in below
        )

    def cell(self, column: str, raw: str) -> str:
        """A cell of `raw_values`, cleaned; when it is empty, what --set gives."""
        return clean(raw) or self.source.options.fields.get(column, "")

    def records(self, reading: Reading) -> Iterator[tuple[int, dict[str, str]]]:
        """(line, {our column: text}) for each row of data. A column that is absent reads as "".

        Unknown columns, total rows and rows wider than the header are reported to `reading`.
        """
        self.name_unknown_columns(reading)
        names = list(dict.fromkeys([*self.columns, *self.source.options.fields]))
        cleaned = {name: Memo(partial(self.cell, name)).__getitem__ for name in names}
        for lines, cells in self.raw_columns(names, reading):
            pairs = (zip(repeat(name), map(cleaned[name], cells[name])) for name in names)
            yield from zip(lines, map(_Record, zip(*pairs, strict=True)), strict=True)

    def column(self, name: str) -> Iterator[str]:
        """The cells of one column. Nothing is read until they are asked for."""
        for _, (raw,) in self.raw_values([name], Reading()):
            yield self.cell(name, raw)

    def raw_values(
        self, names: Sequence[str], reading: Reading
    ) -> Iterator[tuple[int, tuple[str, ...]]]:
        """As `records`, for long files: only these columns, and not yet cleaned (see `cell`)."""
        return chain.from_iterable(
            zip(lines, zip(*map(cells.__getitem__, names), strict=True), strict=True)
            for lines, cells in self.raw_columns(names, reading)
        )

    def raw_columns(
        self, names: Sequence[str], reading: Reading
    ) -> Iterator[tuple[Sequence[int], dict[str, Sequence[str]]]]:
        """The same by column, some rows at a time: their lines, and the cells under each name."""
        width = len(self.header)
        first_title = re.escape(next(filter(None, self.header)))
        may_be_no_data = re.compile(rf"\W*(?:$|{_TOTAL}|{first_title})", re.IGNORECASE).match
        below = dropwhile(lambda row: row[0] <= self.line, self.source.raw_rows())
        while batch := list(islice(below, _BATCH)):
            lines, rows = zip(*batch, strict=True)
            if set(map(len, rows)) != {width} or any(map(may_be_no_data, {r[0] for r in rows})):
                kept = {
                    line: (cells + [""] * width)[:width]
                    for line, cells in batch
                    if (len(cells) == width and not may_be_no_data(cells[0]))
                    or self._is_data((line, cells), reading)
                }
                lines, rows = tuple(kept), tuple(kept.values())
            if rows:
                columns = [*zip(*rows, strict=True), ("",) * len(rows)]
                yield lines, {name: columns[self.columns.get(name, width)] for name in names}

    def unknown(self) -> list[str]:
        """The headers that stand for none of our columns."""
        known = set(self.columns.values())
        return [title for at, title in enumerate(self.header) if title and at not in known]

    def name_unknown_columns(self, reading: Reading) -> None:
        if unknown := self.unknown():
            message = (
                f"columns not used: {listed(unknown)}; "
                'if one of them matters, pass --map "Their header=ours"'
            )
            reading.notices.append(Notice(self.line, message))

    def _is_data(self, row: CellRow, reading: Reading) -> bool:
        line, cells = row[0], list(map(clean, row[1]))
        filled = list(filter(None, cells))
        if not any(cell.strip("-=_`") for cell in filled):
            return False
        titles = list(filter(None, self.header))
        if len(filled) == len(titles) and all(
            _fold(cell) == _fold(title) for cell, title in zip(filled, titles, strict=True)
        ):
            return False
        if is_total(filled):
            reading.notices.append(Notice(line, f"the row {quoted(filled[0])} is left out"))
            return False
        if any(cells[len(self.header) :]):
            message = (
                f"the row has {len(cells)} cells and the header {len(self.header)}: put quotation "
                f"marks around a value that holds {quoted(self.source.delimiter)}, "
                "or give the last column a header"
            )
            reading.problems.append(Problem(line, "layout", message))
            return False
        return True


class _Record(dict[str, str]):
    __missing__ = staticmethod("".format)  # "" for any column, and quicker than a method of ours


def find_table(
    source: Source, vocabulary: Vocabulary, fits: Callable[[Set[str]], bool]
) -> Table | None:
    """The table under the first row whose columns, by our names, `fits` accepts. Quick."""
    return next(
        (table for table in candidates(source, vocabulary) if fits(set(table.columns))), None
    )


def candidates(source: Source, vocabulary: Vocabulary) -> Iterator[Table]:
    """Each of the first rows that names any of our columns, taken as a header."""
    ranked = {
        _fold(word): (rank, ours)
        for ours, synonyms in vocabulary.items()
        for rank, word in enumerate((ours, *synonyms))
    }
    mapped = {_fold(theirs): _fold(ours) for theirs, ours in source.options.headers.items()}
    for line, header in source.top:
        if columns := _columns(header, ranked, mapped):
            yield Table(source, line, header, columns)


def _columns(
    header: Sequence[str], ranked: Mapping[str, tuple[int, str]], mapped: Mapping[str, str]
) -> dict[str, int]:
    """Where two headers mean one column, --map wins, then the earlier synonym."""
    words = [_fold(title) if len(title) < 100 else "" for title in header[:2000]]
    times = Counter(words)
    claims = []
    for at, word in enumerate(words):
        if word in mapped:
            rank, ours = -1, ranked.get(mapped[word], (0, ""))[1]
        elif times[word] == 2 and f"{word}1" in ranked and f"{word}2" in ranked:
            # "Coach, Roster, Coach, Roster": once for each side.
            rank, ours = ranked[f"{word}{1 if words.index(word) == at else 2}"]
        else:
            rank, ours = ranked.get(word, (0, ""))
        if word and ours:
            claims.append((rank, at, ours))
    best = {ours: at for _, at, ours in sorted(claims, reverse=True)}
    return dict(sorted(best.items(), key=itemgetter(1)))


def is_total(filled: Sequence[str]) -> bool:
    """Whether these cells, the ones of a row that hold anything, are a label and its sums."""
    return bool(_TOTAL_LABEL.fullmatch(filled[0])) and not any(
        cell[0].isalpha() for cell in filled[1:]
    )


def listed(titles: Sequence[str]) -> str:
    return ", ".join(map(quoted, titles[:25])) + (", …" if len(titles) > 25 else "")
