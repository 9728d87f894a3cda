"""Running an import to its end: all or nothing, and the report."""

from collections import Counter
from collections.abc import Iterable, Sequence

from sqlalchemy import select

from ledger.command import Command
from ledger.errors import BadRow, Refused, at, cite
from ledger.importing.importer import Importer, Request, Taken
from ledger.queries.duplicates import likely_duplicates
from ledger.readers.records import Reading
from ledger.results import FileReport, Imported
from ledger.store.facts import FilesImported, ImportedFile
from ledger.text.wording import counted
from ledger.views import tables
from ledger.views.history import load_events
from ledger.views.people import PlayerNames
from projections.core.messages import Message, as_message
from projections.core.parameters import suggest
from projections.core.words import render

_ANY_FILE = ("event", "issuer", "date", "time", "round", "club")
_DUPLICATES = 50


def import_readings(command: Command, readings: Iterable[Reading], request: Request) -> Imported:
    importer = Importer(command, request)
    importer.run(readings)
    taken = importer.taken
    problems = [
        BadRow(one.reading.file, *problem)
        for one in taken
        for problem in sorted(set(one.reading.problems))
    ]
    _check_given_fields(taken, request)
    _refuse_if_bad(taken, problems, request)
    command.add(FilesImported(files=tuple(map(_noted, taken))))
    added, known = sum(one.added for one in taken), sum(one.known for one in taken)
    files = {(one.reading.source, one.reading.sha256) for one in taken if one.pool}
    summary = f"Imported {counted(len(files), 'file')}: {added:,} new, {known:,} already known."
    sources = list(dict.fromkeys(one.reading.source for one in taken))
    written = command.close("import", summary, ", ".join(sources[:3] + ["…"] * (len(sources) > 3)))
    _check_grown_events(command, taken)
    _warn_if_nobody_is_rated(command, taken)
    unrated: dict[int, Counter[str]] = {}
    for rerated in command.update.pools:
        for (event, reason), count in rerated.unrated.items():
            unrated.setdefault(event, Counter())[reason] += count
    directory = importer.directory
    return Imported(
        **vars(written),
        added=added,
        known=known,
        skipped=sum(one.skipped for one in taken),
        pending=sum(one.reading.pending for one in taken),
        files=[_report(one, unrated) for one in taken],
        problems=problems,
        differences=importer.differences,
        new_players=[directory.name(key) for key in directory.new],
        duplicates=likely_duplicates(command.view, set(directory.new), _DUPLICATES),
    )


def _check_given_fields(taken: Sequence[Taken], request: Request) -> None:
    systems = {one.pool.system for one in taken if one.pool}
    known = dict.fromkeys(_ANY_FILE)
    for system in systems:
        for fields in (system.game_fields, system.event_fields, *system.row_fields.values()):
            known.update(dict.fromkeys(fields))
    for name in request.fields if systems else ():
        if name not in known:
            near = suggest(name, known) or f" There are: {', '.join(known)}."
            raise Refused(
                Message(
                    "unknown-field",
                    'Nothing was imported: {option:fields} knows no field "{name}".{near}',
                    name=name,
                    near=near,
                )
            )


def _refuse_if_bad(taken: Sequence[Taken], problems: Sequence[BadRow], request: Request) -> None:
    good = sum(one.added + one.known for one in taken)
    if not problems:
        if not any(one.reading.format for one in taken):
            raise Refused(
                Message(
                    "no-results",
                    "Nothing was imported: no file of results was found. See {action:formats}.",
                )
            )
    elif not request.skip_bad or not good:
        rows = sum(one.skipped for one in taken)
        files = sum(bool(one.reading.problems) and not one.skipped for one in taken)
        of_all = f"{rows:,} of " * bool(good)
        faults = [f"{of_all}{counted(rows + good, 'row')} cannot be taken"] * bool(rows)
        faults += [f"{counted(files, 'file')} cannot be read"] * bool(files)
        advice = (
            Message(
                "skip-bad",
                "Correct them, or pass {option:skip_bad} to import the other {good:,}.",
                good=good,
            )
            if good
            else ""
        )
        raise Refused(f"Nothing was imported: {' and '.join(faults)}.", problems, advice)


def _check_grown_events(command: Command, taken: Sequence[Taken]) -> None:
    """Rows that are good alone may not fit those that their event already had."""
    view, names = command.view, PlayerNames(command.view)
    for one in taken:
        for event in load_events(view, sorted(one.grown)):
            assert one.pool
            findings = one.pool.system.check_event(event, one.pool.timeline.rules(event.date))
            command.warnings += [
                f"e{event.id}  {render(finding.text, names.__getitem__)}"
                for finding in findings
                if finding.error
            ]


def _warn_if_nobody_is_rated(command: Command, taken: Sequence[Taken]) -> None:
    standings = tables.standings.c
    for pool in {one.pool.name: one.pool for one in taken if one.pool and one.written}.values():
        rated = select(standings.player).where(
            standings.pool == pool.name, standings.rating.is_not(None)
        )
        if command.view.sql.scalar(rated.limit(1)) is None:
            command.warnings.append(
                f"Nobody in {pool.name} has a rating yet. {pool.system.getting_started}".strip()
            )


def _noted(taken: Taken) -> ImportedFile:
    reading = taken.reading
    return ImportedFile(
        file=reading.file,
        source=reading.source,
        sha256=reading.sha256,
        format=reading.format,
        encoding=reading.encoding,
        pool=taken.pool.name if taken.pool else "",
        added=taken.added,
        known=taken.known,
        pending=reading.pending,
        skipped=tuple(sorted({(problem.line, problem.cause) for problem in reading.problems})),
    )


def _report(taken: Taken, unrated: dict[int, Counter[str]]) -> FileReport:
    """`unrated` is used up, so that an event of several files is reported with the first."""
    reading = taken.reading
    reasons: Counter[str] = Counter()
    for event in taken.written:
        reasons.update(unrated.pop(event, ()))
    return FileReport(
        file=reading.file,
        format=reading.format or None,
        encoding=reading.encoding or None,
        pool=taken.pool.name if taken.pool else None,
        events=taken.events,
        added=taken.added,
        known=taken.known,
        skipped=taken.skipped,
        pending=reading.pending,
        not_rated=dict(reasons.most_common()),
        warnings=[
            at(cite(reading.file, line), as_message("notice", message))
            for line, message in sorted(dict.fromkeys(reading.notices), key=lambda n: n.line)
        ],
    )
