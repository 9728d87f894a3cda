"""A ledger in a PostgreSQL database, for several officers and machines."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, TypeVar

from sqlalchemy import Connection, Engine, NullPool, create_engine
from sqlalchemy.exc import DBAPIError

from ledger.errors import LedgerError, Unavailable, ViewsDamaged
from ledger.store.database import SCRUB_WAIT, Database

T = TypeVar("T")

_WRITE_LOCK = 0x726174696E6773
"""An advisory lock, since the first writer has no table to lock yet. Readers pass it by."""

_PERSONAL_TABLES = "ledger_personal, view_people, view_names"


@lru_cache(16)
def _engine(isolation: str, /, **settings: Any) -> Engine:
    """It keeps no connection, only the statements that it has compiled."""
    import psycopg

    return create_engine(
        "postgresql+psycopg://",
        creator=lambda: psycopg.connect(**settings),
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
                "PostgreSQL needs a driver: in the project's folder, run "
                '`pip install ".[postgres]"`.'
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
                "The PostgreSQL URL cannot be read: write postgresql://user:password@host/database"
                ", with any @, / or % in the password as %40, %2F and %25."
            )
        user, host, port, name = place
        self.label = f"postgresql://{user and user + '@'}{host}{port and ':' + port}/{name}"
        self._settings: dict[str, Any] = {"connect_timeout": 10, "client_encoding": "UTF8", **given}

    @contextmanager
    def _connect(self, isolation: str, wait: float) -> Iterator[Connection]:
        try:
            with _engine(isolation, **self._settings).connect() as sql:
                sql.exec_driver_sql(f"SET lock_timeout = {max(1, int(wait * 1000))}")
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
                self.waiting()
                sql.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_WRITE_LOCK})")
            new = self.open(sql, create=create)
            result = work(sql)
            if commit:
                sql.commit()
        if commit and new:
            self.created()
        return result

    def scrub(self) -> None:
        # Plain VACUUM would leave the deleted rows' bytes in the files, and ANALYZE's samples too.
        objections: list[object] = []
        try:
            with self._connect("AUTOCOMMIT", min(self.wait, SCRUB_WAIT)) as sql:
                # To a user who does not own the tables, the server answers only with a warning.
                sql.connection.add_notice_handler(objections.append)
                sql.exec_driver_sql("SET client_min_messages = warning")
                sql.exec_driver_sql(f"VACUUM (FULL, ANALYZE) {_PERSONAL_TABLES}")
        except LedgerError as error:
            objections.append(error)
        if objections:
            self.traces()

    def _explain(self, error: Exception) -> LedgerError:
        state, text = getattr(error, "sqlstate", None) or "", str(error)
        if state == "55P03":
            return self.locked()
        if state == "53100":
            return self.full()
        if state in ("25006", "42501"):
            return Unavailable(
                f"This user lacks the right to do that in {self.label}, and nothing was stored: "
                "ask the server's administrator."
            )
        if state == "22P05":
            return Unavailable(
                f"{self.label} cannot hold every letter, and nothing was stored: "
                "use a database whose encoding is UTF8."
            )
        if state.startswith(("22", "23", "42", "XX")):  # the tables are not as they were made
            first = text.partition("\n")[0]
            return ViewsDamaged() if "view_" in text else self.damaged(first)
        if state.startswith("28") or re.search("password (auth|supplied)", text):
            return Unavailable(f"{self.label} did not accept the user and password: check both.")
        cause = text.partition("\n")[0].rpartition("failed: ")[2].removeprefix("FATAL:").strip()
        cause = cause.rstrip(".")
        return Unavailable(
            f"{self.label} cannot be used ({cause}): check the URL, and that the server is running."
        )
