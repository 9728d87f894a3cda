"""From a path or URL to the database that it names."""

import os
import re
from collections.abc import Callable
from pathlib import Path

from ledger.errors import Unavailable
from ledger.store.database import Database
from ledger.store.postgres import Postgres
from ledger.store.sqlite import Sqlite
from projections.core.messages import Message

_MISTYPED = re.compile(r"^\W*postgres[\w+]*:|\b(password|dbname)\s*=|:[^/\\]*@", re.IGNORECASE)


def open_database(
    target: str | os.PathLike[str], wait: float, notify: Callable[[str], None]
) -> Database:
    scheme, is_url, rest = str(target).partition("://")
    if is_url and scheme.startswith("postgres"):
        return Postgres(rest, wait, notify)
    # A mistyped URL is not repeated, and does not become a file's name: it may hold a password.
    if (is_url and scheme != "sqlite") or _MISTYPED.search(str(target)):
        raise Unavailable(
            Message("bad-db", "A ledger is a file's path or a postgresql:// URL.", field="db")
        )
    path = rest.removeprefix("/") if is_url else target
    return Sqlite(Path(os.path.expanduser(path)), wait, notify)  # noqa: PTH111 (never raises)
