"""What the officer asks of an import."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ledger.readers.records import Options


@dataclass(frozen=True)
class ImportRequest:
    options: Options = field(default_factory=Options)  # how to read the files
    system: str | None = None
    pool: str | None = None
    skip_bad: bool = False
    update: bool = False
    source: str | None = None  # what a renamed file used to be called
    include: Sequence[str] = ()
    exclude: Sequence[str] = ()
    speed: str | None = None
