"""What to say of a file that no reader takes."""

from ledger.readers.records import Notice, Problem, Reading
from ledger.readers.source import Source


def unrecognised(source: Source, given: bool) -> Reading:
    message = "the format is not recognised: `ratings formats` lists those that are"
    if given:
        return Reading(problems=[Problem(0, "format", message)])
    return Reading(notices=[Notice(0, message)])
