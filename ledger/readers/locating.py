"""Find the files that an officer's paths, folders and wildcards stand for, and load them."""

import glob
import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from pathlib import Path, PurePath, PurePosixPath
from typing import NamedTuple, TypeGuard

from ledger.readers.parsing import archives, limits
from ledger.readers.records import Unreadable
from projections.core.messages import Message

GivenFile = str | Path | tuple[str, bytes]
"""A path, or a name with the file's bytes, as an upload has them.

A name with a "/" is that of a file in a folder: "./a.csv", "2022/b.csv".
"""

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


class FoundFile(NamedTuple):
    name: str  # as cited
    inner_path: str  # within the folder that was given; else the file's own name
    content: Path | bytes
    named: bool  # by the officer, and not just met in a folder


class PathFilter:
    """Chooses files by their path within a folder or zip.

    A pattern may match the whole path, or any run of its parts: `old`, `*.pgn` and `old/2019`
    all match `club/old/2019/may.pgn`. Case does not count, and `\\` is `/`, on every system.
    """

    def __init__(self, include: Sequence[str] = (), exclude: Sequence[str] = ()) -> None:
        self._include = list(map(_pattern, include))
        self._exclude = list(map(_pattern, exclude))

    def excludes(self, path: str) -> bool:
        return _matches(path, self._exclude)

    def takes(self, path: str) -> bool:
        """Whether to open this file. A zip is opened for the sake of its members."""
        wanted = not self._include or path.lower().endswith(".zip") or _matches(path, self._include)
        return wanted and not self.excludes(path)


def _pattern(written: str) -> str:
    return written.replace("\\", "/").casefold().removeprefix("./").strip("/").replace("**/", "*")


def _matches(path: str, patterns: Sequence[str]) -> bool:
    if not patterns:
        return False
    parts = path.casefold().split("/")
    runs = ["/".join(parts[a:b]) for a in range(len(parts)) for b in range(a + 1, len(parts) + 1)]
    return any(run == pattern or fnmatchcase(run, pattern) for pattern in patterns for run in runs)


def printable_name(name: str) -> str:
    """Remove from a file's or sheet's name stray bytes, and what a terminal would obey."""
    return _CONTROL.sub("\ufffd", re.sub("[\ud800-\udfff]", "\ufffd", name))


def path_order(path: PurePath) -> tuple[str, ...]:
    """Return a sort key that is the same on every system. Windows paths ignore case."""
    return path.parts


def find_files(files: Sequence[GivenFile], chosen: PathFilter) -> list[FoundFile]:
    """Return each file once, in order. Names that would clash are cited by their whole path."""
    found: dict[object, FoundFile] = {}
    uploaded = sorted((one for one in files if _is_from_folder(one)), key=_upload_order)
    for given in [*(one for one in files if not _is_from_folder(one)), *uploaded]:
        if isinstance(given, tuple):
            name, named = given[0].removeprefix("./"), "/" not in given[0]
            if named or not archives.is_clutter(name):
                found[given] = FoundFile(name, name, given[1], named)
            continue
        for path in _expand(Path(given)):
            inside = list(_files_in(path, set())) if os.path.isdir(path) else []  # noqa: PTH112
            for file in inside or [path]:
                named = file == path
                name = (path.name or str(path)) if named else file.relative_to(path).as_posix()
                found[os.path.realpath(file)] = FoundFile(name, name, file, named)
    # Counted before the choice, so that a file is cited alike whatever is chosen with it.
    times = Counter(file.name for file in found.values())
    return [
        file._replace(name=file.content.as_posix())
        if isinstance(file.content, Path) and times[file.name] > 1
        else file
        for file in found.values()
        if (not chosen.excludes(file.name) if file.named else chosen.takes(file.name))
    ]


def _is_from_folder(given: GivenFile) -> TypeGuard[tuple[str, bytes]]:
    return isinstance(given, tuple) and "/" in given[0]


def _upload_order(given: tuple[str, bytes]) -> tuple[str, ...]:
    return path_order(PurePosixPath(given[0]))


def _expand(path: Path) -> list[Path]:
    """Return what a wildcard stands for, which the shells of Windows leave to the program."""
    if os.path.lexists(path) or not re.search(r"[*?]", str(path)):
        return [path]
    pattern = str(path).replace("[", "[[]")  # brackets are common in names, and no wildcard here
    matches = map(Path, glob.glob(pattern, recursive=True))  # noqa: PTH207 (it may be absolute)
    kept = [match for match in matches if not archives.is_clutter(match.name)]
    return sorted(kept, key=path_order) or [path]


def _files_in(folder: Path, seen: set[Path]) -> Iterator[Path]:
    if folder.resolve() in seen:  # a link back up
        return
    seen.add(folder.resolve())
    try:
        entries = sorted(folder.iterdir(), key=path_order)
    except OSError:
        yield folder  # loading it says why it cannot be read
        return
    for entry in entries:
        if archives.is_clutter(entry.name):
            continue
        if os.path.isdir(entry):  # noqa: PTH112 (unlike Path.is_dir, it never raises)
            yield from _files_in(entry, seen)
        elif os.path.isfile(entry) or not os.path.exists(entry):  # noqa: PTH110, PTH113
            yield entry


def load(content: Path | bytes) -> bytes:
    """Return the bytes of a file. Raises Unreadable."""
    data = content if isinstance(content, bytes) else _read_path(content)
    if data is None or len(data) > limits.FILE_SIZE:
        raise limits.exceeded("the file", limits.megabytes(limits.FILE_SIZE), "split it")
    return data


def _read_path(path: Path) -> bytes | None:
    """Return a file's bytes; None for one that is known to be too large."""
    try:
        if path.is_dir():
            list(path.iterdir())
            message = Message("empty-folder", "the folder holds no files: check its name")
            raise Unreadable(message, cause="file")
        if path.stat().st_size > limits.FILE_SIZE:
            return None
        with path.open("rb") as stream:
            # A pipe states no size, so it is read up to the limit.
            return stream.read() if path.is_file() else stream.read(limits.FILE_SIZE + 1)
    except OSError as error:
        # Windows calls a name with a wildcard invalid, not missing.
        if isinstance(error, FileNotFoundError) or re.search(r"[*?]", path.name):
            message = Message("no-such-file", "there is no such file: check its name")
        else:
            message = Message(
                "file-not-opened",
                "the file cannot be opened ({reason}): check that you may read it",
                reason=error.strerror,
            )
        raise Unreadable(message, cause="file") from None
