"""The findings that only a pool of master points has."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from ledger.queries.checks.pool_copy import PoolCopy, id_of, source_of
from ledger.results import Finding
from ledger.text.wording import counted
from ledger.views.findings import finding, step
from projections.core.history import Event
from projections.core.messages import Message


def unmapped_categories(copy: PoolCopy) -> Iterator[Finding]:
    """One finding for each of Ruter's categories whose events nobody has said the kind of."""
    waiting: dict[str, list[Event]] = defaultdict(list)
    for event in copy.asked:
        category = event.details.get("category")
        if category and not event.details.keys() & {"table", "level"}:
            rules = copy.pool.timeline.values(event.date)
            if rules.get(f"category.{category}", "none") == "none":
                waiting[category].append(event)
    for category, events in sorted(waiting.items()):
        text = Message(
            "unmapped-category",
            "Ruter files {events} under category {category}, such as {example}, and club points "
            "are paid as for an ordinary evening. Say what the category is, as in "
            "{action:set_rules category.{category}=E2} for a short district event; the others "
            "are district, national, poenghost, P2 for a simultaneous, and club.",
            events=counted(len(events), "event"),
            category=category,
            example=copy.title(events[0]),
        )
        # Its id is the category's, so that one answer holds for the events still to come.
        asked = finding(
            "category", Message(text.code, "{pool} {n}", pool=copy.pool.name, n=category), []
        )
        sources = [source_of(event.rows[0]) for event in events if event.rows]
        yield replace(
            asked, text=text, records=[f"e{event.id}" for event in events], sources=sources
        )


def impossible_scores(copy: PoolCopy) -> Iterator[Finding]:
    """Board results that count, with a score that no contract gives."""
    if "result" not in copy.pool.system.row_fields:
        return
    from projections.matchpoints import contracts, scores  # only bridge should pay for loading them

    for row in (row for event in copy.asked for row in event.rows if row.kind == "result"):
        if text := scores.impossible_result(row.fields):
            due = contracts.score_of(row.fields)
            repair = [] if due is None else [step("correct", id_of(row), score=str(due))]
            yield finding("score", text, [id_of(row)], repair=repair, sources=[source_of(row)])
