"""The corrections that stand, each with who, when, why and the value before."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from ledger.queries.decisions import decisions
from ledger.results import Correction
from ledger.store.chain import ChainEntry
from ledger.store.facts import RecordsAmended, TournamentRecorded
from ledger.text.wording import describe, with_result
from ledger.views.amendments import amended, fields_of, players_of
from ledger.views.history import entries_by_event, load_amended
from ledger.views.people import PlayerNames
from ledger.views.view import View


def corrections_in(
    view: View, names: PlayerNames, event: int, entries: Sequence[ChainEntry] | None = None
) -> dict[int, list[Correction]]:
    """Return an event's corrections by record, with those of games that were moved into it.

    Those of the event itself are under 0.
    """
    entries = entries or entries_by_event(view, [event])[event]
    found = _of_own_records(view, names, event, entries)
    for fact in (entry.fact for entry in entries):
        if isinstance(fact, RecordsAmended) and fact.event != event:
            at_home = _of_own_records(
                view, names, fact.event, entries_by_event(view, [fact.event])[fact.event]
            )
            found.update({a.record: at_home.get(a.record, []) for a in fact.amendments})
    return found


def _of_own_records(
    view: View, names: PlayerNames, event: int, entries: Sequence[ChainEntry]
) -> dict[int, list[Correction]]:
    """Apply the amendments of an event's own records in turn, noting each value before."""
    facts = [
        (entry.decision, entry.fact)
        for entry in entries
        if isinstance(entry.fact, RecordsAmended)
        and entry.fact.event == event
        and entry.decision not in view.reverted
    ]
    if not facts:
        return {}
    stored = load_amended(
        view, event, [e for e in entries if isinstance(e.fact, TournamentRecorded)]
    )
    game_fields, made = stored.pool.system.game_fields, decisions(view, (d for d, _ in facts))
    records: dict[int, Any] = {record.id: record for record in stored.records}
    own = {**stored.details, "name": stored.name, "date": stored.date}
    found: dict[int, list[Correction]] = defaultdict(list)
    for decision, fact in facts:
        for amendment in fact.amendments:
            number, after = amendment.record, dict(amendment.fields)
            if number:
                record = records[number]
                was = dict(fields_of(record, game_fields))
                seats = enumerate(players_of(record), 1)
                was |= {f"player{seat}": names[key] for seat, key in seats}
                was["counts"] = describe(record, names.__getitem__)
                records[number] = amended(record, amendment, game_fields)
            else:
                was, own = {**own, "counts": own["name"] or "loose games"}, own | after
            after |= {f"player{seat}": names[key] for seat, key in amendment.players.items()}
            if amendment.move_to:
                was["event"], after["event"] = f"e{stored.holder(number)}", f"e{amendment.move_to}"
                stored.moved[number] = amendment.move_to
            if amendment.void:
                after["counts"] = "void"
            elif amendment.void is not None:
                was["counts"], after["counts"] = "void", was["counts"]
            found[number].append(
                Correction(
                    id=made[decision].id,
                    record=f"{stored.letter}{number}" if number else f"e{event}",
                    recorded_at=made[decision].recorded_at,
                    by=made[decision].by,
                    reason=made[decision].reason,
                    before=with_result({field: was.get(field, "") for field in after}),
                    after=with_result(after),
                )
            )
    return dict(found)


def withdrawn_from(view: View, names: PlayerNames, pool: str, player: int) -> list[Correction]:
    """Return the voids, and the corrections of a name, that took a record from this player."""
    keys = view.group(player)
    taken = {
        (entry.decision, fact.event): None
        for key in keys
        for entry, fact in view.facts_in_force(f"p{key}", RecordsAmended)
        if fact.pool == pool
    }
    found = []
    for decision, event in sorted(taken):
        entries = entries_by_event(view, [event])[event]
        recorded = [
            entry
            for entry in entries
            if entry.decision < decision or isinstance(entry.fact, TournamentRecorded)
        ]
        then, now = load_amended(view, event, recorded), load_amended(view, event, entries)
        for number, corrections in _of_own_records(view, names, event, entries).items():
            was_theirs = not number or not set(keys).isdisjoint(players_of(then.record(number)))
            lost = number in now.voided or (
                number and set(keys).isdisjoint(players_of(now.record(number)))
            )
            if was_theirs and lost:
                found += [one for one in corrections if one.id == f"d{decision}"]
    return found
