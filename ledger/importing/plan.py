"""A file's event, with what has been found of it in the ledger."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ledger.importing.holdings import Held, HeldEvent
from ledger.views.amendments import Record
from projections.core.history import Event


class Pair(NamedTuple):
    record: Record
    held: Held
    swapped: bool = False  # the file names the two sides the other way round
    loosely: bool = False  # found by likeness or its label, so that even its players may differ


@dataclass(eq=False)
class Plan:
    event: Event
    near: Sequence[HeldEvent]  # those with play on its dates
    new: list[Record]
    pairs: list[Pair] = field(default_factory=list)
    into: HeldEvent | None = None  # the event that its new records join

    @property
    def line(self) -> int:
        return min(record.line for record in self.event.records)
