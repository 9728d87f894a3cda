"""Writing a file whole or not at all."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ledger.errors import Refused, Unavailable


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives a path to write. Only when all has gone well does it take the place of the old file."""
    path = path.resolve()
    if path.exists() and not path.is_file():
        raise Refused(f"{path} is not a file: name one.")
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}.new")
    try:
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.replace(path)
    except OSError as error:
        raise Unavailable(
            f"{path} cannot be written ({error.strerror}): any older file there is as it was."
        ) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def refuse_unless_replaceable(path: Path, start: bytes, kind: str) -> None:
    """A slip in a file's name must not cost an officer their spreadsheet."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                found = file.read(len(start))
            if found and found != start:
                raise Refused(f"{path} exists and is not {kind}: name another file.")
