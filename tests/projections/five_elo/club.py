"""A small driver for 5ELO that, like a ledger, keeps nothing between days but JSON."""

import csv
import json
from collections import defaultdict
from itertools import count
from pathlib import Path

from projections.core.book import Account, Book, StoredStep
from projections.core.history import BYE, NOBODY, PLAYED, Directive, Event, Game
from projections.core.timeline import RuleChange, Timeline, play
from projections.core.words import render
from projections.five_elo import FiveElo

SYSTEM = FiveElo()
DAY = "2024-03-01"


def through_json(value):
    return json.loads(json.dumps(value))


def checked_game(score1, score2, status, said, rules):
    details = tuple(SYSTEM.check_detail(field, said.get(field, "")) for field in SYSTEM.game_fields)
    return SYSTEM.check_game(score1, score2, status, details, rules), details


class Club:
    def __init__(self, seeds=(), **rules):
        values = {key: SYSTEM.parameter(key, "1").check(str(rules[key])) for key in rules}
        self.timeline = Timeline(SYSTEM, "1", [RuleChange("", values)])
        self.rules = self.timeline.rules("")
        self.keys = {None: NOBODY}
        self.ids = count(1)
        self.recorded = defaultdict(list)
        self.orders = []
        for name, rating in dict(seeds).items():
            self.seed(name, rating)

    @classmethod
    def from_folder(cls, folder: Path):
        club = cls({row["name"]: row["rating"] for row in rows(folder / "players.csv")})
        for row in rows(folder / "games.csv"):
            one, two, result = row.pop("player1"), row.pop("player2"), row.pop("result")
            club.game(one, two, result, batch=row["date"], round=int(row.pop("round")), **row)
        return club

    def key(self, name):
        return self.keys.setdefault(name, len(self.keys))

    def order(self, kind, date, name=None, **fields):
        fields = SYSTEM.check_directive(kind, {key: str(fields[key]) for key in fields}, self.rules)
        self.orders.append(Directive(next(self.ids), kind, date, self.key(name), fields, "", 0))

    def seed(self, name, rating, date=""):
        self.order("seed", date, name, rating=rating)

    def game(self, one, two, result="1-0", *, event="Blitz", date=DAY, batch=0, **more):
        time, number = more.pop("time", ""), more.pop("round", 0)
        status = more.pop("status", PLAYED if two else BYE)
        scores = result.replace("½", "0.5").split("-")
        details = {field: str(value) for field, value in more.items()}
        status, details = checked_game(*scores, status, details, self.rules)
        players = self.key(one), self.key(two)
        game = Game(next(self.ids), date, time, number, *players, *scores, status, details, "", 0)
        self.recorded[event, batch].append(game)
        return game

    def events(self):
        events = []
        for number, ((name, _), games) in enumerate(self.recorded.items(), 1):
            games = sorted(games, key=lambda game: (game.date, game.round))
            days = defaultdict(list)
            for game in games:
                days[game.date].append(game)
            events.append(Event(number, name, games[-1].date, games, dict(days)))
        return events

    def rate(self):
        events = self.events()
        dates = {date for event in events for date in event.days}
        saved, shared = {}, {}
        self.steps = defaultdict(list)
        self.warnings, self.unrated, self.forecasts = [], {}, []
        for date in sorted(dates | {order.date for order in self.orders}):
            book = self._resume(saved, shared)
            book.forecasts = self.forecasts
            play(book, self.timeline, events, self.orders, date, date)
            for player, account, steps in book.close():
                state = account.rating, account.games, account.last, account.extra
                saved[player] = json.dumps(state)
                self.steps[player] += [StoredStep(*step) for step in through_json(steps)]
            shared = through_json(book.shared)
            self.warnings += [(event, self.words(text)) for event, text in book.warnings]
            self.unrated.update(book.unrated)
        self.book = self._resume(saved, shared)
        return self

    def _resume(self, saved, shared):
        book = Book()
        book.accounts = {player: Account(*json.loads(state)) for player, state in saved.items()}
        book.shared = shared
        return book

    def account(self, name):
        return self.book[self.keys[name]]

    def ratings(self, *names):
        return [self.account(name).rating for name in names]

    def kinds(self, name):
        return [step.kind for step in self.steps[self.keys[name]]]

    def words(self, text):
        return render(text, list(self.keys).__getitem__)

    def lines(self, lines):
        return [f"{line.clause} {self.words(line.text)}".strip() for line in lines]

    def working(self, name, index=-1):
        step = self.steps[self.keys[name]][index]
        event = self.events()[step.event - 1] if step.event else None
        return SYSTEM.working(self.keys[name], step, event, self.timeline.rules(step.date))

    def explain(self, name, index=-1):
        return self.lines(self.working(name, index).lines)

    def cells(self, table):
        return [[self.words(cell) for cell in row] for row in (table.header, *table.rows)]


def rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))
