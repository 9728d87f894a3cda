"""Read the sheets of an xlsx, xls or ods workbook as rows of text."""

import json
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain

from ledger.readers.parsing import limits, workbook_process
from ledger.readers.parsing.archives import extract
from ledger.readers.parsing.cells import quoted
from ledger.readers.parsing.delimited import CellRow
from ledger.readers.records import Unreadable
from projections.core.messages import Message, fragment

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_STRAY_CELLS = "delete any stray cells far from the table, or save the sheet as CSV"


@dataclass
class Worksheet:
    """Goes through a sheet's rows, numbered as the spreadsheet shows them, as often as asked."""

    name: str
    hidden: bool
    from_1904: bool  # the workbook counts its days from that year
    packed: list[bytes] = field(default_factory=list)  # as JSON, which takes a tenth of the room

    def __iter__(self) -> Iterator[CellRow]:
        return enumerate(chain.from_iterable(map(json.loads, self.packed)), 1)

    @property
    def size(self) -> int:
        return sum(map(len, self.packed))


def is_xls(data: bytes) -> bool:
    """Word files have the same wrapping, so look for the name of a workbook's stream."""
    streams = ("Workbook", "Book\0", "EncryptedPackage")
    return data.startswith(_COMPOUND_FILE) and any(
        name.encode("utf-16-le") in data for name in streams
    )


def is_workbook(archive: zipfile.ZipFile) -> bool:
    """Whether a zip is an xlsx or ods file."""
    names = archive.namelist()
    if "mimetype" in names:
        with_kind = archive.getinfo("mimetype")
        return with_kind.file_size < 200 and b"document.spreadsheet" in extract(archive, with_kind)
    return "xl/workbook.xml" in names or "xl/workbook.bin" in names


def sheets(data: bytes) -> list[Worksheet]:
    """Return the sheets of a workbook. Raises Unreadable."""
    found: list[Worksheet] = []
    for line in _converted(data).splitlines():
        if line.startswith(b"["):
            found[-1].packed.append(line)
        elif "fault" not in (about := json.loads(line)):
            found.append(Worksheet(**about))
        elif workbook_process.CELL_LIMIT in about["fault"]:
            raise limits.exceeded("a sheet", _largest(), _STRAY_CELLS)
        else:
            message = Message(
                "workbook-not-opened",
                "the workbook cannot be opened ({reason}): "
                "save it again without a password, or as CSV",
                reason=quoted(about["fault"]),
            )
            raise Unreadable(message, cause="file")
    return found


def _largest() -> str:
    return fragment(
        "{cells:,} cells or {size} of text",
        cells=limits.SHEET_CELLS,
        size=limits.megabytes(limits.WORKBOOK_TEXT),
    )


def _converted(data: bytes) -> bytes:
    if len(data) > limits.WORKBOOK_SIZE:
        raise limits.exceeded("the workbook", limits.megabytes(limits.WORKBOOK_SIZE), _STRAY_CELLS)
    # -P keeps this package's modules from shadowing the library's.
    script = [sys.executable, "-P", workbook_process.__file__]
    script += map(str, (limits.SHEET_CELLS, limits.WORKBOOK_TEXT, limits.WORKBOOK_MEMORY))
    seconds = limits.WORKBOOK_SECONDS * (1 + len(data) / limits.MB)
    try:
        return subprocess.run(
            script, input=data, capture_output=True, check=True, timeout=seconds
        ).stdout
    except (subprocess.SubprocessError, OSError):
        message = Message(
            "workbook-damaged",
            "the workbook is damaged, or a sheet is over the limit of {limit}: "
            "open it and {way_out}",
            limit=_largest(),
            way_out=fragment(_STRAY_CELLS),
        )
        raise Unreadable(message, cause="limit") from None
