"""Upkeep and erasure: what these methods return."""

from collections.abc import Sequence

from ledger.results.base import Result
from ledger.results.correcting import Written

__all__ = [
    "Copied",
    "Decision",
    "DoubtfulWord",
    "Erased",
    "ErasedText",
    "OtherSpelling",
    "Verified",
]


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
    report: str | None = None  # the report or dispute that it is about
    note: str | None = None  # what a player wrote with it, which is for officers only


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


class ErasedText(Result):
    text: str  # after a real erasure, its stand-in
    places: Sequence[str]  # such as "reason of d7"
    sealed: bool  # whether the chain itself holds it, so that it can only be withheld


class OtherSpelling(Result):
    """Another player who may be the same person."""

    id: str
    name: str
    corrected: bool  # whether a record was corrected from the one to the other


class DoubtfulWord(Result):
    """A word that may name the person, but may be another's name or none."""

    word: str
    texts: Sequence[str]  # that hold it, and stay


class Erased(Written):
    people: Sequence[str]  # after a real erasure, only their ids
    texts: Sequence[ErasedText]
    rows: int  # original rows of imported files
    spellings: Sequence[OtherSpelling]
    doubtful: Sequence[DoubtfulWord]
