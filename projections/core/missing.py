"""What stands in for a system that is not installed, so that the rest of a ledger works."""

from collections.abc import Iterable, Mapping, Sequence

from projections.core.book import NOT_RATED, Book, StoredStep
from projections.core.history import Directive, Event
from projections.core.messages import Message
from projections.core.parameters import Parameter
from projections.core.system import RuleViolation, System, Working
from projections.core.words import ClauseLine, TextTable


class MissingSystem(System[None]):
    """Rates nobody, and refuses every new record with the message of what is lacking.

    Each player of an event still gets a step, by which merging and erasing find their records.
    """

    name = title = ""
    version = 0
    places = shown_places = 0

    def __init__(self, editions: Iterable[str], lack: Message) -> None:
        self.lack = lack
        vars(self)["editions"] = dict.fromkeys(editions, ())

    def _refusal(self) -> RuleViolation:
        return RuleViolation("system", self.lack)

    def rules(self, values: Mapping[str, str]) -> None:
        return None

    def parameter(self, key: str, edition: str) -> Parameter:
        raise self._refusal()

    def check_game(
        self, score1: str, score2: str, status: str, details: tuple[str, ...], rules: None
    ) -> str:
        raise self._refusal()

    def check_directive(self, kind: str, fields: Mapping[str, str], rules: None) -> dict[str, str]:
        raise self._refusal()

    def rate(self, book: Book, date: str, events: Sequence[Event], rules: None) -> None:
        for event in events:
            if date == event.date and event.records:
                step = StoredStep(date, NOT_RATED, event.id, event.records[0].id, None, None, None)
                for player in event.players():
                    book[player].steps.append(step)

    def apply_directive(self, book: Book, directive: Directive, rules: None) -> None:
        if directive.player:
            step = StoredStep(directive.date, NOT_RATED, 0, directive.id, None, None, None)
            book[directive.player].steps.append(step)

    def working(self, player: int, step: StoredStep, event: Event | None, rules: None) -> Working:
        return Working("", [ClauseLine("", self.lack)], ())

    def sheets(self, event: Event, rules: None) -> Sequence[TextTable]:
        return ()
