"""One import: its files in turn, each against what the ledger and the files before it hold."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

from ledger.command import Command
from ledger.errors import Refused, cite
from ledger.importing.differences import Comparer, Divergence
from ledger.importing.directory import Directory
from ledger.importing.holdings import Holdings
from ledger.importing.intake import Intake
from ledger.importing.known_games import GameMatcher
from ledger.importing.known_rows import RowMatcher
from ledger.importing.listed_players import PlayerLists, orders_in
from ledger.importing.past import PastImports
from ledger.importing.placing import event_to_join
from ledger.importing.plan import Plan
from ledger.importing.recording import tournament_fact
from ledger.importing.request import ImportRequest
from ledger.importing.sanity import odd_dates
from ledger.readers.files import GivenFile, read_files
from ledger.readers.records import Notice, Problem, Reading
from ledger.results import Difference, Imported
from ledger.session import Session
from ledger.store.facts import Amendment, RecordsAmended, RecordsSupplied
from ledger.store.spans import SpanSet
from ledger.views.amendments import Record, players_of
from ledger.views.lookup import choose_pool
from ledger.views.view import Pool
from projections.core.history import Event, Game, Row
from projections.core.messages import Message


def prepare_import(
    session: Session, files: Sequence[GivenFile], request: ImportRequest
) -> Callable[[Command], Imported]:
    """Read the files, and return the write that imports them. It can be run more than once."""
    from ledger.importing.report import import_readings

    session.progress("Reading", 0, 0)
    readings = list(read_files(files, request.options))
    fields = request.options.fields
    asked = Request(
        request.system, request.pool, fields, request.skip_bad, request.update, request.source
    )

    def work(command: Command) -> Imported:
        copies = (replace(r, problems=[*r.problems], notices=[*r.notices]) for r in readings)
        return import_readings(command, copies, asked)

    return work


@dataclass(frozen=True)
class Request:
    system: str | None
    pool: str | None
    fields: Mapping[str, str]
    skip_bad: bool
    update: bool
    source: str | None


@dataclass
class Taken:
    """What became of one reading."""

    reading: Reading
    pool: Pool | None = None
    events: int = 0
    added: int = 0
    known: int = 0
    dropped: int = 0
    written: list[int] = field(default_factory=list)  # the events that it added to
    grown: set[int] = field(default_factory=set)  # those of them that were held before
    matched: set[int] = field(default_factory=set)
    superseded: bool = False  # an older version of its file, whose differences are no news

    @property
    def skipped(self) -> int:
        rows = {problem.line for problem in self.reading.problems if problem.line}
        return 0 if self.reading.unreadable else len(rows) + self.dropped


def _needs(reading: Reading) -> str:
    """What a pool must take, for a file that does not say which game it is of."""
    if any(event.games for event in reading.events):
        return "games"
    return next((kind for record in reading.players for kind, _ in orders_in(record)), "")


class Importer:
    def __init__(self, command: Command, request: Request) -> None:
        self.command, self.request, self.view = command, request, command.view
        self.directory = Directory(command)
        self.taken: list[Taken] = []
        self.differences: list[Difference] = []
        self._holdings: dict[str, Holdings] = {}
        self._lists: dict[str, PlayerLists] = {}
        self._past = PastImports(self.view)

    def run(self, readings: Iterable[Reading]) -> None:
        waiting: list[Reading] = []  # until a later file says which game this is
        for reading in readings:
            self.view.progress(f"Reading {reading.file}", 0, 0)
            reading.source = self.request.source or reading.source
            waiting.append(reading)
            if system := self.request.system or reading.system:
                for held_back in waiting:
                    self._take(held_back, system)
                waiting.clear()
            elif self._has_pool(reading):
                self._take(waiting.pop(), None)
        for reading in waiting:
            self._take(reading, None)
        self._look_for_gone()
        self.directory.store()
        self._holdings.clear()

    def _has_pool(self, reading: Reading) -> bool:
        try:
            return bool(choose_pool(self.command.pools, self.request.pool, needs=_needs(reading)))
        except Refused:
            return False

    def _take(self, reading: Reading, system: str | None) -> None:
        taken = Taken(reading)
        self.taken.append(taken)
        reading.notices += [Notice(min(d.lines, default=0), d.message) for d in reading.doubts]
        if not (reading.events or reading.players):
            return
        if reading.system and reading.system != (system or "").casefold():
            message = Message(
                "other-system",
                "this is a file for {theirs}, not {ours}: leave out {option:system}",
                theirs=reading.system,
                ours=system,
            )
            reading.problems.append(Problem(0, "system", message))
            return
        try:
            pool = taken.pool = self.command.pool(self.request.pool, system, needs=_needs(reading))
        except Refused as error:
            raise Refused(error.message.within("{file}: {message}", file=reading.file)) from None
        if versions := self._past.superseded(reading, pool.name):
            taken.superseded = True
            said = (
                "this very file was imported in d{}, and another version of it in d{}, which stands"
                ": to go back to this one, revert that"
            )
            reading.notices.append(Notice(0, said.format(*versions)))
        issuer = self.request.fields.get("issuer", pool.system.issuer).casefold()
        keys = self.directory.resolve(reading, issuer)
        orders: list[int] = []
        if reading.players:
            if pool.name not in self._lists:
                lists = PlayerLists(self.command, pool, self.directory, self.request.update)
                self._lists[pool.name] = lists
            listed = self._lists[pool.name].take(reading, keys, self._past.lines_taken(reading))
            taken.added, taken.known, orders = listed.added, listed.known, listed.supplied
            self.differences += listed.differences
            reading.players = []
        if reading.events:
            intake = Intake(
                reading, pool, self.directory, keys, self.view.merged, self.request.fields
            )
            events = list(intake.events())
            taken.dropped = intake.dropped
            self._take_events(taken, pool, events, set(keys.values()))
        if taken.matched or orders:
            spans, of_rows = SpanSet.of(taken.matched).spans, bool(pool.system.row_fields)
            self.command.add(
                RecordsSupplied(
                    pool=pool.name,
                    source=reading.source,
                    format=reading.format,
                    games=() if of_rows else spans,
                    rows=spans if of_rows else (),
                    orders=SpanSet.of(orders).spans,
                )
            )

    def _take_events(self, taken: Taken, pool: Pool, events: list[Event], keys: set[int]) -> None:
        reading = taken.reading
        if pool.name not in self._holdings:
            self._holdings[pool.name] = Holdings(self.view, pool)
        holdings = self._holdings[pool.name]
        reading.notices += odd_dates(events)
        taken.events = len(events)
        near = [holdings.between(next(iter(e.days), e.date), e.date) for e in events]
        holdings.events({number for numbers in near for number in numbers})
        plans = [
            Plan(event, holdings.events(numbers), sorted(event.records))
            for event, numbers in zip(events, near, strict=True)
        ]
        events.clear()
        matcher = (
            RowMatcher(reading, holdings)
            if pool.system.row_fields
            else GameMatcher(reading, holdings, self.directory)
        )
        matcher.match(plans)
        taken.matched = matcher.taken
        objections = {key: why for key in keys if (why := self.directory.objection(key))}
        comparer = Comparer(holdings, self.directory)
        found: list[Divergence] = []
        for plan in plans:
            found += comparer.of_plan(plan, reading.file, reading.format)
            if objections:
                self._leave_out_doubtful(taken, plan, objections)
            if plan.new and plan.event.games and not plan.into:
                self._place(holdings, plan)
        admit = cache(self.directory.admit)
        plans.reverse()
        while plans:
            self._record(taken, holdings, plans.pop(), admit)
        if not taken.superseded:
            self._settle(holdings, found, apply=self.request.update)

    def _counts(self, pool: Pool, record: Record) -> bool:
        return not isinstance(record, Row) or record.kind == pool.system.counted_row

    def _leave_out_doubtful(self, taken: Taken, plan: Plan, objections: Mapping[int, str]) -> None:
        assert taken.pool
        doubtful = {r.id: r for r in plan.new if objections.keys() & players_of(r)}
        for record in doubtful.values():
            why = next(objections[key] for key in players_of(record) if key in objections)
            taken.reading.problems.append(Problem(record.line, "player", why))
        if doubtful and plan.event.rows:  # the size of the field sets the awards
            entries = sum(self._counts(taken.pool, record) for record in plan.new)
            taken.dropped += entries - len({record.line for record in doubtful.values()})
            plan.new = []
        plan.new = [record for record in plan.new if record.id not in doubtful]

    def _place(self, holdings: Holdings, plan: Plan) -> None:
        homes = Counter(pair.held.event for pair in plan.pairs)
        for home, _ in homes.most_common():
            if plan.event.name and home.current.name and 0 not in home.current.voided:
                plan.into = home
                return
        games = [game for game in plan.new if isinstance(game, Game)]
        plan.into = event_to_join(holdings, plan.event.name, games)

    def _record(
        self, taken: Taken, holdings: Holdings, plan: Plan, admit: Callable[[int], int]
    ) -> None:
        pool, reading = holdings.pool, taken.reading
        for pair in plan.pairs:
            if self._counts(pool, pair.record):
                taken.added += pair.held.reverted
                taken.known += not pair.held.reverted
        if plan.new:
            event = replace(plan.event, id=plan.into.id) if plan.into else plan.event
            fact = tournament_fact(
                self.command, pool, event, plan.new, admit, reading.source, reading.format
            )
            holdings.take(self.command.add(fact))
            entries = (self._counts(pool, record) for record in plan.new)
            taken.added += len(plan.new) if event.games else sum(entries)
            taken.written.append(fact.event)
            if plan.into:
                taken.grown.add(fact.event)

    def _look_for_gone(self) -> None:
        """By source and after every file, since a row may only have moved to another sheet."""
        by_source: dict[tuple[str, str], list[Taken]] = defaultdict(list)
        for taken in self.taken:
            if taken.pool and taken.pool.name in self._holdings and not taken.superseded:
                by_source[taken.pool.name, taken.reading.source].append(taken)
        unsound = {taken.reading.source for taken in self.taken if taken.reading.problems}
        for (pool, source), takens in by_source.items():
            holdings = self._holdings[pool]
            matched = set().union(*(taken.matched for taken in takens))
            gone = list(
                map(Comparer(holdings, self.directory).gone, holdings.left_out(source, matched))
            )
            if gone and self.request.update and source in unsound:
                message = "nothing is voided while the file has bad rows: they may be the ones gone"
                takens[0].reading.notices.append(Notice(0, message))
            self._settle(holdings, gone, apply=self.request.update and source not in unsound)

    def _settle(self, holdings: Holdings, found: Iterable[Divergence], apply: bool) -> None:
        amendments: dict[int, list[Amendment]] = defaultdict(list)
        concerns: dict[int, set[int]] = defaultdict(set)
        for one in found:
            amendment, applied = one.amendment, apply and not one.conflict
            record = f"{holdings.letter}{amendment.record}" if amendment.record else ""
            self.differences.append(
                Difference(
                    kind=one.kind,
                    record=record or f"e{one.event.id}",
                    source=cite(one.file, one.line),
                    text=one.text,
                    conflict=f"d{one.conflict}" if one.conflict else None,
                    applied=applied,
                )
            )
            if applied:
                seats = {seat: self.directory.admit(key) for seat, key in amendment.players.items()}
                amendments[one.event.id].append(amendment.model_copy(update={"players": seats}))
                if amendment.void or seats:
                    concerns[one.event.id].update(
                        players_of(one.event.current.record(amendment.record))
                    )
        for event, changes in amendments.items():
            fact = RecordsAmended(
                pool=holdings.pool.name,
                event=event,
                amendments=tuple(changes),
                imported=True,
                concerns=tuple(sorted(concerns[event] - {0})),
            )
            holdings.take(self.command.add(fact))
