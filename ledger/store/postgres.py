"""A ledger in a PostgreSQL database, for several officers and machines."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, TypeVar

from sqlalchemy import Connection, Engine, NullPool, create_engine, text
from sqlalchemy.exc import DBAPIError

from ledger.errors import LedgerError, Unavailable, ViewsDamaged
from ledger.store.database import SCRUB_WAIT, Database
from projections.core.messages import Message

T = TypeVar("T")

_WRITE_LOCK = 0x726174696E6773
"""An advisory lock, since the first writer has no table to lock yet. Readers pass it by."""

_ERASABLE = text(
    "SELECT tablename, indexname FROM pg_indexes WHERE schemaname = current_schema() "
    "AND tablename ~ '^(view|ledger)_' AND tablename <> 'ledger_events' AND indexname ~ '_pkey$'"
)

_ALTERED = ("22", "23", "42703", "42804", "42883", "42P01", "XX")
"""The states that tell of tables or values that are not as the program made them."""


@lru_cache(16)
def _engine(isolation: str, /, **settings: Any) -> Engine:
    """It keeps no connection, only the statements that it has compiled."""
    import psycopg

    return create_engine(
        "postgresql+psycopg://",
        # Behind a pooler, the next transaction may be on a connection that prepared nothing.
        creator=lambda: psycopg.connect(**settings, prepare_threshold=None),
        poolclass=NullPool,
        isolation_level=isolation,
        hide_parameters=True,
        use_native_hstore=False,
    )


class Postgres(Database):
    def __init__(self, address: str, wait: float, notify: Callable[[str], None]) -> None:
        super().__init__(wait, notify)
        try:
            import psycopg
        except ImportError:
            raise Unavailable(
                Message(
                    "no-driver",
                    "PostgreSQL needs a driver: in the project's folder, run "
                    '`pip install ".[postgres]"`.',
                )
            ) from None
        self._driver = psycopg
        try:
            given = psycopg.conninfo.conninfo_to_dict(f"postgresql://{address}")
        except (psycopg.Error, UnicodeError):
            given = {}
        place = [str(given.get(key) or "") for key in ("user", "host", "port", "dbname")]
        # An unescaped @ or / in a password leaves part of it among these, where it would be shown.
        stray = "@" in re.sub(r"^[^/@]*@|[?&]\w+=[^&]*", "", address)
        if (address and not given) or stray or not re.fullmatch(r"[\d,]*", place[2]):
            raise Unavailable(
                Message(
                    "bad-db",
                    "The PostgreSQL URL cannot be read: write "
                    "postgresql://user:password@host/database, with any @, / or % in the password "
                    "as %40, %2F and %25.",
                    field="db",
                )
            )
        user, host, port, name = place
        self.label = f"postgresql://{user and user + '@'}{host}{port and ':' + port}/{name}"
        self._settings: dict[str, Any] = {"connect_timeout": 10, "client_encoding": "UTF8", **given}

    @contextmanager
    def _connect(self, isolation: str, wait: float) -> Iterator[Connection]:
        try:
            with _engine(isolation, **self._settings).connect() as sql:
                sql.exec_driver_sql(f"SET LOCAL lock_timeout = {max(1, int(wait * 1000))}")
                yield sql
        except (DBAPIError, self._driver.Error) as error:
            raise self._explain(getattr(error, "orig", error)) from None

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self._connect("REPEATABLE READ", self.wait) as sql:
            self.open(sql, create=False)
            yield sql

    def write(self, work: Callable[[Connection], T], *, commit: bool, create: bool) -> T:
        with self._connect("READ COMMITTED", self.wait) as sql:
            if not sql.exec_driver_sql(f"SELECT pg_try_advisory_xact_lock({_WRITE_LOCK})").scalar():
                self.tell_waiting()
                sql.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_WRITE_LOCK})")
            new = self.open(sql, create=create)
            result = work(sql)
            if commit:
                sql.commit()
        if commit and new:
            self.tell_created()
        return result

    def scrub(self) -> None:
        # CLUSTER rewrites a table as VACUUM FULL does, and can do so within a transaction.
        try:
            with self._connect("READ COMMITTED", self.wait) as sql:
                tables = sql.execute(_ERASABLE).all()
            for table, index in tables:
                with self._connect("READ COMMITTED", min(self.wait, SCRUB_WAIT)) as sql:
                    quote = sql.dialect.identifier_preparer.quote
                    sql.exec_driver_sql(f"CLUSTER {quote(table)} USING {quote(index)}")
                    sql.commit()
            # Format 1 let names be sampled. For any but the database's owner this does nothing.
            with self._connect("AUTOCOMMIT", self.wait) as sql:
                sql.exec_driver_sql("VACUUM FULL pg_catalog.pg_statistic")
        except LedgerError:
            self.tell_of_traces()

    def check_storage(self, sql: Connection) -> None:
        """Pages and indexes are for the server's administrator to check, with `pg_amcheck`."""

    def _explain(self, error: Exception) -> LedgerError:
        state, said = getattr(error, "sqlstate", None) or "", str(error)
        first = said.partition("\n")[0]
        if state == "55P03":
            return self.locked()
        if state == "53100":
            return self.full()
        if state in ("25006", "42501"):
            return Unavailable(
                self.message(
                    "no-right",
                    "This user lacks the right to do that in {db}, and nothing was stored: "
                    "ask the server's administrator.",
                )
            )
        if state == "22P05":
            return Unavailable(
                self.message(
                    "not-utf8",
                    "{db} cannot hold every letter, and nothing was stored: "
                    "use a database whose encoding is UTF8.",
                )
            )
        if state.startswith(_ALTERED) and "view_" in said:
            return ViewsDamaged()
        if state in ("XX001", "XX002") or (state.startswith(_ALTERED) and "ledger_" in said):
            return self.damaged(first)
        if state.startswith("28") or re.search("password (auth|supplied)", said):
            return Unavailable(
                self.message(
                    "bad-password", "{db} did not accept the user and password: check both."
                )
            )
        if state and not state.startswith(("08", "3D", "57")):
            return self.cannot_do(first)
        return Unavailable(
            self.message(
                "no-server",
                "{db} cannot be used ({cause}): check the URL, and that the server is running.",
                cause=first.rpartition("failed: ")[2].removeprefix("FATAL:").strip().rstrip("."),
            )
        )
