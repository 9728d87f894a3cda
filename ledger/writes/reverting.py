"""Undoing a decision."""

from ledger.command import Command
from ledger.errors import Refused
from ledger.queries.decisions import decisions
from ledger.results import Written
from ledger.store.facts import TournamentRecorded
from ledger.text.wording import counted
from ledger.views.accounts import events_of, first_months
from ledger.views.history import load_events
from ledger.views.lookup import parse_id
from ledger.views.update import decision_entries, span_of
from ledger.views.view import View
from projections.core.history import SAME_PLAYER


def revert(command: Command, text: str) -> Written:
    command.needs_reason()
    view = command.view
    letter, number = parse_id(text) or ("", 0)
    decision = decisions(view, [number]).get(number) if letter == "d" else None
    if letter in ("g", "r", "e"):
        raise Refused(f"{text} is not a decision: `ratings void` or `ratings correct` takes it.")
    if decision is None:
        raise Refused(f'There is no decision "{text}": `ratings log` lists them, as d1, d2…')
    if decision.type == "erase":
        raise Refused(f"{decision.id} is an erasure, which cannot be reverted: the names are gone.")
    if undone := decision.reverted_by:
        raise Refused(
            f"{decision.id} is already reverted by {undone}: to bring it back, revert that."
        )
    was_merged = view.merged
    what = " ".join(filter(None, [decision.type, decision.subject]))
    summary = f"Reverted {decision.id} ({what})."
    written = command.close("revert", summary, decision.id, undoes=number, events=())
    for pool in view.pools.values():
        pool.timeline.check()
    for root in {root for key, root in view.merged.items() if was_merged.get(key) != root}:
        _refuse_if_met(view, root)
    if kept := _still_supplied(view, number):
        command.warnings.append(
            f"{counted(kept, 'record')} of it still stand, since another import supplied them "
            "too: `ratings imports` lists those."
        )
    return written


def _refuse_if_met(view: View, player: int) -> None:
    for pool in first_months(view, player):
        events = load_events(view, sorted(events_of(view, view.pools[pool], player)))
        met = [
            f"g{game.id}"
            for event in events
            for game in event.games
            if game.status == SAME_PLAYER and game.player1 == player
        ]
        if met:
            raise Refused(
                f"That would merge two players who have played each other ({', '.join(met[:10])})"
                ": void or correct those games first."
            )


def _still_supplied(view: View, decision: int) -> int:
    kept = 0
    for entry in decision_entries(view, [decision]):
        if isinstance(entry.fact, TournamentRecorded) and (span := span_of(entry.fact)):
            supplied = view.supplied(entry.fact.pool, "games" if span[0] == "g" else "rows")
            if supplied.meets(*span[1:]):
                kept += sum(number in supplied for number in range(span[1], span[2] + 1))
    return kept
