"""Upkeep and erasure."""

from collections.abc import Sequence
from pathlib import Path

from sqlalchemy import Connection

from ledger import results, session
from ledger.api.arguments import File
from ledger.api.base import LedgerBase
from ledger.command import Intent
from ledger.store.stream import Stream


class UpkeepMethods(LedgerBase):
    def log(self) -> list[results.Decision]:
        """Every decision, with the position and hash at which it ends. It holds players' notes."""
        from ledger.queries import decisions, reports

        return self._read(lambda view: reports.with_notes(view, decisions.decisions(view).values()))

    def replay(
        self,
        *,
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Written:
        """Rebuild everything from the events, and report who moved."""

        def work(sql: Connection) -> results.Written:
            Intent(expect=expect).check_position(Stream(sql).head().position)
            return session.replay(sql, self._session.progress, dry_run)

        return self._session.transact(work, dry_run)

    def verify(self, *, head: str | None = None) -> results.Verified:
        """Check the chain, the invariants, and that stored equals rebuilt. Raises Damaged."""
        return self._session.verify(head)

    def export(self, file: File) -> results.Copied:
        """Write the whole ledger as JSON Lines."""
        from ledger.admin import copies

        return copies.export(self._session, Path(file))

    def restore(
        self,
        file: File,
        *,
        replace: bool = False,
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Written:
        """Fill an empty ledger from a backup or an export. The hashes are the same.

        With `replace`, a ledger in a file is set aside for it under another name.
        """
        from ledger.admin import copies

        return copies.restore(self._session, Path(file), Intent("", dry_run, expect), replace)

    def backup(self, file: File) -> results.Copied:
        """Write a consistent, checked copy as a SQLite ledger, while others go on writing."""
        from ledger.admin import copies

        return copies.backup(self._session, Path(file))

    def erase(
        self,
        player: str,
        *,
        also: Sequence[str] = (),
        keep: Sequence[str] = (),
        reason: str = "",
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Erased:
        """Remove a person's names, ids and club, and the texts that name them. No rating moves.

        `also` are other players who are the same person, by id, or other words that name them.
        A text with the words of one of `keep` is spared. Only a dry run shows what goes.
        """
        from ledger.writes import erasure

        also, keep = ([texts] if isinstance(texts, str) else texts for texts in (also, keep))
        intent = Intent(reason, dry_run, expect)
        erased = self._write(lambda command: erasure.erase(command, player, also, keep), intent)
        if not dry_run:
            self._session.database.scrub()
        return erased
