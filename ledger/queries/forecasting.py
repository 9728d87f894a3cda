"""Rating a pool's games again in memory, to learn what each set of rules expected of each game."""

from collections import defaultdict, deque
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from ledger.views.rating import Month, RatingRun, months
from ledger.views.view import Pool, View
from projections.core.book import SEED, START, StoredStep
from projections.core.exact import fixed
from projections.core.forecasts import WHOLE, forecast, outcome
from projections.core.history import Directive, Event, Game
from projections.core.system import ELO_SCALE, RuleViolation
from projections.core.timeline import days_of

ELO_START = 1500

Steps = Mapping[int, Sequence[StoredStep]]


class Forecast(NamedTuple):
    """One game that a pool's rules rated. Shares are player 1's, from 0 to `WHOLE`."""

    game: int
    date: str
    day_rated: str
    scored: int
    by_rules: int
    by_elo: int


class Seed(NamedTuple):
    """A rating that a pool took from outside."""

    date: str
    player: int
    rating: Fraction
    directed: bool  # by the officer, and not by a result file


class PlainElo:
    """The yardstick: the logistic curve on a scale of 400, with one K, game by game."""

    def __init__(self, pool: Pool, k: int) -> None:
        self.unit, self.k = 10**pool.system.places, k
        self.seeded = pool.system.rating_scale == ELO_SCALE
        self.ratings: dict[int, float] = defaultdict(lambda: ELO_START)

    def play_day(self, games: Collection[Game], steps: Steps) -> list[int]:
        """Rate a day's games, and return the forecast of each.

        Of the pool's own `steps`, Elo takes first ratings, seeds and shifts, and nothing that play
        did to a rating. What may rest on one of these games reaches it only after them.
        """
        later, numbers = [], {game.id for game in games}
        for player, own in steps.items() if self.seeded else ():
            for step in own:
                first_rating = step.before is None
                if step.kind in (SEED, START) or (first_rating and step.record not in numbers):
                    self._follow(player, step)
                elif first_rating or not step.event:
                    later.append((player, step))
        forecasts = [self._play(game) for game in games]
        for player, step in later:
            self._follow(player, step)
        return forecasts

    def _follow(self, player: int, step: StoredStep) -> None:
        if step.after is None:
            return
        if step.before is None or step.kind == SEED:
            self.ratings[player] = step.after / self.unit
        else:
            self.ratings[player] += (step.after - step.before) / self.unit

    def _play(self, game: Game) -> int:
        lead = self.ratings[game.player1] - self.ratings[game.player2]
        expected = 1 / (1 + 10 ** min(-lead / 400, 100))
        gain = self.k * (outcome(game.score1, game.score2) / WHOLE - expected)
        self.ratings[game.player1] += gain
        self.ratings[game.player2] -= gain
        return round(expected * WHOLE)


def _days(view: View, pool: Pool, until: str) -> Iterator[Month]:
    """Yield history a day at a time, so that others learn of a seed or shift when the pool did."""
    for month in months(view, pool, "", until):
        events: dict[str, list[Event]] = defaultdict(list)
        directives: dict[str, list[Directive]] = defaultdict(list)
        for event in month.events:
            for date in days_of(event):
                events[date].append(event)
        for directive in month.directives:
            directives[directive.date].append(directive)
        for date in sorted(events.keys() | directives.keys()):
            if date[:7] == month.name and date <= until:
                yield Month(date, events[date], directives[date])


def _rate_day(run: RatingRun, day: Month) -> dict[Game, int]:
    run.book.forecasts = []
    run.play(day)
    return {game: forecast(expected) for game, expected in run.book.forecasts}


def own_forecasts(
    view: View, pool: Pool, until: str, elo: PlainElo
) -> tuple[list[Forecast], list[Seed]]:
    """Return the forecasts of the pool's rules and of plain Elo, and the seeds that they had."""
    run, forecasts, seeds = RatingRun(view, pool, ""), [], []
    for day in _days(view, pool, until):
        own = _rate_day(run, day)
        steps = {
            player: list(map(StoredStep._make, taken)) for player, _, taken in run.book.close()
        }
        for (game, by_rules), by_elo in zip(own.items(), elo.play_day(own, steps), strict=True):
            scored = outcome(game.score1, game.score2)
            forecasts.append(Forecast(game.id, game.date, day.name, scored, by_rules, by_elo))
        seeds += [
            Seed(step.date, player, Fraction(step.after or 0, elo.unit), not step.event)
            for player, taken in steps.items()
            for step in taken
            if step.kind == SEED
        ]
    return forecasts, seeds


def other_forecasts(
    view: View, pool: Pool, until: str, seeds: Sequence[Seed] = ()
) -> dict[int, tuple[str, int]]:
    """Return the date and forecast of each game, by its id, under a pool that is not stored."""
    run, waiting, found = RatingRun(view, pool, ""), deque(seeds), {}
    for day in _days(view, pool, until):
        while waiting and waiting[0].date <= day.name:
            _seed(run, waiting.popleft())
        found.update({game.id: (game.date, share) for game, share in _rate_day(run, day).items()})
        deque(run.book.close(), maxlen=0)  # the steps are of no use here
    return found


def _seed(run: RatingRun, seed: Seed) -> None:
    """Give another system a seed, unless it cannot take it or has rated the player meanwhile."""
    system, timeline = run.pool.system, run.pool.timeline
    if seed.directed or run.book[seed.player].rating is None:
        rules = timeline.rules(seed.date)
        with suppress(RuleViolation):
            fields = system.check_directive(
                SEED, {"rating": fixed(seed.rating, system.places)}, rules
            )
            directive = Directive(0, SEED, seed.date, seed.player, fields, "", 0)
            system.apply_directive(run.book, timeline.in_effect(directive), rules)
