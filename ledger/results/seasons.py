"""Seasons and categories: what these methods return."""

from collections.abc import Mapping, Sequence
from decimal import Decimal

from ledger.results.base import Result

__all__ = ["CategoryMember", "Season", "SeasonStanding"]


class SeasonStanding(Result):
    rank: int | None
    id: str
    name: str
    rating: Decimal | None  # at the end
    start: Decimal | None  # at the start, or the first that they had
    change: Decimal | None
    gained: Decimal | None  # the part of the change that came from play
    games: int  # in bridge, events
    won: int | None
    drawn: int | None
    lost: int | None
    columns: Mapping[str, Decimal | str | None]
    club: str | None
    most_improved: bool


class Season(Result):
    pool: str
    since: str
    until: str
    rows: Sequence[SeasonStanding]


class CategoryMember(Result):
    category: str
    id: str
    name: str
    start: str | None
    end: str | None
