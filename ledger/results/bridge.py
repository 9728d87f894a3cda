"""Bridge: what these methods return."""

from collections.abc import Sequence
from decimal import Decimal

from ledger.results.base import Result
from ledger.results.records import Sheet

__all__ = ["RankedEntry", "ScaleRow", "Scored", "ScoredBoard", "ScoredResult"]


class ScoredResult(Result):
    ns: str | None  # in an individual, "3+7"; None for an absent pair
    ew: str | None
    ns_points: Decimal
    ew_points: Decimal


class ScoredBoard(Result):
    board: int
    top: int
    results: Sequence[ScoredResult]


class RankedEntry(Result):
    entry: str
    rank: int | None
    points: Decimal | None
    percent: Decimal | None
    names: Sequence[str]
    group: str


class Scored(Result):
    boards: Sequence[ScoredBoard]
    ranking: Sequence[RankedEntry]
    sheets: Sequence[Sheet]
    warnings: Sequence[str]


class ScaleRow(Result):
    entries: int
    awards: Sequence[Decimal]
