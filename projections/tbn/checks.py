"""What a TBN match may state."""

from collections.abc import Iterable
from functools import lru_cache

from projections.core.history import BYE, FORFEIT
from projections.core.messages import Message
from projections.core.parameters import suggest
from projections.core.system import RuleViolation, check_field
from projections.tbn.exchange import Details
from projections.tbn.rules import Rules
from projections.tbn.words import check_importance, check_tier, check_variant

_CHECKS = {
    "tier1": check_tier,
    "tier2": check_tier,
    "importance": check_importance,
    "variant": check_variant,
}
_TYPO = 80
"""How alike, in per cent, a name must be to be suggested: a wrong guess would be a wrong rating."""


def check_detail(field: str, value: str) -> str:
    """Return a match's field in its stored spelling. Raises RuleViolation."""
    return check_field(field, value, _CHECKS[field]) if value and field in _CHECKS else value


def unknown_roster(roster: str, known: Iterable[str], setting: str) -> RuleViolation:
    """Return the error for a roster that the table lacks. `setting` is the rule that adds it."""
    message = Message(
        "roster",
        'roster "{word}" is not in the table.{near} If it is another name for one that is, say '
        'which: {action:word "{word}" "roster=NAME"}. Only a roster that the table lacks under '
        'every name is added, with {action:set_rules "{setting}"}',
        word=roster,
        near=suggest(roster, known, _TYPO),
        setting=setting,
    )
    return RuleViolation("roster", message)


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
        raise RuleViolation("roster", "only one coach has a roster or tier: give both or neither")
