"""What the chess systems ask of a game."""

from functools import lru_cache

from projections.core.history import CONCESSION, FORFEIT, PLAYED, UNRATED
from projections.core.messages import Message
from projections.core.parameters import whole
from projections.core.system import RuleViolation

_HALVES = {"1": 2, "0.5": 1, "0": 0}
_NO_RATING = {"-", "–", "—", "?", "none", "unrated", "unr", "n/a"}


def check_outside_rating(text: str) -> str:
    """Return the rating that a result file gives a player, or "" where it says they have none."""
    rating = "0" if text.casefold() in _NO_RATING else whole(0, 4000)("".join(text.split()))
    return "" if rating == "0" else rating


@lru_cache(maxsize=64)
def check_score(score1: str, score2: str, status: str) -> str:
    """Return a game's status: to resign is to have played, and 0-0 is a forfeit of both.

    An unrated game may end ½-0, by an arbiter's penalty. Raises RuleViolation for a score that
    chess does not have.
    """
    status = PLAYED if status == CONCESSION else status
    if status not in (PLAYED, UNRATED):
        if all(score in _HALVES for score in (score1, score2) if score):
            return status
    elif score1 in _HALVES and score2 in _HALVES:
        total = _HALVES[score1] + _HALVES[score2]
        if total in (0, _HALVES["1"]):
            return status if total else FORFEIT
        if total == _HALVES["0.5"] and status == UNRATED:
            return status
    template = 'result "{score1}-{score2}": a chess game is 1-0, ½-½ or 0-1'
    raise RuleViolation("result", Message("result", template, score1=score1, score2=score2))
