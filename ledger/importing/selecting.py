"""Stage 2: keep the events of the speed that was asked for. Paths are chosen before reading."""

from collections import defaultdict
from collections.abc import Sequence

from ledger.importing.plan import FileOutcome
from ledger.readers.records import EventRecord
from ledger.text.names import title_key
from ledger.text.titles import speed_of
from projections.core.messages import fragment


def select(files: Sequence[FileOutcome]) -> list[str]:
    """Take the other events out of their files, and return their titles, each with its speed."""
    timed: dict[tuple[str, str], set[str]] = defaultdict(set)
    chosen = [file for file in files if file.request.speed]
    for file in chosen:
        for event in file.reading.events:
            if event.speed and event.name:
                timed[file.folder, title_key(event.name)].add(event.speed)

    def speed(file: FileOutcome, event: EventRecord) -> str:
        """A time control beats a title, also that of another file of the tournament."""
        beside = timed.get((file.folder, title_key(event.name)), ())
        return event.speed or (min(beside) if len(beside) == 1 else speed_of(event.name))

    left_out: dict[str, None] = {}
    for file in chosen:
        reading, kept = file.reading, []
        for event in reading.events:
            if (found := speed(file, event)) == file.request.speed:
                kept.append(event)
            else:
                name = event.name or fragment("loose games")
                its = found or fragment("speed not known")
                left_out[fragment("{name} ({speed})", name=name, speed=its)] = None
        file.left_out, reading.events = len(reading.events) - len(kept), kept
    _forget_their_faults(chosen)
    return list(left_out)


def _forget_their_faults(files: Sequence[FileOutcome]) -> None:
    """What is wrong in a file, or a folder, that is left out whole must not stop the rest."""
    wanted = {file.folder for file in files if file.reading.events}
    unwanted = {file.folder for file in files if file.left_out} - wanted
    for file in files:
        reading = file.reading
        if not (reading.events or reading.players) and (
            file.left_out or (file.folder and file.folder in unwanted)
        ):
            reading.problems, reading.notices, reading.doubts = [], [], []
            reading.pending, reading.unreadable = 0, False
