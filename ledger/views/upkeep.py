"""Whether the read models can be trusted, and making them anew."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from sqlalchemy import Connection, Integer, LargeBinary, Row, Table, Text, func, inspect, select
from sqlalchemy.exc import OperationalError
from sqlalchemy.types import TypeEngine

from ledger.errors import Damaged, ViewsDamaged
from ledger.results import Change, HonourChange
from ledger.store import schema
from ledger.store.chain import ChainEntry, check_links, decode
from ledger.store.proof import verify_chain
from ledger.store.sqlite import connect, is_garbled
from ledger.store.stream import Stream
from ledger.views import tables
from ledger.views.accounts import account_from
from ledger.views.changes import compare
from ledger.views.people import PlayerNames
from ledger.views.update import ViewUpdate, update_views
from ledger.views.view import Progress, View
from projections.core.book import Account


class Outdated(Exception):
    """The read models were made by another release, whose formulas or tables differ."""


def _versions(view: View) -> str:
    systems = {f"{pool.system_name} {pool.system.version}" for pool in view.pools.values()}
    return ", ".join([f"layout {tables.LAYOUT}", *sorted(systems)])


def _fingerprint(view: View) -> str:
    """Cheap enough for every command, and it shows lost rows. `verify` compares every value."""
    figures = [
        select(func.count()).select_from(table).scalar_subquery()
        for table in tables.metadata.sorted_tables
        if table is not tables.stamp
    ]
    figures.append(select(func.sum(tables.standings.c.rating)).scalar_subquery())
    return " ".join(map(str, (view.position, *view.sql.execute(select(*figures)).one())))


def stamp_views(view: View) -> None:
    view.sql.execute(tables.stamp.delete())
    view.sql.execute(
        tables.stamp.insert().values(versions=_versions(view), fingerprint=_fingerprint(view))
    )


def _sealed_position(sql: Connection) -> int:
    """How far the ledger had come when its read models were last written."""
    sealed = _rows_left(sql, tables.stamp)
    reached = str(sealed[0].fingerprint).partition(" ")[0] if sealed else ""
    return int(reached) if reached.isdecimal() else 0


def refuse_if_cut(sql: Connection, position: int) -> None:
    if (reached := _sealed_position(sql)) > position:
        raise Damaged(
            f"The ledger is damaged at position {position + 1}: the events from there to "
            f"{reached} are missing. Go back to a backup, or accept the loss with "
            "`ratings replay`.",
            position + 1,
        )


def current_view(sql: Connection, progress: Progress) -> View:
    """The ledger as it is now. Raises Damaged or Outdated."""
    stream = Stream(sql)
    head = stream.head()
    view = View(sql, stream, head.position, progress)
    if not head.position and not inspect(sql).has_table(tables.stamp.name):
        tables.metadata.create_all(sql)
        stamp_views(view)
    sealed = sql.execute(select(tables.stamp)).first()
    if sealed and str(sealed.versions).partition(",")[0] != f"layout {tables.LAYOUT}":
        refuse_if_cut(sql, head.position)
        raise Outdated
    if not sealed or sealed.fingerprint != _fingerprint(view):
        verify_chain(stream)  # if the events are at fault, that is the thing to say
        refuse_if_cut(sql, head.position)
        raise ViewsDamaged
    if sealed.versions != _versions(view):
        raise Outdated
    return view


def check_stamp(sql: Connection, rebuilt: View) -> None:
    """As `current` does, but trusting nothing in the stored tables."""
    sealed = _rows_left(sql, tables.stamp) or []
    if sealed and sealed[0].versions != _versions(rebuilt):
        raise Outdated
    wanted = tables.metadata.sorted_tables
    if _sound_tables(sql, wanted) != wanted:
        raise ViewsDamaged
    if [row.fingerprint for row in sealed] != [_fingerprint(rebuilt)]:
        raise ViewsDamaged


def _take_in(view: View, entries: Sequence[ChainEntry]) -> ViewUpdate:
    try:
        return update_views(view, entries)
    except (LookupError, StopIteration, AssertionError, ArithmeticError, ValueError) as error:
        raise Damaged(
            f"The events form a chain, but no ratings can be worked out from them ({error!r}). "
            "Either they were written anew by other means, which `ratings verify --head HASH` "
            "shows, or this is a fault of the program: please report it."
        ) from error


def catch_up(view: View, position: int | None = None) -> ViewUpdate:
    """Apply the stored events after the view's position, checking the chain on the way."""
    stream = view.stream
    last = [next(stream.links(view.position - 1, view.position))] if view.position else []
    links = check_links(stream.links(view.position, position), *last)
    return _take_in(view, [stream.remember(decode(link)) for link in links])


