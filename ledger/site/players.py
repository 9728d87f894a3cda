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
from projections.core.history import END_OF_TIME
from projections.core.system import Honour

_OPEN_STEPS = 30
"""Earlier years are folded away once this many later steps are in view."""


class Line(NamedTuple):
    """A step in the list of steps."""

    step: results.Step
    anchor: str
    remark: str
    honour: str


class Year(NamedTuple):
    name: str
    lines: Sequence[Line]
    open: bool


class Career(NamedTuple):
    pool: PoolPages
    standing: results.Standing
    highest: Decimal | None
    honours: Sequence[Honour]
    outlook: Sequence[results.WorkingLine]
    plot: Plot | None
    lines: Sequence[Line]
    years: Sequence[Year]  # latest first
    opponents: Sequence[tuple[int, Meetings]]
    partners: Sequence[tuple[int, Meetings]]


def career(pages: PoolPages, player: int, people: People) -> Career:
    pool, explainer, account = pages.pool, pages.explainer, pages.accounts[player]
    taken = pages.steps[player]
    steps = explainer.steps(player, taken)
    honours = pool.system.honours(account)
    last_of = {(step.date, step.event): index for index, step in enumerate(taken)}
    reached = {last_of[h.date, h.event]: h.name for h in honours if (h.date, h.event) in last_of}
    # An event's page links to a player's last step in it. Other anchors need only be distinct.
    anchors = {index: id for id, index in {s.event_id: i for i, s in enumerate(steps)}.items()}
    lines = [
        Line(
            step,
            anchors.get(index) or f"s{pages.number}-{index + 1}",
            people.plain(step.title or _sole_remark(step)),
            reached.get(index, ""),
        )
        for index, step in enumerate(steps)
    ]

    def most_first(met: Mapping[int, Meetings]) -> list[tuple[int, Meetings]]:
        return sorted(met.items(), key=lambda m: (-m[1].count, people.names[m[0]].casefold(), m[0]))

    return Career(
        pages,
        pages.standings[player],
        max((step.after for step in steps if step.after is not None), default=None),
        honours,
        explainer.lines(pool.system.outlook(account, pool.timeline.rules(END_OF_TIME))),
        plot(steps, reached),
        lines,
        _years(lines),
        most_first(pages.opponents[player]),
        most_first(pages.partners[player]),
    )


def withdrawn(pools: Sequence[PoolPages], player: int) -> list[results.Correction]:
    return [
        correction
        for pages in pools
        if any(pages.explainer.corrections.values())
        for correction in withdrawn_from(pages.view, pages.explainer.names, pages.pool.name, player)
    ]


def _sole_remark(step: results.Step) -> str:
    """A step of one game says in one remark what was played, which tells it from its neighbours."""
    remarks = [line.text for line in step.working if not line.clause]
    return remarks[0] if len(remarks) == 1 else ""


def _years(lines: Sequence[Line]) -> list[Year]:
    """What came before everything goes with the first year."""
    first = next((line.step.date for line in lines if line.step.date), "")
    years, shown = [], 0
    for year, of_year in groupby(reversed(lines), lambda line: (line.step.date or first)[:4]):
        years.append(Year(year, list(of_year), shown < _OPEN_STEPS))
        shown += len(years[-1].lines)
    return years
