"""Settle which games of one file are one event."""

import datetime as dt
import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import chain
from operator import attrgetter
from typing import NamedTuple

from ledger.readers.records import EventRecord, GameRecord
from projections.competitions.stages import knockout_order

_LONGEST_DELAY = dt.timedelta(days=120)  # of a postponed game, after the event's last
_LONGEST_BREAK = dt.timedelta(days=200)  # between the stages of a cup
_LONGEST_PAUSE = dt.timedelta(hours=3)  # in a night's play


class Heading(NamedTuple):
    """What a row says of its event."""

    name: str
    id: str
    date: str


def group_events(days: Mapping[Heading, list[GameRecord]]) -> list[EventRecord]:
    """Return the events, in the order of the ledger's ids (e31) or else as they appear."""
    series: dict[tuple[str, str, str], dict[str, list[GameRecord]]] = {}
    names: dict[int, str] = {}
    for heading, games in days.items():
        name = " ".join(heading.name.split())
        key = heading.id, "" if heading.id else name.casefold(), "" if name else heading.date
        series.setdefault(key, {}).setdefault(heading.date, []).extend(games)
        names[games[0].line] = name

    events = []
    for (event_id, _, _), by_date in series.items():
        in_order = [by_date[date] for date in sorted(by_date)]
        for run in [in_order] if event_id else _runs(in_order):
            games = sorted(chain.from_iterable(run), key=attrgetter("line"))
            event = EventRecord(names[games[0].line], games, line=games[0].line)
            events.append((_place(event_id), event.line, event))
    return [event for *_, event in sorted(events, key=lambda found: found[:2])]


def _runs(days: list[list[GameRecord]]) -> Iterator[list[list[GameRecord]]]:
    """Divide the days that have one event name into events."""
    if len(days) == 1:
        yield days
        return
    run = _Run()
    for games in days:
        if run.days and not run.goes_on_with(games):
            yield run.days
            run = _Run()
        run.add(games)
    yield run.days


class _Run:
    """The days of one event so far."""

    def __init__(self) -> None:
        self.days: list[list[GameRecord]] = []
        self._last_round = 0
        self._seats: set[tuple[object, str]] = set()
        self._days_seated = 0
        self._furthest = -math.inf

    def add(self, games: list[GameRecord]) -> None:
        self.days.append(games)
        self._last_round = max(self._last_round, *map(attrgetter("round"), games))

    def goes_on_with(self, games: list[GameRecord]) -> bool:
        """Whether a later day has the next rounds or stage, a postponed game, or the same night."""
        rounds = {game.round for game in games} - {0}
        if 0 < self._last_round < min(rounds, default=0):
            return True
        pause = _moment(games, min) - _moment(self.days[-1], max)
        if stages := set(map(_stage, games)) - {""}:
            has_room, reached = self._has_room(games), sorted(map(_how_far, stages))
            is_whole_cup = len(stages) > 1 and reached[0] < self._furthest
            is_later = reached[-1] >= self._furthest and not is_whole_cup
            return pause <= _LONGEST_BREAK and has_room and is_later
        if not rounds:
            return pause <= _LONGEST_PAUSE and all(game.time for game in (*games, *self.days[-1]))
        is_whole_event = 1 in rounds and len(rounds) > 1 and len(games) > len(_players(games)) / 2
        may_be_late = self._last_round > 0 and pause <= _LONGEST_DELAY and not is_whole_event
        return may_be_late and self._has_room(games)

    def _has_room(self, games: list[GameRecord]) -> bool:
        """Whether none of these players has had a game in its round already."""
        for day in self.days[self._days_seated :]:
            self._seats.update(_seats(day))
            self._furthest = max(self._furthest, *(_how_far(_stage(game)) for game in day))
        self._days_seated = len(self.days)
        return self._seats.isdisjoint(_seats(games))


def _seats(games: list[GameRecord]) -> Iterator[tuple[object, str]]:
    for game in games:
        if game.round:
            yield from (((game.round, _stage(game)), name) for name in _players([game]))


def _players(games: list[GameRecord]) -> set[str]:
    people = (person for game in games for person in (game.player1, game.player2) if person)
    return {person.name.casefold() or person.id for person in people}


def _stage(game: GameRecord) -> str:
    return dict(game.details).get("stage", "")


@lru_cache(maxsize=256)
def _how_far(stage: str) -> float:
    """Return a number that rises from the groups to the final."""
    return knockout_order(stage) or -math.inf


def _moment(games: list[GameRecord], pick: Callable[[Iterable[str]], str]) -> dt.datetime:
    time = pick(game.time for game in games) or "00:00"
    return (
        dt.datetime.fromisoformat(f"{games[0].date} {time}") if games[0].date else dt.datetime.min
    )


def _place(event_id: str) -> tuple[int, int]:
    ours = re.fullmatch(r"e([0-9]{1,18})", event_id)
    return (0, int(ours[1])) if ours else (1, 0)
