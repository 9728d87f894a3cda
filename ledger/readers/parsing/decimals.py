"""Read numbers with decimal commas and thousands separators."""

import re
from collections.abc import Iterable
from decimal import Decimal
from functools import cached_property

from ledger.readers.parsing.cells import BadCell, quoted
from projections.core.messages import Message

_SPACING = re.compile(r"(?<=\d)[\s'’](?=\d{3}(?!\d))")
_PLAIN = re.compile(r"[+-]?(?:[0-9]{1,15}(?:[.,][0-9]{0,20})?|[.,][0-9]{1,20})")
_GROUPED = re.compile(r"[+-]?[1-9][0-9]{0,2}([.,])[0-9]{3}(?:\1[0-9]{3}){0,3}(?:(?!\1)[.,][0-9]+)?")
# 40.125 is a usual way to write decimals; 1.850 and 40,125 can as well be thousands.
_EITHER = re.compile(r"[+-]?(?:[1-9][0-9]{0,2}(,)|[1-9](\.))[0-9]{3}")
_GROUPED_RATING = re.compile(r"[1-3][.,][0-9]{3}")  # nobody is rated 1.61


class Decimals:
    """Reads the numbers of one column, which together say what the decimal sign is.

    Where they do not, "1,610" is a bad cell. In a column of `ratings` it is 1610.
    """

    def __init__(
        self, column: Iterable[str], *, points_are_decimal: bool = False, ratings: bool = False
    ) -> None:
        self._ratings = ratings
        self._column = column
        self._points_are_decimal = points_are_decimal

    def read(self, text: str, field: str) -> str:
        """Return the number as a plain decimal: "1 850,50" is 1850.5. Raises BadCell."""
        number = compact_number(text)
        if either := _EITHER.fullmatch(number):
            sign = either[1] or either[2]
            decimal = "." if sign == "." and self._points_are_decimal else self._decimal_sign
            if self._ratings and sign != self._decimal_sign and _GROUPED_RATING.fullmatch(number):
                return whole_rating(number)
            if not decimal:
                whole, part = number.split(sign)
                fraction = part[:2] if part.endswith("0") else f"{part}0"
                message = Message(
                    "ambiguous-number",
                    "{field} {text} is ambiguous: write {thousands} if it has a "
                    "thousands separator, or {decimals} if it has decimals",
                    field=field,
                    text=quoted(text),
                    thousands=whole + part,
                    decimals=whole + sign + fraction,
                )
                raise BadCell("number", message)
            number = number if sign == decimal else number.replace(sign, "")
        elif not _PLAIN.fullmatch(number):
            if not (grouped := _GROUPED.fullmatch(number)):
                message = Message(
                    "not-a-number",
                    "{field} {text} is not a number: correct it",
                    field=field,
                    text=quoted(text),
                )
                raise BadCell("number", message)
            number = number.replace(grouped[1], "")
        value = Decimal(number.replace(",", "."))
        return f"{value.normalize():f}" if value else "0"

    @cached_property
    def _decimal_sign(self) -> str:
        """The sign, if the cells that leave no doubt all use the same one."""
        endings = (
            re.fullmatch(r"[-+\d.,]*([.,])(\d+)", compact_number(cell)) for cell in self._column
        )
        signs = {
            ending[1]
            for ending in endings
            if ending and (len(ending[2]) != 3 or re.match(r"-?(0|\d{4,})[.,]", ending[0]))
        }
        return signs.pop() if len(signs) == 1 else ""


def whole_rating(text: str) -> str:
    """Remove the thousands separator of a rating: "1,610" and "1 610" are 1610."""
    number = compact_number(text)
    return number[0] + number[2:] if _GROUPED_RATING.fullmatch(number) else number


def compact_number(text: str) -> str:
    """Remove the spaces that group thousands, which leave no doubt."""
    return _SPACING.sub("", text.replace("−", "-"))
