"""A ledger in one SQLite file."""

import os
import re
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

from sqlalchemy import Connection, Engine, NullPool, create_engine
from sqlalchemy.exc import DBAPIError

from ledger.errors import LedgerError, Unavailable, ViewsDamaged
from ledger.store.database import SCRUB_WAIT, Database
from ledger.store.drafts import draft_of, sweep_drafts, sync_folder

T = TypeVar("T")

_NO_ROOM = ("SQLITE_FULL", "SQLITE_IOERR")
_NO_RIGHT = ("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM")
_NO_LOG = _NO_ROOM + _NO_RIGHT
_LEDGER_COLUMN = re.compile("column '(topic|state|salt|details)'")


@lru_cache(16)
def _engine(uri: str, wait: float) -> Engine:
    """It keeps no connection, only the statements that it has compiled."""

    def driver() -> sqlite3.Connection:
        # With no isolation level the driver sends no BEGIN of its own, so ours covers DDL too.
        return sqlite3.connect(uri, uri=True, timeout=wait, isolation_level=None)

    return create_engine("sqlite://", creator=driver, poolclass=NullPool, hide_parameters=True)


@contextmanager
def connect(uri: str, wait: float = 0) -> Iterator[Connection]:
    with _engine(uri, wait).connect() as sql:
        yield sql


def _code(error: BaseException) -> str:
    return str(getattr(getattr(error, "orig", error), "sqlite_errorname", ""))


def is_garbled(error: Exception) -> bool:
    """SQLite lets a tool store text that is not UTF-8, and the driver has no code for that."""
    return str(getattr(error, "orig", error)).startswith("Could not decode")


