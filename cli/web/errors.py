"""What a browser or a script is told when its request cannot be answered."""

import logging
from collections.abc import Mapping
from http import HTTPStatus

from starlette.exceptions import HTTPException
from starlette.responses import Response

from cli.output import json_text
from cli.web.rendering import render
from cli.web.visit import Visit
from cli.wording import TERMINAL
from ledger import LedgerError, Refused, Unavailable
from ledger.results import coded

_log = logging.getLogger("uvicorn.error")


def json_response(
    result: object, status: int = 200, headers: Mapping[str, str] | None = None
) -> Response:
    """Return a result in the JSON of the command line."""
    return Response(json_text(result), status, headers, "application/json")


def status_of(error: Exception) -> int:
    if isinstance(error, HTTPException):
        return error.status_code
    if isinstance(error, Refused):
        if error.code.startswith("no-such-"):
            return 404
        return {"not-yours": 403, "ledger-moved": 409, "too-many-reports": 429}.get(error.code, 400)
    return 503 if isinstance(error, Unavailable) else 500


def error_response(visit: Visit, error: Exception) -> Response:
    """Return the page or the JSON that tells of an error. Only officers learn of the machine."""
    _, status = visit.words, status_of(error)
    if (
        isinstance(error, Refused)
        and status == 404
        and visit.is_post
        and not visit.request.path_params
    ):
        status = 400  # the address is right, and what was sent names nobody
    headers = error.headers if isinstance(error, HTTPException) else None
    details: Mapping[str, object] = {"code": HTTPStatus(status).phrase.lower().replace(" ", "-")}
    is_api = visit.request.url.path.startswith("/api/")
    if isinstance(error, HTTPException):
        text = _("There is no such page.") if status == 404 else error.detail
    elif isinstance(error, Refused) or (isinstance(error, LedgerError) and visit.is_officer):
        text = error.message if is_api else _.message(error.message)
        details = coded(error.message, TERMINAL)
    elif isinstance(error, LedgerError):
        _log.error("%s", error)
        text = _("The ratings cannot be reached just now. Try again later.")
    else:
        _log.error("A request failed.", exc_info=error)
        text = _("Something went wrong, and the server has noted what.")
    if is_api:
        return json_response({"error": text, **details}, status, headers)
    titles = {401: _("Sign in"), 404: _("Not found")}
    title = titles.get(status, _("That cannot be done"))
    response = render(
        visit,
        "error",
        title,
        status=status,
        menu=status < 500,
        text=text,
        is_signed_out=status == 401,
    )
    response.headers.update(headers or {})
    return response
