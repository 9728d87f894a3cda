"""Who sat which way, and so whether an event has one ranking or two."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from projections.core.history import Event, Row
from projections.matchpoints.fields import EW, NS, by_number, sides

AtTable = tuple[str, ...]
"""The entries that played one result."""


class Seating(NamedTuple):
    directions: dict[str, str]  # the way that each pair mostly sat
    turned: int  # pairs that sat both ways
    moved: bool  # whether any pair met more than one opponent


def rows_of(event: Event, kind: str) -> list[Row]:
    return [row for row in event.rows if row.kind == kind]


def seating(event: Event) -> Seating:
    results = [row.fields for row in event.rows if row.kind == "result"]
    in_ns, in_ew = ([fields.get(side, "") for fields in results] for side in ("ns", "ew"))
    ns, ew = Counter(filter(None, in_ns)), Counter(filter(None, in_ew))
    tables = set(zip(in_ns, in_ew, strict=True))
    directions = {pair: NS if ns[pair] >= ew[pair] else EW for pair in (*ns, *ew)}
    return Seating(directions, len(ns.keys() & ew.keys()), len(tables) > max(len(ns), len(ew)))


def sections(tables: Iterable[AtTable]) -> list[list[str]]:
    """The entries in sets that never meet one another, each in order of number."""
    met: dict[str, set[str]] = defaultdict(set)
    for table in set(tables):
        for entry in table:
            met[entry].update(table)
    found = []
    for first in sorted(met, key=by_number):
        section, waiting = [], [first]
        while waiting:
            if opponents := met.pop(entry := waiting.pop(), None):
                section.append(entry)
                waiting += opponents
        if section:
            found.append(sorted(section, key=by_number))
    return found


def sections_apart(event: Event) -> dict[str, str]:
    """Each entry's section if they are scored apart. Their names make them equally strong."""
    if event.details.get("sections") != "apart":
        return {}
    found = sections(sum(sides(row.fields), ()) for row in rows_of(event, "result"))
    if len(found) < 2:
        return {}
    return {entry: f"A{number}" for number, own in enumerate(found, 1) for entry in own}


def undeclared(event: Event, entries: Sequence[Row]) -> bool:
    """Whether nothing but the seating tells how many rankings there are."""
    return not (
        "movement" in event.details
        or "winners" in event.details
        or any("place" in entry.fields for entry in entries)
    )


def ranked_directions(event: Event, entries: Sequence[Row]) -> dict[str, str]:
    """Each pair's direction if North-South and East-West are ranked apart, else nothing."""
    winners = event.details.get("winners")
    if winners == "2":
        return seating(event).directions
    if winners is None and event.details.get("movement") == "mitchell":
        # One table that sat the wrong way is a mishap; an arrow switch turns most of the room.
        seated = seating(event)
        return seated.directions if 2 * seated.turned < len(seated.directions) else {}
    if undeclared(event, entries):
        seated = seating(event)
        return seated.directions if seated.moved and not seated.turned else {}
    return {}


def groups(event: Event, entries: Sequence[Row]) -> list[str]:
    """The ranking that each entry belongs to: "", "A", "NS", or "A NS" when both divide them."""
    directions = ranked_directions(event, entries)
    apart = sections_apart(event)
    found = []
    for entry in entries:
        group = entry.fields.get("group", "")
        if apart and group in ("", NS, EW):
            group = f"{apart.get(entry.fields.get('entry', ''), '')} {group}".strip()
        if directions and not group.endswith((NS, EW)):
            group = f"{group} {directions.get(entry.fields.get('entry', ''), '')}".strip()
        elif event.details.get("winners") == "1":
            group = group.removesuffix(NS).removesuffix(EW).strip()
        found.append(group)
    return found
