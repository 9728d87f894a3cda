"""From the paths that an officer gives to a reading of each file in them."""

import gc
import hashlib
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from ledger.readers.parsing import archives, limits, workbooks
from ledger.readers.reader import Reader
from ledger.readers.records import Options, Problem, Reading, Unreadable
from ledger.readers.registry import readers
from ledger.readers.source import Source
from ledger.readers.unrecognised import passed_over, unrecognised


class _File(NamedTuple):
    name: str  # as cited
    given: bool  # named by the officer, and not just met in a folder or an archive
    sha256: str = ""
    depth: int = 0

    def cited(self, reading: Reading, sheet: str = "") -> Reading:
        reading.file = f"{self.name}[{sheet}]" if sheet else self.name
        reading.source = self.name
        reading.sha256 = self.sha256
        return reading

    def refused(self, problem: Problem) -> Reading:
        return self.cited(Reading(problems=[problem], unreadable=True))


def read_files(paths: Sequence[str | Path], options: Options) -> Iterator[Reading]:
    """A reading of each file, archive member and sheet, with whatever is wrong with it."""
    opener = _Opener(readers(), options)
    for name, path, given in _walk([Path(path) for path in paths]):
        file = _File(os.fsencode(name).decode(errors="replace"), given)
        try:
            data = _load(path)
        except Unreadable as fault:
            yield file.refused(fault.problem)
        else:
            yield from opener.read(file, data, archives.Unpacker())


def _walk(paths: Sequence[Path]) -> Iterator[tuple[str, Path, bool]]:
    """(name as cited, path, whether given directly). Names that would clash are cited in full."""
    found: list[tuple[str, Path, bool]] = []
    for path in paths:
        inside = list(_files_in(path, set())) if os.path.isdir(path) else []  # noqa: PTH112
        found += [(file.relative_to(path).as_posix(), file, file == path) for file in inside]
        if not inside:
            found.append((path.name or str(path), path, True))
    once = {os.path.realpath(path): (name, path, given) for name, path, given in found}
    times = Counter(name for name, _, _ in once.values())
    for name, path, given in once.values():
        yield (name if times[name] == 1 and name != "." else path.as_posix()), path, given


def _files_in(folder: Path, seen: set[Path]) -> Iterator[Path]:
    if folder.resolve() in seen:  # a link back up
        return
    seen.add(folder.resolve())
    try:
        entries = sorted(folder.iterdir())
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


def _load(path: Path) -> bytes:
    try:
        if path.is_dir():
            list(path.iterdir())
            raise Unreadable("the folder holds no files: check its name", cause="file")
        if path.stat().st_size <= limits.FILE_SIZE:
            with path.open("rb") as stream:
                # A pipe states no size, so it is read up to the limit.
                data = stream.read() if path.is_file() else stream.read(limits.FILE_SIZE + 1)
            if len(data) <= limits.FILE_SIZE:
                return data
    except FileNotFoundError:
        raise Unreadable("there is no such file: check its name", cause="file") from None
    except OSError as error:
        message = f"the file cannot be opened ({error.strerror}): check that you may read it"
        raise Unreadable(message, cause="file") from None
    raise limits.exceeded("the file", limits.megabytes(limits.FILE_SIZE), "split it")


class _Opener:
    """Opens containers until it comes to something that a reader may take."""

    def __init__(self, known: Sequence[Reader], options: Options) -> None:
        self._readers = known
        self._options = options

    def read(self, file: _File, data: bytes, unpacker: archives.Unpacker) -> Iterator[Reading]:
        file = file._replace(sha256=file.sha256 or hashlib.sha256(data).hexdigest())
        try:
            if archives.is_gzip(data):
                yield from self.read(_deeper(file), unpacker.gunzip(data), unpacker)
            elif archives.is_zip(data):
                yield from self._zip(file, data, unpacker)
            elif workbooks.is_xls(data):
                yield from self._workbook(file, data)
            else:
                source = Source(file.name, data, self._options)
                yield file.cited(self._take(source) or unrecognised(source, file.given))
        except Unreadable as fault:
            yield file.refused(fault.problem)

    def _zip(self, file: _File, data: bytes, unpacker: archives.Unpacker) -> Iterator[Reading]:
        archive = unpacker.open_zip(data)
        if workbooks.is_workbook(archive):
            yield from self._workbook(file, data)
            return
        members = archives.members(archive)
        if not members or {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
            # An empty archive, or a document that is a zip only inside.
            yield file.cited(unrecognised(Source(file.name, data), file.given))
            return
        depth = _deeper(file).depth
        for name, member in members:
            inner = _File(f"{file.name}/{name}", False, depth=depth)
            try:
                yield from self.read(inner, archives.extract(archive, member), unpacker)
            except Unreadable as fault:
                yield inner.refused(fault.problem)
            if unpacker.spent:
                return

    def _workbook(self, file: _File, data: bytes) -> Iterator[Reading]:
        taken: list[Reading] = []
        others: dict[str, Source] = {}
        for sheet, rows in workbooks.sheets(data):
            source = Source(file.name, b"", self._options, sheet=rows)
            if reading := self._take(source):
                taken.append(file.cited(reading, sheet))
            elif source.top:
                others[sheet] = source
        if not taken and not others:
            yield file.cited(unrecognised(Source(file.name, b""), file.given))
        yield from taken
        for sheet, source in others.items():
            reading = passed_over(source) if taken else unrecognised(source, file.given)
            yield file.cited(reading, sheet)

    def _take(self, source: Source) -> Reading | None:
        """The reading of the first reader that recognises the source."""
        for reader in self._readers:
            try:
                if not reader.recognise(source):
                    continue
                with _without_collection():
                    reading = reader.read(source)
            except Unreadable as fault:
                reading = Reading(problems=[fault.problem], unreadable=True)
            except Exception as error:
                # One file that trips a reader, a plug-in's above all, must not hide the others.
                message = (
                    f"the {reader.name} reader failed on this file ({error!r}): "
                    "please report that, and leave the file out meanwhile"
                )
                reading = Reading(problems=[Problem(0, "reader", message)])
            reading.format = reader.name
            reading.encoding = source.encoding if source.head else ""
            reading.notices = list(dict.fromkeys([*source.notices, *reading.notices]))
            return reading
        return None


@contextmanager
def _without_collection() -> Iterator[None]:
    """Records hold no cycles, and searching them for some takes a quarter of a long reading."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def _deeper(file: _File) -> _File:
    if file.depth >= limits.ARCHIVE_NESTING:
        limit = f"{limits.ARCHIVE_NESTING} levels"
        raise limits.exceeded("the nesting of archives", limit, "unpack it and import the folder")
    return file._replace(depth=file.depth + 1)
