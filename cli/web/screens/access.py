"""Who may sign in: inviting them, and ending that."""

from urllib.parse import urlsplit

import segno
from markupsafe import Markup
from starlette.responses import Response

from cli.web.calls import call
from cli.web.forms import FormInput, WriteForm
from cli.web.naming import people, typed_player
from cli.web.rendering import render
from cli.web.routes import Audience, route
from cli.web.settings import is_loopback
from cli.web.visit import Visit
from cli.web.writing import write
from ledger.results import Invitation

_LIST = "/officer/access"


@route("GET", _LIST, Audience.OFFICER)
def access(visit: Visit) -> Response:
    """Everybody who can sign in."""
    _ = visit.words
    return render(visit, "access", _("Who can sign in"), everybody=visit.ledger.access())


@write(f"{_LIST}/player")
def invite_player(visit: Visit) -> WriteForm:
    """Give a player a link that signs them in."""
    _, known = visit.words, people(visit).get(visit.request.query_params.get("player", ""))
    about = _("They can then report, confirm and dispute their games.")
    return WriteForm(
        _("Invite a player"),
        [] if known else [FormInput("player", "player", required=True)],
        lambda values: call(
            "add_access", values.player("player"), role="player", public_url=visit.origin
        ),
        _LIST,
        about=f"{known.name}. {about}" if known else about,
        confirm=_("Make the link"),
        reason="none",
        final=True,
        then=lambda done: _invitation(visit, done, typed_player(visit, "player")),
    )


@write(f"{_LIST}/officer")
def invite_officer(visit: Visit) -> WriteForm:
    """Give another officer a link that signs them in."""
    _ = visit.words
    return WriteForm(
        _("Invite an officer"),
        [
            FormInput(
                "name",
                label=_("Full name"),
                hint=_("Their decisions are kept under this name."),
                required=True,
            )
        ],
        lambda values: call("add_access", values["name"], role="officer", public_url=visit.origin),
        _LIST,
        about=_("They can then do all that you can."),
        confirm=_("Make the link"),
        reason="none",
        final=True,
        then=lambda done: _invitation(visit, done, visit.values["name"], with_token=True),
    )


def _invitation(visit: Visit, made: Invitation, name: str, with_token: bool = False) -> Response:
    _ = visit.words
    code = segno.make(made.link or "", error="m").svg_inline(
        omitsize=True, light="#fff", title=_("QR code of the link")
    )
    return render(
        visit,
        "invitation",
        _("Invitation"),
        name=name,
        made=made,
        code=Markup(code),
        token=made.token if with_token else "",
        only_here=is_loopback(urlsplit(visit.origin).hostname or ""),
    )


@write(f"{_LIST}/revoke")
def revoke(visit: Visit) -> WriteForm:
    """End someone's links, sessions and tokens."""
    _, name = visit.words, visit.values["name"]
    known = people(visit).get(name)
    return WriteForm(
        _("Revoke"),
        [],
        lambda values: call("revoke_access", name),
        _LIST,
        about=_("{name} is signed out everywhere, at once.", name=known.name if known else name),
        danger=True,
        final=True,
    )
