"""A base for rules that rate one game at a time, from the two ratings alone."""

from abc import abstractmethod
from collections.abc import Sequence
from fractions import Fraction
from typing import TypeVar

from projections.core.book import START, Book, StoredStep
from projections.core.game_system import RATED, GameSystem
from projections.core.games import game_in, games_of_day, met, seen_by
from projections.core.history import Event, Game
from projections.core.system import Working
from projections.core.words import ClauseLine

R = TypeVar("R")


class GameByGame(GameSystem[R]):
    """Keeps the accounts and the steps. A subclass gives only the arithmetic and its words.

    Each method is given a game and the stored ratings of its player 1 and player 2 before it.
    """

    @abstractmethod
    def start(self, rules: R) -> int:
        """Return the rating of a new player."""

    @abstractmethod
    def expected(self, game: Game, own: int, other: int, rules: R) -> Fraction | float:
        """Return the score, from 0 to 1, that is expected of player 1. The result is hidden."""

    @abstractmethod
    def changes(self, game: Game, own: int, other: int, rules: R) -> tuple[int, int]:
        """Return what player 1 and player 2 gain."""

    @abstractmethod
    def lines(self, game: Game, own: int, other: int, rules: R) -> Sequence[ClauseLine]:
        """Return the working of player 1's gain. A game is turned round to explain player 2's."""

    def rate(self, book: Book, date: str, events: Sequence[Event], rules: R) -> None:
        for event, game in games_of_day(date, events):
            if self.passes_over(book, event, game, rules):
                continue
            first, second = book[game.player1], book[game.player2]
            one, two = first.rating, second.rating
            if one is None:
                one = self.start(rules)
                first.steps.append((date, START, event.id, game.id, None, one, None))
            if two is None:
                two = self.start(rules)
                second.steps.append((date, START, event.id, game.id, None, two, None))
            if book.forecasts is not None:
                unplayed = game._replace(score1="", score2="")
                book.forecasts.append((game, self.expected(unplayed, one, two, rules)))
            gain1, gain2 = self.changes(game, one, two, rules)
            first.rating, second.rating = one + gain1, two + gain2
            first.steps.append((date, RATED, event.id, game.id, one, first.rating, two))
            second.steps.append((date, RATED, event.id, game.id, two, second.rating, one))
            first.games += 1
            second.games += 1
            first.last = second.last = date

    def explain(self, player: int, step: StoredStep, event: Event, rules: R) -> Working:
        assert step.before is not None
        game = seen_by(player, game_in(event, step.record), self.game_fields)
        lines = self.lines(game, step.before, step.facts, rules)
        return Working("", [met(game, self.shown(step.facts)), *lines], (game.id,))
