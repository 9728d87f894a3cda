"""The stored format. Nothing here may change once released: add a new version of a name instead.

Events are facts and decisions, never computed ratings. People are keys. Ids are bare numbers:
game 412 is shown as g412. A command stores some events and closes them with a `DecisionMade`.
"""

from collections.abc import Callable
from typing import Annotated, Any, ClassVar

from pydantic import BaseModel, ConfigDict

FORMAT = 1

Spans = tuple[tuple[int, int], ...]
"""Runs of ids, each from its first to its last."""

FREE_TEXT = "free text"

FreeText = Annotated[str, FREE_TEXT]
"""Text that a person wrote, and that may name someone. It is kept beside the chain, and once it
is erased it reads as "(erased t12)": the same stand-in wherever the same text stood."""


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Fact(Frozen):
    NAME: ClassVar[str]


class PoolCreated(Fact):
    NAME = "pool.created.1"
    pool: str
    system: str
    edition: str


class PeopleNoted(Fact):
    """Vouches for rows of personal details, which are kept beside the stream."""

    NAME = "people.noted.1"
    digests: dict[int, str]
    lasting: bool  # people outlive the revert of the command that brought them


class Games(Frozen):
    """Games by column, numbered from `first`. A column that is empty throughout is left out."""

    first: int
    line: tuple[int, ...]
    date: tuple[str, ...]
    time: tuple[str, ...] = ()
    round: tuple[int, ...] = ()
    player1: tuple[int, ...]
    player2: tuple[int, ...]
    score1: tuple[str, ...]
    score2: tuple[str, ...]
    status: tuple[str, ...] = ()
    details: dict[str, tuple[str, ...]] = {}


class Rows(Frozen):
    """Entries, board results or the like, of one kind, by column, numbered from `first`."""

    first: int
    kind: str
    line: tuple[int, ...]
    players: tuple[tuple[int, ...], ...] = ()
    fields: dict[str, tuple[str, ...]] = {}


class TournamentRecorded(Fact):
    """What was played. The first with an event's number names it; later ones add to it."""

    NAME = "tournament.recorded.1"
    pool: str
    event: int
    name: str
    date: str = ""  # of an event with rows; games have their own
    details: dict[str, str] = {}
    file: str
    source: str = ""
    format: str = ""
    games: Games | None = None
    rows: tuple[Rows, ...] = ()
    guessed: tuple[str, ...] = ()  # what the file did not state as such: "date", "name"


class Amendment(Frozen):
    record: int  # a game or row; 0 for the event itself
    fields: dict[str, str] = {}  # only those that change; "" takes a field away
    players: dict[int, int] = {}  # seat, from 1: key; 0 empties the seat
    move_to: int | None = None  # another event
    void: bool | None = None


class RecordsAmended(Fact):
    """Corrections and voids, of records first stored in one event."""

    NAME = "records.amended.1"
    pool: str
    event: int
    amendments: tuple[Amendment, ...]
    imported: bool = False  # taken from a changed file, and so no officer's own word
    concerns: tuple[int, ...] = ()  # the people who lose a record by it


class RecordsSupplied(Fact):
    """Known records that a file held again. Each stands while any import that supplied it does."""

    NAME = "records.supplied.1"
    pool: str
    source: str
    format: str
    games: Spans = ()
    rows: Spans = ()
    orders: Spans = ()
    guessed: tuple[str, ...] = ()


class GivenOrder(Frozen):
    id: int
    kind: str
    player: int = 0
    fields: dict[str, str] = {}
    line: int = 0


class OrdersGiven(Fact):
    """Seeds, grants or an A2, for one date."""

    NAME = "orders.given.1"
    pool: str
    date: str
    file: str
    orders: tuple[GivenOrder, ...]


class RulesSet(Fact):
    NAME = "rules.set.1"
    pool: str
    date: str
    values: dict[str, str]


class PlayersMerged(Fact):
    NAME = "players.merged.1"
    duplicate: int
    keep: int


class PlayersErased(Fact):
    NAME = "players.erased.1"
    players: tuple[int, ...]


class PublishedRow(Frozen):
    player: int
    rank: int | None
    rating: str | None
    games: int
    last: str
    numbers: dict[str, str] = {}
    words: dict[str, str | None] = {}


class ListPublished(Fact):
    NAME = "list.published.1"
    pool: str
    name: str
    as_of: str
    active_since: str = ""
    head: str  # the hash of the last event before it
    rows: tuple[PublishedRow, ...]


class ImportedFile(Frozen):
    file: str
    source: str
    sha256: str
    format: str
    encoding: str
    pool: str
    added: int
    known: int
    pending: int
    skipped: tuple[tuple[int, str], ...]  # line and cause


class FilesImported(Fact):
    NAME = "files.imported.1"
    files: tuple[ImportedFile, ...]


class DecisionMade(Fact):
    """Closes a command: who gave it and why."""

    NAME = "decision.made.1"
    type: str
    by: str
    reason: str = ""
    subject: str = ""  # what it was about, in ids: "g412"
    undoes: int | None = None  # the decision that it reverts
    numbers: dict[str, int]  # the last id given out, by letter


UPCASTS: dict[str, tuple[str, Callable[[dict[str, Any]], dict[str, Any]]]] = {}
"""For each superseded name: the next version's name, and the step from the one to the other."""
