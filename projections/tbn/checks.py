"""What a TBN match may state."""

from functools import lru_cache

from projections.core.bloodbowl import check_importance, check_tier, check_variant, unknown_roster
from projections.core.history import BYE, FORFEIT
from projections.core.messages import Message
from projections.core.system import RuleViolation, check_field
from projections.tbn.exchange import Details
from projections.tbn.rules import Rules

_CHECKS = {
    "tier1": check_tier,
    "tier2": check_tier,
    "importance": check_importance,
    "variant": check_variant,
}


def check_detail(field: str, value: str) -> str:
    """Return a match's field in its stored spelling. Raises RuleViolation."""
    return check_field(field, value, _CHECKS[field]) if value and field in _CHECKS else value


def _unknown_importance(importance: str, rules: Rules) -> RuleViolation:
    message = Message(
        "importance",
        'importance "{word}" must be one of {known}. Say which it means, with '
        '{action:word "{word}" importance=NAME}, or give it a factor of its own, with '
        '{action:set_rules "importance.{word}=FACTOR"}',
        word=importance,
        known=", ".join(rules.importances),
    )
    return RuleViolation("importance", message)


@lru_cache(maxsize=4096)
def check_details(stated: tuple[str, ...], status: str, rules: Rules) -> None:
    """Check a match's fields against the rules of its day. Raises RuleViolation."""
    details = Details(*stated)
    sides = (details.roster1, details.tier1), (details.roster2, details.tier2)
    for roster, tier in sides:
        if roster and not tier and rules.tier(roster) is None:
            raise unknown_roster(roster, rules.rosters, f"tier.{roster}=TIER")
    if rules.importance_factor(details.importance) is None:
        raise _unknown_importance(details.importance, rules)
    if sum(map(any, sides)) == 1 and status not in (BYE, FORFEIT):
        raise RuleViolation(
            "roster", Message("roster", "only one coach has a roster or tier: give both or neither")
        )
