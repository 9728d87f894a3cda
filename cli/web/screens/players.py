"""The officer's list of players, and what can be done for one."""

import datetime

from starlette.responses import Response

from cli.web.calls import Call, call
from cli.web.choosing import chosen_pool, pool_links, search_people
from cli.web.forms import FormInput, Link, WriteForm, ledger_field
from cli.web.naming import game_title, people, pool_label
from cli.web.rendering import address, render
from cli.web.routes import Audience, route
from cli.web.values import Values
from cli.web.visit import Visit
from cli.web.writing import write
from ledger.results import Player

_ON_A_PAGE = 200
_LIST = "/officer/players"


def actions(visit: Visit, id: str) -> list[Link]:
    """Return the links to all that an officer can do for a player."""
    _, own = visit.words, f"{_LIST}/{id}"
    links = [Link(_("Details"), own), Link(_("Rename"), f"{own}/rename")]
    if visit.pools_taking("seed"):
        links.append(Link(_("Set a rating"), f"{own}/seed"))
    if visit.pools_taking("grant"):
        links.append(Link(_("Grant points"), f"{own}/grant"))
    return [
        *links,
        Link(_("Merge"), f"{own}/merge"),
        Link(_("Split"), f"{own}/split"),
        Link(_("Invite"), address("/officer/access/player", player=id)),
        Link(_("Erase"), f"{own}/erase", danger=True),
    ]


def _player(visit: Visit) -> Player:
    return visit.ledger.players(visit.part("id"))[0]


def _page(visit: Visit, id: str) -> str:
    """Return a player's public page, or the officer's for one who has no results."""
    public = f"players/{id}.html"
    return f"/{public}" if visit.page(public) else f"{_LIST}/{id}"


@route("GET", _LIST, Audience.OFFICER)
def players(visit: Visit) -> Response:
    """Everybody, or those whose name fits `q`."""
    _, found = visit.words, search_people(visit, visit.values["q"])
    more = len(found[_ON_A_PAGE:])
    return render(visit, "players", _("Players"), players=found[:_ON_A_PAGE], unshown=more)


@write("/officer/add-player")
def add_player(visit: Visit) -> WriteForm:
    """Add a person, with a first rating if they have one."""
    _, pools = visit.words, [(one.name, pool_label(one)) for one in visit.pools_taking("seed")]
    seed = [
        FormInput("rating", "number", hint=_("If they bring one."), narrow=True),
        FormInput("pool", "select" if pools[1:] else "hidden", choices=pools, narrow=True),
        FormInput("date", "date", label=_("From the day"), narrow=True),
    ]
    return WriteForm(
        _("Add a player"),
        [
            FormInput("name", label=_("Full name"), required=True),
            FormInput("club"),
            *(seed if pools else ()),
            FormInput(
                "ids", "lines", hint=_("One on each line, such as fide:1503014."), folded=True
            ),
            FormInput("namesake", "tick", folded=True),
        ],
        lambda values: call(
            "add_player",
            values["name"],
            ids=values.lines("ids"),
            **{name: values.optional(name) for name in ("club", "rating")},
            **(values.filled(["pool", "date"]) if values["rating"] else {}),
            namesake=values.ticked("namesake"),
        ),
        _LIST,
        then=lambda done: f"{_LIST}/{done.player}",
    )


@write(f"{_LIST}/{{id}}")
def details(visit: Visit) -> WriteForm:
    """Change a player's club and numbers, and whether the public sees their name."""
    _, player = visit.words, _player(visit)

    def edit(values: Values) -> Call:
        changed, was, now = (
            values.changed(["club", "initials"]),
            *map(values.lines, ("was:ids", "ids")),
        )
        return call(
            "edit_player",
            player.id,
            ids=[id for id in now if id not in was],
            drop_ids=[id for id in was if id not in now],
            club=changed.get("club"),
            initials=values.ticked("initials") if "initials" in changed else None,
        )

    others = [Link(_("Add a spelling"), f"{_LIST}/{player.id}/alias")]
    for id in player.merged:
        label = _("Undo a merge") + (f" ({id})" if player.merged[1:] else "")
        others.append(Link(label, f"{_LIST}/{id}/unmerge"))
    *usual, erase = actions(visit, player.id)[1:]
    return WriteForm(
        player.name,
        [
            FormInput("club", value=player.club or ""),
            FormInput(
                "ids",
                "lines",
                "\n".join(player.ids),
                hint=_("One on each line, such as fide:1503014."),
            ),
            FormInput("initials", "tick", "yes" if player.initials else "no"),
        ],
        edit,
        _page(visit, player.id),
        about=" · ".join(player.aliases),
        jumps=[[*usual, *others, erase]],
        edits=True,
        confirm=_("Store"),
    )


@write(f"{_LIST}/{{id}}/rename")
def rename(visit: Visit) -> WriteForm:
    """Give a player a new name."""
    _, player = visit.words, _player(visit)
    hint = _("The old one still finds them.")
    return WriteForm(
        _("Rename"),
        [FormInput("name", "text", player.name, _("Full name"), hint, required=True)],
        lambda values: call("rename", player.id, values["name"]),
        _page(visit, player.id),
        about=player.name,
        edits=True,
    )


