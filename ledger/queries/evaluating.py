"""How well a pool's ratings predicted its games, beside a proposal, plain Elo and a coin."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction

from ledger import results
from ledger.errors import Refused
from ledger.queries.rule_sets import checked_values, with_changes
from ledger.views.rating import Month, RatingRun, months
from ledger.views.view import Pool, View
from projections.core.book import StepFields
from projections.core.exact import fixed
from projections.core.forecasts import HALF, WHOLE, Scorecard, forecast, noise, outcome
from projections.core.history import END_OF_TIME, Directive, Event, Game
from projections.core.system import RuleViolation
from projections.core.timeline import RuleChange, days_of

ELO_START = 1500
RULES, PROPOSAL, ELO, COIN = "rules", "proposal", "elo", "coin"

Steps = Mapping[int, Sequence[StepFields]]


class Elo:
    """The yardstick: the logistic curve on a scale of 400, with one K, game by game."""

    def __init__(self, pool: Pool, k: int) -> None:
        self.system, self.k = pool.system, k
        self.seeded = _on_elo_scale(pool)
        self.ratings: dict[int, float] = defaultdict(lambda: ELO_START)

    def day(self, games: Iterable[Game], steps: Steps) -> list[int]:
        """The forecast of each game. What the pool was told of its players, Elo is told too."""
        later = []
        for player, own in steps.items() if self.seeded else ():
            played = False
            for step in own:
                if step[1] in self.system.zero_sum:
                    played = True
                elif played:
                    later.append((player, step))
                else:
                    self._follow(player, step)
        forecasts = [self._play(game) for game in games]
        for player, step in later:
            self._follow(player, step)
        return forecasts

    def _follow(self, player: int, step: StepFields) -> None:
        _, kind, _, _, before, after, _ = step
        unit = 10**self.system.places
        if after is None:
            return
        if before is None or kind == "seed":
            self.ratings[player] = after / unit
        else:
            self.ratings[player] += (after - before) / unit

    def _play(self, game: Game) -> int:
        lead = self.ratings[game.player1] - self.ratings[game.player2]
        expected = 1 / (1 + 10 ** min(-lead / 400, 100))
        gain = self.k * (outcome(game.score1, game.score2) / WHOLE - expected)
        self.ratings[game.player1] += gain
        self.ratings[game.player2] -= gain
        return round(expected * WHOLE)


def _on_elo_scale(pool: Pool) -> bool:
    """Seeds mean something to Elo only where its own start would be a valid seed."""
    try:
        pool.system.check_directive("seed", {"rating": str(ELO_START)}, pool.timeline.rules(""))
    except RuleViolation:
        return False
    return True


def _days(view: View, pool: Pool, until: str) -> Iterator[Month]:
    """History a day at a time, so that Elo learns of a seed or shift when the pool did."""
    for month in months(view, pool, "", until):
        events: dict[str, list[Event]] = defaultdict(list)
        orders: dict[str, list[Directive]] = defaultdict(list)
        for event in month.events:
            for date in days_of(event):
                events[date].append(event)
        for order in month.orders:
            orders[order.date].append(order)
        for date in sorted(events.keys() | orders.keys()):
            if date[:7] == month.name and date <= until:
                yield Month(date, events[date], orders[date])


def _play(run: RatingRun, day: Month) -> tuple[dict[Game, int], Steps]:
    run.book.forecasts = []
    run.play(day)
    steps = {player: own for player, _, own in run.book.close()}
    return {game: forecast(expected) for game, expected in run.book.forecasts}, steps


def evaluate(
    view: View, pool: Pool, proposal: Mapping[str, object], since: str, as_of: str, elo_k: int
) -> results.Evaluation:
    if not pool.system.game_fields:
        raise Refused(
            f'The pool "{pool.name}" has no games to predict: its points are awards, which '
            "forecast nothing. `ratings health` shows how they grew."
        )
    if not 1 <= elo_k <= 400:
        raise Refused(f"Elo's K must be from 1 to 400, not {elo_k}.")
    values = checked_values(pool, "", proposal)
    # At every date of change, so that no later setting overrides the proposal.
    changed = with_changes(pool, *(RuleChange(date, values) for date in pool.timeline.dates))
    run, trial, elo = RatingRun(view, pool, ""), RatingRun(view, changed, ""), Elo(pool, elo_k)
    cards = {name: Scorecard() for name in (RULES, PROPOSAL, ELO, COIN)}
    left_out = 0
    for day in _days(view, pool, as_of or END_OF_TIME):
        own, steps = _play(run, day)
        proposed = _play(trial, day)[0] if values else own
        left_out += sum(game.date >= since for game in own.keys() ^ proposed.keys())
        for (game, expected), yardstick in zip(own.items(), elo.day(own, steps), strict=True):
            if game.date >= since and game in proposed:
                scored = outcome(game.score1, game.score2)
                four = expected, proposed[game], yardstick, HALF
                for card, each in zip(cards.values(), four, strict=True):
                    card.add(day.name, each, scored)
    base = cards[RULES]
    if not base.games:
        raise Refused(_no_games(pool, since, as_of, left_out))
    if not values:
        del cards[PROPOSAL]
    return results.Evaluation(
        pool=pool.name,
        first=min(base.games),
        last=max(base.games),
        days=len(base.games),
        games=base.games.total(),
        decisive=base.decisive,
        left_out=left_out,
        proposal=values,
        elo_k=elo_k,
        elo_start=None if elo.seeded else ELO_START,
        scores=[_score(name, card, base) for name, card in cards.items()],
        calibration=[
            results.CalibrationBand(
                forecaster=name,
                from_=_figure(band.low, 2),
                to=_figure(band.high, 2),
                games=band.games,
                expected=_figure(band.expected),
                scored=_figure(band.scored),
            )
            for name, card in cards.items()
            if name != COIN
            for band in card.calibration()
        ],
    )


def _no_games(pool: Pool, since: str, as_of: str, left_out: int) -> str:
    when = (f" from {since}" if since else "") + (f" up to {as_of}" if as_of else "")
    lack = f'The pool "{pool.name}" has no games to predict{when}'
    if left_out:
        return f"{lack} that both its rules and the proposal rate, so they cannot be compared."
    way = "Widen the dates." if when else pool.system.getting_started or "Import some results."
    return f"{lack}: that takes a played game between two rated players. {way}"


def _figure(value: Fraction, places: int = 6) -> Decimal:
    return Decimal(fixed(value, places))


def _score(name: str, card: Scorecard, base: Scorecard) -> results.ForecastScore:
    difference, margin, called = card.brier() - base.brier(), noise(card, base), card.called()
    if card.errors == base.errors:
        verdict = "same"
    elif margin is None:
        verdict = "too few days"
    elif abs(difference) <= margin:
        verdict = "within noise"
    else:
        verdict = "better" if difference < 0 else "worse"
    compared = card is not base
    return results.ForecastScore(
        forecaster=name,
        games=card.games.total(),
        brier=_figure(card.brier()),
        called=None if called is None else _figure(called),
        difference=_figure(difference) if compared else None,
        noise=_figure(margin) if compared and margin is not None else None,
        verdict=verdict if compared else None,
    )