class Sqlite(Database):
    def __init__(self, path: Path, wait: float, notify: Callable[[str], None]) -> None:
        super().__init__(wait, notify)
        self.path = Path(os.path.realpath(path))
        self.label = str(self.path)
        self._wal = Path(f"{self.path}-wal")

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self._explained(), ExitStack() as stack:
            if not self.path.exists():
                raise self.missing()
            sql = self._snapshot(stack) or stack.enter_context(self._bare())
            self.open(sql, create=False)
            yield sql

    def _snapshot(self, stack: ExitStack) -> Connection | None:
        """None where a write-ahead log cannot be set up: no permission, or no room."""
        writable = os.access(self.path, os.W_OK) and os.access(self.path.parent, os.W_OK)
        if not writable and not self._wal.exists():
            return None
        try:
            with ExitStack() as attempt:
                sql = attempt.enter_context(connect(f"{self.path.as_uri()}?mode=rw", self.wait))
                sql.exec_driver_sql("BEGIN")
                sql.exec_driver_sql("PRAGMA schema_version").all()
                stack.enter_context(attempt.pop_all())
                return sql
        except DBAPIError as error:
            if not _code(error).startswith(_NO_LOG) or self._logged():
                raise
            return None

    def _logged(self) -> bool:
        with suppress(FileNotFoundError):
            return self._wal.stat().st_size > 0
        return False

    @contextmanager
    def _bare(self) -> Iterator[Connection]:
        """With nothing in a log, the file is the whole ledger. But no lock keeps writers out."""
        before = self.path.stat()
        try:
            with connect(f"{self.path.as_uri()}?immutable=1") as sql:
                sql.exec_driver_sql("BEGIN")
                yield sql
        finally:
            after = self.path.stat()
            if (before.st_mtime_ns, before.st_size) != (after.st_mtime_ns, after.st_size):
                raise Unavailable(f"{self.label} changed while it was being read: try again.")

    def write(self, work: Callable[[Connection], T], *, commit: bool, create: bool) -> T:
        with self._explained():
            orphaned = self._logged()  # asked first: a ledger is there before its log is
            if not self.path.exists():
                if not create:
                    raise self.missing()
                if orphaned:  # SQLite would play it into the new file
                    raise Unavailable(
                        f"{self._wal} holds the last writes of a ledger that was moved or deleted: "
                        "put it beside that ledger, or delete it."
                    )
                try:
                    return self._start(work, commit)
                except (OSError, DBAPIError):
                    if not self.path.exists():  # or else another writer was first: queue behind it
                        raise
            if not os.access(self.path, os.W_OK):
                raise self._read_only()
            with connect(f"{self.path.as_uri()}?mode=rw") as sql:
                return self._transact(sql, work, commit, create)

    def _start(self, work: Callable[[Connection], T], commit: bool) -> T:
        """The first write is made aside, so that a refused or killed one leaves no ledger."""
        if not self.path.parent.is_dir():
            raise Unavailable(f"The folder {self.path.parent} does not exist: create it first.")
        if not commit:
            with connect("file::memory:") as sql:
                return self._transact(sql, work, commit=False, create=True)
        draft = draft_of(self.path)
        try:
            with connect(draft.as_uri()) as sql:
                result = self._transact(sql, work, commit=True, create=True)
            try:
                os.link(draft, self.path)
            except OSError:
                if self.path.exists():
                    raise
                draft.rename(self.path)  # a memory stick or a share, which has no links
        finally:
            for suffix in ("", "-journal", "-wal", "-shm"):
                with suppress(OSError):
                    Path(f"{draft}{suffix}").unlink()
        sweep_drafts(self.path)  # no other can become the ledger now
        sync_folder(self.path.parent)
        self.created()
        return result

    def _transact(
        self, sql: Connection, work: Callable[[Connection], T], commit: bool, create: bool
    ) -> T:
        sql.exec_driver_sql("PRAGMA page_size = 16384")  # only a new file takes it
        self._lock(sql)
        sql.exec_driver_sql("PRAGMA cache_size = -65536")
        # Some builds overwrite every page that they free. An erasure rewrites the file anyway.
        sql.exec_driver_sql("PRAGMA secure_delete = FAST")
        self.open(sql, create=create)
        result = work(sql)
        if commit:
            sql.commit()
            self._fold_log(sql)
        return result

    def _fold_log(self, sql: Connection) -> None:
        """The write is safe by now. Officers copy the one file, so fold the log back into it."""
        try:
            sql.exec_driver_sql("PRAGMA busy_timeout = 2000")
            sql.exec_driver_sql("PRAGMA journal_mode = WAL").all()
            sql.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)").all()
        except DBAPIError as error:
            if _code(error).startswith(_NO_ROOM) and self._logged():
                self.notify(
                    f"The disk is full. The write is stored, but partly in {self._wal}: keep that "
                    "file with the ledger, and free some space."
                )

    def _lock(self, sql: Connection) -> None:
        """Queue for the write lock in short waits, between which Ctrl-C is heard."""
        sql.exec_driver_sql("PRAGMA busy_timeout = 250")
        deadline, told = time.monotonic() + self.wait, False
        while True:
            try:
                sql.exec_driver_sql("BEGIN IMMEDIATE")
            except DBAPIError as error:
                if not _code(error).startswith("SQLITE_BUSY") or time.monotonic() >= deadline:
                    raise
                if not told:
                    self.waiting()
                told = True
            else:
                sql.exec_driver_sql(f"PRAGMA busy_timeout = {int(self.wait * 1000)}")
                return

    def scrub(self) -> None:
        sweep_drafts(self.path)
        try:
            with connect(f"{self.path.as_uri()}?mode=rw", min(self.wait, SCRUB_WAIT)) as sql:
                sql.exec_driver_sql("VACUUM")
                busy = sql.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar()
        except DBAPIError:
            busy = True
        if busy:
            self.traces()

    def _read_only(self) -> Unavailable:
        return Unavailable(
            f"{self.label} or its folder is read-only, and nothing was stored: "
            "copy it to a folder where you may write."
        )

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (DBAPIError, sqlite3.Error) as error:
            raise self._explain(error) from None
        except OSError as error:
            if not str(error.filename).startswith(str(self.path)):
                raise
            raise Unavailable(f"{self.label} cannot be reached: {error.strerror}.") from None

    def _explain(self, error: Exception) -> LedgerError:
        code, text = _code(error), str(getattr(error, "orig", error))
        if code.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
            return self.locked()
        if code == "SQLITE_NOTADB" or self.path.is_dir():
            return self.foreign()
        if code.startswith(_NO_ROOM):
            return self.full()
        if code.startswith(_NO_RIGHT):
            if self.path.exists() and not os.access(self.path, os.R_OK):
                return Unavailable(f"You have no permission to read {self.label}.")
            return self._read_only()
        if "view_" in text or (is_garbled(error) and not _LEDGER_COLUMN.search(text)):
            return ViewsDamaged()
        return self.damaged(text.partition(" with text ")[0])
