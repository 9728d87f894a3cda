"""Importing files. The browser keeps them, and sends them again with each step of the review."""

from collections.abc import Mapping
from typing import Any

from cli.web.calls import Call, call
from cli.web.choosing import pool_choices, pool_page
from cli.web.forms import Field, Form
from cli.web.screens.findings import MOST_SHOWN, by_kind, meanings, repairs_from
from cli.web.values import Values
from cli.web.visit import Visit
from cli.web.words import Words
from cli.web.writing import write
from ledger import Ledger, LedgerError, Refused
from ledger.formatting import Message
from ledger.results import Finding, Imported

_COLUMN = "column:"
_UNUSED = "ignore"
_LARGE = 200_000
"""More bytes than this take long enough to run apart."""


@write("/officer/import", uploads=True)
def import_files(visit: Visit) -> Form:
    """Import files, a folder or a zip."""
    _, is_first = visit.words, not visit.pools
    fields = [
        system_field(_, _("As the files say")) if is_first else _pool_field(visit),
        *reading_fields(_),
        Field("speed", "select", choices=_speeds(_), narrow=True, folded=True),
        Field("encoding", hint=_("Such as windows-1250."), narrow=True, folded=True),
        Field("include", "lines", hint=_("A pattern on each line, such as *.pgn."), folded=True),
        Field("exclude", "lines", folded=True),
        Field("source", folded=True),
        *(Field(name, "tick", folded=True) for name in ("skip_bad", "update", "yes")),
    ]
    return Form(
        _("Your first rating list") if is_first else _("Import"),
        fields,
        _import,
        "/officer",
        about=_("Bring the results as you have them. Nothing is stored until you have seen it."),
        confirm=_("Store"),
        slow=sum(len(content) for name, content in visit.values.files) > _LARGE
        or any(name.lower().endswith(".zip") for name, content in visit.values.files),
        template="import",
        shown={
            "is_first": is_first,
            "formats": Ledger.formats(),
            "columns": lambda *outcome: _columns(visit, *outcome),
            "findings_of": _findings,
            "most_shown": MOST_SHOWN,
            "meanings": meanings(visit),
        },
        then=lambda done: page_after_import(visit, done),
    )


def page_after_import(visit: Visit, done: Imported) -> str:
    """Return the address of the list that an import went into."""
    return pool_page(visit, next((file.pool for file in done.files if file.pool), None))


def system_field(_: Words, unsaid: str = "") -> Field:
    """Return the choice of a rating system. With `unsaid`, the label of choosing none."""
    systems = [(one.name, _.known(one.title)) for one in Ledger.systems() if not one.problem]
    choices = [("", unsaid), *systems] if unsaid else systems
    return Field("system", "radios", choices=choices, required=not unsaid)


def reading_fields(_: Words) -> list[Field]:
    """Return the fields that say how to read a file or a sheet."""
    orders = [("", ""), ("dmy", "31/12/2024"), ("mdy", "12/31/2024"), ("ymd", "2024/12/31")]
    return [
        Field("date", "date", hint=_("For games that have none."), narrow=True, folded=True),
        Field("date_order", "select", choices=orders, narrow=True, folded=True),
        Field(
            "fields", "lines", hint=_("One on each line, such as event=Spring cup."), folded=True
        ),
    ]


def reading_options(values: Values) -> dict[str, Any]:
    texts = {name: values.optional(name) for name in ("pool", "date", "date_order")}
    return texts | {"fields": values.pairs("fields"), "skip_bad": values.ticked("skip_bad")}


def _pool_field(visit: Visit) -> Field:
    _, pools = visit.words, pool_choices(visit.pools)
    return Field("pool", "select", choices=[("", _("As the files say")), *pools], narrow=True)


def _speeds(_: Words) -> list[tuple[str, str]]:
    return [("", ""), *((speed, _.term(speed)) for speed in ("blitz", "rapid", "classical"))]


def _import(values: Values) -> Call:
    if not values.files:
        raise Refused(Message("no-files", "Choose the files first."))
    columns = values.changed(_COLUMN + theirs for theirs in values.under(_COLUMN))
    return call(
        "import_files",
        *values.files,
        **reading_options(values),
        **{name: values.optional(name) for name in ("system", "encoding", "speed", "source")},
        headers={name.removeprefix(_COLUMN): ours or _UNUSED for name, ours in columns.items()},
        include=values.lines("include"),
        exclude=values.lines("exclude"),
        update=values.ticked("update"),
        yes=values.ticked("yes"),
        repairs=repairs_from(values),
    )


def _findings(done: Imported) -> Mapping[str, list[Finding]]:
    """Return an import's findings in an order that answering them does not change."""
    found = sorted(
        [*done.findings, *done.answered],
        key=lambda one: (not one.set_aside, one.kind, one.sources, one.id),
    )
    return by_kind(found[:MOST_SHOWN])


def _columns(
    visit: Visit, done: Imported | None, refusal: LedgerError | None
) -> list[tuple[Field, str]]:
    """Return a choice for each column of the files, with what it was first taken for."""
    _, values = visit.words, visit.values
    taken = (
        {theirs: ours for file in done.files for theirs, ours in file.headers.items()}
        if done
        else {}
    )
    for problem in getattr(refusal, "problems", ()):
        titles = getattr(problem.message, "values", {}).get("columns", ())
        taken |= dict.fromkeys(filter(None, titles), "")
    taken |= values.under(f"was:{_COLUMN}")
    ours = [field.name for field in visit.ledger.form("columns").fields]
    found = []
    for theirs, first in taken.items():
        name = _COLUMN + theirs
        value = values[name] if name in values else first  # noqa: SIM401 (Values has no get)
        labels = {field: _.label(field) for field in (*ours, first) if field}
        blank = _("(not used)") if done or first else _("(as its name says)")
        choices = [("", blank), *sorted(labels.items(), key=lambda pair: pair[1])]
        found.append((Field(name, "select", value, theirs, choices=choices, narrow=True), first))
    return found
