"""Draft files, which take a file's name only once they are whole."""

import glob
import os
import secrets
from contextlib import suppress
from pathlib import Path

PRIVATE = 0o600
"""The mode of a new file that holds a whole ledger."""


def draft_of(path: Path) -> Path:
    """A new hidden name in the same folder, so that it can take the file's place in one step."""
    return path.with_name(f".{path.name}.{secrets.token_hex(4)}.new")


def sweep_drafts(path: Path) -> None:
    """Remove what killed commands left of a file. It holds names, which may have to be erased."""
    with suppress(OSError):
        for draft in path.parent.glob(f".{glob.escape(path.name)}.{'[0-9a-f]' * 8}.new*"):
            with suppress(OSError):
                draft.unlink()


def sync_folder(folder: Path) -> None:
    """Make a new name outlive a power cut, where the system lets a folder be opened."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
