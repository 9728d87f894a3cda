"""Divide rows into blocks: the players' rows of one table, with what stands above them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ledger.readers.chess.rows import PageRow, is_name
from ledger.readers.parsing.table import is_total

_WIDEST = 500
_SECOND_LINE = re.compile(r"(?:\b([0-9]{6,9}) */ *)?\b[RQB]: *([0-9]{3,4}|Unrated)[^|>]{0,12}->")


class SecondLine(NamedTuple):
    """What US Chess prints under a player's row."""

    id: str
    rating: str  # before the event


@dataclass
class Block:
    captions: list[PageRow] = field(default_factory=list)
    headers: list[PageRow] = field(default_factory=list)
    rows: list[PageRow] = field(default_factory=list)
    second_lines: dict[int, SecondLine] = field(default_factory=dict)  # by index in `rows`

    def column(self, at: int | None) -> list[str]:
        return [row.cell(at) for row in self.rows]

    def width(self) -> int:
        return max(len(row.cells) for row in self.rows)


def find_blocks(rows: Sequence[PageRow]) -> Iterator[Block]:
    """A header or a number 1 begins a table, unless the numbers run on after a page break."""
    block, above, had_first = Block(), Block(), False
    for row in rows:
        if len(row.cells) > _WIDEST:
            row = row._replace(cells=row.cells[:_WIDEST])
        cells, number = row.filled(), row.number()
        if not any(cell.strip("-=_+ ") for cell in cells) or is_total(cells):
            continue
        if block.rows and not number and (second := _SECOND_LINE.search(" ".join(cells)[:200])):
            block.second_lines.setdefault(len(block.rows) - 1, SecondLine(*second.groups("")))
            continue
        last = block.rows[-1].number() if block.rows else 0
        follows = bool(last) and number == last + 1
        named = any(map(is_name, cells))
        # A player who never came has no results, and is known by the number that is due.
        due = follows or (number == 1 and bool(above.headers))
        # A shared place is left blank, and then only the row's shape shows a player of one game.
        shaped = bool(block.headers) and len(row.cells) == len(block.headers[0].cells)
        if row.is_header():
            above.headers.append(row)
        elif (named and due) or ((named or due) and row.results() > (0 if shaped else 1)):
            starts_again = number == 1 and last > 1 and had_first
            if not block.rows or (not follows and (above.headers or starts_again)):
                if block.rows:
                    yield block
                block, had_first = above, False
            block.rows.append(row)
            above, had_first = Block(), had_first or number == 1
        else:
            above.captions.append(row)
    if block.rows:
        yield block
