"""Published lists, and what has changed under them since."""

from decimal import Decimal

from ledger.errors import Refused
from ledger.queries.decisions import decisions
from ledger.queries.ranking import active, ranks
from ledger.results import Publication, PublishedStanding, Revision, Since
from ledger.store.chain import ChainEntry
from ledger.store.facts import ListPublished
from ledger.text.names import title_key
from ledger.views.accounts import player_steps
from ledger.views.changes import decimal
from ledger.views.people import merged_identities
from ledger.views.rating import accounts_at
from ledger.views.upkeep import catch_up, in_memory
from ledger.views.view import Pool, View
from projections.core.parameters import suggest


def published_lists(view: View, pool: Pool | None) -> list[tuple[ChainEntry, ListPublished]]:
    pools = [pool.name] if pool else view.pools
    found = [pair for name in pools for pair in view.facts_for(f"lists:{name}", ListPublished)]
    return sorted(found, key=lambda pair: pair[0].position)


def find_list(view: View, name: str, pool: Pool | None) -> tuple[ChainEntry, ListPublished]:
    lists = published_lists(view, pool)
    found = [pair for pair in lists if title_key(pair[1].name) == title_key(name)]
    if len(found) > 1:
        raise Refused(f"Say which pool, with --pool: {', '.join(one.pool for _, one in found)}.")
    if not found:
        near = suggest(name, (one.name for _, one in lists))
        raise Refused(f'No list was published as "{name}".{near} See `ratings publications`.')
    return found[0]


def publications(view: View, pool: Pool | None) -> list[Publication]:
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
    """The list as it went out, beside what the same day's list would say now."""
    pool = view.pools[listed.pool]
    now = active(accounts_at(view, pool, listed.as_of or "0000-00"), listed.active_since)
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


def since(view: View, pool: Pool, player: int, name: str, now: Decimal | None) -> Since:
    """Replays each later decision on the ledger as it was, and sees what it did to that day."""
    entry, listed = find_list(view, name, pool)

    def rating(state: View) -> Decimal | None:
        steps = player_steps(state, pool, state.root(player), until=listed.as_of or "0000-00")
        return decimal(pool, steps[-1].after) if steps else None

    later = [one for number, one in decisions(view).items() if number >= entry.decision]
    revisions = []
    with in_memory(view.stream, later[0].position, view.progress) as past:
        then = was = rating(past)
        for decision in later[1:]:
            catch_up(past, decision.position)
            if (revised := rating(past)) != was:
                revisions.append(
                    Revision(
                        id=decision.id,
                        type=decision.type,
                        recorded_at=decision.recorded_at,
                        by=decision.by,
                        reason=decision.reason,
                        change=Decimal((revised or 0) - (was or 0)),
                    )
                )
                was = revised
    row = next((row for row in listed.rows if row.player == player), None)
    printed = Decimal(row.rating) if row and row.rating else then
    return Since(
        publication=listed.name,
        as_of=listed.as_of or None,
        published=printed,
        revisions=revisions,
        revised=Decimal((was or 0) - (printed or 0)),
        played=Decimal((now or 0) - (was or 0)),
    )
