"""Putting an event of rows as an erasure has left its stored copy, so that the two can be compared.

A cleared text is known again by its hash. A ledger that came from an export has none, and nor has
a label that was made of a cleared name. Such a text is known by the row in which it stands.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from ledger.importing.directory import Directory
from ledger.store.facts import FREE_FIELDS
from ledger.text.composed import NAME_IN_A_LABEL
from ledger.views.erased import ErasedNames, LostTexts
from projections.core.history import Event, Row

_SLOT = ("round", "board", "home", "away", "entry")
"""What a corrected result leaves as it was."""


def stand_ins_for(
    event: Event,
    rows: Sequence[Row],
    details: Mapping[str, str],
    lost: LostTexts,
    directory: Directory,
) -> dict[str, str]:
    """Return the stand-in of each text that the event has where these stored rows have lost one."""
    found = {
        event.details[field]: text
        for field, text in details.items()
        if field in event.details and text in lost
    }
    held = {text for row in rows for text in _texts(row)}
    free = list(event.rows)
    # Entries come first. Other rows refer to them, and only its players tell who a team is.
    teams = {text for row in rows if row.kind == "entry" for text in _texts(row)}
    for old in sorted(rows, key=lambda row: row.kind != "entry"):
        unknown = {f for f, t in old.fields.items() if t in lost and t not in found.values()}
        if not unknown or (old.kind != "entry" and any(old.fields[f] in teams for f in unknown)):
            continue
        fitting = [row for row in free if row.kind == old.kind and unknown <= row.fields.keys()]
        scores = {
            row.id: score
            for row in fitting
            if not any(row.fields[f] in held or row.fields[f] in found for f in unknown)
            and (score := _likeness(_with_texts(row, found), old, unknown, directory))
        }
        if scores:
            best = max(fitting, key=lambda row: scores.get(row.id, ()))
            free.remove(best)
            found |= {best.fields[field]: old.fields[field] for field in unknown}
    return found


def _texts(row: Row) -> Iterator[str]:
    return (text for field, text in row.fields.items() if field in FREE_FIELDS)


def _likeness(
    row: Row, old: Row, unknown: Collection[str], directory: Directory
) -> tuple[int, ...]:
    """Their shared players and fields, or nothing if they cannot be one row."""
    living = set(map(directory.root, old.players)).difference(directory.erased)
    shared = living.intersection(map(directory.root, row.players))
    moved = any(row.fields.get(f) != old.fields.get(f) for f in _SLOT if f not in unknown)
    if moved or (living and not shared):
        return ()
    return len(shared), len(row.fields.items() & old.fields.items())


def _with_texts(row: Row, texts: Mapping[str, str]) -> Row:
    return row._replace(fields=_replaced(row.fields, texts))


def _replaced(fields: Mapping[str, str], texts: Mapping[str, str]) -> dict[str, str]:
    return {f: texts.get(text, text) if f in FREE_FIELDS else text for f, text in fields.items()}


def with_stand_ins(event: Event, texts: Mapping[str, str]) -> Event:
    rows = [_with_texts(row, texts) for row in event.rows]
    return replace(event, rows=rows, details=_replaced(event.details, texts))


def erased_players(
    twins: Iterable[tuple[Row, Row]], directory: Directory, names: ErasedNames
) -> dict[int, int]:
    """Return the erased person whom each stranger is, given rows with their stored copies.

    Where the ledger lacks the hash of her name, she is whoever has her seat.
    """
    found = {}
    for row, old in twins:
        for seat, key in enumerate(old.players):
            if (player := directory.root(key)) not in directory.erased:
                continue
            for place, stranger in enumerate(row.players):
                if stranger < 0 and (
                    directory.root(names.player(directory.name(stranger))) == player
                    if key in names.marked
                    else place == seat
                ):
                    found[stranger] = key
    return found


def with_clean_labels(
    rows: Sequence[Row], texts: Mapping[str, str], spared: Collection[str | None]
) -> list[Row]:
    """Return the rows with stand-ins for the cleared names that their matches' labels hold."""
    names = {text[:NAME_IN_A_LABEL].strip(): one for text, one in texts.items()} | dict(texts)
    anywhere = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    labels = {
        label: re.sub(rf"(?<!\w)(?:{anywhere})(?!\w)", lambda name: names[name[0]], label)
        for row in rows
        if (label := row.fields.get("match")) and label not in spared
    }
    return [_with_texts(row, labels) for row in rows]
