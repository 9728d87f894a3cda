"""Tournaments written as a line for each player, where every game appears twice."""

from collections import Counter
from collections.abc import Iterator, Sequence, Set
from decimal import Decimal
from typing import NamedTuple

from ledger.readers.chess.fields import details
from ledger.readers.parsing.cells import quoted
from ledger.readers.parsing.game_results import is_bye
from ledger.readers.records import GameRecord, Notice, Options, Person, Problem, Reading
from projections.core.history import BYE, FORFEIT, PLAYED

UNREAD = "unread"
PENDING = "pending"

_OPPOSITE = {"1": "0", "0.5": "0.5", "0": "1", "": ""}
_COLOURS = {"w": 0, "h": 0, "b": 1, "": 1, "s": 2, "n": 2, "č": 2}
"""White comes first. "b" is black beside "w", but white (blanc, bílý) beside "n" or "č"."""


class Entry(NamedTuple):
    """What one player's line says of one game."""

    round: int  # in a grid, the first or second meeting
    opponent: int  # 0 for none
    score: str
    status: str  # of a game, or UNREAD or PENDING
    text: str
    colour: str = ""


class Card(NamedTuple):
    number: int
    line: int
    person: Person
    rating: str
    total: Decimal | None  # as printed
    entries: Sequence[Entry]

    def points(self) -> Decimal:
        return points(self.entries)


def points(entries: Sequence[Entry]) -> Decimal:
    return sum((Decimal(entry.score) for entry in entries if entry.score), Decimal(0))


