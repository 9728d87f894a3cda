"""A player's own page: reporting a result, confirming one, and disputing a game."""

import datetime
from collections.abc import Sequence
from dataclasses import replace

from starlette.exceptions import HTTPException
from starlette.responses import Response

from cli.web.calls import Call, call
from cli.web.choosing import folded
from cli.web.forms import FormInput, WriteForm
from cli.web.game_form import GameForm
from cli.web.naming import people
from cli.web.rendering import render
from cli.web.report_cards import seen_game
from cli.web.routes import Audience, route
from cli.web.values import Values
from cli.web.visit import Visit
from cli.web.writing import write
from ledger import Refused
from ledger.formatting import Message
from ledger.results import GameInfo, Report

_OWN_PAGE = "/me"
_GAMES_SHOWN = 30
_CLOSED_SHOWN = 10


def _own_reports(visit: Visit) -> list[Report]:
    return visit.ledger.reports(seen_by=visit.player, closed=True)


def _own_games(visit: Visit) -> list[GameInfo]:
    """Return a player's games, the latest first."""
    pools = [pool for pool in visit.pools_taking("games") if not pool.games_of]
    games = [g for pool in pools for g in visit.ledger.games(player=visit.player, pool=pool.name)]
    return [seen_game(visit, one) for one in sorted(games, key=lambda game: game.date)[::-1]]


def _own_report(visit: Visit) -> Report:
    _ = visit.words
    for one in _own_reports(visit):
        if one.id == visit.part("id"):
            return one
    raise HTTPException(403, _("That is not about a game of yours."))


@route("GET", _OWN_PAGE, Audience.PLAYER)
def own_page(visit: Visit) -> Response:
    """What waits for this player, what came of their reports, and their latest games."""
    _, reports, games = visit.words, _own_reports(visit)[::-1], _own_games(visit)
    return render(
        visit,
        "me",
        _("My games"),
        open=[one for one in reports if one.open],
        closed=[one for one in reports if not one.open][:_CLOSED_SHOWN],
        games=games if "all" in visit.values else games[:_GAMES_SHOWN],
        has_page=bool(games or visit.page(f"players/{visit.player}.html")),
        has_more=len(games) > _GAMES_SHOWN and "all" not in visit.values,
    )


def _opponent(visit: Visit, text: str) -> str:
    """Return the id of somebody by their public name. The ledger's search knows private ones."""
    everybody, wanted = people(visit), folded(text)
    found = (
        [text]
        if text in everybody
        else [i for i, p in everybody.items() if folded(p.name) == wanted]
    )
    if len(found) != 1:
        template = "Type a part of the name, and choose from the list."
        raise Refused(Message("choose-player", template, field="player2"))
    return found[0]


@write(f"{_OWN_PAGE}/report", Audience.PLAYER)
def report(visit: Visit) -> WriteForm:
    """Report a result of one's own."""
    _, game = visit.words, GameForm(visit)
    own = {"roster1": _("Your roster"), "roster2": _("Their roster")}
    details = [replace(one, label=own.get(one.name, "")) for one in game.detail_fields(True)]

    def send(values: Values) -> Call:
        return call(
            "report",
            visit.player,
            _opponent(visit, values.player("player2")),
            game.result(values),
            game.stated(values, ["date", *(one.name for one in details)]),
            pool=game.pool,
            note=values["note"],
            again=values.ticked("again"),
        )

    return WriteForm(
        _("Report a result"),
        [
            FormInput("player2", "player", label=_("Opponent"), required=True, also_for="opponent"),
            *details,
            *game.result_fields(
                (_("I won"), _("Draw"), _("I lost")), (_("Your score"), _("Their score"))
            ),
            FormInput("date", "date", str(datetime.date.today()), required=True),
            _note(visit, folded=True),
            FormInput("again", "tick", folded=True),
        ],
        send,
        _OWN_PAGE,
        jumps=game.jumps(),
        confirm=_("Send"),
        reason="none",
        template="report",
        shown={"report": None, "record": None},
    )


def _note(visit: Visit, *, required: bool = False, folded: bool = False) -> FormInput:
    _ = visit.words
    hint = _("Only you and the officers can read it.")
    return FormInput("note", "lines", hint=hint, required=required, folded=folded)


def _answer(visit: Visit, title: str, method: str, *fields: FormInput) -> WriteForm:
    about = _own_report(visit)
    return WriteForm(
        title,
        fields,
        lambda values: call(
            method, about.id, visit.player, **values.filled(f.name for f in fields)
        ),
        _OWN_PAGE,
        reason="none",
        template="report",
        shown={"report": about, "record": None},
    )


@write(f"{_OWN_PAGE}/reports/{{id}}/confirm", Audience.PLAYER)
def confirm(visit: Visit) -> WriteForm:
    """Agree with the result that an opponent has reported."""
    _ = visit.words
    return _answer(visit, _("Confirm the result"), "confirm")


@write(f"{_OWN_PAGE}/reports/{{id}}/contest", Audience.PLAYER)
def contest(visit: Visit) -> WriteForm:
    """Disagree with the result that an opponent has reported."""
    _ = visit.words
    return _answer(visit, _("Contest the result"), "contest", _note(visit))


@write(f"{_OWN_PAGE}/reports/{{id}}/withdraw", Audience.PLAYER)
def withdraw(visit: Visit) -> WriteForm:
    """Take back one's own report or dispute."""
    _ = visit.words
    return _answer(visit, _("Withdraw"), "withdraw")


def _players_of(visit: Visit, record: str) -> Sequence[str]:
    try:
        return visit.ledger.form(record).players
    except Refused:
        return ()


@write(f"{_OWN_PAGE}/games/{{id}}/dispute", Audience.PLAYER)
def dispute(visit: Visit) -> WriteForm:
    """Tell the officers that a stored game of one's own is wrong."""
    _, id = visit.words, visit.part("id")
    if not id[1:].isdigit() or visit.player not in _players_of(visit, id):
        raise HTTPException(403, _("That is not about a game of yours."))
    return WriteForm(
        _("Dispute this game"),
        [replace(_note(visit, required=True), label=_("What is wrong?"))],
        lambda values: call("dispute", id, visit.player, note=values["note"]),
        _OWN_PAGE,
        about=_("It counts as it is until an officer has decided."),
        confirm=_("Send"),
        reason="none",
        template="report",
        shown={"report": None, "record": id},
    )
