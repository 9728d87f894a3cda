"""The geometric series behind the tables (§3.3.4)."""

from decimal import Context, Decimal, localcontext
from fractions import Fraction

from projections.core.exact import nearest

PRECISE = Context(prec=40)
_GUARD = Decimal("1e-24")


def approximate(value: Fraction) -> Decimal:
    return PRECISE.divide(value.numerator, value.denominator)


def rounded(value: Fraction, decimals: int = 0) -> Fraction:
    """Round half up, "etter vanlige regler"."""
    return Fraction(nearest(value * 10**decimals), 10**decimals)


def drop_guard_digits(value: Decimal) -> Fraction:
    """Cut the last digits, so that 53 × 2/3 × 3/4 is the exact half that it should be."""
    return Fraction(value.quantize(_GUARD, context=PRECISE))


def series(first: Fraction, places: int, floor: Fraction, least: Fraction) -> list[Fraction]:
    """The unrounded awards: each is the one before times the ratio that would end at `floor`."""
    if places < 1 or first <= 0:
        return []
    with localcontext(PRECISE):
        award, last, lowest = approximate(first), approximate(floor), approximate(least)
        chain = [award]
        ratio = needed = None
        for place in range(2, places + 1):
            # A ratio that was not held back leaves the next one the same.
            if needed is None or ratio != needed:
                needed = (last / award) ** (1 / Decimal(places - place + 1))
            ratio = min(max(needed, lowest), Decimal(place) / (place + 1))
            award *= ratio
            chain.append(award)
    return [drop_guard_digits(award) for award in chain]
