"""Leagues, cups and series."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from starlette.exceptions import HTTPException
from starlette.responses import Response

from cli.web.calls import call
from cli.web.choosing import chosen_pool, new_player_ticks, pool_links, takes_new_players
from cli.web.forms import FormInput, Link, WriteForm, ledger_field
from cli.web.rendering import address, render
from cli.web.routes import Audience, route
from cli.web.values import Values
from cli.web.visit import Visit
from cli.web.writing import write
from ledger.results import CompetitionInfo, FormField

_LIST = "/officer/competitions"
_USUAL = ("kind", "start", "end", "points", "importance")
_EVENTS_OFFERED = 100
_TIE_BREAKS = "tiebreaks"
_TIE_BREAKS_OFFERED = 4


def actions(visit: Visit, id: str) -> list[Link]:
    _, own, competition = visit.words, f"{_LIST}/{id}", _find(visit, id)
    results = address("/officer/results", pool=competition.pool, competition=competition.name)
    of_games = any(pool.name == competition.pool for pool in visit.pools_taking("games"))
    return [
        *([Link(_("Enter results"), results)] if of_games else ()),
        Link(_("Enter a player"), f"{own}/enter"),
        Link(_("Include events"), f"{own}/include"),
        Link(_("Bonus or penalty"), f"{own}/points"),
        Link(_("Edit"), own),
    ]


def _all(visit: Visit) -> list[CompetitionInfo]:
    return visit.remembered("competitions", visit.ledger.competitions)


def _find(visit: Visit, id: str) -> CompetitionInfo:
    for one in _all(visit):
        if one.id == id:
            return one
    raise HTTPException(404)


def _fields(visit: Visit, pool: str, stored: CompetitionInfo | None = None) -> list[FormInput]:
    _, values = visit.words, stored.fields if stored else {}
    kinds = {"league": _("League"), "swiss": _("Swiss"), "cup": _("Cup"), "series": _("Series")}
    scores = [("", ""), ("points", _.label("points")), ("percent", _.label("percent"))]
    gets = {"hint": _("The points that the player gets for it.")}
    own: dict[str, Mapping[str, object]] = {
        "kind": {"kind": "select", "label": _("Kind"), "choices": [("", ""), *kinds.items()]},
        "points": {"hint": _("For a win, a draw and a loss, such as 3-1-0.")},
        **dict.fromkeys(("bye", "forfeit", "concession"), gets),
        "score": {"kind": "select", "choices": scores, "hint": _("What an evening brings.")},
        "places": {"hint": _("In a series, such as 10-8-6-5.")},
        "stages": {"hint": _("A cup’s stages in order, with commas, if you name them yourself.")},
    }

    def fields_of(one: FormField) -> list[FormInput]:
        value, folded = values.get(one.name, ""), one.name not in (*_USUAL, *values)
        field = ledger_field(_, one, value=value, folded=folded, **own.get(one.name, {}))
        return _tie_breaks(visit, field, one.choices) if one.name == _TIE_BREAKS else [field]

    declared = visit.ledger.form("competition", pool=pool).fields
    return [field for one in declared for field in fields_of(one)]


def _tie_breaks(visit: Visit, whole: FormInput, known: Sequence[str]) -> list[FormInput]:
    """Return a choice for each place in the list of tie-breaks, and one to spare."""
    _, chosen = visit.words, [*filter(None, whole.value.split(", ")), ""]
    chosen += [""] * (_TIE_BREAKS_OFFERED - len(chosen))
    choices = [("", ""), *((k, _.term(k, "value" if k == "none" else "column")) for k in known)]
    part = replace(whole, choices=choices, narrow=True, also_for=_TIE_BREAKS)
    return [replace(part, name=f"{_TIE_BREAKS}{n}", value=v) for n, v in enumerate(chosen, 1)]


def _joined(
    given: Mapping[str, str], values: Values, fields: Sequence[FormInput]
) -> dict[str, str]:
    """Return what was given, with the choices of tie-breaks as the one list that they are."""
    parts = [one.name for one in fields if one.also_for == _TIE_BREAKS]
    joined = {name: value for name, value in given.items() if name not in parts}
    if len(joined) < len(given):
        joined[_TIE_BREAKS] = ", ".join(values.filled(parts).values())
    return joined


@route("GET", _LIST, Audience.OFFICER)
def competitions(visit: Visit) -> Response:
    """The competitions, each with what can be done for it."""
    _, found = visit.words, [(one, actions(visit, one.id)) for one in reversed(_all(visit))]
    return render(visit, "competitions", _("Competitions"), competitions=found)


@write("/officer/add-competition")
def add(visit: Visit) -> WriteForm:
    """Add a league, a cup or a series."""
    _, pool = visit.words, chosen_pool(visit).name
    fields = _fields(visit, pool)
    return WriteForm(
        _("Add a competition"),
        [FormInput("name", hint=_("Events of this name belong to it."), required=True), *fields],
        lambda values: call(
            "add_competition",
            values["name"],
            _joined(values.filled(f.name for f in fields), values, fields),
            pool=pool,
        ),
        _LIST,
        jumps=[pool_links(visit)],
    )


@write(f"{_LIST}/{{id}}")
def edit(visit: Visit) -> WriteForm:
    """Change a competition."""
    _, one = visit.words, _find(visit, visit.part("id"))
    fields = [FormInput("name", value=one.name, required=True), *_fields(visit, one.pool, one)]
    return WriteForm(
        one.name,
        fields,
        lambda values: call(
            "edit_competition",
            one.name,
            _joined(values.changed(f.name for f in fields), values, fields),
            pool=one.pool,
        ),
        f"/competitions/{one.id}.html",
        edits=True,
        confirm=_("Store"),
    )


@write(f"{_LIST}/{{id}}/enter")
def enter(visit: Visit) -> WriteForm:
    """Enter a player in a competition, or correct their entry."""
    _, one = visit.words, _find(visit, visit.part("id"))
    declared = visit.ledger.form("entry", pool=one.pool).fields
    yes_or_no = [("", ""), ("yes", _.term("yes")), ("no", _.term("no"))]
    fields = [
        ledger_field(_, field, kind="select", choices=yes_or_no, folded=True)
        if field.name == "withdrawn"
        else ledger_field(_, field, folded=field.name not in ("roster", "team", "group"))
        for field in declared
    ]
    return WriteForm(
        _("Enter a player"),
        [
            FormInput("player", "player", required=True),
            *new_player_ticks(visit, ["player"]),
            *fields,
        ],
        lambda values: call(
            "enter",
            one.name,
            values.player("player"),
            values.filled(field.name for field in fields),
            new=takes_new_players(visit, ["player"]),
            pool=one.pool,
        ),
        f"/competitions/{one.id}.html",
        about=one.name,
        confirm=_("Store"),
    )


@write(f"{_LIST}/{{id}}/include")
def include(visit: Visit) -> WriteForm:
    """Put stored events into a competition."""
    _, one = visit.words, _find(visit, visit.part("id"))
    others = [event for event in visit.ledger.events(pool=one.pool) if event.id not in one.events]
    choices = [
        (event.id, f"{event.date}  {event.name or _('Single games')}")
        for event in reversed(others[-_EVENTS_OFFERED:])
    ]
    return WriteForm(
        _("Include events"),
        [FormInput("events", "ticks", label=_("Events"), choices=choices, required=True)],
        lambda values: call("include_events", one.name, *values.all("events"), pool=one.pool),
        f"/competitions/{one.id}.html",
        about=one.name,
    )


@write(f"{_LIST}/{{id}}/points")
def adjust(visit: Visit) -> WriteForm:
    """Give bonus or penalty points in a competition's table."""
    _, one = visit.words, _find(visit, visit.part("id"))
    return WriteForm(
        _("Bonus or penalty"),
        [
            FormInput("player", "player", required=True, narrow=True),
            FormInput("points", hint=_("Below 0 for a penalty."), required=True, narrow=True),
        ],
        lambda values: call(
            "adjust_points", one.name, values.player("player"), values["points"], pool=one.pool
        ),
        f"/competitions/{one.id}.html",
        about=one.name,
        confirm=_("Store"),
        reason="needed",
    )
