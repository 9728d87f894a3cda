"""Each roster's tier, in each of the lists that a league can choose."""

import csv
from importlib.resources import files
from typing import NamedTuple

from projections.core.bloodbowl import ALIASES

TIER_LISTS = ("2020", "2025")


class Roster(NamedTuple):
    """A row of the table. `tiers` is by the name of the list."""

    name: str
    tiers: dict[str, int]
    aliases: list[str]


def _table() -> list[Roster]:
    lines = files(__package__).joinpath("tiers.csv").read_text("utf-8").splitlines()
    return [
        Roster(
            row["roster"],
            {edition: int(row[f"tier_{edition}"]) for edition in TIER_LISTS},
            ALIASES[row["roster"]],
        )
        for row in csv.DictReader(lines)
    ]


ROSTERS = _table()
