"""What the officer asks of an import."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ledger.errors import Refused
from ledger.readers.records import Options
from ledger.store.facts_sources import SourceAdded
from projections.core.messages import Message

SPEEDS = ("blitz", "rapid", "classical")


def checked_speed(speed: str | None) -> str | None:
    if speed and speed.casefold() not in SPEEDS:
        raise Refused(
            Message(
                "bad-speed",
                '{option:speed} is blitz, rapid or classical, not "{text}".',
                text=speed,
            )
        )
    return speed.casefold() if speed else None


@dataclass(frozen=True)
class ImportRequest:
    """The options that hold for some files."""

    options: Options = field(default_factory=Options)  # how to read them
    system: str | None = None
    pool: str | None = None
    source: str | None = None  # what a renamed file used to be called
    include: Sequence[str] = ()
    exclude: Sequence[str] = ()
    speed: str | None = None
    skip_bad: bool = False
    update: bool = False
    confirmed: bool = False  # update even from what looks like an older or another file
    added: SourceAdded | None = None  # the source that they are, if it was added
    followed: bool = False  # they were just fetched from it, and are its latest version for sure
