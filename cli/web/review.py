"""The review of an import or a sync: how to read the files, their columns, and their findings."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from cli.findings import by_kind
from cli.web.answers import MOST_SHOWN, meanings, repairs_from
from cli.web.choosing import pool_page
from cli.web.forms import FormInput
from cli.web.values import WAS, Values
from cli.web.visit import Visit
from cli.web.words import ScreenWords
from ledger import LedgerError
from ledger.results import Finding, Imported

_COLUMN = "column:"
_UNUSED = "ignore"
_USUAL_COLUMNS = (
    *("date", "event", "round", "player1", "player2", "result", "score1", "score2"),
    *("roster1", "roster2", "name", "rating", "club", "place"),
)
_TICKS = ("skip_bad", "update", "yes")


def reading_fields(_: ScreenWords) -> list[FormInput]:
    """Return the fields that say how to read a file or a sheet."""
    orders = [("", ""), ("dmy", "31/12/2024"), ("mdy", "12/31/2024"), ("ymd", "2024/12/31")]
    lacking = _("One on each line, such as event=Spring cup.")
    return [
        FormInput("date", "date", hint=_("For games that have none."), narrow=True, folded=True),
        FormInput("date_order", "select", choices=orders, narrow=True, folded=True),
        FormInput("fields", "lines", hint=lacking, folded=True),
        FormInput("encoding", hint=_("Such as windows-1250."), narrow=True, folded=True),
        *(FormInput(name, "tick", folded=True) for name in _TICKS),
    ]


def reading_options(values: Values) -> dict[str, Any]:
    """Return what was said in those fields and in the review, as arguments of `Ledger`."""
    return {
        **{name: values.optional(name) for name in ("date", "date_order", "encoding")},
        **{name: values.ticked(name) for name in _TICKS},
        "fields": values.pairs("fields"),
        "headers": {theirs: ours or _UNUSED for theirs, ours in _chosen_columns(values).items()},
        "repairs": repairs_from(values),
    }


def review_values(visit: Visit) -> dict[str, object]:
    """Return what the template `review` is given."""
    return {
        "columns": partial(_columns, visit),
        "findings_of": _findings,
        "most_shown": MOST_SHOWN,
        "meanings": meanings(visit),
    }


def page_after_import(visit: Visit, done: Imported) -> str:
    """Return the address of the list that an import went into."""
    return pool_page(visit, next((file.pool for file in done.files if file.pool), None))


def _findings(done: Imported) -> Mapping[str, list[Finding]]:
    """Return an import's findings in an order that answering them does not change."""
    found = sorted(
        [*done.findings, *done.answered],
        key=lambda one: (not one.set_aside, one.kind, one.sources, one.id),
    )
    return by_kind(found[:MOST_SHOWN])


def _columns(
    visit: Visit, done: Imported | None, refusal: LedgerError | None
) -> list[tuple[FormInput, str]]:
    """Return a choice for each column of the files, with what it was first taken for."""
    _, values = visit.words, visit.values
    taken = values.under(WAS + _COLUMN)
    chosen = _chosen_columns(values)
    for problem in getattr(refusal, "problems", ()):
        for title in filter(None, getattr(problem.message, "values", {}).get("columns", ())):
            taken.setdefault(title, "")
    for file in done.files if done else ():
        taken |= {theirs: ours for theirs, ours in file.headers.items() if theirs not in chosen}
    known = {field.name for field in visit.ledger.form("columns").fields} | {*taken.values()}
    usual = [(name, _.column(name)) for name in _USUAL_COLUMNS if name in known]
    rare = [(name, _.column(name)) for name in known - {"", *_USUAL_COLUMNS}]
    rare.sort(key=lambda pair: pair[1])

    def choice(theirs: str, first: str) -> FormInput:
        blank = "", _("(not used)") if done or first else _("(as its name says)")
        field = FormInput(
            _COLUMN + theirs, "select", chosen.get(theirs, first), theirs, narrow=True
        )
        return replace(field, choices=[blank, *usual], rare_choices=rare)

    return [(choice(theirs, first), first) for theirs, first in taken.items()]


def _chosen_columns(values: Values) -> dict[str, str]:
    """Return the columns that the officer takes for something else than the reader did."""
    changed = values.changed(_COLUMN + theirs for theirs in values.under(_COLUMN))
    return {name.removeprefix(_COLUMN): ours for name, ours in changed.items()}
