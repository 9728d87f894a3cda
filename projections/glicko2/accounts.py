"""What a Glicko-2 account and step remember."""

from typing import NamedTuple

from projections.core import Account, Period, period_of
from projections.glicko2.formulas import after_idling
from projections.glicko2.rules import Figures, Rules

_FIGURES, _THROUGH, _OPEN = "figures", "through", "open"


class PeriodSoFar(NamedTuple):
    """A player's figures at a period's start, and the sums of their games in it."""

    rating: int
    deviation: int
    volatility: int
    information: int = 0  # Σ g² E (1 − E)
    surprise: int = 0  # Σ g (score − E)
    games: int = 0

    @property
    def start(self) -> Figures:
        return Figures(self.rating, self.deviation, self.volatility)


class StepFacts(NamedTuple):
    """What the working of one day's games in one event needs."""

    before: list[int]  # a PeriodSoFar
    idle: int  # periods without a game, just before this one
    games: list[tuple[int, int, int]]  # each one's id, and the opponent's rating and deviation
    deviation: int  # afterwards


def figures_of(account: Account) -> Figures | None:
    """Return the figures that a player's latest step left."""
    return None if account.rating is None else Figures(account.rating, *account.extra[_FIGURES])


def idle_before(account: Account, number: int, rules: Rules) -> int:
    """Return how many periods without a game lie before the period with this number."""
    through = account.extra.get(_THROUGH)
    return max(number - period_of(through, rules.period).number - 1, 0) if through else 0


def so_far(account: Account, period: Period, rules: Rules) -> PeriodSoFar:
    """Return how a player stands in a period, which may be their first."""
    if account.extra.get(_THROUGH) == period.last and _OPEN in account.extra:
        return PeriodSoFar(*account.extra[_OPEN])
    figures = figures_of(account) or rules.start
    return PeriodSoFar(*after_idling(figures, idle_before(account, period.number, rules)))


def keep(account: Account, figures: Figures, through: str, sums: PeriodSoFar | None = None) -> None:
    """Store the figures that hold at the end of the day `through`; "" is until the first game."""
    account.rating = figures.rating
    account.extra = {_FIGURES: [figures.deviation, figures.volatility], _THROUGH: through}
    if sums:
        account.extra[_OPEN] = list(sums)
