"""The public log: each decision, with what it corrected."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import select

from ledger import results
from ledger.queries.decisions import decisions
from ledger.site.people import key_of, token
from ledger.site.pools import PoolPages
from ledger.views import tables
from ledger.views.view import View

_ROUTINE = ("import", "record", "add", "edit", "rename", "alias")
_FREE_SUBJECT = ("import", "publish", "rules")
"""Their subjects are the officer's text. Those of other decisions are ids or a date."""
_PLAYER = re.compile(r"\bp([0-9]+)\b")


class Entry(NamedTuple):
    decision: results.Decision
    subject: str
    corrections: Mapping[int, Sequence[results.Correction]]  # by event
    rules: Sequence[tuple[str, results.RuleSetting]]

    @property
    def routine(self) -> bool:
        return self.decision.type in _ROUTINE and not self.corrections


def entries(view: View, pools: Sequence[PoolPages], players: Collection[int]) -> list[Entry]:
    """Latest first. A site of one pool among several shows only what bears on that pool."""
    corrections: dict[str, dict[int, list[results.Correction]]] = defaultdict(dict)
    rules: dict[str, list[tuple[str, results.RuleSetting]]] = defaultdict(list)
    for pages in pools:
        for event in pages.numbers:
            for one in pages.corrections(event):
                corrections[one.id].setdefault(event, []).append(one)
        for rule in pages.rules:
            for setting in rule.history:
                rules[setting.decision].append((rule.key, setting))
    made = list(decisions(view).values())
    if len(pools) < len(view.pools):
        made = _bearing_on(view, pools, players, made, rules.keys())
    return [
        Entry(one, _subject(one), corrections[one.id], rules.get(one.id, ()))
        for one in reversed(made)
    ]


def alike(corrections: Iterable[results.Correction]) -> list[list[results.Correction]]:
    """Together, all that one decision changed in the same way."""
    found: dict[object, list[results.Correction]] = defaultdict(list)
    for one in corrections:
        found[one.id, *one.before.items(), *one.after.items()].append(one)
    return list(found.values())


def _players(decision: results.Decision) -> list[int]:
    ids = "" if decision.type in _FREE_SUBJECT else decision.subject or ""
    return [int(key) for key in _PLAYER.findall(ids)]


def _subject(decision: results.Decision) -> str:
    people = [token(key) for key in _players(decision)]
    if decision.type == "split":
        people.reverse()
    between = " → " if decision.type in ("merge", "split") else ", "
    return between.join(people) or decision.subject or ""


def _bearing_on(
    view: View,
    pools: Sequence[PoolPages],
    players: Collection[int],
    made: Sequence[results.Decision],
    rule_changes: Collection[str],
) -> list[results.Decision]:
    subjects = {f"e{number}" for pages in pools for number in pages.numbers}
    subjects |= {f"{what}:{pages.pool.name}" for pages in pools for what in ("orders", "lists")}
    links = view.sql.execute(select(tables.links.c.subject, tables.links.c.decision))
    kept = {number for subject, number in links if subject in subjects}
    for one in made:
        undoes_kept = one.type == "revert" and key_of(one.subject or "d0") in kept
        if undoes_kept or one.id in rule_changes or any(key in players for key in _players(one)):
            kept.add(key_of(one.id))
    return [one for one in made if key_of(one.id) in kept]
