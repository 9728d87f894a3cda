"""Where a ledger lives, and the transactions on it."""

import os
import re
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TypeVar

from sqlalchemy import Connection, inspect, select

from ledger.errors import Damaged, Unavailable
from ledger.store import schema
from ledger.store.facts import FORMAT

T = TypeVar("T")

SCRUB_WAIT = 10
"""The most seconds that scrubbing waits for readers, since others wait for it meanwhile."""

_MISTYPED = re.compile(r"^\W*postgres[\w+]*:|\b(password|dbname)\s*=|:[^/\\]*@", re.IGNORECASE)


class Database(ABC):
    label: str
    """For messages. It never holds a password."""

    def __init__(self, wait: float, notify: Callable[[str], None]) -> None:
        self.wait = wait
        self.notify = notify

    @abstractmethod
    def reading(self) -> AbstractContextManager[Connection]:
        """A snapshot of an existing ledger."""

    @abstractmethod
    def write(self, work: Callable[[Connection], T], *, commit: bool, create: bool) -> T:
        """Do the work under the write lock, whole or not at all. It may be run twice."""

    @abstractmethod
    def scrub(self) -> None:
        """Leave no trace of deleted rows, as far as the database allows."""

    def missing(self) -> Unavailable:
        return Unavailable(
            f"There is no ledger at {self.label}. `ratings import FILE` starts one; "
            "--db or RATINGS_DB names another."
        )

    def waiting(self) -> None:
        self.notify(f"Waiting for another command that is writing to {self.label}…")

    def locked(self) -> Unavailable:
        return Unavailable(
            f"{self.label} is locked by another command, and nothing was stored: try again when "
            "that has ended, or allow longer with --wait."
        )

    def full(self) -> Unavailable:
        return Unavailable(
            f"The disk that holds {self.label} is full or failing, and nothing was stored: "
            "free some space and try again."
        )

    def open(self, sql: Connection, *, create: bool) -> bool:
        """Make sure of a ledger that this version can read. True if it had to be created."""
        if inspect(sql).has_table(schema.version.name):
            version = sql.scalar(select(schema.version))
            if not isinstance(version, int):
                raise self.damaged("it has lost the number of its format")
            if version > FORMAT:
                raise Unavailable(
                    f"{self.label} was written by a newer version of ratings-ledger: "
                    "upgrade the program."
                )
            return False
        if inspect(sql).has_table(schema.EVENTS):
            raise self.damaged("it has lost the number of its format")
        if sql.dialect.name == "sqlite" and inspect(sql).get_table_names():
            raise self.foreign()
        if not create:
            raise self.missing()
        from ledger.store.append import StreamWriter

        StreamWriter(sql).create()
        return True

    def damaged(self, cause: str) -> Damaged:
        return Damaged(
            f"{self.label} is damaged ({cause}). If its events are whole, `ratings backup FILE` "
            "makes a sound copy; if not, go back to a backup or an export."
        )

    def traces(self) -> None:
        self.notify(
            f"The erasure is recorded, but {self.label} could not be rewritten and may still hold "
            "traces: when it is idle and has room, erase the player again by their id, such as p7."
        )

    def foreign(self) -> Unavailable:
        return Unavailable(f"{self.label} is not a ratings ledger: name another file with --db.")

    def created(self) -> None:
        self.notify(f"Created a new ledger at {self.label}.")


def open_database(
    target: str | os.PathLike[str], wait: float, notify: Callable[[str], None]
) -> Database:
    scheme, is_url, rest = str(target).partition("://")
    if is_url and scheme.startswith("postgres"):
        from ledger.store.postgres import Postgres

        return Postgres(rest, wait, notify)
    # A mistyped URL is not repeated, and does not become a file's name: it may hold a password.
    if (is_url and scheme != "sqlite") or _MISTYPED.search(str(target)):
        raise Unavailable("A ledger is a file's path or a postgresql:// URL.")
    from ledger.store.sqlite import Sqlite

    path = rest.removeprefix("/") if is_url else target
    return Sqlite(Path(os.path.expanduser(path)), wait, notify)  # noqa: PTH111 (never raises)
