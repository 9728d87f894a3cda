"""Comparing with a list kept elsewhere: what these methods return."""

from collections.abc import Sequence
from decimal import Decimal

from ledger.results.base import Result

__all__ = ["Discrepancy", "Reconciliation"]


class Discrepancy(Result):
    id: str | None
    name: str
    date: str | None
    field: str
    theirs: Decimal | None
    ours: Decimal | None
    difference: Decimal | None
    agreed: str | None  # the last date before it on which the two agreed
    first_event: str | None  # the first event after that
    source: str | None


class Reconciliation(Result):
    pool: str
    compared: int
    differences: Sequence[Discrepancy]
    unlisted: Sequence[str]  # rated here, and not in the file
    warnings: Sequence[str]
