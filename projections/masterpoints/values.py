"""The kinds of value that master-point rules have besides plain numbers."""

import re
from datetime import date
from fractions import Fraction
from itertools import pairwise

from projections.core.exact import number, plain
from projections.core.messages import fragment, reason_of
from projections.core.parameters import Check, decimal


def ratio(text: str) -> str:
    """A part of a whole, kept exact: 2/3, or 0.25."""
    top, slash, bottom = text.partition("/")
    try:
        value = number(top) / number(bottom) if slash else number(top)
    except (ValueError, ZeroDivisionError):
        value = Fraction(-1)
    if not 0 <= value <= 1:
        raise ValueError(fragment("must be a fraction from 0 to 1, such as 2/3 or 0.25"))
    return str(value)


def numbers(each: Check, example: str, falling: bool = True, length: int = 0) -> Check:
    """A list with spaces or hyphens between. A bare comma could be a decimal one: it is refused."""
    template = (
        'must be {length} numbers with spaces between, such as "{example}"'
        if length
        else 'must be some numbers with spaces between, such as "{example}"'
    )
    complaint = fragment(template, length=length, example=example)

    def check(text: str) -> str:
        parts = re.split(r"(?<=[0-9])[-–](?=[0-9])|,?\s+", text.strip())
        if any("," in part for part in parts) or len(parts) != (length or len(parts)):
            raise ValueError(complaint)
        try:
            values = [each(part) for part in parts]
        except ValueError as error:
            raise ValueError(
                fragment("{all}; each {must}", all=complaint, must=reason_of(error))
            ) from None
        if falling and any(Fraction(high) < Fraction(low) for high, low in pairwise(values)):
            raise ValueError(
                fragment(
                    'must go from the highest to the lowest, such as "{example}"', example=example
                )
            )
        return " ".join(values)

    return check


def day_of_year(text: str) -> str:
    try:
        if re.fullmatch(r"[0-9]{2}-[0-9]{2}", text.strip()):
            return date.fromisoformat(f"2001-{text.strip()}").isoformat()[5:]
    except ValueError:
        pass
    raise ValueError(fragment("must be a month and a day, such as 07-01"))


def day(text: str) -> str:
    try:
        if re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", text.strip()):
            return date.fromisoformat(text.strip()).isoformat()
    except ValueError:
        pass
    raise ValueError(fragment("must be a date such as 2024-03-31"))


def as_printed(value: Fraction) -> str:
    """A rule's number as the regulation prints it: 1.2, but 2/3."""
    return plain(value) if 10**6 % value.denominator == 0 else str(value)


points = decimal(0, 10_000, places=4)
awards = numbers(points, "60 40 30")
