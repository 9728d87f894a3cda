"""Players: what these methods return."""

from collections.abc import Sequence

from ledger.results.base import Result
from ledger.results.correcting import Written

__all__ = ["Duplicate", "Player", "PlayerAdded"]


class Player(Result):
    id: str
    name: str
    ids: Sequence[str]
    club: str | None
    aliases: Sequence[str]
    merged: Sequence[str]  # the ids merged into this one
    initials: bool  # public pages show no more of the name


class Duplicate(Result):
    id1: str
    name1: str
    id2: str
    name2: str
    why: str


class PlayerAdded(Written):
    player: str
