"""FIDE's parameters."""

from collections.abc import Mapping
from typing import NamedTuple

from projections.core import Parameter, choice, iso_date, whole

STANDARD = "standard"
RATING = whole(1, 4000)
K = whole(1, 200)

_count = whole(1, 1000)
_gap = whole(0, 4000)


def check_speed(text: str) -> str:
    """Return standard, rapid or blitz."""
    return choice(STANDARD, "rapid", "blitz")(STANDARD if text.casefold() == "classical" else text)


PARAMETERS = (
    Parameter("speed", STANDARD, "1", "the speed of a game that states none", check_speed),
    Parameter(
        "entry_games", "5", "7.1.4", "games against rated players for a first rating", _count
    ),
    Parameter("entry_months", "26", "7.1.4", "the months within which they must lie", _count),
    Parameter("entry_lowest", "1400", "7.1.4", "the lowest first rating that is listed", RATING),
    Parameter(
        "entry_draws", "2", "8.2.2", "draws that are added to a newcomer's games", whole(0, 100)
    ),
    Parameter("entry_opponent", "1800", "8.2.2", "the rating that those draws are against", RATING),
    Parameter("entry_highest", "2200", "8.2.3", "the highest first rating", RATING),
    Parameter("gap_cap", "400", "8.3.1", "the most that a difference counts as", _gap),
    Parameter(
        "uncapped_rating", "2650", "8.3.1", "the rating from which it counts in full", RATING
    ),
    Parameter("uncapped_from", "2025-10-01", "8.3.1", "the first day of that exemption", iso_date),
    Parameter("k_new", "40", "8.3.3", "K of a new player or a junior", K),
    Parameter("k", "20", "8.3.3", "K of other players", K),
    Parameter("k_top", "10", "8.3.3", "K of those who have reached top_rating", K),
    Parameter("new_games", "30", "8.3.3", "a player is new until they have so many games", _count),
    Parameter("junior_rating", "2300", "8.3.3", "a junior has k_new while under this", RATING),
    Parameter("top_rating", "2400", "8.3.3", "the rating that brings k_top for good", RATING),
    Parameter(
        "k_limit", "700", "8.3.3", "the most that K times a month's games may be", whole(1, 100_000)
    ),
    Parameter("fast_gap", "600", "rapid", "the difference at which a fast game is not rated", _gap),
    Parameter("fast_rating", "2600", "rapid", "if a player is rated above this", RATING),
    Parameter("fast_from", "2024-12-01", "rapid", "the first day of that rule", iso_date),
)


class Rules(NamedTuple):
    """The parameters of one date."""

    speed: str
    uncapped_from: str
    fast_from: str
    entry_games: int
    entry_months: int
    entry_lowest: int
    entry_draws: int
    entry_opponent: int
    entry_highest: int
    gap_cap: int
    uncapped_rating: int
    k_new: int
    k: int
    k_top: int
    new_games: int
    junior_rating: int
    top_rating: int
    k_limit: int
    fast_gap: int
    fast_rating: int


def read_rules(values: Mapping[str, str]) -> Rules:
    """Read a full set of checked values."""
    return Rules._make(kind(values[key]) for key, kind in Rules.__annotations__.items())
