"""Rules as dated data: showing and checking them, and writing them as TOML."""

import re
from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal

from ledger.queries.decisions import decisions
from ledger.results import Rule, RuleSetting
from ledger.store.facts import RulesSet
from ledger.text.names import tidy
from ledger.views.view import Pool, View
from projections.core.parameters import Parameter
from projections.core.system import check_field
from projections.core.timeline import EDITION, RuleChange


def _parameter(pool: Pool, key: str, date: str) -> Parameter:
    if key.casefold() == EDITION:
        in_force = pool.system.edition_parameter(pool.timeline.values(date)[EDITION])
        return in_force._replace(default=pool.edition)
    return pool.system.parameter(key, pool.timeline.values(date)[EDITION])


def checked_values(pool: Pool, date: str, values: Mapping[str, object]) -> dict[str, str]:
    """Return rule values under their own keys, spelled as stored. Raises RuleViolation."""
    found = {}
    for key, value in values.items():
        parameter = _parameter(pool, tidy(key), date)
        found[parameter.key] = check_field(parameter.key, tidy(str(value)), parameter.check)
    return found


def with_changes(pool: Pool, *changes: RuleChange) -> Pool:
    """Return the pool with more rule changes. Raises RuleViolation if they conflict."""
    changed = replace(pool, changes=(*pool.changes, *changes))
    changed.timeline.check()
    return changed


def show(view: View, pool: Pool, date: str) -> list[Rule]:
    """Return each rule's value on a day, with every setting that it has had."""
    changes = [(e, c) for e, c in view.facts_in_force("rules", RulesSet) if c.pool == pool.name]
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


def to_toml(pool: Pool) -> str:
    """Return a pool's rules as TOML.

    Each change is a table of its own at the end, so that an officer can add one more.
    """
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
