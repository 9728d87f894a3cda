"""Putting an event of rows as an erasure has left its stored copy, so that the two can be compared.

A cleared text is known again by its hash. A ledger that came from an export has none, and nor has
a label that was made of a cleared name. Such a text is known by the row in which it stands.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from ledger.importing.directory import Directory
from ledger.store.facts import FREE_FIELDS
from ledger.text.composed import NAME_IN_A_LABEL
from ledger.views.erased import ErasedNames, LostTexts
from projections.core.history import NOBODY, Event, Row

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

    Where the ledger lacks the hash of her name, she is the one stranger whom all her rows agree on.
    """
    found: dict[int, int] = {}
    candidates: dict[int, list[set[int]]] = defaultdict(list)
    for row, old in twins:
        erased = [key for key in old.players if directory.root(key) in directory.erased]
        strangers = {key: names.player(directory.name(key)) for key in row.players if key < 0}
        unknown = {key for key, player in strangers.items() if not player}
        for key in erased:
            if key in names.marked:
                own = directory.root(key)
                found |= {s: key for s, one in strangers.items() if directory.root(one) == own}
            elif unknown and _sit_as_before(row, old, directory):
                candidates[key].append(unknown & {row.players[old.players.index(key)]})
            elif unknown:
                candidates[key].append(unknown)
    agreed = {key: set.intersection(*sets) for key, sets in candidates.items()}
    claims = Counter(stranger for strangers in agreed.values() for stranger in strangers)
    sure = ((key, min(strangers)) for key, strangers in agreed.items() if len(strangers) == 1)
    return found | {stranger: key for key, stranger in sure if claims[stranger] == 1}


def _sit_as_before(row: Row, old: Row, directory: Directory) -> bool:
    """Whether no seat was added or lost, and the living have theirs."""
    return len(row.players) == len(old.players) and all(
        directory.root(was) in (directory.root(now), *directory.erased)
        for was, now in zip(old.players, row.players, strict=True)
    )


def in_stored_seats(row: Row, old: Row, erased: Collection[int]) -> Row:
    """Return a row with these erased people in their stored seats, which no import changes."""
    seats = {at: key for at, key in enumerate(old.players) if key in erased and key in row.players}
    others = [key for key in row.players if key not in seats.values()]
    size, rest = max(len(row.players), max(seats, default=0) + 1), iter(others)
    players = (seats.get(at) or next(rest, NOBODY) for at in range(size))
    return row._replace(players=tuple(players))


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
