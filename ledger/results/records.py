"""What is recorded: what these methods return."""

from collections.abc import Mapping, Sequence
from decimal import Decimal

from ledger.results.base import Result
from ledger.results.ratings import (
    Change,
    Correction,
    Title,
)

__all__ = ["EventInfo", "EventReport", "GameInfo", "RecordReport", "RowInfo", "RowVersion", "Sheet"]


class EventInfo(Result):
    id: str
    pool: str
    name: str | None  # None for a day's loose games
    first: str
    date: str  # the last day
    games: int  # in bridge, entries


class GameInfo(Result):
    id: str
    date: str
    time: str | None
    event: str | None
    event_id: str
    round: int | None
    player1: str
    id1: str | None
    player2: str | None
    id2: str | None
    score1: Decimal | None
    score2: Decimal | None
    played: bool
    status: str | None
    source: str
    columns: Mapping[str, str | None]
    set_aside: bool
    ledger_id1: str
    ledger_id2: str | None
    before1: Decimal | None  # these four are None where games are rated in blocks
    after1: Decimal | None
    before2: Decimal | None
    after2: Decimal | None


class RowInfo(Result):
    id: str
    kind: str
    players: Sequence[str]
    fields: Mapping[str, str]
    source: str
    set_aside: bool


class Sheet(Result):
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    notes: Sequence[str]


class EventReport(EventInfo):
    details: Mapping[str, str]
    sheets: Sequence[Sheet]
    changes: Sequence[Change]
    honours: Sequence[Title]
    records: Sequence[GameInfo | RowInfo]
    corrections: Sequence[Correction]
    warnings: Sequence[str]


class RowVersion(Result):
    """A record's row in one version of its file."""

    id: str  # the import
    recorded_at: str
    file: str
    line: int
    sha256: str
    header: str | None
    text: str | None  # None where the row has only moved


class RecordReport(Result):
    id: str
    pool: str
    event: str | None
    event_id: str
    stands: bool
    record: GameInfo | RowInfo
    decision: str  # that stored it
    recorded_at: str
    by: str
    reason: str | None
    original: str | None
    versions: Sequence[RowVersion]
    latest: str | None  # its file and line in the latest version of its source
    corrections: Sequence[Correction]
