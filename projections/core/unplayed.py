"""Words for games that no system rates."""

from projections.core.history import (
    BYE,
    CONCESSION,
    FORFEIT,
    PLAYED,
    SAME_PLAYER,
    SET_ASIDE,
    UNFINISHED,
    UNFIT,
    UNRATED,
    Game,
)
from projections.core.words import ClauseLine, OfRecords, Text, Who, say

REASONS = {
    BYE: say("bye"),
    CONCESSION: say("concession"),
    UNFIT: say("these rules cannot take it as recorded"),
    FORFEIT: say("forfeit"),
    UNFINISHED: say("unfinished"),
    UNRATED: say("reported as unrated"),
    SET_ASIDE: say("set aside"),
    SAME_PLAYER: say("both sides are the same person"),
}


def not_rated(player: int, game: Game, reason: Text = "") -> ClauseLine:
    """Return the line that says why a game moved nothing: its status, or another `reason`."""
    opponent = game.player2 if player == game.player1 else game.player1
    reason = reason or REASONS[game.status]
    if not opponent or opponent == player:
        return ClauseLine("", say("not rated: {reason}", reason=reason))
    return ClauseLine(
        "", say("not rated: against {opponent}, {reason}", opponent=Who(opponent), reason=reason)
    )


def result_text(game: Game) -> Text:
    """Return a game's cell in a table: its score, or why it has none."""
    score = "-".join("½" if side == "0.5" else side for side in (game.score1, game.score2))
    text: Text = score if game.status == PLAYED else REASONS[game.status]
    return OfRecords((game.id,), [score, text] if game.status == CONCESSION else text)
