"""The events in force, loaded from the stream by number or by date."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from sqlalchemy import select

from ledger.store.chain import ChainEntry
from ledger.store.facts import RecordsAmended, TournamentRecorded
from ledger.store.facts_findings import RaisedFinding, RecordsByEvent
from ledger.store.sql import batches, select_in
from ledger.views import tables
from ledger.views.amendments import (
    AmendedEvent,
    apply_amendments,
    as_event,
    in_order,
    through_merges,
)
from ledger.views.competitions import with_defaults
from ledger.views.untouched import as_recorded
from ledger.views.view import Pool, View
from projections.core.history import END_OF_TIME, SET_ASIDE, Event


def entries_by_event(view: View, events: Iterable[int]) -> dict[int, list[ChainEntry]]:
    found = view.entries_for_each(f"e{event}" for event in events)
    return {int(subject[1:]): entries for subject, entries in found.items()}


def load_amended(
    view: View, event: int, entries: Sequence[ChainEntry] | None = None
) -> AmendedEvent:
    """Load all that was stored under an event, amended. `entries` spares fetching them."""
    entries = entries or entries_by_event(view, [event])[event]
    first = next(e.fact for e in entries if isinstance(e.fact, TournamentRecorded))
    return apply_amendments(view, view.pools[first.pool], event, entries)


def event_in_force(view: View, amended: AmendedEvent, entries: Sequence[ChainEntry]) -> Event:
    """What stands of an event, with the games that were moved into it. It may be empty."""
    if 0 in amended.voided:
        return as_event(amended, (), ())
    games, rows = (
        amended.standing(amended.games, amended.id),
        amended.standing(amended.rows, amended.id),
    )
    homes = [amended.id]
    amenders = {entry.fact.event for entry in entries if isinstance(entry.fact, RecordsAmended)}
    for home in amenders - {amended.id}:
        other = load_amended(view, home)
        games = games + other.standing(other.games, amended.id)
        homes.append(home)
    if view.merged or amenders:
        games = [through_merges(game, view.merged) for game in games]
        rows = [through_merges(row, view.merged) for row in rows]
    event = with_defaults(view, amended.pool, as_event(amended, games, rows))
    aside = {
        number
        for home in homes
        for raised in view.setting_aside.get(home, ())
        if _has_grounds(view, raised)
        for number in raised.set_aside[home]
    }
    return _with_set_aside(event, aside, amended.pool.system.counted_row) if aside else event


def _with_set_aside(event: Event, aside: set[int], counted_row: str) -> Event:
    """An entry that is set aside takes its event with it: the size of the field sets awards."""
    held = [record for record in event.records if record.id in aside]
    if event.games:
        games = [g._replace(status=SET_ASIDE) if g.id in aside else g for g in event.games]
        return in_order(replace(event, set_aside=held), games)
    if any(row.kind == counted_row for row in event.rows if row.id in aside):
        return replace(event, rows=(), set_aside=event.rows)
    return replace(event, rows=[row for row in event.rows if row.id not in aside], set_aside=held)


def _any_stands(view: View, records: RecordsByEvent) -> bool:
    return any(any(map(load_amended(view, e).stands, numbers)) for e, numbers in records.items())


def _has_grounds(view: View, raised: RaisedFinding) -> bool:
    """Whether a finding still has something to doubt: a double is none once its twin is gone."""
    return not raised.others or _any_stands(view, raised.others)


def is_open(view: View, raised: RaisedFinding) -> bool:
    """Whether an unanswered finding has not lapsed, as it does when its records are gone."""
    if raised.directives:
        given = view.directives(raised.pool, with_set_aside=True)
        return any(one.id in raised.directives for one in given)
    return _has_grounds(view, raised) and (
        not raised.set_aside or _any_stands(view, raised.set_aside)
    )


def load_events(view: View, numbers: Iterable[int]) -> Iterator[Event]:
    """Load what stands of these events, in the order asked for."""
    for batch in batches(numbers, 500):
        found = entries_by_event(view, batch)
        for number in batch:
            entries = found[number]
            yield as_recorded(view, entries) or event_in_force(
                view, load_amended(view, number, entries), entries
            )


def load_event(view: View, number: int) -> Event:
    return next(load_events(view, [number]))


def events_between(
    view: View, pool: Pool, since: str = "", until: str = END_OF_TIME
) -> list[tuple[str, str, int]]:
    """First day, last day and number of each standing event with play in that time, by date."""
    events = tables.events.c
    query = select(events.first, events.last, events.id).where(
        events.pool == pool.home.name, events.last >= since, events.first <= until, events.size > 0
    )
    return sorted(map(tuple, view.sql.execute(query)))


def first_event_of(view: View, letter: str, number: int) -> int | None:
    """The event in which a game or row was first stored."""
    spans = tables.spans.c
    query = select(spans.last, spans.event).where(spans.letter == letter, spans.first <= number)
    span = view.sql.execute(query.order_by(spans.first.desc()).limit(1)).first()
    return span.event if span and span.last >= number else None


def first_events_of(view: View, letter: str, numbers: Sequence[int]) -> dict[int, int]:
    """As `first_event_of`, for many ids in ascending order. Unknown ones are left out."""
    if not numbers:
        return {}
    spans = tables.spans.c
    query = select(spans.first, spans.last, spans.event).order_by(spans.first)
    query = query.where(
        spans.letter == letter, spans.first <= numbers[-1], spans.last >= numbers[0]
    )
    return {
        number: event
        for first, last, event in view.sql.execute(query)
        for number in numbers[bisect_left(numbers, first) : bisect_right(numbers, last)]
    }


def pools_of(view: View, numbers: Iterable[int]) -> dict[int, Pool]:
    """The pool of each of these events."""
    events = tables.events.c
    rows = select_in(view.sql, select(events.id, events.pool), events.id, numbers)
    return {number: view.pools[pool] for number, pool in rows}


def event_names(view: View, numbers: Iterable[int]) -> dict[int, str]:
    events = tables.events.c
    return dict(
        map(tuple, select_in(view.sql, select(events.id, events.name), events.id, set(numbers)))
    )
