"""Whether a file, byte for byte, has been imported before."""

from collections import defaultdict
from collections.abc import Callable
from functools import cached_property

from ledger.readers.records import Reading
from ledger.store.facts import FilesImported, ImportedFile
from ledger.views.view import View


class PastImports:
    def __init__(self, view: View) -> None:
        self._view = view

    @cached_property
    def _by_hash(self) -> dict[str, list[tuple[int, ImportedFile]]]:
        found = defaultdict(list)
        for entry, imported in self._view.facts_for("imports", FilesImported):
            for file in imported.files:
                found[file.sha256].append((entry.decision, file))
        return found

    @cached_property
    def _newest(self) -> dict[tuple[str, str], tuple[int, str]]:
        """By pool and source: the version whose first standing import is the latest."""
        firsts: dict[tuple[str, str, str], int] = {}
        for digest, imports in self._by_hash.items():
            for decision, file in imports:
                # With nothing known, it was another file that happens to have the same name.
                if decision not in self._view.reverted and file.known:
                    firsts.setdefault((file.pool, file.source, digest), self._first(digest))
        ordered = sorted(firsts.items(), key=lambda item: item[1])
        return {(pool, source): (first, digest) for (pool, source, digest), first in ordered}

    def _first(self, digest: str) -> int:
        standing = (d for d, _ in self._by_hash.get(digest, ()) if d not in self._view.reverted)
        return min(standing, default=0)

    def superseded(self, reading: Reading, pool: str) -> tuple[int, int] | None:
        """The decision that first imported this file, and the one that brought a later version."""
        first = self._first(reading.sha256)
        later, _ = self._newest.get((pool, reading.source), (0, "")) if first else (0, "")
        return (first, later) if later > first else None

    def lines_taken(self, reading: Reading) -> Callable[[int], bool]:
        """Whether an earlier import of this very file took a line in."""
        skipped = [
            {line for line, _ in file.skipped}
            for _, file in self._by_hash.get(reading.sha256, ())
            if file.format == reading.format
        ]
        return lambda line: any(line not in lines for lines in skipped)
