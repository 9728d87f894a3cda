"""TBN's parameters."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from projections.core.bloodbowl import SPELLINGS, built_in_importance, normalize
from projections.core.messages import Message
from projections.core.parameters import Parameter, choice, decimal, or_none, whole
from projections.core.system import RuleViolation
from projections.tbn.rosters import ROSTERS, TIER_LISTS

UNIT = 10**6
"""Ratings are counted in millionths."""

IMPORTANCE = {"league": "1", "open": "1", "online": "0.5", "cup": "1.5", "playoff": "2"}
HANDICAPS = {1: "2", 2: "1", 3: "0", 4: "0"}
TIER = "tier."
OWN_IMPORTANCE = "importance."
NEW_KHORNE = "2021"
"""The year in which today's Khorne roster came out. Before it, the name meant the Daemons."""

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
    Parameter(
        "concessions", "rated", "R", "whether a conceded match counts", choice("rated", "unrated")
    ),
)


def tier_parameter(roster: str) -> Parameter:
    """Return `tier.ROSTER`, one roster's own tier. A name that the table lacks adds a roster."""
    if not normalize(roster):
        raise RuleViolation("rule", Message("rule", 'Name the roster, as in "tier.Wood Elf=2".'))
    name = SPELLINGS.get(normalize(roster))
    meaning = "this roster's tier, over the list" if name else "the tier of an added roster"
    return Parameter(TIER + (name or roster.strip()), "none", "H", meaning, or_none(whole(1, 4)))


def importance_parameter(name: str) -> Parameter:
    """Return `importance.NAME`, the factor of an importance that the league adds."""
    if not normalize(name):
        raise RuleViolation(
            "rule", Message("rule", 'Name the importance, as in "importance.Friendly=0.25".')
        )
    if name.strip().casefold() in IMPORTANCE:
        return next(one for one in PARAMETERS if one.key == name.strip().casefold())
    if built_in := built_in_importance(name):
        template = '"{word}" means {importance} already: set that rule, or choose another name.'
        raise RuleViolation("rule", Message("rule", template, word=name, importance=built_in))
    meaning = "factor for an importance of the league's own"
    return Parameter(OWN_IMPORTANCE + name.strip(), "none", "C", meaning, or_none(_factor))


@dataclass(frozen=True, eq=False)
class Rules:
    """The parameters of one date. Points are in millionths."""

    start: int
    floor: int
    ceiling: int
    handicaps: Mapping[int, int]
    gap_cap: int
    gap_scale: int
    big_margin: int
    factors: Mapping[str, Fraction]
    tiers: Mapping[str, int]  # by normalized spelling
    rosters: tuple[str, ...]
    importances: tuple[str, ...]
    importance_factors: Mapping[str, Fraction]  # by normalized spelling
    rates_concessions: bool

    def tier(self, roster: str, old_khorne: bool = False) -> int | None:
        """Return a roster's tier, if the table has it."""
        spelling = normalize(roster)
        if spelling == "khorne" and old_khorne:
            spelling = normalize("Daemons of Khorne")
        return self.tiers.get(spelling)

    def importance_factor(self, importance: str) -> Fraction | None:
        """Return the factor of an importance, if it has one. None stated is a league match."""
        return self.importance_factors.get(normalize(importance or "league"))


def _added(values: Mapping[str, str], prefix: str) -> dict[str, str]:
    """Return what is set under a prefix, by name. Of two spellings of one, the later counts."""
    named = (
        (key.removeprefix(prefix), value) for key, value in values.items() if key.startswith(prefix)
    )
    latest = {normalize(name): (name, value) for name, value in named}
    return {name: value for name, value in latest.values() if value != "none"}


def read_rules(values: Mapping[str, str]) -> Rules:
    """Read a full set of checked values. Raises RuleViolation if they conflict."""

    def units(key: str) -> int:
        return int(Fraction(values[key]) * UNIT)

    if not units("floor") <= units("start") <= units("ceiling"):
        raise RuleViolation("rule", Message("rule", "start must lie between floor and ceiling."))
    by_name = {roster.name: roster.tiers[values["tiers"]] for roster in ROSTERS}
    by_name |= {name: int(tier) for name, tier in _added(values, TIER).items()}
    tiers = {spelling: by_name[name] for spelling, name in SPELLINGS.items()}
    tiers |= {normalize(name): tier for name, tier in by_name.items()}
    importances = {name: values[name] for name in IMPORTANCE} | _added(values, OWN_IMPORTANCE)
    return Rules(
        start=units("start"),
        floor=units("floor"),
        ceiling=units("ceiling"),
        handicaps={tier: units(f"handicap_{tier}") for tier in HANDICAPS},
        gap_cap=units("gap_cap"),
        gap_scale=units("gap_scale"),
        big_margin=int(values["big_margin"]),
        factors={
            key: Fraction(values[key]) for key in ("narrow_win", "big_win", "classic", "variant")
        },
        tiers=tiers,
        rosters=tuple(by_name),
        importances=tuple(importances),
        importance_factors={normalize(name): Fraction(one) for name, one in importances.items()},
        rates_concessions=values["concessions"] == "rated",
    )
