"""Checking the chain, what it vouches for, the invariants, and that stored equals rebuilt."""

import re
from collections import Counter
from itertools import zip_longest

from sqlalchemy import Connection, func, select

from ledger.errors import Damaged, Refused, ViewsDamaged
from ledger.results import Verified
from ledger.store.chain import START
from ledger.store.proof import verify_chain, verify_side_tables
from ledger.store.reratings import load_reratings
from ledger.store.sql import batches
from ledger.store.stream import Stream
from ledger.views import tables, upkeep
from ledger.views.accounts import latest_accounts, steps_of
from ledger.views.pools import Track
from ledger.views.view import Pool, Progress, View
from projections.core.messages import Message, fragment


def verify(sql: Connection, progress: Progress, head: str | None, stored: bool = True) -> Verified:
    """`stored` is whether to hold the ledger's own read models against the rebuilt ones."""
    head = head.strip().lower() if head is not None else None
    if head is not None and not re.fullmatch(r"[0-9a-f]{12,64}", head):
        template = "A hash is 64 hexadecimal digits; give at least the first 12."
        raise Refused(Message("bad-hash", template, field="head"))
    stream = Stream(sql)
    progress("Checking the chain", 0, 0)
    entries = verify_chain(stream)
    upkeep.refuse_if_cut(sql, len(entries))
    found = next((one.position for one in entries if head and one.hash.startswith(head)), None)
    if head and found is None and not START.hash.startswith(head):
        raise Damaged(
            Message(
                "hash-not-found",
                "No event of this ledger has the hash {head}: since that was noted, the history "
                "was cut short or written anew, or this is another ledger.",
                head=head,
            )
        )
    verify_side_tables(stream, entries)
    load_reratings(sql)
    last = stream.head()
    with upkeep.in_memory(stream, last.position, progress) as rebuilt:
        for pool in rebuilt.pools.values():
            _check_invariants(rebuilt, pool)
        if stored:
            progress("Comparing", 0, 0)
            upkeep.check_stamp(sql, rebuilt)
            _compare(sql, rebuilt.sql)
        return Verified(
            position=last.position,
            hash=last.hash,
            decisions=last.decision,
            games=int(rebuilt.sql.scalar(select(func.sum(tables.events.c.size))) or 0),
            players=rebuilt.sql.scalar(select(func.count(tables.standings.c.player.distinct())))
            or 0,
            head_position=found,
        )


def _compare(stored: Connection, rebuilt: Connection) -> None:
    for table in tables.metadata.sorted_tables:
        if table is not tables.stamp:
            query = select(table).order_by(*table.primary_key).execution_options(yield_per=2000)
            with stored.execute(query) as ours, rebuilt.execute(query) as right:
                if any(one != other for one, other in zip_longest(ours, right)):
                    raise ViewsDamaged(
                        fragment("differ from a rebuild (in {table})", table=table.name)
                    )


def _check_invariants(view: View, pool: Pool) -> None:
    """Steps chain from nothing to the listed rating, and play only moves points about."""
    accounts = latest_accounts(view, pool)
    ratings: dict[Track, int | None] = {}
    balance: Counter[str] = Counter()
    for players in batches(accounts, 500):
        for player, step in steps_of(view, pool, players):
            track = Track(player, pool.system.track_of(step))
            if step.before != ratings.get(track):
                raise _fault(
                    pool,
                    fragment(
                        "the steps of p{player} do not chain on {date}",
                        player=player,
                        date=step.date,
                    ),
                )
            ratings[track] = step.after
            if step.kind in pool.system.zero_sum:
                balance[step.date] += (step.after or 0) - (step.before or 0)
    for track, account in pool.by_track(accounts).items():
        if ratings.get(track) != account.rating:
            raise _fault(
                pool,
                fragment("the steps of p{player} do not end at their rating", player=track.player),
            )
    for date, surplus in sorted(balance.items()):
        if surplus:
            raise _fault(pool, fragment("the play of {date} changed the total", date=date))


def _fault(pool: Pool, what: str) -> Damaged:
    return Damaged(
        Message(
            "program-fault",
            "The events are whole, but in {pool} {what}: this is a fault of the program. "
            "Please report it.",
            pool=pool.name,
            what=what,
        )
    )
