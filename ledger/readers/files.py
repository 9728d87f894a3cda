"""Read the files that an officer gives: open their containers, and find each one's reader."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ledger.readers.chess.pages import as_sheet, is_page, is_vega
from ledger.readers.locating import GivenFile, PathFilter, find_files, load, printable_name
from ledger.readers.parsing import archives, limits, workbooks
from ledger.readers.reader import Reader
from ledger.readers.records import Options, Problem, Reading, Unreadable
from ledger.readers.registry import readers
from ledger.readers.source import Source
from ledger.readers.unrecognised import hidden_sheet, passed_over, unrecognised
from ledger.text.wording import counted
from projections.core.messages import Message

__all__ = ["GivenFile", "read_files"]


def read_files(
    files: Sequence[GivenFile],
    options: Options,
    *,
    include: Sequence[str] = (),
    exclude: Sequence[str] = (),
    adjust: Callable[[str, str], Options] | None = None,
) -> Iterator[Reading]:
    """Yield a reading of each file, archive member and sheet, with whatever is wrong with it.

    `include` and `exclude` are globs on the path within a folder or zip; what they leave out is
    not opened and gives no reading. A file that is named needs no `include`.
    `adjust(source, sha256)` gives the options for one file, in place of `options`.
    A file in a folder or zip that holds no results gives an empty reading whose format is "".
    """
    chosen = PathFilter(include, exclude)
    opener = _Opener(readers(), chosen, adjust or (lambda _source, _sha256: options))
    all_found = find_files(files, chosen)
    for found in all_found:
        name, alone = printable_name(found.name), len(all_found) == 1
        file = _File(name, found.inner_path, found.named, alone=alone)
        try:
            data = load(found.content)
        except Unreadable as fault:
            yield file.refused(fault.problem)
        else:
            yield from opener.read(file, data, archives.Unpacker())


class _File(NamedTuple):
    name: str  # as cited
    inner_path: str  # what `include` and `exclude` are matched with
    named: bool  # by the officer, and not just met in a folder or an archive
    sha256: str = ""
    depth: int = 0  # how many archives it lies in
    alone: bool = False  # no other file was given

    def cited(self, reading: Reading, sheet: str = "") -> Reading:
        reading.file = f"{self.name}[{printable_name(sheet)}]" if sheet else self.name
        reading.source = self.name
        reading.sha256 = self.sha256
        return reading

    def refused(self, problem: Problem) -> Reading:
        return self.cited(Reading(problems=[problem], unreadable=True))


class _Opener:
    """Opens containers until it comes to something that a reader may take."""

    def __init__(
        self, known: Sequence[Reader], chosen: PathFilter, options: Callable[[str, str], Options]
    ) -> None:
        self._readers = known
        self._chosen = chosen
        self._options = options

    def read(self, file: _File, data: bytes, unpacker: archives.Unpacker) -> Iterator[Reading]:
        file = file._replace(sha256=file.sha256 or hashlib.sha256(data).hexdigest())
        try:
            if archives.is_gzip(data):
                yield from self.read(_deeper(file), unpacker.gunzip(data), unpacker)
            elif archives.is_zip(data):
                yield from self._zip(file, data, unpacker)
            elif workbooks.is_xls(data):
                yield from self._workbook(file, data, unpacker)
            else:
                options = self._options(file.name, file.sha256)
                source = Source(file.name, data, options, held=unpacker.held)
                # A wildcard names all the pages of a site, those without results too.
                named = file.named and (file.alone or not is_page(source))
                reading = self._take(source, unpacker)
                told = reading and (reading.events or reading.problems)
                if not told and is_page(source) and not is_vega(source):
                    reading = self._as_table(source, unpacker, named and not reading) or reading
                yield file.cited(reading or unrecognised(source, named))
        except Unreadable as fault:
            yield file.refused(fault.problem)

    def _zip(self, file: _File, data: bytes, unpacker: archives.Unpacker) -> Iterator[Reading]:
        archive = unpacker.open_zip(data)
        if workbooks.is_workbook(archive):
            yield from self._workbook(file, data, unpacker)
            return
        members = archives.members(archive)
        if not members or {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
            # An empty archive, or a document that is a zip only inside.
            yield file.cited(unrecognised(Source(file.name, data), file.named))
            return
        depth = _deeper(file).depth
        unpacker.held += len(data)
        for name, member in members:
            path = name if file.named else f"{file.inner_path}/{name}"
            if not self._chosen.takes(path):
                continue
            inner = _File(f"{file.name}/{printable_name(name)}", path, named=False, depth=depth)
            try:
                unpacker.check_room(member.file_size)
                yield from self.read(inner, archives.extract(archive, member), unpacker)
            except Unreadable as fault:
                yield inner.refused(fault.problem)
            if unpacker.spent:
                return

    def _workbook(self, file: _File, data: bytes, unpacker: archives.Unpacker) -> Iterator[Reading]:
        options = self._options(file.name, file.sha256)
        sheets = workbooks.sheets(data)
        unpacker.held += sum(sheet.size for sheet in sheets)
        taken: list[Reading] = []
        others: list[tuple[workbooks.Worksheet, Source]] = []
        for sheet in sheets:
            source = Source(
                file.name, b"", options, sheet=sheet, from_1904=sheet.from_1904, held=unpacker.held
            )
            if not sheet.hidden and (reading := self._take(source, unpacker)):
                taken.append(file.cited(reading, sheet.name))
            elif source.top:
                others.append((sheet, source))
        if not taken and not others:
            yield file.cited(unrecognised(Source(file.name, b""), file.named))
        yield from taken
        for sheet, source in others:
            if sheet.hidden:
                reading = hidden_sheet()
            else:
                reading = passed_over(source) if taken else unrecognised(source, file.named)
            yield file.cited(reading, sheet.name)

    def _as_table(self, page: Source, unpacker: archives.Unpacker, named: bool) -> Reading | None:
        """Read a page as the sheet that it was saved from.

        A web site's lists of entrants and standings look like sheets too. So unless the officer
        named the page, it is taken only for its games.
        """
        try:
            sheet = as_sheet(page)
        except Unreadable:
            if named:
                raise
            return None
        reading = self._take(sheet, unpacker)
        if not reading and named and any(len(cells) > 1 for _, cells in sheet.top):
            return unrecognised(sheet, named)
        if not reading or not (named or any(event.games for event in reading.events)):
            return None
        reading.encoding = page.encoding
        reading.notices = [*page.notices, *reading.notices]
        return reading

    def _take(self, source: Source, unpacker: archives.Unpacker) -> Reading | None:
        """Return the reading of the first reader that recognises the source."""
        for reader in self._readers:
            try:
                if not reader.recognise(source):
                    continue
                reading = reader.read(source)
            except Unreadable as fault:
                reading = Reading(problems=[fault.problem], unreadable=True)
            except Exception as error:
                # One file that trips a reader, a plug-in's above all, must not hide the others.
                message = Message(
                    "reader-failed",
                    "the {reader} reader failed on this file ({error}): "
                    "please report that, and leave the file out meanwhile",
                    reader=reader.name,
                    error=repr(error),
                )
                reading = Reading(problems=[Problem(0, "reader", message)])
            reading.format = reader.name
            unpacker.held += limits.kept_by(reading)
            if not (source.is_markup or reading.unreadable or reading.originals) and (
                source.head or source.is_sheet
            ):
                reading.row_texts = source.row_texts()
                unpacker.held += len(source.data)
            reading.encoding = source.encoding if source.head else ""
            reading.notices = list(dict.fromkeys([*source.notices, *reading.notices]))
            return reading
        return None


def _deeper(file: _File) -> _File:
    if file.depth >= limits.ARCHIVE_NESTING:
        limit = counted(limits.ARCHIVE_NESTING, "level")
        raise limits.exceeded("the nesting of archives", limit, "unpack it and import the folder")
    return file._replace(depth=file.depth + 1)
