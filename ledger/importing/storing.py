"""Stage 6: store the plan, as the facts of one decision."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from ledger.command import Command
from ledger.importing import words
from ledger.importing.admitting import Admissions
from ledger.importing.original_rows import keep_rows
from ledger.importing.plan import (
    Change,
    FileOutcome,
    IncomingEvent,
    PlannedRecord,
    PoolPlan,
    Question,
    Tournament,
)
from ledger.importing.planning import ImportPlan
from ledger.importing.player_lists import ListPlan
from ledger.importing.recording import tournament_fact
from ledger.queries import checking
from ledger.queries.members import club_notes
from ledger.results import Finding
from ledger.store.facts import (
    Amendment,
    FilesImported,
    GivenOrder,
    ImportedFile,
    OrdersGiven,
    RecordsAmended,
    RecordsSupplied,
)
from ledger.store.facts_findings import FindingsAnswered
from ledger.store.facts_sources import GuessesNoted, PlayersListed, SourcesRemembered
from ledger.store.spans import SpanSet
from ledger.views.amendments import Record, players_of
from ledger.views.findings import finding, stored_findings
from ledger.views.update import span_of
from projections.core.history import Event


def store(command: Command, plan: ImportPlan) -> Admissions:
    """Add the plan's facts to a command, and raise its findings. The caller closes it."""
    people = Admissions(command, plan.directory)
    for of_pool in plan.pools:
        command.pool(of_pool.pool.name, of_pool.pool.system_name)
    for listed in plan.lists:
        _store_list(command, plan, listed, people)
    writers = [_PoolWriter(command, of_pool, people) for of_pool in plan.pools]
    for writer in writers:
        writer.write()
    keep_rows(command, plan)
    findings = [_as_finding(question, people) for question in plan.questions]
    people.store()
    noted = (file for file in plan.files if file.reading.format or file.reading.problems)
    command.add(FilesImported(files=tuple(map(_noted, noted))))
    _remember_sources(command, plan)
    command.flush()
    command.note(club_notes(command.view, _clubs_seen(plan, people)), lasting=False)
    command.raise_findings([*findings, *_asked_before(command, plan)])
    command.flush()
    for of_pool in plan.pools:
        words.keep(command, of_pool, plan.words)
    touched = {number for writer in writers for number in writer.touched}
    command.tell_findings(checking.findings_for(command.view, touched, command.decision))
    return people


def _asked_before(command: Command, plan: ImportPlan) -> list[Finding]:
    """The open findings that hold back a source of this import."""
    waiting = (one.before for one in plan.sources if one.asked_before)
    ids = {number for before in waiting if before for number in before.asked}
    return [one for one in stored_findings(command.view, None) if one.id in ids] if ids else []


def _clubs_seen(plan: ImportPlan, people: Admissions) -> Iterator[tuple[int, str, str]]:
    """Each player, day and club that a dated list or a new entry shows."""
    for file in plan.files:
        seen = [(record.person, record.date) for record in file.reading.players]
        for event in file.reading.events if file.added else ():
            seen += ((person, event.date) for row in event.rows for person in row.players)
        for person, date in seen if file.pool else ():
            if person.club and date and (key := people.keys.get(file.keys[person])):
                yield key, date, person.club


def _as_finding(question: Question, people: Admissions) -> Finding:
    about = [subject.shown_id for subject in question.about]
    found = finding(
        question.kind,
        question.text,
        about,
        repair=question.repair(people),
        sources=question.sources,
        set_aside=[subject.shown_id for subject in question.set_aside],
    )
    question.id = found.id
    return found


def _noted(file: FileOutcome) -> ImportedFile:
    reading = file.reading
    return ImportedFile(
        file=reading.file,
        source=reading.source,
        sha256=reading.sha256,
        format=reading.format,
        encoding=reading.encoding,
        pool=file.pool.name if file.pool else "",
        added=file.added,
        known=file.known,
        pending=reading.pending,
        skipped=tuple(sorted({(problem.line, problem.cause) for problem in reading.problems})),
    )


def _remember_sources(command: Command, plan: ImportPlan) -> None:
    view, changed = command.view, []
    answered: list[str] = []
    for source in plan.sources:
        settings, before = source.settings(view.unanswered), source.before
        if before and before.asked and not source.question:
            # It reads as before again. What was set aside counts once it is as the file says.
            changes = (one for of_pool in plan.pools for one in of_pool.changes)
            if settings and any(one.file in source.files and not one.applied for one in changes):
                settings = settings.model_copy(
                    update={
                        "asked": before.asked,
                        "changed_columns": settings.columns,
                        "changed_date_order": settings.date_order,
                    }
                )
            else:
                answered += before.asked
        if settings and settings != plan.past.settings.get((settings.name, settings.pool)):
            changed.append(settings)
    if changed:
        command.add(SourcesRemembered(sources=tuple(changed)))
    if answered:
        command.add(FindingsAnswered(findings=tuple(answered)))


def _store_list(command: Command, plan: ImportPlan, listed: ListPlan, people: Admissions) -> None:
    reading, pool = listed.file.reading, listed.file.pool
    assert pool
    players = tuple(map(people.admit, listed.players))
    if players != plan.past.listed.get(reading.source) and not listed.file.unchanged:
        command.add(PlayersListed(source=reading.source, players=players))
    by_date: dict[str, list[GivenOrder]] = defaultdict(list)
    for planned in listed.directives:
        one, planned.id = planned.directive, command.number("o")
        player, fields = people.admit(one.player), dict(one.fields)
        given = GivenOrder(
            id=planned.id, kind=one.kind, player=player, fields=fields, line=one.line
        )
        by_date[one.date].append(given)
    for date, of_date in by_date.items():
        command.add(
            OrdersGiven(pool=pool.name, date=date, file=reading.file, orders=tuple(of_date))
        )
    if listed.supplied:
        spans = SpanSet.of(listed.supplied).spans
        command.add(
            RecordsSupplied(
                pool=pool.name, source=reading.source, format=reading.format, orders=spans
            )
        )


class _PoolWriter:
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

    def _amend(self, changes: Iterable[Change]) -> None:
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
