"""The parameters of matchpoint scoring."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from projections.core.parameters import Parameter, decimal, true_false, whole

CLAUSE = "topage"

PARAMETERS = (
    Parameter(
        "average_plus", "60", CLAUSE, "the least percentage for average plus", decimal(50, 100)
    ),
    Parameter(
        "average_minus", "40", CLAUSE, "the highest percentage for average minus", decimal(0, 50)
    ),
    Parameter(
        "fouled_minimum",
        "4",
        CLAUSE,
        "fouled results that are scored as a group of their own; fewer get average plus",
        whole(1, 1000),
    ),
    Parameter(
        "equalise_tops",
        "true",
        CLAUSE,
        "scale a board that was played fewer times up to the highest top",
        true_false,
    ),
    Parameter("average_plus_imps", "3", "Law 12", "the IMPs for average plus", decimal(0, 24)),
    Parameter(
        "datum_discards",
        "1",
        "Butler",
        "the highest scores, and as many of the lowest, that a Butler datum leaves out",
        whole(0, 1000),
    ),
)


@dataclass(frozen=True)
class Rules:
    average_plus: Fraction  # as a share of the top
    average_minus: Fraction
    fouled_minimum: int
    equalise_tops: bool
    average_plus_imps: Fraction
    datum_discards: int


def read_rules(values: Mapping[str, str]) -> Rules:
    """Read checked values. Other keys are ignored, and a missing one takes its default."""
    value = {each.key: values.get(each.key, each.default) for each in PARAMETERS}
    return Rules(
        average_plus=Fraction(value["average_plus"]) / 100,
        average_minus=Fraction(value["average_minus"]) / 100,
        fouled_minimum=int(value["fouled_minimum"]),
        equalise_tops=value["equalise_tops"] == "true",
        average_plus_imps=Fraction(value["average_plus_imps"]),
        datum_discards=int(value["datum_discards"]),
    )
