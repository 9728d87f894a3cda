"""Running the rules over history, from any month on."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, groupby, islice
from typing import NamedTuple

from sqlalchemy import select

from ledger.store.sql import delete_in, insert
from ledger.views import tables
from ledger.views.accounts import (
    SHARED,
    PageRow,
    account_columns,
    accounts_before,
    latest_accounts,
    month_rows,
    packed,
    players_since,
)
from ledger.views.activity import latest_result_day
from ledger.views.history import events_between, load_events
from ledger.views.view import Pool, View
from projections.core.book import Account, Book
from projections.core.history import END_OF_TIME, NOBODY, RATEABLE, UNRATED, Directive, Event
from projections.core.timeline import is_day, play
from projections.core.words import Text

_ROWS_AT_ONCE = 400


class Month(NamedTuple):
    """The events with play in one month, and its directives."""

    name: str  # "2024-03", or "" for what comes before everything
    events: Sequence[Event]
    directives: Sequence[Directive]


@dataclass
class PoolUpdate:
    """What rating a pool again did."""

    pool: Pool
    before: Mapping[int, Account]  # of those who may have moved
    after: Mapping[int, Account]
    events: int = 0
    warnings: Sequence[tuple[int, Text]] = ()
    unrated: Counter[tuple[int, str]] = field(default_factory=Counter)


def months_from(first: str, last: str) -> Iterator[str]:
    """Yield the months from one date's to another's, both included."""
    start, end = (int(date[:4]) * 12 + int(date[5:7]) - 1 for date in (first, last))
    return (f"{index // 12:04}-{index % 12 + 1:02}" for index in range(start, end + 1))


def months(view: View, pool: Pool, since: str, until: str = END_OF_TIME) -> Iterator[Month]:
    """Yield history a month at a time, so that little of it is in memory."""
    numbers: dict[str, list[int]] = {}
    by_start = events_between(view, pool, since, until)
    for first, last, number in by_start:
        for month in months_from(max(first, since), min(last, until)):
            numbers.setdefault(month, []).append(number)
    by_date = sorted(
        view.directives_acting(pool, since, until), key=lambda directive: directive.date
    )
    directives = {month: list(given) for month, given in groupby(by_date, lambda one: one.date[:7])}
    names = sorted(numbers.keys() | directives.keys())
    coming = map(pool.as_rated, load_events(view, [number for _, _, number in by_start]))
    under_way: dict[int, Event] = {}
    for done, month in enumerate(names):
        view.progress("Rating", done, len(names))
        wanted = sorted(numbers.get(month, ()))
        under_way.update([(e.id, e) for e in islice(coming, len(wanted) - len(under_way))])
        yield Month(month, [under_way[number] for number in wanted], directives.get(month, ()))
        under_way = {e.id: e for e in under_way.values() if e.date[:7] > month}


class RatingRun:
    """A book that resumes at the start of a month, fetching accounts as they are needed."""

    def __init__(self, view: View, pool: Pool, month: str) -> None:
        self.view, self.pool, self.month = view, pool, month
        self.book = Book()
        self._fetched: set[int] = set()
        self._has_everyone = not month
        self.fetch([SHARED])
        self.book.shared = self.book.accounts.pop(SHARED, Account()).extra

    def fetch(self, players: Collection[int] | None) -> None:
        """Bring these players' stored accounts into the book. None is everyone."""
        if self._has_everyone:
            return
        wanted = None if players is None else set(players) - self._fetched
        found = accounts_before(self.view, self.pool, self.month, wanted) if wanted != set() else {}
        self.book.accounts.update({p: a for p, a in found.items() if p not in self._fetched})
        self._has_everyone = wanted is None
        self._fetched |= wanted or set()

    def play(self, month: Month, until: str = END_OF_TIME) -> None:
        """Rate a month, or its days up to `until`."""
        if not self._has_everyone:
            players = {directive.player for directive in month.directives}
            everyone = NOBODY in players
            self.fetch(None if everyone else players.union(*(e.players() for e in month.events)))
        last = min(until, f"{month.name}{END_OF_TIME}")
        play(self.book, self.pool.timeline, month.events, month.directives, month.name, last)


