"""What a pool already holds, in each version that a file might repeat."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from sqlalchemy import select

from ledger.queries.citations import Citations
from ledger.store.chain import ChainEntry
from ledger.store.facts import RecordsAmended, RecordsSupplied, TournamentRecorded
from ledger.store.facts_sources import GuessesNoted
from ledger.store.spans import SpanSet
from ledger.text.names import title_key
from ledger.views import tables
from ledger.views.amendments import Record, apply_amendments
from ledger.views.competitions import Competitions, as_rated, competitions_of
from ledger.views.erased import ErasedNames, LostTexts, erased_texts
from ledger.views.history import entries_by_event
from ledger.views.originals import originals_of
from ledger.views.update import span_of
from ledger.views.view import Pool, View
from projections.core.history import Game

WITHDRAWN = "*"
"""Among the fields that an officer set, it stands for a void."""
PLAYERS = "players"
EVENT = "event"
GAME_GUESSES = frozenset({"date", "days", "details", "results", "sides"})
"""What a file may leave a game only a guess of."""


@dataclass(slots=True, eq=False)
class StoredRecord:
    event: "StoredEvent"  # the one that first stored it
    recording: TournamentRecorded  # which says from what source and format
    original: Record
    supplied: Record  # with the changes that later files brought
    current: Record  # with officers' corrections too
    guesses: frozenset[str] = frozenset()
    combined: bool = False  # it was put together from several files

    @property
    def id(self) -> int:
        return self.original.id

    @property
    def reverted(self) -> bool:
        return self.original.id in self.event.current.unsupplied

    @property
    def voided(self) -> bool:
        return not (self.reverted or self.event.current.stands(self.original.id))

    @property
    def typed(self) -> bool:
        return not self.original.file

    def versions(self) -> Sequence[Record]:
        if self.original is self.current:
            return (self.original,)
        return (self.supplied, self.current, self.original)


class StoredEvent:
    """The records that were first stored under one event's number."""

    def __init__(self, view: View, pool: Pool, number: int, entries: list[ChainEntry]) -> None:
        self.id = number
        recorded = [e for e in entries if isinstance(e.fact, TournamentRecorded)]
        self.original = apply_amendments(view, pool, number, recorded)
        self.supplied = self.current = self.original
        self._by_officer: dict[int, dict[str, int]] = defaultdict(dict)
        self.takes_from: set[int] = set()
        """The other events from which records were ever moved into it."""
        if len(recorded) < len(entries):
            self._amend(view, pool, entries)
        stages = (self.original, self.supplied, self.current)
        self.titles = {title_key(stage.name) for stage in stages}
        self.recordings = [e.fact for e in recorded if isinstance(e.fact, TournamentRecorded)]
        recording_of = (
            fact
            for fact in self.recordings
            if (span := span_of(fact))
            for _ in range(span[1], span[2] + 1)
        )
        self.records = [
            StoredRecord(self, recording, *versions)
            for recording, *versions in zip(
                recording_of, *(stage.records for stage in stages), strict=True
            )
        ]

    def _amend(self, view: View, pool: Pool, entries: list[ChainEntry]) -> None:
        from_files = []
        for entry in entries:
            fact = entry.fact
            if isinstance(fact, RecordsAmended) and fact.event != self.id:
                self.takes_from.add(fact.event)
            elif not isinstance(fact, RecordsAmended) or fact.imported:
                from_files.append(entry)
            elif entry.decision not in view.reverted:
                for one in fact.amendments:
                    touched = {PLAYERS: one.players, WITHDRAWN: one.void, EVENT: one.move_to}
                    fields = [*one.fields, *(name for name, value in touched.items() if value)]
                    self._by_officer[one.record] |= dict.fromkeys(fields, entry.decision)
        self.supplied = apply_amendments(view, pool, self.id, from_files)
        self.current = apply_amendments(view, pool, self.id, entries)

    def conflict(self, record: int, fields: Iterable[str] | None = None) -> int:
        """An officer's decision that voided a record or set one of these fields, or else 0.

        With no fields, it is any decision about the record.
        """
        own = self._by_officer.get(record, {})
        asked = own if fields is None else (WITHDRAWN, *fields)
        moved = self.current.holder(record) != self.id
        of_event = 0 if moved else self._by_officer.get(0, {}).get(WITHDRAWN, 0)
        return max([of_event, *(own.get(field, 0) for field in asked)])


class Outline(NamedTuple):
    id: int
    name: str
    first: str  # these two span every date that the event has had
    last: str


class _Run(NamedTuple):
    """Ids that one recording gave out."""

    first: int
    last: int
    event: int
    decision: int
    source: str


