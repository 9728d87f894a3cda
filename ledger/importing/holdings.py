"""What a pool already holds, in each version that a file might repeat."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from sqlalchemy import select

from ledger.store.chain import ChainEntry
from ledger.store.facts import RecordsAmended, RecordsSupplied, TournamentRecorded
from ledger.store.spans import SpanSet
from ledger.text.names import title_key
from ledger.views import tables
from ledger.views.amendments import Record, apply_amendments, players_of
from ledger.views.history import entries_by_event
from ledger.views.rating import months_from
from ledger.views.update import dates_ever
from ledger.views.view import Pool, View

ANYONE = -(1 << 62)
"""What an erased side is compared as: it matches any name."""


@dataclass(slots=True, eq=False)
class Held:
    event: "HeldEvent"
    original: Record
    supplied: Record  # with the changes that later files brought
    current: Record  # with officers' corrections too

    @property
    def id(self) -> int:
        return self.original.id

    @property
    def reverted(self) -> bool:
        return self.original.id in self.event.current.unsupplied

    def versions(self) -> Iterable[Record]:
        if self.original is self.current:
            return (self.original,)
        return (self.supplied, self.current, self.original)


class HeldEvent:
    def __init__(self, view: View, pool: Pool, number: int, entries: list[ChainEntry]) -> None:
        self.id, self._view = number, view
        recorded = [e for e in entries if isinstance(e.fact, TournamentRecorded)]
        self.original = self.supplied = self.current = apply_amendments(
            view, pool, number, recorded
        )
        self._by_officer: dict[int, dict[str, int]] = defaultdict(dict)
        if len(recorded) < len(entries):
            own = [e for e in entries if isinstance(e.fact, RecordsAmended) and not e.fact.imported]
            self.supplied = apply_amendments(
                view, pool, number, [e for e in entries if e not in own]
            )
            self.current = apply_amendments(view, pool, number, entries)
            self._note_corrections(own)
        versions = (self.original, self.supplied, self.current)
        self.titles = {title_key(version.name) for version in versions}
        self.formats = {getattr(entry.fact, "format", "") for entry in recorded}
        self.records = [
            Held(self, *three) for three in zip(*(v.records for v in versions), strict=True)
        ]

    def _note_corrections(self, entries: Iterable[ChainEntry]) -> None:
        for entry in entries:
            if entry.decision not in self._view.reverted and isinstance(entry.fact, RecordsAmended):
                for amendment in entry.fact.amendments:
                    fields = [*amendment.fields, *["players"] * bool(amendment.players)]
                    fields += ["*"] * bool(amendment.void or amendment.move_to)
                    self._by_officer[amendment.record] |= dict.fromkeys(fields, entry.decision)

    def conflict(self, record: int, fields: Iterable[str] | None = None) -> int:
        """An officer's decision that voided, moved or set one of these fields (None: any), or 0."""
        own = self._by_officer.get(record, {})
        decisions = [own.get(field, 0) for field in (own if fields is None else ("*", *fields))]
        return max([self._by_officer.get(0, {}).get("*", 0), *decisions])

    @cached_property
    def live(self) -> list[Held]:
        return [held for held in self.records if not held.reverted]

    @property
    def open(self) -> bool:
        """Whether more can be added to it."""
        return bool(self.current.name and self.live) and 0 not in self.current.voided

    @cached_property
    def people(self) -> set[int]:
        keys = {key for held in self.live for key in players_of(held.original) if key}
        return {self._view.root(key) for key in keys}


