"""The exchange of points in one match. Rating and explaining both go through here."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache, lru_cache
from math import prod
from typing import NamedTuple

from projections.core.exact import divide
from projections.tbn.rules import UNIT, Rules


class Details(NamedTuple):
    """What a match states besides its coaches and score; "" where it does not."""

    roster1: str
    roster2: str
    tier1: str
    tier2: str
    importance: str
    variant: str
    stage: str  # of a cup; no rule reads it


class Terms(NamedTuple):
    """What a match's details bring to the formula, whatever its score, seen from coach 1."""

    advantage: int  # own H less the opponent's
    narrow: tuple[int, int]  # C, as `per_scale` gives it
    big: tuple[int, int]


def per_scale(weight: Fraction, rules: Rules) -> tuple[int, int]:
    """Return C / scale, in units and lowest terms, since small integers are quicker to divide."""
    return (weight * UNIT / rules.gap_scale).as_integer_ratio()


def exchange(lead: int, margin: int, terms: Terms, rules: Rules) -> tuple[int, int]:
    """Return E, and R × C rounded, for a coach with this lead in rating and margin of score."""
    advantage, narrow, big = terms
    gap, cap, scale = lead + advantage, rules.gap_cap, rules.gap_scale
    if gap > cap:
        gap = cap
    elif gap < -cap:
        gap = -cap
    share = scale - gap if margin > 0 else -scale - gap if margin else -gap  # R × scale
    numerator, denominator = big if abs(margin) >= rules.big_margin else narrow
    return gap, divide(share * numerator, denominator)


def within_bounds(gain: int, own: int, other: int, rules: Rules) -> int:
    """Return the exchange, cut short where it would take either coach past a bound."""
    if gain < 0:
        return -within_bounds(-gain, other, own, rules)
    return max(0, min(gain, rules.ceiling - own, other - rules.floor))


def tiers(details: Details, old_khorne: bool, rules: Rules) -> tuple[int, int] | None:
    """Return both coaches' tiers, a stated one before the roster's; None unless both have one."""
    first = _tier(details.roster1, details.tier1, old_khorne, rules)
    second = _tier(details.roster2, details.tier2, old_khorne, rules)
    return (first, second) if first and second else None


@lru_cache(maxsize=4096)
def _tier(roster: str, stated: str, old_khorne: bool, rules: Rules) -> int | None:
    return int(stated) if stated else rules.tier(roster, old_khorne)


def factors(margin: int, importance: str, variant: str, rules: Rules) -> list[tuple[str, Fraction]]:
    """Return the names and values of the three factors whose product is C."""
    size = "big_win" if abs(margin) >= rules.big_margin else "narrow_win"
    game = "variant" if variant == "yes" else "classic"
    return [
        (size, rules.factors[size]),
        (importance or "league", rules.importance_factor(importance) or Fraction()),
        (game, rules.factors[game]),
    ]


def weight_of(margin: int, importance: str, variant: str, rules: Rules) -> Fraction:
    """Return C."""
    return prod(
        (value for _, value in factors(margin, importance, variant, rules)), start=Fraction(1)
    )


@lru_cache(maxsize=8)
def terms_under(rules: Rules, old_khorne: bool) -> Callable[..., Terms | None]:
    """Return the function from a match's details to its terms, which works each out once.

    It gives None for an importance that has no factor under these rules.
    """

    @cache
    def shared(advantage: int, importance: str, variant: str) -> Terms | None:
        if rules.importance_factor(importance) is None:
            return None
        narrow, big = (weight_of(m, importance, variant, rules) for m in (0, rules.big_margin))
        return Terms(advantage, per_scale(narrow, rules), per_scale(big, rules))

    @cache
    def terms(*stated: str) -> Terms | None:
        details = Details(*stated)
        both = tiers(details, old_khorne, rules)
        advantage = rules.handicaps[both[0]] - rules.handicaps[both[1]] if both else 0
        return shared(advantage, details.importance, details.variant)

    return terms
