"""The application: each route of the table behind the gate, with its screen on a thread."""

import asyncio
import gc
import json
import re
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from importlib import import_module
from importlib.metadata import version
from pkgutil import iter_modules
from typing import Any

import anyio
from anyio.to_thread import run_sync
from fastapi import FastAPI
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response, StreamingResponse

from cli.web import gate, screens
from cli.web.errors import error_response
from cli.web.routes import ROUTES, Audience, Route
from cli.web.settings import ServerSettings
from cli.web.visit import Visit, Worker
from cli.web.words import language_among, words_in
from ledger import Ledger, LedgerError

_THREADS = {"public": 4, "signed in": 8, "write": 8}
"""Each kind has its own: no reader waits for an import, and no officer for a crowd of readers."""
_OBJECTS_BETWEEN_COLLECTIONS = 50_000
_LANGUAGE = "language"
_YEAR = 365 * 86_400
_LIVE = "application/x-ndjson"
_SECONDS_BETWEEN_NEWS = 0.3


def create_worker() -> FastAPI:
    """Return the application for one process of `ratings serve`."""
    app = create_app(settings := ServerSettings.of_worker())
    with suppress(LedgerError):  # the first reader is not to wait while templates are compiled
        for address in ("pools/1.html", "players/p1.html"):
            Ledger(settings.db, wait=0).page(address, language=settings.language or "en")
    # The command line does without the cycle collector, but this process lives on. At the usual
    # threshold, collecting would take as long as making a large pool's page.
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    gc.enable()
    return app


def create_app(settings: ServerSettings) -> FastAPI:
    for module in iter_modules(screens.__path__, f"{screens.__name__}."):
        import_module(module.name)
    app = FastAPI(
        title="ratings-ledger",
        version=version("ratings-ledger"),
        openapi_url=None,  # it is one of the screens, and so behind the gate
        redirect_slashes=False,
    )
    worker = Worker(settings)
    threads = {kind: anyio.CapacityLimiter(count) for kind, count in _THREADS.items()}
    for one in ROUTES:
        app.add_api_route(
            one.path,
            _endpoint(one, worker, threads),
            methods=[one.method],
            name=one.method.lower(),
            summary=one.summary,
            description=f"For: {one.who}.",
            response_class=Response,
            openapi_extra=_described(one),
        )
        if one.method == "GET" and one.who == Audience.ANYBODY:
            app.add_route(one.path, _endpoint(one, worker, threads), ["HEAD"])

    def no_such_route(request: Request, error: Exception) -> Response:
        return error_response(_visit(request, worker), error)

    app.add_exception_handler(HTTPException, no_such_route)
    app.add_middleware(gate.OwnHostsOnly, settings=settings)
    return app


def _described(route: Route) -> dict[str, Any]:
    parts = [
        {"name": name, "in": "path", "required": True, "schema": {"type": "string"}}
        for name in re.findall(r"\{(\w+)", route.path)
    ]
    scheme = "token" if route.is_api else "session"
    return {
        **route.described,
        "parameters": [*parts, *route.described.get("parameters", ())],
        "security": [] if route.who == Audience.ANYBODY else [{scheme: []}],
    }


def _visit(request: Request, worker: Worker) -> Visit:
    language = language_among(
        request.query_params.get(_LANGUAGE, ""),
        request.cookies.get(_LANGUAGE, ""),
        worker.settings.language,
        request.headers.get("accept-language", ""),
    )
    is_api = request.url.path.startswith("/api/")
    return Visit(request, worker, words_in("en" if is_api else language))


def _endpoint(
    route: Route, worker: Worker, threads: dict[str, anyio.CapacityLimiter]
) -> Callable[[Request], Awaitable[Response]]:
    public = threads["public"]
    own = public if route.who == Audience.ANYBODY else threads["signed in"]
    own = threads["write"] if route.method == "POST" else own

    def answer(visit: Visit) -> Response:
        try:
            return route.screen(visit)
        except Exception as error:
            return error_response(visit, error)

    async def endpoint(request: Request) -> Response:
        visit = _visit(request, worker)
        try:
            if secret := gate.secret_of(visit, route):
                await run_sync(gate.identify, visit, route, secret, limiter=threads["signed in"])
            gate.admit(visit, route)
            visit.values = await gate.read_values(visit, route)
        except ClientDisconnect:
            return Response(status_code=400)
        except Exception as error:
            return await run_sync(error_response, visit, error, limiter=public)
        if visit.is_post and visit.user and request.headers.get("accept") == _LIVE:
            news = _news(visit, lambda: run_sync(answer, visit, limiter=own))
            return StreamingResponse(news, media_type=_LIVE, headers={"X-Accel-Buffering": "no"})
        response = await run_sync(answer, visit, limiter=own)
        if _LANGUAGE in request.query_params and not route.is_api:
            secure, language = worker.settings.is_secure, visit.words.language
            response.set_cookie(_LANGUAGE, language, _YEAR, secure=secure, httponly=True)
        return response

    return endpoint


async def _news(visit: Visit, answer: Callable[[], Awaitable[Response]]) -> AsyncIterator[str]:
    """Yield lines of JSON: how far the work is, and last the page to show or the one to go to."""
    state: dict[str, object] = {}
    visit.progress = lambda task, done, total: state.update(
        task=visit.words.known(task), done=done, total=total
    )
    work = asyncio.ensure_future(answer())  # it goes on if the browser leaves
    while not (await asyncio.wait([work], timeout=_SECONDS_BETWEEN_NEWS))[0]:
        yield json.dumps(dict(state)) + "\n"
    response = work.result()
    place = response.headers.get("location")
    yield json.dumps({"go": place} if place else {"page": bytes(response.body).decode()}) + "\n"
