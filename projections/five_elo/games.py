"""A stored game as 5ELO reads it. Points are counted in tenths, which UH1 rounds to."""

from typing import NamedTuple

from projections.core.history import BYE, NOBODY, PLAYED, SAME_PLAYER, UNFINISHED, UNRATED, Game

FIELDS = ("kind", "rating1", "rating2", "minutes1", "minutes2", "single_block", "stage")
KIND, RATING1, RATING2, MINUTES1, MINUTES2, SINGLE_BLOCK, STAGE = range(len(FIELDS))

A2 = "a2"
"""The kind of the A2 correction, as a directive and as a step."""

TOURNAMENT = "tournament"
MATCH = "match"

WIN = 10
TENTHS = {"1": WIN, "0.5": WIN // 2, "0": 0}


class Side(NamedTuple):
    """A game as one of its players saw it."""

    opponent: int
    tenths: int
    minutes: str
    opponent_minutes: str


def side_of(player: int, game: Game) -> Side:
    """Return a game as one of its players saw it."""
    details = game.details
    minutes1, minutes2 = details[MINUTES1], details[MINUTES2]
    if player == game.player1:
        return Side(game.player2, TENTHS.get(game.score1, 0), minutes1, minutes2)
    return Side(game.player1, TENTHS.get(game.score2, 0), minutes2, minutes1)


def players_of(game: Game) -> set[int]:
    """Return a game's two players, or the one of a bye."""
    return {game.player1, game.player2} - {NOBODY}


def status_of(game: Game) -> str:
    """Return a game's status, also where corrections have left it no opponent or score."""
    if game.status not in (PLAYED, UNRATED):
        return game.status
    if NOBODY in (game.player1, game.player2):
        return BYE
    if game.player1 == game.player2:
        return SAME_PLAYER
    return game.status if game.score1 in TENTHS else UNFINISHED


def has_handicap(game: Game) -> bool:
    """Return whether the clocks were unequal."""
    return game.details[MINUTES1] != game.details[MINUTES2]


def clocks(game: Game) -> tuple[str, str]:
    """Return both players' minutes, "" where they are not given."""
    return game.details[MINUTES1], game.details[MINUTES2]
