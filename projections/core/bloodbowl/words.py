"""The words of a Blood Bowl match's importance, variant and tier, as leagues write them."""

import re
from collections.abc import Iterable

from projections.core.bloodbowl.rosters import ALIASES, normalize
from projections.core.parameters import whole, yes_no

_IMPORTANCES = {
    "league": "ligue, liga, championnat, saison régulière, regular season, serie",
    "open": "",
    "online": "en ligne, nett",
    "cup": "coupe, pohár",
    "playoff": "playoffs, phase finale, phases finales, choco, sluttspill",
}
_IMPORTANCE_OF = {
    normalize(word): importance
    for importance, words in _IMPORTANCES.items()
    for word in (importance, *filter(None, words.split(", ")))
}
_MATCH = re.compile(r"^matche?s?(de)?|(match|game)$")

_CLASSIC = re.compile(r"(bloodbowl)?(classic|classique|standard)?(bloodbowl)?")
_VARIANT = re.compile(
    r"(bloodbowl)?(variante?|sevens|bb7s?|(dungeon|street|beach|death)bowl)((de)?bloodbowl)?"
)
_TIER = re.compile(r"\s*t(?:iers?)?\s*(\d)\s*", re.IGNORECASE)


def built_in_importance(text: str) -> str | None:
    """Return the regulation's importance that a word means: "Match de coupe" is "cup"."""
    return _IMPORTANCE_OF.get(_MATCH.sub("", normalize(text)))


def check_importance(text: str) -> str:
    """Return the regulation's name for an importance. A league's own stays as written."""
    return built_in_importance(text) or text


def check_variant(text: str) -> str:
    """Return "yes" for a variant of the game, and "no" for the classic one."""
    word = normalize(text)
    if word and _CLASSIC.fullmatch(word):
        return "no"
    return "yes" if _VARIANT.fullmatch(word) else yes_no(text)


def check_tier(text: str) -> str:
    """Return the number of a tier, from "2", "Tier 2" or "Tiers 2"."""
    named = _TIER.fullmatch(text)
    return whole(1, 4)(named[1] if named else text)


def meanings(kind: str, rosters: Iterable[str], importances: Iterable[str]) -> dict[str, str]:
    """Return the words of one kind, each with its meaning, given the names that rules hold."""
    if kind == "roster":
        aliases = {alias: name for name, others in ALIASES.items() for alias in others}
        return aliases | {name: name for name in rosters}
    if kind == "importance":
        return _IMPORTANCE_OF | {name: name for name in importances}
    if kind == "tier":
        return {f"{word}{tier}": tier for tier in "1234" for word in ("", "Tier ", "Tiers ")}
    return {word: check_variant(word) for word in ("yes", "no", "variant", "classic", "Sevens")}
