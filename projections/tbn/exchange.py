"""The exchange of points in one match. Rating and explaining both go through here."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from projections.exact import divide
from projections.tbn.rules import Rules

FIELDS = ("roster1", "roster2", "tier1", "tier2", "importance", "variant")


class Terms(NamedTuple):
    """What a match brings to the formula whatever the ratings, seen from coach 1."""

    outcome: int  # 1, 0 or -1
    advantage: int  # own H less the opponent's
    numerator: int  # of C
    denominator: int


def exchange(lead: int, terms: Terms, rules: Rules) -> tuple[int, int]:
    """E, and R × C rounded, for a coach who leads by so much before handicaps."""
    outcome, advantage, numerator, denominator = terms
    gap, cap, scale = lead + advantage, rules.gap_cap, rules.gap_scale
    if gap > cap:
        gap = cap
    elif gap < -cap:
        gap = -cap
    # R = outcome − E / scale
    return gap, divide((outcome * scale - gap) * numerator * 1_000_000, scale * denominator)


def within_bounds(gain: int, own: int, other: int, rules: Rules) -> int:
    """The exchange, cut short for both coaches where it would take either past a bound."""
    if gain < 0:
        return -within_bounds(-gain, other, own, rules)
    return max(0, min(gain, rules.ceiling - own, other - rules.floor))


def tiers(details: tuple[str, ...], before_2021: bool, rules: Rules) -> tuple[int, int] | None:
    """Both coaches' tiers, a stated one before the roster's; None unless both have one."""
    first = _tier(details[0], details[2], before_2021, rules)
    second = _tier(details[1], details[3], before_2021, rules)
    return (first, second) if first and second else None


@lru_cache(maxsize=4096)
def _tier(roster: str, stated: str, before_2021: bool, rules: Rules) -> int | None:
    return int(stated) if stated else rules.tier(roster, before_2021)


def factor_keys(margin: int, importance: str, variant: str, rules: Rules) -> tuple[str, str, str]:
    """The three rules whose product is C."""
    return (
        "big_win" if abs(margin) >= rules.big_margin else "narrow_win",
        importance or "league",
        "variant" if variant == "yes" else "classic",
    )


@lru_cache(maxsize=4096)
def _weight(margin: int, importance: str, variant: str, rules: Rules) -> tuple[int, int]:
    product = Fraction(1)
    for key in factor_keys(margin, importance, variant, rules):
        product *= rules.factors[key]
    return product.as_integer_ratio()


@lru_cache(maxsize=1 << 16)
def terms_of(
    score1: str, score2: str, details: tuple[str, ...], before_2021: bool, rules: Rules
) -> Terms:
    margin = int(score1) - int(score2)
    both = tiers(details, before_2021, rules)
    advantage = rules.handicaps[both[0]] - rules.handicaps[both[1]] if both else 0
    numerator, denominator = _weight(margin, details[4], details[5], rules)
    return Terms((margin > 0) - (margin < 0), advantage, numerator, denominator)
