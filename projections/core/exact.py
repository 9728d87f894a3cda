"""Rounding and printing exact numbers."""

import re
from fractions import Fraction

_NUMBER = re.compile(r"[+-]?([0-9]{1,12}(\.[0-9]{1,12})?|\.[0-9]{1,12})")


def divide(numerator: int, denominator: int) -> int:
    """The quotient, rounded half away from zero. The denominator is positive."""
    if numerator >= 0:
        return (2 * numerator + denominator) // (2 * denominator)
    return -((denominator - 2 * numerator) // (2 * denominator))


def nearest(value: Fraction | int) -> int:
    """The nearest whole number, halves away from zero."""
    return divide(value.numerator, value.denominator)


def fixed(value: Fraction | int, places: int) -> str:
    """The value with exactly so many decimals."""
    units = divide(value.numerator * 10**places, value.denominator)
    digits = str(abs(units)).rjust(places + 1, "0")
    sign = "-" if units < 0 else ""
    return f"{sign}{digits[:-places]}.{digits[-places:]}" if places else sign + digits


def plain(value: Fraction | int, places: int = 6) -> str:
    """The value with at most so many decimals, and no trailing zeros."""
    if value.denominator == 1:
        return str(value.numerator)
    text = fixed(value, places)
    return text.rstrip("0").rstrip(".") if places else text


def signed(value: Fraction | int, places: int = 6) -> str:
    """As `plain`, with a sign unless it is zero."""
    text = plain(value, places)
    return text if text == "0" or text.startswith("-") else "+" + text


def number(text: str) -> Fraction:
    """A decimal as people write it, with a point or a comma. Raises ValueError."""
    cleaned = text.strip().replace("−", "-").replace(",", ".").replace("½", ".5")
    if not _NUMBER.fullmatch(cleaned):
        raise ValueError("must be a number")
    return Fraction(cleaned)
