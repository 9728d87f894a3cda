"""Entering results one after another, and the completion of names."""

import datetime
import json
from collections import Counter
from collections.abc import Sequence

from starlette.responses import JSONResponse, Response

from cli.web.calls import Call, call
from cli.web.choosing import (
    chosen_pool,
    new_player_ticks,
    pool_links,
    search_people,
    takes_new_players,
)
from cli.web.forms import BIG, Field, Form, Link, ledger_field
from cli.web.rendering import address
from cli.web.routes import Who, route
from cli.web.values import Values
from cli.web.visit import Visit
from cli.web.writing import write
from ledger import Refused
from ledger.results import CompetitionReport, FormField, GameInfo

_SIDES = ("player1", "player2")
_NOT_PER_GAME = (*_SIDES, "result", "date", "event")
_KEPT_FOR_THE_NEXT = ("pool", "competition", "date", "event", "round")
_COMPLETIONS = 8
_EVENTS_SHOWN = 10
_GAMES_SHOWN = 40


@route("GET", "/names", Who.SIGNED_IN)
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


class GameForm:
    """The fields of one game, for an officer or for a player who reports it."""

    def __init__(self, visit: Visit) -> None:
        self._visit, self.pool = visit, chosen_pool(visit, "games").name
        blank = visit.remembered(
            ("game", self.pool), lambda: visit.ledger.form("game", pool=self.pool)
        )
        self._declared = {one.name: one for one in blank.fields}
        self._details = [one for one in blank.fields if one.name not in _NOT_PER_GAME]
        name = visit.values["competition"]
        self.competition: CompetitionReport | None = (
            visit.ledger.competition(name, pool=self.pool) if name else None
        )

    def jumps(self) -> list[list[Link]]:
        """Return the links that choose the pool, and the competition among those under way."""
        visit, _, today = self._visit, self._visit.words, str(datetime.date.today())
        chosen, path = visit.values["competition"], visit.request.url.path
        links = [Link(_("No competition"), address(path, pool=self.pool), not chosen)]
        for one in visit.ledger.competitions(pool=self.pool):
            if (one.end or today) >= today or one.name == chosen:
                href = address(path, pool=self.pool, competition=one.name)
                links.append(Link(one.name, href, one.name == chosen))
        return [pool_links(visit, "games"), links]

    def result_fields(self, labels: Sequence[str] = (), sides: Sequence[str] = ()) -> list[Field]:
        """Return three buttons where a game is won, drawn or lost, and else two scores."""
        if usual := self._declared["result"].choices:
            choices = list(zip(usual, labels or usual, strict=True))
            return [Field("result", "radios", choices=choices, required=True, data=BIG)]
        return [
            Field(name, "number", label=label, required=True, narrow=True, also_for="result")
            for name, label in zip(("score1", "score2"), sides or ("", ""), strict=True)
        ]

    def detail_fields(self, only_rosters: bool = False) -> list[Field]:
        found = map(self._detail, self._details)
        return [one for one in found if one.name.startswith("roster") or not only_rosters]

    def _detail(self, declared: FormField) -> Field:
        """Return a field with the competition's value, or with each entrant's for app.js."""
        name, kind, competition = declared.name, declared.name.rstrip("12"), self.competition
        rows = competition.table if competition and kind != name else ()
        entered = {row.id: str(row.columns[kind]) for row in rows if row.columns.get(kind)}
        value = competition.fields.get(name, "") if competition else ""
        if name == f"{kind}1" and self._visit.player:
            value = entered.get(self._visit.player, "")
        data = {"follows": f"player{name[-1]}", "entered": json.dumps(entered)} if entered else {}
        folded = kind != "roster" and not value
        return ledger_field(self._visit.words, declared, value=value, folded=folded, data=data)

    def result(self, values: Values) -> str:
        if self._declared["result"].choices:
            return values["result"]
        return f"{values['score1']}-{values['score2']}"

    def stated(self, values: Values, names: Sequence[str]) -> dict[str, str]:
        """Return a game's fields. What its competition says anyway is left to that."""
        usual = self.competition.fields if self.competition else {}
        stated = values.filled(["competition", *names])
        return {name: value for name, value in stated.items() if usual.get(name) != value}


@write("/officer/results")
def enter_results(visit: Visit) -> Form:
    """Record one game after another."""
    _, game, today = visit.words, GameForm(visit), str(datetime.date.today())
    details = game.detail_fields()
    event = (
        []
        if game.competition
        else [Field("event", hint=_("Empty for a single game."), narrow=True)]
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
    return Form(
        _("Enter results"),
        [
            *(Field(side, "player", required=True, narrow=True) for side in _SIDES),
            *new_player_ticks(visit, _SIDES),
            *(one for one in details if one.name.startswith("roster")),
            *game.result_fields(),
            Field("date", "date", today, required=True, narrow=True),
            *event,
            *(one for one in details if not one.name.startswith("roster")),
            Field("again", "tick", folded=True),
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
