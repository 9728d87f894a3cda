"""The regulation's arithmetic, on integers. Rating and explaining both call it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from math import isqrt
from typing import NamedTuple

from projections.core.exact import divide
from projections.core.history import Game
from projections.five_elo.games import WIN, has_handicap, side_of
from projections.five_elo.rules import Rules


def norm(rating: int, opponents: Sequence[int], rules: Rules) -> int:
    """U3: return the points expected against these opponents, in units of 1 / (2 × scale)."""
    scale = rules.scale
    if rules.clamp_norm:
        return sum(min(max(scale + 2 * (rating - other), 0), 2 * scale) for other in opponents)
    return len(opponents) * (scale + 2 * rating) - 2 * sum(opponents)


def gain(
    rating: int, opponents: Sequence[int], tenths: int, k: Fraction, rules: Rules
) -> tuple[int, int]:
    """U2: return K × (points − norm) before rounding, as numerator and denominator."""
    unit = 2 * rules.scale
    over = tenths * unit - WIN * norm(rating, opponents, rules)
    numerator, denominator = k.as_integer_ratio()
    return numerator * over, denominator * WIN * unit


def expectation(lead: int, rules: Rules) -> Fraction:
    """U3: return the norm of one game, never clamped."""
    return Fraction(rules.scale + 2 * lead, 2 * rules.scale)


def performance(games: int, opposition: int, tenths: int, rules: Rules) -> tuple[int, int]:
    """A3, S2: mean opponent + scale × (points / games − 0.5), as numerator and denominator.

    `opposition` is the sum of the opponents' ratings.
    """
    return WIN * opposition + rules.scale * (tenths - games * WIN // 2), WIN * games


@lru_cache(maxsize=1024)
def converted(minutes: str, opponent_minutes: str, games: int, tenths: int) -> int:
    """UH1: return the tenths that count, n/2 + (u·P − t·Q) / (2·√(t·u)), rounded exactly."""
    t, u = (Fraction(minutes) / Fraction(opponent_minutes)).as_integer_ratio()
    excess = u * tenths - t * (games * WIN - tenths)
    root = isqrt(t * u)
    if root * root == t * u or not excess:
        return divide(games * WIN * root + excess, 2 * root)
    # An irrational value is never exactly half way, so the floor of its double decides.
    whole = isqrt(excess * excess // (t * u))
    return (games * WIN + (whole if excess > 0 else -whole - 1) + 1) // 2


class Handicap(NamedTuple):
    """A player's games against one opponent with the same unequal clocks."""

    opponent: int
    minutes: str
    opponent_minutes: str
    games: int
    scored: int
    counted: int

    def gives_time(self) -> bool:
        """Return whether the player had the shorter clock."""
        return Fraction(self.minutes) < Fraction(self.opponent_minutes)


def handicaps(player: int, games: Iterable[Game]) -> list[Handicap]:
    """UH1: return the conversions among a player's own games."""
    scores: dict[tuple[int, str, str], list[int]] = defaultdict(list)
    for game in filter(has_handicap, games):
        side = side_of(player, game)
        if side.minutes and side.opponent_minutes:
            scores[side.opponent, side.minutes, side.opponent_minutes].append(side.tenths)
    return [
        Handicap(opponent, t, u, len(each), sum(each), converted(t, u, len(each), sum(each)))
        for (opponent, t, u), each in scores.items()
    ]


def points(player: int, games: Sequence[Game]) -> int:
    """Return a player's tenths from their own games, with handicaps converted."""
    scored = sum(side_of(player, game).tenths for game in games)
    return scored + sum(each.counted - each.scored for each in handicaps(player, games))
