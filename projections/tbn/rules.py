"""TBN's parameters."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from projections.core.parameters import Parameter, choice, decimal, or_none, whole
from projections.core.system import RuleViolation
from projections.tbn.rosters import ROSTERS, SPELLINGS, TIER_LISTS, folded

UNIT = 10**6
"""Ratings are counted in millionths."""

IMPORTANCE = {"league": "1", "open": "1", "online": "0.5", "cup": "1.5", "playoff": "2"}
HANDICAPS = {1: "2", 2: "1", 3: "0", 4: "0"}
TIER = "tier."

_points = decimal(0, 10_000)
_factor = decimal(0, 100, places=3)

PARAMETERS = (
    Parameter("start", "40", "start", "a new coach's rating", _points),
    Parameter("floor", "0", "bounds", "the lowest rating", _points),
    Parameter("ceiling", "100", "bounds", "the highest rating", _points),
    *(
        Parameter(f"handicap_{tier}", points, "H", f"the handicap of tier {tier}", _points)
        for tier, points in HANDICAPS.items()
    ),
    Parameter("tiers", "2020", "H", "the list of roster tiers", choice(*TIER_LISTS)),
    Parameter("gap_cap", "10", "E", "the gap is held within this, either way", _points),
    Parameter("gap_scale", "10", "R", "the gap at which a win earns nothing", decimal(1, 10_000)),
    Parameter("narrow_win", "1", "C", "factor for a narrow win or a draw", _factor),
    Parameter("big_win", "1.5", "C", "factor for a big win", _factor),
    Parameter("big_margin", "2", "C", "touchdowns that make a big win", whole(1, 1000)),
    *(
        Parameter(kind, factor, "C", f"factor for importance {kind}", _factor)
        for kind, factor in IMPORTANCE.items()
    ),
    Parameter("classic", "1", "C", "factor for the classic game", _factor),
    Parameter("variant", "0.5", "C", "factor for a variant", _factor),
)


def tier_parameter(roster: str) -> Parameter:
    """`tier.ROSTER`: one roster's own tier. A name that the table lacks adds a roster."""
    if not folded(roster):
        raise RuleViolation("rule", 'Name the roster, as in "tier.Wood Elf=2".')
    name = SPELLINGS.get(folded(roster))
    meaning = "this roster's tier, over the list" if name else "the tier of an added roster"
    return Parameter(TIER + (name or roster.strip()), "none", "H", meaning, or_none(whole(1, 4)))


@dataclass(frozen=True, eq=False)
class Rules:
    start: int
    floor: int
    ceiling: int
    handicaps: Mapping[int, int]
    gap_cap: int
    gap_scale: int
    big_margin: int
    factors: Mapping[str, Fraction]
    tiers: Mapping[str, int]  # by folded spelling
    rosters: tuple[str, ...]

    def tier(self, roster: str, before_2021: bool = False) -> int | None:
        spelling = folded(roster)
        if spelling == "khorne" and before_2021:  # today's Khorne roster came out in 2021
            spelling = folded("Daemons of Khorne")
        return self.tiers.get(spelling)


def read_rules(values: Mapping[str, str]) -> Rules:
    def units(key: str) -> int:
        return int(Fraction(values[key]) * UNIT)

    if not units("floor") <= units("start") <= units("ceiling"):
        raise RuleViolation("rule", "start must lie between floor and ceiling.")
    by_name = {roster.name: roster.tiers[values["tiers"]] for roster in ROSTERS}
    for key, value in values.items():
        if key.startswith(TIER) and value != "none":
            by_name[key.removeprefix(TIER)] = int(value)
    tiers = {folded(name): tier for name, tier in by_name.items()}
    tiers.update({spelling: by_name[name] for spelling, name in SPELLINGS.items()})
    factors = ("narrow_win", "big_win", "classic", "variant", *IMPORTANCE)
    return Rules(
        start=units("start"),
        floor=units("floor"),
        ceiling=units("ceiling"),
        handicaps={tier: units(f"handicap_{tier}") for tier in HANDICAPS},
        gap_cap=units("gap_cap"),
        gap_scale=units("gap_scale"),
        big_margin=int(values["big_margin"]),
        factors={key: Fraction(values[key]) for key in factors},
        tiers=tiers,
        rosters=tuple(by_name),
    )
