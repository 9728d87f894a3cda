"""What today's writes refuse or ask about, and version 1 stored without a word."""

from collections import defaultdict
from collections.abc import Iterator

from ledger.queries.checks.pool_copy import PoolCopy, id_of, source_of
from ledger.queries.repeats import repeated_directives, repeated_games
from ledger.results import Finding
from ledger.text.names import name_key
from ledger.views.amendments import players_of
from ledger.views.findings import finding
from ledger.views.invariants import broken_in, directives_in_the_future
from projections.core.messages import Message


def older_faults(copy: PoolCopy) -> Iterator[Finding]:
    """The broken invariants of a whole pool, and what was typed twice in it."""
    view, pool = copy.view, copy.pool
    for event in copy.events.values():
        yield from broken_in(pool, event, copy.name)
    yield from repeated_games(copy.events.values(), copy.name)
    yield from _one_name_twice(copy)
    for name in (name for name, one in view.pools.items() if one.home.name == pool.name):
        yield from directives_in_the_future(view, name)
        yield from repeated_directives(view.directives(name), copy.name)


def _one_name_twice(copy: PoolCopy) -> Iterator[Finding]:
    """Records with two people whom nothing tells apart, as one new name typed twice made them."""
    alike = defaultdict(set)
    for key, one in copy.people.items():
        if one.name and not one.ids:
            alike[name_key(one.name), one.club].add(key)
    for keys in (keys for keys in alike.values() if len(keys) > 1):
        for number in sorted({n for key in keys for n in copy.events_of.get(key, ())}):
            for record in copy.events[number].records:
                if len(both := sorted(keys.intersection(players_of(record)))) > 1:
                    text = Message(
                        "one-name-twice",
                        "In {record}, p{one} and p{two} are both called {name}: correct one "
                        "name, or tell the two apart by an id or a club.",
                        record=id_of(record),
                        one=both[0],
                        two=both[1],
                        name=copy.name(both[0]),
                    )
                    ids = [id_of(record), *(f"p{key}" for key in both)]
                    yield finding("same-person", text, ids, sources=[source_of(record)])
