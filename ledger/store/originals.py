"""Blocks of rows as their files had them: compressed, and vouched for by a digest in the chain."""

import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress
from typing import NamedTuple

from sqlalchemy import Connection, select

from ledger.store import schema
from ledger.store.chain import damaged_at
from ledger.store.sql import batches, insert
from ledger.store.texts import TextRow
from projections.core.messages import Message

_QUICKEST = 1
"""Harder compression takes three times as long, and saves a fifth."""


class StoredRows(NamedTuple):
    """The content of a block: a table's header, and its rows by column."""

    header: str
    letter: str  # of its records' ids
    records: list[int]
    lines: list[int]
    rows: list[str]

    def part(self, start: int, stop: int) -> "StoredRows":
        columns = self.records[start:stop], self.lines[start:stop], self.rows[start:stop]
        return StoredRows(self.header, self.letter, *columns)

    def only(self, kept: Sequence[object]) -> "StoredRows":
        """Return the rows at whose place `kept` has something true."""
        return self._replace(
            records=list(compress(self.records, kept)),
            lines=list(compress(self.lines, kept)),
            rows=list(compress(self.rows, kept)),
        )


def store_blocks(sql: Connection, blocks: Iterable[TextRow]) -> None:
    for batch in batches(blocks, 100):
        rows = [(d, salt, zlib.compress(text.encode(), _QUICKEST)) for d, salt, text in batch]
        insert(sql, schema.originals, rows)


def stored_block(sql: Connection, digest: str, position: int) -> TextRow:
    """The block that the fact at a position vouches for. Raises Damaged."""
    row = sql.execute(select(schema.originals).where(schema.originals.c.digest == digest)).first()
    try:
        block = row and TextRow(digest, row.salt, zlib.decompress(row.content).decode())
    except (zlib.error, TypeError, ValueError):
        block = None
    if not block or not block.is_whole():
        what = Message("originals-changed", "original rows that it vouches for are lost or changed")
        raise damaged_at(position, what)
    return block


def stored_blocks(sql: Connection, vouched: dict[str, int]) -> Iterator[TextRow]:
    return (stored_block(sql, digest, position) for digest, position in vouched.items())


def pack_block(block: StoredRows) -> TextRow:
    return TextRow.of(block._asdict())


def unpack_block(row: TextRow) -> StoredRows:
    return StoredRows(**json.loads(row.content))
