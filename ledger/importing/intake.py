"""A file's events, checked against the pool's rules and with people as keys."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import islice
from operator import attrgetter
from typing import Any

from ledger.importing.directory import Directory
from ledger.importing.existing import ExistingRecords
from ledger.importing.plan import FileOutcome, IncomingEvent
from ledger.importing.seasons import by_season
from ledger.readers.parsing.cells import Memo
from ledger.readers.records import EventRecord, GameRecord, Notice, Person, Problem
from ledger.store.facts import FREE_FIELDS
from ledger.text.names import tidy
from ledger.views.amendments import in_order
from ledger.views.untouched import days_of
from projections.core.columns import GameColumns
from projections.core.history import END_OF_TIME, NOBODY, Event, Game, Row
from projections.core.messages import Message, from_working, there_are
from projections.core.parameters import Check, suggest
from projections.core.system import EventProblem, RuleViolation, System, check_field

_Said = tuple[tuple[str, str], ...]

_SHARED = 4096
"""So many sets of details are remembered. Pairs of rosters repeat, pairs of ratings do not."""
_ORDER_OF_PLAY = attrgetter("date", "round")


def check_fields(fields: Mapping[str, str], checks: Mapping[str, Check]) -> dict[str, str]:
    """Return each field in its stored spelling; "" stays "". Raises RuleViolation."""
    for field in fields.keys() - checks.keys():
        near = suggest(field, checks) or there_are(checks)
        unknown = Message(
            "unknown-field", 'there is no field "{name}" here.{near}', name=field, near=near
        )
        raise RuleViolation("field", unknown)
    return {
        field: value and check_field(field, tidy(value), checks[field])
        for field, value in fields.items()
    }


def _game_field(
    system: System[Any], kept: Callable[[str, str], str], said: tuple[str, str]
) -> tuple[int, str] | None:
    """Return a field's place and its stored spelling, or None if the system has no use for it."""
    field, value = said
    if field not in system.game_fields:
        return None
    return system.game_fields.index(field), kept(field, system.check_detail(field, value))


def _let_go(record: EventRecord) -> None:
    """Free what was taken in, a third of a large import's memory. Clubs are noted later."""
    record.games = []
    record.rows = [row for row in record.rows if any(one.club for one in row.players)]


