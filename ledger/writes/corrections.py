"""Correcting and voiding. Each is a new event that names the old."""

import datetime
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from ledger.command import Command
from ledger.errors import Refused
from ledger.importing.holdings import Holdings
from ledger.importing.intake import check_fields
from ledger.importing.placing import event_to_join
from ledger.importing.recording import tournament_fact
from ledger.queries.past_corrections import corrections_in
from ledger.results import Written
from ledger.store.facts import Amendment, RecordsAmended
from ledger.text.wording import RESULT_FIELDS, counted, describe, describe_change
from ledger.views.amendments import AmendedEvent, Record, fields_of, players_of
from ledger.views.history import first_event_of, load_amended, load_event
from ledger.views.lookup import find_event, parse_id, read_day
from ledger.views.people import PlayerNames
from ledger.views.view import Pool, View
from ledger.writes.fields import (
    game_field_names,
    named_player,
    normalize_fields,
    only_known,
    with_fields,
)
from projections.core.history import Event, Game, Row
from projections.core.words import render

_SEAT = re.compile(r"player([1-9][0-9]?)")


class Target(NamedTuple):
    id: str
    home: AmendedEvent
    record: Record | None  # None for the event itself

    @property
    def holder(self) -> int:
        return self.home.holder(self.record.id) if self.record else self.home.id


def find_target(view: View, text: str) -> Target:
    """A game, row or event that stands."""
    letter, number = parse_id(text) or ("", 0)
    if letter == "d":
        raise Refused(f"{text} is a decision: `ratings revert {text}` undoes it.")
    if letter not in ("g", "r", "e"):
        raise Refused(
            f'"{text}" is not the id of a game (g412), a bridge result or entry (r9) or an event '
            "(e31): `ratings games`, `ratings events` and `ratings show` list them."
        )
    if letter == "e":
        target = Target(f"e{number}", load_amended(view, find_event(view, text)), None)
    elif home := first_event_of(view, letter, number):
        folded = load_amended(view, home)
        target = Target(f"{letter}{number}", folded, folded.record(number))
    else:
        raise Refused(f"There is no {letter}{number}: `ratings games` and `ratings show` list ids.")
    event = load_event(view, target.holder)
    standing = {record.id for record in event.records}
    if not standing or (target.record and number not in standing):
        raise Refused(
            f"{target.id} does not stand: it was voided, or its import was reverted. "
            "`ratings log` shows the decision, and `ratings revert` undoes it."
        )
    return target


def records_in(view: View, event: int) -> list[tuple[AmendedEvent, Record]]:
    """An event's standing records with their own keys, each with the event that first stored it."""
    standing, own = load_event(view, event), load_amended(view, event)
    wanted = {record.id for record in standing.records}
    moved_in = wanted - {record.id for record in own.records}
    others = {first_event_of(view, "g", number) or event for number in moved_in}
    homes = [own, *(load_amended(view, number) for number in sorted(others))]
    return [(home, record) for home in homes for record in home.records if record.id in wanted]


def amend(
    command: Command,
    amendments: Iterable[tuple[AmendedEvent, Amendment]],
    concerns: Iterable[int] = (),
) -> None:
    by_home: dict[tuple[str, int], list[Amendment]] = defaultdict(list)
    for home, amendment in amendments:
        by_home[home.pool.name, home.id].append(amendment)
    losers = tuple(sorted(set(concerns) - {0}))
    for (pool, event), of_event in by_home.items():
        command.add(
            RecordsAmended(pool=pool, event=event, amendments=tuple(of_event), concerns=losers)
        )


def event_for(command: Command, pool: Pool, text: str, game: Game) -> tuple[int, str]:
    """The number and name of the event that a game is to be in. Number 0 is a new one."""
    if parse_id(text):
        target = find_target(command.view, text)
        if target.record or target.home.pool.name != pool.name:
            raise Refused(f"{target.id} is not an event of the pool {pool.name}.")
        return target.home.id, target.home.name
    joined = text and event_to_join(Holdings(command.view, pool), text, [game])
    return (joined.id if joined else 0), text


def check_outcome(command: Command, pool: Pool, event: int, records: Collection[int]) -> None:
    """After a write: refuse what the rules find wrong with these records, and tell the rest."""
    standing, names = load_event(command.view, event), PlayerNames(command.view)
    if standing.records:
        for finding in pool.system.check_event(standing, pool.timeline.rules(standing.date)):
            text = render(finding.text, names.__getitem__)
            if finding.error and finding.record in records:
                raise Refused(f"Nothing was stored: {text}.")
            command.warnings.append(f"e{event}  {text}")
    if standing.name and len(records) == 1:
        command.warnings += _twice_in_a_round(standing, records, names)


def _twice_in_a_round(event: Event, records: Collection[int], names: PlayerNames) -> Iterator[str]:
    """What a slip in a name or an id leaves behind. Two games with one opponent are usual."""
    for game in (game for game in event.games if game.id in records and game.round):
        ours = {game.player1, game.player2}
        for other in event.games:
            shared = ours & {other.player1, other.player2}
            if other.round == game.round and len(shared) == 1 and (player := shared.pop()):
                yield f"{names[player]} also plays g{other.id} in round {game.round}."


