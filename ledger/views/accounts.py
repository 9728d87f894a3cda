"""Stored accounts and steps.

Each month in which a player took a step is stored with their whole account after it, so the months
before any other are a checkpoint of all the rules' state, and rating can resume there.

Players share rows, a page of neighbouring keys to each, since the cost of writing goes by rows.
Keys are given out as people first appear, so neighbours tend to play in the same months.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import groupby
from typing import Any, TypeVar

from msgspec import MsgspecError, Raw, msgpack
from sqlalchemy import Table, bindparam, func, literal, select

from ledger.errors import ViewsDamaged
from ledger.store.sql import batches, select_by_keys, select_in
from ledger.views import tables
from ledger.views.pools import Track
from ledger.views.view import Pool, View
from projections.core.book import Account, StepFields, StoredStep
from projections.core.history import END_OF_TIME

T = TypeVar("T")

SHARED = 0
"""The player whose account's `extra` is the pool's shared state."""

_PAGE = 64
PageRow = tuple[str, int, str, bytes, bytes]
"""A row of `tables.accounts`."""

packed = msgpack.Encoder().encode
"""Encode plain values as the read models keep them."""

_BY_PLAYER = msgpack.Decoder(dict[int, Raw])
_ACCOUNT = msgpack.Decoder(tuple[int | None, int, str, dict[str, Any]])
_EXTRA = msgpack.Decoder(dict[str, Any])
_STEPS = msgpack.Decoder(list[StoredStep])


def _decode(decoder: "msgpack.Decoder[T]", blob: bytes | Raw) -> T:
    try:
        return decoder.decode(blob)
    except (MsgspecError, ValueError, TypeError, RecursionError):
        raise ViewsDamaged from None


def account_from(rating: int | None, games: int, last: str, extra: bytes) -> Account:
    """Make an account from its columns in `tables.standings`."""
    return Account(rating, games, last, _decode(_EXTRA, extra) if extra else {})


def account_columns(account: Account) -> tuple[int | None, int, str, bytes]:
    """Return an account's columns in `tables.standings`."""
    return (
        account.rating,
        account.games,
        account.last,
        packed(account.extra) if account.extra else b"",
    )


