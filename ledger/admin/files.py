"""Writing a file whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ledger.errors import Refused, Unavailable
from ledger.store.drafts import draft_of, sync_folder


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives a path to write. Only when all has gone well does it take the place of the old file."""
    path = Path(os.path.realpath(path))
    try:
        if path.exists() and not path.is_file():
            raise Refused(f"{path} is not a file: name one.")
        if path.exists() and not os.access(path, os.W_OK):
            raise Refused(f"{path} is read-only: name another file.")
        draft = draft_of(path)
        try:
            draft.touch()
            if path.exists():  # a file that was kept private stays so
                with suppress(OSError):
                    shutil.copymode(path, draft)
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
            f"{path} cannot be written ({error.strerror}): any older file there is as it was."
        ) from None


def refuse_unless_replaceable(path: Path, start: bytes, kind: str) -> None:
    """A slip in a file's name must not cost an officer their spreadsheet."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                found = file.read(len(start))
            if found and found != start:
                raise Refused(f"{path} exists and is not {kind}: name another file.")
