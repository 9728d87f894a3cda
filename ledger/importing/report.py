"""Ending an import's decision, and saying what it did."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice

from sqlalchemy import select

from ledger.command import Command
from ledger.errors import at, cite
from ledger.importing.admitting import Admissions
from ledger.importing.counting import bad_rows
from ledger.importing.missing_files import is_missing
from ledger.importing.plan import FileOutcome, PlannedAmendment
from ledger.importing.planning import ImportPlan
from ledger.queries.checking import worst_first
from ledger.queries.duplicates import as_duplicates
from ledger.results import Difference, FileReport, Imported, ImportedEvent
from ledger.store.sql import select_in
from ledger.text.wording import counted
from ledger.views import tables
from ledger.views.history import load_events
from ledger.views.people import PlayerNames
from projections.core.messages import (
    Message,
    as_message,
    from_working,
    joined,
)

_DUPLICATES = 50
_NAMES_AS_READ = 3


def close_import(command: Command, plan: ImportPlan, people: Admissions) -> Imported:
    """End the decision, and say what it did."""
    files = plan.files
    added, known = sum(file.added for file in files), sum(file.known for file in files)
    read = {
        (f.reading.source, f.reading.sha256)
        for f in files
        if (f.pool or f.reading.pending) and not is_missing(f)
    }
    repeated = sum(file.repeated for file in files)
    summary = Message(
        "imported",
        "Imported {files}: {added:,} new, {known:,} already known.",
        files=counted(len(read), "file"),
        added=added,
        known=known - repeated,
    )
    if repeated:
        again = Message(
            "repeated", "{rows} repeated those of other files.", rows=counted(repeated, "row")
        )
        summary = joined(summary, again)
    sources = list(dict.fromkeys(file.reading.source for file in files if file.pool))
    command.findings[:] = worst_first(command.findings)
    subject = ", ".join([*sources[:3], "…"] if len(sources) > 3 else sources)
    # Number 0 stands for directives, of which only a dated one can replace points.
    dated = any(one.directive.date for listed in plan.lists for one in listed.directives)
    events = {number for file in files for number in file.written}
    written = command.close("import", summary, subject, events | {0} if dated else None)
    command.warnings[:] = _each_once(command.warnings)
    _check_grown_events(command, plan)
    _warn_if_nobody_is_rated(command, files)
    _count_set_aside(plan, {id_ for one in written.findings for id_ in one.set_aside})
    unrated: dict[int, Counter[str]] = defaultdict(Counter)
    for rerated in command.update.pools:
        for (event, reason), count in rerated.unrated.items():
            unrated[event][reason] += count
    changes = [change for of_pool in plan.pools for change in of_pool.changes]
    told_of = list(_events(command, plan))
    return Imported(
        **vars(written),
        added=added,
        known=known,
        skipped=sum(file.skipped for file in files),
        pending=sum(file.reading.pending for file in files),
        set_aside=sum(file.set_aside for file in files),
        completed=sum(
            change.kind == "completed" and bool(change.amendment.record) for change in changes
        ),
        events=len(told_of),
        passed_over=sum(not (file.reading.format or file.reading.problems) for file in files),
        left_out=plan.left_out,
        tournaments=told_of,
        files=[_report(file, unrated) for file in files],
        problems=bad_rows(files),
        differences=[
            *(one for listed in plan.lists for one in listed.differences),
            *(_difference(change) for change in changes if change.kind != "completed"),
        ],
        new_players=[plan.directory.name(key) for key in people.new],
        duplicates=as_duplicates(command.view, written.findings)[:_DUPLICATES],
    )


def _each_once(warnings: Sequence[str]) -> list[str]:
    """The same warning of several events is given for the first, with their number."""
    alike: dict[object, list[str]] = defaultdict(list)
    for warning in warnings:
        values = getattr(warning, "values", {})
        alike[values["message"] if "place" in values else warning].append(warning)
    return [
        as_message("warning", first).within(
            "{message} (and {more})", more=counted(len(rest), "more event")
        )
        if rest
        else first
        for first, *rest in alike.values()
    ]


def _count_set_aside(plan: ImportPlan, ids: set[str]) -> None:
    for of_pool in plan.pools if ids else ():
        for planned in of_pool.records():
            if planned.added and planned.shown_id in ids:
                next(planned.sightings())[0].set_aside += 1
    for listed in plan.lists if ids else ():
        listed.file.set_aside += sum(one.shown_id in ids for one in listed.directives)


def _events(command: Command, plan: ImportPlan) -> Iterator[ImportedEvent]:
    table = tables.events.c
    told = {one.id: (of_pool, one) for of_pool in plan.pools for one in of_pool.tournaments}
    query = select(table.id, table.name, table.first, table.last, table.size).where(table.size > 0)
    for number, name, first, last, size in sorted(
        map(tuple, select_in(command.view.sql, query, table.id, told))
    ):
        of_pool, tournament = told[number]
        records = tournament.records if tournament.stored else ()
        added = sum(one.added and of_pool.counts(one.record) for one in records)
        yield ImportedEvent(
            id=f"e{number}",
            name=name,
            pool=of_pool.pool.name,
            first=first,
            last=last,
            size=size,
            added=added if tournament.stored else size,
            files=list(dict.fromkeys(file for one in tournament.incoming for file in one.files)),
        )


def _difference(change: PlannedAmendment) -> Difference:
    record, event = change.amendment.record, change.event
    return Difference(
        kind=change.kind,
        record=f"{event.current.letter}{record}" if record else f"e{event.id}",
        source=change.source,
        text=change.text,
        conflict=f"d{change.conflict}" if change.conflict else None,
        applied=change.applied,
    )


def _check_grown_events(command: Command, plan: ImportPlan) -> None:
    """Rows that are good alone may not fit those that their event has from elsewhere."""
    view, names = command.view, PlayerNames(command.view)
    for of_pool in plan.pools:
        pool, written = of_pool.pool, {number for file in of_pool.files for number in file.written}
        grown = (t.id for t in of_pool.tournaments if not t.has_one_source)
        for event in load_events(view, sorted(written.intersection(grown))):
            problems = (
                pool.system.check_event(event, pool.timeline.rules(event.date))
                if event.records
                else ()
            )
            command.warnings += [
                at(f"e{event.id}", from_working(problem.cause, problem.text, names.__getitem__))
                for problem in problems
                if problem.error
            ]


def _warn_if_nobody_is_rated(command: Command, files: Sequence[FileOutcome]) -> None:
    standings = tables.standings.c
    for pool in {
        file.pool.name: file.pool for file in files if file.pool and file.written
    }.values():
        rated = select(standings.player).where(
            standings.pool == pool.name, standings.rating.is_not(None)
        )
        if command.view.sql.scalar(rated.limit(1)) is None:
            nobody = Message("nobody-rated", "Nobody in {pool} has a rating yet.", pool=pool.name)
            if way_out := pool.system.getting_started:
                nobody = joined(nobody, as_message("getting-started", way_out))
            command.warnings.append(nobody)


def _report(file: FileOutcome, unrated: dict[int, Counter[str]]) -> FileReport:
    """`unrated` is used up, so that an event of several files is reported with the first."""
    reading, given = file.reading, file.request.options
    reasons: Counter[str] = Counter()
    for event in file.written:
        reasons.update(unrated.pop(event, ()))
    detected = reading.encoding and "utf" not in reading.encoding and not file.options.encoding
    accented = (person.name for person in file.keys if not person.name.isascii())
    recalled = [
        name
        for name in ("headers", "fields", "date_order", "encoding")
        if file.pool and getattr(file.options, name) not in (getattr(given, name), {})
    ]
    return FileReport(
        file=reading.file,
        format=reading.format or None,
        encoding=reading.encoding or None,
        pool=file.pool.name if file.pool else None,
        events=file.events,
        added=file.added,
        known=file.known,
        skipped=file.skipped,
        pending=reading.pending,
        set_aside=file.set_aside,
        not_rated=dict(reasons.most_common()),
        headers=reading.columns,
        names=list(islice(accented, _NAMES_AS_READ)) if detected else [],
        remembered=recalled,
        warnings=[
            at(cite(reading.file, line), as_message("notice", message))
            for line, message in sorted(dict.fromkeys(reading.notices), key=lambda n: n.line)
        ],
    )
