"""Bringing the read models up to date with new events. A replay is the same, from nothing."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import select

from ledger.store import facts as stored
from ledger.store.chain import ChainEntry
from ledger.store.spans import SpanSet
from ledger.store.sql import batches, delete_in, insert, select_in
from ledger.text.names import title_key
from ledger.views import tables
from ledger.views.accounts import first_months
from ledger.views.history import entries_by_event, event_in_force, load_amended, untouched
from ledger.views.people import refresh_people
from ledger.views.rating import Rerated, rerate
from ledger.views.view import View
from projections.core.history import END_OF_TIME


@dataclass
class Touched:
    """What some stored events bear on, whether they come or go."""

    events: set[int] = field(default_factory=set)
    people: set[int] = field(default_factory=set)
    dates: dict[str, str] = field(default_factory=dict)  # by pool, the first

    def date(self, pool: str, date: str) -> None:
        self.dates[pool] = min(date, self.dates.get(pool, END_OF_TIME))


@dataclass
class ViewUpdate:
    events: set[int]
    pools: list[Rerated]
    dates: dict[str, str] = field(default_factory=dict)


def update_views(view: View, entries: Sequence[ChainEntry]) -> ViewUpdate:
    """Take in whole commands."""
    was_reverted, was_merged = set(view.reverted), view.merged
    _index(view, entries)
    view.advance(entries[-1].position if entries else view.position)
    touched = Touched()
    for entry in (*entries, *decision_entries(view, was_reverted ^ view.reverted.keys())):
        _touch(view, entry.fact, touched)
    for key in was_merged.keys() | view.merged.keys():
        if (held_by := was_merged.get(key, key)) != view.root(key):
            for pool, month in first_months(view, held_by).items():
                touched.date(pool, month)
    if touched.people:
        refresh_people(view, touched.people)
    _refold(view, touched)
    pools = [
        rerate(view, view.pools[pool], date[:7]) for pool, date in sorted(touched.dates.items())
    ]
    return ViewUpdate(touched.events, pools, touched.dates)


def decision_entries(view: View, decisions: Iterable[int]) -> Iterator[ChainEntry]:
    table = tables.decisions.c
    for decision in decisions:
        query = select(table.id, table.position).where(table.id.in_([decision - 1, decision]))
        ends = dict(view.sql.execute(query).tuples().all())
        yield from view.stream.entries(range(ends.get(decision - 1, 0) + 1, ends[decision] + 1))


def _subjects(fact: stored.Fact) -> Iterator[tuple[str, str]]:
    """Under which subjects, and dates, an event is to be found."""
    match fact:
        case stored.TournamentRecorded():
            yield f"e{fact.event}", ""
        case stored.RecordsAmended():
            for event in {fact.event, *(a.move_to for a in fact.amendments if a.move_to)}:
                yield f"e{event}", ""
            for player in fact.concerns:
                yield f"p{player}", ""
        case stored.OrdersGiven():
            yield f"orders:{fact.pool}", fact.date
        case stored.RecordsSupplied():
            yield f"supplied:{fact.pool}", ""
        case stored.ListPublished():
            yield f"lists:{fact.pool}", fact.as_of
            yield f"list:{fact.pool}:{title_key(fact.name)}", ""
        case stored.PeopleNoted() if not fact.lasting:
            yield "revocable", ""
        case stored.PoolCreated():
            yield "pools", ""
        case stored.RulesSet():
            yield "rules", ""
        case stored.PlayersMerged():
            yield "merges", ""
        case stored.PlayersErased():
            yield "erasures", ""
        case stored.FilesImported():
            yield "imports", ""


def span_of(fact: stored.TournamentRecorded) -> tuple[str, int, int] | None:
    """The letter, first and last of the ids that a recording gave out."""
    if fact.games:
        return "g", fact.games.first, fact.games.first + len(fact.games.line) - 1
    if fact.rows:
        return "r", fact.rows[0].first, fact.rows[-1].first + len(fact.rows[-1].line) - 1
    return None


def _index(view: View, entries: Iterable[ChainEntry]) -> None:
    links: list[tuple[Any, ...]] = []
    spans: list[tuple[Any, ...]] = []
    decisions: list[tuple[Any, ...]] = []
    for position, decision, at, digest, fact in entries:
        links += [(subject, date, position, decision) for subject, date in _subjects(fact)]
        if isinstance(fact, stored.TournamentRecorded) and (span := span_of(fact)):
            spans.append((*span, fact.event, decision, fact.pool, fact.source, fact.format))
        elif isinstance(fact, stored.DecisionMade):
            said = (fact.type, fact.by, fact.reason, fact.subject)
            decisions.append((decision, position, at, *said, digest, fact.undoes))
    insert(view.sql, tables.links, links)
    insert(view.sql, tables.spans, spans)
    insert(view.sql, tables.decisions, decisions)


def _touch(view: View, fact: stored.Fact, touched: Touched) -> None:
    match fact:
        case stored.TournamentRecorded() | stored.RecordsAmended():
            touched.events.add(fact.event)
        case stored.OrdersGiven() | stored.RulesSet():
            touched.date(fact.pool, fact.date)
        case stored.PeopleNoted():
            touched.people.update(fact.digests)
        case stored.PlayersErased():
            touched.people.update(fact.players)
        case stored.RecordsSupplied() if view.reverted:
            # Being supplied again matters only to records whose own import is reverted.
            spans, again = tables.spans.c, {"g": SpanSet(fact.games), "r": SpanSet(fact.rows)}
            for span in select_in(view.sql, select(tables.spans), spans.decision, view.reverted):
                if again[span.letter].meets(span.first, span.last):
                    touched.events.add(span.event)
            if fact.orders:
                touched.date(fact.pool, "")


def _refold(view: View, touched: Touched) -> None:
    """Rewrite the touched events' rows, and note the months that they were and are in."""
    found = entries_by_event(view, touched.events)
    facts = (entry.fact for entries in found.values() for entry in entries)
    amended = (fact for fact in facts if isinstance(fact, stored.RecordsAmended))
    touched.events.update(a.move_to for fact in amended for a in fact.amendments if a.move_to)
    found |= entries_by_event(view, touched.events - found.keys())

    table = tables.events
    for old in select_in(view.sql, select(table), table.c.id, touched.events):
        if old.size:
            touched.date(old.pool, old.first)
    delete_in(view.sql, table.c.id, touched.events)
    done = 0
    for batch in batches(sorted(touched.events), 500):
        view.progress("Indexing", done, len(touched.events))
        done += len(batch)
        rows = []
        for number in batch:
            dates = set(dates_ever(found[number])) or {""}
            span = min(dates), max(dates)
            pool, name, first, last, size = _outline(view, number, found[number], span)
            rows.append((number, pool, name, first, last, size, *span))
            if size:
                touched.date(pool, first)
        insert(view.sql, table, rows)


def _outline(
    view: View, number: int, entries: Sequence[ChainEntry], span: tuple[str, str]
) -> tuple[str, str, str, str, int]:
    """An event's pool, name, first and last day, and size. Most need no folding to tell."""
    if fact := untouched(view, entries):
        counted = view.pools[fact.pool].system.counted_row
        parts = (rows.line for rows in fact.rows if rows.kind == counted)
        size = len(fact.games.line) if fact.games else sum(map(len, parts))
        return fact.pool, fact.name, *span, size
    folded = load_amended(view, number, entries)
    event, pool = event_in_force(view, folded, entries), folded.pool
    size = len(event.games) or sum(row.kind == pool.system.counted_row for row in event.rows)
    return pool.name, event.name, next(iter(event.days), event.date), event.date, size


def dates_ever(entries: Iterable[ChainEntry]) -> Iterator[str]:
    """Every date that these events gave to anything."""
    for entry in entries:
        fact = entry.fact
        if isinstance(fact, stored.TournamentRecorded):
            yield from set(fact.games.date) if fact.games else filter(None, [fact.date])
        elif isinstance(fact, stored.RecordsAmended):
            yield from (a.fields["date"] for a in fact.amendments if "date" in a.fields)
