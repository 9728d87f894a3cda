"""The exchange of points in one match. Rating and explaining both go through here."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache, lru_cache
from typing import NamedTuple

from projections.core.exact import divide
from projections.tbn.rules import UNIT, Rules

FIELDS = ("roster1", "roster2", "tier1", "tier2", "importance", "variant")


class Terms(NamedTuple):
    """What a match's details bring to the formula, whatever its score, seen from coach 1."""

    advantage: int  # own H less the opponent's
    narrow: tuple[int, int]  # C, as `per_scale` gives it
    big: tuple[int, int]


def per_scale(weight: Fraction, rules: Rules) -> tuple[int, int]:
    """C / scale, in units. In lowest terms, since small integers are quicker to divide."""
    return (weight * UNIT / rules.gap_scale).as_integer_ratio()


def exchange(lead: int, margin: int, terms: Terms, rules: Rules) -> tuple[int, int]:
    """E, and R × C rounded, for a coach who leads by so much and wins by so many touchdowns."""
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


def weight_of(margin: int, importance: str, variant: str, rules: Rules) -> Fraction:
    """C."""
    first, second, third = factor_keys(margin, importance, variant, rules)
    return rules.factors[first] * rules.factors[second] * rules.factors[third]


@lru_cache(maxsize=8)
def terms_under(rules: Rules, before_2021: bool) -> Callable[..., Terms]:
    """From a match's details to its terms. Few details differ, so each is worked out once."""

    @cache
    def shared(advantage: int, importance: str, variant: str) -> Terms:
        narrow, big = (weight_of(m, importance, variant, rules) for m in (0, rules.big_margin))
        return Terms(advantage, per_scale(narrow, rules), per_scale(big, rules))

    @cache
    def terms(*details: str) -> Terms:
        both = tiers(details, before_2021, rules)
        advantage = rules.handicaps[both[0]] - rules.handicaps[both[1]] if both else 0
        return shared(advantage, *details[4:])

    return terms
