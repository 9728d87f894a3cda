"""A small ledger in memory. After every day it forgets all that is not saved as JSON."""

import json
from dataclasses import asdict
from decimal import Decimal
from itertools import count

from ledger.readers.files import read_files
from ledger.readers.records import Options
from projections.core.book import Account, Book, StoredStep
from projections.core.history import Directive, Event, Row
from projections.core.timeline import RuleChange, Timeline, play
from projections.core.words import render
from projections.masterpoints import Nbf
from projections.masterpoints.points import KINDS
from tests.support import ROOT

EXAMPLES = ROOT / "examples/bridge/tables"
NBF = Nbf()


def stored(fields, checks):
    return {key: checks[key](str(value)) for key, value in fields.items()}


def ranked(entries, group="", first=1, size=2):
    """Entries in order of place. The first player of the third in group B is "B3"."""
    return [
        (
            "entry",
            [f"{group}{place}{mark}" for mark in ("", "b", "c", "d")[:size]],
            {"entry": f"{group}{place}", "place": place} | ({"group": group} if group else {}),
        )
        for place in range(first, first + entries)
    ]


def teams(entries, group=""):
    return ranked(entries, group, size=4)


def match(home, away, **fields):
    result = {} if {"imps_home", "vp_home", "winner"} & set(fields) else {"winner": home}
    return "match", [], {"match": f"{home}-{away}", "home": home, "away": away, **result, **fields}


class Federation:
    def __init__(self, **values):
        self.ids, self.people = count(1), {}
        self.events, self.directives, self.changes = [], [], []
        self.set(values)

    def set(self, values, date=""):
        parameters = {NBF.parameter(key, "2015"): value for key, value in values.items()}
        checked = {each.key: each.check(str(value)) for each, value in parameters.items()}
        self.changes.append(RuleChange(date, checked))
        self.timeline = Timeline(NBF, "2015", self.changes)
        return self

    def key(self, name):
        return self.people.setdefault(name, len(self.people) + 1)

    def words(self, text):
        return render(text, lambda key: list(self.people)[key - 1])

    def add(self, rows, date="2016-10-03", name="", revised=(), **details):
        number = next(self.ids)
        rows = [
            Row(
                next(self.ids),
                kind,
                tuple(map(self.key, players)),
                stored(fields, NBF.row_fields[kind]),
                "",
                0,
            )
            for kind, players, fields in rows
        ]
        details = stored(details, NBF.event_fields)
        name = name or f"Event {number}"
        self.events.append(Event(number, name, date, (), {}, rows, details, frozenset(revised)))
        return self

    def read(self, path):
        for reading in read_files([path], Options()):
            assert reading.problems == []
            for event in reading.events:
                rows = [
                    (row.kind, [each.id or each.name for each in row.players], row.fields)
                    for row in event.rows
                ]
                self.add(rows, event.date, event.name, **event.details)
        return self

    def grant(self, name, points, kind="national", date="", **more):
        fields = NBF.check_directive("grant", {"kind": kind, "points": str(points), **more}, None)
        self.directives.append(
            Directive(next(self.ids), "grant", date, self.key(name), fields, "", 0)
        )
        return self

    def findings(self):
        return [
            (finding.error, self.words(finding.text))
            for event in self.events
            for finding in NBF.check_event(event, self.timeline.rules(event.date))
        ]

    def rate(self):
        saved, self.steps, self.shared = {}, {}, "{}"
        self.warnings, self.unrated = [], {}
        for date in sorted({each.date for each in (*self.events, *self.directives)}):
            events = [event for event in self.events if event.date == date]
            directives = [directive for directive in self.directives if directive.date == date]
            present = {directive.player for directive in directives}.union(
                *(e.players() for e in events)
            )
            book = Book()
            book.shared = json.loads(self.shared)
            book.accounts = {key: Account(**json.loads(saved[key])) for key in present & set(saved)}
            play(book, self.timeline, events, directives)
            assert set(book) == present
            for key, account, steps in book.close():
                saved[key] = json.dumps(asdict(account))
                self.steps.setdefault(key, []).extend(
                    StoredStep(*step) for step in json.loads(json.dumps(steps))
                )
            self.shared = json.dumps(book.shared, sort_keys=True)
            self.warnings += [self.words(text) for _, text in book.warnings]
            self.unrated |= book.unrated
        self.accounts = {
            name: Account(**json.loads(saved[key])) for name, key in self.people.items()
        }
        return self

    def points(self, name):
        """Club, district and national points."""
        columns = NBF.columns(self.accounts[name])
        return " ".join(str(columns[f"{kind}_points"]) for kind in KINDS)

    def total(self, name):
        return Decimal(self.accounts[name].rating).scaleb(-NBF.places)

    def workings(self, name):
        events, key = {event.id: event for event in self.events}, self.people[name]
        return [
            NBF.working(key, step, events.get(step.event), self.timeline.rules(step.date))
            for step in self.steps[key]
        ]

    def explain(self, name):
        lines = (line for working in self.workings(name) for line in working.lines)
        return "\n".join(f"{line.clause} {self.words(line.text)}".strip() for line in lines)
