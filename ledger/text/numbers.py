"""Numbers as the command line and the site print them."""

from collections.abc import Callable
from decimal import ROUND_HALF_UP, Decimal

_CENT = Decimal("0.01")
_LEAST = _CENT / 2


def figure(value: Decimal | None) -> str:
    """Write a rating as a list shows it: with at most two decimals."""
    if value is None:
        return ""
    long = -int(value.as_tuple().exponent) > 2
    return f"{value.quantize(_CENT, ROUND_HALF_UP) + 0 if long else value:f}"


def exact(value: Decimal | None) -> str:
    """Write every decimal that counts, and no other."""
    return "" if value is None else f"{value.normalize() + 0:f}"


def fine(value: Decimal | None) -> str:
    """Write a rating as `figure` does, but with more decimals where they count."""
    return figure(value) if value is None or value == round(value, 2) else exact(value)


def signed(value: Decimal | None, show: Callable[[Decimal], str] = figure) -> str:
    """Write a change with its sign. One too small for two decimals keeps its own."""
    if value is None:
        return ""
    size = exact(abs(value)) if abs(value) < _LEAST else show(abs(value))
    return ("+" if value > 0 else "-" if value < 0 else "") + size


def trend(change: Decimal | int | None) -> str:
    """The style of a change."""
    return "flat" if not change else "up" if change > 0 else "down"
