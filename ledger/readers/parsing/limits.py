"""How much the readers take. Each limit is far above real use; docs/formats/README.md has them."""

from ledger.readers.records import Unreadable

MB = 1_000_000

FILE_SIZE = 1000 * MB
UNPACKED_SIZE = 1000 * MB  # of one file given, with all that is packed inside it
LINE_LENGTH = 10 * MB
XML_DEPTH = 100
XML_ELEMENTS = 5_000_000
ARCHIVE_MEMBERS = 50_000
ARCHIVE_NESTING = 4
SHEET_CELLS = 30_000_000  # rows times columns, up to the last cell in use
WORKBOOK_MEMORY = 4000 * MB
WORKBOOK_SECONDS = 20  # to open one, and as much again for each MB of it


def exceeded(what: str, limit: str, way_out: str, line: int = 0) -> Unreadable:
    """The one wording of a refusal at a limit."""
    return Unreadable(f"{what} is over the limit of {limit}: {way_out}", line, "limit")


def megabytes(size: int) -> str:
    return f"{size / MB:,g} MB"
