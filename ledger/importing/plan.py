"""What the stages of an import hand on: files, their events, and the tournaments that they make.

A tournament is a list of records. Each record is stored already or new, and has a mention from
each further file that holds it.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Protocol

from ledger.errors import cite
from ledger.importing.existing import GAME_GUESSES, StoredEvent, StoredRecord
from ledger.importing.request import ImportRequest
from ledger.readers.records import Options, Person, Problem, Reading
from ledger.store.facts import Amendment, TournamentRecorded
from ledger.store.facts_sources import SourceSettings
from ledger.store.spans import SpanSet
from ledger.text.names import title_key
from ledger.views.amendments import Record
from ledger.views.view import Pool
from projections.core.history import Directive, Event
from projections.core.messages import Message, fragment, listing

FIRST_PLANNED_ID = 1 << 40
"""Until they are stored, records are told apart by ids above any that a ledger gives out."""


@dataclass(eq=False)
class FileOutcome:
    """One file or sheet, and what becomes of it."""

    reading: Reading
    request: ImportRequest = field(default_factory=ImportRequest)
    options: Options = field(default_factory=Options)  # the request's, and those remembered
    settings: SourceSettings | None = None  # how its source was read before
    names: Sequence[str] = ()
    """What its source is called, then what it may have been called in an earlier import."""
    pool: Pool | None = None
    keys: Mapping[Person, int] = field(default_factory=dict)
    events: int = 0
    left_out: int = 0  # events of another speed
    added: int = 0
    known: int = 0
    repeated: int = 0  # those of the known that another file of this import adds
    set_aside: int = 0
    dropped: int = 0  # good entries that went with a bad event
    unchanged: bool = False  # this very file was imported before
    superseded: bool = False  # and a later version of it since, so its differences are no news
    supplied_before: Sequence[SpanSet] = ()  # the records of each earlier import of its source
    surely_before: Sequence[SpanSet] = ()  # those of them that it replaces, whatever it holds
    matched: set[int] = field(default_factory=set)  # the stored records that it holds
    recordings: list[TournamentRecorded] = field(default_factory=list)  # its new records

    @property
    def written(self) -> list[int]:
        """The events that it adds to."""
        return [fact.event for fact in self.recordings]

    @property
    def folder(self) -> str:
        return self.reading.source.rpartition("/")[0]

    @property
    def skipped(self) -> int:
        rows = {problem.line for problem in self.reading.problems if problem.line}
        return 0 if self.reading.unreadable else len(rows) + self.dropped


@dataclass(eq=False)
class IncomingEvent:
    """An event as one file tells it, or as a run of files does with a round each."""

    event: Event
    files: dict[str, FileOutcome]  # by the name that their records cite
    guessed: frozenset[str] = frozenset()  # as in `EventRecord.guessed`
    date_problems: Mapping[str, Problem] = field(default_factory=dict)  # by file, if undated
    possible_dates: Sequence[str] = ()
    speed: str = ""  # by its time control

    @cached_property
    def title(self) -> str:
        return title_key(self.event.name)

    @cached_property
    def guessed_of_games(self) -> frozenset[str]:
        """Which of `GAME_GUESSES` hold for its games. A page's ratings are second best too."""
        return self.guessed & GAME_GUESSES | ({"details"} if "name" in self.guessed else set())

    @property
    def file(self) -> FileOutcome:
        """The first of its files."""
        return next(iter(self.files.values()))

    def erase_title(self, stand_in: str) -> None:
        """Go by the stand-in that an erasure gave to its title."""
        self.file.reading.erased[self.event.name] = stand_in
        self.event, self.title = replace(self.event, name=stand_in), title_key(stand_in)

    @property
    def first_day(self) -> str:
        return next(iter(self.event.days), self.event.date)

    @property
    def line(self) -> int:
        file = self.file.reading.file
        return min(record.line for record in self.event.records if record.file == file)

    @property
    def cited(self) -> str:
        return cite(self.file.reading.file, self.line)


class Mention(NamedTuple):
    """A file's row that tells of a record which the ledger or a better file has already."""

    incoming: IncomingEvent
    record: Record  # a game has its sides in the order of the game that it was matched with
    turned: bool = False  # the file has them the other way round
    revises: bool = False  # it is that record's row, in a later version of its source
    edited: bool = False  # found by likeness or by its label, so that even its players may differ

    @property
    def file(self) -> FileOutcome:
        return self.incoming.files[self.record.file]


@dataclass(slots=True, eq=False)
class PlannedRecord:
    """One game or row, whichever files hold it."""

    tournament: "Tournament"
    record: Record  # as it is to be stored; a stored one as it stands, with merges followed
    origin: IncomingEvent | None = None  # of a new one
    stored: StoredRecord | None = None
    mentions: tuple[Mention, ...] = ()
    guessed: frozenset[str] = frozenset()
    combined: bool = False  # it is not just what one file says
    id: int = 0  # of a new one, once it is stored

    @property
    def reverted(self) -> bool:
        """Whether its import was reverted, and no file of this one brings it back."""
        return bool(self.stored and self.stored.reverted and not self.mentions)

    @property
    def voided(self) -> bool:
        return bool(self.stored and self.stored.voided)

    @property
    def stands(self) -> bool:
        return not self.stored or not (self.voided or self.reverted)

    @property
    def added(self) -> bool:
        """Whether this import adds it, for the first time or again."""
        return not self.stored or (self.stored.reverted and bool(self.mentions))

    @property
    def shown_id(self) -> str:
        return f"{self.tournament.letter}{self.id}"

    def versions(self) -> Sequence[Record]:
        """Each form in which a file might repeat it."""
        return self.stored.versions() if self.stored else (self.record,)

    def sightings(self) -> Iterator[tuple[FileOutcome, Record]]:
        """Each file of this import that holds it, with its row there."""
        if self.origin:
            yield self.origin.files[self.record.file], self.record
        yield from ((mention.file, mention.record) for mention in self.mentions)