def book_at(view: View, pool: Pool, date: str, players: Collection[int] | None = None) -> Book:
    """Return the state at the end of a day: everyone's, or at least these players'."""
    run = RatingRun(view, pool, date[:7])
    run.fetch(players)
    for month in months(view, pool, date[:7], date):
        run.play(month, date)
    return run.book


def accounts_at(
    view: View, pool: Pool, date: str | None, players: Collection[int] | None = None
) -> dict[int, Account]:
    """Return the accounts on the list of a day, or with no day on the latest."""
    if date:
        day = pool.timeline.list_day(date)
        accounts = book_at(view, pool, day, players).accounts
        for player, last in _last_in_events_under_way(view, pool, day).items():
            if player in accounts and last > accounts[player].last:
                accounts[player] = replace(accounts[player], last=last)
    else:
        day, accounts = latest_result_day(view, pool), latest_accounts(view, pool, players)
    if not is_day(day):
        return accounts
    aged, rules = pool.system.aged, pool.timeline.rules(day)
    return {player: aged(account, day, rules) for player, account in accounts.items()}


def _last_in_events_under_way(view: View, pool: Pool, day: str) -> dict[int, str]:
    """Return each player's last day of play, up to a day, in events that are yet to be rated."""
    spans = events_between(view, pool, day, day) if pool.system.rates_whole_events else ()
    played = (
        (game.date, player)
        for event in load_events(view, (number for _, last, number in spans if last > day))
        for game in event.games
        if game.date <= day and game.status in (*RATEABLE, UNRATED)
        for player in (game.player1, game.player2)
    )
    return {player: date for date, player in sorted(played)}


def rerate(view: View, pool: Pool, since: str) -> PoolUpdate:
    """Replace the pool's accounts from the start of a month on."""
    sql, table, until = view.sql, tables.accounts, view.last_rated_day
    if since > until:
        return PoolUpdate(pool, {}, {})
    earlier = select(table.c.month).where(table.c.pool == pool.name, table.c.month < since)
    resumes = sql.scalar(earlier.limit(1)) is not None
    affected = players_since(view, pool, since)
    sql.execute(table.delete().where(table.c.pool == pool.name, table.c.month >= since))
    run = RatingRun(view, pool, since if resumes else "")
    run.fetch(affected)
    book = run.book
    rated: set[int] = set()
    shared = packed(book.shared)
    rows: list[PageRow] = []
    for month in months(view, pool, since, until):
        run.play(month, until)
        rated.update(event.id for event in month.events)
        closed = book.close()
        if (now := packed(book.shared)) != shared:
            closed, shared = chain(closed, [(SHARED, Account(extra=book.shared), [])]), now
        rows += month_rows(pool, month.name, closed, affected)
        if len(rows) >= _ROWS_AT_ONCE:
            insert(sql, table, rows)
            rows = []
    insert(sql, table, rows)
    affected.discard(SHARED)
    before = latest_accounts(view, pool, affected)
    after = {player: book.accounts[player] for player in sorted(affected & book.accounts.keys())}
    delete_in(sql, tables.standings.c.player, before, tables.standings.c.pool == pool.name)
    insert(sql, tables.standings, [(pool.name, p, *account_columns(a)) for p, a in after.items()])
    if column := pool.system.track_column:
        delete_in(sql, tables.tracks.c.player, before, tables.tracks.c.pool == pool.name)
        tracks = [
            (pool.name, *track, pool.track_columns(one)[column], one.rating, one.last)
            for track, one in pool.by_track(after).items()
        ]
        insert(sql, tables.tracks, tracks)
    return PoolUpdate(pool, before, after, len(rated), book.warnings, book.unrated)
