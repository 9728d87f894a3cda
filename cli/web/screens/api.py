"""The routes for scripts. Their JSON is the command line's."""

from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse, Response

from cli.web.errors import json_response
from cli.web.report_cards import seen_report
from cli.web.routes import Audience, route
from cli.web.values import cleaned
from cli.web.visit import Visit
from ledger import Refused
from ledger.formatting import Message


class DecisionBody(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    reason: str = ""
    dry_run: bool = False
    expect: int | None = None


class GameBody(DecisionBody):
    player1: str
    player2: str
    result: str
    fields: dict[str, str] | None = None
    pool: str | None = None
    new: bool = False
    again: bool = False


class Acceptance(DecisionBody):
    fields: dict[str, str] | None = None
    void: bool = False
    again: bool = False


def _query(*names: str) -> list[dict[str, object]]:
    return [{"name": name, "in": "query", "schema": {"type": "string"}} for name in names]


def _body(model: type[DecisionBody]) -> dict[str, object]:
    schema = model.model_json_schema()
    return {"required": True, "content": {"application/json": {"schema": schema}}}


def _sent(visit: Visit, model: type[DecisionBody]) -> dict[str, Any]:
    """Return a request's JSON as arguments of `Ledger`."""
    try:
        given = model.model_validate_json(visit.values.files[0][1] or b"{}").model_dump()
    except ValidationError as error:
        fault = error.errors()[0]
        field = ".".join(map(str, fault["loc"])) or "the request"
        message = Message("bad-request", "{field}: {fault}.", field=field, fault=fault["msg"])
        raise Refused(message) from None
    return {name: _cleaned(value) for name, value in given.items() if value is not None}


def _cleaned(value: object) -> object:
    if isinstance(value, dict):
        return {cleaned(name): cleaned(text) for name, text in value.items()}
    return cleaned(value) if isinstance(value, str) else value


@route("GET", "/api/v1/list", Audience.ANYBODY, parameters=_query("pool", "as_of"))
def ranking(visit: Visit) -> Response:
    """The list, as `ratings list` gives it."""
    ledger, pool, as_of = visit.ledger, visit.values.optional("pool"), visit.values["as_of"]

    def read() -> bytes:
        rows = ledger.ranking(pool=pool, as_of=as_of) if visit.position else []
        return bytes(json_response(ledger.in_public(rows) if rows and public else rows).body)

    public = not visit.is_officer
    text = visit.remembered(("list", pool, as_of, public), read)
    return Response(text, media_type="application/json")


@route(
    "GET",
    "/api/v1/explain/{player:path}",
    Audience.ANYBODY,
    parameters=_query("pool", "as_of", "last"),
)
def explain(visit: Visit) -> Response:
    """How a rating was reached, as `ratings explain` gives it."""
    ledger, values, player = visit.ledger, visit.values, visit.part("player")
    # In public, neither an answer nor a refusal may tell who is behind some initials.
    nobody = Refused(
        Message("no-such-player", 'There is no player "{text}".', text=player, field="player")
    )
    if (last := values.whole_number("last")) is not None and last < 1:
        raise HTTPException(400, "last is 1 or more.")
    try:
        found = ledger.explain(
            player, pool=values.optional("pool"), as_of=values["as_of"], last=last
        )
    except Refused as error:
        if visit.is_officer or error.code not in ("no-such-player", "ambiguous-player"):
            raise
        raise nobody from None
    if visit.is_officer:
        return json_response(found)
    if player != found.id and ledger.players(found.id)[0].initials:
        raise nobody
    return json_response(ledger.in_public(found))


@route("POST", "/api/v1/record", Audience.OFFICER, requestBody=_body(GameBody))
def record(visit: Visit) -> Response:
    """Record one game, as `ratings record` does."""
    return json_response(visit.ledger.record(**_sent(visit, GameBody)))


@route("GET", "/api/v1/reports", Audience.SIGNED_IN, parameters=_query("pool", "closed"))
def reports(visit: Visit) -> Response:
    """The open reports and disputes; with closed=true, all. A player is given only their own."""
    found = visit.ledger.reports(
        seen_by=None if visit.is_officer else visit.player,
        pool=visit.values.optional("pool"),
        closed=visit.values["closed"] == "true",
    )
    return json_response([seen_report(visit, one) for one in found])


@route("POST", "/api/v1/reports/{id}/accept", Audience.OFFICER, requestBody=_body(Acceptance))
def accept(visit: Visit) -> Response:
    """Count a reported result, or correct or void a disputed game."""
    return json_response(visit.ledger.accept(visit.part("id"), **_sent(visit, Acceptance)))


@route("POST", "/api/v1/reports/{id}/decline", Audience.OFFICER, requestBody=_body(DecisionBody))
def decline(visit: Visit) -> Response:
    """Close a report or a dispute with a reason, and change no game."""
    return json_response(visit.ledger.decline(visit.part("id"), **_sent(visit, DecisionBody)))


@route("GET", "/api/openapi.json", Audience.ANYBODY)
def description(visit: Visit) -> Response:
    """This description of all routes."""
    schemes = {
        "token": {"type": "http", "scheme": "bearer"},
        "session": {"type": "apiKey", "in": "cookie", "name": visit.cookie_name},
    }
    return JSONResponse(visit.request.app.openapi() | {"components": {"securitySchemes": schemes}})
