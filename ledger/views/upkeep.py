"""Whether the read models can be trusted, and making them anew."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from typing import Any, NamedTuple

from sqlalchemy import Connection, Integer, LargeBinary, Row, Table, Text, func, inspect, select
from sqlalchemy.exc import OperationalError
from sqlalchemy.types import TypeEngine

from ledger.errors import Damaged, ViewsDamaged
from ledger.results import Change, HonourChange
from ledger.store import schema
from ledger.store.chain import ChainEntry, check_links
from ledger.store.proof import drop_strays, verify_chain
from ledger.store.reratings import Rerating, store_reratings
from ledger.store.sqlite import connect
from ledger.store.sqlite_errors import is_garbled
from ledger.store.stream import Stream
from ledger.views import tables
from ledger.views.accounts import account_from
from ledger.views.changes import compare, moved
from ledger.views.lookup import timestamp
from ledger.views.people import PlayerNames
from ledger.views.update import ViewUpdate, update_views
from ledger.views.view import Pool, Progress, View
from projections.core.book import Account
from projections.core.messages import Message

_ABSENT = "absent"
"""The version of a system that is not installed."""


class Outdated(Exception):
    """The read models were made by another release, whose formulas or tables differ."""


def _version(pool: Pool) -> str:
    return f"{pool.system_name} {_ABSENT if pool.lack else pool.system.version}"


def _versions(view: View) -> str:
    systems = set(map(_version, view.pools.values()))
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
    """Note by which release, and up to which position, the read models were written."""
    view.sql.execute(tables.stamp.delete())
    view.sql.execute(
        tables.stamp.insert().values(versions=_versions(view), fingerprint=_fingerprint(view))
    )


def _stamped_position(sql: Connection) -> int:
    """How far the ledger had come when its read models were last written."""
    stamp = _rows_left(sql, tables.stamp)
    reached = str(stamp[0].fingerprint).partition(" ")[0] if stamp else ""
    return int(reached) if reached.isdecimal() else 0


def refuse_if_cut(sql: Connection, position: int) -> None:
    """Raise Damaged if the read models show that the chain once went past its end."""
    if (reached := _stamped_position(sql)) > position:
        raise Damaged(
            Message(
                "tail-cut",
                "The ledger is damaged at position {position}: the events from there to "
                "{reached} are missing. Go back to a backup, or accept the loss with "
                "{action:replay}.",
                position=position + 1,
                reached=reached,
            ),
            position + 1,
        )


def current_view(sql: Connection, progress: Progress) -> View:
    """The ledger as it is now. Raises Damaged or Outdated."""
    stream = Stream(sql)
    head = stream.head()
    view = View(sql, stream, head.position, progress)
    if not head.position and not inspect(sql).has_table(tables.stamp.name):
        schema.create_tables(sql, tables.metadata.sorted_tables)
        stamp_views(view)
    stamp = sql.execute(select(tables.stamp)).first()
    if stamp and str(stamp.versions).partition(",")[0] != f"layout {tables.LAYOUT}":
        refuse_if_cut(sql, head.position)
        raise Outdated
    if not stamp or stamp.fingerprint != _fingerprint(view):
        verify_chain(stream)  # if the events are at fault, that is the thing to say
        refuse_if_cut(sql, head.position)
        raise ViewsDamaged
    if stamp.versions != _versions(view):
        raise Outdated
    return view


def check_stamp(sql: Connection, rebuilt: View) -> None:
    """As `current_view` does, but trusting nothing in the stored tables."""
    stamp = _rows_left(sql, tables.stamp) or []
    if stamp and stamp[0].versions != _versions(rebuilt):
        raise Outdated
    wanted = tables.metadata.sorted_tables
    if _sound_tables(sql, wanted) != wanted:
        raise ViewsDamaged
    if [row.fingerprint for row in stamp] != [_fingerprint(rebuilt)]:
        raise ViewsDamaged


def _apply(view: View, entries: Sequence[ChainEntry]) -> ViewUpdate:
    try:
        return update_views(view, entries)
    except (LookupError, StopIteration, AssertionError, ArithmeticError, ValueError) as error:
        raise Damaged(
            Message(
                "no-history",
                "The events form a chain, but no ratings can be worked out from them ({cause}). "
                "Either they were written anew by other means, which {action:verify} with "
                "{option:head HASH} shows, or this is a fault of the program: please report it.",
                cause=repr(error),
            )
        ) from error


def catch_up(view: View, position: int | None = None) -> ViewUpdate:
    """Apply the stored events after the view's position, checking the chain on the way."""
    stream = view.stream
    if position == view.position:
        return _apply(view, [])
    last = stream.links_at([view.position])
    return _apply(view, stream.read(check_links(stream.links(view.position, position), *last)))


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
    """Make every read model anew, and tell how the standings differ from the old ones.

    If another release made those, who moved is recorded.
    """
    stream = Stream(sql)
    entries = verify_chain(stream)
    warnings: list[str] = []
    if (reached := _stamped_position(sql)) > len(entries):
        template = "The events from {first} to {last} are missing, and no longer count."
        warnings.append(Message("tail-cut", template, first=len(entries) + 1, last=reached))
    drop_strays(stream, entries)
    is_new = not inspect(sql).has_table(tables.standings.name) and not reached
    old, stamp = _old_standings(sql), _rows_left(sql, tables.stamp)
    _empty_tables(sql)
    view = View(sql, stream, 0, progress)
    new = {one.pool.name: one.after for one in _apply(view, entries).pools}
    stamp_views(view)
    if old is not None:
        were = str(stamp[0].versions) if stamp else ""
        states = [
            (pool, old[name], new.get(name, {}))
            for name, pool in view.pools.items()
            if not pool.lack and not _version_in(were, pool).endswith(_ABSENT)
        ]
        if were not in ("", _versions(view)) and reached == len(entries):
            store_reratings(sql, [r for state in states for r in _rerating(view, were, *state)])
        # An old account may be in another release's shape, or in none.
        with suppress(LookupError, TypeError, ValueError, AttributeError, ArithmeticError):
            return Rebuilt(view, *compare(states, PlayerNames(view)), warnings)
    if not is_new:
        template = "The old ratings could not be read, so there is no telling who moved."
        warnings.append(Message("old-ratings-lost", template))
    return Rebuilt(view, [], [], warnings)


def _version_in(versions: str, pool: Pool) -> str:
    """The pool's system with its version, among those of a stamp."""
    found = (one for one in versions.split(", ") if one.startswith(f"{pool.system_name} "))
    return next(found, "")


def _rerating(
    view: View, were: str, pool: Pool, old: Mapping[int, Account], new: Mapping[int, Account]
) -> Iterator[Rerating]:
    def rating(accounts: Mapping[int, Account], player: int) -> int | None:
        return accounts[player].rating if player in accounts else None

    pairs = {key: (rating(old, key), rating(new, key)) for key in sorted(old.keys() | new.keys())}
    if moves := {
        k: pair for k, pair in pairs.items() if len({*pair}) > 1 and moved(pool, *pair) != 0
    }:
        now, before = timestamp(datetime.now(UTC)), _version_in(were, pool)
        yield Rerating(view.position, now, pool.name, before, _version(pool), moves)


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
            schema.create_tables(sql, [table])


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
