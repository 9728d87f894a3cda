"""A file that has left a followed folder is taken as a version of it with no rows."""

from collections.abc import Iterator, Sequence

from ledger.importing.past import PastImports
from ledger.importing.plan import FileOutcome, PlannedRecord, PoolPlan
from ledger.readers.locating import PathFilter
from ledger.readers.records import Notice, Reading
from ledger.views.view import View
from projections.core.messages import Message

_MISSING = Message("file-gone", "the file is no longer in its folder")


def missing_files(
    files: Sequence[FileOutcome], past: PastImports, view: View
) -> Iterator[FileOutcome]:
    """A folder with no results left in it is likelier out of reach than emptied."""
    present = {file.reading.source for file in files}
    folders = {
        added.name: file.request
        for file in files
        if (added := file.request.added) and file.request.followed and file.reading.format
        if added.kind == "folder"
    }
    for name, request in folders.items():
        chosen = PathFilter(request.include, request.exclude)
        for last in past.files_of_folder(name):
            path = last.source.removeprefix(f"{name}/")
            if last.source not in present and chosen.takes(path) and last.pool in view.pools:
                reading = Reading(file=path, source=last.source, format=last.format)
                reading.notices.append(Notice(0, _MISSING))
                yield FileOutcome(reading, request, names=[last.source], pool=view.pools[last.pool])


def is_missing(file: FileOutcome) -> bool:
    return bool(file.reading.format) and not file.reading.sha256


def drop_moved(plan: PoolPlan) -> None:
    """Leave out the missing files that have lost nothing. A row is gone from one file only."""
    told: set[PlannedRecord] = set()
    for file in sorted(plan.gone, key=is_missing):
        if gone := [one for one in plan.gone.pop(file) if one not in told]:
            plan.gone[file] = gone
            told.update(gone)
    plan.files = [file for file in plan.files if file in plan.gone or not is_missing(file)]
