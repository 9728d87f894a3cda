"""A game as each of its players has it in a table."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from projections.competitions.scheme import Scheme
from projections.core.history import BYE, CONCESSION, FORFEIT, NOBODY, PLAYED, UNRATED, Game

WON, DRAWN, LOST = range(3)
"""An outcome is its place in a scheme's `points`."""

_DECIDED = (PLAYED, UNRATED, FORFEIT, CONCESSION, BYE)


class GameSide(NamedTuple):
    """One player's side of a game."""

    game: Game
    opponent: int  # NOBODY in a bye
    scored: Fraction
    conceded: Fraction
    outcome: int
    points: Fraction


@dataclass
class Record:
    """What one entrant has done. Bonus points count in the table, and in no tie-break."""

    player: int
    results: list[GameSide] = field(default_factory=list)
    bonus: Fraction = Fraction(0)
    earned: Fraction = Fraction(0)

    def add(self, result: GameSide) -> None:
        self.results.append(result)
        self.earned += result.points

    @property
    def points(self) -> Fraction:
        return self.earned + self.bonus

    @property
    def games(self) -> list[GameSide]:
        """The results against an opponent, forfeits among them."""
        return [result for result in self.results if result.opponent != NOBODY]

    def count(self, outcome: int) -> int:
        return sum(result.outcome == outcome for result in self.games)


def is_decided(game: Game) -> bool:
    """Tell whether a game counts in a table. It need not be rated."""
    return game.status in _DECIDED and game.player1 != game.player2


def sides(game: Game, scheme: Scheme) -> Iterator[tuple[int, GameSide]]:
    """Yield each player of a decided game, with their result."""
    one, two = Fraction(game.score1 or 0), Fraction(game.score2 or 0)
    if game.player2 == NOBODY:
        outcome = WON if one >= 1 else DRAWN if one else LOST
        recorded = scheme.points[outcome] if one else Fraction(0)
        points = recorded if scheme.bye is None else scheme.bye
        yield game.player1, GameSide(game, NOBODY, one, two, outcome, points)
        return
    for player, opponent, own, other in (
        (game.player1, game.player2, one, two),
        (game.player2, game.player1, two, one),
    ):
        neither_came = game.status == FORFEIT and not own and not other
        outcome = WON if own > other else LOST if own < other or neither_came else DRAWN
        special = {FORFEIT: scheme.forfeit, CONCESSION: scheme.concession}.get(game.status)
        points = special if outcome == LOST and special is not None else scheme.points[outcome]
        yield player, GameSide(game, opponent, own, other, outcome, points)
