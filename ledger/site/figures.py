"""Numbers outside the working, where none has more decimals than a list."""

from decimal import Decimal

from ledger.text import numbers


def as_listed(value: Decimal | None) -> Decimal:
    """Return the number that a reader sees, and 0 for none."""
    return Decimal(numbers.figure(value) or 0)


def signed(value: Decimal | None) -> str:
    """Write a change with its sign, and with no more decimals than a list has."""
    if value is None:
        return ""
    shown = as_listed(value)
    return f"{shown:+f}" if shown else f"{abs(shown):f}"


def amount(value: Decimal | int | str | None) -> str:
    """Write points with the decimals that count, up to two."""
    return (
        numbers.exact(round(value, 2))
        if isinstance(value, Decimal)
        else str("" if value is None else value)
    )
