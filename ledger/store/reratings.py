"""The record of each time that a new release rated a pool differently.

It holds computed ratings, and a ledger that is only opened keeps its head hash. So it is a table
beside the chain, and no hash covers it.
"""

from collections.abc import Sequence

import msgspec
from sqlalchemy import Connection, func, inspect, select

from ledger.errors import Damaged
from ledger.store import schema
from ledger.store.sql import insert
from projections.core.messages import Message


class Rerating(msgspec.Struct, frozen=True):
    position: int  # where the ledger stood
    recorded_at: str
    pool: str
    before: str  # the system and its version: "nbf 1"
    after: str
    moves: dict[int, tuple[int | None, int | None]]  # by player, in the system's units


def load_reratings(sql: Connection) -> list[Rerating]:
    """All of them, oldest first."""
    table = schema.reratings
    if not inspect(sql).has_table(table.name):
        return []
    contents = sql.scalars(select(table.c.content).order_by(table.c.number))
    try:
        return [msgspec.json.decode(content, type=Rerating) for content in contents]
    except (msgspec.DecodeError, TypeError):
        raise Damaged(
            Message(
                "reratings-damaged",
                "The record of what new releases rated differently is damaged. "
                "Go back to a backup or an export.",
            )
        ) from None


def store_reratings(sql: Connection, reratings: Sequence[Rerating]) -> None:
    table = schema.reratings
    if reratings:
        table.create(sql, checkfirst=True)
        first = (sql.scalar(select(func.max(table.c.number))) or 0) + 1
        contents = (msgspec.json.encode(one).decode() for one in reratings)
        insert(sql, table, list(enumerate(contents, first)))
