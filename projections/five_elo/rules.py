"""5ELO's parameters."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from projections.core.messages import Message
from projections.core.parameters import Parameter, choice, decimal, or_none, true_false, whole
from projections.core.system import RuleViolation

RATING = whole(1, 4000)
MINUTES = decimal(Fraction(1, 100), 1000, places=2)

_LEVELS = {
    "4.vt": 1350,
    "3.vt": 1550,
    "2.vt": 1750,
    "1.vt": 1950,
    "KM": 2100,
    "M": 2300,
    "MM": 2400,
    "GM": 2550,
    "SGM": 2700,
}
CLASSES = tuple(_LEVELS)


def _class_key(name: str) -> str:
    return "class_" + name.replace(".", "").lower()


_k = decimal(0, 1000, places=2)
_count = whole(1, 1000)
_gap = whole(0, 4000)
_share = decimal(Fraction(1, 100), 1, places=2)
_direction = choice("restore", "deduct")

PARAMETERS = (
    Parameter("k_tournament", "10", "U2", "rating for each point over the norm, tournament", _k),
    Parameter("k_match", "5", "U2", "rating for each point over the norm, match", _k),
    Parameter("scale", "850", "U3", "the lead that adds 100 % to the norm", whole(1, 10_000)),
    Parameter("clamp_norm", "false", "U3", "hold each game's norm within 0 and 1", true_false),
    Parameter("tournament_block", "12", "U5", "most games at once, tournament", whole(10, 12)),
    Parameter("match_block", "10", "U4", "most games at once, match", _count),
    Parameter("handicap_gap", "425", "UH2", "the lead that allows a time handicap", _gap),
    Parameter("handicap_total", "10", "UH2", "minutes on both clocks together", MINUTES),
    Parameter("handicap_shortest", "1", "UH2", "fewest minutes on a clock", MINUTES),
    Parameter("handicap_step", "0.5", "UH2", "clocks go in steps of these minutes", MINUTES),
    Parameter("default_seed", "none", "A1", "the start of anyone unseeded", or_none(RATING)),
    Parameter("entry_games", "20", "A3", "games that a newcomer needs", _count),
    Parameter("entry_opponents", "5", "A3", "different opponents that a newcomer needs", _count),
    Parameter("entry_share", "0.5", "A3", "largest share of them against one opponent", _share),
    Parameter("a2_threshold", "100", "A2", "an outlier is further than this from baseline", _gap),
    Parameter("a2_direction", "restore", "A2", "the sign of the shift", _direction),
    Parameter("class_players", "5", "S1", "players that a tournament needs for a class", _count),
    Parameter("class_games", "10", "S1", "rated games that a player needs for a class", _count),
    Parameter("class_opponent_gap", "300", "S1", "opponents may average this far below", _gap),
    *(
        Parameter(_class_key(name), str(level), "S2", f"the level of class {name}", RATING)
        for name, level in _LEVELS.items()
    ),
)


@dataclass(frozen=True, slots=True)
class Rules:
    """The parameters of one date."""

    k_tournament: Fraction
    k_match: Fraction
    scale: int
    clamp_norm: bool
    tournament_block: int
    match_block: int
    handicap_gap: int
    handicap_total: Fraction
    handicap_shortest: Fraction
    handicap_step: Fraction
    default_seed: int | None
    entry_games: int
    entry_opponents: int
    entry_share: Fraction
    a2_threshold: int
    a2_direction: str
    class_players: int
    class_games: int
    class_opponent_gap: int
    class_levels: tuple[int, ...]  # in the order of CLASSES


def read_rules(values: Mapping[str, str]) -> Rules:
    """Read a full set of checked values. Raises RuleViolation if they conflict."""
    for lower, higher in pairwise(map(_class_key, CLASSES)):
        if int(values[lower]) >= int(values[higher]):
            template = "{lower} ({low}) must be below {higher} ({high})."
            levels = {"low": values[lower], "high": values[higher]}
            raise RuleViolation(
                "rule", Message("rule", template, lower=lower, higher=higher, **levels)
            )
    if 2 * Fraction(values["handicap_shortest"]) >= Fraction(values["handicap_total"]):
        raise RuleViolation(
            "rule", Message("rule", "handicap_shortest must be less than half of handicap_total.")
        )
    return Rules(
        k_tournament=Fraction(values["k_tournament"]),
        k_match=Fraction(values["k_match"]),
        scale=int(values["scale"]),
        clamp_norm=values["clamp_norm"] == "true",
        tournament_block=int(values["tournament_block"]),
        match_block=int(values["match_block"]),
        handicap_gap=int(values["handicap_gap"]),
        handicap_total=Fraction(values["handicap_total"]),
        handicap_shortest=Fraction(values["handicap_shortest"]),
        handicap_step=Fraction(values["handicap_step"]),
        default_seed=None if values["default_seed"] == "none" else int(values["default_seed"]),
        entry_games=int(values["entry_games"]),
        entry_opponents=int(values["entry_opponents"]),
        entry_share=Fraction(values["entry_share"]),
        a2_threshold=int(values["a2_threshold"]),
        a2_direction=values["a2_direction"],
        class_players=int(values["class_players"]),
        class_games=int(values["class_games"]),
        class_opponent_gap=int(values["class_opponent_gap"]),
        class_levels=tuple(int(values[_class_key(name)]) for name in CLASSES),
    )
