"""Who moved between two positions of the ledger."""

from ledger.queries.decisions import decisions
from ledger.queries.publications import publications
from ledger.results import Diff
from ledger.views.accounts import latest_accounts
from ledger.views.changes import compare
from ledger.views.lookup import Moment, position_at
from ledger.views.people import PlayerNames
from ledger.views.upkeep import catch_up, in_memory
from ledger.views.view import View
from projections.core.book import Account


def diff(view: View, start: Moment | None, end: Moment | None) -> Diff:
    """With no start: from the last published list, or else from before the last decision."""
    to = view.position if end is None else position_at(view, end)
    if start is None:
        lists = [one.position for one in publications(view, None) if one.position < to]
        earlier = [one.position for one in decisions(view).values() if one.position < to]
        from_ = (lists or earlier or [0])[-1]
    else:
        from_ = position_at(view, start)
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
