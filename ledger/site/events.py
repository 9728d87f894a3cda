"""What an event's page says."""

import re
from collections.abc import Callable, Sequence
from itertools import groupby, zip_longest
from typing import NamedTuple

from ledger import results
from ledger.site.people import names_anybody
from ledger.site.pools import PoolPages
from projections.core.words import Text, TextTable

_FIGURE = re.compile(r"[-+−]?[0-9.]*%?|×")
_BRIEF = 7
"""A column with no longer cells than this holds results, which are centred."""
_CARD_COLUMNS = 7


class Sheet(NamedTuple):
    words: results.Sheet
    styles: Sequence[str]  # of each column: n for figures, c for results, t for text


def sheets(pages: PoolPages, number: int) -> list[list[Sheet]]:
    """In runs. A run of small tables that name nobody, such as travellers, is set side by side."""
    pool, event = pages.pool, pages.explainer.events[number]
    tables = pool.system.sheets(event, pool.timeline.rules(event.date))
    runs: list[list[Sheet]] = []
    for small, run in groupby((_sheet(t, pages.explainer.say) for t in tables), _is_small):
        found = list(run)
        runs += [found] if small else ([sheet] for sheet in found)
    return runs


def honours(pages: PoolPages, number: int) -> dict[str, list[str]]:
    """The classes or titles reached there, by player."""
    held = pages.pool.system.honours
    return {
        f"p{player}": [one.name for one in held(pages.accounts[player]) if one.event == number]
        for player, _ in pages.event_steps[number]
    }


def _sheet(table: TextTable, say: Callable[[Text], str]) -> Sheet:
    words = results.Sheet(
        title=say(table.title),
        header=[say(cell) for cell in table.header],
        rows=[[say(cell) for cell in row] for row in table.rows],
        notes=[say(note) for note in table.notes],
    )
    columns = zip_longest(words.header, *words.rows, fillvalue="")
    return Sheet(words, [_style(head, set(cells)) for head, *cells in columns])


def _style(head: str, cells: set[str]) -> str:
    if any(map(names_anybody, cells)):
        return "who"
    if head.isdecimal():  # a column of a grid
        return "c"
    if all(map(_FIGURE.fullmatch, cells)):
        return "n"
    return "c" if max(map(len, cells)) <= _BRIEF else "t"


def _is_small(sheet: Sheet) -> bool:
    return len(sheet.styles) <= _CARD_COLUMNS and "who" not in sheet.styles
