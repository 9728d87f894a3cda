"""Join the cells of a Swiss table that gives opponent, colour and result a column each."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ledger.readers.chess.rows import PageRow

_ROUND_TITLE = re.compile(r"[^\W\d]{1,6}\.? ?[0-9]{1,2}|[0-9]{1,2}\. ?[^\W\d]{1,6}\.?")


def with_rounds_joined(rows: Sequence[PageRow]) -> Iterator[PageRow]:
    """Yield the rows with each round in one cell, where its title stands over two or three."""
    rounds: list[range] = []
    for row in rows:
        if row.is_header():
            rounds = _rounds(row)
        elif rounds and len(row.cells) > rounds[0].start:
            cells = row.cells + [""] * (rounds[-1].stop - len(row.cells))
            for columns in rounds:
                parts = cells[columns.start : columns.stop]
                cells[columns.start : columns.stop] = [_joined(*parts), *[""] * (len(parts) - 1)]
            row = row._replace(cells=cells)
        yield row


def _rounds(header: PageRow) -> list[range]:
    starts = [at for at, cell in enumerate(header.cells) if _ROUND_TITLE.fullmatch(cell)]
    starts = [at for at in starts if not header.cell(at + 1)]
    widths = {later - earlier for earlier, later in pairwise(starts)}
    if widths not in ({2}, {3}):
        return []
    width = widths.pop()
    rounds = [range(at, at + width) for at in starts]
    return [] if any(header.cell(at) for one in rounds for at in one[1:]) else rounds


def _joined(opponent: str, *rest: str) -> str:
    """Write a round as `notations` reads it: 12w1, or with no colours 12:1."""
    if not any(rest):
        return opponent
    if len(rest) == 1 and not opponent[:1].isdecimal():
        return f"0:{rest[0]}"
    if len(rest) == 1:
        return f"{opponent}:{rest[0]}" if opponent.isdecimal() else opponent + rest[0]
    has_opponent = opponent.isdecimal() and opponent.strip("0")
    return opponent + "".join(rest) if has_opponent else f"-{rest[-1]}"
