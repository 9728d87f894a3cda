"""Lists of any day, the return of awards, and what can be downloaded."""

import datetime
import shutil
import zipfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO, Any

from starlette.responses import Response, StreamingResponse

from cli.web.calls import call
from cli.web.choosing import chosen_pool, is_large, pool_links
from cli.web.forms import FormInput, WriteForm, field_at_fault
from cli.web.rendering import address, render
from cli.web.routes import Audience, route
from cli.web.visit import Visit
from cli.web.writing import write
from ledger import Refused
from ledger.formatting import write_spreadsheet
from ledger.results import AwardRow, Standing

_ROWS_SHOWN = 500
_PERIOD = ("since", "until", "club")
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def _download(name: str, media_type: str, make: Callable[[Path], object]) -> Response:
    """Send a file that is made in a private folder, of which nothing is left behind."""

    def chunks(stream: IO[bytes]) -> Iterator[bytes]:
        with stream:
            yield from iter(lambda: stream.read(1 << 20), b"")

    with TemporaryDirectory() as folder:
        make(path := Path(folder) / name)
        nameless = TemporaryFile()  # noqa: SIM115 (it is closed once sent)
        with path.open("rb") as made:
            shutil.copyfileobj(made, nameless)
    headers = {
        "Content-Disposition": f'attachment; filename="{datetime.date.today()}-{name}"',
        "Content-Length": str(nameless.tell()),
    }
    nameless.seek(0)
    return StreamingResponse(chunks(nameless), headers=headers, media_type=media_type)


def _asked(
    visit: Visit,
    template: str,
    title: str,
    fields: Sequence[FormInput],
    read: Callable[[Visit], Sequence[Any]],
    takes: str = "",
) -> Response:
    """Show a form that only reads, with its answer."""
    rows: Sequence[Any] = ()
    errors, refusal = {}, None
    try:
        rows = read(visit)
    except Refused as error:
        if field := field_at_fault(error.message, fields, visit.values):
            errors[field] = visit.words.message(error.message)
        else:
            refusal = error
    asked = {"pool": chosen_pool(visit, takes).name} | visit.values.filled(f.name for f in fields)
    return render(
        visit,
        template,
        title,
        status=422 if errors or refusal else 200,
        fields=fields,
        errors=errors,
        refusal=refusal,
        rows=rows[:_ROWS_SHOWN],
        unshown=len(rows[_ROWS_SHOWN:]),
        pools=pool_links(visit, takes),
        asked=asked,
    )


def _ranking(visit: Visit) -> list[Standing]:
    values = visit.values
    asked = call(
        "ranking",
        pool=chosen_pool(visit).name,
        everybody=values.ticked("everybody"),
        **values.filled(["as_of", "known_at"]),
    )
    rows: list[Standing] = visit.run(asked, slow=bool(values["known_at"]) and is_large(visit))
    return rows


@route("GET", "/officer/lists", Audience.OFFICER)
def lists(visit: Visit) -> Response:
    """A list as it is, as it was on a day, or as it was known then."""
    _, values = visit.words, visit.values
    known = _("Without the corrections and late results since.")
    fields = [
        FormInput(
            "as_of", "date", values["as_of"], hint=_("Only games up to that day."), narrow=True
        ),
        FormInput("known_at", "date", values["known_at"], hint=known, narrow=True),
        FormInput("everybody", "tick", values["everybody"]),
    ]
    return _asked(visit, "lists", _("Lists and downloads"), fields, _ranking)


@route("GET", "/officer/list.xlsx", Audience.OFFICER)
def list_as_workbook(visit: Visit) -> Response:
    """The same list, as a workbook."""
    rows = _ranking(visit)
    return _download("list.xlsx", _XLSX, lambda path: write_spreadsheet(rows, path, Standing))


def _period(visit: Visit) -> dict[str, Any]:
    return visit.values.filled(_PERIOD)


def _awards(visit: Visit) -> list[AwardRow]:
    pool, whole = chosen_pool(visit, "grant").name, visit.values.ticked("whole")
    return visit.ledger.awards(whole=whole, pool=pool, **_period(visit))


@route("GET", "/officer/awards", Audience.OFFICER)
def awards(visit: Visit) -> Response:
    """The master points to be reported to the federation."""
    _, values = visit.words, visit.values
    fields = [
        *(FormInput(name, "date", values[name], narrow=True) for name in ("since", "until")),
        FormInput("club", value=values["club"]),
        FormInput("whole", "tick", values["whole"], _("Also what was sent already")),
    ]
    return _asked(visit, "awards", _("Awards return"), fields, _awards, "grant")


@route("GET", "/officer/awards.xlsx", Audience.OFFICER)
def awards_as_workbook(visit: Visit) -> Response:
    """The same awards, as a workbook."""
    rows = _awards(visit)
    return _download("awards.xlsx", _XLSX, lambda path: write_spreadsheet(rows, path, AwardRow))


@write("/officer/awards/sent")
def awards_sent(visit: Visit) -> WriteForm:
    """Record that a return was sent."""
    _, pool = visit.words, chosen_pool(visit, "grant").name
    return WriteForm(
        _("Mark as sent"),
        [*(FormInput(name, "date", narrow=True) for name in ("since", "until")), FormInput("club")],
        lambda values: call("awards_reported", pool=pool, **_period(visit)),
        address("/officer/awards", pool=pool),
        about=_("The next return leaves these out, and tells of any that change."),
        template="awards_sent",
        shown={"due": lambda: visit.ledger.awards(pool=pool, **_period(visit))},
    )


@route("GET", "/officer/site.zip", Audience.OFFICER)
def site(visit: Visit) -> Response:
    """The static site, to be put on any web host."""

    def pack(path: Path) -> None:
        folder = path.with_suffix("")
        visit.run(call("site", str(folder), language=visit.words.language), slow=True)
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for file in sorted(folder.rglob("*")):
                archive.write(file, file.relative_to(folder))

    return _download("site.zip", "application/zip", pack)


@route("GET", "/officer/backup.db", Audience.OFFICER)
def backup(visit: Visit) -> Response:
    """A checked copy of the whole ledger."""
    return _download(
        "backup.db",
        "application/vnd.sqlite3",
        lambda path: visit.run(call("backup", str(path)), slow=True),
    )
