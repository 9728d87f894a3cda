"""Grants and opening balances (§4): what may be recorded, and what a balance replaces."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from projections.core.book import Account
from projections.core.messages import Message
from projections.core.parameters import decimal, suggest, yes_no
from projections.core.system import RuleViolation, check_field
from projections.core.words import ClauseLine, Text, say
from projections.masterpoints import fields
from projections.masterpoints.points import (
    CLUB,
    DISTRICT,
    KINDS,
    NATIONAL,
    TOTAL,
    points_phrase,
    units,
)
from projections.masterpoints.rules import Rules
from projections.masterpoints.titles import worth

GRANT, SEED = "grant", "seed"

_POINTS = decimal(0, 1_000_000, places=4)
_GRANT_FIELDS = {"kind": fields.word(*KINDS, TOTAL), "points": _POINTS, "opening": yes_no}


def checked_directive(kind: str, given: Mapping[str, str]) -> dict[str, str]:
    """A grant's fields as they are stored. A seed is a list's total. Raises RuleViolation."""
    if kind == SEED:
        return {"rating": check_field("rating", given.get("rating", ""), _POINTS)}
    if kind != GRANT:
        message = Message(
            "unknown-directive",
            'master points have no "{kind}": the A2 correction belongs to 5elo. For the team '
            "table A2, state table=A2 on the event; to add points, use {action:grant}",
            kind=kind,
        )
        raise RuleViolation("directive", message)
    for field in given.keys() - _GRANT_FIELDS.keys():
        near = suggest(field, _GRANT_FIELDS)
        message = Message(
            "unknown-grant-field", 'a grant has no "{field}".{near}', field=field, near=near
        )
        raise RuleViolation("directive", message)
    filled = {"kind": "", "points": ""} | {key: text for key, text in given.items() if text}
    stored = {key: check_field(key, value, _GRANT_FIELDS[key]) for key, value in filled.items()}
    if stored.get("opening") == "no":
        del stored["opening"]
    if stored["kind"] == TOTAL and "opening" not in stored:
        message = Message(
            "total-granted",
            "only an opening balance can be a total: give {option:opening}, or the kind of points",
        )
        raise RuleViolation("kind", message)
    if stored["points"] == "0" and "opening" not in stored:
        message = Message("empty-grant", "a grant must be above 0 points; to undo one, revert it")
        raise RuleViolation("points", message)
    return stored


def note_won(account: Account, kinds: Mapping[str, int], date: str) -> None:
    """Count an award towards what a later balance would replace: from when, to when."""
    won = dict(account.extra.get("won", {}))
    for kind in kinds:
        won[kind] = [won.get(kind, [date])[0], date]
    if won:
        account.extra["won"] = won


def open_balance(
    account: Account, kind: str, points: str, rules: Rules
) -> tuple[dict[str, int], dict[str, Any]]:
    """Return the change of each kind that a balance brings, and the facts of its step.

    A total replaces every kind, but national points stay as a part of it, since titles need them.
    A balance of one kind replaces that kind, and a total that it begins to split.
    """
    held, count = account.extra, units(Fraction(points))
    replaced, rest = [kind, TOTAL], count
    if kind == TOTAL:
        national = held.get(NATIONAL, 0) * worth(rules)[NATIONAL] // worth(rules)[TOTAL]
        replaced = [CLUB, DISTRICT, TOTAL] if national <= count else [*KINDS, TOTAL]
        rest -= national if national <= count else 0
    won = dict(held.get("won", {}))
    gone = {each: [held[each], *won.pop(each, ())] for each in replaced if held.get(each)}
    if "won" in held:
        held["won"] = won
    change = {each: -gone[each][0] for each in gone}
    change[kind] = change.get(kind, 0) + rest
    return change, {"balance": [kind, count], "replaced": gone}


def replaced_points(facts: Mapping[str, Any], played_for: bool = False) -> list[Text]:
    """What a balance replaced; or only those kinds of it that awards had added to."""
    found: list[Text] = []
    for kind, (count, *won) in facts["replaced"].items():
        points = points_phrase(kind, count)
        if won and won[0] == won[1]:
            found.append(say("{points} won on {date}", points=points, date=won[0]))
        elif won:
            found.append(
                say("{points} won from {first} to {last}", points=points, first=won[0], last=won[1])
            )
        elif not played_for:
            found.append(points)
    return found


def balance_line(facts: Mapping[str, Any]) -> ClauseLine:
    award = points_phrase(*facts["balance"])
    if before := replaced_points(facts):
        text = say("Opening balance: {award}, in place of {before}", award=award, before=before)
        return ClauseLine("§4", text)
    return ClauseLine("§4", say("Opening balance: {award}", award=award))
