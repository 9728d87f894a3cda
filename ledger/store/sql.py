"""Bulk reads and writes, the same on both databases."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, TypeVar

from sqlalchemy import ColumnElement, Connection, Row, Select, Table

T = TypeVar("T")

_MANY_KEYS = 2000
_KEYS_PER_STATEMENT = 900  # SQLite before 3.32 takes 999 variables
_VALUES_PER_STATEMENT = 400


def batches(items: Iterable[T], size: int = _KEYS_PER_STATEMENT) -> Iterator[list[T]]:
    """Yield the items in lists of at most `size`."""
    iterator = iter(items)
    while batch := list(islice(iterator, size)):
        yield batch


def select_in(
    sql: Connection, query: Select[Any], column: ColumnElement[Any], values: Iterable[Any]
) -> Iterator[Row[Any]]:
    """Yield the query's rows for any number of values of one column."""
    for batch in batches(sorted(values)):
        yield from sql.execute(query.where(column.in_(batch))).all()


def select_by_keys(
    sql: Connection, query: Select[Any], column: ColumnElement[Any], keys: Iterable[int] | None
) -> Iterable[Row[Any]]:
    """Return the rows whose first column, `column`, holds one of these keys. None is all.

    For many keys, reading the whole table is quicker than asking for them.
    """
    if keys is None:
        return sql.execute(query)
    wanted = set(keys)
    if len(wanted) <= _MANY_KEYS:
        return select_in(sql, query, column, wanted)
    return (row for row in sql.execute(query).all() if row[0] in wanted)


def delete_in(
    sql: Connection, column: ColumnElement[Any], values: Iterable[Any], *also: ColumnElement[bool]
) -> None:
    """Delete the rows that hold any of these values, and meet the conditions in `also`."""
    for batch in batches(sorted(values)):
        sql.execute(column.table.delete().where(column.in_(batch), *also))


def insert(sql: Connection, table: Table, rows: Sequence[tuple[Any, ...]]) -> None:
    """Insert rows whose values are in the order of the table's columns."""
    if sql.dialect.name == "sqlite":
        _insert_raw(sql, table, rows)
    elif rows:
        names = table.columns.keys()
        sql.execute(table.insert(), [dict(zip(names, row, strict=True)) for row in rows])


def _insert_raw(sql: Connection, table: Table, rows: Sequence[tuple[Any, ...]]) -> None:
    """Hand SQLite many rows to a statement, past SQLAlchemy's work on each value.

    This is a shortcut for speed: without it a replay takes a tenth longer.
    """
    width = len(table.columns)
    many = _VALUES_PER_STATEMENT // width
    whole = len(rows) - len(rows) % many
    joined = [tuple(chain(*rows[at : at + many])) for at in range(0, whole, many)]
    for count, values in ((many, joined), (1, list(rows[whole:]))):
        if values:
            gaps = ",".join([f"({','.join('?' * width)})"] * count)
            sql.exec_driver_sql(f"INSERT INTO {table.name} VALUES {gaps}", values)