@dataclass(eq=False)
class Tournament:
    """One event as the ledger will have it."""

    name: str
    letter: str  # of its records' ids
    stored: StoredEvent | None = None
    id: int = 0  # of a new one, once it is stored
    name_guessed: bool = False
    was_guessed: bool = False  # its stored name
    titles: set[str] = field(default_factory=set)  # every title that it goes or went by
    incoming: list[IncomingEvent] = field(default_factory=list)  # best source first
    as_read: Sequence[Record] = ()
    """The games of its one file, for as long as nobody has asked for its `records`. Most of a
    large file is stored straight from these columns, which saves a tenth of the import."""
    first_id: int = 0  # of those, once they are stored
    _records: list[PlannedRecord] = field(default_factory=list)

    @property
    def records(self) -> list[PlannedRecord]:
        """Its records, with those that were moved out of it."""
        if self.as_read:
            games, self.as_read = self.as_read, ()
            self.add(self.incoming[0], games)
            for number, planned in enumerate(self._records if self.first_id else (), self.first_id):
                planned.id = number
        return self._records

    @records.setter
    def records(self, records: list[PlannedRecord]) -> None:
        self.as_read, self._records = (), records

    def add(self, incoming: IncomingEvent, new: Iterable[Record]) -> None:
        guessed = incoming.guessed_of_games
        self.records += [PlannedRecord(self, one, incoming, None, (), guessed) for one in new]

    def standing(self) -> list[PlannedRecord]:
        return [one for one in self.records if one.tournament is self and one.stands]

    @property
    def has_one_source(self) -> bool:
        """Whether it is new, and just what one incoming event says."""
        return not self.stored and len(self.incoming) == 1

    @property
    def is_open(self) -> bool:
        """Whether records can be added to it."""
        return not self.stored or 0 not in self.stored.current.voided

    @property
    def called(self) -> str:
        name = f'"{self.name}"' if self.name else fragment("loose games")
        return listing([f"e{self.id}", name], " ") if self.stored else name


@dataclass(eq=False)
class PlannedAmendment:
    """An amendment of something stored: a difference from its file, or a gap that a file fills."""

    kind: str  # changed, gone, back or completed
    event: StoredEvent  # the one that first stored the record
    amendment: Amendment
    file: FileOutcome
    source: str = ""  # the file and line
    text: str = ""
    conflict: int = 0  # an officer's decision that says otherwise
    move_to: Tournament | None = None
    applied: bool = False


@dataclass(eq=False)
class PlannedDirective:
    """A seed or an opening balance from a players file."""

    directive: Directive
    file: FileOutcome
    id: int = 0  # once it is stored

    @property
    def shown_id(self) -> str:
        return f"o{self.id}"


Subject = PlannedRecord | PlannedDirective


class StoredKeys(Protocol):
    """The keys under which an import's people are stored."""

    def admit(self, key: int) -> int:
        """Return someone's key, and store them if they are not yet."""

    def stored_as(self, key: int) -> int | None:
        """Return someone's key, if they are stored."""


@dataclass(eq=False)
class Question:
    """A finding in the making. Its repair is written once the records have their ids."""

    kind: str
    text: Message
    sources: Sequence[str]
    about: Sequence[Subject] = ()
    set_aside: Sequence[Subject] = ()
    repair: Callable[[StoredKeys], Sequence[str]] = lambda _: ()
    id: str = ""  # of the finding, once it is raised


class OtherName(NamedTuple):
    """Someone whom one source calls by quite another name than a second source does."""

    theirs: int
    ours: int
    source: str
    tournament: Tournament
    games: Sequence[PlannedRecord]


@dataclass(eq=False)
class PoolPlan:
    """All that an import does to one pool."""

    pool: Pool
    files: list[FileOutcome]
    tournaments: list[Tournament] = field(default_factory=list)  # those that a file tells of
    homes: dict[IncomingEvent, Tournament] = field(default_factory=dict)
    gone: dict[FileOutcome, list[PlannedRecord]] = field(default_factory=dict)
    likely_doubles: list[tuple[IncomingEvent, Tournament, dict[int, PlannedRecord]]] = field(
        default_factory=list
    )
    """An event, the tournament that it may be, and by the id of each game, its twin there."""
    contradicted: list[tuple[PlannedRecord, Record]] = field(default_factory=list)
    """A record that one file bears out, with the row of another that has another result."""
    renamed: list[OtherName] = field(default_factory=list)
    changes: list[PlannedAmendment] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)

    def records(self) -> Iterator[PlannedRecord]:
        """Each record that a file of this import holds."""
        for tournament in self.tournaments:
            for one in tournament.records:
                if (one.origin or one.mentions) and one.tournament is tournament:
                    yield one

    def counts(self, record: Record) -> bool:
        """Whether a record is among those that an import counts: a game, or an entry."""
        return getattr(record, "kind", "") == self.pool.system.counted_row