class ExistingRecords:
    """Loads a pool's events as they are asked for. With no view, the pool is empty."""

    def __init__(self, view: View | None, pool: Pool) -> None:
        self._view = view if view and pool.name in view.pools else None
        self._pool = pool
        self.as_erased: Callable[[str], str] = erased_texts(view) if view and view.erased else str
        """Gives a text's stand-in, if an erasure has cleared that text."""
        self._events: dict[int, StoredEvent] = {}

    @cached_property
    def lost_texts(self) -> LostTexts:
        return LostTexts(self._view)

    @cached_property
    def erased_names(self) -> ErasedNames:
        return ErasedNames(self._view)

    def outlines(self) -> list[Outline]:
        if not self._view:
            return []
        table = tables.events.c
        query = select(table.id, table.name, table.earliest, table.latest, table.first, table.last)
        return [
            Outline(number, name, min(filter(None, days), default=""), max(days))
            for number, name, *days in self._view.sql.execute(
                query.where(table.pool == self._pool.name)
            )
        ]

    def events(self, numbers: Collection[int]) -> list[StoredEvent]:
        if self._view and (missing := {number for number in numbers if number not in self._events}):
            for number, entries in entries_by_event(self._view, missing).items():
                event = self._events[number] = StoredEvent(self._view, self._pool, number, entries)
                for record in event.records if event.current.games and self._guesses else ():
                    guesses = (what for what in GAME_GUESSES if self.is_guessed(what, record.id))
                    record.guesses = frozenset(guesses)
                    record.combined = record.id in self._guesses.get(("combined", ""), ())
        return [self._events[number] for number in numbers]

    @property
    def competitions(self) -> Competitions | None:
        """The ledger's competitions, if it has any."""
        known = competitions_of(self._view) if self._view else None
        return known if known and known.by_id else None

    def as_rated(self, event_name: str, game: Game) -> Game:
        """A game with what it would take from the competition of its event's name."""
        return as_rated(self._view, self._pool, 0, event_name, game) if self._view else game

    def cited(self, records: Sequence[Record]) -> list[str]:
        """Where each record's row stood in the version of its source that was last imported."""
        assert self._view
        citations = Citations(self._view)
        citations.load(records)
        return list(map(citations.of, records))

    def row_texts(self, games: Collection[int]) -> dict[int, set[str]]:
        """What each game's row has said, in any version of its source."""
        found = originals_of(self._view, (f"g{n}" for n in games)) if self._view and games else {}
        return {int(game[1:]): {row.text for row in rows} - {""} for game, rows in found.items()}

    @cached_property
    def _runs(self) -> list[_Run]:
        if not self._view:
            return []
        table = tables.spans.c
        query = select(table.first, table.last, table.event, table.decision, table.source)
        rows = self._view.sql.execute(query.where(table.pool == self._pool.name))
        return [_Run(*row) for row in rows]

    def events_holding(self, ids: SpanSet) -> list[int]:
        """The events that first stored these records."""
        return sorted({run.event for run in self._runs if ids.meets(run.first, run.last)})

    @cached_property
    def supplied(self) -> dict[str, list[SpanSet]]:
        """By source, the ids that each standing import of it supplied."""
        if not (view := self._view):
            return {}
        found: dict[tuple[str, int], list[tuple[int, int]]] = defaultdict(list)
        for run in self._runs:
            if run.source and run.decision not in view.reverted:
                found[run.source, run.decision].append((run.first, run.last))
        for entry, again in view.facts_in_force(f"supplied:{self._pool.name}", RecordsSupplied):
            found[again.source, entry.decision] += again.games + again.rows
        by_source = defaultdict(list)
        for (source, _), spans in found.items():
            by_source[source].append(SpanSet(spans))
        return dict(by_source)

    @cached_property
    def _guesses(self) -> dict[tuple[str, str], SpanSet]:
        found: dict[tuple[str, str], list[tuple[int, int]]] = defaultdict(list)
        view = self._view
        for entry, noted in view.facts_for(GuessesNoted.NAME, GuessesNoted) if view else ():
            # A record can come back after a revert, and is then as it was first stored.
            for what, spans in noted.guessed.items():
                found["guessed", what] += spans
            found["combined", ""] += noted.combined
            if view and entry.decision not in view.reverted:
                for what, spans in noted.stated.items():
                    found["stated", what] += spans
        return {key: SpanSet(spans) for key, spans in found.items()}

    def is_guessed(self, what: str, number: int) -> bool:
        """Whether one of a game's `GAME_GUESSES`, or an event's "name", is still only a guess."""
        guessed, stated = (self._guesses.get((how, what), ()) for how in ("guessed", "stated"))
        return number in guessed and number not in stated
