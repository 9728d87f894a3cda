"""The steps of Glickman's "Example of the Glicko-2 system". Rating and explaining both call them.

Floats do the arithmetic, and whatever is kept is rounded to whole units.
"""

from math import exp, hypot, log, pi, sqrt

from projections.glicko2.rules import UNIT, VOLATILITY_UNIT, Figures

SCALE = 173.7178
SUM_UNIT = 1_000_000_000
"""The sums of steps 3 and 4 are counted in billionths."""

_POINT = SCALE * UNIT  # 1 on the Glicko-2 scale, in units
_TOLERANCE = 0.000001


def weight(deviation: float) -> float:
    """Return g(φ): how much a game counts against someone with this deviation."""
    return 1 / sqrt(1 + 3 * (deviation / _POINT / pi) ** 2)


def expected(lead: int, g: float) -> float:
    """Return E, the score that is expected of a player with this lead."""
    return 1 / (1 + exp(min(-g * lead / _POINT, 700)))  # a float ends at e ** 709


def forecast(own: Figures, other: Figures) -> float:
    """Return the expected score with both players' deviations allowed for."""
    return expected(own.rating - other.rating, weight(hypot(own.deviation, other.deviation)))


def terms(lead: int, g: float, score: float) -> tuple[int, int]:
    """Return a game's terms of the sums of steps 3 and 4: g² E (1 − E), and g (score − E)."""
    e = expected(lead, g)
    return round(g * g * e * (1 - e) * SUM_UNIT), round(g * (score - e) * SUM_UNIT)


def variance(information: int) -> float:
    """Return v, from the sum of step 3."""
    return SUM_UNIT / max(information, 1)


def _volatility(phi: float, sigma: float, v: float, delta: float, tau: float) -> float:
    """Return σ′ of step 5, by the Illinois algorithm. The letters are the paper's."""
    start, known = log(sigma * sigma), phi * phi + v
    excess, tau_squared = delta * delta - known, tau * tau

    def f(x: float) -> float:
        e = exp(x)
        return e * (excess - e) / (2 * (known + e) ** 2) - (x - start) / tau_squared

    a = start
    b = log(excess) if excess > 0 else start - tau
    f_a, f_b = f(a), f(b)
    while excess <= 0 and f_b < 0:
        b -= tau
        f_b = f(b)
    while abs(b - a) > _TOLERANCE and f_a != f_b:
        c = a + (a - b) * f_a / (f_b - f_a)
        f_c = f(c)
        if f_c * f_b <= 0:
            a, f_a = b, f_b
        else:
            f_a /= 2
        b, f_b = c, f_c
    return exp(a / 2)


def after_games(start: Figures, information: int, surprise: int, tau: float) -> Figures:
    """Return the figures at a period's end (steps 5 to 8), from the sums of steps 3 and 4."""
    phi, v, gained = start.deviation / _POINT, variance(information), surprise / SUM_UNIT
    sigma = _volatility(phi, start.volatility / VOLATILITY_UNIT, v, v * gained, tau)
    phi_squared = 1 / (1 / (phi * phi + sigma * sigma) + 1 / v)
    return Figures(
        start.rating + round(phi_squared * gained * _POINT),
        round(sqrt(phi_squared) * _POINT),
        max(round(sigma * VOLATILITY_UNIT), 1),
    )


def after_idling(figures: Figures, periods: int) -> Figures:
    """Return the figures after periods without a game, each of which adds σ² to φ²."""
    if periods <= 0:
        return figures
    growth = sqrt(periods) * figures.volatility / VOLATILITY_UNIT * _POINT
    return Figures(figures.rating, round(hypot(figures.deviation, growth)), figures.volatility)
