"""A reading's events, checked against the pool's rules and with people as keys."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import count

from ledger.columns import new_game
from ledger.importing.directory import Directory
from ledger.names import tidy
from ledger.readers.cells import Memo
from ledger.readers.records import EventRecord, Notice, Person, Problem, Reading
from ledger.views.fold import in_order
from ledger.views.view import Pool
from projections.history import NOBODY, Event, Game, Row
from projections.parameters import Check, suggest
from projections.system import Finding, Unfit, checked
from projections.words import render

_Stated = tuple[str, str, str, tuple[tuple[str, str], ...]]
_Outcome = tuple[str, tuple[str, ...]] | Unfit

_REMEMBERED = 50_000
"""Games that state the same are checked once. With outside ratings, hardly any two do."""


def check_fields(fields: Mapping[str, str], checks: Mapping[str, Check]) -> dict[str, str]:
    """Each in its stored spelling; "" stays "". Raises Unfit."""
    for field in fields.keys() - checks.keys():
        near = suggest(field, checks) or f" There are: {', '.join(checks)}."
        raise Unfit("field", f'there is no field "{field}" here.{near}')
    return {
        field: value and checked(field, tidy(value), checks[field])
        for field, value in fields.items()
    }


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
        self.directory, self.merged, self.given = directory, merged, given
        self.keys: dict[Person | None, int] = {None: NOBODY}
        self.keys.update(keys.items())
        self.dropped = 0
        """Good records that went with a bad event, less the problems that counted none."""
        self._games: dict[int, Memo[_Stated, _Outcome]] = {}
        self._values: dict[tuple[str, str, str], str] = {}
        self._ids = count(1)
        self._said: set[str] = set()

    def events(self) -> Iterator[Event]:
        """The reading's events are used up on the way, to make room."""
        records = self.reading.events[::-1]
        self.reading.events = []
        while records:
            record = records.pop()
            event = self._with_rows(record) if record.rows else self._with_games(record)
            if event and event.records:
                yield event
        self._games.clear()  # they refer back to this object, and the cycle collector is off
        if unused := ", ".join(sorted(self._said.difference(self.system.game_fields))):
            self.reading.notices.append(Notice(0, f"{self.system.name} has no use for: {unused}"))

    def _bad(self, line: int, cause: str, message: str) -> None:
        self.reading.problems.append(Problem(line, cause, message))

    def _with_games(self, record: EventRecord) -> Event:
        games: list[Game] = []
        keys, merged, ids, file, day = self.keys, self.merged, self._ids, self.reading.file, None
        for line, date, time, round_, first, second, score1, score2, status, said in record.games:
            if date != day:
                day, outcomes = date, self._outcomes_under(self.pool.timeline.rules(date))
            outcome = outcomes[score1, score2, status, said]
            one, two = keys[first], keys[second]
            if isinstance(outcome, Unfit):
                self._bad(line, outcome.cause, str(outcome))
            elif one == two or (merged and merged.get(one, one) == merged.get(two, two)):
                name = self.directory.name(one)
                self._bad(line, "player", f"both sides are one person, {name}: correct one name")
            else:
                status, details = outcome
                game = (
                    next(ids), date, time, round_, one, two,
                    score1, score2, status, details, file, line,
                )  # fmt: skip
                games.append(new_game(game))
        event = in_order(Event(0, tidy(record.name), ""), games)
        if games and (errors := self._errors(event, record.line)):
            bad = {finding.record for finding in errors}
            return in_order(event, [] if 0 in bad else [g for g in games if g.id not in bad])
        return event

    def _outcomes_under(self, rules: object) -> Memo[_Stated, _Outcome]:
        if id(rules) not in self._games:
            self._games[id(rules)] = Memo(partial(self._check_game, rules), _REMEMBERED)
        return self._games[id(rules)]

    def _check_game(self, rules: object, stated: _Stated) -> _Outcome:
        score1, score2, status, said = stated
        details = dict(said)
        self._said.update(details)
        if self.given:
            details = {**self.given, **details}
        try:
            return self.system.check_game(score1, score2, status, details, rules)
        except Unfit as error:
            return error.with_traceback(None)

    def _with_rows(self, record: EventRecord) -> Event | None:
        """An event goes whole if one of its entries is bad: the size of the field sets awards."""
        system, problems = self.system, len(self.reading.problems)
        if not system.row_fields:
            self._bad(record.line, "layout", f"{system.name} rates games, and this is none")
            return None
        given = {key: value for key, value in self.given.items() if key in system.event_fields}
        event = Event(0, tidy(record.name), record.date)
        whole, rows = True, []
        try:
            details = check_fields({**given, **record.details}, system.event_fields)
            event = replace(event, details={k: v for k, v in details.items() if v})
        except Unfit as error:
            self._bad(record.line or record.rows[0].line, error.cause, str(error))
            whole = False
        for line, kind, people, fields in record.rows:
            try:
                stored = {f: self._value(kind, f, value) for f, value in fields.items() if value}
            except Unfit as error:
                self._bad(line, error.cause, str(error))
                whole = whole and kind != system.counted_row
                continue
            players = tuple([self.keys[person] for person in people])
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

    def _value(self, kind: str, field: str, value: str) -> str:
        key = (kind, field, value)
        if key not in self._values:
            self._values[key] = check_fields({field: value}, self.system.row_fields[kind])[field]
        return self._values[key]

    def _errors(self, event: Event, line: int) -> list[Finding]:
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
