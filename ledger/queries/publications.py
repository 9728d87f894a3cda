"""Published lists, and what has changed under them since."""

from collections.abc import Collection
from decimal import Decimal
from itertools import pairwise

from sqlalchemy import select

from ledger.errors import Refused
from ledger.queries.decisions import decisions
from ledger.queries.ranking import active, ranks
from ledger.results import Decision, Publication, PublishedStanding, Rerated, Revision, Since
from ledger.store.chain import ChainEntry
from ledger.store.facts import ListPublished
from ledger.text.names import title_key
from ledger.views import tables
from ledger.views.changes import decimal
from ledger.views.past import states_of_days
from ledger.views.people import merged_identities
from ledger.views.pools import Track
from ledger.views.rating import accounts_at
from ledger.views.reratings import reratings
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
    now = active(pool, accounts_at(view, pool, _day(listed)), listed.active_since)
    revised = {track: decimal(pool, account.rating) for track, account in now.items()}
    place, people = ranks(revised), merged_identities(view, (row.player for row in listed.rows))
    return [
        PublishedStanding(
            rank=row.rank,
            id=f"p{row.player}",
            name=people[row.player].shown,
            rating=Decimal(row.rating) if row.rating else None,
            games=row.games,
            columns={**{key: Decimal(value) for key, value in row.numbers.items()}, **row.words},
            ids=people[row.player].ids,
            club=people[row.player].club or None,
            last_played=row.last or None,
            rank_change=None,
            rating_change=None,
            revised_rank=place.get(track := pool.track_in(view.root(row.player), row.words)),
            revised_rating=revised.get(track),
        )
        for row in listed.rows
    ]


def _day(listed: ListPublished) -> str:
    return listed.as_of or _BEFORE_ALL_DAYS


def _revision(decision: Decision, change: Decimal) -> Revision:
    return Revision(
        id=decision.id,
        type=decision.type,
        recorded_at=decision.recorded_at,
        by=decision.by,
        reason=decision.reason,
        change=change,
    )


def _ratings(
    view: View, pool: Pool, day: str, players: Collection[int] | None = None
) -> dict[Track, Decimal]:
    accounts = active(pool, accounts_at(view, view.pools[pool.name], day, players))
    return {
        track: rating
        for track, account in accounts.items()
        if (rating := decimal(pool, account.rating)) is not None
    }


def revisions(
    view: View, pool: Pool, only: int | None = None
) -> dict[int, dict[int, list[Revision]]]:
    """Return, for each published list and each player, the decisions that moved them on its day.

    A list goes by the decision that published it, which `only` can name.
    """
    links = tables.links.c
    query = select(links.decision, links.date).where(links.subject == f"lists:{pool.name}")
    days = {n: day or _BEFORE_ALL_DAYS for n, day in view.sql.execute(query) if only in (None, n)}
    found: dict[int, dict[int, list[Revision]]] = {number: {} for number in days}
    seen: dict[int, dict[Track, Decimal]] = {}
    for number, state, lists in states_of_days(view, days):
        decision = decisions(view, [number])[number]
        for one in lists:
            now = _ratings(state, pool, days[one])
            was, seen[one] = seen.get(one, now), now
            for track in was.keys() | now.keys():
                if was.get(track) != now.get(track):
                    change = now.get(track, Decimal()) - was.get(track, Decimal())
                    found[one].setdefault(track.player, []).append(_revision(decision, change))
    return found


def change_since(view: View, pool: Pool, track: Track, name: str, now: Decimal | None) -> Since:
    """Split a rating's change since a published list into revisions of its day, and later play."""
    entry, listed = find_list(view, name, pool)

    def rating_in(state: View) -> Decimal | None:
        own = track._replace(player=state.root(track.player))
        return _ratings(state, pool, _day(listed), [own.player]).get(own)

    states = states_of_days(view, {entry.decision: _day(listed)})
    ratings = {number: rating_in(state) for number, state, _ in states}
    ratings = ratings or {entry.decision: rating_in(view)}
    changes = {
        number: Decimal((ratings[number] or 0) - (ratings[previous] or 0))
        for previous, number in pairwise(ratings)
        if ratings[number] != ratings[previous]
    }
    then, revised = ratings[entry.decision], ratings[max(ratings)]
    row = next((row for row in listed.rows if pool.track_in(row.player, row.words) == track), None)
    printed = Decimal(row.rating) if row and row.rating else then
    return Since(
        publication=listed.name,
        as_of=listed.as_of or None,
        published=printed,
        revisions=[_revision(one, changes[n]) for n, one in decisions(view, changes).items()],
        revised=Decimal((revised or 0) - (printed or 0)),
        rerated=[
            Rerated(recorded_at=one.recorded_at, before=one.before, after=one.after)
            for one in reratings(view, entry.position)
            if one.pool == pool.name and not one.moves.keys().isdisjoint(view.group(track.player))
        ],
        played=Decimal((now or 0) - (revised or 0)),
    )
