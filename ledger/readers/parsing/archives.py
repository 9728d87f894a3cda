"""Unpacking zip and gzip, within the limits."""

import gzip
import io
import lzma
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePosixPath

from ledger.readers.parsing import limits
from ledger.readers.records import Unreadable

_FAULTS = (OSError, EOFError, ValueError, zlib.error, lzma.LZMAError, zipfile.BadZipFile)
_PIECE = 1 << 22


def is_gzip(data: bytes) -> bool:
    return data.startswith(b"\x1f\x8b")


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def is_clutter(path: str) -> bool:
    """Hidden files, Office's lock files, and what macOS and Windows leave in folders."""
    return any(
        (part.startswith((".", "~$")) and part != "..")
        or part.lower() in ("__macosx", "thumbs.db", "desktop.ini")
        for part in PurePosixPath(path).parts
    )


class Unpacker:
    """Unpacks all that one file holds, at any depth, against one allowance."""

    def __init__(self) -> None:
        self._bytes = 0
        self._members = 0

    @property
    def spent(self) -> bool:
        return self._bytes > limits.UNPACKED_SIZE or self._members > limits.ARCHIVE_MEMBERS

    def gunzip(self, data: bytes) -> bytes:
        whole = io.BytesIO()
        with _unpacking(), gzip.GzipFile(fileobj=io.BytesIO(data)) as stream:
            while piece := stream.read(_PIECE):
                self._spend(len(piece))
                whole.write(piece)
        return whole.getvalue()

    def open_zip(self, data: bytes) -> zipfile.ZipFile:
        """`zipfile` gives no more than a member's stated size, so the sizes can be trusted."""
        with _unpacking():
            archive = zipfile.ZipFile(io.BytesIO(data))
        self._members += len(archive.infolist())
        if self._members > limits.ARCHIVE_MEMBERS:
            limit = f"{limits.ARCHIVE_MEMBERS:,} files"
            raise limits.exceeded("the archive", limit, "unpack it and import the folder")
        self._spend(sum(member.file_size for member in archive.infolist()))
        return archive

    def _spend(self, size: int) -> None:
        self._bytes += size
        if self._bytes > limits.UNPACKED_SIZE:
            limit = limits.megabytes(limits.UNPACKED_SIZE)
            raise limits.exceeded("the unpacked size", limit, "split it into smaller files")


def members(archive: zipfile.ZipFile) -> list[tuple[str, zipfile.ZipInfo]]:
    """The files of an archive with their paths, in the order of a folder."""
    named = [(member.filename.replace("\\", "/"), member) for member in archive.infolist()]
    files = [(name, member) for name, member in named if not name.endswith("/")]
    return sorted((file for file in files if not is_clutter(file[0])), key=lambda file: file[0])


def extract(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.flag_bits & 1:
        raise Unreadable("the archive has a password: unpack it and import the folder", 0, "file")
    with _unpacking(), archive.open(member) as stream:
        return stream.read(member.file_size + 1)


@contextmanager
def _unpacking() -> Iterator[None]:
    try:
        yield
    except (*_FAULTS, NotImplementedError, OverflowError) as error:
        message = f"the archive cannot be unpacked ({error}): pack it again, or get another copy"
        raise Unreadable(message, cause="file") from None
