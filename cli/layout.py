"""Plain aligned text, which can be pasted into a mail. A list of thousands prints at once."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal

from ledger.formatting import figure

_NUMERIC = re.compile(r"[-+−▲▼]?[0-9.,½]*[%=]?")


def cell(value: object) -> str:
    if type(value) in (str, int):  # most are, and the tests below are slow
        return str(value)
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Decimal):
        return f"{value:f}"
    if isinstance(value, Mapping):
        return ", ".join(f"{key} {cell(item)}" for key, item in value.items())
    if isinstance(value, list | tuple):
        return ", ".join(map(cell, value))
    return str(value)


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def table(header: Sequence[str], rows: Iterable[Sequence[object]], indent: str = "") -> str:
    """Numbers go to the right. A column with nothing in it is left out."""
    body = [[cell(value) for value in row] for row in rows]
    count = max(len(header), *map(len, body), 0)
    lines = [[*row, *[""] * (count - len(row))] for row in ([header] if header else []) + body]
    columns = []
    for column in zip(*lines, strict=True):
        cells = column[bool(header) :]
        if body and not any(cells):
            continue
        right = all(map(_NUMERIC.fullmatch, set(cells)))
        widths = list(map(_width, column))
        widest = max(widths)
        gaps = (" " * (widest - width) for width in widths)
        columns.append([g + t if right else t + g for t, g in zip(column, gaps, strict=True)])
    return "\n".join((indent + "  ".join(row)).rstrip() for row in zip(*columns, strict=True))


def some(items: Sequence[str], most: int, more: str = "") -> Iterator[str]:
    """The first few, and a count of the rest."""
    yield from items[:most]
    if len(items) > most:
        yield f"… and {len(items) - most:,} more{more}"


def plot(values: Sequence[Decimal], first: str, last: str, width: int = 60, height: int = 8) -> str:
    low, high = min(values), max(values)
    count = min(width, len(values))
    spread = max(1, width // count)
    picked = [values[round(i * (len(values) - 1) / max(1, count - 1))] for i in range(count)]
    levels = [round((value - low) / ((high - low) or 1) * (height - 1)) for value in picked]
    labels = {height - 1: figure(high), 0: figure(low)}
    margin = max(map(len, labels.values()))
    lines = [
        f"{labels.get(row, ''):>{margin}} │"
        + "".join(("•" if level == row else "").ljust(spread) for level in levels).rstrip()
        for row in reversed(range(height if high > low else 1))
    ]
    axis = first.ljust(max(len(first) + 1, (count - 1) * spread + 1 - len(last))) + last
    return "\n".join([*lines, " " * (margin + 2) + axis])
