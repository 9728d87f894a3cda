"""Where a ledger lives, and the transactions on it."""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TypeVar

from sqlalchemy import Connection, inspect, select

from ledger.errors import Unavailable
from ledger.events import FORMAT
from ledger.store import schema

T = TypeVar("T")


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
            if (sql.scalar(select(schema.version)) or 0) > FORMAT:
                raise Unavailable(
                    f"{self.label} was written by a newer version of ratings-ledger: "
                    "upgrade the program."
                )
            return False
        if sql.dialect.name == "sqlite" and inspect(sql).get_table_names():
            raise self.foreign()
        if not create:
            raise self.missing()
        from ledger.store.append import Stream

        Stream(sql).create()
        return True

    def foreign(self) -> Unavailable:
        return Unavailable(f"{self.label} is not a ratings ledger: name another file with --db.")

    def created(self) -> None:
        self.notify(f"Created a new ledger at {self.label}.")


def database(
    target: str | os.PathLike[str], wait: float, notify: Callable[[str], None]
) -> Database:
    scheme, is_url, rest = str(target).partition("://")
    if is_url and scheme.startswith("postgres"):
        from ledger.store.postgres import Postgres

        return Postgres(rest, wait, notify)
    if is_url and scheme != "sqlite":
        raise Unavailable("A ledger is a file's path or a postgresql:// URL.")
    from ledger.store.sqlite import Sqlite

    return Sqlite(Path(rest.removeprefix("/") if is_url else target).expanduser(), wait, notify)
