"""A ledger in one SQLite file."""

import os
import secrets
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from sqlalchemy import Connection, NullPool, create_engine
from sqlalchemy.exc import DBAPIError

from ledger.errors import Damaged, LedgerError, Unavailable, ViewsDamaged
from ledger.store.database import Database

T = TypeVar("T")


@contextmanager
def connect(uri: str, wait: float = 0) -> Iterator[Connection]:
    def driver() -> sqlite3.Connection:
        # With no isolation level the driver sends no BEGIN of its own, so ours covers DDL too.
        return sqlite3.connect(uri, uri=True, timeout=wait, isolation_level=None)

    engine = create_engine("sqlite://", creator=driver, poolclass=NullPool, hide_parameters=True)
    with engine.connect() as sql:
        yield sql


def _code(error: BaseException) -> str:
    return str(getattr(getattr(error, "orig", error), "sqlite_errorname", ""))


class Sqlite(Database):
    def __init__(self, path: Path, wait: float, notify: Callable[[str], None]) -> None:
        super().__init__(wait, notify)
        self.path = path.resolve()
        self.label = str(self.path)

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self._explained():
            if not self.path.exists():
                raise self.missing()
            with connect(self._to_read(), self.wait) as sql:
                sql.exec_driver_sql("BEGIN")
                self.open(sql, create=False)
                yield sql

    def _to_read(self) -> str:
        writable = os.access(self.path, os.W_OK) and os.access(self.path.parent, os.W_OK)
        if writable or Path(f"{self.path}-wal").exists():
            return f"{self.path.as_uri()}?mode=rw"
        # SQLite cannot set up a write-ahead log here, and with none the file is the whole ledger.
        return f"{self.path.as_uri()}?immutable=1"

    def write(self, work: Callable[[Connection], T], *, commit: bool, create: bool) -> T:
        with self._explained():
            if not self.path.exists():
                if not create:
                    raise self.missing()
                with suppress(FileExistsError):  # another writer was first: queue behind it
                    return self._start(work, commit)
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
        draft = self.path.with_name(f".{self.path.name}.{secrets.token_hex(4)}.new")
        try:
            with connect(draft.as_uri()) as sql:
                result = self._transact(sql, work, commit=True, create=True)
            try:
                os.link(draft, self.path)
            except OSError:
                if self.path.exists():
                    raise FileExistsError from None
                draft.rename(self.path)  # a memory stick or a share, which has no links
        finally:
            for suffix in ("", "-journal", "-wal", "-shm"):
                with suppress(OSError):
                    Path(f"{draft}{suffix}").unlink()
        self.created()
        return result

    def _transact(
        self, sql: Connection, work: Callable[[Connection], T], commit: bool, create: bool
    ) -> T:
        self._lock(sql)
        sql.exec_driver_sql("PRAGMA cache_size = -65536")
        self.open(sql, create=create)
        result = work(sql)
        if commit:
            sql.commit()
            # The write is safe by now. Officers copy the one file, so fold the log back into it.
            with suppress(DBAPIError):
                sql.exec_driver_sql("PRAGMA busy_timeout = 2000")
                sql.exec_driver_sql("PRAGMA journal_mode = WAL")
                sql.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)")
        return result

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
        uri = f"{self.path.as_uri()}?mode=rw"
        try:
            with closing(sqlite3.connect(uri, uri=True, timeout=self.wait)) as driver:
                driver.execute("VACUUM")
                busy = driver.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
        except sqlite3.Error:
            busy = True
        if busy:
            self.notify(
                f"The erasure is recorded, but {self.label} was in use or short of space and may "
                "still hold traces: give the same command again."
            )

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
        except PermissionError as error:
            if error.filename != str(self.path):
                raise
            raise Unavailable(f"{self.label} cannot be reached: {error.strerror}.") from None

    def _explain(self, error: Exception) -> LedgerError:
        code, text = _code(error), str(getattr(error, "orig", error))
        if code.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
            return self.locked()
        if code == "SQLITE_NOTADB" or self.path.is_dir():
            return self.foreign()
        if code.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
            return self.full()
        if code.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM")):
            if self.path.exists() and not os.access(self.path, os.R_OK):
                return Unavailable(f"You have no permission to read {self.label}.")
            return self._read_only()
        if "view_" in text:
            return ViewsDamaged()
        return Damaged(f"{self.label} is damaged ({text}): go back to a backup or an export.")
