"""Writing a file whole or not at all, and never over someone's work."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path

from ledger.errors import Refused, Unavailable
from ledger.store.drafts import PRIVATE, draft_of, sync_folder
from projections.core.messages import Message

_SECOND = 10**9


@contextmanager
def replacing(path: Path, at_most: int | None = None) -> Iterator[Path]:
    """Give a path to write. Only when all has gone well does it take the place of the old file.

    The file keeps its mode. With `at_most`, it is no more open than that, and a new one is 600.
    """
    path = Path(os.path.realpath(path))
    try:
        if path.exists() and not path.is_file():
            raise refusal("not-a-file", "{file} is not a file: name one.", path)
        if path.exists() and not os.access(path, os.W_OK):
            raise refusal("read-only", "{file} is read-only: name another file.", path)
        draft = draft_of(path)
        try:
            draft.touch(PRIVATE if at_most is not None or path.exists() else 0o666)
            with suppress(OSError):
                allowed = 0o777 if at_most is None else at_most | PRIVATE
                draft.chmod(path.stat().st_mode & allowed)
            yield draft
            with draft.open("rb+") as written:
                os.fsync(written.fileno())
            draft.replace(path)
            sync_folder(path.parent)
        finally:
            with suppress(OSError):
                draft.unlink()
    except OSError as error:
        raise Unavailable(
            Message(
                "cannot-write",
                "{file} cannot be written ({cause}): any older file there is as it was.",
                file=str(path),
                cause=error.strerror,
            )
        ) from None


def refusal(code: str, template: str, path: Path, **values: object) -> Refused:
    """A refusal in which `{file}` is this path."""
    return Refused(Message(code, template, file=str(path), field="file", **values))


def first_bytes(path: Path, count: int) -> bytes:
    """The start of a file; nothing if it is absent or cannot be read."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(count)
    return b""


def refuse_unless_replaceable(path: Path, start: bytes, kind: str) -> None:
    """Refuse a file that is of another kind, by its first bytes."""
    if first_bytes(path, len(start)) not in (b"", start):
        template = "{file} exists and is not {kind}: name another file."
        raise refusal("file-exists", template, path, kind=kind)


def write_output(path: Path, content: bytes) -> None:
    """Write a file that a person may go on to edit. It replaces only one that nobody has.

    A CSV file has no room for a mark. So the fraction of a second in the file's time is set from
    its content: saving it in any other program breaks the match.
    """
    if first_bytes(path, 1):
        old = path.read_bytes()
        if old != content and path.stat().st_mtime_ns % _SECOND != _mark(old):
            raise refusal(
                "file-exists",
                "{file} exists and is not as this program wrote it, so it may hold your work: "
                "name another file, or delete it first.",
                path,
            )
    with replacing(path) as draft:
        draft.write_bytes(content)
        marked = time.time_ns() // _SECOND * _SECOND + _mark(content)
        with suppress(OSError):
            os.utime(draft, ns=(marked, marked))


def _mark(content: bytes) -> int:
    """In nanoseconds, and whole microseconds, which Windows keeps too. It is never 0."""
    return (int.from_bytes(sha256(content).digest()) % 999_999 + 1) * 1000
