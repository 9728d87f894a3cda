"""Leagues, cups and series: what these methods return."""

from collections.abc import Mapping, Sequence
from decimal import Decimal

from ledger.results.base import Result

__all__ = [
    "Adjustment",
    "CompetitionInfo",
    "CompetitionReport",
    "Meeting",
    "TableResult",
    "TableRow",
    "TableWorking",
    "Tie",
    "TieBreakTerm",
]


class CompetitionInfo(Result):
    id: str
    name: str
    pool: str
    kind: str
    start: str | None
    end: str | None
    fields: Mapping[str, str]
    entrants: int
    events: Sequence[str]


class TableRow(Result):
    rank: int
    id: str
    name: str
    group: str | None
    played: int  # games; in bridge, events
    won: int | None
    drawn: int | None
    lost: int | None
    scored: Decimal | None
    conceded: Decimal | None
    bonus: Decimal
    points: Decimal
    columns: Mapping[str, Decimal | str | None]  # the tie-breaks, then the entry's fields


class TableResult(Result):
    """What one game, or one evening of a series, brought."""

    record: str
    date: str
    opponent_id: str | None
    opponent: str | None
    status: str | None
    scored: Decimal | None
    conceded: Decimal | None
    place: int | None
    points: Decimal
    counted: bool


class Adjustment(Result):
    """Bonus points, or below 0 a penalty."""

    id: str
    date: str
    by: str
    reason: str | None
    points: Decimal


class TieBreakTerm(Result):
    opponent_id: str | None  # None for a round of a Swiss that was not played
    opponent: str | None
    value: Decimal
    weight: Decimal | None  # what the value is multiplied by
    counted: bool


class TableWorking(TableRow):
    """A row with all that its figures are the sums of."""

    results: Sequence[TableResult]
    adjustments: Sequence[Adjustment]
    terms: Mapping[str, Sequence[TieBreakTerm]]

    def bare(self) -> TableRow:
        """Return the row alone."""
        working = ("results", "adjustments", "terms")
        return TableRow(**{key: value for key, value in vars(self).items() if key not in working})


class Tie(Result):
    """What two players played at one stage of a cup."""

    depth: int
    stage: str | None
    id1: str
    name1: str
    id2: str | None
    name2: str | None
    score1: Decimal
    score2: Decimal
    winner: str | None
    games: Sequence[str]


class Meeting(Result):
    """Two entrants who have still to meet."""

    group: str | None
    id1: str
    name1: str
    id2: str
    name2: str
    games: int


class CompetitionReport(CompetitionInfo):
    tiebreaks: Sequence[str]
    table: Sequence[TableWorking]
    bracket: Sequence[Tie]
    to_play: Sequence[Meeting]
    warnings: Sequence[str]
