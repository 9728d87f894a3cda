"""What becomes of a result's tricks and score when it is corrected."""

import re
from collections.abc import Iterable, Mapping

from projections.core.messages import Message
from projections.core.system import RuleViolation
from projections.matchpoints.contracts import BOOK, PASSED, score_of, vulnerable

Result = Mapping[str, str]

_PLAY = ("contract", "declarer", "tricks")
_EITHER = (False, True)
_OUTCOME = re.compile(r"=|[-+] ?[0-9]{1,2}")


def tricks_taken(text: str, bid: str) -> str:
    """Return the tricks that "+1", "-2" or "=" means in a contract, and any other text as it is."""
    outcome = re.sub("[−–]", "-", text)
    if not _OUTCOME.fullmatch(outcome):
        return text
    if bid in ("", PASSED):
        template = "With no contract, give the number of tricks taken."
        raise RuleViolation("tricks", Message("tricks-of-nothing", template, field="tricks"))
    return str(BOOK + int(bid[0]) + int(outcome.replace(" ", "").replace("=", "0")))


def score_after(before: Result, changes: Result, others: Iterable[Result]) -> str | None:
    """Return a result's score once these other fields have changed, or None if none can be told.

    `others` are the event's other results.
    """
    after = {field: value for field, value in {**before, **changes}.items() if value}
    score, played = before.get("score", ""), [field for field in _PLAY if changes.get(field)]
    if "board" not in before or "board" not in after:
        return score
    moved = "board" in changes  # a board sets the vulnerability
    if not played and not (moved and score == str(score_of(before))):
        return score
    was, now = ([score_of(result, one) for one in _EITHER] for result in (before, after))
    says_more = not moved and before.keys().isdisjoint(played)  # of the same result
    if None in now or "/" in score:
        return score if says_more or not score else None
    if not moved and score and (was == now or (says_more and _shown(after))):
        return score
    if now[0] == now[1]:
        return str(now[0])
    board = [one for one in others if one.get("board") == after["board"]]
    is_vulnerable = _vulnerability(after, [] if moved else [before], board)
    return None if is_vulnerable is None else str(score_of(after, is_vulnerable))


def _shown(result: Result) -> list[bool]:
    """The vulnerabilities at which a result's contract gives its score."""
    return [one for one in _EITHER if result.get("score") == str(score_of(result, one))]


def _vulnerability(result: Result, own: list[Result], board: list[Result]) -> bool | None:
    """The declarer's, as its own old score shows it, or else the board's scores or its number."""
    number, seat, as_marked = int(result["board"]), result["declarer"], True
    for results in (own, board):
        known = [(one["declarer"], shown[0]) for one in results if len(shown := _shown(one)) == 1]
        if said := {one for by, one in known if (by in "NS") == (seat in "NS")}:
            return said.pop() if len(said) == 1 else None
        as_marked &= all(one == vulnerable(number, by) for by, one in known)
    return vulnerable(number, seat) if as_marked else None
