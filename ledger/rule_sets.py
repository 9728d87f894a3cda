"""Rules as dated data: showing and setting them, and their TOML form."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from pathlib import Path
from typing import Any

from ledger.command import Command
from ledger.decisions import decisions
from ledger.errors import Refused
from ledger.events import RulesSet
from ledger.lookup import day
from ledger.names import tidy
from ledger.results import Rule, RuleSetting, Written
from ledger.views.view import Pool, View
from projections.parameters import Parameter, choice
from projections.system import Unfit, checked
from projections.timeline import EDITION, RuleChange

_LARGEST_FILE = 1 << 22


def _parameter(pool: Pool, key: str, date: str) -> Parameter:
    if key.casefold() == EDITION:
        editions = choice(*pool.system.editions)
        return Parameter(EDITION, pool.edition, "", "whose defaults hold", editions)
    return pool.system.parameter(key, pool.timeline.values(date)[EDITION])


def checked_values(pool: Pool, date: str, values: Mapping[str, object]) -> dict[str, str]:
    found = {}
    for key, value in values.items():
        parameter = _parameter(pool, tidy(key), date)
        found[parameter.key] = checked(parameter.key, tidy(str(value)), parameter.check)
    return found


def with_changes(pool: Pool, *changes: RuleChange) -> Pool:
    changed = Pool(pool.name, pool.system_name, pool.edition, (*pool.changes, *changes))
    changed.timeline.check()
    return changed


def show(view: View, pool: Pool, date: str) -> list[Rule]:
    changes = [(e, c) for e, c in view.standing("rules", RulesSet) if c.pool == pool.name]
    changes.sort(key=lambda pair: pair[1].date)
    made = decisions(view, (entry.decision for entry, _ in changes))
    values = pool.timeline.values(date)
    rules = []
    keys = dict.fromkeys([*values, *(key for _, change in changes for key in change.values)])
    for key in sorted(keys, key=lambda key: key == EDITION):
        parameter = _parameter(pool, key, date)
        history = [
            RuleSetting(
                from_=change.date or None,
                value=change.values[key],
                decision=made[entry.decision].id,
                by=made[entry.decision].by,
                reason=made[entry.decision].reason,
            )
            for entry, change in changes
            if key in change.values
        ]
        rules.append(
            Rule(
                key=key,
                value=values.get(key, parameter.default),
                default=parameter.default,
                clause=parameter.clause,
                meaning=parameter.meaning,
                history=history,
            )
        )
    return rules


def set_rules(command: Command, pool: Pool, changes: Sequence[RuleChange]) -> Written:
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
                    f"From {later.date}, {key}={later.values[key]} still holds."
                )
    summary = f"Set {'; '.join(said)}." if said else "The rules say all that already."
    return command.close("rules", summary, "; ".join(said), events=())


def to_toml(pool: Pool) -> str:
    """Each change is a table of its own at the end, so that an officer can add one more."""
    import tomli_w

    def rules(values: Mapping[str, str]) -> str:
        def typed(text: str) -> object:
            number = re.fullmatch(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?", text)
            return text if not number else Decimal(text) if number[2] else int(text)

        return tomli_w.dumps({key: typed(value) for key, value in values.items()})

    parts = [f'system = "{pool.system_name}"\n', f"[rules]\n{rules(pool.timeline.values(''))}"]
    for date, values in sorted((c for c in pool.changes if c.date), key=lambda c: c.date):
        parts.append(f"[[change]]\nfrom = {date}\n[change.rules]\n{rules(values)}")
    return "\n".join(parts)


def read_toml(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            data = file.read(_LARGEST_FILE + 1)
        if len(data) > _LARGEST_FILE:
            raise Refused(f"{path} is far too large for a rule set.")
        document = tomllib.loads(data.decode("utf-8-sig"), parse_float=Decimal)
    except OSError as error:
        raise Refused(f"{path} cannot be read: {error.strerror}.") from None
    except (ValueError, RecursionError) as error:
        raise Refused(f"{path} is not TOML in UTF-8: {error}.") from None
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
            f"{path} is not a rule set, which has `system`, [rules], and [[change]] tables with "
            "`from` and `rules`: `ratings rules save` writes an example."
        )
    return document


def changes_in(document: Mapping[str, Any], file: str, pool: Pool, start: str) -> list[RuleChange]:
    """What a rule set says that the pool's rules do not already."""
    parts = [(start, document.get("rules", {}))]
    parts += [(day(str(change["from"])), change["rules"]) for change in document.get("change", [])]
    changes: list[RuleChange] = []
    for date, values in sorted(parts, key=lambda part: part[0]):
        try:
            stated = checked_values(pool, date, dict(_flat(values)))
            held = pool.timeline.values(date)
            changes.append(RuleChange(date, {k: v for k, v in stated.items() if held.get(k) != v}))
            pool = with_changes(pool, changes[-1])
        except Unfit as error:
            raise Refused(f"{file}: {error}") from None
    return changes


def _flat(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, object]]:
    """TOML reads `tier.Orc = 2` as a table within a table."""
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{key}.")
        else:
            yield prefix + key, " ".join(map(str, value)) if isinstance(value, list) else value
