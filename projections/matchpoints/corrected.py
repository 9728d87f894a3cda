"""What becomes of a result's score when its contract is corrected."""

from collections.abc import Mapping

from projections.core.messages import Message
from projections.core.system import RuleViolation
from projections.matchpoints.contracts import score_of

_PLAY = ("contract", "declarer", "tricks")


def score_after(before: Mapping[str, str], changes: Mapping[str, str]) -> str:
    """Return a result's score once these other fields have changed.

    Raises RuleViolation where the old score is in doubt and no other can be worked out.
    """
    after = {field: value for field, value in {**before, **changes}.items() if value}
    score, played = before.get("score", ""), [field for field in _PLAY if changes.get(field)]
    if "board" not in before or "board" not in after:
        return score
    fitted = score == str(score_of(before))
    if not played and not (fitted and "board" in changes):  # a board sets the vulnerability
        return score
    due, either = score_of(after), {score_of(after, one) for one in (False, True)}
    other_vulnerability = not fitted and score in (str(score_of(before, v)) for v in (False, True))
    if due is not None and "/" not in score and not (other_vulnerability and len(either) > 1):
        return str(due)
    if not score or before.keys().isdisjoint(played):  # it only says more of the same result
        return score
    template = (
        "The score cannot be worked out from this: give it too. That takes the contract, the "
        "declarer and the tricks, and an old score that is real and fits the board's vulnerability."
    )
    raise RuleViolation("score", Message("score-needed", template, field="score"))
