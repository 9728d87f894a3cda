"""Comparing with a list kept elsewhere: what these methods return."""

from collections.abc import Mapping, Sequence
from dataclasses import field
from decimal import Decimal

from ledger.results.base import Result
from ledger.results.ratings import WorkingLine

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
    game: str | None = None  # where a game's own figures are compared
    cause: str | None = None  # of such a difference: slip, rule, not held or not rated


class Reconciliation(Result):
    pool: str
    compared: int
    differences: Sequence[Discrepancy]
    unlisted: Sequence[str]  # rated here, and not in the file
    warnings: Sequence[str]
    working: Sequence[WorkingLine] = ()  # ours, of the first game that differs
    verdict: str | None = None
    explained_by: Mapping[str, str] = field(default_factory=dict)  # a parameter, with its value
