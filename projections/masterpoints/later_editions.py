"""The editions of 2018 and 2022, as far as the federation's notices give them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from projections import matchpoints
from projections.core.messages import fragment
from projections.core.parameters import Parameter
from projections.core.words import Text, say
from projections.masterpoints.edition import PARAMETERS
from projections.masterpoints.rules import Rules

FIRST = "2015"
IN_FORCE = {"2018": "2018-09-01", "2022": "2022-10-01"}

_CHANGES_2018 = {
    "replaced_on": IN_FORCE["2022"],
    "handicap_part": "1/2",
    "bonus.2-1.awards": "2 1",
    "FP-pairs.half_entries": "12",
    "FP-teams.half_entries": "6",
    "FP-individual.half_entries": "24",
    "J.bonus.4.largest": "6 3 2",
}
_CHANGES_2022 = {
    "replaced_on": "none",
    "most_per_board.pairs": "10",
    "most_per_board.teams": "5",
    "most_per_board.individual": "20",
    "course.part": "1/3",
    "half.min_boards": "34",
    "D2.round_coupons": "false",
    "H.nordic.full_teams": "4",
    "title.stor_star.national": "1000",
    "title.superstor.national": "1500",
}


def _with(changes: Mapping[str, str]) -> Sequence[Parameter]:
    return tuple(
        each._replace(default=changes.get(each.key, each.default))
        for each in (*PARAMETERS, *matchpoints.PARAMETERS)
    )


EDITIONS = {
    FIRST: _with({}),
    "2018": _with(_CHANGES_2018),
    "2022": _with(_CHANGES_2018 | _CHANGES_2022),
}


def what_it_lacks(edition: str) -> str:
    """What a partial edition says of itself; "" for a whole one."""
    if edition == "2018":
        meaning = "whose defaults hold. Partial: it lacks the table for Nordic youth pairs"
    elif edition == "2022":
        meaning = (
            "whose defaults hold. Partial: it lacks the table for Nordic youth pairs, the cap and "
            "seasons of E2 and its kin, the scales against robots, and the tie-break by standard "
            "deviation"
        )
    else:
        return ""
    return meaning


def outdated(date: str, rules: Rules) -> Text | None:
    """The warning for an event that was played under a later edition than its pool has."""
    replaced = rules.values["replaced_on"]
    later = [name for name, day in IN_FORCE.items() if replaced <= day <= date]
    if replaced == "none" or not later:
        return None
    edition, day = later[-1], IN_FORCE[later[-1]]
    return say(
        "the edition of {edition} came into force on {date}, and an earlier one is used; adopt "
        "it with {adopt}, or stay with {stay}",
        edition=edition,
        date=day,
        adopt=fragment(
            "{action:set_rules edition={edition} {adopted} {option:reason …}}",
            edition=edition,
            adopted=fragment("{option:from_date {date}}", date=day),
        ),
        stay=fragment("{action:set_rules replaced_on=none {option:reason …}}"),
    )
