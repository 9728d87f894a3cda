"""Building the record of a bridge event."""

import re
import sys
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from operator import itemgetter
from pathlib import PurePosixPath
from typing import TypeVar

from ledger.readers.parsing import limits
from ledger.readers.parsing.cells import BadCell, normalize_word, quoted
from ledger.readers.parsing.headers import Table
from ledger.readers.records import EventRecord, Notice, Reading, RowRecord, Unreadable
from ledger.readers.source import Source
from projections.core.messages import Message, reason_of
from projections.core.parameters import whole
from projections.matchpoints import ENTRY_FIELDS, RESULT_FIELDS
from projections.matchpoints.fields import BUTLER, CROSS_IMPS, sides

K = TypeVar("K")

SYSTEM = "nbf"

ROW_AT_WORST = 2 * limits.ROW_SIZE + 2 * limits.PERSON_SIZE + limits.MESSAGE_SIZE
"""The memory of a row that brings new entries, and has something wrong with it."""

EVENT_COLUMNS = {
    "date": ("dato", "datum", "day", "jour"),
    "event": ("tournament", "turnering", "arrangement", "tournoi", "épreuve", "turnaj", "akce"),
    "level": ("nivå", "niveau", "úroveň"),
    "championship": ("mesterskap", "championnat", "mistrovství"),
    "scoring": (),
    "movement": ("mouvement", "vandring"),
    "winners": (),
    "sections": (),
    "parent": ("parent event",),
}
"""The columns of a table that say something of a whole event."""

_CHECKS = {
    **ENTRY_FIELDS,
    **RESULT_FIELDS,
    "boards": whole(1, 9999),
    "handicap_place": ENTRY_FIELDS["place"],
}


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
                error=reason_of(error),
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


def places_add_up(places: Mapping[K, int], groups: Mapping[K, str]) -> bool:
    """Whether the entries' places count 1, 2, 2, 4… within each group."""
    by_group: dict[str, list[int]] = defaultdict(list)
    for entry, place in sorted(places.items(), key=itemgetter(1)):
        ahead = by_group[groups.get(entry, "")]
        if place not in (len(ahead) + 1, *ahead[-1:]):
            return False
        ahead.append(place)
    return True


def imp_method(words: str) -> str:
    """The `scoring` of IMP pairs, from what a program calls it: "imps" if it does not say how."""
    if re.search("cross|cavendish|x_?imp", words, re.IGNORECASE):
        return CROSS_IMPS
    return BUTLER if "butler" in words.lower() else "imps"


def mark_guests(event: EventRecord) -> None:
    """Where a file numbers the members, note the seats of each entry's players with no number."""
    entries = [(at, row) for at, row in enumerate(event.rows) if row.kind == "entry"]
    if any(player.id for _, row in entries for player in row.players):
        for at, row in entries:
            if seats := [str(seat) for seat, who in enumerate(row.players, 1) if not who.id]:
                event.rows[at] = row._replace(fields={**row.fields, "guests": " ".join(seats)})


def events_of(
    table: Table,
    reading: Reading,
    known: Iterable[str],
    details: Sequence[str],
    is_heading: Callable[[Iterable[str]], object] | None = None,
) -> Iterator[tuple[EventRecord, list[tuple[int, dict[str, str]]]]]:
    """Each event of a table, as yet without rows, and its lines: those of one name and date.

    A line has a cell for every `known` column.
    """
    source = table.source
    if not table.has("date") and not source.options.date:
        raise Unreadable(
            Message("no-date", "there is no date: add a date column, or pass {option:date}"),
            table.line,
            "date",
        )
    dates = table.dates()
    events: dict[tuple[str, str], tuple[EventRecord, list[tuple[int, tuple[str, ...]]]]] = {}
    columns: Iterable[str] = ()
    heading_of = itemgetter("date", *filter(table.has, ("event", *details)))
    before, given = None, source.options.fields
    lines: list[tuple[int, tuple[str, ...]]] = []
    for line, cells in table.records(reading):
        try:
            if (
                before
                and is_heading
                and is_heading(cells[name] for name in table.columns if name not in given)
            ):
                pass  # it has no date of its own, and belongs to the event that it stands in
            elif (heading := heading_of(cells)) != before:
                date = dates.read(cells["date"], line).date
                name = event_name(source, cells["event"])
                stated = checked_fields(**{field: cells[field] for field in details})
                key = unicodedata.normalize("NFKC", name).casefold().rstrip(". "), date
                if key not in events:
                    source.memory.spend(limits.EVENT_SIZE, line)
                    events[key] = EventRecord(name, date=date, line=line), []
                _agree(events[key][0], stated)
                before, lines, columns = heading, events[key][1], cells.keys()
            lines.append((line, tuple(cells.values())))
        except BadCell as fault:
            reading.problems.append(fault.at(line))
    reading.notices += dates.notices
    if not events and not reading.problems:
        reading.notices.append(
            Notice(table.line, Message("no-rows", "there are no rows under the header"))
        )
    # Only one event at a time has its cells by name, and its lines make room for its rows.
    longest = max((len(lines) for _, lines in events.values()), default=0)
    blank = dict.fromkeys((*known, *columns), "")
    source.memory.spend(longest * (ROW_AT_WORST + sys.getsizeof(blank)))
    for key in list(events):
        event, lines = events.pop(key)
        before_event = _messages(reading)
        yield event, [(line, _filled(blank, zip(columns, row, strict=True))) for line, row in lines]
        entries = sum(1 + len(row.players) for row in event.rows if row.kind == "entry")
        messages = _messages(reading) - before_event
        source.memory.spend(
            entries * limits.PERSON_SIZE + messages * limits.MESSAGE_SIZE, event.line
        )


def _filled(blank: dict[str, str], cells: Iterable[tuple[str, str]]) -> dict[str, str]:
    row = blank.copy()
    row.update(cells)
    return row


def _messages(reading: Reading) -> int:
    return len(reading.problems) + len(reading.notices) + len(reading.doubts)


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
