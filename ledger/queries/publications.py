"""Published lists, and what has changed under them since."""

from decimal import Decimal
from itertools import pairwise

from ledger.errors import Refused
from ledger.queries.decisions import decisions
from ledger.queries.ranking import active, ranks
from ledger.results import Publication, PublishedStanding, Revision, Since
from ledger.store.chain import ChainEntry
from ledger.store.facts import ListPublished
from ledger.text.names import title_key
from ledger.views.accounts import player_steps
from ledger.views.changes import decimal
from ledger.views.past import states_of_day
from ledger.views.people import merged_identities
from ledger.views.rating import accounts_at
from ledger.views.view import Pool, View
from projections.core.messages import Message
from projections.core.parameters import suggest

_BEFORE_ALL_DAYS = "0000-00"
"""The day of a list that was published before anything had a date."""


def published_lists(view: View, pool: Pool | None) -> list[tuple[ChainEntry, ListPublished]]:
    """Load every published list of a pool, or of all pools, in order of publication."""
    pools = [pool.name] if pool else view.pools
    found = [pair for name in pools for pair in view.facts_for(f"lists:{name}", ListPublished)]
    return sorted(found, key=lambda pair: pair[0].position)


def lists_named(view: View, name: str, pool: Pool | None) -> list[tuple[ChainEntry, ListPublished]]:
    """Load only the lists of this name: at most one for each pool."""
    subjects = (f"list:{one}:{title_key(name)}" for one in ([pool.name] if pool else view.pools))
    return [pair for subject in subjects for pair in view.facts_for(subject, ListPublished)]


def find_list(view: View, name: str, pool: Pool | None) -> tuple[ChainEntry, ListPublished]:
    """Return the one list published under this name. Raises Refused."""
    found = lists_named(view, name, pool)
    if len(found) > 1:
        pools = ", ".join(one.pool for _, one in found)
        raise Refused(
            Message("ambiguous-pool", "Say which pool, with {option:pool}: {pools}.", pools=pools)
        )
    if not found:
        near = suggest(name, (one.name for _, one in published_lists(view, pool)))
        raise Refused(
            Message(
                "unknown-list",
                'No list was published as "{name}".{near} See {action:publications}.',
                name=name,
                near=near,
            )
        )
    return found[0]


def publications(view: View, pool: Pool | None) -> list[Publication]:
    """Return the name, day and hash of each published list."""
    lists = published_lists(view, pool)
    made = decisions(view, (entry.decision for entry, _ in lists))
    return [
        Publication(
            name=listed.name,
            pool=listed.pool,
            as_of=listed.as_of or None,
            id=made[entry.decision].id,
            position=made[entry.decision].position,
            recorded_at=entry.recorded_at,
            head=listed.head or made[entry.decision].hash,
            players=len(listed.rows),
            reverted_by=made[entry.decision].reverted_by,
        )
        for entry, listed in lists
    ]


def published(view: View, listed: ListPublished) -> list[PublishedStanding]:
    """Return a list as it went out, beside what the same day's list would say now."""
    pool = view.pools[listed.pool]
    now = active(accounts_at(view, pool, listed.as_of or _BEFORE_ALL_DAYS), listed.active_since)
    revised = {player: decimal(pool, account.rating) for player, account in now.items()}
    place, people = ranks(revised), merged_identities(view, (row.player for row in listed.rows))
    return [
        PublishedStanding(
            rank=row.rank,
            id=f"p{row.player}",
            name=people[row.player].shown,
            rating=None if row.rating is None else Decimal(row.rating),
            games=row.games,
            columns={**{key: Decimal(value) for key, value in row.numbers.items()}, **row.words},
            ids=people[row.player].ids,
            club=people[row.player].club or None,
            last_played=row.last or None,
            rank_change=None,
            rating_change=None,
            revised_rank=place.get(view.root(row.player)),
            revised_rating=revised.get(view.root(row.player)),
        )
        for row in listed.rows
    ]


def change_since(view: View, pool: Pool, player: int, name: str, now: Decimal | None) -> Since:
    """Split a rating's change since a published list into revisions of its day, and later play."""
    entry, listed = find_list(view, name, pool)
    day = listed.as_of or _BEFORE_ALL_DAYS
    ratings = {}
    for number, state in states_of_day(view, day, entry.decision):
        steps = player_steps(state, pool, state.root(player), until=day)
        ratings[number] = decimal(pool, steps[-1].after) if steps else None
    changes = {
        number: Decimal((ratings[number] or 0) - (ratings[previous] or 0))
        for previous, number in pairwise(ratings)
        if ratings[number] != ratings[previous]
    }
    revisions = [
        Revision(
            id=decision.id,
            type=decision.type,
            recorded_at=decision.recorded_at,
            by=decision.by,
            reason=decision.reason,
            change=changes[number],
        )
        for number, decision in decisions(view, changes).items()
    ]
    then, revised = ratings[entry.decision], ratings[max(ratings)]
    row = next((row for row in listed.rows if row.player == player), None)
    printed = Decimal(row.rating) if row and row.rating else then
    return Since(
        publication=listed.name,
        as_of=listed.as_of or None,
        published=printed,
        revisions=revisions,
        revised=Decimal((revised or 0) - (printed or 0)),
        played=Decimal((now or 0) - (revised or 0)),
    )
