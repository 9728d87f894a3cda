"""The tables that are the ledger. Everything else in the database can be rebuilt from them."""

from collections.abc import Iterable
from uuid import UUID

from sqlalchemy import (
    BigInteger,
    Column,
    Connection,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    column,
    table,
)

from ledger.store.facts import FORMAT

TEXT = Text().with_variant(Text(collation="C"), "postgresql")
"""Text that compares by code point on both databases, whatever the server's locale."""

NUMBER = BigInteger().with_variant(Integer(), "sqlite")

metadata = MetaData()

EVENTS = "ledger_events"
events = table(EVENTS, column("originator_version"), column("topic"), column("state"))
"""For scattered reads. The `eventsourcing` recorder defines this table, and writes it."""

STREAM = UUID("72617469-6e67-732d-6c65-646765720001")
"""The `originator_id` of every event."""

version = Table("ledger_format", metadata, Column("version", Integer, nullable=False))

personal = Table(
    "ledger_personal",
    metadata,
    Column("player", NUMBER, primary_key=True, autoincrement=False),
    Column("position", NUMBER, primary_key=True, autoincrement=False),
    Column("salt", TEXT, nullable=False),
    Column("details", TEXT, nullable=False),
)

texts = Table(
    "ledger_texts",
    metadata,
    Column("digest", TEXT, primary_key=True),
    Column("salt", TEXT, nullable=False),
    Column("content", TEXT, nullable=False),
    sqlite_with_rowid=False,
)

originals = Table(
    "ledger_originals",
    metadata,
    Column("digest", TEXT, primary_key=True),
    Column("salt", TEXT, nullable=False),
    Column("content", LargeBinary, nullable=False),
)

secrets = Table(
    "ledger_secrets",
    metadata,
    Column("kind", TEXT, primary_key=True),
    Column("key", TEXT, primary_key=True),
    Column("value", TEXT, nullable=False),
    sqlite_with_rowid=False,
)

LINK = "link"
"""The kind of secret that is a source's link, kept under the source's number."""

reratings = Table(
    "ledger_reratings",  # made when first needed, in a ledger of any format
    metadata,
    Column("number", NUMBER, primary_key=True, autoincrement=False),
    Column("content", TEXT, nullable=False),
)

_REFUSAL = "the events of a ratings ledger are never changed or deleted"
_TAKEN = (
    f"WHEN EXISTS (SELECT 1 FROM {EVENTS} "
    "WHERE id = NEW.id OR originator_version = NEW.originator_version)"
)
_GUARDS = {
    "sqlite": [
        f"CREATE TRIGGER {EVENTS}_no_{name} BEFORE {verb} ON {EVENTS} {when} "
        f"BEGIN SELECT RAISE(ABORT, '{_REFUSAL}'); END"
        for name, verb, when in [
            ("update", "UPDATE", ""),
            ("delete", "DELETE", ""),
            ("replace", "INSERT", _TAKEN),  # INSERT OR REPLACE deletes past the delete trigger
        ]
    ],
    "postgresql": [
        f"CREATE OR REPLACE FUNCTION {EVENTS}_refuse() RETURNS trigger LANGUAGE plpgsql AS "
        f"$$ BEGIN RAISE EXCEPTION '{_REFUSAL}'; END $$",
        f"CREATE TRIGGER {EVENTS}_no_change BEFORE UPDATE OR DELETE OR TRUNCATE ON {EVENTS} "
        f"FOR EACH STATEMENT EXECUTE FUNCTION {EVENTS}_refuse()",
    ],
}


def create(sql: Connection) -> None:
    """Complete an empty ledger of format 1 around its table of events. A write upgrades it."""
    create_tables(sql, [version, personal])
    sql.execute(version.insert().values(version=1))
    sql.exec_driver_sql(f"CREATE UNIQUE INDEX {EVENTS}_position ON {EVENTS} (originator_version)")
    for guard in _GUARDS[sql.dialect.name]:
        sql.exec_driver_sql(guard)


def upgrade(sql: Connection) -> None:
    """Add what format 2 has and format 1 lacks."""
    create_tables(sql, [texts, originals, secrets])
    sql.exec_driver_sql(f"CREATE INDEX {EVENTS}_topic ON {EVENTS} (topic)")
    _keep_out_of_statistics(sql, EVENTS, {"state": "bytea"})
    _keep_out_of_statistics(sql, personal.name, {"details": 'text COLLATE "C"'})
    sql.execute(version.update().values(version=FORMAT))


def create_tables(sql: Connection, tables: Iterable[Table]) -> None:
    """Create tables, any of whose text may name someone."""
    for one in tables:
        one.create(sql)
        if sql.dialect.name == "postgresql":
            kinds = {each.name: each.type.compile(sql.dialect) for each in one.columns}
            wordy = {name: kind for name, kind in kinds.items() if kind.startswith(("TEXT", "BYT"))}
            _keep_out_of_statistics(sql, one.name, wordy)


def _keep_out_of_statistics(sql: Connection, name: str, types: dict[str, str]) -> None:
    """PostgreSQL keeps samples of each column, where erasure would not reach them."""
    if sql.dialect.name == "postgresql" and types:
        # Giving a column the type that it has drops the samples taken so far.
        changes = (f'ALTER "{c}" TYPE {t}, ALTER "{c}" SET STATISTICS 0' for c, t in types.items())
        sql.exec_driver_sql(f"ALTER TABLE {name} {', '.join(changes)}")
