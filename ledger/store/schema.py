"""The tables that are the ledger. Everything else in the database can be rebuilt from them."""

from sqlalchemy import BigInteger, Column, Integer, MetaData, Table, Text, column, table

TEXT = Text().with_variant(Text(collation="C"), "postgresql")
"""Text that compares by code point on both databases, whatever the server's locale."""

NUMBER = BigInteger().with_variant(Integer(), "sqlite")

metadata = MetaData()

EVENTS = "ledger_events"
events = table(EVENTS, column("originator_version"), column("topic"), column("state"))
"""For reading. The `eventsourcing` recorder defines this table, and writes it."""

version = Table("ledger_format", metadata, Column("version", Integer, nullable=False))

personal = Table(
    "ledger_personal",
    metadata,
    Column("player", NUMBER, primary_key=True, autoincrement=False),
    Column("position", NUMBER, primary_key=True, autoincrement=False),
    Column("salt", TEXT, nullable=False),
    Column("details", TEXT, nullable=False),
)

_REFUSAL = "the events of a ratings ledger are never changed or deleted"
_TAKEN = (
    f"WHEN EXISTS (SELECT 1 FROM {EVENTS} "
    "WHERE id = NEW.id OR originator_version = NEW.originator_version)"
)
GUARDS = {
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
