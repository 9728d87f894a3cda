"""What a database that holds a ledger can do, and the messages that both kinds share."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import TypeVar

from sqlalchemy import Connection, inspect, select

from ledger.errors import Damaged, Unavailable
from ledger.store import schema
from ledger.store.drafts import PRIVATE
from ledger.store.facts import FORMAT
from ledger.store.stream import Stream
from projections.core.messages import Message, fragment

T = TypeVar("T")

SCRUB_WAIT = 10
"""The most seconds that scrubbing waits for readers, since others wait for it meanwhile."""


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

    @abstractmethod
    def check_storage(self, sql: Connection) -> None:
        """Raise Damaged if the database can tell that its own pages or indexes are wrong."""

    def mode(self) -> int:
        """The most open file mode that a copy may have."""
        return PRIVATE

    def open(self, sql: Connection, *, create: bool) -> bool:
        """Make sure of a ledger that this version can read. True if it had to be created."""
        if inspect(sql).has_table(schema.version.name):
            version = sql.scalar(select(schema.version))
            if not isinstance(version, int):
                raise self.damaged(fragment("it has lost the number of its format"))
            if version > FORMAT:
                raise Unavailable(
                    self.message(
                        "newer-format",
                        "{db} was written by a newer version of ratings-ledger: "
                        "upgrade the program.",
                    )
                )
            return False
        if inspect(sql).has_table(schema.EVENTS):
            raise self.damaged(fragment("it has lost the number of its format"))
        if sql.dialect.name == "sqlite" and inspect(sql).get_table_names():
            raise self.not_a_ledger()
        if not create:
            raise self.missing()
        Stream(sql).link_store.create_table()
        schema.create(sql)
        return True

    def message(self, code: str, template: str, **values: object) -> Message:
        """A message in which `{db}` is this database."""
        return Message(code, template, db=self.label, **values)

    def missing(self) -> Unavailable:
        return Unavailable(
            self.message(
                "no-ledger",
                "There is no ledger at {db}. {action:import_files FILE} starts one; "
                "{option:db} names another.",
            )
        )

    def not_a_ledger(self) -> Unavailable:
        return Unavailable(
            self.message(
                "not-a-ledger", "{db} is not a ratings ledger: name another file with {option:db}."
            )
        )

    def locked(self) -> Unavailable:
        return Unavailable(
            self.message(
                "locked",
                "{db} is locked by another command, and nothing was stored: try again when "
                "that has ended, or allow longer with {option:wait}.",
            )
        )

    def full(self) -> Unavailable:
        return Unavailable(
            self.message(
                "disk-full",
                "The disk that holds {db} is full or failing, and nothing was stored: "
                "free some space and try again.",
            )
        )

    def damaged(self, cause: str) -> Damaged:
        return Damaged(
            self.message(
                "database-damaged",
                "{db} is damaged ({cause}). If its events are whole, {action:backup FILE} "
                "makes a sound copy; if not, go back to a backup or an export.",
                cause=cause,
            )
        )

    def cannot_do(self, cause: str) -> Unavailable:
        """For an error that says nothing against what is stored."""
        return Unavailable(
            self.message(
                "database-error",
                "The database could not do that ({cause}), and nothing was stored. "
                "{action:verify} tells whether {db} is sound.",
                cause=cause,
            )
        )

    def tell_waiting(self) -> None:
        self.notify(self.message("waiting", "Waiting for another command that is writing to {db}…"))

    def tell_created(self) -> None:
        self.notify(self.message("created", "Created a new ledger at {db}."))

    def tell_of_traces(self) -> None:
        self.notify(
            self.message(
                "traces",
                "The erasure is recorded, but {db} could not be rewritten and may still hold "
                "traces: when it is idle and has room, erase the player again by their id, "
                "such as p7.",
            )
        )
