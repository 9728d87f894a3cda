"""The officer's first page, the log of decisions, and the site's name."""

from functools import partial

from starlette.exceptions import HTTPException
from starlette.responses import Response

from cli.web.calls import call
from cli.web.choosing import is_large, pool_page
from cli.web.forms import FormInput, WriteForm
from cli.web.rendering import redirect, render
from cli.web.routes import Audience, route
from cli.web.visit import Visit
from cli.web.writing import write
from ledger.results import Decision

_LATEST = 6
_ON_A_PAGE = 40


def _log(visit: Visit) -> list[Decision]:
    """Return the decisions, the latest first."""
    return visit.remembered("log", lambda: visit.ledger.log()[::-1])


@route("GET", "/officer", Audience.OFFICER)
def desk(visit: Visit) -> Response:
    """What waits for the officer, and the way to each task. An empty ledger leads to an import."""
    _ = visit.words
    if not visit.pools:
        return redirect("/officer/import")
    return render(
        visit,
        "desk",
        _("Desk"),
        page_of=partial(pool_page, visit),
        findings=0 if is_large(visit) else len(visit.remembered("check", visit.ledger.check)),
        is_named=bool(visit.ledger.site_settings()["title"]),
        sources=[one for one in visit.ledger.sources() if one.kind],
        decisions=[one for one in _log(visit) if one.type != "access"][:_LATEST],
    )


@route("GET", "/officer/decisions", Audience.OFFICER)
def decisions(visit: Visit) -> Response:
    """Every decision, the latest first."""
    _, log = visit.words, _log(visit)
    start = max(visit.values.whole_number("skip") or 0, 0)
    end = start + _ON_A_PAGE
    older = end if end < len(log) else 0
    return render(visit, "decisions", _("Decisions"), decisions=log[start:end], older=older)


@write("/officer/decisions/{id}/revert")
def revert(visit: Visit) -> WriteForm:
    """Undo a decision."""
    _, id = visit.words, visit.part("id")
    decision = next((one for one in _log(visit) if one.id == id), None)
    if not decision:
        raise HTTPException(404)
    return WriteForm(
        _("Revert this decision"),
        [],
        lambda values: call("revert", id),
        "/officer/decisions",
        about=_("The decision stays in the log, and no longer has any effect."),
        confirm=_("Revert"),
        reason="needed",
        danger=True,
        slow=is_large(visit),
        template="revert",
        shown={"decision": decision},
    )


@write("/officer/site")
def site_settings(visit: Visit) -> WriteForm:
    """Name the public pages, and say what they show."""
    _, settings = visit.words, visit.ledger.site_settings()
    return WriteForm(
        _("The public pages"),
        [
            FormInput(
                key, "tick" if value in ("yes", "no") else "text", value, _.label(f"site_{key}")
            )
            for key, value in settings.items()
        ],
        lambda values: call("set_site", values.changed(settings)),
        "/officer",
        confirm=_("Store"),
        edits=True,
    )
