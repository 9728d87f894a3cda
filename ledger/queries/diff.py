"""Who moved between two positions of the ledger."""

from sqlalchemy import func, select

from ledger.results import Diff
from ledger.views import tables
from ledger.views.accounts import latest_accounts
from ledger.views.changes import compare
from ledger.views.lookup import Moment, position_at
from ledger.views.people import PlayerNames
from ledger.views.upkeep import catch_up, in_memory
from ledger.views.view import View
from projections.core.book import Account


def diff(view: View, start: Moment | None, end: Moment | None) -> Diff:
    """Return who moved between two moments. With no end, that is now."""
    to = view.position if end is None else position_at(view, end)
    from_ = _default_start(view, to) if start is None else position_at(view, start)
    states = {view.position: _standings(view)}
    if past := sorted({from_, to} - {view.position}):
        with in_memory(view.stream, past[0], view.progress) as then:
            for position in past:
                catch_up(then, position)
                states[position] = _standings(then)
    changes, honours = compare(
        (
            (pool, states[from_].get(name, {}), states[to].get(name, {}))
            for name, pool in view.pools.items()
        ),
        PlayerNames(view),
    )
    return Diff(from_=from_, to=to, changes=changes, honours=honours)


def _standings(view: View) -> dict[str, dict[int, Account]]:
    return {name: latest_accounts(view, pool) for name, pool in view.pools.items()}


def _default_start(view: View, end: int) -> int:
    """Return the position of the last list published before `end`, or else of the last decision."""
    decisions, links = tables.decisions.c, tables.links.c
    latest = select(func.max(decisions.position)).where(decisions.position < end)
    lists = select(links.decision).where(links.subject.in_([f"lists:{p}" for p in view.pools]))
    return view.sql.scalar(latest.where(decisions.id.in_(lists))) or view.sql.scalar(latest) or 0
