"""Undoing a decision."""

from ledger.command import Command
from ledger.errors import Refused
from ledger.queries.decisions import decisions
from ledger.results import Written
from ledger.store.facts import PeopleNoted, TournamentRecorded
from ledger.text.wording import counted
from ledger.views.accounts import first_months
from ledger.views.lookup import parse_id
from ledger.views.update import decision_entries, span_of
from ledger.views.view import View
from projections.core.messages import Message


def revert(command: Command, text: str) -> Written:
    """Undo all that a decision did."""
    command.needs_reason()
    view = command.view
    letter, number = parse_id(text) or ("", 0)
    decision = decisions(view, [number]).get(number) if letter == "d" else None
    if letter in ("g", "r", "e"):
        raise Refused(
            Message(
                "not-a-decision",
                "{id} is not a decision: {action:void} or {action:correct} takes it.",
                id=text,
            )
        )
    if decision is None:
        raise Refused(
            Message(
                "no-such-decision",
                'There is no decision "{id}": {action:log} lists them, as d1, d2…',
                id=text,
            )
        )
    if decision.type == "erase":
        raise Refused(
            Message(
                "is-erasure",
                "{id} is an erasure, which cannot be reverted: the names are gone.",
                id=decision.id,
            )
        )
    if decision.type == "revoke":
        raise Refused(
            Message(
                "is-revocation",
                "{id} took access away, and its secrets are gone: give access again instead.",
                id=decision.id,
            )
        )
    if decision.reverted_by:
        raise Refused(
            Message(
                "already-reverted",
                "{id} is already reverted by {by}: to bring it back, revert that.",
                id=decision.id,
                by=decision.reverted_by,
            )
        )
    what = " ".join(filter(None, [decision.type, decision.subject]))
    summary = f"Reverted {decision.id} ({what})."
    written = command.close("revert", summary, decision.id, events=(), undoes=number)
    if decision.type == "split":
        _refuse_if_played_on(view, number)
    if kept := _still_supplied(view, number):
        command.warnings.append(
            Message(
                "still-supplied",
                "{records} of it still stand, since another import supplied them too: "
                "{action:imports} lists those.",
                records=counted(kept, "record"),
            )
        )
    return written


def _refuse_if_played_on(view: View, split: int) -> None:
    """The person whom a split made goes with it, so nothing else may name them."""
    facts = (entry.fact for entry in decision_entries(view, [split]))
    for player in (key for fact in facts if isinstance(fact, PeopleNoted) for key in fact.digests):
        if first_months(view, player):
            raise Refused(
                Message(
                    "played-on",
                    "Nothing was stored: p{player}, whom d{split} made, has other records since. "
                    "{action:merge} makes the two one again.",
                    player=player,
                    split=split,
                )
            )


def _still_supplied(view: View, decision: int) -> int:
    kept = 0
    for entry in decision_entries(view, [decision]):
        if isinstance(entry.fact, TournamentRecorded) and (span := span_of(entry.fact)):
            supplied = view.supplied(entry.fact.pool, "games" if span[0] == "g" else "rows")
            if supplied.meets(*span[1:]):
                kept += sum(number in supplied for number in range(span[1], span[2] + 1))
    return kept
