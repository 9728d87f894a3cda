"""Signing in by a link, and out."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import TypeVar

from starlette.exceptions import HTTPException
from starlette.responses import Response

from cli.web.gate import count_failure
from cli.web.rendering import redirect, render
from cli.web.routes import Audience, route
from cli.web.visit import Visit
from ledger import Refused, Unavailable
from ledger.results import User

T = TypeVar("T")


def _home(user: User) -> str:
    return "/officer" if user.role == "officer" else "/me"


def _tried(visit: Visit, use: Callable[[str], T]) -> T:
    """Return what comes of the address's code. A wrong one counts towards the limit."""
    _ = visit.words
    try:
        return use(visit.part("code"))
    except (Refused, Unavailable) as error:
        if error.code not in ("bad-link", "no-ledger"):
            raise
        count_failure(visit)
        text = _("This link was used already, or has expired. Ask the rating officer for another.")
        raise HTTPException(401, text) from None


@route("GET", "/sign-in/{code}", Audience.ANYBODY)
def invitation(visit: Visit) -> Response:
    """Ask before a link is used up, since chat programs fetch links to show them."""
    _ = visit.words
    try:
        invited = _tried(visit, visit.ledger.invited)
    except HTTPException:
        if visit.user:  # people come back by the link that they were sent
            return redirect(_home(visit.user))
        raise
    is_another = visit.user is not None and visit.user != invited
    return render(visit, "sign_in", _("Sign in"), is_another=is_another)


@route("POST", "/sign-in/{code}", Audience.ANYBODY)
def sign_in(visit: Visit) -> Response:
    """Use up a link, and set the session's cookie."""
    signed_in = _tried(visit, visit.ledger.sign_in)
    if visit.session:
        visit.ledger.sign_out(visit.session)
    response = redirect(_home(signed_in.user))
    response.set_cookie(
        visit.cookie_name,
        signed_in.session,
        expires=datetime.fromisoformat(signed_in.expires).astimezone(UTC),
        secure=visit.worker.settings.is_secure or visit.request.url.scheme == "https",
        httponly=True,
        samesite="lax",
    )
    return response


@route("POST", "/sign-out", Audience.SIGNED_IN)
def sign_out(visit: Visit) -> Response:
    """End this browser's session."""
    visit.ledger.sign_out(visit.session)
    response = redirect("/")
    response.delete_cookie(visit.cookie_name, secure=visit.worker.settings.is_secure, httponly=True)
    return response
