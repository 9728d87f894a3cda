"""How much the readers take. Each limit is far above real use; docs/formats/README.md has them."""

from ledger.readers.records import Reading, Unreadable
from projections.core.messages import Message, fragment

MB = 1_000_000

FILE_SIZE = 300 * MB  # with the archives that it lies in
UNPACKED_SIZE = 1000 * MB  # of one file given, with all that is packed inside it
READING_MEMORY = 600 * MB  # see `MemoryBudget`
LINES = 20_000_000
LINE_LENGTH = 10 * MB
ROW_LENGTH = 200_000  # characters in a row of a table
COLUMNS = 2_000
BAD_ROWS = 200_000
XML_DEPTH = 100
XML_ELEMENTS = 1_000_000
ARCHIVE_MEMBERS = 50_000
ARCHIVE_NESTING = 4
SHEET_CELLS = 5_000_000  # rows times columns, up to the last cell in use
WORKBOOK_SIZE = 50 * MB
WORKBOOK_TEXT = 60 * MB  # in all the cells of all its sheets
WORKBOOK_MEMORY = 550 * MB
WORKBOOK_SECONDS = 20  # to open one, and as much again for each MB of it

# What one of each takes in memory, in bytes, beside its text.
GAME_SIZE = 184
ROW_SIZE = 700  # a record with a dictionary of fields
PERSON_SIZE = 300
EVENT_SIZE = 1300
VALUE_SIZE = 130  # a text that rows do not share, with its place in a tuple or dictionary
MESSAGE_SIZE = 1200
ELEMENT_SIZE = 330


class MemoryBudget:
    """Adds up what reading one file keeps in memory, and refuses the file before that is too much.

    Size alone does not tell: a short row can bring two new players and an event, or nothing new.
    """

    def __init__(self, spent: int = 0) -> None:
        self._spent = spent

    def spend(self, size: int, line: int = 0) -> None:
        """Count so many bytes more. Raises Unreadable."""
        self._spent += size
        if self._spent > READING_MEMORY:
            limit = megabytes(READING_MEMORY)
            raise exceeded("the memory needed to read the file", limit, "split it", line)


def kept_by(reading: Reading) -> int:
    """Return about how many bytes of memory a reading takes."""
    messages = len(reading.problems) + len(reading.notices) + len(reading.doubts)
    return (
        sum(EVENT_SIZE + len(e.games) * GAME_SIZE + len(e.rows) * ROW_SIZE for e in reading.events)
        + len(reading.players) * ROW_SIZE
        + messages * MESSAGE_SIZE
        + sum(map(len, reading.originals.values()))
    )


def exceeded(what: str, limit: str, way_out: str, line: int = 0) -> Unreadable:
    """Return the refusal of a file that is over a limit. `what` and `way_out` are literals."""
    message = Message(
        "over-limit",
        "{what} is over the limit of {limit}: {way_out}",
        what=fragment(what),
        limit=limit,
        way_out=fragment(way_out),
    )
    return Unreadable(message, line, "limit")


def megabytes(size: int) -> str:
    return f"{size / MB:,g} MB"
