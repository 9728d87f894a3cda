"""The order of history: which rules hold on a date, and what happens first within a day."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from projections.core.book import Book
from projections.core.history import END_OF_TIME, NOBODY, Directive, Event
from projections.core.periods import DAY, Period, days_after, period_of
from projections.core.system import System

EDITION = "edition"
"""The key by which a rule change adopts another edition's defaults."""


def is_day(date: str) -> bool:
    """Return whether a date is a day of the calendar, and not a month or an end of time."""
    return len(date) == len("2024-03-31")


class RuleChange(NamedTuple):
    """Parameters' new values, from the start of a date."""

    date: str
    values: Mapping[str, str]


class Timeline:
    """A pool's rules through time. Changes act by date; of one date, the later recorded wins."""

    def __init__(self, system: System[Any], edition: str, changes: Iterable[RuleChange]) -> None:
        self.system = system
        self.dates = [""]
        self._chosen: list[dict[str, str]] = [{EDITION: edition}]
        for change in sorted(changes, key=lambda change: change.date):
            self.dates.append(change.date)
            kept = {k: v for k, v in self._chosen[-1].items() if k not in change.values}
            self._chosen.append({**kept, **change.values})  # the latest set comes last
        self._read: dict[int, Any] = {}

    def values(self, date: str) -> dict[str, str]:
        """Return every parameter's value on a date, as text."""
        chosen = self._chosen[bisect_right(self.dates, date) - 1]
        defaults = self.system.editions[chosen[EDITION]]
        return {parameter.key: parameter.default for parameter in defaults} | chosen

    def rules(self, date: str) -> Any:
        """Return the rules of a date, in the form that the system computes with."""
        version = bisect_right(self.dates, date)
        if version not in self._read:
            values = self.values(date)
            del values[EDITION]
            self._read[version] = self.system.rules(values)
        return self._read[version]

    def check(self) -> None:
        """Raise RuleViolation if the rules contradict each other at any time."""
        for date in self.dates:
            self.rules(date)

    def period(self, date: str) -> Period:
        """Return the rating period of a date. What is no day of the calendar is its own.

        A period does not reach back past a change of its length.
        """
        length = self._period_length(date)
        if length == DAY or not is_day(date):
            return Period(date, date, 0)
        period = period_of(date, length)
        for start in self.dates:
            if (
                period.first < start <= date
                and self._period_length(days_after(start, -1)) != length
            ):
                period = period._replace(first=start)
        return period

    def _period_length(self, date: str) -> str:
        return self.system.period_length(self.rules(date))

    def first_affected(self, date: str) -> str:
        """Return the first day whose steps a change on this date can alter."""
        if not is_day(date):
            return date
        eve = self.period(days_after(date, -1))
        return min(self.period(date).first, eve.first if eve.last >= date else date)

    def list_day(self, date: str) -> str:
        """Return the end of the last period that ended by a date: the day whose list holds."""
        period = self.period(date)
        return date if date == period.last else days_after(period.first, -1)

    def in_effect(self, directive: Directive) -> Directive:
        """Return a directive under the date on which it acts: a player's, at a period's start."""
        first = self.period(directive.date).first
        stays = first == directive.date or directive.player == NOBODY
        return directive if stays else directive._replace(date=first)


def days_of(event: Event) -> Iterable[str]:
    """Return the days on which an event has play."""
    return event.days or (event.date,)


def play(
    book: Book,
    timeline: Timeline,
    events: Sequence[Event],
    directives: Sequence[Directive],
    first: str = "",
    last: str = END_OF_TIME,
) -> None:
    """Rate the days from `first` to `last`: players' directives, then play, then the pool's."""
    events_on: dict[str, list[Event]] = defaultdict(list)
    directives_on: dict[str, list[Directive]] = defaultdict(list)
    for event in events:
        for date in days_of(event):
            events_on[date].append(event)
    for directive in directives:
        directives_on[directive.date].append(directive)
    system = timeline.system
    for date in sorted(events_on.keys() | directives_on.keys()):
        if first <= date <= last:
            rules = timeline.rules(date)
            for directive in directives_on[date]:
                if directive.player != NOBODY:
                    system.apply_directive(book, directive, rules)
            if events_on[date]:
                system.rate(book, date, events_on[date], rules)
            for directive in directives_on[date]:
                if directive.player == NOBODY:
                    system.apply_directive(book, directive, rules)
