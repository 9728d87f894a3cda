"""The order of history: which rules hold on a date, and what happens first within a day."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from projections.core.book import Book
from projections.core.history import END_OF_TIME, NOBODY, Directive, Event
from projections.core.system import System

EDITION = "edition"
"""The key by which a rule change adopts another edition's defaults."""


class RuleChange(NamedTuple):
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
            self._chosen.append({**self._chosen[-1], **change.values})
        self._read: dict[int, Any] = {}

    def values(self, date: str) -> dict[str, str]:
        chosen = self._chosen[bisect_right(self.dates, date) - 1]
        defaults = self.system.editions[chosen[EDITION]]
        return {parameter.key: parameter.default for parameter in defaults} | chosen

    def rules(self, date: str) -> Any:
        period = bisect_right(self.dates, date)
        if period not in self._read:
            values = self.values(date)
            del values[EDITION]
            self._read[period] = self.system.rules(values)
        return self._read[period]

    def check(self) -> None:
        """Raises Unfit if the rules contradict each other at any time."""
        for date in self.dates:
            self.rules(date)


def days_of(event: Event) -> Iterable[str]:
    return event.days or (event.date,)


def play(
    book: Book,
    timeline: Timeline,
    events: Sequence[Event],
    orders: Sequence[Directive],
    first: str = "",
    last: str = END_OF_TIME,
) -> None:
    """Rate the days from `first` to `last`: players' orders, then play, then the pool's orders."""
    events_on: dict[str, list[Event]] = defaultdict(list)
    orders_on: dict[str, list[Directive]] = defaultdict(list)
    for event in events:
        for date in days_of(event):
            events_on[date].append(event)
    for order in orders:
        orders_on[order.date].append(order)
    system = timeline.system
    for date in sorted(events_on.keys() | orders_on.keys()):
        if first <= date <= last:
            rules = timeline.rules(date)
            for order in orders_on[date]:
                if order.player != NOBODY:
                    system.apply_directive(book, order, rules)
            system.rate(book, date, events_on[date], rules)
            for order in orders_on[date]:
                if order.player == NOBODY:
                    system.apply_directive(book, order, rules)
