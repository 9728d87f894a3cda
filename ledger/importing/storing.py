"""Stage 6: store the plan, as the facts of one decision."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from ledger.command import Command
from ledger.importing import words
from ledger.importing.admitting import Admissions
from ledger.importing.original_rows import keep_rows
from ledger.importing.plan import (
    FileOutcome,
    Question,
)
from ledger.importing.planning import ImportPlan
from ledger.importing.player_lists import ListPlan
from ledger.importing.pool_writer import PoolWriter
from ledger.importing.source_changes import SourceReading
from ledger.queries import checking
from ledger.queries.members import club_notes
from ledger.results import Finding
from ledger.store.facts import (
    FilesImported,
    GivenOrder,
    ImportedFile,
    OrdersGiven,
    RecordsSupplied,
)
from ledger.store.facts_findings import FindingsAnswered
from ledger.store.facts_sources import PlayersListed, SourcesRemembered
from ledger.store.spans import SpanSet
from ledger.views.findings import finding, stored_findings

_MENDED_IN_THE_FILE = ("twice-in-a-round", "not-a-player", "score")
"""The kinds of finding that set records aside, and that the ledger's checks can find again."""


def store(command: Command, plan: ImportPlan) -> Admissions:
    """Add the plan's facts to a command, and raise its findings. The caller closes it."""
    people = Admissions(command, plan.directory)
    for of_pool in plan.pools:
        command.pool(of_pool.pool.name, of_pool.pool.system_name)
    for listed in plan.lists:
        _store_list(command, plan, listed, people)
    writers = [PoolWriter(command, of_pool, people) for of_pool in plan.pools]
    for writer in writers:
        writer.write()
    keep_rows(command, plan)
    replaced = _replaced(command, plan)
    findings = [_as_finding(one, people, replaced.get(one, ())) for one in plan.questions]
    outdated = {one.id for earlier in replaced.values() for one in earlier}
    if outdated := outdated - {one.id for one in findings}:
        command.add(FindingsAnswered(findings=tuple(sorted(outdated))))
    people.store()
    noted = (file for file in plan.files if file.reading.format or file.reading.problems)
    command.add(FilesImported(files=tuple(map(_noted, noted))))
    _remember_sources(command, plan)
    command.flush()
    command.note(club_notes(command.view, _clubs_seen(plan, people)), lasting=False)
    command.raise_findings([*findings, *_asked_before(command, plan)])
    command.flush()
    for of_pool in plan.pools:
        words.keep(command, of_pool, plan.words)
    touched = {number for writer in writers for number in writer.touched}
    _check_outcome(command, plan, touched)
    return people


def _check_outcome(command: Command, plan: ImportPlan, events: set[int]) -> None:
    """Run the ledger's checks, for which a changed row is as good as new.

    A finding whose rows were mended is closed, unless it still holds.
    """
    view = command.view
    changed = {
        f"{change.event.current.letter}{change.amendment.record}"
        for of_pool in plan.pools
        for change in of_pool.changes
        if change.applied and change.kind == "changed"
    }
    unanswered = stored_findings(view) if changed else []
    mended = [
        one
        for one in unanswered
        if one.kind in _MENDED_IN_THE_FILE and not changed.isdisjoint(one.records)
    ]
    events = events.union(*(view.unanswered[one.id].set_aside for one in mended))
    anew = changed - {record for one in unanswered for record in one.set_aside}
    anew |= {record for one in mended for record in one.set_aside}
    found = checking.findings_for(view, events, command.decision, anew)
    if closed := {one.id for one in mended} - {one.id for one in found}:
        command.add(FindingsAnswered(findings=tuple(sorted(closed))))
    command.tell_findings(found)


def _asked_before(command: Command, plan: ImportPlan) -> list[Finding]:
    """The open findings that hold back a source of this import."""
    return [one for source in plan.sources if source.asked_before for one in _open(command, source)]


