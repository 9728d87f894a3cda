"""Stage 5: check the plan. A new record that cannot be stored is a bad row, and a doubt a question.

What shows in the stored ledger too, such as someone who plays twice in a round, is left to the
ledger's own checks. They run on the outcome, so that the report and a later check agree.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from operator import eq

from ledger.importing import doubles, doubts
from ledger.importing.directory import Directory
from ledger.importing.missing_files import is_missing
from ledger.importing.plan import (
    FileOutcome,
    IncomingEvent,
    PlannedAmendment,
    PlannedRecord,
    PoolPlan,
    Question,
)
from ledger.importing.tournaments import Tournaments
from ledger.readers.records import Notice, Problem
from ledger.text.wording import counted
from ledger.views.amendments import players_of
from ledger.views.findings import step
from ledger.views.invariants import date_in_the_future, last_possible_day
from projections.core.columns import GameColumns
from projections.core.history import Game
from projections.core.messages import Message

WRONG_VERSION = "rows-gone"
_MANY_GONE = 10


def check(plan: PoolPlan, tournaments: Tournaments) -> None:
    """Take the bad rows out of the plan, and add the questions."""
    directory = tournaments.directory
    _leave_out_bad_rows(plan, directory)
    plan.questions += doubles.likely_doubles(plan)
    plan.questions += doubles.single_doubles(plan, tournaments)
    plan.questions += doubles.series_totals(plan, tournaments)
    plan.questions += doubts.disagreements(plan, directory)
    plan.questions += doubles.other_pairings(plan, directory)
    plan.questions += doubts.other_names(plan, directory)
    plan.questions += doubts.other_speeds(plan)


def _leave_out_bad_rows(plan: PoolPlan, directory: Directory) -> None:
    """Only new ones: what is stored stays known, whatever has been merged or named since."""
    objections = directory.objections({key for file in plan.files for key in file.keys.values()})
    last_day, doubtful = last_possible_day(), objections or directory.merged or directory.same
    for tournament in plan.tournaments:
        if not (
            doubtful
            or len(tournament.incoming) > 1
            or any(_may_be_bad(one, last_day) for one in tournament.incoming)
        ):
            continue
        new = [planned for planned in tournament.records if planned.origin]
        bad = {p: why for p in new if (why := _fault(p, directory, objections, last_day))}
        for planned, problem in bad.items():
            file, _ = next(planned.sightings())
            file.reading.problems.append(problem)
        left_out = set(bad)
        if bad and tournament.letter == "r":  # the size of the field sets the awards
            origins = {planned.origin for planned in bad}
            left_out = {planned for planned in new if planned.origin in origins}
            for origin in filter(None, origins):
                entries = sum(plan.counts(p.record) for p in left_out if p.origin is origin)
                origin.file.dropped += entries - len(
                    {why.line for p, why in bad.items() if p.origin is origin}
                )
        tournament.records = [planned for planned in tournament.records if planned not in left_out]
    for file in plan.files:
        file.reading.problems = list(dict.fromkeys(file.reading.problems))


def _may_be_bad(incoming: IncomingEvent, last_day: str) -> bool:
    games = GameColumns.of(incoming.event.games) if incoming.event.games else None
    plays_themself = bool(games and any(map(eq, games.player1, games.player2)))
    return plays_themself or not "" < incoming.first_day <= incoming.event.date <= last_day


def _fault(
    planned: PlannedRecord, directory: Directory, objections: Mapping[int, Message], last_day: str
) -> Problem | None:
    record, origin = planned.record, planned.origin
    assert origin
    date = record.date if isinstance(record, Game) else origin.event.date
    if not date:
        return origin.date_problems[record.file]
    if date > last_day:
        line = record.line if isinstance(record, Game) else origin.line
        return Problem(line, "date", date_in_the_future(date))
    for key in players_of(record):
        if key in objections:
            return Problem(record.line, "player", objections[key])
    if isinstance(record, Game) and directory.final(record.player1) == directory.final(
        record.player2
    ):
        template = "both sides are one person, {name}: correct one name"
        one_person = Message("one-person", template, name=directory.name(record.player1))
        return Problem(record.line, "player", one_person)
    return None


def decide_changes(
    plan: PoolPlan, held_back: Iterable[FileOutcome], read: Sequence[FileOutcome]
) -> None:
    """Mark the changes that are to be stored, but ask first where a file looks like a slip.

    The files that have left a folder are judged together, beside all that were `read` from it.
    """
    waiting = {file.reading.source for file in held_back}
    by_source: dict[str, list[PlannedAmendment]] = defaultdict(list)
    for change in plan.changes:
        if change.kind == "completed":
            change.applied = True
        elif change.file.request.update and not change.conflict:
            by_source[_judged_as(change.file)].append(change)
    for source in sorted(by_source.keys() - waiting):
        changes, files = by_source[source], [f for f in plan.files if _judged_as(f) == source]
        gone = [planned for file in files for planned in plan.gone.get(file, ())]
        if is_missing(files[0]):
            files += (file for file in read if file.request.added == files[0].request.added)
        if gone and any(file.reading.problems for file in files):
            bad_rows = Message(
                "not-voided",
                "nothing is voided while the file has bad rows: they may be the ones gone",
            )
            files[0].reading.notices.append(Notice(0, bad_rows))
            changes = [change for change in changes if change.kind != "gone"]
        elif not files[0].request.confirmed and _looks_mistaken(plan, files, gone):
            plan.questions.append(_wrong_version(files[0], gone))
            continue
        for change in changes:
            change.applied = True


def _judged_as(file: FileOutcome) -> str:
    added = file.request.added
    return added.name if added and is_missing(file) else file.reading.source


def _looks_mistaken(
    plan: PoolPlan, files: Sequence[FileOutcome], gone: Sequence[PlannedRecord]
) -> bool:
    """Whether a file seems to be another of the same name, or an older version."""
    gone = [planned for planned in gone if plan.counts(planned.record)]
    if not gone or is_missing(files[0]):  # such a file may only have been put away
        return bool(gone)
    matched = set().union(*(file.matched for file in files))
    known = sum(plan.counts(one.record) and one.id in matched for one in plan.records())
    if files[0].request.followed:
        return len(gone) > max(known, _MANY_GONE)
    if len(gone) < 2:
        return False
    events = [incoming for incoming in plan.homes if incoming.file in files]
    last_day = max((incoming.event.date for incoming in events), default="")
    adds = any(one.origin and one.origin.file in files for one in plan.records())
    return len(gone) > known or (not adds and all(_day(planned) >= last_day for planned in gone))


def _day(planned: PlannedRecord) -> str:
    assert planned.stored
    record = planned.record
    return record.date if isinstance(record, Game) else planned.stored.event.current.date


def _wrong_version(file: FileOutcome, gone: Sequence[PlannedRecord]) -> Question:
    text = Message(
        WRONG_VERSION,
        "This file lacks {rows} that {source} had, and may be an older version or another file, "
        "so nothing was corrected or voided. If it is right, add {option:yes}.",
        rows=counted(len(gone), "row"),
        source=_judged_as(file),
    )
    void = [step("void", *(planned.shown_id for planned in gone))]
    return Question(WRONG_VERSION, text, [file.reading.file], gone, repair=lambda _: void)
