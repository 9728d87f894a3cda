"""What every request must pass: its host, who is asking, where it comes from, and its size."""

import hmac
import re
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders, UploadFile
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.types import Message as Event

from cli.web import limits
from cli.web.routes import Audience, Route
from cli.web.settings import LOOPBACK, ServerSettings
from cli.web.values import Values, cleaned
from cli.web.visit import Visit

_POLICY = (
    "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "strict-origin",  # or a proxy would log invitations, as referrers
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::[0-9]{1,5})?")


class OwnHostsOnly:
    """Refuses a request for any other host name, and gives each answer the protective headers."""

    def __init__(self, app: ASGIApp, settings: ServerSettings) -> None:
        self._app = app
        self._hosts = {*LOOPBACK, settings.host.lower(), urlsplit(settings.public_url).hostname}
        self._headers = dict(_HEADERS)
        if settings.is_secure:
            self._headers["Strict-Transport-Security"] = "max-age=31536000"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(event: Event) -> None:
            if event["type"] == "http.response.start":
                headers = MutableHeaders(scope=event)
                for name, value in self._headers.items():
                    headers.setdefault(name, value)
            await send(event)

        app = self._app
        if scope["type"] == "http" and not self._is_own(scope):
            text = "This server does not answer to that name. Start it with --public-url."
            app = PlainTextResponse(text, 400)
        await app(scope, receive, with_headers)

    def _is_own(self, scope: Scope) -> bool:
        host = _HOST.fullmatch(Request(scope).headers.get("host", "").lower())
        reached_at = (scope.get("server") or [None])[0]  # one of many, when it listens on all
        return host is not None and (host[1] or host[2]) in {*self._hosts, reached_at}


def secret_of(visit: Visit, route: Route) -> str:
    """Return the script's token or the browser's session that came with a request, or ""."""
    if not route.is_api:
        return visit.request.cookies.get(visit.cookie_name, "")
    scheme, _, token = visit.request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def identify(visit: Visit, route: Route, secret: str) -> None:
    """Find who holds a secret. A wrong token is refused, and a stale cookie is nobody's."""
    visit.authenticate(secret)
    if route.is_api and not visit.user:
        count_failure(visit)
        raise _not_signed_in(visit, route)


def count_failure(visit: Visit) -> None:
    """Note a wrong secret, and refuse if there were too many. A right one is never refused:
    none can be guessed, and a whole club may share one address."""
    failures = visit.worker.failed_sign_ins
    if failures.is_reached(visit.client):
        raise _too_often(visit)
    failures.count(visit.client)


def admit(visit: Visit, route: Route) -> None:
    """Refuse whoever may not use a route, and a form that another site has sent."""
    _ = visit.words
    if route.who != Audience.ANYBODY and not visit.user:
        raise _not_signed_in(visit, route)
    if route.who == Audience.OFFICER and not visit.is_officer:
        raise HTTPException(403, _("This is for officers."))
    if route.who == Audience.PLAYER and not visit.player:
        raise HTTPException(403, _("This is for players."))
    if visit.is_post and not route.is_api and _is_from_elsewhere(visit):
        raise _foreign_form(visit)
    if visit.is_post and visit.user and (route.uploads or not visit.is_officer):
        rate = visit.worker.uploads if route.uploads else visit.worker.player_forms
        if rate.is_reached(visit.user.author):
            raise _too_often(visit)
        rate.count(visit.user.author)


def _is_from_elsewhere(visit: Visit) -> bool:
    headers = visit.request.headers
    if site := headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    own = (f"{visit.request.url.scheme}://{headers['host']}", visit.worker.settings.public_url)
    return "origin" in headers and headers["origin"] not in filter(None, own)


async def read_values(visit: Visit, route: Route) -> Values:
    """Read the address's values and the form's. A script's JSON is the one file."""
    asked = visit.request.query_params.multi_items()
    if not visit.is_post:
        return Values(asked)
    request = _within_size(visit, route)
    if route.is_api:
        return Values(asked, [("", await request.body())])
    async with request.form(
        max_files=limits.UPLOAD_FILES if route.uploads else 0, max_fields=limits.FORM_FIELDS
    ) as form:
        token = str(form.get("token", "")).encode(errors="replace")
        if route.who != Audience.ANYBODY and not hmac.compare_digest(
            token, visit.form_token.encode()
        ):
            raise _foreign_form(visit)
        sent = form.multi_items()
        files = [
            (cleaned(one.filename).replace("\\", "/"), await one.read())
            for _, one in sent
            if isinstance(one, UploadFile) and one.filename
        ]
    texts = [(name, one) for name, one in sent if isinstance(one, str)]
    return Values([*asked, *texts], files)


def _within_size(visit: Visit, route: Route) -> Request:
    """Return the request with a body that is cut off at its limit, whatever length it states."""
    most = limits.OFFICER_FORM_SIZE if visit.is_officer and not route.is_api else limits.FORM_SIZE
    most = limits.UPLOAD_SIZE if route.uploads else most
    _, size = visit.words, f"{most // 10**6} MB" if most >= 10**6 else f"{most // 1000} kB"
    too_large = HTTPException(413, _("That is over the limit of {size}: send less.", size=size))
    if int(visit.request.headers.get("content-length", 0)) > most:
        raise too_large
    received = 0

    async def receive() -> Event:
        nonlocal received
        event = await visit.request.receive()
        received += len(event.get("body", b""))
        if received > most:
            raise too_large
        return event

    return Request(visit.request.scope, receive)


def _not_signed_in(visit: Visit, route: Route) -> HTTPException:
    _ = visit.words
    if route.is_api:
        text = "Give a valid token, as the header Authorization: Bearer TOKEN."
        return HTTPException(401, text, {"WWW-Authenticate": "Bearer"})
    return HTTPException(401, _("You are not signed in. Ask the rating officer for a link."))


def _foreign_form(visit: Visit) -> HTTPException:
    _ = visit.words
    text = _("That form is from another site or an earlier sign-in. Open it again.")
    return HTTPException(403, text)


def _too_often(visit: Visit) -> HTTPException:
    _ = visit.words
    text = _("That was too many attempts. Wait a minute, and try again.")
    return HTTPException(429, text, {"Retry-After": str(limits.WINDOW)})