class Holdings:
    """Includes what earlier files of the same command have brought."""

    def __init__(self, view: View, pool: Pool) -> None:
        self.view, self.pool = view, pool
        self.letter = "r" if pool.system.row_fields else "g"
        self._dates: dict[int, tuple[str, str]] = {}
        self._by_month: dict[str, set[int]] = defaultdict(set)
        self._by_title: dict[str, set[int]] = defaultdict(set)
        self._stored: set[int] = set()
        self._pending: dict[int, list[ChainEntry]] = defaultdict(list)
        self._events: dict[int, HeldEvent] = {}
        events = tables.events.c
        query = select(events.id, events.name, events.earliest, events.latest)
        for number, name, first, last in view.sql.execute(query.where(events.pool == pool.name)):
            self._stored.add(number)
            self._place(number, name, first, last)

    def _place(self, number: int, name: str, first: str, last: str) -> None:
        if first:
            known = self._dates.get(number, (first, last))
            first, last = self._dates[number] = min(first, known[0]), max(last, known[1])
            for month in months_from(first, last):
                self._by_month[month].add(number)
        if name:
            self._by_title[title_key(name)].add(number)

    def take(self, entry: ChainEntry) -> None:
        """Count in a recording or an amendment that is not stored yet."""
        fact = entry.fact
        assert isinstance(fact, TournamentRecorded | RecordsAmended)
        dates = set(dates_ever([entry])) or {""}
        self._place(fact.event, getattr(fact, "name", ""), min(dates), max(dates))
        self._pending[fact.event].append(entry)
        self._events.pop(fact.event, None)

    def between(self, first: str, last: str) -> list[int]:
        near = set().union(*(self._by_month.get(month, ()) for month in months_from(first, last)))
        return sorted(n for n in near if self._dates[n][0] <= last and self._dates[n][1] >= first)

    def titled(self, title: str, first: str, last: str) -> list[int]:
        named = self._by_title.get(title, set()) & self._dates.keys()
        return sorted(n for n in named if self._dates[n][0] <= last and self._dates[n][1] >= first)

    def events(self, numbers: Iterable[int]) -> list[HeldEvent]:
        wanted = list(numbers)
        if missing := {number for number in wanted if number not in self._events}:
            stored = entries_by_event(self.view, missing & self._stored)
            for number in missing:
                entries = stored.get(number, []) + self._pending.get(number, [])
                self._events[number] = HeldEvent(self.view, self.pool, number, entries)
        return [self._events[number] for number in wanted]

    def same(self, key: int) -> int:
        """What a held side is compared as."""
        root = self.view.root(key)
        return ANYONE if root in self.view.erased else root

    @cached_property
    def _spans(self) -> list[tuple[int, int, int, int, str]]:
        spans = tables.spans.c
        query = select(spans.first, spans.last, spans.event, spans.decision, spans.source)
        return list(self.view.sql.execute(query.where(spans.pool == self.pool.name)).tuples())

    @cached_property
    def batches(self) -> dict[str, list[SpanSet]]:
        """By source, the ids that each standing import of it supplied."""
        found: dict[tuple[str, int], list[tuple[int, int]]] = defaultdict(list)
        for first, last, _, decision, source in self._spans:
            if source and decision not in self.view.reverted:
                found[source, decision].append((first, last))
        for entry, again in self.view.facts_in_force(f"supplied:{self.pool.name}", RecordsSupplied):
            found[again.source, entry.decision] += again.games + again.rows
        batches = defaultdict(list)
        for (source, _), spans in found.items():
            batches[source].append(SpanSet(spans))
        return dict(batches)

    def left_out(self, source: str, matched: set[int]) -> list[Held]:
        """What earlier versions of a file held, and this one does not.

        An earlier file of that name that shares nothing with this one was another file.
        """
        if not matched or source not in self.batches:
            return []
        ids = SpanSet.of(matched)
        earlier = SpanSet(s for b in self.batches[source] if b.overlaps(ids) for s in b.spans)
        gone = SpanSet.of(number for number in earlier if number not in matched)
        if not gone.spans:
            return []
        events = self.events(sorted({span[2] for span in self._spans if gone.meets(*span[:2])}))
        return [
            held
            for event in events
            for held in event.live
            if held.id in gone and event.current.voided.isdisjoint((0, held.id))
        ]
