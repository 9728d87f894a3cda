"""Dates that are possible, and far from those of the rows around them."""

import datetime
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from ledger.queries.checks.pool_copy import PoolCopy, id_of, source_of
from ledger.queries.overlap import day_number
from ledger.results import Finding
from ledger.text.wording import counted
from ledger.views.amendments import Record
from ledger.views.findings import finding, step
from projections.core.columns import GameColumns
from projections.core.history import Event
from projections.core.messages import Message, all_of

_CLOSE = 45
"""Days between the rows before and after, for them to settle about when a row was played."""
_FAR = 300
"""Days. A postponed game is played sooner, and a slip in the year is not."""
_FAR_FROM_ALL = 15 * 365
_IN_ORDER = 0.8


class _Day(NamedTuple):
    """The records of one event and day, and the line of the first."""

    line: int
    number: int
    event: Event
    records: Sequence[Record]

    @property
    def date(self) -> str:
        return str(datetime.date.fromordinal(self.number))


def far_dates(copy: PoolCopy) -> Iterator[Finding]:
    by_file = defaultdict(list)
    for event in copy.asked:
        for date in event.days or [event.date]:
            records: Sequence[Record] = event.days.get(date) or event.rows
            if date and records:
                file, line = _first_source(event, date)
                by_file[file].append(_Day(line, day_number(date), event, records))
    by_file.pop("", None)  # typed games have no neighbours
    for days in by_file.values():
        days.sort(key=lambda day: day.line)
        found = (*_far_from_all(days), *_astray(days), *_amid_another(days))
        odd = {day.line: (day, around) for day, around in found}
        yield from (_far_date(day, around) for day, around in odd.values())


def _first_source(event: Event, date: str) -> tuple[str, int]:
    if not event.games:
        return event.rows[0].file, event.rows[0].line
    games = GameColumns.of(event.days[date])
    return games.file[0], games.line[0]


def _around(days: Sequence[_Day], index: int) -> list[_Day]:
    return [*days[max(0, index - 1) : index], *days[index + 1 : index + 2]]


def _far_from_all(days: Sequence[_Day]) -> Iterator[tuple[_Day, list[_Day]]]:
    """The first or last day of a file, where ages lie between it and the others."""
    order = sorted(range(len(days)), key=lambda index: days[index].number)
    total = sum(len(day.records) for day in days)
    for end, nearest in (order[:2], order[:-3:-1]) if len(days) > 1 else ():
        far = abs(days[end].number - days[nearest].number) >= _FAR_FROM_ALL
        if far and 2 * len(days[end].records) <= total:
            yield days[end], _around(days, end)


def _astray(days: Sequence[_Day]) -> Iterator[tuple[_Day, list[_Day]]]:
    """In a file that runs by date, a day that is far from two neighbours which agree."""
    gaps = [later.number - day.number for day, later in pairwise(days)]
    rising, falling = sum(gap >= 0 for gap in gaps), sum(gap <= 0 for gap in gaps)
    if max(rising, falling) + 1 < _IN_ORDER * len(gaps):
        return
    for index, (before, after) in enumerate(pairwise(gaps), 1):
        day, around = days[index], _around(days, index)
        # A whole tournament may well be listed late. A row or two of one is a slip.
        few = len(day.records) <= 2 or any(other.event.name == day.event.name for other in around)
        if few and min(abs(before), abs(after)) >= _FAR and abs(before + after) <= _CLOSE:
            yield day, around


def _amid_another(days: Sequence[_Day]) -> Iterator[tuple[_Day, list[_Day]]]:
    """A row or two between the rows of one day of an event of their title, and far from it."""
    by_title = defaultdict(list)
    for day in days:
        if day.event.name and day.event.games:
            by_title[day.event.name].append(day)
    for alike in by_title.values():
        for host, day in pairwise(alike):
            few = len(day.records) <= 2 < len(host.records)
            if few and abs(day.number - host.number) >= _FAR:
                beside = {day.line - 1, day.line + len(day.records)}
                if beside <= {record.line for record in host.records}:
                    yield day, [host]


def _far_date(day: _Day, around: Sequence[_Day]) -> Finding:
    ids = list(map(id_of, day.records)) if day.event.games else [f"e{day.event.id}"]
    text = Message(
        "far-date",
        "{records} dated {date}, where the rows around have {around}.",
        records=counted(len(day.records), "row is", "rows are"),
        date=day.date,
        around=all_of(dict.fromkeys(other.date for other in around)),
    )
    fields = {}
    for other in around:
        with suppress(ValueError):  # 29 February
            meant = datetime.date.fromisoformat(other.date[:4] + day.date[4:])
            if abs(meant.toordinal() - other.number) <= _CLOSE:
                fields["date"] = str(meant)
                if day.event.games and day.event.name == other.event.name != "":
                    fields["event"] = day.event.name
    repair = [step("correct", *ids, **fields)] if fields else []
    return finding("far-date", text, ids, repair=repair, sources=[source_of(day.records[0])])
