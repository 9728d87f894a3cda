"""Why a write did what it did: who came onto a list or left it, and an A2's working."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from ledger.results import ListChange, Sheet
from ledger.store.facts import Fact, OrdersGiven
from ledger.text.wording import render_sheet
from ledger.views.accounts import latest_accounts, steps_of
from ledger.views.activity import active_from
from ledger.views.people import PlayerNames
from ledger.views.rating import PoolUpdate, RatingRun, months
from ledger.views.view import Pool, View
from projections.core.book import Account, StoredStep
from projections.core.history import END_OF_TIME, NOBODY
from projections.core.words import TextTable, render

_MOST_EXPLAINED = 500
"""An import that adds more gives no cause for each, which would mean reading all its steps back."""


def _rated(accounts: Mapping[int, Account]) -> set[int]:
    return {player for player, account in accounts.items() if account.rating is not None}


def list_changes(
    view: View, pools: Iterable[PoolUpdate], names: PlayerNames
) -> Iterator[ListChange]:
    """Yield those who have gained or lost a rating, each with the cause."""
    for rerated in pools:
        pool, before, after = rerated.pool, _rated(rerated.before), _rated(rerated.after)
        explained = before - after if len(after - before) > _MOST_EXPLAINED else before ^ after
        steps: dict[int, list[StoredStep]] = defaultdict(list)
        for player, step in steps_of(view, pool, explained):
            steps[player].append(step)
        names.load(before ^ after)
        for player in [*sorted(before - after), *sorted(after - before)]:
            cause = None
            if view.root(player) != player:
                cause = f"merged into p{view.root(player)}"
            elif player in explained:
                why = pool.system.why_listed(steps[player], pool.timeline.rules(END_OF_TIME))
                cause = render(why, names.__getitem__)
            yield ListChange(
                pool=pool.name,
                id=f"p{player}",
                name=names[player],
                listed=player in after,
                cause=cause,
            )


def activity_changes(
    view: View, was_since: Mapping[str, str], rerated: Iterable[PoolUpdate], names: PlayerNames
) -> Iterator[ListChange]:
    """Yield the rated players who became active or idle, given each pool's former `active_from`."""
    moved = {one.pool.name: one for one in rerated}
    for pool in view.pools.values():
        then, now = was_since.get(pool.name, ""), active_from(view, pool)
        if not (then or now):
            continue
        own = moved.get(pool.name) or PoolUpdate(pool, {}, {})
        after = own.after if then == now else latest_accounts(view, pool)
        before = {key: one for key, one in after.items() if key not in own.after} | {**own.before}
        changed = [
            player
            for player in sorted(_rated(before) & _rated(after))
            if (before[player].last >= then) != (after[player].last >= now)
        ]
        names.load(changed)
        for player in changed:
            last = after[player].last
            back = f"played on {last}" if now else "the list is no longer of the active alone"
            yield ListChange(
                pool=pool.name,
                id=f"p{player}",
                name=names[player],
                listed=last >= now,
                cause=back if last >= now else f"no game from {now} on",
                keeps_rating=True,
            )


def directive_working(view: View, facts: Iterable[Fact], names: PlayerNames) -> Iterator[Sheet]:
    """Yield the working of each directive to a whole pool that is among these facts, and stands."""
    for fact in facts:
        if isinstance(fact, OrdersGiven):
            for number in (one.id for one in fact.orders if one.player == NOBODY):
                for table in _preview(view, view.pools[fact.pool], fact.date, number):
                    yield render_sheet(table, names.__getitem__)


def _preview(view: View, pool: Pool, date: str, number: int) -> Iterator[TextTable]:
    for month in months(view, pool, date[:7], date):
        for directive in (one for one in month.directives if one.id == number):
            earlier = [
                one for one in month.directives if one.player or (one.date, one.id) < (date, number)
            ]
            run = RatingRun(view, pool, date[:7])
            run.fetch(None)
            run.play(month._replace(directives=earlier), date)
            yield from pool.system.preview(run.book, directive, pool.timeline.rules(date))
