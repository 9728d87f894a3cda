"""Stages 2 to 5 in turn: from what the files say to all that an import will store."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count

from ledger.importing import checking, doubts
from ledger.importing.dating import date_by_summaries
from ledger.importing.directory import Directory
from ledger.importing.existing import ExistingRecords
from ledger.importing.grouping import group
from ledger.importing.intake import Intake
from ledger.importing.last_rows import LastRows
from ledger.importing.missing_files import drop_moved, is_missing, missing_files
from ledger.importing.past import PastImports
from ledger.importing.plan import FIRST_PLANNED_ID, FileOutcome, PoolPlan, Question
from ledger.importing.player_lists import ListPlan, PlayerLists
from ledger.importing.pools import assign_pools
from ledger.importing.reconciling import reconcile
from ledger.importing.retyped_rows import retyped_rows
from ledger.importing.selecting import select
from ledger.importing.source_changes import SourceReading, read_sources
from ledger.importing.tournaments import Tournaments
from ledger.importing.words import WordsByFile, translate
from ledger.readers.records import Notice
from ledger.views.view import View
from projections.core.messages import Message


@dataclass
class ImportPlan:
    files: Sequence[FileOutcome]
    directory: Directory
    past: PastImports
    left_out: Sequence[str] = ()
    pools: list[PoolPlan] = field(default_factory=list)
    lists: list[ListPlan] = field(default_factory=list)
    sources: list[SourceReading] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    words: WordsByFile = field(default_factory=dict)  # the rows that hold a league's own


def plan_import(files: Sequence[FileOutcome], view: View | None) -> ImportPlan:
    """Plan the import of files that were read. With no view, the ledger is empty."""
    plan = ImportPlan(files, Directory(view), PastImports(view), select(files))
    date_by_summaries(files)
    assign_pools(files, view.pools if view else {})
    by_pool: dict[str, list[FileOutcome]] = defaultdict(list)
    missing = missing_files(files, plan.past, view) if view else ()
    for file in sorted([*files, *missing], key=_naming_order):
        if file.pool:
            by_pool[file.pool.name].append(file)
            _recall(file, file.pool.name, plan.past)
            if file.pool.system.speed != "blitz":
                notices = file.reading.notices
                notices[:] = [
                    one for one in notices if getattr(one.message, "code", "") != "not-blitz"
                ]
            issuer = file.options.fields.get("issuer", file.pool.system.issuer).casefold()
            plan.words[file] = translate(file.reading, view, file.pool)
            file.keys = plan.directory.resolve(file.reading, issuer)
    for of_pool in by_pool.values():
        _plan_pool(plan, of_pool, view)
    plan.files = [*files, *(f for one in plan.pools for f in one.files if is_missing(f))]
    contested = plan.directory.contested
    doubted = [
        f for f in files if f.reading.doubts or any(person in f.keys for person in contested)
    ]
    directives = [one for listed in plan.lists for one in listed.directives]
    added = doubts.AddedByLine(doubted, plan.pools, directives)
    for file in doubted:
        plan.questions += doubts.of_readers(file, added)
        plan.questions += doubts.ids_of_others(file, added, plan.directory)
    return plan


def _naming_order(file: FileOutcome) -> tuple[bool, bool, str, int, str]:
    """The first to name someone spells the name: players files, then the best sources, and of one
    day's the last round, since names are put right as it goes on."""
    events = file.reading.events
    first_day = min((one.games[0].date if one.games else one.date for one in events), default="")
    last_round = max((one.games[-1].round for one in events if one.games), default=0)
    guessed = any(one.guessed for one in events)
    return bool(events), guessed, first_day, -last_round, file.reading.file


def _recall(file: FileOutcome, pool: str, past: PastImports) -> None:
    """Note what earlier imports knew of a file."""
    reading, request = file.reading, file.request
    before = past.imports_of(reading.sha256, pool)
    file.unchanged = bool(before)
    file.names = list(dict.fromkeys([*file.names, *(one.source for one in before)]))
    versions = past.superseded(reading.sha256, reading.source, pool)
    if versions and not (request.followed or request.confirmed):
        file.superseded = True
        message = Message(
            "older-version",
            "this very file was imported in d{first}, and another version of it in d{later}, "
            "which stands: to go back to this one, revert that",
            first=versions[0],
            later=versions[1],
        )
        reading.notices.append(Notice(0, message))


def _plan_pool(plan: ImportPlan, files: Sequence[FileOutcome], view: View | None) -> None:
    pool, directory = files[0].pool, plan.directory
    assert pool
    if with_players := [file for file in files if file.reading.players]:
        plan.lists += map(PlayerLists(view, pool, directory, plan.past).plan, with_players)
    existing, ids = ExistingRecords(view, pool), count(FIRST_PLANNED_ID)
    events = {file: list(Intake(file, directory, existing, ids).events()) for file in files}
    for file, found in events.items():
        file.events = len(found)
    tournaments = Tournaments(existing, pool, directory, LastRows(view))
    of_pool = group(tournaments, events)
    drop_moved(of_pool)
    reconcile(of_pool, tournaments)
    checking.check(of_pool, tournaments)
    sources = read_sources(of_pool, view.unanswered if view else ())
    checking.decide_changes(of_pool, (one.files[0] for one in sources if one.question), plan.files)
    of_pool.questions += retyped_rows(of_pool, tournaments)
    plan.pools.append(of_pool)
    plan.sources += sources
    plan.questions += of_pool.questions
