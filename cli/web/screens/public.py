"""The public pages, with the buttons of whoever is signed in; and the application's own files."""

import hashlib
from collections.abc import Callable
from functools import cache
from importlib.resources import files

from markupsafe import Markup
from starlette.exceptions import HTTPException
from starlette.responses import HTMLResponse, Response

from cli.web.forms import Link
from cli.web.rendering import HEAD, address, fragment, redirect, render
from cli.web.routes import Audience, route
from cli.web.screens import competitions, players, records
from cli.web.visit import Visit
from cli.web.words import PACKAGE
from ledger.results import GameInfo, Page

_FOLDERS = ("assets", "competitions", "events", "lists", "log", "players", "pools")
_UNCHANGING = ("assets/site.css", "assets/site.js", "assets/icon.svg")
_OWN_FILES = {"/app.css": "text/css", "/app.js": "text/javascript"}


def page(visit: Visit) -> Response:
    """A page or file of the static site, as it would be written now."""
    _, ledger = visit.words, visit.ledger
    place = visit.request.url.path.removeprefix("/") or "index.html"
    if place in _UNCHANGING:
        found = ledger.page(place)
    elif place == "index.html" and not visit.pools:
        return redirect("/officer") if visit.is_officer else render(visit, "empty", _("Ratings"))
    else:
        found = visit.page(place) if visit.position else None
    if found is None:
        raise HTTPException(404)
    if found.kind == "file":
        return _file(visit, found.text, found.media_type)
    html = found.filled(
        head=HEAD,
        navigation=fragment(visit, "navigation"),
        actions=fragment(visit, "actions", links=_actions(visit, found)) if visit.user else "",
        beside=_beside(visit, found),
    )
    return HTMLResponse(html)


def own_file(visit: Visit) -> Response:
    """The application's style sheet or script."""
    path = visit.request.url.path
    return _file(visit, _text_of(path), _OWN_FILES[path])


for _path in ("/", "/index.html", *(f"/{folder}/{{name}}" for folder in _FOLDERS)):
    route("GET", _path, Audience.ANYBODY)(page)
for _path in _OWN_FILES:
    route("GET", _path, Audience.ANYBODY)(own_file)


@cache
def _text_of(path: str) -> str:
    return (files(PACKAGE) / f"assets{path}").read_text("utf-8")


def _file(visit: Visit, text: str, media_type: str) -> Response:
    tag = f'"{hashlib.sha256(text.encode()).hexdigest()[:20]}"'
    headers = {"ETag": tag, "Cache-Control": "no-cache"}
    if tag in visit.request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    return Response(text, headers=headers, media_type=media_type)


def _actions(visit: Visit, page: Page) -> list[Link]:
    _, pool = visit.words, next((one for one in visit.pools if one.name == page.pool), None)
    takes = pool.takes if pool else ()

    def link(label: str, path: str) -> Link:
        return Link(label, address(path, pool=page.pool))

    if not visit.is_officer:
        offered = "games" in takes and page.kind in ("ranking", "competition", "player")
        return [link(_("Report a result"), "/me/report")] if offered else []
    enter = [link(_("Enter results"), "/officer/results")] if "games" in takes else []
    publish = link(_("Publish a list"), "/officer/publish")
    match page.kind:
        case "player" if page.id:
            return players.actions(visit, page.id)
        case "event" if page.id:
            return records.event_actions(visit, page.id, "games" in takes)
        case "competition" if page.id:
            return competitions.actions(visit, page.id)
        case "competitions":
            return [link(_("Add a competition"), "/officer/add-competition")]
        case "ranking":
            return [*enter, publish, link(_("Download"), "/officer/lists")]
        case "events":
            return [*enter, Link(_("Import"), "/officer/import")]
        case "lists":
            return [publish]
        case "rules":
            a2 = [link(_("Order an A2"), "/officer/a2")] if "a2" in takes else []
            return [link(_("Change a rule"), "/officer/rule"), *a2]
        case "log":
            return [Link(_("All decisions"), "/officer/decisions")]
    return []


def _beside(visit: Visit, page: Page) -> Callable[[str], str]:
    """Return what gives the small link beside a record, a decision or a rule."""
    _ = visit.words

    def link(href: str, label: str, sign: str = "✎") -> str:
        html = Markup('<a class="edit" href="{0}" title="{1}" aria-label="{1}">{2}</a>')
        return html.format(href, label, sign)

    def for_officer(id: str) -> str:
        if (key := id.removeprefix("rule:")) != id:
            return link(address("/officer/rule", pool=page.pool, key=key), _("Change a rule"))
        if id.startswith("d"):
            return link(f"/officer/decisions/{id}/revert", _("Revert"), _("Revert"))
        return link(f"/officer/records/{id}", _("Correct this result"))

    @cache
    def own_records() -> set[str]:
        if page.kind != "event" or not page.id:
            return set()
        name = visit.user and visit.user.name
        return {
            one.id
            for one in visit.ledger.show(page.id).records
            if (
                visit.player in (one.ledger_id1, one.ledger_id2)
                if isinstance(one, GameInfo)
                else name in one.players
            )
        }

    def for_player(id: str) -> str:
        is_own_page = page.id == visit.player and id.startswith("g")
        if is_own_page or (id[0] in "gr" and id in own_records()):
            return link(f"/me/games/{id}/dispute", _("Dispute this game"), "⚑")
        return ""

    return for_officer if visit.is_officer else for_player if visit.player else lambda id: ""
