"""Withdrawing games, rows, events and directives."""

from collections import defaultdict
from collections.abc import Sequence

from ledger.command import Command, Staged
from ledger.errors import Refused
from ledger.store.facts import Amendment
from ledger.store.facts_findings import DirectivesVoided
from ledger.text.wording import counted, describe
from ledger.views.amendments import AmendedEvent, Record, players_of
from ledger.views.history import first_events_of, load_amended
from ledger.views.lookup import parse_id
from ledger.views.people import PlayerNames
from ledger.writes.targets import amend, find_target, records_in, warn_of_outcome
from projections.core.messages import Message


def void(command: Command, text: str) -> Staged:
    """Withdraw a game, a row, an event or a directive."""
    command.needs_reason()
    if (own := parse_id(text)) and own[0] == "o":
        return _void_directive(command, own[1])
    view, target = command.view, find_target(command.view, text)
    if target.record:
        records, what = [target.record], describe(target.record, PlayerNames(view).__getitem__)
    else:
        records = [record for _, record in records_in(view, target.home.id)]
        what = f"{target.home.name or 'loose games'}, {counted(len(records), 'record')}"
    amendment = Amendment(record=target.record.id if target.record else 0, void=True)
    amend(command, [(target.home, amendment)], (k for r in records for k in players_of(r)))
    warn_of_outcome(command, target.home.pool, target.holder, ())
    return Staged("void", f"Voided {target.id} ({what}).", target.id)


def void_many(command: Command, *texts: str) -> Staged:
    """Withdraw several records, loading each of their events once."""
    view, ids = command.view, {text: parse_id(text) or ("", 0) for text in texts}
    _void_directives(command, {number for letter, number in ids.values() if letter == "o"})
    for letter in "gr":
        by_home = defaultdict(list)
        numbers = sorted(number for its, number in ids.values() if its == letter)
        for number, event in first_events_of(view, letter, numbers).items():
            by_home[event].append(number)
        for event, of_event in by_home.items():
            home = load_amended(view, event)
            records = [home.record(number) for number in of_event if home.stands(number)]
            void_records(command, [(home, record) for record in records])
        for number in set(numbers).difference(*by_home.values()):
            find_target(view, f"{letter}{number}")  # which refuses it
    for text, (letter, _) in ids.items():
        if letter not in ("g", "r", "o"):
            void(command, text)
    return Staged("void", f"Voided {counted(len(ids), 'record')}.", ", ".join(texts[:3]))


def void_records(command: Command, records: Sequence[tuple[AmendedEvent, Record]]) -> None:
    """Gather the voiding of records, each given with the event that first stored it."""
    voids = [(home, Amendment(record=record.id, void=True)) for home, record in records]
    amend(command, voids, (key for _, record in records for key in players_of(record)))


def _void_directive(command: Command, number: int) -> Staged:
    _void_directives(command, {number})
    return Staged("void", f"Voided o{number}.", f"o{number}")


def _void_directives(command: Command, numbers: set[int]) -> None:
    for pool in command.pools if numbers else ():
        given = command.view.directives(pool, with_set_aside=True)
        if dates := {one.id: one.date for one in given if one.id in numbers}:
            command.add(DirectivesVoided(pool=pool, directives=dates))
            numbers = numbers - dates.keys()
    if numbers:
        raise Refused(
            Message(
                "does-not-stand", "{id} is no seed, grant or A2 that stands.", id=f"o{min(numbers)}"
            )
        )
