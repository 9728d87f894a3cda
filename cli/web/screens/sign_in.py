"""Signing in by a link, and out."""

from datetime import UTC, datetime

from starlette.exceptions import HTTPException
from starlette.responses import Response

from cli.web.gate import refuse_if_often_wrong
from cli.web.rendering import redirect, render
from cli.web.routes import Who, route
from cli.web.visit import Visit
from ledger import Refused, Unavailable


@route("GET", "/sign-in/{code}", Who.ANYBODY)
def invitation(visit: Visit) -> Response:
    """Ask before a link is used up, since chat programs fetch links to show them."""
    _ = visit.words
    return render(visit, "sign_in", _("Sign in"))


@route("POST", "/sign-in/{code}", Who.ANYBODY)
def sign_in(visit: Visit) -> Response:
    """Use up a link, and set the session's cookie."""
    _ = visit.words
    refuse_if_often_wrong(visit)
    try:
        signed_in = visit.ledger.sign_in(visit.part("code"))
    except (Refused, Unavailable) as error:
        if error.code not in ("bad-link", "no-ledger"):
            raise
        visit.worker.failed_sign_ins.count(visit.client)
        text = _("This link was used already, or has expired. Ask the rating officer for another.")
        raise HTTPException(401, text) from None
    if visit.session:
        visit.ledger.sign_out(visit.session)
    response = redirect("/officer" if signed_in.user.role == "officer" else "/me")
    response.set_cookie(
        visit.cookie_name,
        signed_in.session,
        expires=datetime.fromisoformat(signed_in.expires).astimezone(UTC),
        secure=visit.worker.settings.is_secure or visit.request.url.scheme == "https",
        httponly=True,
        samesite="lax",
    )
    return response


@route("POST", "/sign-out", Who.SIGNED_IN)
def sign_out(visit: Visit) -> Response:
    """End this browser's session."""
    visit.ledger.sign_out(visit.session)
    response = redirect("/")
    response.delete_cookie(visit.cookie_name, secure=visit.worker.settings.is_secure, httponly=True)
    return response
