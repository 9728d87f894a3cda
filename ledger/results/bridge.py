"""Bridge: what these methods return."""

from collections.abc import Sequence
from decimal import Decimal

from ledger.results.base import Result
from ledger.results.records import Sheet

__all__ = ["AwardRow", "RankedEntry", "ScaleRow", "Scored", "ScoredBoard", "ScoredResult"]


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


class AwardRow(Result):
    date: str
    event: str
    event_id: str
    id: str
    ids: Sequence[str]
    number: str | None  # the federation's member number
    name: str
    club: str | None  # on that day
    club_points: Decimal
    district_points: Decimal
    national_points: Decimal
    correction: bool  # the points are the difference from an earlier return
