"""Where a record's row stands now. A sheet is sorted and edited, so its line can change."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from ledger.errors import cite
from ledger.store.facts import FilesImported, RecordsSupplied
from ledger.store.spans import SpanSet
from ledger.views.originals import Original, originals_of
from ledger.views.update import decision_entries
from ledger.views.view import View
from projections.core.history import Directive, Game, Row

Cited = Game | Row | Directive

_LETTERS = {Game: "g", Row: "r", Directive: "o"}


def record_id(record: Cited) -> str:
    return f"{_LETTERS[type(record)]}{record.id}"


class Citations:
    """Cites records by their lines in the latest version of their source.

    Only sources that were imported in more than one version cost anything.
    """

    def __init__(self, view: View) -> None:
        self._view = view
        self._rows: dict[str, list[Original]] = {}
        self._supplied: dict[tuple[str, str], SpanSet] = {}

    @cached_property
    def _versions(self) -> dict[str, list[tuple[int, str, str]]]:
        """By source, the decision, file and digest of each of its imports."""
        found = defaultdict(list)
        for entry, imported in self._view.facts_for("imports", FilesImported):
            for one in imported.files:
                found[one.source].append((entry.decision, one.file, one.sha256))
        return found

    @cached_property
    def _changed_files(self) -> set[str]:
        changed = (v for v in self._versions.values() if len({digest for *_, digest in v}) > 1)
        return {file for versions in changed for _, file, _ in versions}

    def load(self, records: Iterable[Cited]) -> None:
        """Fetch the rows of many records at once."""
        changed = self._changed_files
        wanted = {record_id(one) for one in records if one.file in changed} if changed else set()
        if missing := wanted - self._rows.keys():
            found = originals_of(self._view, missing)
            self._rows.update((one, found.get(one, [])) for one in missing)

    def of(self, record: Cited) -> str:
        """Return a record's file and line. If the row has left its source, it says as of when."""
        self.load([record])
        if not (rows := self._rows.get(record_id(record))):
            return cite(record.file, record.line)
        last = rows[-1]
        place = cite(last.file, last.line)
        return (
            place if self.is_current(record_id(record), last) else f"{place} (in d{last.decision})"
        )

    def is_current(self, record: str, last: Original) -> bool:
        """Tell whether the latest version of its source still holds a record's last known row."""
        versions = self._versions.get(last.source)
        if not versions or versions[-1][2] == last.sha256:
            return True
        key = last.source, record[0]
        if key not in self._supplied:
            self._supplied[key] = SpanSet(
                span
                for *_, fact in decision_entries(self._view, [versions[-1][0]])
                if isinstance(fact, RecordsSupplied) and fact.source == last.source
                for span in {"g": fact.games, "r": fact.rows, "o": fact.orders}[record[0]]
            )
        return int(record[1:]) in self._supplied[key]


def citations_of(view: View) -> Citations:
    """Return the one `Citations` of a position, so that its callers share what it has loaded."""
    if Citations not in view.memo:
        view.memo[Citations] = Citations(view)
    found: Citations = view.memo[Citations]
    return found
