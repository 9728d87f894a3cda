"""Correcting a game, a row or an event. A correction is a new fact that names the old."""

import datetime
import re
from collections.abc import Mapping

from ledger.command import Command, Staged
from ledger.errors import Refused
from ledger.importing.intake import check_fields
from ledger.importing.recording import tournament_fact
from ledger.store.facts import Amendment
from ledger.text.wording import RESULT_FIELDS, describe, describe_change
from ledger.views.amendments import AmendedEvent, fields_of, players_of
from ledger.views.history import event_names, load_event
from ledger.views.lookup import parse_id, read_day
from ledger.views.people import PlayerNames
from ledger.views.view import Pool
from ledger.writes.fields import (
    game_field_names,
    named_player,
    normalize_fields,
    only_known,
    with_fields,
)
from ledger.writes.placing import checked, competition_named, event_to_join, with_event_fields
from ledger.writes.targets import (
    amend,
    find_target,
    records_in,
    warn_of_outcome,
)
from projections.core.history import Event, Game, Row
from projections.core.messages import Message

_SEAT = re.compile(r"player([1-9][0-9]?)")


def event_for(command: Command, pool: Pool, text: str, game: Game) -> tuple[int, str]:
    """The number and name of the event that a game is to be in. Number 0 is a new one."""
    if parse_id(text):
        target = find_target(command.view, text)
        if target.record or target.home.pool.name != pool.name:
            raise Refused(
                Message(
                    "other-pool",
                    "{id} is not an event of the pool {pool}.",
                    id=target.id,
                    pool=pool.name,
                    field="event",
                )
            )
        return target.home.id, target.home.name
    return (event_to_join(command.view, pool, text, game) if text else 0), text


def correct(command: Command, text: str, given: Mapping[str, object], new: bool = False) -> Staged:
    """Set fields of a game, a row or an event."""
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
            competition_named(command.view, fields, home.pool.name)
            amendments = [(home, _of_game(command, home, record, fields, seats))]
        else:
            amendments = [(home, _of_row(command, home, record, fields, seats))]
    amendments = [(h, a) for h, a in amendments if a.fields or a.players or a.move_to]
    if not amendments:
        raise Refused(
            Message("no-change", "{id} already says that: nothing to correct.", id=target.id)
        )
    first = amendments[0][1]
    losers = [key for seat, key in held.items() if seat in first.players] if record else []
    amend(command, amendments, losers)
    names = PlayerNames(command.view)
    what = describe(record, names.__getitem__) if record else home.name or "loose games"
    said = list(dict.fromkeys(_described(home, one, names) for home, one in amendments))
    changed = "; ".join(said if len(said) <= 3 else [*said[:3], "…"])
    warn_of_outcome(command, home.pool, first.move_to or holder, {a.record for _, a in amendments})
    return Staged("correct", f"Corrected {target.id} ({what}): {changed}.", target.id)


def _described(home: AmendedEvent, amendment: Amendment, names: PlayerNames) -> str:
    before = {**home.details, "name": home.name, "date": home.date}
    after = amendment.fields | {f"player{n}": names[key] for n, key in amendment.players.items()}
    if amendment.record:
        record = home.record(amendment.record)
        before = {f"player{n}": names[key] for n, key in enumerate(players_of(record), 1)}
        before |= fields_of(record, home.pool.system.game_fields)
    if amendment.move_to:
        before["event"] = f"e{home.holder(amendment.record)}"
        after["event"] = f"e{amendment.move_to}"
    return describe_change(before, after)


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
    new, view, holder = (
        with_fields(command, pool, seated, fields),
        command.view,
        home.holder(game.id),
    )
    if "event" in fields:
        move_to, name = event_for(command, pool, fields["event"], new)
        new = new if move_to == holder else with_event_fields(view, pool, move_to, new)
    else:
        move_to, name = holder, event_names(view, [holder])[holder]
    new = checked(view, pool, move_to, name, new)
    was, now = (fields_of(version, pool.system.game_fields) for version in (game, new))
    changed = {field: value for field, value in now.items() if value != was[field]}
    if not changed.keys().isdisjoint(RESULT_FIELDS):
        # Kept together, so that reverting one correction cannot leave half of another's result.
        changed.update({field: now[field] for field in RESULT_FIELDS})
    if not move_to:
        empty = tournament_fact(command, pool, Event(0, name, new.date), [], lambda key: key)
        command.add(empty)
        move_to = empty.event
    moved = None if move_to == holder else move_to
    return Amendment(record=game.id, fields=changed, players=seats, move_to=moved)


