"""Counting each file's rows, and refusing an import that has bad ones: all or nothing."""

from collections import defaultdict
from collections.abc import Sequence

from ledger.errors import BadRow, Refused
from ledger.importing.plan import FileOutcome, PlannedRecord
from ledger.importing.planning import ImportPlan
from ledger.readers.records import Reading
from ledger.text.wording import counted
from ledger.views.amendments import players_of
from projections.core.messages import (
    Message,
    all_of,
    fragment,
    there_are,
)
from projections.core.parameters import suggest

_ANY_FILE = ("event", "issuer", "date", "time", "round", "club")


def count_rows(plan: ImportPlan) -> None:
    """A record is added by the best file that holds it, and known to the others."""
    _settle_pending(plan)
    for of_pool in plan.pools:
        of_games = of_pool.pool.system.rates_games
        for tournament in of_pool.tournaments:
            if tournament.as_read:
                tournament.incoming[0].file.added += len(tournament.as_read)
                continue
            for planned in tournament.records:
                if planned.tournament is tournament and (
                    of_games or of_pool.counts(planned.record) or _is_further_result(planned)
                ):
                    _count(planned)


def _is_further_result(planned: PlannedRecord) -> bool:
    """Whether it is a match or a board result that a stored event gains."""
    return bool(planned.origin and planned.tournament.stored and not players_of(planned.record))


def _count(planned: PlannedRecord) -> None:
    if planned.origin:
        planned.origin.files[planned.record.file].added += 1
    for place, mention in enumerate(planned.mentions):
        brings_back = not place and not planned.origin and planned.added
        mention.file.added += brings_back
        mention.file.known += not brings_back
        mention.file.repeated += planned.added and not brings_back


def _settle_pending(plan: ImportPlan) -> None:
    """Fixtures are played, if a tournament in their folder has results that their format lacks."""
    waiting: dict[tuple[str, str], list[Reading]] = defaultdict(list)
    for file in plan.files:
        if file.reading.pending:
            waiting[file.folder, file.reading.format].append(file.reading)
    for of_pool in plan.pools if waiting else ():
        for tournament in (one for one in of_pool.tournaments if one.name):
            kinds = {(one.file.folder, one.file.reading.format) for one in tournament.incoming}
            for folder, format_ in kinds & waiting.keys():
                seen = (
                    {f.reading.format for f, _ in one.sightings()} for one in tournament.standing()
                )
                elsewhere = sum(bool(formats) and format_ not in formats for formats in seen)
                for reading in waiting[folder, format_]:
                    played = min(reading.pending, elsewhere)
                    reading.pending, elsewhere = reading.pending - played, elsewhere - played


def bad_rows(files: Sequence[FileOutcome]) -> list[BadRow]:
    return [
        BadRow(file.reading.file, *problem)
        for file in files
        for problem in sorted(set(file.reading.problems))
    ]


def refuse_if_bad(files: Sequence[FileOutcome]) -> None:
    """Refuse an import with bad rows, unless they are to be skipped and others are good."""
    _check_given_fields(files)
    if not (problems := bad_rows(files)):
        if not any(file.reading.format for file in files):
            nothing = "Nothing was imported: no file of results was found. See {action:formats}."
            raise Refused(Message("no-results", nothing))
        return
    good = sum(file.added + file.known for file in files)
    if good and all(file.request.skip_bad for file in files if file.reading.problems):
        return
    rows = sum(file.skipped for file in files)
    unread = sum(bool(file.reading.problems) and not file.skipped for file in files)
    faults = []
    if rows:
        every = counted(rows + good, "row")
        bad = fragment("{count:,} of {all}", count=rows, all=every) if good else every
        faults.append(Message("bad-rows", "{rows} cannot be taken", rows=bad))
    if unread:
        faults.append(Message("bad-files", "{files} cannot be read", files=counted(unread, "file")))
    advice = Message(
        "skip-bad",
        "Correct them, or pass {option:skip_bad} to import the other {good:,}.",
        good=good,
    )
    refusal = Message(faults[0].code, "Nothing was imported: {message}.", message=all_of(faults))
    raise Refused(refusal, problems, advice if good else "")


def _check_given_fields(files: Sequence[FileOutcome]) -> None:
    known = dict.fromkeys(_ANY_FILE)
    for system in {file.pool.system for file in files if file.pool}:
        for fields in (system.game_fields, system.event_fields, *system.row_fields.values()):
            known.update(dict.fromkeys(fields))
    for name in {name for file in files if file.pool for name in file.request.options.fields}:
        if name not in known:
            raise Refused(
                Message(
                    "unknown-field",
                    'Nothing was imported: {option:fields} knows no field "{name}".{near}',
                    name=name,
                    near=suggest(name, known) or there_are(known),
                )
            )
