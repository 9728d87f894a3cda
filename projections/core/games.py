"""What rules for games between two players share: sides, scores and the order of a day."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache, lru_cache

from projections.core.history import Event, Game
from projections.core.words import ClauseLine, Text, Who, say

_OTHER_SIDE = {"1": "2", "2": "1"}


@lru_cache(maxsize=1024)
def _score(score1: str, score2: str) -> float:
    margin = Fraction(score1) - Fraction(score2)
    return 1 if margin > 0 else 0 if margin < 0 else 0.5


def score_of(game: Game) -> float:
    """Return what player 1 scored: 1 for the higher score, 0.5 for an equal one, else 0."""
    return _score(game.score1, game.score2)


@cache
def _mirror(fields: tuple[str, ...]) -> list[int]:
    others = (field[:-1] + _OTHER_SIDE.get(field[-1], field[-1]) for field in fields)
    return [fields.index(other) if other in fields else own for own, other in enumerate(others)]


def seen_by(player: int, game: Game, fields: tuple[str, ...]) -> Game:
    """Return a game with `player` as its player 1. `fields` are the system's `game_fields`."""
    if player == game.player1:
        return game
    return game._replace(
        player1=game.player2,
        player2=game.player1,
        score1=game.score2,
        score2=game.score1,
        details=tuple(game.details[place] for place in _mirror(fields)),
    )


def games_of_day(date: str, events: Iterable[Event]) -> Sequence[tuple[Event, Game]]:
    """Return a day's games, each with its event: by time, then in the order of recording."""
    games = [(event, game) for event in events for game in event.days.get(date, ())]
    games.sort(key=lambda pair: pair[1].time)
    return games


def game_in(event: Event, number: int) -> Game:
    """Return one of an event's games by its id."""
    if game_in not in event.memo:
        event.memo[game_in] = {game.id: game for game in event.games}
    game: Game = event.memo[game_in][number]
    return game


def met(game: Game, rating: Text) -> ClauseLine:
    """Return the line that tells a game from player 1's side, with the opponent's rating."""
    result = {1: say("win"), 0.5: say("draw"), 0: say("loss")}[score_of(game)]
    text = say(
        "against {opponent} ({rating}): {result}",
        opponent=Who(game.player2),
        rating=rating,
        result=result,
    )
    return ClauseLine("", text)
