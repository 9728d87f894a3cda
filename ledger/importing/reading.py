"""Stage 1: read the files. What the officer does not say now is as it was for each source."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from ledger.importing.past import PastImports
from ledger.importing.plan import FileOutcome
from ledger.importing.request import ImportRequest
from ledger.readers.files import GivenFile, read_files
from ledger.readers.records import Options, Reading
from ledger.store.facts_sources import SourceSettings
from ledger.text.names import title_key
from ledger.views.erased import erased_texts
from ledger.views.view import View


@dataclass(frozen=True)
class Remembered:
    """All that reading needs of the ledger, so that it needs no lock on it."""

    settings: Mapping[str, Sequence[SourceSettings]] = field(default_factory=dict)  # by source
    systems: Mapping[str, str] = field(default_factory=dict)  # by pool
    code_pages: Mapping[str, str] = field(default_factory=dict)  # by hash, and by source
    as_erased: Callable[[str], str] = str

    @classmethod
    def of(cls, view: View) -> "Remembered":
        past, settings = PastImports(view), defaultdict(list)
        for one in past.settings.values():
            settings[one.name].append(as_answered(one, view.answered))
        systems = {pool.name: pool.system_name for pool in view.pools.values()}
        return cls(settings, systems, past.code_pages(), erased_texts(view))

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


def _has_bad_dates(file: FileOutcome) -> bool:
    return any(problem.cause == "date" for problem in file.reading.problems)


def _dates_fail(file: FileOutcome) -> bool:
    return bool(file.options.date_order) and _has_bad_dates(file)


def _read(
    files: Sequence[GivenFile], request: ImportRequest, remembered: Remembered, *, date_order: bool
) -> list[FileOutcome]:
    given = request.options

    def name(cited: str) -> str:
        return remembered.as_erased(request.source or cited)

    def options(cited: str, sha256: str) -> Options:
        pages = remembered.code_pages
        encoding = given.encoding or pages.get(sha256) or pages.get(name(cited), "")
        before = remembered.settings_of(name(cited), request) or SourceSettings(name="", pool="")
        return replace(
            given,
            encoding=encoding,
            date_order=given.date_order or (before.date_order if date_order else ""),
            headers={k: v for k, v in before.headers if v not in given.headers.values()}
            | dict(given.headers),
            fields={k: v for k, v in {**dict(before.fields), **given.fields}.items() if v},
        )

    def outcome(reading: Reading) -> FileOutcome:
        used = options(reading.source, reading.sha256)
        reading.file, reading.source = remembered.as_erased(reading.file), name(reading.source)
        return FileOutcome(reading, request, used, remembered.settings_of(reading.source, request))

    chosen = {"include": request.include, "exclude": request.exclude}
    return list(map(outcome, read_files(files, given, **chosen, adjust=options)))
