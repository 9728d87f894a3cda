"""Which competitions there are, and which events belong to each."""

from collections import defaultdict

from sqlalchemy import select

from ledger.errors import Refused
from ledger.results import CompetitionInfo
from ledger.text.names import tidy
from ledger.views import tables
from ledger.views.competitions import Competition, competition_of, competitions_of, loose_key
from ledger.views.history import load_events
from ledger.views.lookup import choose_pool
from ledger.views.view import Pool, View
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
    if pool.system.rates_games:
        owners = {r.id: known.owner(pool.name, r.id, r.name, r.first, r.last) for r in rows}
    else:  # only the event itself tells its parent
        near = (
            r.id for r in rows if r.id in known.placed or any(c.spans(r.first, r.last) for c in own)
        )
        owners = {one.id: competition_of(view, pool, one) for one in load_events(view, near)}
    for event, owner in owners.items():
        if owner:
            found[owner.id].append(event)
    return found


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
