"""The sheets of an xlsx, xls or ods workbook, as rows of text."""

import json
import subprocess
import sys
import zipfile
from collections.abc import Iterator

from ledger.readers.parsing import limits, workbook_process
from ledger.readers.parsing.archives import extract
from ledger.readers.parsing.cells import quoted
from ledger.readers.parsing.delimited import CellRow
from ledger.readers.records import Unreadable

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_STRAY_CELLS = "delete any stray cells far from the table, or save the sheet as CSV"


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
        return b"opendocument.spreadsheet" in extract(archive, archive.getinfo("mimetype"))
    return "xl/workbook.xml" in names or "xl/workbook.bin" in names


def sheets(data: bytes) -> Iterator[tuple[str, list[CellRow]]]:
    """Each sheet's name and its rows, numbered as the spreadsheet shows them."""
    for sheet in map(json.loads, _converted(data).splitlines()):
        if workbook_process.CELL_LIMIT in sheet.get("fault", ""):
            raise limits.exceeded("a sheet", f"{limits.SHEET_CELLS:,} cells", _STRAY_CELLS)
        if "fault" in sheet:
            message = (
                f"the workbook cannot be opened ({quoted(sheet['fault'])}): "
                "save it again without a password, or as CSV"
            )
            raise Unreadable(message, cause="file")
        yield sheet["name"], list(enumerate(sheet["rows"], 1))


def _converted(data: bytes) -> bytes:
    # -P keeps this package's modules from shadowing the library's.
    script = [sys.executable, "-P", workbook_process.__file__]
    bounds = [str(limits.SHEET_CELLS), str(limits.WORKBOOK_MEMORY)]
    seconds = limits.WORKBOOK_SECONDS * (1 + len(data) / limits.MB)
    try:
        return subprocess.run(
            script + bounds, input=data, capture_output=True, check=True, timeout=seconds
        ).stdout
    except (subprocess.SubprocessError, OSError):
        message = (
            "the workbook is damaged, or a sheet is over the limit of "
            f"{limits.SHEET_CELLS:,} cells: open it and {_STRAY_CELLS}"
        )
        raise Unreadable(message, cause="limit") from None