def _replaced(command: Command, plan: ImportPlan) -> dict[Question, list[Finding]]:
    """A source has one finding: a new one takes over the rows of those before it."""
    return {
        source.question: _open(command, source)
        for source in plan.sources
        if source.question and not source.asked_before
    }


def _open(command: Command, source: SourceReading) -> list[Finding]:
    ids = source.before.asked if source.before else ()
    return [one for one in stored_findings(command.view, None) if one.id in ids] if ids else []


def _clubs_seen(plan: ImportPlan, people: Admissions) -> Iterator[tuple[int, str, str]]:
    """Each player, day and club that a dated list or a new entry shows."""
    for file in plan.files:
        seen = [(record.person, record.date) for record in file.reading.players]
        for event in file.reading.events if file.added else ():
            seen += ((person, event.date) for row in event.rows for person in row.players)
        for person, date in seen if file.pool else ():
            if person.club and date and (key := people.keys.get(file.keys[person])):
                yield key, date, person.club


def _as_finding(question: Question, people: Admissions, replaced: Iterable[Finding]) -> Finding:
    waiting = [record for one in replaced for record in one.set_aside]
    about = [subject.shown_id for subject in question.about]
    found = finding(
        question.kind,
        question.text,
        about,
        repair=question.repair(people),
        sources=question.sources,
        set_aside=[*waiting, *(subject.shown_id for subject in question.set_aside)],
    )
    question.id = found.id
    return found


def _noted(file: FileOutcome) -> ImportedFile:
    reading = file.reading
    return ImportedFile(
        file=reading.file,
        source=reading.source,
        sha256=reading.sha256,
        format=reading.format,
        encoding=reading.encoding,
        pool=file.pool.name if file.pool else "",
        added=file.added,
        known=file.known,
        pending=reading.pending,
        skipped=tuple(sorted({(problem.line, problem.cause) for problem in reading.problems})),
    )


def _remember_sources(command: Command, plan: ImportPlan) -> None:
    view, changed = command.view, []
    answered: list[str] = []
    for source in plan.sources:
        settings, before = source.settings(view.unanswered), source.before
        if before and before.asked and not source.question:
            # It reads as before again. What was set aside counts once it is as the file says.
            changes = (one for of_pool in plan.pools for one in of_pool.changes)
            if settings and any(one.file in source.files and not one.applied for one in changes):
                settings = settings.model_copy(
                    update={
                        "asked": before.asked,
                        "changed_columns": settings.columns,
                        "changed_date_order": settings.date_order,
                    }
                )
            else:
                answered += before.asked
        if settings and settings != plan.past.settings.get((settings.name, settings.pool)):
            changed.append(settings)
    if changed:
        command.add(SourcesRemembered(sources=tuple(changed)))
    if answered:
        command.add(FindingsAnswered(findings=tuple(answered)))


def _store_list(command: Command, plan: ImportPlan, listed: ListPlan, people: Admissions) -> None:
    reading, pool = listed.file.reading, listed.file.pool
    assert pool
    players = tuple(map(people.admit, listed.players))
    if players != plan.past.listed.get(reading.source) and not listed.file.unchanged:
        command.add(PlayersListed(source=reading.source, players=players))
    by_date: dict[str, list[GivenOrder]] = defaultdict(list)
    for planned in listed.directives:
        one, planned.id = planned.directive, command.number("o")
        player, fields = people.admit(one.player), dict(one.fields)
        given = GivenOrder(
            id=planned.id, kind=one.kind, player=player, fields=fields, line=one.line
        )
        by_date[one.date].append(given)
    for date, of_date in by_date.items():
        command.add(
            OrdersGiven(pool=pool.name, date=date, file=reading.file, orders=tuple(of_date))
        )
    if listed.supplied:
        spans = SpanSet.of(listed.supplied).spans
        command.add(
            RecordsSupplied(
                pool=pool.name, source=reading.source, format=reading.format, orders=spans
            )
        )
