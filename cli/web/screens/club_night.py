"""Entering results one after another, and the completion of names."""

import datetime
from collections import Counter

from starlette.responses import JSONResponse, Response

from cli.web.calls import Call, call
from cli.web.choosing import (
    new_player_ticks,
    search_people,
    takes_new_players,
)
from cli.web.forms import FormInput, WriteForm
from cli.web.game_form import GameForm
from cli.web.rendering import address
from cli.web.routes import Audience, route
from cli.web.values import Values
from cli.web.visit import Visit
from cli.web.writing import write
from ledger import Refused
from ledger.results import GameInfo

_SIDES = ("player1", "player2")
_KEPT_FOR_THE_NEXT = ("pool", "competition", "date", "event", "round", "scores")
_COMPLETIONS = 8
_EVENTS_SHOWN = 10
_GAMES_SHOWN = 40


@route("GET", "/names", Audience.SIGNED_IN)
def names(visit: Visit) -> Response:
    """The players whose names fit what is typed so far, as `q`."""
    found = search_people(visit, visit.values["q"][:100])
    times = Counter(one.name for one in found)
    shown = [
        {
            "value": f"{one.name} ({one.id})" if times[one.name] > 1 or one.initials else one.name,
            "id": one.id,
            "note": one.club or "",
        }
        for one in found[:_COMPLETIONS]
    ]
    return JSONResponse(shown)


@write("/officer/results")
def enter_results(visit: Visit) -> WriteForm:
    """Record one game after another."""
    _, game, today = visit.words, GameForm(visit), str(datetime.date.today())
    details = game.detail_fields()
    event = (
        []
        if game.competition
        else [FormInput("event", hint=_("Empty for a single game."), narrow=True)]
    )

    def record(values: Values) -> Call:
        return call(
            "record",
            *map(values.player, _SIDES),
            game.result(values),
            game.stated(values, ["date", "event", *(one.name for one in details)]),
            pool=game.pool,
            new=takes_new_players(visit, _SIDES),
            again=values.ticked("again"),
        )

    kept = {name: visit.values[name] for name in _KEPT_FOR_THE_NEXT}
    return WriteForm(
        _("Enter results"),
        [
            *(FormInput(side, "player", required=True, narrow=True) for side in _SIDES),
            *new_player_ticks(visit, _SIDES),
            *(one for one in details if one.name.startswith("roster")),
            *game.result_fields(),
            FormInput("date", "date", today, required=True, narrow=True),
            *event,
            *(one for one in details if not one.name.startswith("roster")),
            FormInput("again", "tick", folded=True),
        ],
        record,
        address("/officer/results", **kept),
        jumps=game.jumps(),
        confirm=_("Store"),
        template="club_night",
        shown={
            "games": _games_of_day(visit, game.pool, visit.values["date"] or today),
            "competition": game.competition,
            "pool": game.pool,
        },
    )


def _games_of_day(visit: Visit, pool: str, day: str) -> list[GameInfo]:
    """Return a day's games, the last entered first."""
    ledger = visit.ledger
    try:
        events = ledger.events(pool=pool, since=day, until=day)[-_EVENTS_SHOWN:]
    except Refused:  # the form itself tells of a bad date
        return []
    games = [game for one in events for game in ledger.games(event=one.id) if game.date == day]
    return sorted(games, key=lambda game: -int(game.id[1:]))[:_GAMES_SHOWN]
