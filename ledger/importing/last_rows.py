"""How the rows of stored games stood when their source was last imported."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from sqlalchemy import select

from ledger.importing.plan import PlannedRecord
from ledger.store.facts import FilesImported, RecordsSupplied
from ledger.store.spans import SpanSet
from ledger.views import tables
from ledger.views.findings import stored_findings
from ledger.views.originals import originals_of
from ledger.views.update import decision_entries
from ledger.views.view import View


class LastRow(NamedTuple):
    file: str
    line: int
    edited_to: str  # its text, if that is not the one that it first had


class LastRows:
    """With no view, nothing was imported before."""

    def __init__(self, view: View | None) -> None:
        self._view = view

    def of(self, games: Sequence[PlannedRecord]) -> dict[PlannedRecord, LastRow]:
        """Where each game's row was last seen. One whose rows were not kept has not moved."""
        if not (games and (view := self._view)):
            return {}
        kept, found = originals_of(view, (one.shown_id for one in games)), {}
        for planned in games:
            rows = kept.get(planned.shown_id, [])
            rows[1:] = (row for row in rows[1:] if row.decision not in view.reverted)
            texts = [row.text for row in rows if row.text] or [""]
            last = rows[-1] if rows else planned.record
            found[planned] = LastRow(
                last.file, last.line, "" if texts[-1] == texts[0] else texts[-1]
            )
        return found

    def held_by(self, names: Sequence[str]) -> SpanSet:
        """The games of a source's last standing import, under the first name that has one."""
        view, source = self._view, next((name for name in names if name in self._imports), "")
        if not (view and source):
            return SpanSet()
        decision, spans = self._imports[source], tables.spans.c
        added = select(spans.first, spans.last).where(
            spans.letter == "g", spans.decision == decision, spans.source == source
        )
        known = (
            span
            for *_, fact in decision_entries(view, [decision])
            if isinstance(fact, RecordsSupplied) and fact.source == source
            for span in fact.games
        )
        return SpanSet([*map(tuple, view.sql.execute(added)), *known])

    @cached_property
    def _imports(self) -> dict[str, int]:
        facts = self._view.facts_in_force("imports", FilesImported) if self._view else ()
        return {file.source: entry.decision for entry, fact in facts for file in fact.files}

    @cached_property
    def set_aside(self) -> set[str]:
        """The ids of the records that wait for an answer."""
        findings = stored_findings(self._view) if self._view else ()
        return {record for one in findings for record in one.set_aside}
