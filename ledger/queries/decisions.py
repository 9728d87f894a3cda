"""The log of decisions and of imports."""

from collections.abc import Iterable

from sqlalchemy import select

from ledger.results import Decision, ImportInfo
from ledger.store.facts import FilesImported
from ledger.store.sql import select_in
from ledger.views import tables
from ledger.views.view import View


def decisions(view: View, numbers: Iterable[int] | None = None) -> dict[int, Decision]:
    """Return the decisions with these numbers, or all of them, by number."""
    query = select(tables.decisions).order_by(tables.decisions.c.id)
    rows = (
        view.sql.execute(query)
        if numbers is None
        else select_in(view.sql, query, tables.decisions.c.id, set(numbers))
    )
    return {
        row.id: Decision(
            position=row.position,
            id=f"d{row.id}",
            recorded_at=row.recorded_at,
            type=row.type,
            by=row.author,
            reason=row.reason or None,
            hash=row.hash,
            subject=row.subject or None,
            reverted_by=f"d{view.reverted[row.id]}" if row.id in view.reverted else None,
        )
        for row in rows
    }


def imports(view: View) -> list[ImportInfo]:
    """Return each file of each import, reverted or not, in order of recording."""
    noted = view.facts_for("imports", FilesImported)
    made = decisions(view, (entry.decision for entry, _ in noted))
    return [
        ImportInfo(
            id=made[entry.decision].id,
            recorded_at=entry.recorded_at,
            by=made[entry.decision].by,
            file=file.file,
            source=file.source,
            sha256=file.sha256,
            format=file.format,
            pool=file.pool or None,
            added=file.added,
            known=file.known,
            skipped=len(file.skipped),
            skipped_rows=[f"{line}: {cause}" for line, cause in file.skipped],
            reverted_by=made[entry.decision].reverted_by,
        )
        for entry, imported in noted
        for file in imported.files
    ]
