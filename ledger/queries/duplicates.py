"""Suggesting players who may be one person. Only an officer merges them."""

from collections.abc import Collection, Iterator
from itertools import islice

from ledger.results import Duplicate
from ledger.text.likeness import alike_pairs
from ledger.text.names import issuer_of
from ledger.views.accounts import events_of, first_months
from ledger.views.history import load_events
from ledger.views.people import Identity, identities
from ledger.views.view import View


def meetings(view: View, one: int, two: int) -> list[str]:
    """The games in which two players met, and the events in which both had entries."""
    met = []
    for name in first_months(view, one):
        pool = view.pools[name]
        shared = events_of(view, pool, one) & events_of(view, pool, two)
        for event in load_events(view, sorted(shared)):
            met += [
                f"g{game.id} ({game.date})"
                for game in event.games
                if {game.player1, game.player2} == {one, two}
            ]
            entered = (row.players for row in event.rows if row.kind == pool.system.counted_row)
            if {one, two} <= {player for players in entered for player in players}:
                met.append(f"e{event.id} ({event.date})")
    return met


def _ids_differ(one: Identity, two: Identity) -> bool:
    return bool(set(map(issuer_of, one.ids)) & set(map(issuer_of, two.ids)))


def likely_duplicates(
    view: View, involving: Collection[int] | None = None, limit: int | None = None
) -> list[Duplicate]:
    if involving is not None and not involving:
        return []
    people = identities(view)
    names = {key: one.name for key, one in people.items() if key not in view.merged}

    def found() -> Iterator[Duplicate]:
        pairs = alike_pairs(names, involving)
        for one, two, why in sorted(pairs, key=lambda pair: pair[2] == "one letter"):
            if not _ids_differ(people[one], people[two]) and not meetings(view, one, two):
                yield Duplicate(
                    id1=f"p{one}", name1=names[one], id2=f"p{two}", name2=names[two], why=why
                )

    return list(islice(found(), limit))
