"""Storing one pool's part of a plan."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

from ledger.command import Command
from ledger.importing.admitting import Admissions
from ledger.importing.plan import (
    FileOutcome,
    IncomingEvent,
    PlannedAmendment,
    PlannedRecord,
    PoolPlan,
    Tournament,
)
from ledger.importing.recording import tournament_fact
from ledger.store.facts import (
    Amendment,
    RecordsAmended,
    RecordsSupplied,
)
from ledger.store.facts_sources import GuessesNoted
from ledger.store.spans import SpanSet
from ledger.views.amendments import Record, players_of
from ledger.views.update import span_of
from projections.core.history import Event


class PoolWriter:
    """Stores one pool's tournaments: new records, changes, and which file supplied what."""

    def __init__(self, command: Command, plan: PoolPlan, people: Admissions) -> None:
        self._command, self._plan, self._people = command, plan, people
        self._admit = cache(people.admit)
        self._supplied: dict[FileOutcome, list[int]] = defaultdict(list)
        self.touched: set[int] = set()
        """The events that it adds to or changes."""

    def write(self) -> None:
        for tournament in self._in_order():
            self._add_records(tournament)
        self._amend([change for change in self._plan.changes if change.applied])
        for tournament in self._plan.tournaments:
            if not tournament.has_one_source:
                self._note_mentions(tournament)
        self._note_supplied()
        self._note_guesses()

    def _in_order(self) -> list[Tournament]:
        """As their files have them, and the files by date, whichever source was the best."""
        starts: dict[FileOutcome, str] = {}
        for incoming in self._plan.homes:
            if day := incoming.first_day:
                starts[incoming.file] = min(day, starts.get(incoming.file, day))
        places = {incoming: place for place, incoming in enumerate(self._plan.homes)}

        def order(tournament: Tournament) -> tuple[str, str, int]:
            best = tournament.incoming[0]
            return starts.get(best.file, ""), best.file.reading.file, places[best]

        return sorted(self._plan.tournaments, key=order)

    def _add_records(self, tournament: Tournament) -> None:
        if tournament.as_read:
            best = tournament.incoming[0]
            tournament.first_id = self._record(tournament, best.file, tournament.as_read, best)
            return
        by_file: dict[FileOutcome, list[PlannedRecord]] = defaultdict(list)
        for planned in tournament.records:
            if planned.origin:
                by_file[planned.origin.files[planned.record.file]].append(planned)
        for file, new in by_file.items():
            origin = new[0].origin
            if tournament.letter == "r":  # as they get their ids
                kinds = list(dict.fromkeys(getattr(planned.record, "kind", "") for planned in new))
                new.sort(key=lambda one: kinds.index(getattr(one.record, "kind", "")))
            first = self._record(tournament, file, [planned.record for planned in new], origin)
            for number, planned in enumerate(new, first):
                planned.id = number

    def _record(
        self,
        tournament: Tournament,
        file: FileOutcome,
        records: Sequence[Record] = (),
        origin: IncomingEvent | None = None,
    ) -> int:
        """Store records in a tournament, and return the first one's id."""
        reading, said = file.reading, origin.event if origin else Event(0, "", "")
        event = Event(tournament.id, tournament.name, said.date, details=said.details)
        pool = self._plan.pool
        fact = tournament_fact(
            self._command, pool, event, records, self._admit, reading.source, reading.format
        )
        self._command.add(fact)
        tournament.id = fact.event
        file.recordings.append(fact)
        self.touched.add(fact.event)
        return span[1] if (span := span_of(fact)) else 0

    def _amend(self, changes: Iterable[PlannedAmendment]) -> None:
        amendments: dict[int, list[Amendment]] = defaultdict(list)
        losers: dict[int, set[int]] = defaultdict(set)
        for change in changes:
            amendment, event, home = change.amendment, change.event, change.move_to
            if home and not home.id:
                self._record(home, change.file)
            seats = {seat: self._people.admit(key) for seat, key in amendment.players.items()}
            update = {"players": seats, "move_to": home.id if home else None}
            amendments[event.id].append(amendment.model_copy(update=update))
            if amendment.void or seats:
                losers[event.id].update(players_of(event.current.record(amendment.record)))
            self.touched.add(home.id if home else event.current.holder(amendment.record))
        for number, of_event in amendments.items():
            self._command.add(
                RecordsAmended(
                    pool=self._plan.pool.name,
                    event=number,
                    amendments=tuple(of_event),
                    imported=True,
                    concerns=tuple(sorted(losers[number] - {0})),
                )
            )

    def _note_mentions(self, tournament: Tournament) -> None:
        """A file that is new to a record may teach something of its players, such as their ids."""
        root = self._people.root
        for planned in tournament.records:
            for mention in planned.mentions if planned.tournament is tournament else ():
                file = mention.file
                self._supplied[file].append(planned.id)
                if planned.added or not any(planned.id in one for one in file.supplied_before):
                    seated = set(map(root, players_of(planned.record)))
                    for key in players_of(mention.record):
                        if key > 0 and root(key) in seated:
                            self._people.admit(key)
            if planned.stored and planned.added:
                self.touched.add(planned.tournament.id)

    def _note_supplied(self) -> None:
        of_games = self._plan.pool.system.rates_games
        for file, ids in self._supplied.items():
            spans = SpanSet.of(ids).spans
            self._command.add(
                RecordsSupplied(
                    pool=self._plan.pool.name,
                    source=file.reading.source,
                    format=file.reading.format,
                    games=spans if of_games else (),
                    rows=() if of_games else spans,
                )
            )

    def _note_guesses(self) -> None:
        guessed: dict[str, list[int]] = defaultdict(list)
        stated: dict[str, list[int]] = defaultdict(list)
        combined: list[int] = []
        for tournament in self._plan.tournaments:
            all_stated = tournament.has_one_source and not tournament.incoming[0].guessed
            if all_stated or not tournament.id:
                continue
            if tournament.name_guessed != tournament.was_guessed:
                (guessed if tournament.name_guessed else stated)["name"].append(tournament.id)
            for planned in tournament.records:
                before = planned.stored.guesses if planned.stored else frozenset()
                for what in planned.guessed - before:
                    guessed[what].append(planned.id)
                for what in before - planned.guessed:
                    stated[what].append(planned.id)
                if planned.combined and not (planned.stored and planned.stored.combined):
                    combined.append(planned.id)
        if guessed or stated or combined:
            self._command.add(
                GuessesNoted(
                    guessed={what: SpanSet.of(ids).spans for what, ids in guessed.items()},
                    stated={what: SpanSet.of(ids).spans for what, ids in stated.items()},
                    combined=SpanSet.of(combined).spans,
                )
            )
