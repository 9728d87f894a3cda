"""Rounding and printing exact numbers."""

import re
from fractions import Fraction

from projections.core.messages import fragment

_NUMBER = re.compile(r"[+-]?([0-9]{1,12}(\.[0-9]{1,12})?|\.[0-9]{1,12})")


def divide(numerator: int, denominator: int) -> int:
    """Return the quotient, rounded half away from zero. The denominator is positive."""
    if numerator >= 0:
        return (2 * numerator + denominator) // (2 * denominator)
    return -((denominator - 2 * numerator) // (2 * denominator))


def nearest(value: Fraction | int) -> int:
    """Return the nearest whole number, halves away from zero."""
    return divide(value.numerator, value.denominator)


def fixed(value: Fraction | float, places: int) -> str:
    """Write a value with exactly so many decimals."""
    numerator, denominator = value.as_integer_ratio()
    units = divide(numerator * 10**places, denominator)
    digits = str(abs(units)).rjust(places + 1, "0")
    sign = "-" if units < 0 else ""
    return f"{sign}{digits[:-places]}.{digits[-places:]}" if places else sign + digits


def plain(value: Fraction | float, places: int = 6) -> str:
    """Write a value with at most so many decimals, and no trailing zeros."""
    if isinstance(value, int):
        return str(value)
    text = fixed(value, places)
    return text.rstrip("0").rstrip(".") if places else text


def signed(value: Fraction | float, places: int = 6) -> str:
    """Write a value as `plain` does, with a sign unless it is zero."""
    text = plain(value, places)
    return text if text == "0" or text.startswith("-") else "+" + text


def number(text: str) -> Fraction:
    """Read a decimal as people write it, with a point or a comma. Raises ValueError."""
    cleaned = text.strip().replace("−", "-").replace(",", ".").replace("½", ".5")
    if not _NUMBER.fullmatch(cleaned):
        raise ValueError(fragment("must be a number"))
    return Fraction(cleaned)
