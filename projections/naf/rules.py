"""The NAF's parameters."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from projections.core import Message, Parameter, RuleViolation, decimal, whole, yes_no
from projections.core.bloodbowl import ALIASES, SPELLINGS, normalize

UNIT = 100
"""Ratings are counted in hundredths."""
OWN_ROSTER = "roster."

_scale = decimal(1, 10_000, places=2)
_coaches = whole(1, 10_000)

PARAMETERS = (
    Parameter(
        "start", "150", "start", "a coach's first rating with a roster", decimal(0, 10_000, 2)
    ),
    Parameter("scale", "150", "E", "the lead that makes the odds ten to one", _scale),
    Parameter("team_scale", "70", "E", "the lead in team rating that does the same", _scale),
    Parameter("k_factor", "2", "K", "K is this times the root of the coaches", decimal(0, 100, 2)),
    Parameter("most_entrants", "30", "K", "the most coaches that count towards K", _coaches),
    Parameter("major_entrants", "60", "K", "the coaches that a major counts as", _coaches),
)


def roster_parameter(roster: str) -> Parameter:
    """Return `roster.NAME`, which adds a roster that the table lacks."""
    if not normalize(roster):
        raise RuleViolation(
            "rule", Message("rule", 'Name the roster, as in "roster.Marsh Trolls=yes".')
        )
    meaning = "whether a roster of the league's own may be played"
    return Parameter(OWN_ROSTER + roster.strip(), "no", "roster", meaning, yes_no)


@lru_cache(maxsize=1024)
def roster_key(roster: str) -> str:
    """Return what all spellings of a roster share."""
    return normalize(SPELLINGS.get(normalize(roster), roster))


@dataclass(frozen=True, eq=False)
class Rules:
    """The parameters of one date. `start` is in hundredths."""

    start: int
    scale: float
    team_scale: float
    k_factor: float
    most_entrants: int
    major_entrants: int
    rosters: Mapping[str, str]  # their names, by `roster_key`


def read_rules(values: Mapping[str, str]) -> Rules:
    """Read a full set of checked values."""
    own = {
        key.removeprefix(OWN_ROSTER): value
        for key, value in values.items()
        if key.startswith(OWN_ROSTER)
    }
    latest = {roster_key(name): (name, value) for name, value in own.items()}
    rosters = {key: name for key, (name, value) in latest.items() if value == "yes"}
    return Rules(
        start=int(Fraction(values["start"]) * UNIT),
        scale=float(values["scale"]),
        team_scale=float(values["team_scale"]),
        k_factor=float(values["k_factor"]),
        most_entrants=int(values["most_entrants"]),
        major_entrants=int(values["major_entrants"]),
        rosters=rosters | {roster_key(name): name for name in ALIASES},
    )
