"""What a rating system is: the class that a rule set fills in, and what it may raise or return."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from typing import ClassVar, Generic, NamedTuple, TypeVar

from projections.core.book import SEED, Account, Book, StoredStep
from projections.core.history import Directive, Event, Row
from projections.core.messages import Message, as_message, reason_of
from projections.core.parameters import Check, Parameter, choice, suggest
from projections.core.periods import DAY
from projections.core.words import ClauseLine, Text, TextTable, say

R = TypeVar("R")

ELO_SCALE = "elo"
"""The `rating_scale` on which a club player has some 1500, and 200 more scores three to one."""


class RuleViolation(ValueError):
    """A value that the rules cannot take. The message says why and what to do.

    `cause` is one word (result, roster, clock…) that names nobody, and may be stored.
    """

    def __init__(self, cause: str, message: str) -> None:
        super().__init__(message)
        self.message = as_message(cause, message)
        self.cause = cause


class EventProblem(NamedTuple):
    """Something wrong with an event. An error keeps its record out; a warning is only shown."""

    record: int  # a game or row; 0 for the event as a whole
    cause: str
    text: Text
    error: bool = True


class Working(NamedTuple):
    """How one step was reached."""

    title: Text  # what follows the event's name, such as "block 2"; may be ""
    lines: Sequence[ClauseLine]
    records: Sequence[int]  # the games or rows that it rests on, to mark corrections


class Honour(NamedTuple):
    """A class or title, and where it was reached."""

    name: str
    date: str
    event: int  # 0 when a directive brought it
    owed: bool = True  # False when it came with an opening balance


class EntryProgress(NamedTuple):
    """How far a player without a rating has come."""

    games: int  # those that count towards a first rating
    games_needed: int
    estimate: int | None  # the rating that those games point to
    opponents: int | None = None  # different ones, where the rules ask for that
    opponents_needed: int | None = None


def check_field(field: str, value: str, check: Check) -> str:
    """Return a field's value in its stored spelling. Raises RuleViolation."""
    try:
        return check(value)
    except ValueError as error:
        message = Message(
            field, '{field} "{value}" {must}', field=field, value=value, must=reason_of(error)
        )
        raise RuleViolation(field, message) from None


