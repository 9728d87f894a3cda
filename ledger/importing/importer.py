"""One import from end to end: read before the write begins, then plan and store within it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from ledger.command import Command
from ledger.errors import Unavailable
from ledger.importing.plan import FileOutcome
from ledger.importing.planning import plan_import
from ledger.importing.reading import Remembered, read
from ledger.importing.report import close_import, count_rows, refuse_if_bad
from ledger.importing.request import ImportRequest
from ledger.importing.storing import store
from ledger.readers.files import GivenFile
from ledger.results import Imported
from ledger.session import Session

Job = tuple[Sequence[GivenFile], ImportRequest]
"""Some files, and the options that hold for them."""


def prepare_import(session: Session, *jobs: Job) -> Callable[[Command], Imported]:
    """Read the files, and return the write that imports them. It can be run more than once."""
    remembered = Remembered()
    with suppress(Unavailable):  # there may be no ledger yet; if it is more, the write says so
        remembered = session.read(Remembered.of)
    session.progress("Reading", 0, 0)
    files = [file for given, request in jobs for file in read(given, request, remembered)]

    def work(command: Command) -> Imported:
        command.view.progress("Comparing", 0, 0)
        plan = plan_import(list(map(_fresh, files)), command.view)
        count_rows(plan)
        refuse_if_bad(plan.files)
        return close_import(command, plan, store(command, plan))

    return work


def _fresh(file: FileOutcome) -> FileOutcome:
    """A copy that planning can write on."""
    reading = file.reading
    copy = replace(reading, problems=[*reading.problems], notices=[*reading.notices])
    return FileOutcome(copy, file.request, file.options, file.settings)