class Intake:
    """Takes in one file. Its bad rows go to its reading's problems."""

    def __init__(
        self, file: FileOutcome, directory: Directory, existing: ExistingRecords, ids: Iterator[int]
    ) -> None:
        assert file.pool
        self.file, self.reading, self.pool, self.system = (
            file,
            file.reading,
            file.pool,
            file.pool.system,
        )
        self.directory, self._existing = directory, existing
        usable = {*self.system.game_fields, *self.system.event_fields}
        self._given = {name: value for name, value in file.options.fields.items() if name in usable}
        self.keys: dict[Person | None, int] = {None: NOBODY}
        self.keys.update(file.keys.items())
        self._details: dict[_Said, tuple[str, ...]] = {}
        self._checked = Memo(partial(_game_field, self.system, self._kept))
        kinds = self.system.row_fields.items()
        self._stored = {kind: Memo(partial(self._row_field, checks)) for kind, checks in kinds}
        self._ids = ids
        self._unused: set[str] = set()

    def events(self) -> Iterator[IncomingEvent]:
        """Yield each event that has a good record."""
        files = {self.reading.file: self.file}
        if self.reading.format == "games" and (known := self._existing.competitions):
            self.reading.events = by_season(self.reading.events, known, self.pool.name)
        for record in self.reading.events:
            if record.date_problem and not record.games:
                self.reading.problems.append(record.date_problem)
                continue
            event = self._with_rows(record) if record.rows else self._with_games(record)
            if not self.directory.contested:  # whose findings cite them
                _let_go(record)
            if event and event.records:
                guessed = frozenset(record.guessed if event.games else ())
                incoming = IncomingEvent(event, files, guessed, speed=record.speed)
                if record.date_problem:
                    incoming.guessed |= {"date"}
                    incoming.date_problems = {self.reading.file: record.date_problem}
                    incoming.possible_dates = record.possible_dates
                yield incoming
        if self._unused and self.reading.format == "games":
            unused = Message(
                "fields-unused",
                "{system} has no use for: {fields}",
                system=self.system.name,
                fields=", ".join(sorted(self._unused)),
            )
            self.reading.notices.append(Notice(0, unused))

    def _row_field(
        self, checks: Mapping[str, Check], said: tuple[str, str]
    ) -> tuple[str, str] | None:
        field, value = said
        return (
            (field, self._kept(field, check_fields({field: value}, checks)[field]))
            if value
            else None
        )

    def _kept(self, field: str, value: str) -> str:
        kept = self._existing.as_erased(value) if field in FREE_FIELDS else value
        if kept != value:
            self.reading.erased[value] = kept
        return kept

    def _bad(self, line: int, cause: str, message: str) -> None:
        self.reading.problems.append(Problem(line, cause, message))

    def _with_games(self, record: EventRecord) -> Event:
        name = self._kept("name", tidy(record.name))
        good, statuses, details = self._checked_games(record)
        if not good:
            return Event(0, name, "")
        lines, dates, times, rounds, ones, twos, scores1, scores2, *_ = zip(*good, strict=True)
        key = self.keys.__getitem__
        games = GameColumns(
            id=tuple(islice(self._ids, len(good))),
            date=dates,
            time=times,
            round=rounds,
            player1=tuple(map(key, ones)),
            player2=tuple(map(key, twos)),
            score1=scores1,
            score2=scores2,
            status=statuses,
            details=list(zip(*details, strict=True)),
            file=(self.reading.file,) * len(good),
            line=lines,
        )
        event = Event(0, name, dates[-1], games, days_of(games))
        if errors := self._errors(event, record.line):
            bad = {error.record for error in errors}
            return in_order(event, [] if 0 in bad else [g for g in games if g.id not in bad])
        return event

    def _checked_games(
        self, record: EventRecord
    ) -> tuple[list[GameRecord], list[str], list[tuple[str, ...]]]:
        """Return the good rows in order of play, with the status and details to be stored."""
        good, statuses, all_details = [], [], []
        timed = record.speed and "speed" in self.system.game_fields and "speed" not in self._given
        speed: _Said = (("speed", record.speed),) if timed else ()
        check, known, day = self.system.check_game, self._details.get, None
        for row in sorted(record.games, key=_ORDER_OF_PLAY):
            line, date, time, round_, first, second, score1, score2, status, said = row
            if date != day:
                day, rules = date, self.pool.timeline.rules(date or END_OF_TIME)
            said = speed + said if speed else said
            try:
                details = known(said) or self._details_of(said)
                try:
                    status = check(score1, score2, status, details, rules)
                except RuleViolation:  # what the row lacks, its competition may give
                    one, two = self.keys[first], self.keys[second]
                    game = Game(
                        0, date, time, round_, one, two, score1, score2, status, details, "", 0
                    )
                    rated = self._existing.as_rated(record.name, game)
                    status = check(score1, score2, status, rated.details, rules)
            except RuleViolation as error:
                self._bad(line, error.cause, error.message)
            else:
                good.append(row)
                statuses.append(status)
                all_details.append(details)
        return good, statuses, all_details

    def _details_of(self, said: _Said) -> tuple[str, ...]:
        """What a row says, or else the officer, in the system's order. Raises RuleViolation."""
        values = [""] * len(self.system.game_fields)
        for pair in {**self._given, **dict(said)}.items() if self._given else said:
            if found := self._checked[pair]:
                values[found[0]] = found[1]
            else:
                self._unused.add(pair[0])
        details = tuple(values)
        if len(self._details) < _SHARED:
            self._details[said] = details
        return details

    def _with_rows(self, record: EventRecord) -> Event | None:
        """An event goes whole if one of its entries is bad: the size of the field sets awards."""
        system, problems = self.system, len(self.reading.problems)
        if not system.row_fields:
            no_game = Message(
                "not-a-game",
                "{system} rates games, and this is none: import it into another pool",
                system=system.name,
            )
            self._bad(record.line, "layout", no_game)
            return None
        event = Event(0, self._kept("name", tidy(record.name)), record.date)
        whole, rows = True, []
        try:
            details = check_fields({**self._given, **record.details}, system.event_fields)
            event = replace(event, details={k: self._kept(k, v) for k, v in details.items() if v})
        except RuleViolation as error:
            self._bad(record.line or record.rows[0].line, error.cause, error.message)
            whole = False
        for line, kind, people, fields in record.rows:
            try:
                stored = dict(filter(None, map(self._stored[kind].__getitem__, fields.items())))
            except RuleViolation as error:
                self._bad(line, error.cause, error.message)
                whole = whole and kind != system.counted_row
                continue
            players = tuple(map(self.keys.__getitem__, people))
            rows.append(Row(next(self._ids), kind, players, stored, self.reading.file, line))
        entries = {row.id for row in rows if row.kind == system.counted_row}
        while whole:
            event = replace(event, rows=rows)
            bad = {problem.record for problem in self._errors(event, record.line)}
            if not bad:
                return event
            whole = bad.isdisjoint({0, *entries})
            rows = [row for row in rows if row.id not in bad]
        counted = sum(row.kind == system.counted_row for row in record.rows)
        self.file.dropped += counted - (len(self.reading.problems) - problems)
        return None

    def _errors(self, event: Event, line: int) -> list[EventProblem]:
        """Report what the rules find in an event. Its warnings count once it has no errors."""
        problems = self.system.check_event(
            event, self.pool.timeline.rules(event.date or END_OF_TIME)
        )
        if not problems:
            return []
        lines = {record.id: record.line for record in event.records}
        errors = [problem for problem in problems if problem.error]
        for problem in errors or problems:
            where = lines.get(problem.record) or line or min(lines.values(), default=0)
            text = from_working(problem.cause, problem.text, self.directory.name)
            if problem.error:
                self._bad(where, problem.cause, text)
            else:
                self.reading.notices.append(Notice(where, text))
        return errors