class System(ABC, Generic[R]):
    """A rule set. `R` is its parameters, read from text into the form that it computes with."""

    name: ClassVar[str]
    title: ClassVar[str]
    version: ClassVar[int] = 1
    """Raised whenever a result, a step or an account would differ: ledgers then rebuild."""
    editions: ClassVar[Mapping[str, Sequence[Parameter]]]
    """The parameters of each edition, oldest first. A shipped edition's defaults never change."""
    default_edition: ClassVar[str] = ""
    """The edition of a new pool, where that is not the last."""
    places: ClassVar[int]
    """Ratings are integers in units of 10 ** -places."""
    shown_places: ClassVar[int]
    origin: ClassVar[int | None] = None
    """What a first step counts its change from, where points pile up from nothing."""
    rating_scale: ClassVar[str] = ""
    """Where two systems name the same scale, a seed in one means the same in the other."""
    issuer: ClassVar[str] = "id"
    """Whose id a bare number is."""
    speed: ClassVar[str] = ""
    """The speed of play that it rates, if only one: blitz, rapid or classical."""
    rates_whole_events: ClassVar[bool] = False
    """Whether a named event's games all wait to be rated on its last day."""
    own_files_only: ClassVar[bool] = False
    """Whether to refuse a file whose format belongs to another system."""
    honour: ClassVar[str] = ""
    """The list's column for a class or title, if there is one."""
    track_column: ClassVar[str] = ""
    """Where a player has several ratings, the column that tells these tracks apart: "roster"."""
    getting_started: ClassVar[str] = ""
    """What to do when an import leaves nobody rated."""
    directives: ClassVar[tuple[str, ...]] = (SEED,)
    """The kinds of directive that it takes."""
    seed_fields: ClassVar[tuple[str, ...]] = ()
    """What a seed may state besides its rating."""
    zero_sum: ClassVar[tuple[str, ...]] = ()
    """The kinds of step that only move points between players: `verify` adds them up."""
    game_fields: ClassVar[tuple[str, ...]] = ()
    """What a game may state besides its date, players and score. A side's ends in 1 or 2."""
    word_fields: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    """The kinds of word that a league may have its own of, each with the game fields it fills."""
    event_fields: ClassVar[Mapping[str, Check]] = {}
    row_fields: ClassVar[Mapping[str, Mapping[str, Check]]] = {}
    """The kinds of row that its events hold, each with its fields. With none, they hold games."""
    counted_row: ClassVar[str] = ""
    """The kind of row that an import counts, as it counts games."""
    supplementary_fields: ClassVar[frozenset[str]] = frozenset()
    """Fields of an event or row that a stored copy may lack and still be the same record."""

    @property
    def rates_games(self) -> bool:
        """Whether its events hold games between two players, and not rows."""
        return not self.row_fields

    # Rules

    @abstractmethod
    def rules(self, values: Mapping[str, str]) -> R:
        """Read a full set of checked values. Raises RuleViolation if they conflict."""

    def new_edition(self) -> str:
        """Return the edition that a new pool starts with."""
        return self.default_edition or list(self.editions)[-1]

    def parameter(self, key: str, edition: str) -> Parameter:
        """Return the parameter that an officer means by `key`. Raises RuleViolation."""
        known = {parameter.key.casefold(): parameter for parameter in self.editions[edition]}
        if key.casefold() not in known:
            near = suggest(key, (parameter.key for parameter in known.values()))
            template = '{system} has no rule "{key}".{near}'
            raise RuleViolation(
                "rule", Message("rule", template, system=self.name, key=key, near=near)
            )
        return known[key.casefold()]

    def edition_parameter(self, edition: str) -> Parameter:
        """Return the parameter that says which edition's defaults hold."""
        meaning = "whose defaults hold"
        return Parameter("edition", edition, "", meaning, choice(*self.editions))

    def period_length(self, rules: R) -> str:
        """Return how often a list is made: DAY, WEEK or MONTH.

        A seed holds from the start of its period, and the list of a date is that of the last
        period that ended by then. Steps keep their own days, and show the period so far.
        """
        return DAY

    # What may be recorded

    def meanings(self, kind: str, rules: R) -> Mapping[str, str]:
        """Return the known words of one of `word_fields`, each with the value that it means."""
        return {}

    def check_detail(self, field: str, value: str) -> str:
        """Return one of `game_fields` as it is to be stored. Raises RuleViolation."""
        return value

    def check_game(
        self, score1: str, score2: str, status: str, details: tuple[str, ...], rules: R
    ) -> str:
        """Return a game's status as it is to be stored. Raises RuleViolation."""
        template = "{system} does not rate games between two players"
        raise RuleViolation("layout", Message("layout", template, system=self.name))

    def check_event(self, event: Event, rules: R) -> Sequence[EventProblem]:
        """Return what is wrong with an event as a whole. Its single fields have been checked."""
        return ()

    @abstractmethod
    def check_directive(self, kind: str, fields: Mapping[str, str], rules: R) -> dict[str, str]:
        """Return a directive's fields as they are to be stored. Raises RuleViolation."""

    def row_key(self, row: Row) -> tuple[str, ...]:
        """Return the fields that tell a row from others of its kind, whatever its result."""
        return ()

    # Rating

    @abstractmethod
    def rate(self, book: Book, date: str, events: Sequence[Event], rules: R) -> None:
        """Rate one day. `events` have play on that date, and come in order of recording.

        Everyone in an event gets a step by its last day, if only to say why nothing moved.
        Only the accounts of those events' players are sure to be in the book.
        """

    @abstractmethod
    def apply_directive(self, book: Book, directive: Directive, rules: R, /) -> None:
        """Carry out a directive. For one to the whole pool, `book.accounts` holds everybody."""

    def aged(self, account: Account, date: str, rules: R) -> Account:
        """Return an account as time alone has left it by the end of a date's period.

        Its rating stays, and the account that was given must not change.
        """
        return account

    # Several ratings for one player

    def tracks(self, account: Account) -> Mapping[str, Account]:
        """Return each of a player's ratings, by the `track_key` of its `track_column`.

        Steps chain within a track. The whole account has the rating of its latest step.
        """
        return {"": account}

    def track_of(self, step: StoredStep) -> str:
        """Return the key of the track that a step moved."""
        return ""

    def track_key(self, name: str) -> str:
        """Return what all spellings of a track's name share."""
        return name.casefold()

    # Showing

    @abstractmethod
    def working(self, player: int, step: StoredStep, event: Event | None, rules: R) -> Working:
        """Explain a step, by the code that made it. A directive's step has no event."""

    @abstractmethod
    def sheets(self, event: Event, rules: R) -> Sequence[TextTable]:
        """Return the event's tables, as its players expect to see them."""

    def scorecards(self, event: Event, rules: R) -> Mapping[int, TextTable]:
        """Return each player's own boards in an event."""
        return {}

    def figures(
        self, player: int, step: StoredStep, event: Event, rules: R
    ) -> Mapping[str, Decimal]:
        """Return the figures within a step's working that an officer's sheet may have too."""
        return {}

    def award_sheets(
        self, event: Event, steps: Sequence[tuple[int, StoredStep]], rules: R
    ) -> Sequence[TextTable]:
        """Return tables of what an event's steps gave, such as its coupons."""
        return ()

    def columns(self, account: Account) -> dict[str, Decimal | str | None]:
        """Return the list's columns besides rating and games."""
        return {}

    def spread(self, step: StoredStep) -> int | None:
        """Return how uncertain the rating is after a step, in its units, if the system knows."""
        return None

    def honours(self, account: Account) -> Sequence[Honour]:
        """Return the classes or titles reached, lowest first."""
        return ()

    def outlook(self, account: Account, rules: R) -> Sequence[ClauseLine]:
        """Return what an explanation ends with: what the player still needs."""
        return ()

    def newcomer(self, account: Account, rules: R) -> EntryProgress | None:
        """Return how far a player without a rating has come, where one must be earned."""
        return None

    def why_listed(self, steps: Iterable[StoredStep], rules: R) -> Text:
        """Return why a player with these steps has a rating, or has none."""
        taken = list(steps)
        first = next((step for step in taken if step.after is not None), None)
        if first is None:
            return say("none of their games is rated") if taken else say("nothing of theirs stands")
        if first.kind == SEED:
            return say("seeded")
        return say("first rated on {date}", date=first.date) if first.date else say("carried over")

    def earned(self, account: Account, steps: Sequence[StoredStep]) -> Account | None:
        """Return the account with only what these steps earned, if a season's list makes sense."""
        return None

    def preview(self, book: Book, directive: Directive, rules: R) -> Sequence[TextTable]:
        """Return the working of a directive to the whole pool, from the book just before it."""
        return ()

    def diagnosis(self, book: Book, rules: R) -> Sequence[TextTable]:
        """Return what a committee should know of the whole pool today."""
        return ()
