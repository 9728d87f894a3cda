"""Write into a folder that may hold other people's files.

Every file of the site begins with a stamp that holds its own path. Only that stamp makes a file
ours to replace or remove. The manifest lists the files for whoever uploads them, and is never
believed: a lost, stale or forged one can neither cost a file nor keep an erased player's page.
"""

import re
import secrets
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

from ledger.errors import Refused
from projections.core.messages import Message

MANIFEST = "ratings-site.txt"

_COMMENTS = {
    ".html": "<!-- {} -->",
    ".svg": "<!-- {} -->",
    ".css": "/* {} */",
    ".js": "// {}",
    ".txt": "# {}",
}
_SIGNATURE = "Written by ratings-ledger, which will replace or remove it"
_STAMP = re.compile(r"\S+ Written by .+?, which will replace or remove it: (\S+)(?: -->| \*/)?")
"""Matches the stamps of earlier releases too, which called the program by another name."""
_DRAFT = re.compile(r"\.ratings-site\.[0-9a-f]{16}\.new")
_MOST_NAMED = 5


def _stamp(name: str) -> bytes:
    return _COMMENTS[PurePosixPath(name).suffix].format(f"{_SIGNATURE}: {name}").encode()


def _stamped_path(line: bytes | None) -> str | None:
    """Return the path that a file's first line holds, if the line is a stamp."""
    match = _STAMP.fullmatch((line or b"").decode("latin-1"))
    return match[1] if match else None


def _first_line(path: Path) -> bytes | None:
    """Return a file's first line, or None for anything but a plain file that can be read."""
    with suppress(OSError):
        if not path.is_symlink() and path.is_file():
            with path.open("rb") as file:
                return file.readline(400).rstrip()  # an upload may have changed the line ends
    return None


class Folder:
    """The folder of a site, which may have these subfolders. Its methods raise OSError."""

    def __init__(self, root: Path, subfolders: Collection[str]) -> None:
        self.root, self.subfolders = root, subfolders
        self._draft = root / f".ratings-site.{secrets.token_hex(8)}.new"

    def claim(self, names: Collection[str]) -> None:
        """Make room for these files, or refuse before anything is written."""
        if self.root.exists() and not self.root.is_dir():
            raise Refused(
                Message(
                    "site-folder-is-file",
                    "{folder} is a file: name a folder for the site.",
                    folder=str(self.root),
                )
            )
        parts = sorted({name.rpartition("/")[0] for name in names} - {""})
        taken = [part for part in parts if self._there(part) and not self._is_folder(part)]
        taken = taken or [n for n in (*names, MANIFEST) if self._there(n) and not self._ours(n)]
        if taken:
            listed = ", ".join([*taken[:_MOST_NAMED], "…"] if taken[_MOST_NAMED:] else taken)
            raise Refused(
                Message(
                    "site-files-in-the-way",
                    "Nothing was written: the site needs {files} in {folder}, and what is there "
                    "is not from {action:site}. Move that away, or name another folder.",
                    files=listed,
                    folder=str(self.root),
                )
            )
        for part in ("", *parts):
            (self.root / part).mkdir(parents=True, exist_ok=True)

    def write(self, name: str, text: str) -> bool:
        """Write a file whole, and return True. One that would not change is left as it is."""
        path, data = self.root / name, _stamp(name) + b"\n" + text.encode()
        with suppress(FileNotFoundError):
            if path.stat().st_size == len(data) and path.read_bytes() == data:
                return False
        try:
            with self._draft.open("xb") as draft:
                draft.write(data)
            self._draft.replace(path)
        except BaseException:
            self._draft.unlink(missing_ok=True)
            raise
        return True

    def finish(self, names: Collection[str]) -> list[str]:
        """List these as the site's files, and remove those of earlier builds."""
        self.write(MANIFEST, "".join(f"{name}\n" for name in sorted(names)))
        stale = [n for n in self._names() if n not in names and n != MANIFEST and self._ours(n)]
        for name in stale:
            (self.root / name).unlink()
        for path in self.root.iterdir():  # what a killed build was writing
            line = _first_line(path) if _DRAFT.fullmatch(path.name) else None
            if line is not None and (_stamped_path(line) or not path.stat().st_size):
                path.unlink()
        return sorted(stale)

    def _names(self) -> Iterator[str]:
        present = filter(self._is_folder, self.subfolders)
        for folder in (self.root, *(self.root / name for name in present)):
            for path in folder.iterdir():
                if path.suffix in _COMMENTS and path.name.isascii():
                    yield path.relative_to(self.root).as_posix()

    def _there(self, name: str) -> bool:
        return (self.root / name).is_symlink() or (self.root / name).exists()

    def _is_folder(self, name: str) -> bool:
        return (self.root / name).is_dir() and not (self.root / name).is_symlink()

    def _ours(self, name: str) -> bool:
        return _stamped_path(_first_line(self.root / name)) == name
