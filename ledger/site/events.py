"""What an event's page says."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby, zip_longest
from typing import NamedTuple

from ledger import results
from ledger.site.people import FENCE
from ledger.site.pools import PoolPages
from projections.core.history import Event
from projections.core.words import Text, TextTable

_FIGURE = re.compile(r"[-+−]?[0-9.]*%?|×")
_BRIEF = 7
"""A column with no longer cells than this holds results, which are centred."""
_CARD_COLUMNS = 7


class StyledSheet(NamedTuple):
    words: results.Sheet
    styles: Sequence[str]  # each column's class: n for figures, c for results, t for text, who


def sheets(pages: PoolPages, event: Event) -> list[list[StyledSheet]]:
    """Return an event's tables in runs. Small ones that name nobody, such as travellers, share a
    run and are set side by side."""
    pool = pages.pool
    tables = pool.system.sheets(event, pool.timeline.rules(event.date))
    runs: list[list[StyledSheet]] = []
    for small, run in groupby((_sheet(t, pages.explainer.say) for t in tables), _is_small):
        found = list(run)
        runs += [found] if small else ([sheet] for sheet in found)
    return runs


def honours(pages: PoolPages, number: int, players: Iterable[int]) -> dict[str, list[str]]:
    """Return the classes or titles reached in an event, by player."""
    held = pages.pool.system.honours
    return {
        f"p{player}": [one.name for one in held(pages.accounts[player]) if one.event == number]
        for player in players
    }


def _sheet(table: TextTable, say: Callable[[Text], str]) -> StyledSheet:
    words = results.Sheet(
        title=say(table.title),
        header=[say(cell) for cell in table.header],
        rows=[[say(cell) for cell in row] for row in table.rows],
        notes=[say(note) for note in table.notes],
    )
    columns = zip_longest(words.header, *words.rows, fillvalue="")
    return StyledSheet(words, [_style(head, set(cells)) for head, *cells in columns])


def _style(head: str, cells: set[str]) -> str:
    if any(FENCE in cell for cell in cells):
        return "who"
    if head.isdecimal():  # a column of a grid
        return "c"
    if all(map(_FIGURE.fullmatch, cells)):
        return "n"
    return "c" if max(map(len, cells)) <= _BRIEF else "t"


def _is_small(sheet: StyledSheet) -> bool:
    return len(sheet.styles) <= _CARD_COLUMNS and "who" not in sheet.styles
