"""Proof: the chain, the personal details, the invariants, and that stored equals rebuilt."""

import re
from collections import Counter
from itertools import zip_longest

from sqlalchemy import Connection, func, select

from ledger.errors import Damaged, Refused, ViewsDamaged
from ledger.events import PeopleNoted, PlayersErased
from ledger.results import Verified
from ledger.store.chain import START, broken, checked, decode
from ledger.store.log import Log
from ledger.store.sql import batches
from ledger.views import tables, upkeep
from ledger.views.accounts import latest, steps_of
from ledger.views.view import Pool, Progress, View


def check_stream(log: Log, head: str = "") -> int | None:
    """Check all that cannot be rebuilt. Gives the position of the hash that starts with `head`."""
    vouched: dict[tuple[int, int], str] = {}
    erased: set[int] = set()
    found = None
    for link in checked(log.links()):
        fact = log.remember(decode(link)).fact
        if isinstance(fact, PeopleNoted):
            vouched.update({(link.position, key): digest for key, digest in fact.digests.items()})
        elif isinstance(fact, PlayersErased):
            erased.update(fact.players)
        if head and link.hash.startswith(head):
            found = link.position
    held = {(row.position, row.player): row.digest() for row in log.personal()}
    for position, player in sorted(vouched.keys() | held.keys()):
        expected = None if player in erased else vouched.get((position, player))
        if held.get((position, player)) != expected:
            raise broken(position, f"the details of p{player} are not those that it vouches for")
    return found


def verify(sql: Connection, progress: Progress, head: str | None) -> Verified:
    head = head.strip().lower() if head is not None else None
    if head is not None and not re.fullmatch(r"[0-9a-f]{12,64}", head):
        raise Refused("A hash is 64 hexadecimal digits; give at least the first 12.")
    log = Log(sql)
    progress("Checking the chain", 0, 0)
    found = check_stream(log, head or "")
    if head and found is None and not START.hash.startswith(head):
        raise Damaged(
            f"No event of this ledger has the hash {head}: since that was noted, the history was "
            "cut short or written anew, or this is another ledger."
        )
    stored = upkeep.current(sql, progress)
    with upkeep.in_memory(log, stored.position, progress) as rebuilt:
        for pool in rebuilt.pools.values():
            _check_invariants(rebuilt, pool)
        progress("Comparing", 0, 0)
        for table in tables.metadata.sorted_tables:
            query = select(table).order_by(*table.primary_key).execution_options(yield_per=2000)
            if table is not tables.seal:
                with sql.execute(query) as ours, rebuilt.sql.execute(query) as right:
                    if any(one != other for one, other in zip_longest(ours, right)):
                        raise ViewsDamaged(f"differ from a rebuild (in {table.name})")
    last = log.head()
    return Verified(
        position=last.position,
        hash=last.hash,
        decisions=last.decision,
        games=int(sql.scalar(select(func.sum(tables.events.c.size))) or 0),
        players=sql.scalar(select(func.count(tables.standings.c.player.distinct()))) or 0,
        head_position=found,
    )


def _check_invariants(view: View, pool: Pool) -> None:
    """Steps chain from nothing to the listed rating, and play only moves points about."""
    accounts = latest(view, pool)
    ratings: dict[int, int | None] = {}
    balance: Counter[str] = Counter()
    for players in batches(accounts, 500):
        for player, step in steps_of(view, pool, players):
            if step.before != ratings.get(player):
                raise _fault(pool, f"the steps of p{player} do not chain on {step.date}")
            ratings[player] = step.after
            if step.kind in pool.system.zero_sum:
                balance[step.date] += (step.after or 0) - (step.before or 0)
    for player, account in accounts.items():
        if ratings.get(player) != account.rating:
            raise _fault(pool, f"the steps of p{player} do not end at their rating")
    for date, surplus in sorted(balance.items()):
        if surplus:
            raise _fault(pool, f"the play of {date} changed the total")


def _fault(pool: Pool, what: str) -> Damaged:
    return Damaged(
        f"The events are whole, but in {pool.name} {what}: this is a fault of the program. "
        "Please report it."
    )
