"""What a TBN match may state."""

from functools import lru_cache

from projections.core.history import BYE, FORFEIT
from projections.core.parameters import suggest, whole, yes_no
from projections.core.system import RuleViolation, check_field
from projections.tbn.rosters import folded
from projections.tbn.rules import IMPORTANCE, Rules

_IMPORTANCE = {
    **{kind: kind for kind in IMPORTANCE},
    **dict.fromkeys(("ligue", "liga", "championnat", "serie"), "league"),
    **dict.fromkeys(("enligne", "nett"), "online"),
    **dict.fromkeys(("coupe", "pohar"), "cup"),
    **dict.fromkeys(("playoffs", "choco", "sluttspill"), "playoff"),
}
_CLASSIC = {"classic", "classique", "bloodbowl", "standard"}
_VARIANTS = {"variant", "variante", "sevens", "dungeonbowl", "streetbowl", "beachbowl", "deathbowl"}


def _importance(text: str) -> str:
    if folded(text) not in _IMPORTANCE:
        raise ValueError("must be one of " + ", ".join(IMPORTANCE))
    return _IMPORTANCE[folded(text)]


def _variant(text: str) -> str:
    word = folded(text)
    return "no" if word in _CLASSIC else "yes" if word in _VARIANTS else yes_no(text)


_CHECKS = {
    "tier1": whole(1, 4),
    "tier2": whole(1, 4),
    "importance": _importance,
    "variant": _variant,
}


def check_detail(field: str, value: str) -> str:
    return check_field(field, value, _CHECKS[field]) if value and field in _CHECKS else value


@lru_cache(maxsize=4096)
def _check_roster(roster: str, rules: Rules) -> None:
    if rules.tier(roster) is None:
        raise RuleViolation(
            "roster",
            f'roster "{roster}" is not in the table.{suggest(roster, rules.rosters)} To add it: '
            f'ratings rules set "tier.{roster}=2" --system tbn --reason "new roster" '
            "(and --pool, if there are several)",
        )


@lru_cache(maxsize=4096)
def check_rosters(details: tuple[str, ...], status: str, rules: Rules) -> None:
    roster1, roster2, tier1, tier2, _, _ = details
    for roster, tier in ((roster1, tier1), (roster2, tier2)):
        if roster and not tier:
            _check_roster(roster, rules)
    if bool(roster1 or tier1) != bool(roster2 or tier2) and status not in (BYE, FORFEIT):
        raise RuleViolation("roster", "only one coach has a roster or tier: give both or neither")
