"""Sources that are followed: adding and removing them, and what to import of each."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ledger.command import Command, Staged
from ledger.errors import BadRow, Refused
from ledger.importing import links
from ledger.importing.past import PastImports
from ledger.importing.reading import Job, Remembered, with_headers
from ledger.importing.request import ImportRequest
from ledger.readers.records import Unreadable
from ledger.results.sources import SourceInfo
from ledger.store.facts_sources import SourceAdded, SourceRemoved, SourceSettings
from ledger.store.schema import LINK
from ledger.store.secrets import Secrets
from ledger.store.texts import is_erased
from ledger.text.names import tidy, title_key
from ledger.text.wording import counted
from ledger.views.view import View
from projections.core.messages import Message, fragment
from projections.core.parameters import suggest

_ALWAYS = ("date", "encoding", "include", "exclude", "speed", "skip_bad")


def _kind_of(place: str, sheets_only: bool) -> str:
    if links.sheet_export(place):
        return "sheet"
    if sheets_only:
        template = "That is no link to a Google sheet: copy it from the sheet's Share button."
    elif links.is_link(place):
        if links.host_of(place):
            return "link"
        template = "A link must begin with https:// or http://, and name a host."
    elif os.path.exists(place):  # noqa: PTH110 (unlike Path.exists, it never raises)
        return "folder" if Path(place).is_dir() else "file"
    else:
        template = "There is no such file or folder. A link must begin with https://."
    raise Refused(Message("bad-place", template, field="place"))


def add_source(
    command: Command, name: str, place: str, request: ImportRequest, sheets_only: bool
) -> Staged:
    """Follow a source. What is not said of it is as it was under that name, or its file's."""
    view, name, place = command.view, tidy(name), place.strip()
    if not name or "/" in name or "\\" in name:
        raise Refused(
            Message(
                "bad-name",
                "Give the source a short name first, then its path or link.",
                field="name",
            )
        )
    kind, past = _kind_of(place, sheets_only), PastImports(view)
    path = "" if kind in ("sheet", "link") else str(Path(place).resolve())
    name = next((known for known in past.names() if title_key(known) == title_key(name)), name)
    before = past.added.get(name) or SourceAdded(source=0, name=name, kind=kind)
    remembered, given = Remembered.of(view), request.options
    settings = remembered.settings_of(name, request) or remembered.settings_of(
        Path(path).name, request
    )
    said = settings or before
    asked = request.pool or request.system
    added = SourceAdded(
        source=command.number("s"),
        name=name,
        kind=kind,
        path=path,
        pool=command.pool(request.pool, request.system).name if asked else said.pool,
        headers=tuple(with_headers(said.headers, given.headers).items()),
        fields=tuple((k, v) for k, v in {**dict(said.fields), **given.fields}.items() if v),
        date=given.date or before.date,
        date_order=given.date_order or said.date_order,
        encoding=given.encoding or before.encoding,
        include=tuple(request.include or before.include),
        exclude=tuple(request.exclude or before.exclude),
        speed=request.speed or before.speed,
        skip_bad=request.skip_bad,
    )
    command.add(added)
    if not path:
        Secrets(view.stream, LINK).put(str(added.source), place)
    summary = Message("source-added", "Added the source {name}: {action:sync} reads it.", name=name)
    return Staged("source", summary, name)


def _named(name: str, known: Sequence[str]) -> str:
    if found := [one for one in known if title_key(one) == title_key(name)]:
        return found[0]
    shown = fragment("such a link") if links.is_link(name) else f'"{name}"'
    template = "No source is named {name}.{near} See {action:sources}."
    raise Refused(
        Message("no-such-source", template, name=shown, near=suggest(name, known), field="name")
    )


def remove_source(command: Command, name: str) -> Staged:
    """Stop following a source, and forget its link and how it was read."""
    view = command.view
    name = _named(name, PastImports(view).names())
    ever = view.facts_for(SourceAdded.NAME, SourceAdded)
    Secrets(view.stream, LINK).drop([str(one.source) for _, one in ever if one.name == name])
    command.add(SourceRemoved(name=name))
    return Staged(
        "source",
        Message("source-removed", "Removed the source {name}. Its results stay.", name=name),
        name,
    )


def list_sources(view: View) -> list[SourceInfo]:
    """Those that were added, then those that were only imported."""
    past, secrets = PastImports(view), Secrets(view.stream, LINK).all()
    found = []
    for name, added in past.added.items():
        own = [one for (source, _), one in past.settings.items() if source == name]
        imported = past.pools_of(name)
        said = own[-1] if own else added
        place = added.path or links.host_of(secrets.get(str(added.source), ""))
        pool = said.pool or next(iter(imported), None)
        options = _options(said)
        options |= {key: value for key in _ALWAYS if (value := getattr(added, key))}
        found.append(
            SourceInfo(name=name, pool=pool, kind=added.kind, place=place or None, options=options)
        )
    return found + [
        SourceInfo(name=name, pool=pool, kind=None, place=None, options=_options(one))
        for (name, pool), one in past.settings.items()
        if name.partition("/")[0] not in past.added
    ]


def _options(said: SourceAdded | SourceSettings) -> dict[str, object]:
    options = {
        "headers": dict(said.headers),
        "fields": dict(said.fields),
        "date_order": said.date_order,
    }
    return {name: value for name, value in options.items() if value}


def places_of(view: View, names: Sequence[str]) -> list[tuple[SourceAdded, str | None]]:
    """The sources of these names, or all that were added, each with its path or link."""
    past, secrets = PastImports(view), Secrets(view.stream, LINK).all()
    chosen = dict.fromkeys(_named(name, past.names()) for name in names) or past.added
    if not chosen or not past.added.keys() >= chosen.keys():
        template = "Only a source that was added can be read: see {action:add_source}."
        raise Refused(Message("no-sources", template))
    sources = (past.added[name] for name in chosen)
    return [(one, one.path or secrets.get(str(one.source))) for one in sources]


def jobs_for(places: Sequence[tuple[SourceAdded, str | None]], request: ImportRequest) -> list[Job]:
    """Fetch the links. If one fails, nothing is imported."""
    jobs: list[Job] = []
    problems = []
    for added, place in places:
        try:
            if place is None:
                lost = "this ledger lacks its link: give it again with {action:add_source}"
                raise Unreadable(Message("link-lost", lost), cause="link")
            if is_erased(place):
                lost = "its path was erased: give another with {action:add_source}"
                raise Unreadable(Message("path-erased", lost), cause="link")
            file = Path(place) if added.path else (added.name, links.fetch(place))
            jobs.append(([file], replace(request, added=added, followed=True)))
        except Unreadable as fault:
            problems.append(BadRow(added.name, *fault.problem))
    if problems:
        sources = counted(len(problems), "source")
        raise Refused(
            Message(
                "bad-sources", "Nothing was imported: {sources} cannot be read.", sources=sources
            ),
            problems,
        )
    return jobs
