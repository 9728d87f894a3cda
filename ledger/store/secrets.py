"""What must reach no export, site or log: kept in a table of which the chain knows nothing."""

from collections.abc import Iterable

from sqlalchemy import select

from ledger.store.schema import secrets
from ledger.store.sql import delete_in
from ledger.store.stream import Stream


class Secrets:
    """The secrets of one kind, by key. A backup holds them; a ledger from an export has none."""

    def __init__(self, stream: Stream, kind: str) -> None:
        self._stream, self._kind = stream, kind
        self._query = select(secrets.c.key, secrets.c.value).where(secrets.c.kind == kind)

    def get(self, key: str) -> str | None:
        if not self._stream.has_side_tables:
            return None
        row = self._stream.sql.execute(self._query.where(secrets.c.key == key)).first()
        return row.value if row else None

    def all(self) -> dict[str, str]:
        if not self._stream.has_side_tables:
            return {}
        return dict(self._stream.sql.execute(self._query).tuples().all())

    def put(self, key: str, value: str) -> None:
        self._stream.upgrade()
        self.drop([key])
        self._stream.sql.execute(secrets.insert().values(kind=self._kind, key=key, value=value))

    def drop(self, keys: Iterable[str]) -> None:
        if self._stream.has_side_tables:
            delete_in(self._stream.sql, secrets.c.key, keys, secrets.c.kind == self._kind)
