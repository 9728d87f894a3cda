"""Putting a game, a board or an event right."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from starlette.exceptions import HTTPException
from starlette.responses import Response

from cli.web.calls import call
from cli.web.choosing import new_player_ticks, takes_new_players
from cli.web.forms import FormInput, Link, WriteForm, ledger_field
from cli.web.rendering import address, redirect
from cli.web.routes import Audience, route
from cli.web.values import Values
from cli.web.visit import Visit
from cli.web.writing import write
from ledger import Refused, results
from ledger.formatting import Message

_ALWAYS_SHOWN = ("name", "date", "last_day", "result", "event", "round", "score", "place")
_EVENTS_TO_JOIN = 60


def event_actions(visit: Visit, id: str, of_games: bool) -> list[Link]:
    _, own = visit.words, f"/officer/records/{id}"
    try:
        visit.ledger.form(id)
    except Refused:  # nothing of it stands
        return []
    links = [Link(_("Correct"), own)]
    if of_games:
        links.append(Link(_("Add a game"), f"{own}/add"))
        links.append(Link(_("Join with another event"), f"{own}/join"))
    return [*links, Link(_("Void"), f"{own}/void", danger=True)]


def stored_fields(visit: Visit, stored: results.Form) -> list[FormInput]:
    """Return the fields of a stored record. Those that are rarely used and empty are folded."""
    _ = visit.words
    fields = (replace(one, value=_.stand_ins(one.value)) for one in stored.fields)
    return [
        ledger_field(_, one, folded=not one.value and one.name not in _ALWAYS_SHOWN)
        for one in fields
    ]


def corrections(values: Values, fields: Sequence[FormInput]) -> Mapping[str, str]:
    """Return the fields that were changed, as `Ledger.correct` takes them."""
    changed = values.changed(one.name for one in fields)
    if "result" in changed and values["status"]:  # or a new result would end a forfeit
        changed["status"] = values["status"]
    players = {one.name for one in fields if one.kind == "player"}
    return {name: values.player(name) if name in players else changed[name] for name in changed}


def _stored(visit: Visit) -> results.Form:
    if not visit.part("id")[1:].isdigit():
        raise HTTPException(404)
    return visit.ledger.form(visit.part("id"))


@write("/officer/records/{id}")
def correct(visit: Visit) -> WriteForm:
    """Correct a game, a bridge row or an event, beside the row that it was read from."""
    _, stored = visit.words, _stored(visit)
    id, fields = str(stored.id), stored_fields(visit, stored)
    seats = [*visit.values.changed(one.name for one in fields if one.kind == "player")]
    is_event = id == stored.event_id

    def change(values: Values) -> Mapping[str, str]:
        if not (changed := corrections(values, fields)):
            raise Refused(Message("no-change", "Change something first."))
        return changed

    return WriteForm(
        _("Correct this event") if is_event else _("Correct this result"),
        [*fields, *new_player_ticks(visit, seats)],
        lambda values: call("correct", id, change(values), new=takes_new_players(visit, seats)),
        f"/events/{stored.event_id}.html",
        about=_.message(stored.title),
        edits=True,
        confirm=_("Store the correction"),
        reason="needed",
        template="record",
        shown={
            "id": id,
            "evidence": None if is_event else visit.ledger.show_record(id),
            "records": visit.ledger.show(id).records if is_event else (),
        },
        then=lambda done: _page_after(visit, id, str(stored.event_id)),
    )


def _page_after(visit: Visit, id: str, event: str) -> str:
    """Return the page of the event that a record is in, which a correction may have changed."""
    return f"/events/{event if id == event else visit.ledger.show_record(id).event_id}.html"


@route("GET", "/officer/records/{id}/add", Audience.OFFICER)
def add_game(visit: Visit) -> Response:
    """Lead to the entering of a forgotten game of an event."""
    event = visit.ledger.show(visit.part("id"))
    return redirect(address("/officer/results", pool=event.pool, event=event.id, date=event.date))


@write("/officer/records/{id}/void")
def void(visit: Visit) -> WriteForm:
    """Withdraw a game, a bridge row or an event."""
    _, stored = visit.words, _stored(visit)
    return WriteForm(
        _("Void this event") if stored.id == stored.event_id else _("Void this result"),
        [],
        lambda values: call("void", stored.id),
        f"/events/{stored.event_id}.html",
        about=_.message(stored.title),
        confirm=_("Void"),
        reason="needed",
        danger=True,
    )


@write("/officer/records/{id}/join")
def join(visit: Visit) -> WriteForm:
    """Make two events one."""
    _, stored = visit.words, _stored(visit)
    events = visit.ledger.events(pool=stored.pool)
    place = next((n for n, one in enumerate(events) if one.id == stored.id), 0)
    near = events[max(place - _EVENTS_TO_JOIN // 2, 0) : place + _EVENTS_TO_JOIN // 2]
    choices = [("", "")] + [
        (one.id, f"{one.date}  {one.name or _('Single games')} ({one.games})")
        for one in near
        if one.id != stored.id
    ]
    return WriteForm(
        _("Join with another event"),
        [
            FormInput(
                "event", "select", label=_("The event to keep"), choices=choices, required=True
            )
        ],
        lambda values: call("join", stored.id, values["event"]),
        f"/events/{stored.event_id}.html",
        about=_.message(stored.title),
        confirm=_("Store"),
        then=lambda done: address(f"/events/{visit.values['event']}.html"),
    )
