"""Building the record of a bridge event."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from operator import itemgetter
from pathlib import PurePosixPath

from ledger.readers.parsing.cells import BadCell, normalize_word, quoted
from ledger.readers.parsing.dates import Dates
from ledger.readers.parsing.headers import Table
from ledger.readers.records import EventRecord, Notice, Reading, RowRecord, Unreadable
from ledger.readers.source import Source
from projections.core.messages import Message
from projections.core.parameters import whole
from projections.matchpoints import ENTRY_FIELDS, RESULT_FIELDS
from projections.matchpoints.fields import sides

SYSTEM = "nbf"

EVENT_COLUMNS = {
    "date": ("dato", "datum", "day", "jour"),
    "event": ("tournament", "turnering", "arrangement", "tournoi", "épreuve", "turnaj", "akce"),
    "level": ("nivå", "niveau", "úroveň"),
    "championship": ("mesterskap", "championnat", "mistrovství"),
    "scoring": (),
    "movement": ("mouvement", "vandring"),
    "winners": (),
    "parent": ("parent event",),
}
"""The columns of a table that say something of a whole event."""

_CHECKS = {**ENTRY_FIELDS, **RESULT_FIELDS, "boards": whole(1, 9999)}


@lru_cache(maxsize=8192)
def checked_value(field: str, text: str, column: str = "") -> str:
    """A value of an entry or a result in its stored spelling. Raises BadCell."""
    try:
        return _CHECKS[field](text)
    except ValueError as error:
        raise BadCell(
            field,
            Message(
                "bad-value",
                "{name} {value} {error}",
                name=column or field,
                value=quoted(text),
                error=str(error),
            ),
        ) from None


def checked_fields(**fields: str) -> dict[str, str]:
    """The fields that have a value, each checked if it is one of matchpoints'. Raises BadCell."""
    return {
        field: checked_value(field, text) if field in _CHECKS else text
        for field, text in fields.items()
        if text
    }


def event_name(source: Source, stated: str) -> str:
    name = stated or source.options.fields.get("event")
    return " ".join((name or PurePosixPath(source.name.removesuffix(".gz")).stem).split())


def boards_played(rows: Iterable[RowRecord]) -> Counter[str]:
    """The number of results that each entry has."""
    return Counter(
        entry
        for row in rows
        if row.kind == "result"
        for side in sides(row.fields)
        for entry in side
    )


def count_boards(event: EventRecord, source: Source) -> None:
    """Set the event's boards to the most that an entry played, unless they are stated."""
    played = boards_played(event.rows)
    if played and "boards" not in source.options.fields:
        event.details.setdefault("boards", str(max(played.values())))


def events_of(
    table: Table, reading: Reading, details: Sequence[str]
) -> Iterator[tuple[EventRecord, list[tuple[int, Mapping[str, str]]]]]:
    """Each event of a table, as yet without rows, and its lines: those of one name and date."""
    source = table.source
    if not table.has("date") and not source.options.date:
        raise Unreadable(
            Message("no-date", "there is no date: add a date column, or pass {option:date}"),
            table.line,
            "date",
        )
    dates = Dates(table.column("date"), source.options)
    events: dict[tuple[str, str], tuple[EventRecord, list[tuple[int, Mapping[str, str]]]]] = {}
    heading_of = itemgetter("date", *filter(table.has, ("event", *details)))
    before = None
    for line, cells in table.records(reading):
        try:
            if (heading := heading_of(cells)) != before:
                date = dates.read(cells["date"], line).date
                name = event_name(source, cells["event"])
                stated = checked_fields(**{field: cells[field] for field in details})
                key = unicodedata.normalize("NFKC", name).casefold().rstrip(". "), date
                if key not in events:
                    events[key] = EventRecord(name, date=date, line=line), []
                _agree(events[key][0], stated)
                before, lines = heading, events[key][1]
            lines.append((line, cells))
        except BadCell as fault:
            reading.problems.append(fault.at(line))
    reading.notices += dates.notices
    if not events and not reading.problems:
        reading.notices.append(
            Notice(table.line, Message("no-rows", "there are no rows under the header"))
        )
    for key in list(events):  # each event's lines make room for its rows
        yield events.pop(key)


def _agree(event: EventRecord, details: Mapping[str, str]) -> None:
    for field, value in details.items():
        earlier = event.details.setdefault(field, value)
        if value != earlier and normalize_word(value) != normalize_word(earlier):
            message = Message(
                "rows-disagree",
                "{field} is {value} here and {earlier} earlier in the same event: make them "
                "agree, or give the two events different names",
                field=field,
                value=quoted(value),
                earlier=quoted(earlier),
            )
            raise BadCell(field, message)
