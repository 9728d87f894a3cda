"""Make games of a tournament that is written as a line for each player, so every game twice."""

from collections import Counter
from collections.abc import Iterator, Sequence, Set
from decimal import Decimal
from typing import NamedTuple

from ledger.readers.chess.fields import add_problem, details
from ledger.readers.parsing.cells import quoted
from ledger.readers.parsing.game_results import is_bye
from ledger.readers.records import Doubt, GameRecord, Notice, Options, Person, Problem, Reading
from projections.core.history import BYE, FORFEIT, PLAYED
from projections.core.messages import Message, fragment

UNREAD = "unread"
PENDING = "pending"

_OPPOSITE = {"1": "0", "0.5": "0.5", "0": "1", "": ""}
_COLOURS = {**dict.fromkeys("whvб", 0), "b": 1, "": 1, **dict.fromkeys("snčpzч", 2)}
"""White comes first. "b" is black beside "w", but white (blanc, bílý) beside "n" or "č"."""
COLOUR_LETTERS = "".join(_COLOURS)


class CardGame(NamedTuple):
    """What one player's line says of one game."""

    round: int  # in a grid, the first or second meeting
    opponent: int  # 0 for none
    score: str
    status: str  # of a game, or UNREAD or PENDING
    text: str
    colour: str = ""
    is_return_game: bool = False  # the colour is that of the game before, and is now reversed


class Card(NamedTuple):
    """One player's line."""

    number: int
    line: int
    person: Person
    rating: str
    total: Decimal | None  # as printed
    outcomes: Sequence[CardGame]
    unscored_byes: int = 0  # whose points only the total shows

    def adds_up(self) -> bool:
        return self.total is None or 0 <= self.total - points(self.outcomes) <= self.unscored_byes


class _Meeting(NamedTuple):
    player: int
    round: int
    opponent: int

    def mirrored(self) -> "_Meeting":
        return _Meeting(self.opponent, self.round, self.player)


class Agreement(NamedTuple):
    confirmed: int  # outcomes that the opponent's line confirms
    stated: int  # outcomes that name an opponent


def points(outcomes: Sequence[CardGame]) -> Decimal:
    return sum((Decimal(outcome.score) for outcome in outcomes if outcome.score), Decimal(0))


