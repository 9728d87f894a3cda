"""What a player's page says of one pool."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from itertools import groupby
from typing import NamedTuple

from ledger import results
from ledger.queries.past_corrections import withdrawn_from
from ledger.site.people import People
from ledger.site.plot import Plot, plot
from ledger.site.pools import Meetings, PoolPages
from ledger.site.privacy import WITHHELD
from ledger.store.facts import RecordsAmended
from ledger.views.view import View
from projections.core.history import END_OF_TIME
from projections.core.system import Honour

_OPEN_STEPS = 30
"""Earlier years are folded away once this many later steps are in view."""


class StepItem(NamedTuple):
    """A step as the list of steps shows it."""

    step: results.Step
    anchor: str
    remark: str
    honour: str


class Year(NamedTuple):
    name: str
    items: Sequence[StepItem]
    open: bool


class Career(NamedTuple):
    pool: PoolPages
    standing: results.Standing
    highest: Decimal | None
    honours: Sequence[Honour]
    outlook: Sequence[results.WorkingLine]
    plot: Plot | None
    items: Sequence[StepItem]
    years: Sequence[Year]  # latest first
    opponents: Sequence[tuple[int, Meetings]]
    partners: Sequence[tuple[int, Meetings]]


def career(pages: PoolPages, player: int, people: People) -> Career:
    pool, explainer, account = pages.pool, pages.explainer, pages.accounts[player]
    (taken,) = pages.steps([player])
    opponents, partners = pages.meetings(player)
    steps = explainer.steps(player, taken)
    honours = pool.system.honours(account)
    last_of = {(step.date, step.event): index for index, step in enumerate(taken)}
    reached = {last_of[h.date, h.event]: h.name for h in honours if (h.date, h.event) in last_of}
    # An event's page links to a player's last step in it. Other anchors need only be distinct.
    anchors = {index: id for id, index in {s.event_id: i for i, s in enumerate(steps)}.items()}
    items = [
        StepItem(
            step,
            anchors.get(index) or f"s{pages.number}-{index + 1}",
            people.plain(step.title or _sole_remark(step)),
            reached.get(index, ""),
        )
        for index, step in enumerate(steps)
    ]

    def most_first(met: Mapping[int, Meetings]) -> list[tuple[int, Meetings]]:
        return sorted(met.items(), key=lambda m: (-m[1].count, people.name(m[0]).casefold(), m[0]))

    return Career(
        pages,
        pages.standings[player],
        max((step.after for step in steps if step.after is not None), default=None),
        honours,
        explainer.lines(pool.system.outlook(account, pool.timeline.rules(END_OF_TIME))),
        plot(steps, reached),
        items,
        _years(items),
        most_first(opponents),
        most_first(partners),
    )


def withdrawn(view: View, pools: Mapping[str, PoolPages], player: int) -> list[results.Correction]:
    """Return the corrections that took a record from a player.

    One that gave it to a concealed player is left out, since this page would tell who that is.
    """
    amended = [
        fact
        for key in view.group(player)
        for _, fact in view.facts_in_force(f"p{key}", RecordsAmended)
        if fact.pool in pools
    ]
    taken = {
        (one.id, one.record)
        for pool in {fact.pool for fact in amended}
        for one in withdrawn_from(view, pools[pool].explainer.names, pool, player)
    }
    found = {
        (one.id, one.record): one
        for fact in amended
        for one in pools[fact.pool].corrections(fact.event)
        if (one.id, one.record) in taken and WITHHELD not in one.before.values()
    }
    return list(found.values())


def _sole_remark(step: results.Step) -> str:
    """Return the remark that says what was played, if the step is of one game."""
    remarks = [line.text for line in step.working if not line.clause]
    return remarks[0] if len(remarks) == 1 else ""


def _years(items: Sequence[StepItem]) -> list[Year]:
    """Group the steps by year, latest first. An undated one goes with the first year."""
    first = next((item.step.date for item in items if item.step.date), "")
    years, shown = [], 0
    for year, of_year in groupby(reversed(items), lambda item: (item.step.date or first)[:4]):
        years.append(Year(year, list(of_year), shown < _OPEN_STEPS))
        shown += len(years[-1].items)
    return years
