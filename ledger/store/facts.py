"""The stored format. Once released, a field never changes or goes: see docs/ledger-format.md.

Facts are results and decisions, never computed ratings. People are keys. Ids are bare numbers:
game 412 is shown as g412. A command stores some facts and closes them with a `DecisionMade`.
"""

from collections.abc import Callable
from typing import Annotated, Any, ClassVar

from pydantic import BaseModel, ConfigDict, PlainSerializer, SerializationInfo

FORMAT = 2

Spans = tuple[tuple[int, int], ...]
"""Runs of ids, each from its first to its last."""

FREE_FIELDS = frozenset(
    {"name", "note", "parent", "team", "team1", "team2", "entry", "match", "winner"}
    | {"home", "away", "ns", "ew", "north", "south", "east", "west", "stage"}
)
"""The fields of a rating system that are free text: names, and the labels that refer to them."""


def _dump_text(text: str, info: SerializationInfo) -> Any:
    """The context of a dump, if it has one, gives what is written for each free text."""
    return info.context(text) if info.context else text


def _dump_fields(fields: dict[str, Any], info: SerializationInfo) -> Any:
    def dump(value: str | tuple[str, ...]) -> Any:
        return _dump_text(value, info) if isinstance(value, str) else list(map(dump, value))

    return {name: dump(value) if name in FREE_FIELDS else value for name, value in fields.items()}


FreeText = Annotated[str, PlainSerializer(_dump_text)]
"""Text that a person wrote, and that may name someone. It is kept beside the chain, and once it
is erased it reads as "(erased t12)": the same stand-in wherever the same text stood."""

Fields = Annotated[dict[str, str], PlainSerializer(_dump_fields)]
"""A rating system's fields, of which `FREE_FIELDS` are free text."""

FieldColumns = Annotated[dict[str, tuple[str, ...]], PlainSerializer(_dump_fields)]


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
    """Vouches for rows of personal details, which are kept beside the chain."""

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
    details: FieldColumns = {}


class Rows(Frozen):
    """Entries, board results or the like, of one kind, by column, numbered from `first`."""

    first: int
    kind: str
    line: tuple[int, ...]
    players: tuple[tuple[int, ...], ...] = ()
    fields: FieldColumns = {}


class TournamentRecorded(Fact):
    """What was played. The first with an event's number names it; later ones add to it."""

    NAME = "tournament.recorded.1"
    pool: str
    event: int
    name: FreeText
    date: str = ""  # of an event with rows; games have their own
    details: Fields = {}
    file: FreeText
    source: FreeText = ""
    format: str = ""
    games: Games | None = None
    rows: tuple[Rows, ...] = ()


class Amendment(Frozen):
    record: int  # a game or row; 0 for the event itself
    fields: Fields = {}  # only those that change; "" takes a field away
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
    source: FreeText
    format: str
    games: Spans = ()
    rows: Spans = ()
    orders: Spans = ()


class GivenOrder(Frozen):
    id: int
    kind: str
    player: int = 0
    fields: Fields = {}
    line: int = 0


class OrdersGiven(Fact):
    """Seeds, grants or an A2, for one date."""

    NAME = "orders.given.1"
    pool: str
    date: str
    file: FreeText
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
    name: FreeText
    as_of: str
    active_since: str = ""
    head: str  # in format 1, the hash before it
    rows: tuple[PublishedRow, ...]


class ImportedFile(Frozen):
    file: FreeText
    source: FreeText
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
    by: FreeText
    reason: FreeText = ""
    subject: FreeText = ""  # what it was about, in ids: "g412"
    undoes: int | None = None  # the decision that it reverts
    numbers: dict[str, int]  # the last id given out, by letter


UPCASTS: dict[str, tuple[str, Callable[[dict[str, Any]], dict[str, Any]]]] = {}
"""For each superseded name: the next version's name, and the step from the one to the other."""