class CardMatcher:
    """Matches each outcome with the opponent's, and reports where the two disagree."""

    def __init__(
        self, cards: Sequence[Card], lost: Set[int], reading: Reading, *, has_rounds: bool = True
    ) -> None:
        """`lost` has the players' numbers on lines that are reported as bad already."""
        self._lost = lost
        self._reading = reading
        self._has_rounds = has_rounds
        self._cards: dict[int, Card] = {}
        for card in cards:
            first = self._cards.setdefault(card.number, card)
            if first is not card:
                message = Message(
                    "player-number-twice",
                    "player number {number} is on line {line} too: correct one",
                    number=card.number,
                    line=first.line,
                )
                reading.problems.append(Problem(card.line, "player", message))
        self._drop_shared_ids()
        self._outcomes = {
            _Meeting(card.number, outcome.round, outcome.opponent): outcome
            for card in self._cards.values()
            for outcome in card.outcomes
        }
        self._unread = {key for key, each in self._outcomes.items() if each.status == UNREAD}

    def games(self, dates: Sequence[str], options: Options) -> list[GameRecord]:
        """Return the games by round, then in the order of the lines, with a round's byes last.

        `dates` has each round's date; its last one holds for all further rounds.
        """
        rounds: dict[int, list[GameRecord]] = {}
        for card, other, outcome, answer in self._pairs():
            status = outcome.status
            if FORFEIT in (status, answer.status) or outcome.score == answer.score == "0":
                status = FORFEIT
            one, two, scores = card, other, (outcome.score, answer.score)
            has_black = _COLOURS[answer.colour] < _COLOURS[outcome.colour]
            if other and has_black != outcome.is_return_game:
                one, two, scores = other, card, (answer.score, outcome.score)
            game = GameRecord(
                card.line,
                dates[min(outcome.round, len(dates)) - 1],
                "",
                outcome.round if self._has_rounds else 0,
                one.person,
                two.person if two else None,
                *scores,
                status,
                details(one.rating, two.rating if two else "", options),
            )
            rounds.setdefault(outcome.round, []).append(game)
        return [
            game
            for number in sorted(rounds)
            for game in sorted(rounds[number], key=lambda game: game.status == BYE)
        ]

    def check_totals(self) -> None:
        """Doubt the printed totals that differ from the results.

        Where most differ, the event counts games otherwise than 1, ½, 0, which is only a notice.
        """
        printed = [
            card
            for card in self._cards.values()
            if card.total is not None and not is_bye(card.person.name)
        ]
        wrong = [card for card in printed if not card.adds_up()]
        if len(wrong) > 3 and 2 * len(wrong) > len(printed):
            message = _total_differs(wrong[0]).within(
                "{message}; {more} more totals differ, so the event may score games otherwise",
                more=len(wrong) - 1,
            )
            self._reading.notices.append(Notice(wrong[0].line, message))
            return
        self._reading.doubts += [
            Doubt("printed-total", _total_differs(card), (card.line,)) for card in wrong
        ]

    def _pairs(self) -> Iterator[tuple[Card, Card | None, CardGame, CardGame]]:
        done: set[_Meeting] = set()
        for card in self._cards.values():
            for outcome in () if is_bye(card.person.name) else card.outcomes:
                other = self._cards.get(outcome.opponent)
                meeting = _Meeting(card.number, outcome.round, outcome.opponent)
                if outcome.status == UNREAD:
                    why = Message("not-a-result", "is not understood as a result: correct it")
                    self._problem(card, outcome, why)
                elif not outcome.opponent or (other and is_bye(other.person.name)):
                    if outcome.score not in ("", "0"):
                        bye = outcome._replace(status=BYE)
                        yield card, None, bye, bye._replace(score="0")
                elif meeting.mirrored() not in done and not self._reported(meeting.mirrored()):
                    done.add(meeting)
                    if answer := self._answer(card, outcome, other):
                        yield card, other, outcome, answer

    def _reported(self, meeting: _Meeting) -> bool:
        unread = meeting in self._unread or meeting._replace(opponent=0) in self._unread
        return unread or meeting.player in self._lost

    def _answer(self, card: Card, outcome: CardGame, other: Card | None) -> CardGame | None:
        """Return the opponent's side of a finished game, or report why there is none."""
        if other is card:
            why = Message("own-number", "names this player's own number: correct it")
        elif other is None:
            why = Message(
                "no-such-number",
                "names number {number}, which is on no line: correct it, or save the whole table",
                number=outcome.opponent,
            )
        elif not (answer := self._outcomes.get(_Meeting(other.number, outcome.round, card.number))):
            why = Message(
                "no-counterpart",
                "has no counterpart on line {line} ({name}): correct one of the two",
                line=other.line,
                name=quoted(other.person.name),
            )
        elif not agree(outcome, answer):
            why = Message(
                "lines-disagree",
                "contradicts {text} on line {line} ({name}): correct one",
                text=quoted(answer.text),
                line=other.line,
                name=quoted(other.person.name),
            )
        elif outcome.status == PENDING:
            self._reading.pending += 1
            return None
        else:
            if outcome.status == PLAYED and outcome.colour and outcome.colour == answer.colour:
                message = Message(
                    "same-colour",
                    "{game} has the same colour as line {line} ({name}); ratings ignore it",
                    game=self._cite(outcome),
                    line=other.line,
                    name=quoted(other.person.name),
                )
                self._reading.notices.append(Notice(card.line, message))
            return answer
        self._problem(card, outcome, why)
        return None

    def _cite(self, outcome: CardGame) -> str:
        if self._has_rounds:
            return fragment(
                "{text} in round {round}", text=quoted(outcome.text), round=outcome.round
            )
        return fragment(
            "{text} against number {number}", text=quoted(outcome.text), number=outcome.opponent
        )

    def _problem(self, card: Card, outcome: CardGame, why: Message) -> None:
        message = why.within("{game} {message}", game=self._cite(outcome))
        add_problem(self._reading, Problem(card.line, "result", message))

    def _drop_shared_ids(self) -> None:
        """Drop an id that two names share, and tell of a name that is on two lines."""
        people = {(card.person.id, card.person.name) for card in self._cards.values()}
        ids = Counter(number for number, _ in people if number)
        seen: dict[Person, int] = {}
        for number, card in self._cards.items():
            if ids[card.person.id] > 1:
                card = self._cards[number] = card._replace(person=card.person._replace(id=""))
            first = seen.setdefault(card.person._replace(club=""), card.line)
            if first != card.line and not is_bye(card.person.name):
                message = Message(
                    "name-on-two-lines",
                    "{name} is on line {line} too, and both are taken for one person: "
                    "if they are two, make their names differ",
                    name=quoted(card.person.name),
                    line=first,
                )
                self._reading.notices.append(Notice(card.line, message))


def _total_differs(card: Card) -> Message:
    return Message(
        "printed-total",
        "{name} has a printed total of {total}, but the results on the line make {made}",
        name=quoted(card.person.name),
        total=str(card.total),
        made=_plain(points(card.outcomes)),
    )


def _plain(number: Decimal) -> str:
    return f"{number.normalize():f}"


def agree(outcome: CardGame, answer: CardGame) -> bool:
    """Whether two outcomes tell of one game. Some programs mark a forfeit on one side only."""
    statuses = {outcome.status, answer.status}
    if UNREAD in statuses or (len(statuses) > 1 and statuses != {PLAYED, FORFEIT}):
        return False
    return answer.score == _OPPOSITE[outcome.score] or outcome.score == answer.score == "0"


def agreement(numbers: Sequence[int], lines: Sequence[Sequence[CardGame]]) -> Agreement:
    """Count how far the players' lines confirm each other, if they have these numbers."""
    outcomes = {
        (number, outcome.round, outcome.opponent): outcome
        for number, line in zip(numbers, lines, strict=True)
        for outcome in line
        if outcome.opponent
    }
    confirmed = sum(
        1
        for (number, round_, opponent), outcome in outcomes.items()
        if number != opponent
        and (answer := outcomes.get((opponent, round_, number)))
        and agree(outcome, answer)
    )
    return Agreement(confirmed, len(outcomes))
