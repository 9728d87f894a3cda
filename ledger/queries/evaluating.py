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
from projections.core.book import StoredStep
from projections.core.exact import fixed
from projections.core.forecasts import HALF, WHOLE, Scorecard, forecast, noise, outcome
from projections.core.history import END_OF_TIME, Directive, Event, Game
from projections.core.messages import Message
from projections.core.system import RuleViolation
from projections.core.timeline import RuleChange, days_of

ELO_START = 1500
RULES, PROPOSAL, ELO, COIN = "rules", "proposal", "elo", "coin"

Steps = Mapping[int, Sequence[StoredStep]]


class Elo:
    """The yardstick: the logistic curve on a scale of 400, with one K, game by game."""

    def __init__(self, pool: Pool, k: int) -> None:
        self.system, self.k = pool.system, k
        self.seeded = _on_elo_scale(pool)
        self.ratings: dict[int, float] = defaultdict(lambda: ELO_START)

    def play_day(self, games: Iterable[Game], steps: Steps) -> list[int]:
        """Rate a day's games, and return the forecast of each.

        The seeds and shifts among the pool's own `steps` reach Elo too, before or after the games.
        """
        later = []
        for player, own in steps.items() if self.seeded else ():
            played = False
            for step in own:
                if step.kind in self.system.zero_sum:
                    played = True
                elif played:
                    later.append((player, step))
                else:
                    self._follow(player, step)
        forecasts = [self._play(game) for game in games]
        for player, step in later:
            self._follow(player, step)
        return forecasts

    def _follow(self, player: int, step: StoredStep) -> None:
        """Apply a step that is no game, such as a seed."""
        before, after, unit = step.before, step.after, 10**self.system.places
        if after is None:
            return
        if before is None or step.kind == "seed":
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
    """Tell whether the pool's seeds mean something to Elo: its own start would be a valid one."""
    try:
        pool.system.check_directive("seed", {"rating": str(ELO_START)}, pool.timeline.rules(""))
    except RuleViolation:
        return False
    return True


def _days(view: View, pool: Pool, until: str) -> Iterator[Month]:
    """Yield history a day at a time, so that Elo learns of a seed or shift when the pool did."""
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


def _rate_day(run: RatingRun, day: Month) -> tuple[dict[Game, int], Steps]:
    """Rate one day. Return the rules' forecast of each game, and each player's steps."""
    run.book.forecasts = []
    run.play(day)
    steps = {player: list(map(StoredStep._make, own)) for player, _, own in run.book.close()}
    return {game: forecast(expected) for game, expected in run.book.forecasts}, steps


def evaluate(
    view: View, pool: Pool, proposal: Mapping[str, object], since: str, as_of: str, elo_k: int
) -> results.Evaluation:
    """Rate the pool's history anew, and score the forecasts of its games from `since` on."""
    if not pool.system.game_fields:
        raise Refused(
            Message(
                "no-forecasts",
                'The pool "{pool}" has no games to predict: its points are awards, which '
                "forecast nothing. {action:health} shows how they grew.",
                pool=pool.name,
            )
        )
    if not 1 <= elo_k <= 400:
        raise Refused(
            Message("bad-elo-k", "Elo's K must be from 1 to 400, not {k}.", k=elo_k, field="elo_k")
        )
    values = checked_values(pool, "", proposal)
    # At every date of change, so that no later setting overrides the proposal.
    changed = with_changes(pool, *(RuleChange(date, values) for date in pool.timeline.dates))
    run, trial, elo = RatingRun(view, pool, ""), RatingRun(view, changed, ""), Elo(pool, elo_k)
    scorecards = {name: Scorecard() for name in (RULES, PROPOSAL, ELO, COIN)}
    left_out = 0
    for day in _days(view, pool, as_of or END_OF_TIME):
        own, steps = _rate_day(run, day)
        proposed = _rate_day(trial, day)[0] if values else own
        left_out += sum(game.date >= since for game in own.keys() ^ proposed.keys())
        for (game, expected), yardstick in zip(own.items(), elo.play_day(own, steps), strict=True):
            if game.date >= since and game in proposed:
                scored = outcome(game.score1, game.score2)
                forecasts = expected, proposed[game], yardstick, HALF
                for card, each in zip(scorecards.values(), forecasts, strict=True):
                    card.add(day.name, each, scored)
    base = scorecards[RULES]
    if not base.games:
        raise Refused(_no_games(pool, since, as_of, left_out))
    if not values:
        del scorecards[PROPOSAL]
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
        scores=[_score(name, card, base) for name, card in scorecards.items()],
        calibration=[
            results.CalibrationBand(
                forecaster=name,
                from_=_rounded(band.low, 2),
                to=_rounded(band.high, 2),
                games=band.games,
                expected=_rounded(band.expected),
                scored=_rounded(band.scored),
            )
            for name, card in scorecards.items()
            if name != COIN
            for band in card.calibration()
        ],
    )


def _no_games(pool: Pool, since: str, as_of: str, left_out: int) -> Message:
    when = (f" from {since}" if since else "") + (f" up to {as_of}" if as_of else "")
    lack = Message(
        "no-games", 'The pool "{pool}" has no games to predict{when}', pool=pool.name, when=when
    )
    if left_out:
        return lack.within(
            "{message} that both its rules and the proposal rate, so they cannot be compared."
        )
    way = "Widen the dates." if when else pool.system.getting_started or "Import some results."
    return lack.within(
        "{message}: that takes a played game between two rated players. {way}", way=way
    )


def _rounded(value: Fraction, places: int = 6) -> Decimal:
    return Decimal(fixed(value, places))


def _score(name: str, card: Scorecard, base: Scorecard) -> results.ForecastScore:
    """Return one forecaster's figures, and how they compare with `base`, the pool's own."""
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
        brier=_rounded(card.brier()),
        called=None if called is None else _rounded(called),
        difference=_rounded(difference) if compared else None,
        noise=_rounded(margin) if compared and margin is not None else None,
        verdict=verdict if compared else None,
    )