@contextmanager
def in_memory(stream: Stream, position: int, progress: Progress) -> Iterator[View]:
    """The ledger as it was at the end of a command, worked out anew. Stores nothing."""
    with connect("file::memory:") as sql:
        sql.exec_driver_sql("BEGIN")
        tables.metadata.create_all(sql)
        view = View(sql, stream, 0, progress)
        catch_up(view, position)
        yield view


class Rebuilt(NamedTuple):
    view: View
    changes: list[Change]
    honours: list[HonourChange]
    warnings: list[str]


def rebuild(sql: Connection, progress: Progress) -> Rebuilt:
    """Make every read model anew, and tell how the standings differ from the old ones."""
    stream, warnings = Stream(sql), []
    entries = verify_chain(stream)
    if (reached := _sealed_position(sql)) > len(entries):
        warnings.append(
            f"The events from {len(entries) + 1} to {reached} are missing, and no longer count."
        )
    sql.execute(schema.personal.delete().where(schema.personal.c.position > len(entries)))
    is_new = not inspect(sql).has_table(tables.standings.name) and not reached
    old = _old_standings(sql)
    _empty_tables(sql)
    view = View(sql, stream, 0, progress)
    new = {one.pool.name: one.after for one in _take_in(view, entries).pools}
    stamp_views(view)
    if old is not None:
        states = [(pool, old[name], new.get(name, {})) for name, pool in view.pools.items()]
        # An old account may be in another release's shape, or in none.
        with suppress(LookupError, TypeError, ValueError, AttributeError, ArithmeticError):
            return Rebuilt(view, *compare(states, PlayerNames(view)), warnings)
    if not is_new:
        warnings.append("The old ratings could not be read, so there is no telling who moved.")
    return Rebuilt(view, [], [], warnings)


def _empty_tables(sql: Connection) -> None:
    # On PostgreSQL, dropping a table would shut readers out.
    keep = _sound_tables(sql, tables.metadata.sorted_tables) if sql.dialect.name != "sqlite" else []
    if tables.stamp in keep:
        layout = str(sql.scalar(select(tables.stamp.c.versions))).partition(",")[0]
        keep = keep if layout == f"layout {tables.LAYOUT}" else []
    for table in tables.metadata.sorted_tables:
        if table in keep:
            sql.execute(table.delete())
            for index in table.indexes:
                index.create(sql, checkfirst=True)
        else:
            table.drop(sql, checkfirst=True)
            table.create(sql)


def _sound_tables(sql: Connection, wanted: Sequence[Table]) -> list[Table]:
    """Those that are there, with the right columns."""

    def kind(type_: TypeEngine[Any]) -> list[bool]:
        return [isinstance(type_, generic) for generic in (Integer, Text, LargeBinary)]

    inspector = inspect(sql)
    present = set(inspector.get_table_names())
    return [
        table
        for table in wanted
        if table.name in present
        and [(c["name"], kind(c["type"])) for c in inspector.get_columns(table.name)]
        == [(c.name, kind(c.type)) for c in table.columns]
    ]


def _rows_left(sql: Connection, table: Table) -> Sequence[Row[Any]] | None:
    """None when the table is past reading."""
    try:
        return sql.execute(select(table)).all() if _sound_tables(sql, [table]) else None
    except OperationalError as error:
        if not is_garbled(error):
            raise
        return None


def _old_standings(sql: Connection) -> dict[str, dict[int, Account]] | None:
    if (rows := _rows_left(sql, tables.standings)) is None:
        return None
    old: dict[str, dict[int, Account]] = defaultdict(dict)
    try:
        for pool, player, rating, games, last, extra in rows:
            account = account_from(None if rating is None else int(rating), games, last, extra)
            old[pool][int(player)] = account
    except (ViewsDamaged, ValueError, TypeError):
        return None
    return old
