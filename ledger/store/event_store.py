"""Appending the chain's links and reading them in order, through `eventsourcing`.

The ledger is one stream, whose versions are its positions. Notification ids are not used: they
skip after a rollback on PostgreSQL. This module loads an ORM, so only the commands that need it
import it.
"""

from collections.abc import Callable, Iterable, Iterator
from contextvars import Context
from typing import Any, TypeVar, cast
from uuid import UUID

from eventsourcing.persistence import (
    EventStore,
    JSONTranscoder,
    Mapper,
    PersistenceError,
    StoredEvent,
)
from eventsourcing_sqlalchemy.datastore import SQLAlchemyDatastore
from eventsourcing_sqlalchemy.recorders import SQLAlchemyAggregateRecorder
from sqlalchemy import Connection
from sqlalchemy.orm import scoped_session, sessionmaker

from ledger.store import schema
from ledger.store.chain import ChainLink, unpack
from ledger.store.sql import batches

T = TypeVar("T")

_PAGE = 500


class _LinkMapper(Mapper[UUID]):
    """Stores the hashed bytes under the fact's own name. The stock mapper stores class paths."""

    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        link: ChainLink = domain_event
        return StoredEvent(schema.STREAM, link.position, link.name, link.state())

    def to_domain_event(self, stored_event: StoredEvent) -> Any:
        return unpack(stored_event.originator_version, stored_event.topic, stored_event.state)


class LinkStore:
    """The library's event store, inside the transaction of the caller's connection."""

    def __init__(self, sql: Connection) -> None:
        sessions = scoped_session(sessionmaker(bind=sql, join_transaction_mode="rollback_only"))
        self._recorder = SQLAlchemyAggregateRecorder(
            SQLAlchemyDatastore(session=sessions), events_table_name=schema.EVENTS
        )
        self._events = EventStore(_LinkMapper(JSONTranscoder()), self._recorder)

    def create_table(self) -> None:
        self._recorder.create_table()

    def append(self, links: Iterable[ChainLink]) -> None:
        for batch in batches(links, _PAGE):
            _isolated(self._events.put, batch)

    def read(self, after: int | None, upto: int | None) -> Iterator[ChainLink]:
        """The links between two positions, a page at a time."""
        get = self._events.get
        while page := list(_isolated(get, schema.STREAM, gt=after, lte=upto, limit=_PAGE)):
            links = cast("list[ChainLink]", page)
            yield from links
            if len(links) < _PAGE:
                return
            after = links[-1].position


def _isolated(call: Callable[..., T], *arguments: object, **options: object) -> T:
    """Call the library unaware of any transaction that the calling program has open with it.

    A database's error is raised as it came, to be explained like any other.
    """
    try:
        return Context().run(call, *arguments, **options)
    except PersistenceError as error:
        raise error.__cause__ or error from None
