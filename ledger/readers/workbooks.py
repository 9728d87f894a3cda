"""The sheets of an xlsx, xls or ods workbook, as rows of text."""

import datetime as dt
import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal

from ledger.readers.delimited import Row
from ledger.readers.records import Unreadable

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"


def is_xls(data: bytes) -> bool:
    """Word files have the same wrapping, so look for the name of a workbook's stream."""
    streams = ("Workbook", "Book\0", "EncryptedPackage")
    return data.startswith(_COMPOUND_FILE) and any(
        name.encode("utf-16-le") in data for name in streams
    )


def is_workbook(archive: zipfile.ZipFile) -> bool:
    """Whether a zip is an xlsx or ods file."""
    from ledger.readers.archives import extract

    names = archive.namelist()
    if "mimetype" in names:
        return b"opendocument.spreadsheet" in extract(archive, archive.getinfo("mimetype"))
    return "xl/workbook.xml" in names or "xl/workbook.bin" in names


def sheets(data: bytes) -> Iterator[tuple[str, list[Row]]]:
    """Each sheet's name and its rows that hold anything, numbered as the spreadsheet shows."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum

    with _opening():
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    for about in workbook.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        with _opening():
            grid = workbook.get_sheet_by_name(about.name).to_python(skip_empty_area=False)
        yield about.name, [(line, list(map(_text, cells))) for line, cells in enumerate(grid, 1)]


@contextmanager
def _opening() -> Iterator[None]:
    try:
        yield
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic of the library's Rust is no Exception
        message = (
            f"the workbook cannot be opened ({error}): save it again without a password, or as CSV"
        )
        raise Unreadable(message, cause="file") from None


def _text(cell: object) -> str:
    if isinstance(cell, str):
        return cell
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    if isinstance(cell, float):
        # A spreadsheet shows 15 digits; what lies beyond them is binary noise.
        return str(int(cell)) if cell.is_integer() else f"{Decimal(f'{cell:.15g}'):f}"
    if isinstance(cell, dt.datetime):
        return cell.isoformat(" ", "seconds").removesuffix(" 00:00:00")
    if isinstance(cell, dt.time):
        return cell.isoformat("seconds")
    return str(cell)
