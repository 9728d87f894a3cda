"""Whether the read models can be trusted, and making them anew."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from sqlalchemy import Connection, func, inspect, select

from ledger.errors import Damaged, ViewsDamaged
from ledger.store.chain import checked, decode
from ledger.store.log import Log
from ledger.store.sqlite import connect
from ledger.views import tables
from ledger.views.accounts import account_from
from ledger.views.rating import Rerated
from ledger.views.update import Update, apply
from ledger.views.view import Progress, View
from projections.book import Account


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
        if table is not tables.seal
    ]
    figures.append(select(func.sum(tables.standings.c.rating)).scalar_subquery())
    return " ".join(map(str, (view.position, *view.sql.execute(select(*figures)).one())))


def seal(view: View) -> None:
    view.sql.execute(tables.seal.delete())
    view.sql.execute(
        tables.seal.insert().values(versions=_versions(view), fingerprint=_fingerprint(view))
    )


def current(sql: Connection, progress: Progress) -> View:
    """The ledger as it is now. Raises ViewsDamaged or Outdated."""
    log = Log(sql)
    head = log.head()
    view = View(sql, log, head.position, progress)
    if not head.position and not inspect(sql).has_table(tables.seal.name):
        tables.metadata.create_all(sql)
        seal(view)
    sealed = sql.execute(select(tables.seal)).first()
    if sealed and str(sealed.versions).partition(",")[0] != f"layout {tables.LAYOUT}":
        raise Outdated
    if not sealed or sealed.fingerprint != _fingerprint(view):
        for _ in checked(log.links()):  # if the events are at fault, that is the thing to say
            pass
        decode(head)
        reached = str(sealed.fingerprint).partition(" ")[0] if sealed else ""
        if reached.isdecimal() and int(reached) > head.position:
            raise Damaged(
                f"The ledger is damaged at position {head.position + 1}: the events from there to "
                f"{reached} are missing. Go back to a backup, or accept the loss with "
                "`ratings replay`.",
                head.position + 1,
            )
        raise ViewsDamaged
    if sealed.versions != _versions(view):
        raise Outdated
    return view


def catch_up(view: View, position: int | None = None) -> Update:
    """Apply the stored events after the view's position, checking the chain on the way."""
    log = view.log
    last = [next(log.links(view.position - 1, view.position))] if view.position else []
    links = checked(log.links(view.position, position), *last)
    return apply(view, [log.remember(decode(link)) for link in links])


@contextmanager
def in_memory(log: Log, position: int, progress: Progress) -> Iterator[View]:
    """The ledger as it was at the end of a command, worked out anew. Stores nothing."""
    with connect("file::memory:") as sql:
        sql.exec_driver_sql("BEGIN")
        tables.metadata.create_all(sql)
        view = View(sql, log, 0, progress)
        catch_up(view, position)
        yield view


def rebuild(sql: Connection, progress: Progress) -> tuple[View, Update]:
    """Make every read model anew. The update tells how the standings differ from the old ones."""
    sound = _sound_tables(sql)
    old = _old_standings(sql) if tables.standings.name in sound else {}
    for table in tables.metadata.sorted_tables:
        if table.name in sound and sql.dialect.name == "postgresql":
            sql.execute(table.delete())  # dropping a table would shut readers out
        else:
            table.drop(sql, checkfirst=True)
            table.create(sql)
    view = View(sql, Log(sql), 0, progress)
    update = catch_up(view)
    seal(view)
    rerated = {one.pool.name: one for one in update.pools}
    update.pools = [
        replace(rerated.get(name) or Rerated(pool, {}, {}), before=old[name])
        for name, pool in view.pools.items()
        if name in old
    ]
    return view, update


def _sound_tables(sql: Connection) -> set[str]:
    inspector = inspect(sql)
    present = set(inspector.get_table_names())
    return {
        name
        for name, table in tables.metadata.tables.items()
        if name in present
        and [column["name"] for column in inspector.get_columns(name)] == table.columns.keys()
    }


def _old_standings(sql: Connection) -> dict[str, dict[int, Account]]:
    old: dict[str, dict[int, Account]] = {}
    try:
        for pool, player, rating, games, last, extra in sql.execute(select(tables.standings)).all():
            account = account_from(None if rating is None else int(rating), games, last, extra)
            old.setdefault(pool, {})[player] = account
    except (ViewsDamaged, ValueError, TypeError):
        return {}  # too damaged to say who moves
    return old
