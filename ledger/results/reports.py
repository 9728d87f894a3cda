"""Players' reports and disputes: what these methods return."""

from collections.abc import Mapping, Sequence

from ledger.results.base import Result
from ledger.results.correcting import Written

__all__ = ["Report", "ReportStep", "Reported", "Reporting"]


class ReportStep(Result):
    decision: str
    recorded_at: str
    action: str
    by: str
    fields: Mapping[str, str]  # what they state otherwise or besides, from the reporter's side
    note: str | None  # a player's
    reason: str | None  # an officer's


class Report(Result):
    """A result that a player reported, or a dispute of a stored one."""

    id: str
    kind: str
    pool: str
    status: str
    open: bool
    player: str
    player_name: str
    opponent: str | None
    opponent_name: str | None
    date: str
    result: str | None  # from `player`'s side; once it counts, as its game stands
    fields: Mapping[str, str]
    game: str | None
    history: Sequence[ReportStep]


class Reported(Written):
    report: Report


class Reporting(Result):
    pool: str
    counts: str
