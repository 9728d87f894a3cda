"""Stage 1: read the files. What the officer does not say now is as it was for each source."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from ledger.importing.links import sign_in_page
from ledger.importing.past import PastImports
from ledger.importing.plan import FileOutcome
from ledger.importing.request import ImportRequest
from ledger.readers.files import GivenFile, read_files
from ledger.readers.records import Options, Problem, Reading
from ledger.store.facts import ImportedFile
from ledger.store.facts_sources import Pairs, SourceAdded, SourceSettings
from ledger.text.names import title_key
from ledger.views.erased import erased_texts
from ledger.views.view import View

Job = tuple[Sequence[GivenFile], ImportRequest]
"""Some files, and the options that hold for them."""


@dataclass(frozen=True)
class Remembered:
    """All that reading needs of the ledger, so that it needs no lock on it."""

    settings: Mapping[str, Sequence[SourceSettings]] = field(default_factory=dict)  # by source
    systems: Mapping[str, str] = field(default_factory=dict)  # by pool
    code_pages: Mapping[str, str] = field(default_factory=dict)  # by hash, and by source
    added: Sequence[SourceAdded] = ()
    as_erased: Callable[[str], str] = str
    lost_names: Mapping[str, Sequence[ImportedFile]] = field(default_factory=dict)  # by hash

    @classmethod
    def of(cls, view: View) -> "Remembered":
        past, settings = PastImports(view), defaultdict(list)
        for one in past.settings.values():
            settings[one.name].append(as_answered(one, view.answered))
        systems = {pool.name: pool.system_name for pool in view.pools.values()}
        added = list(past.added.values())
        lost_names = past.lost_names() if view.erased else {}
        return cls(settings, systems, past.code_pages(), added, erased_texts(view), lost_names)

    def settings_of(self, source: str, request: ImportRequest) -> SourceSettings | None:
        """How a source was read for the pool that is meant, if it went to only one that fits."""
        fitting = [
            one
            for one in self.settings.get(source, ())
            if title_key(request.pool or one.pool) == title_key(one.pool)
            and (request.system or "").casefold() in ("", self.systems[one.pool])
        ]
        return fitting[0] if len(fitting) == 1 else None


def as_answered(settings: SourceSettings, answered: Collection[str]) -> SourceSettings:
    """Once the officer has answered that a source has changed, its new shape is the usual one."""
    if not any(finding in answered for finding in settings.asked):
        return settings
    return SourceSettings(
        name=settings.name,
        pool=settings.pool,
        headers=settings.headers,
        fields=settings.fields,
        date_order=settings.changed_date_order,
        columns=settings.changed_columns,
    )


def read(
    files: Sequence[GivenFile], request: ImportRequest, remembered: Remembered
) -> list[FileOutcome]:
    """Read each file and sheet, with whatever is wrong with it."""
    request = _as_added(files, request, remembered)
    outcomes = _read(files, request, remembered, date_order=True)
    if request.options.date_order or not any(map(_dates_fail, outcomes)):
        return outcomes
    # The dates may now be written in another order. If they are, checking asks about it.
    anew = {one.reading.file: one for one in _read(files, request, remembered, date_order=False)}
    return [
        other
        if _dates_fail(one) and not _has_bad_dates(other := anew.get(one.reading.file, one))
        else one
        for one in outcomes
    ]


def _as_added(
    files: Sequence[GivenFile], request: ImportRequest, remembered: Remembered
) -> ImportRequest:
    """The request for a source that was added, also when it is imported by its path."""
    added = request.added
    if not (added or request.source) and len(files) == 1 and isinstance(files[0], str | Path):
        path = os.path.realpath(files[0])
        added = next((one for one in remembered.added if one.path == path), None)
    if not added or title_key(request.pool or added.pool) != title_key(
        added.pool or request.pool or ""
    ):
        return request
    given = request.options
    return replace(
        request,
        options=replace(
            given, date=given.date or added.date, encoding=given.encoding or added.encoding
        ),
        added=added,
        pool=request.pool or (None if request.system else added.pool or None),
        include=request.include or added.include,
        exclude=request.exclude or added.exclude,
        speed=request.speed or added.speed or None,
        skip_bad=request.skip_bad or added.skip_bad,
    )


def with_headers(before: Pairs, given: Mapping[str, str]) -> dict[str, str]:
    """The headers that were mapped before, but for those that are mapped anew."""
    return {theirs: ours for theirs, ours in before if ours not in given.values()} | dict(given)


def _of_link(problem: Problem) -> Problem:
    """What a link gives in no known format is the server's own page, and not the file."""
    unknown = getattr(problem.message, "code", "") == "unknown-format"
    return Problem(0, "link", sign_in_page()) if unknown else problem


def _has_bad_dates(file: FileOutcome) -> bool:
    return any(problem.cause == "date" for problem in file.reading.problems)


def _dates_fail(file: FileOutcome) -> bool:
    return bool(file.options.date_order) and _has_bad_dates(file)


def _read(
    files: Sequence[GivenFile], request: ImportRequest, remembered: Remembered, *, date_order: bool
) -> list[FileOutcome]:
    given = request.options
    sheets: Counter[tuple[str, str]] = Counter()

    def name(cited: str, sha256: str) -> str:
        if not (request.added or request.source) and sha256 in remembered.lost_names:
            return remembered.lost_names[sha256][0].source
        if added := request.added:
            return (
                f"{added.name}/{remembered.as_erased(cited)}"
                if added.kind == "folder"
                else added.name
            )
        return remembered.as_erased(request.source or cited)

    def options(cited: str, sha256: str) -> Options:
        pages = remembered.code_pages
        encoding = given.encoding or pages.get(sha256) or pages.get(name(cited, sha256), "")
        before = (
            remembered.settings_of(name(cited, sha256), request)
            or request.added
            or SourceSettings(name="", pool="")
        )
        return replace(
            given,
            encoding=encoding,
            date_order=given.date_order or (before.date_order if date_order else ""),
            headers=with_headers(before.headers, given.headers),
            fields={k: v for k, v in {**dict(before.fields), **given.fields}.items() if v},
        )

    def outcome(reading: Reading) -> FileOutcome:
        used = options(reading.source, reading.sha256)
        own_name = remembered.as_erased(reading.source)
        reading.file = remembered.as_erased(reading.file)
        if before := remembered.lost_names.get(reading.sha256):
            reading.file = before[sheets[reading.source, reading.sha256] % len(before)].file
            sheets[reading.source, reading.sha256] += 1
        reading.source = name(reading.source, reading.sha256)
        if request.followed and request.added and not request.added.path:
            reading.problems = list(map(_of_link, reading.problems))
        settings, names = remembered.settings_of(reading.source, request), [reading.source]
        return FileOutcome(
            reading, request, used, settings, [*names, own_name] if request.added else names
        )

    chosen = {"include": request.include, "exclude": request.exclude}
    return list(map(outcome, read_files(files, given, **chosen, adjust=options)))
