"""Finding the record that a decision is about, and amending it."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from ledger.command import Command
from ledger.errors import Refused, at
from ledger.store.facts import Amendment, RecordsAmended
from ledger.views.amendments import AmendedEvent, Record
from ledger.views.history import first_event_of, first_events_of, load_amended, load_event
from ledger.views.lookup import find_event, parse_id
from ledger.views.people import PlayerNames
from ledger.views.view import Pool, View
from projections.core.history import SET_ASIDE, Event
from projections.core.messages import Message, from_working


class Target(NamedTuple):
    """What a correction is of."""

    id: str
    home: AmendedEvent  # where it was first stored
    record: Record | None  # None for the event itself

    @property
    def holder(self) -> int:
        return self.home.holder(self.record.id) if self.record else self.home.id


def find_target(view: View, text: str) -> Target:
    """Find a game, row or event that stands, by its id."""
    letter, number = parse_id(text) or ("", 0)
    if letter == "d":
        raise Refused(
            Message("is-decision", "{id} is a decision: {action:revert {id}} undoes it.", id=text)
        )
    if letter not in ("g", "r", "e"):
        raise Refused(
            Message(
                "not-a-record",
                '"{id}" is not the id of a game (g412), a bridge result or entry (r9) or an event '
                "(e31): {action:games}, {action:events} and {action:show} list them.",
                id=text,
            )
        )
    if letter == "e":
        target = Target(f"e{number}", load_amended(view, find_event(view, text)), None)
    elif home := first_event_of(view, letter, number):
        folded = load_amended(view, home)
        target = Target(f"{letter}{number}", folded, folded.record(number))
    else:
        raise Refused(
            Message(
                "no-such-record",
                "There is no {id}: {action:games} and {action:show} list ids.",
                id=f"{letter}{number}",
            )
        )
    standing = _standing_ids(view, target.holder)
    if not standing or (target.record and number not in standing):
        raise Refused(
            Message(
                "does-not-stand",
                "{id} does not stand: it was voided, or its import was reverted. "
                "{action:log} shows the decision, and {action:revert} undoes it.",
                id=target.id,
            )
        )
    return target


def _standing_ids(view: View, event: int) -> set[int]:
    standing = load_event(view, event)
    return {record.id for record in (*standing.records, *standing.set_aside)}


def records_in(view: View, event: int) -> list[tuple[AmendedEvent, Record]]:
    """An event's standing records with their own keys, each with the event that first stored it."""
    wanted, own = _standing_ids(view, event), load_amended(view, event)
    moved_in = sorted(wanted - {record.id for record in own.records})
    others = set(first_events_of(view, "g", moved_in).values())
    homes = [own, *(load_amended(view, number) for number in sorted(others))]
    return [(home, record) for home in homes for record in home.records if record.id in wanted]


def amend(
    command: Command,
    amendments: Iterable[tuple[AmendedEvent, Amendment]],
    concerns: Iterable[int] = (),
) -> None:
    """Gather amendments as facts. `concerns` are the people who lose a record by them."""
    by_home: dict[tuple[str, int], list[Amendment]] = defaultdict(list)
    for home, amendment in amendments:
        by_home[home.pool.name, home.id].append(amendment)
    losers = tuple(sorted(set(concerns) - {0}))
    for (pool, event), of_event in by_home.items():
        command.add(
            RecordsAmended(pool=pool, event=event, amendments=tuple(of_event), concerns=losers)
        )


def warn_of_outcome(command: Command, pool: Pool, event: int, records: Collection[int]) -> None:
    """Pass on what the rules remark of an event, now that these records of it have changed."""
    command.flush()
    standing, names = load_event(command.view, event), PlayerNames(command.view)
    if standing.records:
        for problem in pool.system.check_event(standing, pool.timeline.rules(standing.date)):
            text = from_working(problem.cause, problem.text, names.__getitem__)
            command.warnings.append(at(f"e{event}", text))
    if standing.name and len(records) == 1:
        command.warnings += _twice_in_a_round(standing, records, names)
    if any(record.id in records for record in standing.set_aside):
        command.warnings.append(
            Message(
                "still-set-aside",
                "It stays set aside until its finding is answered: see {action:check}.",
            )
        )


def _twice_in_a_round(event: Event, records: Collection[int], names: PlayerNames) -> Iterator[str]:
    """Find what a slip in a name or an id leaves behind. Two games with one opponent are usual."""
    for game in (game for game in event.games if game.id in records and game.round):
        ours = {game.player1, game.player2}
        for other in (other for other in event.games if other.status != SET_ASIDE):
            shared = ours & {other.player1, other.player2}
            if other.round == game.round and len(shared) == 1 and (player := shared.pop()):
                yield Message(
                    "twice-in-round",
                    "{name} also plays g{game} in round {round}.",
                    name=names[player],
                    game=other.id,
                    round=game.round,
                )
