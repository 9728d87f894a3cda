"""What all parts of `Ledger` share: the session in which they read and write."""

from collections.abc import Callable

from ledger import results
from ledger.api.arguments import File
from ledger.command import Command, Intent, Staged
from ledger.session import Session


class LedgerBase:
    def __init__(
        self,
        db: File = "ratings.db",
        *,
        by: str | None = None,
        wait: float = 600,
        notify: Callable[[str], None] = lambda message: None,
        progress: Callable[[str, int, int], None] = lambda task, done, total: None,
    ) -> None:
        self._session = Session(db, by, wait, notify, progress)
        self._read, self._write = self._session.read, self._session.write

    def _decide(
        self, stage: Callable[[Command], Staged], intent: Intent, *, create: bool = False
    ) -> results.Written:
        return self._write(lambda command: command.close(*stage(command)), intent, create=create)
