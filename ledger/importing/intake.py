"""A reading's events, checked against the pool's rules and with people as keys."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import count
from typing import Any

from ledger.importing.directory import Directory
from ledger.readers.parsing.cells import Memo
from ledger.readers.records import EventRecord, Notice, Person, Problem, Reading
from ledger.text.names import tidy
from ledger.views.amendments import in_order
from ledger.views.view import Pool
from projections.core.history import NOBODY, Event, Game, Row
from projections.core.parameters import Check, suggest
from projections.core.system import EventProblem, RuleViolation, System, check_field
from projections.core.words import render

_Said = tuple[tuple[str, str], ...]

_SHARED = 4096
"""So many sets of details are remembered. Pairs of rosters repeat, pairs of ratings do not."""


def check_fields(fields: Mapping[str, str], checks: Mapping[str, Check]) -> dict[str, str]:
    """Each in its stored spelling; "" stays "". Raises RuleViolation."""
    for field in fields.keys() - checks.keys():
        near = suggest(field, checks) or f" There are: {', '.join(checks)}."
        raise RuleViolation("field", f'there is no field "{field}" here.{near}')
    return {
        field: value and check_field(field, tidy(value), checks[field])
        for field, value in fields.items()
    }


def _game_field(system: System[Any], said: tuple[str, str]) -> tuple[int, str] | None:
    """Its place and its stored spelling; None if the system has no use for it."""
    field, value = said
    if field not in system.game_fields:
        return None
    return system.game_fields.index(field), system.check_detail(field, value)


def _row_field(checks: Mapping[str, Check], said: tuple[str, str]) -> tuple[str, str] | None:
    field, value = said
    return (field, check_fields({field: value}, checks)[field]) if value else None


class Intake:
    """Bad rows go to the reading's problems. The records' ids only tell them apart for now."""

    def __init__(
        self,
        reading: Reading,
        pool: Pool,
        directory: Directory,
        keys: Mapping[Person, int],
        merged: Mapping[int, int],
        given: Mapping[str, str],
    ) -> None:
        self.reading, self.pool, self.system = reading, pool, pool.system
        self.directory, self.merged = directory, merged
        usable = {*self.system.game_fields, *self.system.event_fields}
        self._given = {field: value for field, value in given.items() if field in usable}
        self.keys: dict[Person | None, int] = {None: NOBODY}
        self.keys.update(keys.items())
        self.dropped = 0
        """Good records that went with a bad event, less the problems that counted none."""
        self._details: dict[_Said, tuple[str, ...]] = {}
        self._checked = Memo(partial(_game_field, self.system))
        kinds = self.system.row_fields.items()
        self._stored = {kind: Memo(partial(_row_field, checks)) for kind, checks in kinds}
        self._ids = count(1)
        self._unused: set[str] = set()

    def events(self) -> Iterator[Event]:
        """The reading's events are used up on the way, to make room."""
        records = self.reading.events[::-1]
        self.reading.events = []
        while records:
            record = records.pop()
            if record.date_problem:
                self.reading.problems.append(record.date_problem)
                continue
            event = self._with_rows(record) if record.rows else self._with_games(record)
            if event and event.records:
                yield event
        if unused := ", ".join(sorted(self._unused)):
            self.reading.notices.append(Notice(0, f"{self.system.name} has no use for: {unused}"))

    def _bad(self, line: int, cause: str, message: str) -> None:
        self.reading.problems.append(Problem(line, cause, message))

    def _with_games(self, record: EventRecord) -> Event:
        fields = []
        keys, merged, ids, file, day = self.keys, self.merged, self._ids, self.reading.file, None
        check, known = self.system.check_game, self._details.get
        for line, date, time, round_, first, second, score1, score2, status, said in record.games:
            if date != day:
                day, rules = date, self.pool.timeline.rules(date)
            try:
                details = known(said) or self._details_of(said)
                stored = check(score1, score2, status, details, rules)
            except RuleViolation as error:
                self._bad(line, error.cause, error.message)
                continue
            one, two = keys[first], keys[second]
            if one == two or (merged and merged.get(one, one) == merged.get(two, two)):
                name = self.directory.name(one)
                self._bad(line, "player", f"both sides are one person, {name}: correct one name")
                continue
            fields.append((
                next(ids), date, time, round_, one, two,
                score1, score2, stored, details, file, line,
            ))  # fmt: skip
        games = list(map(Game._make, fields))
        event = in_order(Event(0, tidy(record.name), ""), games)
        if games and (errors := self._errors(event, record.line)):
            bad = {finding.record for finding in errors}
            return in_order(event, [] if 0 in bad else [g for g in games if g.id not in bad])
        return event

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
            self._bad(record.line, "layout", f"{system.name} rates games, and this is none")
            return None
        event = Event(0, tidy(record.name), record.date)
        whole, rows = True, []
        try:
            details = check_fields({**self._given, **record.details}, system.event_fields)
            event = replace(event, details={k: v for k, v in details.items() if v})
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
            bad = {finding.record for finding in self._errors(event, record.line)}
            if not bad:
                return event
            whole = bad.isdisjoint({0, *entries})
            rows = [row for row in rows if row.id not in bad]
        counted = sum(row.kind == system.counted_row for row in record.rows)
        self.dropped += counted - (len(self.reading.problems) - problems)
        return None

    def _errors(self, event: Event, line: int) -> list[EventProblem]:
        """Report what the rules find in an event. Its warnings count once it has no errors."""
        findings = self.system.check_event(event, self.pool.timeline.rules(event.date))
        if not findings:
            return []
        lines = {record.id: record.line for record in event.records}
        errors = [finding for finding in findings if finding.error]
        for finding in errors or findings:
            where = lines.get(finding.record) or line or min(lines.values(), default=0)
            text = render(finding.text, self.directory.name)
            if finding.error:
                self._bad(where, finding.cause, text)
            else:
                self.reading.notices.append(Notice(where, text))
        return errors
