"""The award calculator: one row of a table, with no minimum, bonus or cap."""

from collections.abc import Mapping
from decimal import Decimal
from functools import lru_cache

from projections.core.messages import Message, did_you_mean
from projections.core.parameters import suggest
from projections.core.system import RuleViolation, check_field
from projections.masterpoints import tables
from projections.masterpoints.later_editions import FIRST
from projections.masterpoints.points import as_decimal
from projections.masterpoints.rules import Rules
from projections.masterpoints.system import Nbf

NAMES = (*tables.PRINTED, *tables.FORMULAS)


def scale(
    table: str, entries: int, boards: int | None = None, values: Mapping[str, str] = {}
) -> list[Decimal]:
    """The awards from first place on, by the default rules overlaid with `values`."""
    name = _named(table)
    if not 0 < entries <= tables.MOST_ENTRIES:
        raise RuleViolation(
            "entries",
            Message(
                "entries-out-of-range",
                "the entries must be from 1 to {most}, not {entries}",
                most=tables.MOST_ENTRIES,
                entries=entries,
            ),
        )
    if boards is not None and boards < 1:
        raise RuleViolation(
            "boards",
            Message(
                "boards-out-of-range", "the boards must be at least 1, not {boards}", boards=boards
            ),
        )
    rules = _rules(tuple(values.items()))
    if name not in tables.FORMULAS:
        found = tables.long_row(rules, name, entries, boards or 0)
    elif boards is None:
        raise RuleViolation(
            "boards",
            Message(
                "boards-needed",
                "{name} depends on the number of boards: give {option:boards}",
                name=name,
            ),
        )
    else:
        found = tables.national_row(rules, name.removeprefix("FP-"), entries, boards, 0)
    return [as_decimal(count) for count in found.awards]


def _named(table: str) -> str:
    word = table.strip().casefold()
    for name in NAMES:
        if name.casefold() == word:
            return name
    starting = [name for name in NAMES if word and name.casefold().startswith(word)]
    near = did_you_mean(starting) or suggest(word, NAMES)
    raise RuleViolation(
        "table",
        Message(
            "unknown-table",
            'there is no table "{table}".{near} The tables are {tables}.',
            table=table,
            near=near,
            tables=", ".join(NAMES),
        ),
    )


@lru_cache(maxsize=8)
def _rules(changes: tuple[tuple[str, str], ...]) -> Rules:
    system = Nbf()
    values = {parameter.key: parameter.default for parameter in system.editions[FIRST]}
    for key, value in changes:
        if key != "edition":
            parameter = system.parameter(key, FIRST)
            values[parameter.key] = check_field(key, value, parameter.check)
    return system.rules(values)