def correct(command: Command, text: str, given: Mapping[str, object], new: bool) -> Written:
    command.needs_reason()
    target, fields = find_target(command.view, text), normalize_fields(given)
    home, record, holder = target.home, target.record, target.holder
    if record is None:
        amendments = _of_event(command, home, fields)
    else:
        seats = {
            int(match[1]): named_player(command, home.pool, fields.pop(match[0]), new=new)
            for match in map(_SEAT.fullmatch, list(fields))
            if match
        }
        held = dict(enumerate(players_of(record), 1))
        seats = {seat: key for seat, key in seats.items() if key != held.get(seat, 0)}
        if isinstance(record, Game):
            amendments = [(home, _of_game(command, home, record, fields, seats))]
        else:
            amendments = [(home, _of_row(home, record, fields, seats))]
    amendments = [(h, a) for h, a in amendments if a.fields or a.players or a.move_to]
    if not amendments:
        raise Refused(f"{target.id} already says that: nothing to correct.")
    first = amendments[0][1]
    losers = [key for seat, key in held.items() if seat in first.players] if record else []
    amend(command, amendments, losers)
    names = PlayerNames(command.view)
    what = describe(record, names.__getitem__) if record else home.name or "loose games"
    written = command.close("correct", "", target.id)
    made = corrections_in(command.view, names, first.move_to or holder).values()
    own = (one for many in made for one in many if one.id == written.id)
    said = list(dict.fromkeys(describe_change(one.before, one.after) for one in own))
    changed = "; ".join(said[:3] + ["…"] * (len(said) > 3))
    written = replace(written, summary=f"Corrected {target.id} ({what}): {changed}.")
    check_outcome(command, home.pool, first.move_to or holder, {a.record for _, a in amendments})
    return written


def _of_game(
    command: Command,
    home: AmendedEvent,
    game: Game,
    fields: Mapping[str, str],
    seats: dict[int, int],
) -> Amendment:
    pool = home.pool
    typed = [*fields, *(f"player{seat}" for seat in seats)]
    only_known(typed, [*game_field_names(pool), "player1", "player2"], "A game")
    seated = game._replace(player1=seats.get(1, game.player1), player2=seats.get(2, game.player2))
    new = with_fields(command, pool, seated, fields)
    was, now = (fields_of(version, pool.system.game_fields) for version in (game, new))
    changed = {field: value for field, value in now.items() if value != was[field]}
    if not changed.keys().isdisjoint(RESULT_FIELDS):
        # Kept together, so that reverting one correction cannot leave half of another's result.
        changed.update({field: now[field] for field in RESULT_FIELDS})
    move_to = None
    if "event" in fields:
        move_to, name = event_for(command, pool, fields["event"], new)
        if not move_to:
            empty = tournament_fact(command, pool, Event(0, name, new.date), [], lambda key: key)
            command.add(empty)
            move_to = empty.event
    move_to = None if move_to == home.holder(game.id) else move_to
    return Amendment(record=game.id, fields=changed, players=seats, move_to=move_to)


def _of_row(
    home: AmendedEvent, row: Row, fields: Mapping[str, str], seats: dict[int, int]
) -> Amendment:
    checks = home.pool.system.row_fields[row.kind]
    only_known(fields, checks, f"This {row.kind}")
    if seats and not row.players and row.kind != home.pool.system.counted_row:
        raise Refused(f"A {row.kind} names no players: correct its entry instead.")
    stored = check_fields(fields, checks)
    changed = {
        field: value for field, value in stored.items() if value != row.fields.get(field, "")
    }
    return Amendment(record=row.id, fields=changed, players=seats)


def _of_event(
    command: Command, home: AmendedEvent, fields: dict[str, str]
) -> list[tuple[AmendedEvent, Amendment]]:
    """A game's field is set for all the event's games. A new date moves all its days alike."""
    system = home.pool.system
    of_games = ["time", *system.game_fields] * bool(system.game_fields)
    if "event" in fields:
        fields["name"] = fields.pop("event")
    only_known(fields, ["name", "date", *system.event_fields, *of_games], "An event")
    if "date" in fields and not fields["date"]:
        raise Refused("An event needs a date: write date=2024-03-31.")
    own = check_fields(
        {f: v for f, v in fields.items() if f in system.event_fields}, system.event_fields
    )
    own |= {"name": fields["name"]} if "name" in fields else {}
    own |= {"date": read_day(fields["date"])} if "date" in fields and home.rows else {}
    was = {**home.details, "name": home.name, "date": home.date}
    changed = {field: value for field, value in own.items() if value != was.get(field, "")}
    amendments = [(home, Amendment(record=0, fields=changed))]
    games = [(h, game) for h, game in records_in(command.view, home.id) if isinstance(game, Game)]
    typed = {field: value for field, value in fields.items() if field in of_games}
    on = datetime.date.fromisoformat
    last = max((game.date for _, game in games), default="")
    for first_home, game in games if typed or "date" in fields else ():
        if "date" in fields:
            typed["date"] = str(on(game.date) + (on(read_day(fields["date"])) - on(last)))
        amendments.append((first_home, _of_game(command, first_home, game, typed, {})))
    return amendments


def void(command: Command, text: str) -> Written:
    command.needs_reason()
    view, target = command.view, find_target(command.view, text)
    if target.record:
        records, what = [target.record], describe(target.record, PlayerNames(view).__getitem__)
    else:
        records = [record for _, record in records_in(view, target.home.id)]
        what = f"{target.home.name or 'loose games'}, {counted(len(records), 'record')}"
    amendment = Amendment(record=target.record.id if target.record else 0, void=True)
    amend(command, [(target.home, amendment)], (k for r in records for k in players_of(r)))
    written = command.close("void", f"Voided {target.id} ({what}).", target.id)
    check_outcome(command, target.home.pool, target.holder, ())
    return written
