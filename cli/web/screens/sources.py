"""Sheets that the ledger follows. The browser can add a Google sheet's link, and nothing else."""

from starlette.responses import Response

from cli.web.calls import call
from cli.web.choosing import pool_choices
from cli.web.forms import Field, Form
from cli.web.rendering import address, render
from cli.web.routes import Who, route
from cli.web.screens.importing import (
    page_after_import,
    reading_fields,
    reading_options,
    system_field,
)
from cli.web.visit import Visit
from cli.web.writing import write

_LIST = "/officer/sources"


@route("GET", _LIST, Who.OFFICER)
def sources(visit: Visit) -> Response:
    """The sources that are followed."""
    _, followed = visit.words, [one for one in visit.ledger.sources() if one.kind]
    return render(visit, "sources", _("Sheets"), sources=followed)


@write(f"{_LIST}/add")
def add_source(visit: Visit) -> Form:
    """Follow a Google sheet."""
    _, pools = visit.words, pool_choices(visit.pools)
    shared = _("In Google Sheets, share it with “Anyone with the link”, and copy that link.")
    named = _("One on each line, such as Home coach=player1. Most need none.")
    return Form(
        _("Follow a sheet"),
        [
            Field("place", label=_("The sheet’s link"), hint=shared, required=True),
            Field("name", hint=_("What to call it here."), required=True),
            Field("pool", "select", choices=pools) if pools else system_field(_),
            *reading_fields(_),
            Field("headers", "lines", hint=named, folded=True),
            Field("skip_bad", "tick", folded=True),
        ],
        lambda values: call(
            "add_source",
            values["name"],
            values["place"],
            **reading_options(values),
            system=values.optional("system"),
            headers=values.pairs("headers"),
            sheets_only=True,
        ),
        _LIST,
        confirm=_("Follow it, and read it now"),
        then=lambda done: address(f"{_LIST}/sync", name=visit.values["name"]),
    )


@write(f"{_LIST}/sync")
def sync(visit: Visit) -> Form:
    """Import what is new in the sources."""
    _, names = visit.words, visit.values.all("name")
    return Form(
        _("Sync"),
        [Field(name, "tick", folded=True) for name in ("update", "skip_bad", "yes")],
        lambda values: call(
            "sync", *names, **{name: values.ticked(name) for name in ("update", "skip_bad", "yes")}
        ),
        _LIST,
        about=", ".join(names),
        confirm=_("Store"),
        slow=True,
        template="sync",
        then=lambda done: "/officer/findings" if done.findings else page_after_import(visit, done),
    )


@write(f"{_LIST}/remove")
def remove_source(visit: Visit) -> Form:
    """Stop following a source."""
    _, name = visit.words, visit.values["name"]
    return Form(
        _("Stop following"),
        [],
        lambda values: call("remove_source", name),
        _LIST,
        about=_("{name} is no longer synced. Its games stay.", name=name),
    )
