"""The rosters' names, and their other spellings."""

import csv
import unicodedata
from collections.abc import Iterable
from importlib.resources import files

from projections.core.messages import Message
from projections.core.parameters import suggest
from projections.core.system import RuleViolation

_TYPO = 80
"""How alike, in per cent, a name must be to be suggested: a wrong guess would be a wrong rating."""


def normalize(name: str) -> str:
    """Return a spelling without its case, accents, spaces and punctuation."""
    return "".join(c for c in unicodedata.normalize("NFKD", name.casefold()) if c.isalnum())


def _table() -> dict[str, list[str]]:
    lines = files(__package__).joinpath("rosters.csv").read_text("utf-8").splitlines()
    return {
        row["roster"]: [alias for alias in row["aliases"].split("|") if alias]
        for row in csv.DictReader(lines)
    }


ALIASES = _table()
"""Each roster's other spellings, by its name."""
SPELLINGS = {normalize(one): name for name, others in ALIASES.items() for one in (name, *others)}
"""Each roster's name, by every normalized spelling."""


def unknown_roster(roster: str, known: Iterable[str], setting: str) -> RuleViolation:
    """Return the error for a roster that the table lacks. `setting` is the rule that adds it."""
    message = Message(
        "roster",
        'roster "{word}" is not in the table.{near} If it is another name for one that is, say '
        'which: {action:word "{word}" "roster=NAME"}. Only a roster that the table lacks under '
        'every name is added, with {action:set_rules "{setting}"}',
        word=roster,
        near=suggest(roster, known, _TYPO),
        setting=setting,
    )
    return RuleViolation("roster", message)
