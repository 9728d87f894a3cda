"""The officer's queue of reports and disputes."""

from dataclasses import replace

from starlette.exceptions import HTTPException
from starlette.responses import Response

from cli.web.calls import Call, call
from cli.web.choosing import chosen_pool, pool_links
from cli.web.forms import FormInput, WriteForm, ledger_field
from cli.web.rendering import render
from cli.web.routes import Audience, route
from cli.web.screens.records import corrections, stored_fields
from cli.web.values import Values
from cli.web.visit import Visit
from cli.web.writing import write
from ledger.results import Report

_QUEUE = "/officer/reports"
_CLOSED_SHOWN = 20


def _report(visit: Visit) -> Report:
    for one in visit.ledger.reports(closed=True):
        if one.id == visit.part("id"):
            return one
    raise HTTPException(404)


@route("GET", _QUEUE, Audience.OFFICER)
def queue(visit: Visit) -> Response:
    """The reports and disputes that are open, and the last that were closed."""
    _, reports = visit.words, visit.ledger.reports(closed=True)
    return render(
        visit,
        "queue",
        _("Reports and disputes"),
        open=sorted((one for one in reports if one.open), key=lambda one: one.status == "waiting"),
        closed=[one for one in reversed(reports) if not one.open][:_CLOSED_SHOWN],
    )


@write(f"{_QUEUE}/{{id}}/accept")
def accept(visit: Visit) -> WriteForm:
    """Count a reported result, or put a disputed game right."""
    _, report = visit.words, _report(visit)
    is_dispute = report.kind == "dispute"
    if is_dispute and not visit.ledger.show_record(str(report.game)).stands:
        return _closing(visit, report, _("Close as put right"), "accept")
    if is_dispute:
        fields = stored_fields(visit, visit.ledger.form(str(report.game)))
        tick = FormInput("void", "tick", "no", _("Void the game instead"))
    else:
        stated = {**report.fields, "result": report.result or "", "date": report.date}
        fields = [
            ledger_field(
                _, replace(one, value=stated.get(one.name, "")), folded=one.name not in stated
            )
            for one in visit.ledger.form("game", pool=report.pool).fields
            if not one.name.startswith("player")
        ]
        tick = FormInput("again", "tick", "no", folded=True)

    def rule(values: Values) -> Call:
        void, again = values.ticked("void"), values.ticked("again")
        changed = {} if void else corrections(values, fields)
        return call("accept", report.id, changed, void=void, again=again)

    return WriteForm(
        _("Correct the game") if is_dispute else _("Accept the result"),
        [*fields, tick],
        rule,
        _QUEUE,
        edits=True,
        reason="needed" if is_dispute else "optional",
        template="ruling",
        shown={"report": report},
    )


@write(f"{_QUEUE}/{{id}}/decline")
def decline(visit: Visit) -> WriteForm:
    """Close a report or a dispute, and change no game."""
    _, report = visit.words, _report(visit)
    return replace(_closing(visit, report, _("Decline"), "decline"), danger=True)


def _closing(visit: Visit, report: Report, title: str, method: str) -> WriteForm:
    """Return the form of a ruling that changes no game, and asks only for its reason."""
    _ = visit.words
    return WriteForm(
        title,
        [],
        lambda values: call(method, report.id),
        _QUEUE,
        about=_("The players are shown your reason."),
        reason="needed",
        template="ruling",
        shown={"report": report},
    )


@write("/officer/reporting")
def when_reports_count(visit: Visit) -> WriteForm:
    """Say when a reported result counts."""
    _, pool = visit.words, chosen_pool(visit, "games").name
    choices = [
        ("confirmed", _("When the opponent confirms it")),
        ("accepted", _("When an officer accepts it")),
    ]
    now = visit.ledger.reporting(pool=pool).counts
    return WriteForm(
        _("When a report counts"),
        [FormInput("counts", "radios", now, pool, choices=choices, required=True)],
        lambda values: call("set_reporting", values["counts"], pool=pool),
        _QUEUE,
        jumps=[pool_links(visit, "games")],
        confirm=_("Store"),
    )
