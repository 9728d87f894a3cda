"""Bringing the read models up to date with new facts. A replay is the same, from nothing."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import select

from ledger.store import facts as stored
from ledger.store.chain import ChainEntry
from ledger.store.facts_competitions import EntrySet, PointsAdjusted
from ledger.store.facts_findings import (
    DirectivesVoided,
    FindingsAnswered,
    FindingsRaised,
    RaisedFinding,
)
from ledger.store.facts_pools import PoolLinked
from ledger.store.spans import SpanSet
from ledger.store.sql import batches, delete_in, insert, select_in
from ledger.text.names import title_key
from ledger.views import tables
from ledger.views.accounts import first_months
from ledger.views.competitions import events_affected
from ledger.views.history import entries_by_event, event_in_force, load_amended
from ledger.views.people import refresh_people
from ledger.views.pools import first_days_to_rate
from ledger.views.rating import PoolUpdate, rerate
from ledger.views.untouched import untouched
from ledger.views.view import View
from projections.core.history import END_OF_TIME


@dataclass
class Touched:
    """What some facts bear on, whether they come or go."""

    events: set[int] = field(default_factory=set)
    dates: dict[str, str] = field(default_factory=dict)  # by pool, the first
    facts: list[stored.Fact] = field(default_factory=list)  # all that came or went
    id_keys: set[str] = field(default_factory=set)  # those with a new holder
    regrouped: dict[int, int] = field(default_factory=dict)
    """Each key that was merged or set apart, and the key that stood for it before."""

    def date(self, pool: str, date: str) -> None:
        self.dates[pool] = min(date, self.dates.get(pool, END_OF_TIME))


@dataclass
class ViewUpdate:
    """What bringing the read models up to date did."""

    events: set[int]
    pools: list[PoolUpdate]
    dates: dict[str, str] = field(default_factory=dict)


def update_views(view: View, entries: Sequence[ChainEntry]) -> ViewUpdate:
    """Index the entries of whole decisions, and rate again what they touch."""
    touched = Touched()
    index_entries(view, entries, touched)
    return rate_touched(view, touched)


def index_entries(view: View, entries: Sequence[ChainEntry], touched: Touched) -> None:
    """Bring all but the ratings up to date, and add to `touched` what the entries bear on."""
    was_reverted, was_merged = set(view.reverted), view.merged
    _index(view, entries)
    view.advance(entries[-1].position if entries else view.position)
    events: set[int] = set()
    people: set[int] = set()
    known = len(touched.facts)
    for entry in (*entries, *decision_entries(view, was_reverted ^ view.reverted.keys())):
        events.update(_events_touched(view, entry.fact, touched))
        people.update(_people_touched(entry.fact))
        touched.facts.append(entry.fact)
    for key in was_merged.keys() | view.merged.keys():
        if (held_by := was_merged.get(key, key)) != view.root(key):
            touched.regrouped[key] = touched.regrouped.get(key, held_by)
            for pool, month in first_months(view, held_by).items():
                touched.date(pool, month)
    events |= events_affected(view, touched.facts[known:], touched.regrouped)
    if people:
        touched.id_keys |= refresh_people(view, people)
    for raised in view.unanswered.values() if events else ():
        if not events.isdisjoint(raised.others):  # it may have lapsed, or come back
            events.update(raised.set_aside)
    touched.events |= _refresh_events(view, events, touched)


def rate_touched(view: View, touched: Touched) -> ViewUpdate:
    """Rate each pool again from the first month that was touched."""
    dates = first_days_to_rate(view.pools.values(), touched.dates)
    pools = [rerate(view, view.pools[pool], date[:7]) for pool, date in sorted(dates.items())]
    return ViewUpdate(touched.events, pools, dates)


def decision_entries(view: View, decisions: Iterable[int]) -> Iterator[ChainEntry]:
    """Load the entries of these decisions."""
    table = tables.decisions.c
    for decision in decisions:
        query = select(table.id, table.position).where(table.id.in_([decision - 1, decision]))
        ends = dict(view.sql.execute(query).tuples().all())
        yield from view.stream.entries(range(ends.get(decision - 1, 0) + 1, ends[decision] + 1))


def _subjects(fact: stored.Fact) -> Iterator[tuple[str, str]]:
    """The subjects, and dates, under which a fact is indexed."""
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
        case FindingsRaised():
            yield "findings", ""
        case FindingsAnswered():
            yield "answers", ""
        case DirectivesVoided():
            yield "voided directives", ""
        case EntrySet() | PointsAdjusted():
            yield f"c{fact.competition}", ""
        case stored.PeopleNoted() | stored.DecisionMade():
            pass
        case _:
            yield fact.NAME, ""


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


def _people_touched(fact: stored.Fact) -> Iterable[int]:
    if isinstance(fact, stored.PeopleNoted):
        return fact.digests
    return fact.players if isinstance(fact, stored.PlayersErased) else ()


def _events_touched(view: View, fact: stored.Fact, touched: Touched) -> Iterator[int]:
    """The events that a fact bears on. The dates of its directives and rules go to `touched`."""
    match fact:
        case stored.TournamentRecorded() | stored.RecordsAmended():
            yield fact.event
        case stored.OrdersGiven() | stored.RulesSet():
            touched.date(fact.pool, fact.date)
        case PoolLinked():
            touched.date(fact.pool, "")
        case DirectivesVoided():
            touched.date(fact.pool, min(fact.directives.values()))
        case FindingsRaised() | FindingsAnswered():
            for raised in _findings_in(view, fact):
                yield from raised.set_aside
                if raised.directives:
                    touched.date(raised.pool, min(raised.directives.values()))
        case stored.RecordsSupplied() if view.reverted:
            # Being supplied again matters only to records whose own import is reverted.
            spans, again = tables.spans.c, {"g": SpanSet(fact.games), "r": SpanSet(fact.rows)}
            for span in select_in(view.sql, select(tables.spans), spans.decision, view.reverted):
                if again[span.letter].meets(span.first, span.last):
                    yield span.event
            if fact.orders:
                touched.date(fact.pool, "")


def _findings_in(view: View, fact: FindingsRaised | FindingsAnswered) -> Iterable[RaisedFinding]:
    if isinstance(fact, FindingsRaised):
        return fact.findings
    answered, ever = set(fact.findings), view.facts_for("findings", FindingsRaised)
    return (one for _, raised in ever for one in raised.findings if one.id in answered)


def _refresh_events(view: View, events: set[int], touched: Touched) -> set[int]:
    """Rewrite the rows of these events and of those that their games were moved to.

    Returns all of them. The days that they were and are on go to `touched`.
    """
    if not events:
        return events
    found = entries_by_event(view, events)
    facts = (entry.fact for entries in found.values() for entry in entries)
    amended = (fact for fact in facts if isinstance(fact, stored.RecordsAmended))
    events = events | {a.move_to for fact in amended for a in fact.amendments if a.move_to}
    found |= entries_by_event(view, events - found.keys())

    table = tables.events
    for old in select_in(view.sql, select(table), table.c.id, events):
        if old.size:
            touched.date(old.pool, old.first)
    delete_in(view.sql, table.c.id, events)
    done = 0
    for batch in batches(sorted(events), 500):
        view.progress("Indexing", done, len(events))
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
    return events


def _outline(
    view: View, number: int, entries: Sequence[ChainEntry], span: tuple[str, str]
) -> tuple[str, str, str, str, int]:
    """An event's pool, name, first and last day, and size. Most need no amending to tell."""
    if fact := untouched(view, entries):
        counted = view.pools[fact.pool].system.counted_row
        parts = (rows.line for rows in fact.rows if rows.kind == counted)
        size = len(fact.games.line) if fact.games else sum(map(len, parts))
        return fact.pool, fact.name, *span, size
    amended = load_amended(view, number, entries)
    event, pool = event_in_force(view, amended, entries), amended.pool
    size = len(event.games) or sum(row.kind == pool.system.counted_row for row in event.rows)
    return pool.name, event.name, next(iter(event.days), event.date), event.date, size


def dates_ever(entries: Iterable[ChainEntry]) -> Iterator[str]:
    """Every date that these facts gave to anything."""
    for entry in entries:
        fact = entry.fact
        if isinstance(fact, stored.TournamentRecorded):
            yield from set(fact.games.date) if fact.games else filter(None, [fact.date])
        elif isinstance(fact, stored.RecordsAmended):
            yield from (a.fields["date"] for a in fact.amendments if "date" in a.fields)
