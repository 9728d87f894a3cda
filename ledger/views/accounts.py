"""Stored accounts and steps.

A player has a row for each month in which they took a step. It ends with their whole account, so
the rows before any month are a checkpoint of all the rules' state, and rating can resume there.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable, Iterator
from typing import Any

from pydantic_core import from_json, to_json
from sqlalchemy import and_, func, select

from ledger.errors import ViewsDamaged
from ledger.store.sql import among, batches
from ledger.views import tables
from ledger.views.view import Pool, View
from projections.book import Account, Step

SHARED = 0
"""The player whose account's `extra` is the pool's shared state."""


def _parsed(blob: bytes) -> Any:
    try:
        return from_json(blob)
    except (ValueError, TypeError):
        raise ViewsDamaged from None


def account_from(rating: int | None, games: int, last: str, extra: bytes) -> Account:
    return Account(rating, games, last, _parsed(extra) if extra else {})


def account_columns(account: Account) -> tuple[int | None, int, str, bytes]:
    extra = to_json(account.extra) if account.extra else b""
    return account.rating, account.games, account.last, extra


def latest(view: View, pool: Pool, players: Iterable[int] | None = None) -> dict[int, Account]:
    table = tables.standings.c
    query = select(table.player, table.rating, table.games, table.last, table.extra)
    query = query.where(table.pool == pool.name)
    rows = (
        view.sql.execute(query)
        if players is None
        else among(view.sql, query, table.player, players)
    )
    return {player: account_from(*columns) for player, *columns in rows}


def before_month(
    view: View, pool: Pool, month: str, players: Collection[int] | None
) -> dict[int, Account]:
    table = tables.accounts.c
    months = select(table.player, func.max(table.month).label("month"))
    months = months.where(table.pool == pool.name, table.month < month).group_by(table.player)
    parts = (
        [months]
        if players is None
        else [months.where(table.player.in_(batch)) for batch in batches(players)]
    )
    found = {}
    for part in parts:
        last = part.subquery()
        same = and_(
            table.pool == pool.name, table.player == last.c.player, table.month == last.c.month
        )
        query = select(table.player, table.rating, table.games, table.last, table.extra)
        for player, *columns in view.sql.execute(query.join_from(last, tables.accounts, same)):
            found[player] = account_from(*columns)
    return found


def steps_of(
    view: View, pool: Pool, players: Iterable[int], since: str = "", until: str = "~"
) -> Iterator[tuple[int, Step]]:
    """Player by player, each one's steps in order."""
    table = tables.accounts.c
    query = select(table.player, table.steps).order_by(table.player, table.month)
    query = query.where(table.pool == pool.name)
    if since or until != "~":
        query = query.where(table.month >= since[:7], table.month <= until[:7])
    for player, blob in among(view.sql, query, table.player, players):
        for fields in _parsed(blob):
            if since <= fields[0] <= until:
                yield player, Step(*fields)


def player_steps(view: View, pool: Pool, player: int, until: str = "~") -> list[Step]:
    return [step for _, step in steps_of(view, pool, [player], until=until)]


def first_months(view: View, player: int) -> dict[str, str]:
    """The first month of a player's steps in each pool where they have any."""
    table = tables.accounts.c
    query = select(table.pool, func.min(table.month)).group_by(table.pool)
    query = query.where(table.pool.in_(view.pools), table.player == player)
    return dict(view.sql.execute(query).tuples().all())


def events_of(view: View, pool: Pool, player: int) -> set[int]:
    """The events in which a player may appear."""
    steps = player_steps(view, pool, player)
    found, dates = {step.event for step in steps} - {0}, sorted({step.date for step in steps})
    events = tables.events.c
    loose = select(events.id, events.first, events.last)
    loose = loose.where(events.pool == pool.name, events.name == "", events.size > 0)
    # One step can rate a day's loose games that were recorded apart, and names only the first.
    for number, first, last in view.sql.execute(loose):
        if bisect_left(dates, first) < bisect_right(dates, last):
            found.add(number)
    return found
