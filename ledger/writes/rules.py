"""Changing a pool's rules, from typed values or a TOML rule set."""

import tomllib
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from pathlib import Path
from typing import Any

from ledger.command import Command, Staged
from ledger.errors import Refused
from ledger.queries.rule_sets import checked_values, with_changes
from ledger.store.facts import RulesSet
from ledger.views.lookup import read_day
from ledger.views.view import Pool
from ledger.writes.words import settle
from projections.core.messages import Message
from projections.core.system import RuleViolation
from projections.core.timeline import RuleChange

_LARGEST_FILE = 1 << 22


def set_rules(command: Command, pool: Pool, changes: Sequence[RuleChange]) -> Staged:
    """Record changes of parameters, each from its date."""
    command.needs_reason()
    changes = [change for change in changes if change.values]
    with_changes(pool, *changes)
    said = []
    for date, values in changes:
        command.add(RulesSet(pool=pool.name, date=date, values=dict(values)))
        listed = ", ".join(f"{key}={value}" for key, value in values.items())
        said.append(f"{listed} from {date or 'the start'}")
        for later in pool.changes:
            for key in values.keys() & later.values.keys() if later.date > date else ():
                command.warnings.append(
                    Message(
                        "later-rule",
                        "From {date}, {key}={value} still holds.",
                        date=later.date,
                        key=key,
                        value=later.values[key],
                    )
                )
    settle(command, pool)
    summary = f"Set {'; '.join(said)}." if said else "The rules say all that already."
    return Staged("rules", summary, "; ".join(said), events=())


def read_toml(path: Path) -> dict[str, Any]:
    """Read a rule set, and check its shape."""
    try:
        with path.open("rb") as file:
            data = file.read(_LARGEST_FILE + 1)
        if len(data) > _LARGEST_FILE:
            raise Refused(
                Message("too-large", "{file} is far too large for a rule set.", file=str(path))
            )
        document = tomllib.loads(data.decode("utf-8-sig"), parse_float=Decimal)
    except OSError as error:
        raise Refused(
            Message(
                "unreadable",
                "{file} cannot be read: {cause}.",
                file=str(path),
                cause=error.strerror,
            )
        ) from None
    except (ValueError, RecursionError) as error:
        raise Refused(
            Message(
                "not-toml",
                "{file} is not TOML in UTF-8: {cause}.",
                file=str(path),
                cause=str(error),
            )
        ) from None
    changes = document.get("change", [])
    if not (
        document.keys() <= {"system", "rules", "change"}
        and isinstance(document.get("system", ""), str)
        and isinstance(document.get("rules", {}), dict)
        and isinstance(changes, list)
        and all(isinstance(c, dict) and c.keys() == {"from", "rules"} for c in changes)
        and all(isinstance(change["rules"], dict) for change in changes)
    ):
        raise Refused(
            Message(
                "not-rules",
                "{file} is not a rule set, which has `system`, [rules], and [[change]] tables with "
                "`from` and `rules`: {action:save_rules} writes an example.",
                file=str(path),
            )
        )
    return document


def changes_in(document: Mapping[str, Any], file: str, pool: Pool, start: str) -> list[RuleChange]:
    """What a rule set says that the pool's rules do not already."""
    parts = [(start, document.get("rules", {}))]
    parts += [
        (read_day(str(change["from"])), change["rules"]) for change in document.get("change", [])
    ]
    changes: list[RuleChange] = []
    for date, values in sorted(parts, key=lambda part: part[0]):
        try:
            stated = checked_values(pool, date, dict(_flat(values)))
            held = pool.timeline.values(date)
            changes.append(RuleChange(date, {k: v for k, v in stated.items() if held.get(k) != v}))
            pool = with_changes(pool, changes[-1])
        except RuleViolation as error:
            raise Refused(error.message.within("{file}: {message}", file=file)) from None
    return changes


def _flat(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, object]]:
    """TOML reads `tier.Orc = 2` as a table within a table."""
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{key}.")
        else:
            yield prefix + key, " ".join(map(str, value)) if isinstance(value, list) else value