def _of_row(
    command: Command, home: AmendedEvent, row: Row, fields: Mapping[str, str], seats: dict[int, int]
) -> Amendment:
    checks = home.pool.system.row_fields[row.kind]
    only_known(fields, checks, "This record")
    if seats and not row.players and row.kind != home.pool.system.counted_row:
        raise Refused(
            Message(
                "no-seats", "A {kind} names no players: correct its entry instead.", kind=row.kind
            )
        )
    stored = check_fields({f: v for f, v in fields.items() if f != "tricks"}, checks)
    if "tricks" in fields:
        from projections.matchpoints.corrected import tricks_taken  # only bridge should load it

        bid = stored.get("contract", row.fields.get("contract", ""))
        stored |= check_fields({"tricks": tricks_taken(fields["tricks"], bid)}, checks)
    changed = {
        field: value for field, value in stored.items() if value != row.fields.get(field, "")
    }
    if "contract" in checks and "score" not in fields:
        changed |= _following_score(command, home, row, changed)
    return Amendment(record=row.id, fields=changed, players=seats)


def _following_score(
    command: Command, home: AmendedEvent, row: Row, changed: Mapping[str, str]
) -> dict[str, str]:
    """The score of a bridge result, if these changes give it another."""
    from projections.matchpoints.corrected import score_after  # only bridge should load it

    rows = load_event(command.view, home.holder(row.id)).rows
    others = (one.fields for one in rows if one.kind == row.kind and one.id != row.id)
    before, after = row.fields.get("score", ""), score_after(row.fields, changed, others)
    if after is None:
        template = "The score stays {score}, as no other can be worked out. Correct it if need be."
        command.warnings.append(Message("score-stays", template, score=before or "–"))
        return {}
    if after == before:
        return {}
    template = "The score follows: {before} → {after}."
    command.warnings.append(Message("score-follows", template, before=before or "–", after=after))
    return {"score": after}


def _of_event(
    command: Command, home: AmendedEvent, fields: dict[str, str]
) -> list[tuple[AmendedEvent, Amendment]]:
    """A game's field, the date too, is set for all its games. `last_day` moves its days alike."""
    system = home.pool.system
    of_games = [] if home.rows else ["date", "time", *system.game_fields]
    if "event" in fields:
        fields["name"] = fields.pop("event")
    known = [
        "name",
        "date",
        *system.event_fields,
        *([*of_games[1:], "last_day"] if of_games else []),
    ]
    only_known(fields, known, "An event")
    if (other := parse_id(fields.get("name", ""))) and other[0] == "e":
        raise Refused(
            Message(
                "id-as-name",
                "{other} is an id, and no name: {action:join e{event} {other}} makes the two "
                "events one.",
                event=home.id,
                other=fields["name"],
            )
        )
    if "" in (fields.get("date"), fields.get("last_day")):
        raise Refused(
            Message("no-date", "An event needs a date: write date=2024-03-31.", field="date")
        )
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
    if "date" in typed and len({game.date for _, game in games}) > 1:
        command.warnings.append(
            Message(
                "days-joined",
                "The event had several days, and now has one: last_day=DATE would move them alike.",
            )
        )
    for first_home, game in games if typed or "last_day" in fields else ():
        if "last_day" in fields:
            typed["date"] = str(on(game.date) + (on(read_day(fields["last_day"])) - on(last)))
        amendments.append((first_home, _of_game(command, first_home, game, typed, {})))
    return amendments