@write(f"{_LIST}/{{id}}/alias")
def alias(visit: Visit) -> WriteForm:
    """Add another spelling by which files may name a player."""
    _, player = visit.words, _player(visit)
    return WriteForm(
        _("Add a spelling"),
        [FormInput("name", label=_("Full name"), hint=_("As some files write it."), required=True)],
        lambda values: call("alias", player.id, values["name"]),
        f"{_LIST}/{player.id}",
        about=player.name,
    )


@write(f"{_LIST}/{{id}}/seed")
def seed(visit: Visit) -> WriteForm:
    """Set a player's rating."""
    _, player, pool = visit.words, _player(visit), chosen_pool(visit, "seed").name
    more = [ledger_field(_, one) for one in visit.ledger.form("seed", pool=pool).fields]
    undated = _("Leave it empty to put it before all their games.")
    return WriteForm(
        _("Set a rating"),
        [
            FormInput("rating", "number", required=True, narrow=True),
            FormInput("date", "date", label=_("From the day"), hint=undated, narrow=True),
            *more,
        ],
        lambda values: call(
            "seed",
            player.id,
            values["rating"],
            values.filled(one.name for one in more),
            date=values["date"],
            pool=pool,
        ),
        _page(visit, player.id),
        about=player.name,
        jumps=[pool_links(visit, "seed")],
    )


@write(f"{_LIST}/{{id}}/grant")
def grant(visit: Visit) -> WriteForm:
    """Give master points, or an opening balance."""
    _, player, pool = visit.words, _player(visit), chosen_pool(visit, "grant").name
    kinds = [
        (kind, _.label(kind + "_points")) for kind in ("club", "district", "national", "total")
    ]
    return WriteForm(
        _("Grant points"),
        [
            FormInput("points", "number", required=True, narrow=True),
            FormInput("kind", "select", label=_("Kind"), choices=kinds, narrow=True),
            FormInput("date", "date", str(datetime.date.today()), narrow=True),
            FormInput("opening", "tick"),
        ],
        lambda values: call(
            "grant",
            player.id,
            values["points"],
            kind=values["kind"],
            date=values["date"],
            opening=values.ticked("opening"),
            pool=pool,
        ),
        _page(visit, player.id),
        about=player.name,
        jumps=[pool_links(visit, "grant")],
    )


@write(f"{_LIST}/{{id}}/merge")
def merge(visit: Visit) -> WriteForm:
    """Count two players as one."""
    _, player = visit.words, _player(visit)
    return WriteForm(
        _("Merge"),
        [
            FormInput("keep", "player", label=_("The player to keep"), required=True),
            FormInput("void_copies", "tick", folded=True),
        ],
        lambda values: call(
            "merge", player.id, values.player("keep"), void_copies=values.ticked("void_copies")
        ),
        _page(visit, player.id),
        about=_("{name} is the same person as another player.", name=player.name),
        then=lambda done: _page(visit, _player(visit).id),
    )


@write(f"{_LIST}/{{id}}/unmerge")
def unmerge(visit: Visit) -> WriteForm:
    """Undo the merge of a player."""
    _, id, kept = visit.words, visit.part("id"), _player(visit)
    return WriteForm(
        _("Undo a merge"),
        [],
        lambda values: call("unmerge", id),
        f"{_LIST}/{kept.id}",
        about=_("{name} becomes two players again.", name=kept.name),
    )


@write(f"{_LIST}/{{id}}/split")
def split(visit: Visit) -> WriteForm:
    """Give some of a player's events or games to a namesake."""
    _, player, ledger = visit.words, _player(visit), visit.ledger
    choices: dict[str, str] = {}
    for pool in (one for one in visit.pools if not one.games_of):
        if "games" not in pool.takes:
            steps = ledger.explain(player.id, pool=pool.name).steps
            choices |= {s.event_id: f"{s.date}  {s.event}" for s in steps if s.event_id}
            continue
        for game in ledger.games(player=player.id, pool=pool.name):
            title = f"{game.date}  {game.event or game_title(game)}"
            choices.setdefault(game.event_id if game.event else game.id, title)
    return WriteForm(
        _("Split"),
        [
            FormInput("name", label=_("The other person’s name"), required=True),
            FormInput(
                "games",
                "ticks",
                label=_("What they played"),
                choices=[*choices.items()],
                required=True,
            ),
        ],
        lambda values: call("split", player.id, games=values.all("games"), name=values["name"]),
        _page(visit, player.id),
        about=_("Some results of {name} are another person’s.", name=player.name),
    )


@write(f"{_LIST}/{{id}}/erase")
def erase(visit: Visit) -> WriteForm:
    """Remove a person's name and all that names them."""
    _, player = visit.words, _player(visit)
    return WriteForm(
        _("Erase"),
        [],
        lambda values: call("erase", player.id, also=values.all("also")),
        _LIST,
        about=_(
            "The names, numbers and club of {name} are removed for good. Their games stay, "
            "without a name. This cannot be reverted.",
            name=player.name,
        ),
        danger=True,
        final=True,
        template="erase",
        shown={"names": people(visit)},
    )
