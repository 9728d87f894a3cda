"""Which competitions there are, and which events belong to each."""

from collections import defaultdict
from collections.abc import Iterable

from sqlalchemy import select

from ledger.errors import Refused
from ledger.results import CompetitionInfo
from ledger.text.names import tidy
from ledger.views import tables
from ledger.views.competitions import Competition, competitions_of, loose_key, shares
from ledger.views.history import load_events
from ledger.views.lookup import choose_pool
from ledger.views.view import Pool, View
from projections.core.history import Event
from projections.core.messages import Message
from projections.core.parameters import suggest


def find_competition(view: View, text: str, pool: str | None = None) -> Competition:
    """Return the one competition with this name, or an id such as c3. Raises Refused."""
    pools = [choose_pool(view.pools, pool).home.name] if pool else view.pools
    known = [one for one in competitions_of(view).by_id.values() if one.pool in pools]
    found = [one for one in known if loose_key(one.name) == loose_key(text)]
    found = found or [one for one in known if f"c{one.id}" == loose_key(text)]
    if len(found) > 1:
        names = ", ".join(one.pool for one in found)
        raise Refused(
            Message("which-pool", "Say which pool, with {option:pool}: {pools}.", pools=names)
        )
    if not found:
        raise Refused(
            Message(
                "no-such-competition",
                'There is no competition "{text}".{near} {action:competitions} lists them, and '
                "{action:add_competition} adds one.",
                text=tidy(text),
                near=suggest(text, (one.name for one in known)),
                field="competition",
            )
        )
    return found[0]


def members(view: View, pool: Pool) -> dict[int, list[int]]:
    """Return the standing events of each of a pool's competitions, by date."""
    known, table = competitions_of(view), tables.events.c
    found: dict[int, list[int]] = defaultdict(list)
    own = [one for one in known.by_id.values() if one.pool == pool.name]
    query = select(tables.events).where(table.pool == pool.name, table.size > 0)
    rows = view.sql.execute(query.order_by(table.last, table.id)).all() if own else []
    owners: dict[int, Iterable[int]] = {}
    for row in rows:
        if row.id in known.placed:
            owners[row.id] = [known.placed[row.id]]
            continue
        # Of an event with rows, only the event itself tells its parent.
        named = known.titled(pool.name, row.name) if pool.system.rates_games else own
        if near := [one for one in named if one.spans(row.first, row.last)]:
            is_whole = all(near[-1].spans(day, day) for day in (row.first, row.last))
            owners[row.id] = [near[-1].id] if is_whole and pool.system.rates_games else ()
    for event in load_events(view, [number for number, of in owners.items() if not of]):
        owners[event.id] = shares(view, pool, event)
    for number, of_event in owners.items():
        for owner in filter(None, of_event):
            found[owner].append(number)
    return found


def events_in(view: View, competition: Competition, numbers: Iterable[int]) -> list[Event]:
    """Load a competition's events, each with only the games that belong to it."""
    pool = view.pools[competition.pool]
    return [shares(view, pool, event)[competition.id] for event in load_events(view, numbers)]


def competitions(view: View, pool: Pool | None = None) -> list[CompetitionInfo]:
    """List the competitions, in the order in which they were added."""
    known = [
        c for c in competitions_of(view).by_id.values() if not pool or c.pool == pool.home.name
    ]
    events = {name: members(view, view.pools[name]) for name in {one.pool for one in known}}
    return [described(view, one, events[one.pool][one.id]) for one in known]


def described(view: View, competition: Competition, events: list[int]) -> CompetitionInfo:
    """Return what a competition is, without its table."""
    fields = dict(competition.fields)
    return CompetitionInfo(
        id=f"c{competition.id}",
        name=fields.pop("name"),
        pool=competition.pool,
        kind=fields.pop("kind"),
        start=fields.pop("start", None),
        end=fields.pop("end", None),
        fields=fields,
        entrants=len(competitions_of(view).entries(competition.id)),
        events=[f"e{number}" for number in events],
    )
