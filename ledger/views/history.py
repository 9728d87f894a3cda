"""The events that stand, loaded from the stream by number or by date."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from sqlalchemy import select

from ledger.store.chain import ChainEntry
from ledger.store.columns import unpack_games
from ledger.store.facts import RecordsAmended, TournamentRecorded
from ledger.store.sql import batches, select_in
from ledger.views import tables
from ledger.views.amendments import AmendedEvent, apply_amendments, as_event, through_merges
from ledger.views.view import Pool, View
from projections.core.history import END_OF_TIME, Event


def entries_by_event(view: View, events: Iterable[int]) -> dict[int, list[ChainEntry]]:
    found = view.entries_for_each(f"e{event}" for event in events)
    return {int(subject[1:]): entries for subject, entries in found.items()}


def load_amended(
    view: View, event: int, entries: Sequence[ChainEntry] | None = None
) -> AmendedEvent:
    entries = entries or entries_by_event(view, [event])[event]
    first = next(e.fact for e in entries if isinstance(e.fact, TournamentRecorded))
    return apply_amendments(view, view.pools[first.pool], event, entries)


def event_in_force(view: View, folded: AmendedEvent, entries: Sequence[ChainEntry]) -> Event:
    """What stands of an event, with the games that were moved into it. It may be empty."""
    if 0 in folded.voided:
        return as_event(folded, (), ())
    games, rows = folded.standing(folded.games, folded.id), folded.standing(folded.rows, folded.id)
    amenders = {entry.fact.event for entry in entries if isinstance(entry.fact, RecordsAmended)}
    for home in amenders - {folded.id}:
        other = load_amended(view, home)
        games = games + other.standing(other.games, folded.id)
    if view.merged or amenders:
        games = [through_merges(game, view.merged) for game in games]
        rows = [through_merges(row, view.merged) for row in rows]
    return as_event(folded, games, rows)


def untouched(view: View, entries: Sequence[ChainEntry]) -> TournamentRecorded | None:
    """An event's one recording, if that stands and nothing was added to it or amended."""
    fact = entries[0].fact
    alone = len(entries) == 1 and entries[0].decision not in view.reverted
    return fact if alone and isinstance(fact, TournamentRecorded) else None


def _as_recorded(view: View, entries: Sequence[ChainEntry]) -> Event | None:
    """Most events of games need no folding or sorting, and are rated from their stored columns."""
    fact = untouched(view, entries)
    if not fact or not fact.games:
        return None
    games = unpack_games(fact.games, fact.file, view.pools[fact.pool].system.game_fields)
    if view.merged and not view.merged.keys().isdisjoint(chain(games.player1, games.player2)):
        return None
    if not _ascending(games.date):
        return None
    days, start = {}, 0
    while start < len(games):
        stop = bisect_right(games.date, date := games.date[start])
        days[date] = games if stop - start == len(games) else games.part(start, stop)
        start = stop
    if not all(_ascending(day.round) for day in days.values()):
        return None
    return Event(fact.event, fact.name, games.date[-1], games, days, details=fact.details)


def _ascending(column: Sequence[Any]) -> bool:
    return list(column) == sorted(column)


def load_events(view: View, numbers: Iterable[int]) -> Iterator[Event]:
    """In the order asked for."""
    for batch in batches(numbers, 500):
        found = entries_by_event(view, batch)
        for number in batch:
            entries = found[number]
            yield _as_recorded(view, entries) or event_in_force(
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
        events.pool == pool.name, events.last >= since, events.first <= until, events.size > 0
    )
    return sorted(map(tuple, view.sql.execute(query)))


def first_event_of(view: View, letter: str, number: int) -> int | None:
    """The event in which a game or row was first stored."""
    spans = tables.spans.c
    query = select(spans.last, spans.event).where(spans.letter == letter, spans.first <= number)
    span = view.sql.execute(query.order_by(spans.first.desc()).limit(1)).first()
    return span.event if span and span.last >= number else None


def event_names(view: View, numbers: Iterable[int]) -> dict[int, str]:
    events = tables.events.c
    return dict(
        map(tuple, select_in(view.sql, select(events.id, events.name), events.id, set(numbers)))
    )
