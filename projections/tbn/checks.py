"""What a TBN match may state."""

from collections.abc import Mapping
from functools import lru_cache

from projections.history import BYE, FORFEIT, PLAYED
from projections.parameters import suggest, whole, yes_no
from projections.system import Unfit, checked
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


@lru_cache(maxsize=4096)
def _field(field: str, value: str) -> str:
    return checked(field, value, _CHECKS[field]) if value else ""


@lru_cache(maxsize=4096)
def _check_roster(roster: str, rules: Rules) -> None:
    if rules.tier(roster) is None:
        raise Unfit(
            "roster",
            f'roster "{roster}" is not in the table.{suggest(roster, rules.rosters)} To add it: '
            f'ratings rules set "tier.{roster}=2" --system tbn --reason "new roster" '
            "(and --pool, if there are several)",
        )


def check_match(
    score1: str, score2: str, status: str, details: Mapping[str, str], rules: Rules
) -> tuple[str, tuple[str, ...]]:
    if status == PLAYED and not (score1.isdecimal() and score2.isdecimal()):
        raise Unfit("result", f"score {score1} to {score2}: touchdowns are whole numbers from 0")
    stated = tuple([_field(field, details.get(field, "")) for field in _CHECKS])
    rosters = details.get("roster1", ""), details.get("roster2", "")
    for roster, tier in zip(rosters, stated, strict=False):
        if roster and not tier:
            _check_roster(roster, rules)
    one_sided = bool(rosters[0] or stated[0]) != bool(rosters[1] or stated[1])
    if one_sided and status not in (BYE, FORFEIT):
        raise Unfit("roster", "only one coach has a roster or tier: give both or neither")
    return status, rosters + stated
