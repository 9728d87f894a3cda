"""A ledger in one SQLite file."""

import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import lru_cache
from itertools import count
from pathlib import Path, PurePath
from typing import TypeVar
from urllib.parse import quote

from sqlalchemy import Connection, Engine, NullPool, create_engine
from sqlalchemy.exc import DBAPIError

from ledger.errors import Unavailable
from ledger.store.database import SCRUB_WAIT, Database
from ledger.store.drafts import PRIVATE, draft_of, sweep_drafts, sync_folder
from ledger.store.sqlite_errors import NO_RIGHT, NO_ROOM, error_code, explained, read_only

T = TypeVar("T")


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


def file_uri(path: PurePath, query: str = "mode=rw") -> str:
    """An absolute path for SQLite, which refuses the host that `as_uri` makes of a server."""
    posix = os.fsencode(path.as_posix())
    return f"file://{'' if posix.startswith(b'/') else '/'}{quote(posix, safe='/:')}?{query}"


def _stamp(status: os.stat_result) -> tuple[int, int]:
    return status.st_mtime_ns, status.st_size


class Sqlite(Database):
    def __init__(self, path: Path, wait: float, notify: Callable[[str], None]) -> None:
        super().__init__(wait, notify)
        self.path = Path(os.path.realpath(path))
        self.label = str(self.path)
        self.log = Path(f"{self.path}-wal")

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with explained(self, self.path), ExitStack() as stack:
            if not self.path.exists():
                raise self.missing()
            sql = self._snapshot(stack) or stack.enter_context(self._without_log())
            self.open(sql, create=False)
            yield sql

    def _snapshot(self, stack: ExitStack) -> Connection | None:
        """None where a write-ahead log cannot be set up: no permission, or no room."""
        writable = os.access(self.path, os.W_OK) and os.access(self.path.parent, os.W_OK)
        if not writable and not self.log.exists():
            return None
        try:
            with ExitStack() as attempt:
                sql = attempt.enter_context(connect(file_uri(self.path), self.wait))
                sql.exec_driver_sql("BEGIN")
                sql.exec_driver_sql("PRAGMA schema_version").all()
                stack.enter_context(attempt.pop_all())
                return sql
        except DBAPIError as error:
            if not error_code(error).startswith(NO_ROOM + NO_RIGHT) or self._has_log():
                raise
            return None

    def _has_log(self) -> bool:
        with suppress(FileNotFoundError):
            return self.log.stat().st_size > 0
        return False

    @contextmanager
    def _without_log(self) -> Iterator[Connection]:
        """With nothing in a log, the file is the whole ledger. But no lock keeps writers out."""
        before = self.path.stat()
        try:
            with connect(file_uri(self.path, "immutable=1")) as sql:
                sql.exec_driver_sql("BEGIN")
                yield sql
        finally:
            if _stamp(before) != _stamp(self.path.stat()):
                raise Unavailable(
                    self.message("changed", "{db} changed while it was being read: try again.")
                )

    def write(self, work: Callable[[Connection], T], *, commit: bool, create: bool) -> T:
        with explained(self, self.path):
            orphaned = self._has_log()  # asked first: a ledger is there before its log is
            if not self.path.exists():
                if not create:
                    raise self.missing()
                if orphaned:  # SQLite would play it into the new file
                    raise Unavailable(
                        self.message(
                            "orphaned-log",
                            "{log} holds the last writes of a ledger that was moved or deleted: "
                            "put it beside that ledger, or delete it.",
                            log=str(self.log),
                        )
                    )
                try:
                    return self._start(work, commit, lambda: None)
                except (OSError, DBAPIError):
                    if not self.path.exists():  # or else another writer was first: queue behind it
                        raise
            if not os.access(self.path, os.W_OK):
                raise read_only(self)
            return self._write_in_place(work, commit, create)

    def _write_in_place(self, work: Callable[[Connection], T], commit: bool, create: bool) -> T:
        opened = self.path.stat()
        with connect(file_uri(self.path)) as sql:
            self._begin(sql)
            # Under the write lock, with a log, nothing of ours changes the file itself.
            logging = sql.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"
            locked = self.path.stat() if logging else None
            try:
                self.open(sql, create=create)
                result = work(sql)
            finally:
                self._refuse_if_replaced(opened, locked)
            if commit:
                sql.commit()
                self._refuse_if_replaced(opened, None)
                self._checkpoint_wal(sql, self.path)
            return result

    def _refuse_if_replaced(self, opened: os.stat_result, locked: os.stat_result | None) -> None:
        """A program that syncs folders knows nothing of SQLite's locks."""
        with suppress(FileNotFoundError):
            now = self.path.stat()
            if os.path.samestat(opened, now) and (not locked or _stamp(locked) == _stamp(now)):
                return
        raise Unavailable(
            self.message(
                "replaced",
                "Another program replaced or changed {db} during this write, and nothing was "
                "stored. Keep the ledger out of folders that are synced, and try again.",
            )
        ) from None

    def start_anew(self, work: Callable[[Connection], T], *, commit: bool, keep_old: bool) -> T:
        """Make a new ledger by this write. A log that a crash left is set aside, and with
        `keep_old` the ledger that was here, whatever state it is in."""

        def make_room() -> None:
            if keep_old or not self.path.exists():
                self._set_aside()

        with explained(self, self.path):
            if self.path.is_dir():
                raise self.not_a_ledger()
            return self._start(work, commit, make_room)

    def _set_aside(self) -> None:
        names = (f"{self.path.stem}.replaced-{n}{self.path.suffix}" for n in count(1))
        free = (self.path.with_name(name) for name in names)
        aside = next(p for p in free if not p.exists() and not Path(f"{p}-wal").exists())
        # The file goes first: without its log, it would pass for whole.
        moved = [end for end in ("", "-wal", "-journal") if Path(f"{self.path}{end}").exists()]
        for end in moved:
            Path(f"{self.path}{end}").rename(f"{aside}{end}")
        Path(f"{self.path}-shm").unlink(missing_ok=True)
        if moved:
            template = "What was at {db} is kept as {file}."
            self.notify(self.message("set-aside", template, file=f"{aside}{moved[0]}"))

    def _start(
        self, work: Callable[[Connection], T], commit: bool, make_room: Callable[[], None]
    ) -> T:
        """The first write is made aside, so that a refused or killed one leaves no ledger."""
        if not self.path.parent.is_dir():
            raise Unavailable(
                self.message(
                    "no-folder",
                    "The folder {folder} does not exist: create it first.",
                    folder=str(self.path.parent),
                )
            )
        if not commit:
            with connect("file::memory:") as sql:
                self._begin(sql)
                self.open(sql, create=True)
                return work(sql)
        draft = draft_of(self.path)
        try:
            with suppress(OSError):  # SQLite's own error is the one that is explained
                draft.touch(PRIVATE)
            with connect(file_uri(draft, "mode=rwc")) as sql:
                self._begin(sql)
                self.open(sql, create=True)
                result = work(sql)
                sql.commit()
                self._checkpoint_wal(sql, draft)
            make_room()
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
        self.tell_created()
        return result

    def _begin(self, sql: Connection) -> None:
        sql.exec_driver_sql("PRAGMA page_size = 16384")  # only a new file takes it
        self._lock(sql)
        sql.exec_driver_sql("PRAGMA wal_autocheckpoint = 0").all()  # see `_checkpoint_wal`
        sql.exec_driver_sql("PRAGMA cache_size = -65536")
        # Some builds overwrite every page that they free. An erasure rewrites the file anyway.
        sql.exec_driver_sql("PRAGMA secure_delete = FAST")

    def _checkpoint_wal(self, sql: Connection, path: Path) -> None:
        """Copy the log into the file, since officers copy that alone. The write is safe by now.

        Before SQLite 3.51.3, a checkpoint that starts as another connection writes can lose that
        write (the "WAL-reset bug"). So a second connection holds the write lock meanwhile. If
        another writer has it, the checkpoint is left to that one.
        """
        try:
            sql.exec_driver_sql("PRAGMA busy_timeout = 2000")
            sql.exec_driver_sql("PRAGMA journal_mode = WAL").all()
            with connect(file_uri(path)) as guard:
                guard.exec_driver_sql("BEGIN IMMEDIATE")
                sql.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)").all()
        except DBAPIError as error:
            if error_code(error).startswith(NO_ROOM) and self._has_log():
                self.notify(
                    self.message(
                        "stored-in-log",
                        "The disk is full. The write is stored, but partly in {log}: keep that "
                        "file with the ledger, and free some space.",
                        log=str(self.log),
                    )
                )

    def _lock(self, sql: Connection) -> None:
        """Queue for the write lock in short waits, between which Ctrl-C is heard."""
        sql.exec_driver_sql("PRAGMA busy_timeout = 250")
        deadline, told = time.monotonic() + self.wait, False
        while True:
            try:
                sql.exec_driver_sql("BEGIN IMMEDIATE")
            except DBAPIError as error:
                if not error_code(error).startswith("SQLITE_BUSY") or time.monotonic() >= deadline:
                    raise
                if not told:
                    self.tell_waiting()
                told = True
            else:
                sql.exec_driver_sql(f"PRAGMA busy_timeout = {int(self.wait * 1000)}")
                return

    def scrub(self) -> None:
        sweep_drafts(self.path)
        try:
            with connect(file_uri(self.path), min(self.wait, SCRUB_WAIT)) as sql:
                sql.exec_driver_sql("PRAGMA wal_autocheckpoint = 0").all()
                sql.exec_driver_sql("VACUUM")
                # This kind of checkpoint takes the write lock itself.
                busy = sql.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar()
        except DBAPIError:
            busy = True
        if busy:
            self.tell_of_traces()

    def check_storage(self, sql: Connection) -> None:
        verdict = str(sql.exec_driver_sql("PRAGMA integrity_check(1)").scalar())
        if verdict != "ok":
            raise self.damaged(verdict.splitlines()[-1])

    def mode(self) -> int:
        return self.path.stat().st_mode & 0o666
