"""One import from end to end: read before the write begins, then plan and store within it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from ledger.command import Command
from ledger.errors import Refused, Unavailable
from ledger.importing.counting import count_rows, refuse_if_bad
from ledger.importing.past import PastImports
from ledger.importing.plan import FileOutcome
from ledger.importing.planning import plan_import
from ledger.importing.reading import Job, Remembered, read
from ledger.importing.report import close_import
from ledger.importing.storing import store
from ledger.results import Imported
from ledger.session import Session
from projections.core.messages import Message


class NothingNew(Refused):
    """Ends the write of sources that have not changed, so that it stores no decision."""

    def __init__(self, result: Imported) -> None:
        super().__init__(result.summary)
        self.result = result


def prepare_import(session: Session, *jobs: Job) -> Callable[[Command], Imported]:
    """Read the files, and return the write that imports them. It can be run more than once."""
    read_ahead = [_read_jobs(session, jobs)]

    def work(command: Command) -> Imported:
        # Planning uses the readings up. A second run, after a race to start the ledger, is rare.
        files = read_ahead.pop() if read_ahead else _read_jobs(session, jobs)
        command.view.progress("Comparing", 0, 0)
        plan = plan_import(files, command.view)
        count_rows(plan)
        refuse_if_bad(plan.files)
        as_before = all(_is_as_before(file, plan.past) for file in plan.files)
        unanswered = set(command.view.unanswered)
        done = close_import(command, plan, store(command, plan))
        as_before = as_before and unanswered <= command.view.unanswered.keys()
        if as_before and not (done.completed or any(one.applied for one in done.differences)):
            summary = Message("nothing-new", "No source has changed, and nothing was stored.")
            last = f"d{command.decision - 1}"
            raise NothingNew(replace(done, id=last, position=done.base, summary=summary))
        return done

    return work


def _read_jobs(session: Session, jobs: Sequence[Job]) -> list[FileOutcome]:
    remembered = Remembered()
    with suppress(Unavailable):  # there may be no ledger yet; if it is more, the write says so
        remembered = session.read(Remembered.of)
    session.progress("Reading", 0, 0)
    files = [file for given, request in jobs for file in read(given, request, remembered)]
    if not files and any(request.include or request.exclude for _, request in jobs):
        template = "Nothing was imported: {option:include} and {option:exclude} leave no file."
        raise Refused(Message("none-chosen", template))
    return files


def _is_as_before(file: FileOutcome, past: PastImports) -> bool:
    reading = file.reading
    same = past.is_latest(reading.sha256, reading.source) and not file.added
    # A source that was added anew has its options to remember.
    settled = file.settings or not reading.columns
    return file.request.followed and (not reading.format or bool(same and settled))
