"""Scoring forecasts against results. Both are player 1's share of a game, from 0 to `WHOLE`."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from math import isqrt
from typing import NamedTuple

from projections.core.exact import divide

WHOLE = 10**9
HALF = WHOLE // 2
BAND = WHOLE // 20
_STUDENT = {61: "2", 30: "2.05", 20: "2.1", 15: "2.15", 10: "2.27", 7: "2.45", 5: "2.78"}
"""Student's t for a 95 % interval, from so many days on."""


def forecast(expected: Fraction | float) -> int:
    """Return an expected score as a share. More than a win is scored as a certain win."""
    numerator, denominator = expected.as_integer_ratio()
    return min(max(divide(numerator * WHOLE, denominator), 0), WHOLE)


@lru_cache(maxsize=1024)
def outcome(score1: str, score2: str) -> int:
    """Return the share that player 1 scored: a win, draw or loss, whatever the margin."""
    margin = Fraction(score1) - Fraction(score2)
    return WHOLE if margin > 0 else 0 if margin < 0 else HALF


class Band(NamedTuple):
    """The games whose favourite was expected to score from `low` up to `high`."""

    low: Fraction
    high: Fraction
    games: int
    expected: Fraction
    scored: Fraction


@dataclass
class _BandSums:
    games: int = 0
    expected: int = 0
    scored: int = 0


@dataclass
class ForecastTally:
    """One forecaster's record."""

    games: Counter[str] = field(default_factory=Counter)  # by day
    errors: Counter[str] = field(default_factory=Counter)  # squared, by day
    decisive: int = 0
    _half_calls: int = 0
    _bands: dict[int, _BandSums] = field(default_factory=lambda: defaultdict(_BandSums))

    def add(self, day: str, expected: int, scored: int) -> None:
        """Score one forecast."""
        self.games[day] += 1
        self.errors[day] += (expected - scored) ** 2
        self.decisive += scored != HALF
        if expected < HALF:  # see it from the favourite's side
            expected, scored = WHOLE - expected, WHOLE - scored
        if expected == HALF:  # neither is the favourite, so both sides count alike
            self._half_calls += scored != HALF
            scored = HALF
        elif scored == WHOLE:
            self._half_calls += 2
        sums = self._bands[min(expected, WHOLE - 1) // BAND * BAND]
        sums.games += 1
        sums.expected += expected
        sums.scored += scored

    def brier(self) -> Fraction:
        """Return the mean squared error."""
        return Fraction(self.errors.total(), self.games.total() * WHOLE**2)

    def called(self) -> Fraction | None:
        """Return the share of decisive games that the favourite won. An even forecast is half."""
        return Fraction(self._half_calls, 2 * self.decisive) if self.decisive else None

    def calibration(self) -> Iterator[Band]:
        """Yield what the favourites were expected to score, and scored, band by band."""
        for low, sums in sorted(self._bands.items()):
            yield Band(
                Fraction(low, WHOLE),
                Fraction(low + BAND, WHOLE),
                sums.games,
                Fraction(sums.expected, sums.games * WHOLE),
                Fraction(sums.scored, sums.games * WHOLE),
            )


def noise(one: ForecastTally, other: ForecastTally) -> Fraction | None:
    """Return half the 95 % interval of the difference of two Brier scores on the same games.

    A day's games share players and ratings, so the day is the unit that is taken as independent.
    """
    days, games = len(one.games), one.games.total()
    t = next((Fraction(t) for fewest, t in _STUDENT.items() if days >= fewest), None)
    if t is None:
        return None
    total = one.errors.total() - other.errors.total()
    squares = sum(
        (games * (one.errors[day] - other.errors[day]) - count * total) ** 2
        for day, count in one.games.items()
    )
    return t * Fraction(isqrt(squares * days // (days - 1)), games**2 * WHOLE**2)
