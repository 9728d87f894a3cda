"""Writing the stream, through an `eventsourcing` application.

The library keeps its open transaction in one module-wide variable, so that a write to one ledger
inside another's transaction would land in the wrong one. It is never asked to open one here: each
append hands it a session on the caller's own connection.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, cast
from uuid import UUID

from eventsourcing.application import Application
from eventsourcing.persistence import Mapper, StoredEvent
from eventsourcing.utils import Environment, EnvType
from eventsourcing_sqlalchemy.datastore import SQLAlchemyDatastore
from eventsourcing_sqlalchemy.recorders import SQLAlchemyApplicationRecorder
from sqlalchemy import Connection
from sqlalchemy.orm import Session, sessionmaker

from ledger.store import schema
from ledger.store.chain import ChainLink, unpack
from ledger.store.sql import batches

STREAM = UUID("72617469-6e67-732d-6c65-646765720001")


@dataclass(frozen=True)
class _InStream:
    link: ChainLink
    originator_id: UUID = STREAM

    @property
    def originator_version(self) -> int:
        return self.link.position


class _LinkMapper(Mapper[UUID]):
    """Stores sealed bytes under our own names. The stock mapper would import a stored topic."""

    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        link: ChainLink = domain_event.link
        return StoredEvent(STREAM, link.position, link.name, link.state())

    def to_domain_event(self, stored_event: StoredEvent) -> Any:
        return _InStream(
            unpack(stored_event.originator_version, stored_event.topic, stored_event.state)
        )


class _Recorder(SQLAlchemyApplicationRecorder):
    """Inserts in one statement, where the stock one makes an object for each event."""

    def insert_events(
        self, stored_events: Sequence[StoredEvent], *, session: Session | None = None, **_: Any
    ) -> None:
        assert session, "the caller's transaction holds the write lock"
        session.execute(self.tables[0].insert(), list(map(vars, stored_events)))


class StreamWriter(Application[UUID]):
    """One stream, whose version is the ledger's position, within the connection's transaction."""

    def __init__(self, sql: Connection) -> None:
        self._sql = sql
        self._sessions = sessionmaker(bind=sql, join_transaction_mode="rollback_only")
        super().__init__()

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        return Environment(name, {})  # variables meant for another application must not reach us

    def construct_mapper(self) -> Mapper[UUID]:
        return _LinkMapper(self.construct_transcoder())

    def construct_recorder(self) -> SQLAlchemyApplicationRecorder:
        datastore = SQLAlchemyDatastore(session_maker=self._sessions)
        return _Recorder(datastore, events_table_name=schema.EVENTS)

    def append(self, links: Iterable[ChainLink]) -> None:
        for batch in batches(links, 500):  # each is copied on its way
            with self._sessions() as session:
                self.events.put(cast(Any, [_InStream(link) for link in batch]), session=session)
