"""Take a rating or a roster out of the cells of a table's names: "Ann Oak (1900)"."""

import re

from ledger.readers.chess.names import BIRTH_YEARS
from ledger.readers.parsing.headers import Table
from ledger.readers.records import Notice
from projections.core.messages import Message

_IN_BRACKETS = re.compile(r"(.{0,200}?\S) ?[(\[] ?([^()\[\]]{1,40}?) ?[)\]]")
_RATINGS = range(500, 3001)


def is_roster(text: str) -> bool:
    from projections.core import bloodbowl

    return bloodbowl.normalize(text) in bloodbowl.SPELLINGS


def split_name(cell: str) -> tuple[str, str]:
    """Return a name, and what stands in brackets after it."""
    match = _IN_BRACKETS.fullmatch(cell)
    return (match[1], match[2]) if match else (cell, "")


def field_in_names(table: Table) -> str:
    """Return "rating" or "roster" if most names have one in brackets; else ""."""
    positions = [table.columns.get(column) for column in ("player1", "player2")]
    cells = [
        cell
        for at in positions
        if at is not None and not table.is_mapped(at)
        for cell in table.first_values(at)
    ]
    inside = [text for _, text in map(split_name, cells) if text]
    numbers = [int(text) for text in inside if text.isdecimal() and int(text) in _RATINGS]
    if 2 * len(numbers) > len(cells) and not all(number in BIRTH_YEARS for number in numbers):
        return "rating"
    return "roster" if 2 * sum(map(is_roster, inside)) > len(cells) else ""


def take_from_names(table: Table) -> list[Notice]:
    """Let the columns of names serve for that field too, unless it has its own."""
    if not (field := field_in_names(table)):
        return []
    for side in "12":
        if (at := table.columns.get(f"player{side}")) is not None:
            table.columns = {field + side: at} | table.columns
    message = Message(
        "field-in-names",
        "what stands in brackets after a name is taken for the {field}; "
        "if it is part of the name, pass {option:headers {first}=player1} and "
        "{option:headers {second}=player2}",
        field=field,
        first=table.title("player1"),
        second=table.title("player2"),
    )
    return [Notice(table.line, message)]
