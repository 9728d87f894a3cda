"""Upkeep and erasure."""

from dataclasses import replace
from pathlib import Path

from sqlalchemy import Connection

from ledger import results
from ledger.admin import copies
from ledger.api.arguments import File
from ledger.api.base import LedgerBase
from ledger.command import Intent
from ledger.queries import (
    decisions,
)
from ledger.store.stream import Stream
from ledger.writes import (
    erasure,
)


class UpkeepMethods(LedgerBase):
    def log(self) -> list[results.Decision]:
        """Every decision, with the position and hash at which it ends."""
        return self._read(lambda view: list(decisions.decisions(view).values()))

    def replay(
        self,
        *,
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Written:
        """Rebuild everything from the events, and report who moved."""

        def work(sql: Connection) -> results.Written:
            Intent(expect=expect).check_position(Stream(sql).head().position)
            return self._session.rebuild(sql, dry_run)[1]

        return self._session.transact(work, dry_run)

    def verify(self, *, head: str | None = None) -> results.Verified:
        """Check the chain, the invariants, and that stored equals rebuilt. Raises Damaged."""
        return self._session.verify(head)

    def export(self, file: File) -> results.Copied:
        """Write the whole ledger as JSON Lines."""
        return self._session.raw(lambda sql: copies.export(sql, Path(file)))

    def restore(
        self,
        file: File,
        *,
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Written:
        """Fill an empty ledger from an export. The hashes are the same."""

        def work(sql: Connection) -> results.Written:
            Intent(expect=expect).check_position(Stream(sql).head().position)
            copies.restore(sql, Path(file))
            summary = f"Restored {file}. The head hash is {Stream(sql).head().hash}."
            return replace(self._session.rebuild(sql, dry_run)[1], base=0, summary=summary)

        return self._session.transact(work, dry_run, create=True)

    def backup(self, file: File) -> results.Copied:
        """Write a consistent, checked copy as a SQLite ledger, while others go on writing."""
        return self._session.raw(lambda sql: copies.backup(sql, Path(file), self._session.progress))

    def erase(
        self,
        player: str,
        *,
        reason: str = "",
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Written:
        """Remove a person's names, ids and club for good. No rating moves."""
        written = self._write(lambda c: erasure.erase(c, player), Intent(reason, dry_run, expect))
        if not dry_run:
            self._session.database.scrub()
        return written
