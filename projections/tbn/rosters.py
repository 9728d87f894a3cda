"""The roster table: names, their other spellings, and each edition's tiers."""

import csv
import unicodedata
from importlib.resources import files
from typing import NamedTuple

TIER_LISTS = ("2020", "2025")


class Roster(NamedTuple):
    """A row of the table. `tiers` is by the name of the list."""

    name: str
    tiers: dict[str, int]
    aliases: list[str]


def normalize(name: str) -> str:
    """Return a spelling without its case, accents, spaces and punctuation."""
    return "".join(c for c in unicodedata.normalize("NFKD", name.casefold()) if c.isalnum())


def _table() -> list[Roster]:
    lines = files(__package__).joinpath("rosters.csv").read_text("utf-8").splitlines()
    return [
        Roster(
            row["roster"],
            {edition: int(row[f"tier_{edition}"]) for edition in TIER_LISTS},
            [alias for alias in row["aliases"].split("|") if alias],
        )
        for row in csv.DictReader(lines)
    ]


ROSTERS = _table()
SPELLINGS = {
    normalize(spelling): roster.name
    for roster in ROSTERS
    for spelling in (roster.name, *roster.aliases)
}