def month_rows(
    pool: Pool,
    month: str,
    closed: Iterable[tuple[int, Account, list[StepFields]]],
    players: set[int],
) -> Iterator[PageRow]:
    """Yield the rows that store one month's accounts and steps, as `Book.close` gives them.

    Whose they are is added to `players`.
    """
    pages: dict[int, tuple[dict[int, Any], dict[int, Any]]] = defaultdict(lambda: ({}, {}))
    for player, account, taken in closed:
        accounts, steps = pages[player // _PAGE]
        accounts[player] = (account.rating, account.games, account.last, account.extra)
        steps[player] = taken
    for page in list(pages):
        accounts, steps = pages.pop(page)  # freed while the processor still has them at hand
        players.update(accounts)
        yield pool.name, page, month, packed(accounts), packed(steps)


def players_since(view: View, pool: Pool, month: str) -> set[int]:
    """Return everyone who took a step in this month or later."""
    table = tables.accounts.c
    blobs = view.sql.scalars(
        select(table.accounts).where(table.pool == pool.name, table.month >= month)
    )
    return set().union(*(_decode(_BY_PLAYER, blob) for blob in blobs))


def latest_accounts(
    view: View, pool: Pool, players: Iterable[int] | None = None
) -> dict[int, Account]:
    """Return these players' accounts as they are now. None is everyone."""
    table = tables.standings.c
    query = select(table.player, table.rating, table.games, table.last, table.extra)
    query = query.where(table.pool == pool.name)
    rows = select_by_keys(view.sql, query, table.player, players)
    return {player: account_from(*columns) for player, *columns in rows}


def list_rows(pool: Pool) -> Table:
    """Return the table that has a row, with `rating` and `last`, for each row of a pool's list."""
    return tables.tracks if pool.system.track_column else tables.standings


def latest_ranks(
    view: View,
    pool: Pool,
    since: str,
    limit: int | None = None,
    only: Iterable[int] | None = None,
) -> dict[Track, int]:
    """Rank the ratings that were played for since a day. Rows without one share the last rank.

    `limit` picks ranks, and `only` players.
    """
    table = list_rows(pool).c
    rank = func.rank().over(order_by=(table.rating.is_(None), table.rating.desc()))
    key = table.key if pool.system.track_column else literal("")
    field = select(table.player, key.label("track"), rank.label("rank"))
    ranked = field.where(table.pool == pool.name, table.last >= since).subquery()
    query = select(ranked).where(ranked.c.rank <= limit) if limit else select(ranked)
    rows = select_by_keys(view.sql, query, ranked.c.player, only)
    return {Track(player, track): place for player, track, place in rows}


def accounts_before(
    view: View, pool: Pool, month: str, players: Collection[int] | None
) -> dict[int, Account]:
    """Return these players' accounts at the start of a month. None is everyone."""
    table = tables.accounts.c
    query = select(table.accounts).where(table.pool == pool.name, table.month < month)
    query = query.order_by(table.page, table.month)
    rows: Iterable[Any] = (
        view.sql.execute(query)
        if players is None
        else select_in(view.sql, query, table.page, {player // _PAGE for player in players})
    )
    found: dict[int, Raw] = {}
    for (blob,) in rows:
        found.update(_decode(_BY_PLAYER, blob))
    wanted = found if players is None else (player for player in players if player in found)
    return {player: Account(*_decode(_ACCOUNT, found[player])) for player in wanted}


def steps_of(
    view: View, pool: Pool, players: Iterable[int], since: str = "", until: str = END_OF_TIME
) -> Iterator[tuple[int, StoredStep]]:
    """Yield the steps between two days, player by player, each one's in order."""
    table, wanted = tables.accounts.c, set(players)
    query = select(table.page, table.steps).order_by(table.page, table.month)
    query = query.where(table.pool == pool.name)
    if since or until != END_OF_TIME:
        query = query.where(table.month >= since[:7], table.month <= until[:7])
    rows = select_in(view.sql, query, table.page, {player // _PAGE for player in wanted})
    for _, of_page in groupby(rows, lambda row: row.page):
        months: dict[int, list[Raw]] = defaultdict(list)
        for _, blob in of_page:
            for player, steps in _decode(_BY_PLAYER, blob).items():
                if player in wanted:
                    months[player].append(steps)
        for player in sorted(months):
            for steps in months[player]:
                for step in _decode(_STEPS, steps):
                    if since <= step.date <= until:
                        yield player, step


def steps_in_months(
    view: View, pool: Pool, wanted: Mapping[str, Collection[int]]
) -> dict[int, list[StoredStep]]:
    """Return the steps, in order, that some players took in each of some months."""
    table, found = tables.accounts.c, defaultdict[int, list[StoredStep]](list)
    query = select(table.steps).where(
        table.pool == pool.name,
        table.month == bindparam("month"),
        table.page.in_(bindparam("pages", expanding=True)),
    )
    for month, players in sorted(wanted.items()):
        for pages in batches({player // _PAGE for player in players}):
            for blob in view.sql.scalars(query, {"month": month, "pages": pages}).all():
                of_page = _decode(_BY_PLAYER, blob)
                for player in of_page.keys() & players:
                    found[player] += _decode(_STEPS, of_page[player])
    return found


def player_steps(view: View, pool: Pool, player: int, until: str = END_OF_TIME) -> list[StoredStep]:
    """Return one player's steps, in order."""
    return [step for _, step in steps_of(view, pool, [player], until=until)]


def first_months(view: View, player: int) -> dict[str, str]:
    """Return the first month of a player's steps, for each pool where they have any."""
    table = tables.accounts.c
    query = select(table.pool, table.month, table.accounts).order_by(table.month)
    query = query.where(table.pool.in_(view.pools), table.page == player // _PAGE)
    found: dict[str, str] = {}
    for pool, month, blob in view.sql.execute(query):
        if pool not in found and player in _decode(_BY_PLAYER, blob):
            found[pool] = month
    return found


def events_of(view: View, pool: Pool, player: int) -> set[int]:
    """Return the numbers of the events in which a player may appear."""
    steps = player_steps(view, pool, player)
    found, dates = {step.event for step in steps} - {0}, sorted({step.date for step in steps})
    events = tables.events.c
    loose = select(events.id, events.first, events.last)
    loose = loose.where(events.pool == pool.home.name, events.name == "", events.size > 0)
    # One step can rate a day's loose games that were recorded apart, and names only the first.
    for number, first, last in view.sql.execute(loose):
        if bisect_left(dates, first) < bisect_right(dates, last):
            found.add(number)
    return found
