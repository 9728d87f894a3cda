"""What SQLite's errors mean to an officer. Only damage is called damage."""

import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy.exc import DBAPIError

from ledger.errors import LedgerError, Unavailable, ViewsDamaged
from ledger.store.database import Database

NO_ROOM = ("SQLITE_FULL", "SQLITE_IOERR")
NO_RIGHT = ("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM")
_LEDGER_COLUMN = re.compile("column '(ledger_events_)?(topic|state|salt|details|digest|content)'")
_ALTERED = re.compile(
    "no such (table|column)|has no column|has \\d+ columns|unsupported file format"
)


def error_code(error: BaseException) -> str:
    return str(getattr(getattr(error, "orig", error), "sqlite_errorname", ""))


def is_garbled(error: Exception) -> bool:
    """SQLite lets a tool store text that is not UTF-8, and the driver has no code for that."""
    return str(getattr(error, "orig", error)).startswith("Could not decode")


def read_only(database: Database) -> Unavailable:
    return Unavailable(
        database.message(
            "read-only",
            "{db} or its folder is read-only, and nothing was stored: "
            "copy it to a folder where you may write.",
        )
    )


@contextmanager
def explained(database: Database, path: Path) -> Iterator[None]:
    """Turn what goes wrong with a ledger's file into the ledger's own errors."""
    try:
        yield
    except (DBAPIError, sqlite3.Error) as error:
        raise _explain(database, path, error) from None
    except UnicodeDecodeError as error:
        if not error.object.startswith(b"malformed database schema"):
            raise
        raise database.damaged("malformed database schema") from None
    except OSError as error:
        if not str(error.filename).startswith(str(path)):
            raise
        raise Unavailable(
            database.message(
                "unreachable", "{db} cannot be reached: {cause}.", cause=error.strerror
            )
        ) from None


def _explain(database: Database, path: Path, error: Exception) -> LedgerError:
    code, text = error_code(error), str(getattr(error, "orig", error))
    if code.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
        return database.locked()
    if code == "SQLITE_NOTADB" or path.is_dir():
        return database.not_a_ledger()
    if code.startswith(NO_ROOM):
        return database.full()
    if code.startswith(NO_RIGHT):
        if path.exists() and not os.access(path, os.R_OK):
            return Unavailable(database.message("no-right", "You have no permission to read {db}."))
        return read_only(database)
    if text.startswith("too many SQL variables"):
        return Unavailable(
            database.message(
                "old-sqlite",
                "A ledger of this size needs SQLite 3.32 or later, and this Python has "
                "{version}: install a newer Python. Nothing was stored.",
                version=sqlite3.sqlite_version,
            )
        )
    if code.startswith("SQLITE_CORRUPT"):
        return database.damaged(text)
    if is_garbled(error):
        cause = text.partition(" with text ")[0]
        return database.damaged(cause) if _LEDGER_COLUMN.search(cause) else ViewsDamaged()
    if code.startswith(("SQLITE_CONSTRAINT", "SQLITE_MISMATCH")) or _ALTERED.search(text):
        return ViewsDamaged() if "view_" in text else database.damaged(text)
    return database.cannot_do(text)
