"""Small things about one game: its other side, other keys in its seats, an open result."""

from collections.abc import Callable, Mapping, Sequence

from projections.core.history import BYE, UNFINISHED, Game

_OTHER_SIDE = {"1": "2", "2": "1"}


def turned(game: Game, fields: Sequence[str]) -> Game:
    """The same game with its sides exchanged. `fields` names its details."""
    said = dict(zip(fields, game.details, strict=True))
    others = (field[:-1] + _OTHER_SIDE.get(field[-1], field[-1]) for field in fields)
    return game._replace(
        player1=game.player2,
        player2=game.player1,
        score1=game.score2,
        score2=game.score1,
        details=tuple(
            said.get(other, own) for other, own in zip(others, game.details, strict=True)
        ),
    )


def reseated(game: Game, keys: Mapping[int, int]) -> Game:
    """The same game with these keys replaced."""
    one, two = game.player1, game.player2
    if one not in keys and two not in keys:
        return game
    return game._replace(player1=keys.get(one, one), player2=keys.get(two, two))


def facing(game: Game, other: Game, root: Callable[[int], int], fields: Sequence[str]) -> Game:
    """The game, turned if another version of it has the same two players the other way round."""
    ours, theirs = ((root(one.player1), root(one.player2)) for one in (game, other))
    return turned(game, fields) if ours != theirs and ours == theirs[::-1] else game


def faces_other_way(game: Game, other: Game) -> bool:
    """Whether a player of both versions of a game sits on the other side in the second."""
    return game.player1 == other.player2 or game.player2 == other.player1


def is_open(game: Game) -> bool:
    """Whether a game has no result yet. Some programs write any bye without its point."""
    return game.status == UNFINISHED or (game.status == BYE and game.score1 in ("", "0"))
