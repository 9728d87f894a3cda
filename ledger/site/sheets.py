"""The rules' tables, laid out for a desk, a phone and a sheet of A4.

A column is known by its English heading. Its style is a class of the style sheet: `who` for names,
`n` for figures, `t` for text and none for results; `wide` if a phone can do without it, and `key`
for the total that stays in view while a grid is scrolled.
"""

import math
import re
from collections.abc import Collection, Sequence
from itertools import zip_longest
from typing import NamedTuple

from ledger.site.people import FENCE
from ledger.site.pools import PoolPages
from projections.core.words import OfRecords, Phrase, Text, TextTable

_FIGURE = re.compile(r"[-+−]?[0-9.]*%?|×")
_AFTER_PERSON = re.compile(f"(?<={FENCE},) ")
_BRIEF = 12
"""A column with no longer cells than this holds results, which are centred."""
_GRID_HEADING = re.compile(r"R?\{round\}|[0-9]+")
_TOTALS = ("Points", "%", "Total", "Per board")
_SECONDARY = (
    *("No.", "Boards", "Adjustment", "Published place", "Published %"),
    *("Match", "Round", "Minutes"),
)

# On paper, in millimetres, for type of 9 pt
_PORTRAIT, _LANDSCAPE = 186, 273
_LETTER, _PADDING, _NAME = 2.0, 2.0, 42


class Cell(NamedTuple):
    text: str
    records: Sequence[int] = ()
    under: str = ""  # in small type below

    @property
    def parts(self) -> list[str]:
        """Its text, cut after each person of a pair or a team, where a line may break."""
        return _AFTER_PERSON.split(self.text)


class Column(NamedTuple):
    english: str
    heading: str
    style: str
    cells: Sequence[Cell]

    @property
    def width(self) -> float:
        if self.style == "who":
            return _NAME
        words = [*self.heading.split(), *(cell.text for cell in self.cells)]
        return min(_NAME, _PADDING + _LETTER * max(map(len, words), default=0))


class ShownSheet(NamedTuple):
    english: str
    title: str
    columns: Sequence[Column]
    notes: Sequence[str]
    headings: Sequence[str] = ()  # for each row, the heading that goes before it, if any

    @property
    def is_grid(self) -> bool:
        return any(_GRID_HEADING.fullmatch(column.english) for column in self.columns)

    @property
    def is_landscape(self) -> bool:
        return self.is_grid and sum(column.width for column in self.columns) > _PORTRAIT

    def parts(self) -> list[Sequence[Column]]:
        """Split a grid that is too wide for paper. Each part repeats the names and the totals."""
        grid = [n for n, one in enumerate(self.columns) if _GRID_HEADING.fullmatch(one.english)]
        if not grid:
            return [self.columns]
        first, end = grid[0], grid[-1] + 1
        before, middle, after = self.columns[:first], self.columns[first:end], self.columns[end:]
        room = _LANDSCAPE - sum(column.width for column in (*before, *after))
        if sum(column.width for column in middle) <= room:
            return [self.columns]
        most = max(1, int(room // max(column.width for column in middle)))
        size = math.ceil(len(middle) / math.ceil(len(middle) / most))
        return [[*before, *middle[n : n + size], *after] for n in range(0, len(middle), size)]

    def shows_any(self, records: Collection[int]) -> bool:
        cells = (cell for column in self.columns for cell in column.cells)
        return bool(records) and any(one in records for cell in cells for one in cell.records)


def lay_out(pages: PoolPages, table: TextTable) -> ShownSheet:
    say = pages.explainer.say
    columns: list[Column] = []
    for heading, *texts in zip_longest(table.header, *table.rows, fillvalue=""):
        english = _english(heading)
        cells = [_cell(say(t), t.records if isinstance(t, OfRecords) else ()) for t in texts]
        if english == "Roster" and columns and columns[-1].style == "who":
            named = zip(columns[-1].cells, cells, strict=True)
            cells = [name._replace(under=roster.text) for name, roster in named]
            columns[-1] = columns[-1]._replace(cells=cells)
        elif english == "Players" and columns and columns[-1].english == "Team":
            teams = zip(columns[-1].cells, cells, strict=True)
            cells = [team._replace(under=own.text) if team.text else own for team, own in teams]
            columns[-1] = columns[-1]._replace(style="who", cells=cells)
        elif english != "Id":
            columns.append(Column(english, say(heading), _style(english, cells), cells))
    sheet = ShownSheet(
        _english(table.title), say(table.title), columns, list(map(say, table.notes))
    )
    if sheet.is_grid:
        return sheet._replace(columns=_with_key(columns))
    if any(column.english == "Result" for column in columns):
        sheet = _as_headings(sheet, ("Date", "Round"))
    elif any(column.english == "Opponents" for column in columns):
        sheet = _as_headings(sheet, ("Seat", "Opponents"))
    if not any(column.style == "who" for column in columns):
        return sheet
    return sheet._replace(
        columns=[_wide(one) if one.english in _SECONDARY else one for one in sheet.columns]
    )


def _cell(text: str, records: Sequence[int]) -> Cell:
    """Put the players of a team under its name."""
    team, sign, players = text.partition(f": {FENCE}")
    return Cell(team, records, FENCE + players) if sign else Cell(text, records)


def _english(text: Text) -> str:
    return text.template if isinstance(text, Phrase) else str(text)


def _style(english: str, cells: Sequence[Cell]) -> str:
    texts = {cell.text for cell in cells}
    if any(FENCE in cell.text + cell.under for cell in cells):
        return "who"
    if _GRID_HEADING.fullmatch(english):
        return ""
    if all(map(_FIGURE.fullmatch, texts)):
        return "n"
    return "" if max(map(len, texts)) <= _BRIEF else "t"


def _wide(column: Column) -> Column:
    return column._replace(style=f"{column.style} wide".strip())


def _with_key(columns: Sequence[Column]) -> Sequence[Column]:
    """Mark a grid's last total, which a phone keeps at its right edge."""
    totals = [n for n, column in enumerate(columns) if column.english in _TOTALS]
    if not totals:
        return columns
    key = totals[-1]
    return [*columns[:key], columns[key]._replace(style="n key"), *map(_wide, columns[key + 1 :])]


def _as_headings(sheet: ShownSheet, shared: Collection[str]) -> ShownSheet:
    """Turn the columns that runs of rows share into their headings, so that a row fits a phone."""
    when = [column for column in sheet.columns if column.english in shared]
    labels = [
        [
            f"{column.heading} {cell.text}"
            if column.english == "Round" and cell.text
            else cell.text
            for cell in column.cells
        ]
        for column in when
    ]
    texts = [" · ".join(filter(None, parts)) for parts in zip(*labels, strict=True)]
    headings = [
        "" if text == last else text for last, text in zip(["", *texts], texts, strict=False)
    ]
    rest = [column for column in sheet.columns if column.english not in shared]
    return sheet._replace(columns=rest, headings=headings)
