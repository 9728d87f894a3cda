"""Ratings and their working: what these methods return."""

from collections.abc import Mapping, Sequence
from dataclasses import field
from decimal import Decimal

from ledger.results.base import Result

__all__ = [
    "Change",
    "Correction",
    "Diff",
    "Explanation",
    "HonourChange",
    "Point",
    "Rerated",
    "Revision",
    "Since",
    "Standing",
    "Step",
    "Title",
    "WorkingLine",
]


class Standing(Result):
    rank: int | None
    id: str
    name: str
    rating: Decimal | None
    games: int
    columns: Mapping[str, Decimal | str | None]
    ids: Sequence[str]
    club: str | None
    last_played: str | None
    rank_change: int | None  # since the last published list; up is positive
    rating_change: Decimal | None


class WorkingLine(Result):
    clause: str
    text: str


class Correction(Result):
    id: str
    record: str
    recorded_at: str
    by: str
    reason: str | None
    before: Mapping[str, str]
    after: Mapping[str, str]


class Step(Result):
    date: str | None
    kind: str
    event: str | None
    event_id: str | None
    title: str
    before: Decimal | None
    change: Decimal | None
    after: Decimal | None
    source: str
    working: Sequence[WorkingLine]
    corrections: Sequence[Correction]


class Revision(Result):
    id: str
    type: str
    recorded_at: str
    by: str
    reason: str | None
    change: Decimal


class Rerated(Result):
    """A release of the program that rated a pool differently."""

    recorded_at: str
    before: str
    after: str


class Since(Result):
    """A change since a published list: published + revised + played = the rating now."""

    publication: str
    as_of: str | None
    published: Decimal | None
    revisions: Sequence[Revision]
    revised: Decimal
    rerated: Sequence[Rerated]
    played: Decimal


class Explanation(Result):
    id: str
    name: str
    pool: str
    rating: Decimal | None
    columns: Mapping[str, Decimal | str | None]
    steps: Sequence[Step]
    earlier: int  # steps left out before these
    withdrawn: Sequence[Correction]  # records that no longer count for this player
    outlook: Sequence[WorkingLine]
    since: Since | None


class Point(Result):
    date: str | None
    event: str | None
    rating: Decimal
    kind: str
    columns: Mapping[str, str] = field(default_factory=dict)  # which of several ratings: `roster`


class Title(Result):
    date: str | None
    id: str
    name: str
    title: str
    event: str | None
    club: str | None


class Change(Result):
    pool: str
    id: str
    name: str
    before: Decimal | None
    after: Decimal | None
    change: Decimal | None
    columns: Mapping[str, str] = field(default_factory=dict)  # which of several ratings: `roster`


class HonourChange(Result):
    """A class or title that comes or goes."""

    pool: str
    id: str
    name: str
    before: str | None
    after: str | None


class Diff(Result):
    from_: int
    to: int
    changes: Sequence[Change]
    honours: Sequence[HonourChange]