class Pairing:
    """Matches each entry with the opponent's, and reports where the two disagree."""

    def __init__(
        self, cards: Sequence[Card], lost: Set[int], reading: Reading, *, has_rounds: bool = True
    ) -> None:
        """`lost` has the numbers of lines that are reported as bad already."""
        self._lost = lost
        self._reading = reading
        self._has_rounds = has_rounds
        self._cards: dict[int, Card] = {}
        for card in cards:
            first = self._cards.setdefault(card.number, card)
            if first is not card:
                message = f"player number {card.number} is on line {first.line} too: correct one"
                reading.problems.append(Problem(card.line, "player", message))
        self._drop_shared_ids()
        self._entries = {
            (card.number, entry.round, entry.opponent): entry
            for card in self._cards.values()
            for entry in card.entries
        }
        self._unread = {key for key, entry in self._entries.items() if entry.status == UNREAD}

    def games(self, dates: Sequence[str], options: Options) -> list[GameRecord]:
        """By round, then in the order of the lines, with a round's byes last.

        `dates` has each round's date; its last one holds for all further rounds.
        """
        found = []
        for card, other, entry, answer in self._pairs():
            status = entry.status
            if FORFEIT in (status, answer.status) or entry.score == answer.score == "0":
                status = FORFEIT
            one, two, scores = card, other, (entry.score, answer.score)
            if other and _COLOURS[answer.colour] < _COLOURS[entry.colour]:
                one, two, scores = other, card, (answer.score, entry.score)
            game = GameRecord(
                card.line,
                dates[min(entry.round, len(dates)) - 1],
                "",
                entry.round if self._has_rounds else 0,
                one.person,
                two.person if two else None,
                *scores,
                status,
                details(one.rating, two.rating if two else "", options),
            )
            found.append(((entry.round, status == BYE), game))
        self._check_totals()
        return [game for _, game in sorted(found, key=lambda each: each[0])]

    def _pairs(self) -> Iterator[tuple[Card, Card | None, Entry, Entry]]:
        done: set[tuple[int, int, int]] = set()
        for card in self._cards.values():
            for entry in () if is_bye(card.person.name) else card.entries:
                other = self._cards.get(entry.opponent)
                mirror = entry.opponent, entry.round, card.number
                if entry.status == UNREAD:
                    self._problem(card, entry, "is not understood as a result: correct it")
                elif not entry.opponent or (other and is_bye(other.person.name)):
                    if entry.score not in ("", "0"):
                        bye = entry._replace(status=BYE)
                        yield card, None, bye, bye._replace(score="0")
                elif mirror not in done and not self._reported(mirror):
                    done.add((card.number, entry.round, entry.opponent))
                    if answer := self._answer(card, entry, other):
                        yield card, other, entry, answer

    def _reported(self, key: tuple[int, int, int]) -> bool:
        return key[0] in self._lost or key in self._unread or (*key[:2], 0) in self._unread

    def _answer(self, card: Card, entry: Entry, other: Card | None) -> Entry | None:
        if other is None or other is card:
            whose = "this player's own" if other else "on no line"
            self._problem(card, entry, f"names number {entry.opponent}, which is {whose}: mend it")
            return None
        answer = self._entries.get((other.number, entry.round, card.number))
        where = f"line {other.line} ({quoted(other.person.name)})"
        if answer is None:
            self._problem(card, entry, f"has no counterpart on {where}: correct one of the two")
        elif not agree(entry, answer):
            self._problem(card, entry, f"contradicts {quoted(answer.text)} on {where}: correct one")
        elif entry.status == PENDING:
            self._reading.pending += 1
        else:
            if entry.status == PLAYED and entry.colour and entry.colour == answer.colour:
                message = f"{self._cite(entry)} has the same colour as {where}; ratings ignore it"
                self._reading.notices.append(Notice(card.line, message))
            return answer
        return None

    def _cite(self, entry: Entry) -> str:
        if self._has_rounds:
            return f"{quoted(entry.text)} in round {entry.round}"
        return f"{quoted(entry.text)} against number {entry.opponent}"

    def _problem(self, card: Card, entry: Entry, complaint: str) -> None:
        message = f"{self._cite(entry)} {complaint}"
        self._reading.problems.append(Problem(card.line, "result", message))

    def _drop_shared_ids(self) -> None:
        """An id with two names is a placeholder. A name on two lines needs the officer."""
        people = {(card.person.id, card.person.name) for card in self._cards.values()}
        ids = Counter(number for number, _ in people if number)
        seen: dict[Person, int] = {}
        for number, card in self._cards.items():
            if ids[card.person.id] > 1:
                message = f"id {quoted(card.person.id)} is given to several players, and not used"
                self._reading.notices.append(Notice(card.line, message))
                card = self._cards[number] = card._replace(person=card.person._replace(id=""))
            first = seen.setdefault(card.person._replace(club=""), card.line)
            if first != card.line and not is_bye(card.person.name):
                message = (
                    f"{quoted(card.person.name)} is on line {first} too, and both are taken for "
                    "one person: if they are two, make their names differ"
                )
                self._reading.notices.append(Notice(card.line, message))

    def _check_totals(self) -> None:
        printed = [card for card in self._cards.values() if card.total is not None]
        wrong = [card for card in printed if card.total != card.points()]
        notices = [
            Notice(
                card.line,
                f"{quoted(card.person.name)} has a printed total of {card.total}, "
                f"but the results on the line make {card.points().normalize():f}",
            )
            for card in wrong
        ]
        if len(wrong) > 5 and 2 * len(wrong) > len(printed):
            line, message = notices[0]
            more = f"; {len(wrong) - 1} more totals differ, so the event may score games otherwise"
            notices = [Notice(line, message + more)]
        self._reading.notices += notices


def agree(entry: Entry, answer: Entry) -> bool:
    """Whether two entries tell of one game. Some programs mark a forfeit on one side only."""
    statuses = {entry.status, answer.status}
    if UNREAD in statuses or (len(statuses) > 1 and statuses != {PLAYED, FORFEIT}):
        return False
    return answer.score == _OPPOSITE[entry.score] or entry.score == answer.score == "0"


def agreement(numbers: Sequence[int], lines: Sequence[Sequence[Entry]]) -> tuple[int, int]:
    """How many entries the opponent's line confirms, and how many are there to confirm."""
    entries = {
        (number, entry.round, entry.opponent): entry
        for number, line in zip(numbers, lines, strict=True)
        for entry in line
        if entry.opponent
    }
    confirmed = sum(
        1
        for (number, round_, opponent), entry in entries.items()
        if number != opponent
        and (answer := entries.get((opponent, round_, number)))
        and agree(entry, answer)
    )
    return confirmed, len(entries)
