"""What a step of play remembers for its working."""

from typing import Any, NamedTuple, TypedDict


class Notes(TypedDict, total=False):
    """What only some steps need."""

    block: tuple[int, int]  # this one, and how many the event has
    single_block: bool
    last: str  # U1: the player balances the block; what made them last
    idle: list[tuple[int, int]]  # games that did not count, with a provisional opponent's count
    attempt: tuple[int, ...]  # a `classes.Attempt`
    progress: tuple[int, ...]  # an `entry.GamesSoFar`, after this event
    outside: int  # an outside rating that came after the first A2
    elsewhere: list[Any]  # loose games that were recorded apart from the step's event


class StepFacts(NamedTuple):
    """The ids of a step's games, the opponents' ratings in them, and its notes."""

    games: list[int]
    opponents: list[int]
    notes: Notes
