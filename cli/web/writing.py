"""The one way to a write: its form, a preview, and a confirmation of exactly what was previewed.

A preview puts two things into the form: the position at which it was made, and a digest of its
call. A confirmation is stored only if both still hold, and else gets a new preview. So a form that
is sent twice stores once, whichever worker it reaches.
"""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import cache
from typing import Any

from starlette.responses import Response

from cli.web.calls import Call
from cli.web.errors import status_of
from cli.web.forms import FormInput, WriteForm, field_at_fault, ways_out
from cli.web.rendering import address, redirect, render
from cli.web.routes import ROUTES, Audience, Route, summary_of
from cli.web.sentences import sentence
from cli.web.visit import Visit
from ledger import LedgerError, Refused
from ledger.formatting import Message
from ledger.results import Written

Describe = Callable[[Visit], WriteForm]

_REASON_TO_COME = "…"


def write(
    path: str, who: Audience = Audience.OFFICER, *, uploads: bool = False
) -> Callable[[Describe], Describe]:
    """Register the routes of a form, from the function that describes it."""

    def register(describe: Describe) -> Describe:
        def screen(visit: Visit) -> Response:
            form = describe(visit)
            return _submitted(visit, form) if visit.is_post else _page(visit, form)

        ROUTES.append(Route("GET", path, who, screen, summary_of(describe)))
        ROUTES.append(Route("POST", path, who, screen, summary_of(describe), uploads))
        return describe

    return register


def _submitted(visit: Visit, form: WriteForm) -> Response:
    values, moved, errors = visit.values, False, {}
    try:
        _refuse_if_incomplete(visit, form)
        call = form.call(values)
        reason = "" if form.reason == "none" else values["reason"]
        lacks_reason = form.reason == "needed" and not reason
        trial = call.given(reason=_REASON_TO_COME if lacks_reason else reason, dry_run=True)
        preview: Callable[[], Written] = cache(lambda: visit.run(trial, slow=form.slow))
        seen = (call.given(outcome=_outcome(preview())) if form.fetches else call).digest()
        expect = values.whole_number("expect")
        if "confirm" in values and expect is not None:
            if values["seen"] != seen:
                moved = form.fetches
            elif lacks_reason:
                errors["reason"] = visit.words("Say why. It is kept with the decision.")
            elif stored := _stored(visit, form, call.given(reason=reason, expect=expect)):
                return stored
            else:
                moved = True
        shown = preview()
    except LedgerError as error:
        if not isinstance(error, Refused) and not visit.is_officer:
            raise
        return _refused(visit, form, error)
    status = 409 if moved else 422 if errors else 200
    return _page(visit, form, status, preview=shown, seen=seen, errors=errors)


def _outcome(preview: Written) -> str:
    return repr([preview.position - preview.base, preview.summary, preview.changes])


def _refuse_if_incomplete(visit: Visit, form: WriteForm) -> None:
    for field in form.fields:
        if field.required and not visit.values[field.name]:
            raise Refused(Message("required", "Fill this in.", field=field.name))
        if field.kind == "radios" and visit.values[field.name] not in ("", *dict(field.choices)):
            raise Refused(Message("no-choice", "Choose one of these.", field=field.name))


def _stored(visit: Visit, form: WriteForm, call: Call) -> Response | None:
    """Store a write, and return what follows; None if the ledger has moved."""
    shown_once: list[Response] = []

    def store() -> str:
        done: Written = visit.run(call, slow=form.slow)
        visit.forget_position()
        after = form.then(done) if form.then else form.back
        if isinstance(after, Response):
            shown_once.append(after)
            after = form.back
        return address(after, stored=done.id, moved=len(done.changes), final=form.final)

    try:  # the second half of a double click is led where the first is
        place = visit.worker.confirmations.get((visit.form_token, call.digest()), store)
    except Refused as error:
        if error.code == "ledger-moved":
            return None
        raise
    return shown_once[0] if shown_once else redirect(place)


def _refused(visit: Visit, form: WriteForm, error: LedgerError) -> Response:
    status = status_of(error)
    if status == 403:
        raise error
    status = 422 if status in (400, 404) else status
    field = field_at_fault(error.message, form.fields, visit.values)
    if field and not getattr(error, "problems", ()):
        message = error.message
        if message.code in ("future-date", "future-directive"):  # it cites what was never stored
            message = Message(message.code, "This date is in the future.")
        return _page(
            visit,
            form,
            status,
            unfolded={field, *ways_out(error)},
            errors={field: sentence(visit, message)},
        )
    return _page(visit, form, status, unfolded=ways_out(error), refusal=error)


def _page(
    visit: Visit,
    form: WriteForm,
    status: int = 200,
    unfolded: Collection[str] = (),
    **outcome: object,
) -> Response:
    """Show a form with what was typed into it, and the preview or refusal that came of that."""
    values = visit.values

    def as_typed(field: FormInput) -> FormInput:
        value = values.get(field.name, field.value)
        is_needed = value not in ("", "no") or field.name in unfolded
        return replace(field, value=value, folded=field.folded and not is_needed)

    fields = list(map(as_typed, form.fields))
    first = {one.name: one.value for one in form.fields} | values.under("was:")
    shown: dict[str, Any] = {
        "preview": None,
        "refusal": None,
        "errors": {},
        **form.shown,
        **outcome,
    }
    return render(
        visit,
        form.template,
        form.title,
        status=status,
        form=form,
        fields=fields,
        first=first,
        moved=status == 409,
        **shown,
    )
