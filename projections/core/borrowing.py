"""One system's games as another system reads them."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import groupby
from operator import attrgetter
from typing import Any

from projections.core.forecasts import HALF, WHOLE, outcome
from projections.core.history import RATEABLE, UNFIT, Event, Game
from projections.core.system import RuleViolation, System
from projections.core.timeline import Timeline

_PLAIN_SCORES = {WHOLE: [("1", "0")], 0: [("0", "1")], HALF: [("0.5", "0.5"), ("1", "1")]}


def borrowed(event: Event, lender: System[Any], timeline: Timeline) -> Event:
    """Return an event that was stored under `lender`, as the rules of `timeline` take it.

    Fields go by name. A score that those rules do not know counts as its win, draw or loss.
    """
    if lender is timeline.system or not event.games:
        return event
    games = [_game(game, lender, timeline) for game in event.games]
    days = {date: list(of_day) for date, of_day in groupby(games, attrgetter("date"))}
    return replace(event, games=games, days=days)


def _game(game: Game, lender: System[Any], timeline: Timeline) -> Game:
    system = timeline.system
    details = _details(game.details, lender, system)
    if details is None:
        status = UNFIT if game.status in RATEABLE else game.status
        return game._replace(details=("",) * len(system.game_fields), status=status)
    if game.status not in RATEABLE:
        return game._replace(details=details)
    for score1, score2 in _scores(game):
        try:
            rules = timeline.rules(game.date)
            status = system.check_game(score1, score2, game.status, details, rules)
        except RuleViolation:
            continue
        if status in RATEABLE:  # a chess system takes 0-0 for a forfeit, and it was a draw
            return game._replace(score1=score1, score2=score2, status=status, details=details)
    return game._replace(details=details, status=UNFIT)


def _scores(game: Game) -> Iterator[tuple[str, str]]:
    yield game.score1, game.score2
    yield from _PLAIN_SCORES[outcome(game.score1, game.score2)]


@lru_cache(maxsize=4096)
def _details(
    details: tuple[str, ...], lender: System[Any], system: System[Any]
) -> tuple[str, ...] | None:
    stated = dict(zip(lender.game_fields, details, strict=True))
    try:
        return tuple(system.check_detail(one, stated.get(one, "")) for one in system.game_fields)
    except RuleViolation:
        return None
