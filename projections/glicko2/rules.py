"""Glicko-2's parameters, and the units in which its figures are stored."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from projections.core import DAY, MONTH, WEEK, Parameter, choice, rounded

PLACES, VOLATILITY_PLACES = 4, 8
UNIT = 10_000
"""Ratings and deviations are counted in ten-thousandths."""
VOLATILITY_UNIT = 100_000_000

RATING = rounded(0, 10_000, PLACES)
DEVIATION = rounded(1, 10_000, PLACES)
VOLATILITY = rounded(Fraction(1, 10_000), 1, VOLATILITY_PLACES)

PARAMETERS = (
    Parameter("start", "1500", "step 1", "a new player's rating", RATING),
    Parameter("start_deviation", "350", "step 1", "a new player's deviation", DEVIATION),
    Parameter("start_volatility", "0.06", "step 1", "a new player's volatility", VOLATILITY),
    Parameter(
        "tau", "0.5", "step 5", "how fast a volatility can change", rounded(Fraction(1, 100), 2, 6)
    ),
    Parameter(
        "period", MONTH, "period", "whose games are rated together", choice(MONTH, WEEK, DAY)
    ),
)


class Figures(NamedTuple):
    """A player's three figures, in their units."""

    rating: int
    deviation: int
    volatility: int


class Rules(NamedTuple):
    """The parameters of one date."""

    start: Figures
    tau: float
    period: str


def read_rules(values: Mapping[str, str]) -> Rules:
    """Read a full set of checked values."""
    start = Figures(
        int(Fraction(values["start"]) * UNIT),
        int(Fraction(values["start_deviation"]) * UNIT),
        int(Fraction(values["start_volatility"]) * VOLATILITY_UNIT),
    )
    return Rules(start, float(values["tau"]), values["period"])
