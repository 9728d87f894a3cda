"""Unpack zip and gzip, within the limits."""

import gzip
import io
import lzma
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import PurePosixPath

from ledger.readers.parsing import limits
from ledger.readers.records import Unreadable
from ledger.text.wording import counted
from projections.core.messages import Message

_FAULTS = (OSError, EOFError, ValueError, zlib.error, lzma.LZMAError, zipfile.BadZipFile)
_PIECE = 1 << 22
_ENCRYPTED, _UTF8_NAME = 1, 1 << 11  # flags of a zip's member


def is_gzip(data: bytes) -> bool:
    return data.startswith(b"\x1f\x8b")


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def is_clutter(path: str) -> bool:
    """Whether this is hidden, Office's lock file, or what macOS and Windows leave in folders."""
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
        self._is_full = False
        self.held = 0
        """The memory that its open archives take, and what has been read from them."""

    @property
    def spent(self) -> bool:
        """Whether a limit has refused the rest."""
        return (
            self._bytes > limits.UNPACKED_SIZE
            or self._members > limits.ARCHIVE_MEMBERS
            or self._is_full
        )

    def gunzip(self, data: bytes) -> bytes:
        self.held += len(data)
        whole = io.BytesIO()
        with _unpacking(), gzip.GzipFile(fileobj=io.BytesIO(data)) as stream:
            while piece := stream.read(_PIECE):
                self._spend(len(piece))
                self.check_room(whole.tell() + len(piece))
                whole.write(piece)
        return whole.getvalue()

    def open_zip(self, data: bytes) -> zipfile.ZipFile:
        """Open a zip. `zipfile` gives no more than a member's stated size, so that is counted."""
        self._members += data.count(b"PK\x01\x02")  # before `zipfile` lists them all in memory
        if self._members > limits.ARCHIVE_MEMBERS:
            limit = counted(limits.ARCHIVE_MEMBERS, "file")
            raise limits.exceeded("the archive", limit, "unpack it and import the folder")
        with _unpacking():
            archive = zipfile.ZipFile(io.BytesIO(data))
        self._spend(sum(member.file_size for member in archive.infolist()))
        return archive

    def _spend(self, size: int) -> None:
        self._bytes += size
        if self._bytes > limits.UNPACKED_SIZE:
            limit = limits.megabytes(limits.UNPACKED_SIZE)
            raise limits.exceeded("the unpacked size", limit, "split it into smaller files")

    def check_room(self, size: int) -> None:
        """Refuse to unpack a file that is too large, alone or beside what is held."""
        way_out = "unpack it and import the folder"
        if size > limits.FILE_SIZE:
            raise limits.exceeded("the file", limits.megabytes(limits.FILE_SIZE), "split it")
        if self.held + size > limits.READING_MEMORY:
            self._is_full = True
            limit = limits.megabytes(limits.READING_MEMORY)
            raise limits.exceeded("the memory needed to read the archive", limit, way_out)


def members(archive: zipfile.ZipFile) -> list[tuple[str, zipfile.ZipInfo]]:
    """Return the files of an archive with their paths, in the order of a folder."""
    named = [(_path(member), member) for member in archive.infolist()]
    files = [(name, member) for name, member in named if not name.endswith("/")]
    kept = (file for file in files if not is_clutter(file[0]))
    return sorted(kept, key=lambda file: file[0].split("/"))


def _path(member: zipfile.ZipInfo) -> str:
    name = member.filename
    if not member.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):  # macOS writes UTF-8 and does not say so
            name = name.encode("cp437").decode()
    return name.replace("\\", "/")


def extract(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.flag_bits & _ENCRYPTED:
        message = Message(
            "archive-password", "the archive has a password: unpack it and import the folder"
        )
        raise Unreadable(message, cause="file")
    whole = io.BytesIO()
    with _unpacking(), archive.open(member) as stream:
        while piece := stream.read(_PIECE):  # at one go, it would be held twice
            whole.write(piece)
    return whole.getvalue()


@contextmanager
def _unpacking() -> Iterator[None]:
    try:
        yield
    except (*_FAULTS, NotImplementedError, OverflowError) as error:
        message = Message(
            "archive-damaged",
            "the archive cannot be unpacked ({reason}): pack it again, or get another copy",
            reason=str(error),
        )
        raise Unreadable(message, cause="file") from None
