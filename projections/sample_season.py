"""A made-up season for any system of games, the same every time."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count, groupby
from operator import attrgetter
from random import Random
from typing import NamedTuple

from projections.core import (
    NOBODY,
    RATEABLE,
    SEED,
    Directive,
    Event,
    Game,
    RuleViolation,
    days_after,
)
from projections.core.history import BYE, FORFEIT, PLAYED
from projections.core.timeline import Timeline

_PLAYERS = range(1, 13)
_EVENTS = 24
_SCORES = [("1", "0"), ("0", "1"), ("0.5", "0.5"), ("3", "1"), ("0", "2"), ("1", "1")]


class SampleSeason(NamedTuple):
    """All that a pool's rules are given."""

    events: Sequence[Event]
    directives: Sequence[Directive]


def with_games(event: Event, games: Sequence[Game]) -> Event:
    """Return an event with these games, which are in order."""
    days = {date: list(of_day) for date, of_day in groupby(games, attrgetter("date"))}
    return replace(event, date=games[-1].date, games=games, days=days)


def sample_season(
    timeline: Timeline, details: Sequence[Mapping[str, str]], seeds: Sequence[Mapping[str, str]]
) -> SampleSeason:
    """Return tournaments that overlap and span months, with loose games, byes and forfeits."""
    system, chance, ids = timeline.system, Random(1), count(1)
    stated = [
        tuple(system.check_detail(field, one.get(field, "")) for field in system.game_fields)
        for one in details
    ]

    def game(date: str, round_: int, one: int, two: int) -> Iterator[Game]:
        status = BYE if two == NOBODY else FORFEIT if chance.random() < 0.05 else PLAYED
        said, rules = chance.choice(stated), timeline.rules(date)
        for scores in chance.sample(_SCORES, len(_SCORES)) if status in RATEABLE else _SCORES[:1]:
            try:
                stored = system.check_game(*scores, status, said, rules)
            except RuleViolation:
                continue
            yield Game(next(ids), date, "", round_, one, two, *scores, stored, said, "", 0)
            return

    events, date = [], "2024-01-20"
    for number in range(1, _EVENTS + 1):
        date, loose = days_after(date, chance.choice([0, 3, 7, 11, 45])), number % 4 == 0
        field, pause = chance.sample(_PLAYERS, chance.randint(4, 9)), chance.choice([0, 0, 6])
        games: list[Game] = []
        for round_ in range(1, 2 if loose else 5):
            chance.shuffle(field)
            for one, two in zip(field[::2], [*field[1::2], NOBODY], strict=False):
                games += game(days_after(date, pause * (round_ - 1)), round_, one, two)
        if games:
            events.append(with_games(Event(number, "" if loose else f"Cup {number}", ""), games))

    directives = []
    for player in _PLAYERS[:-3] if seeds else ():
        for day in ("", "2024-04-17") if player % 4 == 0 else ("",):
            fields = system.check_directive(SEED, chance.choice(seeds), timeline.rules(day))
            directives.append(
                timeline.in_effect(Directive(next(ids), SEED, day, player, fields, "", 0))
            )
    return SampleSeason(events, directives)
