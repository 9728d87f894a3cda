"""Entering and correcting results: what these methods return."""

from collections.abc import Sequence

from ledger.results.base import Result
from ledger.results.ratings import (
    Change,
    HonourChange,
    Step,
)
from ledger.results.records import Sheet
from ledger.results.rules import ListChange
from projections.core.messages import Message

__all__ = ["Finding", "Recorded", "Written"]


class Finding(Result):
    """Something that cannot be right, or probably is not."""

    id: str
    kind: str
    text: Message
    records: Sequence[str]
    repair: Sequence[str]  # steps, as in a file of repairs; none when only the officer can know
    sources: Sequence[str]
    set_aside: Sequence[str]  # those of the records that are not rated until it is answered

    @property
    def is_choice(self) -> bool:
        """Whether its repair is made only if the officer asks for that very one."""
        return self.kind in ("other-speed", "sources-differ")


class Written(Result):
    id: str
    base: int  # the position before the write
    position: int
    changes: Sequence[Change]
    honours: Sequence[HonourChange]
    summary: str
    rated_again: int  # events
    warnings: Sequence[str]
    findings: Sequence[Finding] = ()
    answered: Sequence[Finding] = ()  # those that it raised, and that its own steps answered
    list_changes: Sequence[ListChange] = ()
    working: Sequence[Sheet] = ()  # of an A2
    dry_run: bool


class Recorded(Written):
    game: str
    event_id: str
    counted: str
    steps: Sequence[Step]  # player 1's, from this game's event and day
