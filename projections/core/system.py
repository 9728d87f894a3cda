"""What a rating system is. To add one: subclass `System` and name it in `projections.systems`."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import ClassVar, Generic, NamedTuple, TypeVar

from projections.core.book import Account, Book, StoredStep
from projections.core.history import Directive, Event, Row
from projections.core.messages import as_message
from projections.core.parameters import Check, Parameter, choice, suggest
from projections.core.words import ClauseLine, Text, TextTable

R = TypeVar("R")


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
    event: int  # 0 when an order brought it
    owed: bool = True  # False when it came with an opening balance


def check_field(field: str, value: str, check: Check) -> str:
    """A field's value in its stored spelling. Raises RuleViolation."""
    try:
        return check(value)
    except ValueError as error:
        raise RuleViolation(field, f'{field} "{value}" {error}') from None


class System(ABC, Generic[R]):
    """A rule set. `R` is its parameters, read from text into the form that it computes with."""

    name: ClassVar[str]
    title: ClassVar[str]
    version: ClassVar[int]
    """Raised whenever a result, a step or an account would differ: ledgers then rebuild."""
    editions: ClassVar[Mapping[str, Sequence[Parameter]]]
    """The parameters of each edition, oldest first. A shipped edition's defaults never change."""
    places: ClassVar[int]
    """Ratings are integers in units of 10 ** -places."""
    shown_places: ClassVar[int]
    origin: ClassVar[int | None] = None
    """What a first step counts its change from, where points pile up from nothing."""
    issuer: ClassVar[str]
    """Whose id a bare number is."""
    honour: ClassVar[str] = ""
    """The list's column for a class or title, if there is one."""
    getting_started: ClassVar[str] = ""
    """What to do when an import leaves nobody rated."""
    directives: ClassVar[tuple[str, ...]] = ("seed",)
    """The kinds of order that it takes."""
    zero_sum: ClassVar[tuple[str, ...]] = ()
    """The kinds of step that only move points between players: `verify` adds them up."""
    game_fields: ClassVar[tuple[str, ...]] = ()
    """What a game may state besides its date, players and score."""
    event_fields: ClassVar[Mapping[str, Check]] = {}
    row_fields: ClassVar[Mapping[str, Mapping[str, Check]]] = {}
    """The kinds of row that its events hold, each with its fields."""
    counted_row: ClassVar[str] = ""
    """The kind of row that an import counts, as it counts games."""

    # Rules

    @abstractmethod
    def rules(self, values: Mapping[str, str]) -> R:
        """Read a full set of checked values. Raises RuleViolation if they conflict."""

    def parameter(self, key: str, edition: str) -> Parameter:
        """The parameter that an officer means by `key`. Raises RuleViolation."""
        known = {parameter.key.casefold(): parameter for parameter in self.editions[edition]}
        if key.casefold() not in known:
            near = suggest(key, (parameter.key for parameter in known.values()))
            raise RuleViolation("rule", f'{self.name} has no rule "{key}".{near}')
        return known[key.casefold()]

    def edition_parameter(self, edition: str) -> Parameter:
        """Return the parameter that says which edition's defaults hold."""
        meaning = "whose defaults hold"
        return Parameter("edition", edition, "", meaning, choice(*self.editions))

    # What may be recorded

    def check_detail(self, field: str, value: str) -> str:
        """One of `game_fields` as it is to be stored. Raises RuleViolation."""
        return value

    def check_game(
        self, score1: str, score2: str, status: str, details: tuple[str, ...], rules: R
    ) -> str:
        """A game's status as it is to be stored, from checked details. Raises RuleViolation."""
        raise RuleViolation("layout", f"{self.name} does not rate games between two players")

    def check_event(self, event: Event, rules: R) -> Sequence[EventProblem]:
        """What shows only in an event as a whole. Its single fields have been checked."""
        return ()

    @abstractmethod
    def check_directive(self, kind: str, fields: Mapping[str, str], rules: R) -> dict[str, str]:
        """An order's fields as they are to be stored. Raises RuleViolation."""

    def row_key(self, row: Row) -> tuple[str, ...]:
        """The fields that tell a row from others of its kind, whatever its result."""
        return ()

    # Rating

    @abstractmethod
    def rate(self, book: Book, date: str, events: Sequence[Event], rules: R) -> None:
        """Rate one day. `events` have play on that date, and come in order of recording.

        Everyone in an event gets a step by its last day, if only to say why nothing moved.
        Only the accounts of those events' players are sure to be in the book.
        """

    @abstractmethod
    def apply_directive(self, book: Book, order: Directive, rules: R) -> None:
        """Carry out an order. For one to the whole pool, `book.accounts` holds everybody."""

    # Showing

    @abstractmethod
    def working(self, player: int, step: StoredStep, event: Event | None, rules: R) -> Working:
        """Explain a step, by the code that made it. An order's step has no event."""

    @abstractmethod
    def sheets(self, event: Event, rules: R) -> Sequence[TextTable]:
        """The event as its players expect to see it."""

    def columns(self, account: Account) -> dict[str, Decimal | str | None]:
        """The list's columns besides rating and games."""
        return {}

    def honours(self, account: Account) -> Sequence[Honour]:
        """The classes or titles reached, lowest first."""
        return ()

    def outlook(self, account: Account, rules: R) -> Sequence[ClauseLine]:
        """What an explanation ends with: what the player still needs."""
        return ()

    def earned(self, account: Account, steps: Sequence[StoredStep]) -> Account | None:
        """The account with only what these steps earned, where a season's list makes sense."""
        return None

    def diagnosis(self, book: Book, rules: R) -> Sequence[TextTable]:
        """What a committee should know of the whole pool today."""
        return ()
