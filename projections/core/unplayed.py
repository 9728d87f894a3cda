"""Words for games that no system rates."""

from projections.core.history import (
    BYE,
    FORFEIT,
    PLAYED,
    SAME_PLAYER,
    SET_ASIDE,
    UNFINISHED,
    UNRATED,
    Game,
)
from projections.core.words import ClauseLine, Text, Who, say

REASONS = {
    BYE: say("bye"),
    FORFEIT: say("forfeit"),
    UNFINISHED: say("unfinished"),
    UNRATED: say("reported as unrated"),
    SET_ASIDE: say("set aside"),
    SAME_PLAYER: say("both sides are the same person"),
}


def not_rated(player: int, game: Game) -> ClauseLine:
    opponent = game.player2 if player == game.player1 else game.player1
    reason = REASONS[game.status]
    if not opponent or opponent == player:
        return ClauseLine("", say("not rated: {reason}", reason=reason))
    return ClauseLine(
        "", say("not rated: against {opponent}, {reason}", opponent=Who(opponent), reason=reason)
    )


def result_text(game: Game) -> Text:
    score = f"{game.score1}-{game.score2}".replace("0.5", "½")
    return score if game.status == PLAYED else REASONS[game.status]
