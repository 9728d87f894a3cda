"""Importing files: what these methods return."""

from collections.abc import Mapping, Sequence
from dataclasses import field

from ledger.errors import BadRow
from ledger.results.base import Result
from ledger.results.correcting import Written
from ledger.results.players import Duplicate

__all__ = ["Difference", "FileReport", "FormatInfo", "ImportInfo", "Imported", "ImportedEvent"]


class ImportInfo(Result):
    id: str
    recorded_at: str
    by: str
    file: str
    source: str
    sha256: str
    format: str
    pool: str | None
    added: int
    known: int
    skipped: int
    skipped_rows: Sequence[str]
    reverted_by: str | None


class FormatInfo(Result):
    name: str
    description: str


class Difference(Result):
    """A row that is not as it was when its file was last imported."""

    kind: str  # changed, gone or back
    record: str
    source: str
    text: str
    conflict: str | None  # an officer's own decision, which says otherwise and stands
    applied: bool


class FileReport(Result):
    file: str
    format: str | None
    encoding: str | None
    pool: str | None
    events: int
    added: int
    known: int
    skipped: int
    pending: int
    not_rated: Mapping[str, int]
    warnings: Sequence[str]
    set_aside: int = 0
    headers: Mapping[str, str] = field(default_factory=dict)  # what each column was taken for
    names: Sequence[str] = ()  # a few accented ones as read, when the encoding was detected
    remembered: Sequence[str] = ()  # the options that were taken from its source's last import


class ImportedEvent(Result):
    """A tournament that an import's files tell of, as the ledger has it afterwards."""

    id: str
    name: str
    pool: str
    first: str
    last: str
    size: int  # its games or entries
    added: int
    files: Sequence[str]


class Imported(Written):
    added: int
    known: int
    skipped: int
    pending: int
    set_aside: int = 0
    completed: int = 0  # stored games whose gaps or guesses a better source filled in
    events: int = 0
    tournaments: Sequence[ImportedEvent] = ()
    passed_over: int = 0  # files that hold no results
    left_out: Sequence[str] = ()  # events of another speed, or of none that is known
    files: Sequence[FileReport]
    problems: Sequence[BadRow]
    differences: Sequence[Difference]
    new_players: Sequence[str]
    duplicates: Sequence[Duplicate]
