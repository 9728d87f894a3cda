"""Sheets that the ledger follows. The browser can add a Google sheet's link, and nothing else."""

from starlette.responses import Response

from cli.web.calls import call
from cli.web.choosing import is_large, pool_choices
from cli.web.forms import FormInput, WriteForm
from cli.web.rendering import address, render
from cli.web.review import page_after_import, reading_fields, reading_options, review_values
from cli.web.routes import Audience, route
from cli.web.screens.importing import system_field
from cli.web.visit import Visit
from cli.web.writing import write

_LIST = "/officer/sources"


@route("GET", _LIST, Audience.OFFICER)
def sources(visit: Visit) -> Response:
    """The sources that are followed."""
    _, followed = visit.words, [one for one in visit.ledger.sources() if one.kind]
    return render(visit, "sources", _("Sheets"), sources=followed)


@write(f"{_LIST}/add")
def add_source(visit: Visit) -> WriteForm:
    """Follow a Google sheet."""
    _, pools = visit.words, pool_choices(visit.pools)
    shared = _("In Google Sheets, share it with “Anyone with the link”, and copy that link.")
    return WriteForm(
        _("Follow a sheet"),
        [
            FormInput("place", label=_("The sheet’s link"), hint=shared, required=True),
            FormInput("name", hint=_("What to call it here."), required=True),
            FormInput("pool", "select", choices=pools) if pools else system_field(_),
        ],
        lambda values: call(
            "add_source",
            values["name"],
            values["place"],
            pool=values.optional("pool"),
            system=values.optional("system"),
            sheets_only=True,
        ),
        _LIST,
        confirm=_("Follow it, and read it now"),
        then=lambda done: address(f"{_LIST}/sync", name=visit.values["name"]),
    )


@write(f"{_LIST}/sync")
def sync(visit: Visit) -> WriteForm:
    """Import what is new in the sources."""
    _, names = visit.words, visit.values.all("name")
    return WriteForm(
        _("Sync"),
        reading_fields(_),
        lambda values: call("sync", *names, **reading_options(values)),
        _LIST,
        about=", ".join(names),
        confirm=_("Store"),
        slow=any(one.kind == "folder" for one in visit.ledger.sources()) or is_large(visit),
        fetches=True,
        template="review",
        shown=review_values(visit),
        then=lambda done: page_after_import(visit, done),
    )


@write(f"{_LIST}/remove")
def remove_source(visit: Visit) -> WriteForm:
    """Stop following a source."""
    _, name = visit.words, visit.values["name"]
    return WriteForm(
        _("Stop following"),
        [],
        lambda values: call("remove_source", name),
        _LIST,
        about=_("{name} is no longer synced. Its games stay.", name=name),
    )
