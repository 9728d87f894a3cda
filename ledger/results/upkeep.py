"""Upkeep and erasure: what these methods return."""

from ledger.results.base import Result

__all__ = ["Copied", "Decision", "Verified"]


class Decision(Result):
    position: int  # of its last event
    id: str
    recorded_at: str
    type: str
    by: str
    reason: str | None
    hash: str
    subject: str | None
    reverted_by: str | None


class Verified(Result):
    position: int
    hash: str
    decisions: int
    games: int
    players: int
    head_position: int | None  # where the hash that was asked about stands


class Copied(Result):
    file: str
    position: int
    hash: str
