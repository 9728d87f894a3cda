"""Bulk reads and writes, the same on both databases."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, TypeVar

from sqlalchemy import ColumnElement, Connection, Row, Select, Table

T = TypeVar("T")

_MANY = 2000
_VARIABLES = 400


def batches(items: Iterable[T], size: int = 5000) -> Iterator[list[T]]:
    iterator = iter(items)
    while batch := list(islice(iterator, size)):
        yield batch


def select_in(
    sql: Connection, query: Select[Any], column: ColumnElement[Any], values: Iterable[Any]
) -> Iterator[Row[Any]]:
    """The query's rows for any number of values of one column."""
    for batch in batches(sorted(values)):
        yield from sql.execute(query.where(column.in_(batch))).all()


def select_by_keys(
    sql: Connection, query: Select[Any], column: ColumnElement[Any], keys: Iterable[int] | None
) -> Iterable[Row[Any]]:
    """As `among`, by the query's first column; None is all. For many, reading all is quicker."""
    if keys is None:
        return sql.execute(query)
    wanted = set(keys)
    if len(wanted) <= _MANY:
        return select_in(sql, query, column, wanted)
    return (row for row in sql.execute(query).all() if row[0] in wanted)


def delete_in(
    sql: Connection, column: ColumnElement[Any], values: Iterable[Any], *also: ColumnElement[bool]
) -> None:
    for batch in batches(sorted(values)):
        sql.execute(column.table.delete().where(column.in_(batch), *also))


def insert(sql: Connection, table: Table, rows: Sequence[tuple[Any, ...]]) -> None:
    """Rows in the order of the table's columns, past SQLAlchemy's work on each value."""
    if not rows:
        return
    if sql.dialect.name == "postgresql":
        with (
            sql.connection.cursor() as cursor,  # type: ignore[attr-defined]
            cursor.copy(f"COPY {table.name} FROM STDIN") as copy,
        ):
            for row in rows:
                copy.write_row(row)
    else:
        # Many rows to a statement halve the driver's time.
        width = len(table.columns)
        many = _VARIABLES // width
        whole = len(rows) - len(rows) % many
        packed = [tuple(chain(*rows[at : at + many])) for at in range(0, whole, many)]
        for count, values in ((many, packed), (1, list(rows[whole:]))):
            if values:
                gaps = ",".join([f"({','.join('?' * width)})"] * count)
                sql.exec_driver_sql(f"INSERT INTO {table.name} VALUES {gaps}", values)
