"""What every reader takes and gives. Readers know formats, and nothing of a ledger."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple


@dataclass(frozen=True)
class Options:
    """What the officer says of the files, where they are silent or ambiguous."""

    date: str = ""  # ISO; for whatever has no date, or only part of one
    date_order: str = ""  # dmy, mdy or ymd
    encoding: str = ""
    headers: Mapping[str, str] = field(default_factory=dict)  # their header: ours
    fields: Mapping[str, str] = field(default_factory=dict)  # values that the file lacks


class Person(NamedTuple):
    """Someone as a file names them. At least one of name and id is given."""

    name: str
    id: str = ""  # "fide:1503014"; a bare "1503014" when the file does not say whose it is
    club: str = ""


class GameRecord(NamedTuple):
    line: int
    date: str  # ISO
    time: str  # HH:MM:SS or ""
    round: int  # 0 when not known
    player1: Person
    player2: Person | None  # None in a bye
    score1: str  # plain decimals: "1", "0.5", "3"; "" in an unfinished game
    score2: str
    status: str  # one of `projections.history.STATUSES`
    details: tuple[tuple[str, str], ...] = ()  # (field, value as written), such as a roster
    # A result or status that is an unknown word is a detail of that name, to be translated.


class RowRecord(NamedTuple):
    """An entry, board result, team match or line-up. Names go in `players` only."""

    line: int
    kind: str
    players: tuple[Person, ...]
    fields: Mapping[str, str]


@dataclass
class EventRecord:
    """A tournament, match or evening; with no name, the loose games of one day."""

    name: str
    games: list[GameRecord] = field(default_factory=list)  # in the order of play within a round
    rows: list[RowRecord] = field(default_factory=list)
    date: str = ""  # the last day of an event with rows; games have their own dates
    details: dict[str, str] = field(default_factory=dict)  # of an event with rows
    line: int = 0  # where it starts

    # Evidence, by which several files' accounts of one tournament are found and reconciled.
    guessed: set[str] = field(default_factory=set)
    """What the file does not state as such: "name" or "date" from a heading, "sides" and "rounds"
    where a grid gives no colours or order, "days" where one date stands for all rounds. A source
    that states it is believed first."""
    first_day: str = ""  # ISO; of a `Reading.summary`, whose `date` is the last
    date_problem: "Problem | None" = None
    """Set when the date is missing or can be read in several ways, and so left "". It is a bad row
    unless another file of the same tournament settles the date."""
    possible_dates: tuple[str, ...] = ()  # those several ways
    speed: str = ""  # blitz, rapid or classical, where a time control says so


class PlayerRecord(NamedTuple):
    """A row of a players file, or of a list kept elsewhere."""

    line: int
    person: Person
    date: str  # ISO or ""
    values: Mapping[str, str]  # rating, club_points, district_points, national_points


class Problem(NamedTuple):
    """A bad row, which is left out of the reading; at line 0, a file that cannot be read."""

    line: int
    cause: str  # one word that names nobody (date, result, player, layout…): it may be stored
    message: str  # quotes the value, and says the way out


class Notice(NamedTuple):
    """Something that the officer should know, and that stops nothing."""

    line: int  # 0 for the file as a whole
    message: str


class Doubt(NamedTuple):
    """Something that the file does not settle, and that the officer is asked about."""

    kind: str  # such as "unused-line" or "variant": alike doubts are shown together
    message: str
    lines: tuple[int, ...] = ()  # the records on these lines are those in doubt
    sets_aside: bool = False  # they are stored, and not rated until the officer has answered
    correction: Mapping[str, str] | None = None  # the repair: fields to set on those records
    void: bool = False  # or else the repair is to withdraw them
    having: Mapping[str, str] | None = None  # of the rows on those lines, only those with these


class Unreadable(Exception):
    """Raised by a reader when nothing of a file can be trusted."""

    def __init__(self, message: str, line: int = 0, cause: str = "layout") -> None:
        super().__init__(message)
        self.problem = Problem(line, cause, message)


@dataclass
class Reading:
    """All that one file, or one sheet of a workbook, holds."""

    system: str = ""  # set when the format belongs to one game
    events: list[EventRecord] = field(default_factory=list)
    players: list[PlayerRecord] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    pending: int = 0  # fixtures with no result yet

    # Filled in by `read_files`, not by a reader.
    file: str = ""  # as cited: "spring.csv", "2019/may.trf", "old.zip/a.pgn", "club.xlsx[Games]"
    source: str = ""  # the same without the sheet
    sha256: str = ""
    format: str = ""  # "" when no reader took it
    unreadable: bool = False  # its problem is the whole file's, whatever line it cites
    encoding: str = ""
    summary: EventRecord | None = None  # of a page with no results: its tournament's name and days

    # How a reader accounts for its input.
    columns: dict[str, str] = field(default_factory=dict)  # each header: what it was taken for
    doubts: list[Doubt] = field(default_factory=list)
    date_order: str = ""  # in which dates such as 03/04/2024 were read; "" if there were none
    figures: Callable[[], dict[int, dict[str, str]]] = field(
        default=dict, repr=False, compare=False
    )
    """Gives by line a sheet's own working of a game: exchange, gap, before1, after2, change1…"""

    # The records as the file had them.
    originals: dict[int, str] = field(default_factory=dict)
    """By line, for a format whose records are not lines or rows: a PGN's tags, a page's row."""
    header: str = ""  # the header of a table, as the file had it
    row_texts: Callable[[], Sequence[str]] = field(default=tuple, repr=False, compare=False)
    """Gives the row that starts at each line, the first line's first."""

    erased: dict[str, str] = field(default_factory=dict, init=False)
    """Filled in by an import: its texts that an erasure cleared, and their stand-ins."""

    def originals_at(self, lines: Sequence[int]) -> list[str]:
        """Return the texts that the records at these lines were read from; "" where not known."""
        rows = self.row_texts() if lines else ()
        count, own = len(rows), self.originals.get
        return [own(line) or (rows[line - 1] if 0 < line <= count else "") for line in lines]

    def original(self, line: int) -> str:
        return self.originals_at([line])[0]
