"""How one day's ratings changed as the ledger grew.

A decision can change the past: a correction, a late result, a merge. To see what each one did, the
ledger is built anew in memory and moved on from decision to decision. Most decisions are about
later play, and the links show that without any rating, so those are passed over.
"""

from collections import defaultdict
from collections.abc import Iterator

from sqlalchemy import select

from ledger.views import tables
from ledger.views.upkeep import catch_up, in_memory
from ledger.views.view import View

_RATE_NOTHING = {"erasures", "imports", "list", "lists", "pools", "revocable"}
"""The kinds of subject whose facts move no rating. Any kind that is not known here may."""


def states_of_day(view: View, day: str, start: int) -> Iterator[tuple[int, View]]:
    """Yield the ledger after the decision `start`, and after each later one that may change a day.

    Each state comes with its decision's number, holds the steps up to the end of `day`, and lasts
    only until the next is asked for.
    """
    later = sorted(number for number in decisions_reaching(view, day) if number > start)
    if not later:
        yield start, view
        return
    table = tables.decisions.c
    query = select(table.id, table.position).where(table.id >= start)
    ends = dict(view.sql.execute(query).tuples().all())
    with in_memory(view.stream, 0, view.progress) as past:
        past.last_rated_day = day
        for number in (start, *later):
            catch_up(past, ends[number])
            yield number, past


def decisions_reaching(view: View, day: str) -> set[int]:
    """Return the decisions that may have changed a rating as of this day. It errs towards more."""
    links, table = tables.links.c, tables.decisions.c
    reverts = select(table.id, table.undoes).where(table.undoes > 0).order_by(table.id)
    undone = dict(view.sql.execute(reverts).tuples().all())
    # A record that is supplied again matters only if its own import was ever reverted.
    harmless = _RATE_NOTHING if undone else _RATE_NOTHING | {"supplied"}
    later_events = _events_after(view, day)
    query = select(links.subject, links.decision).where(links.date <= day)
    reaching = {
        decision
        for subject, decision in view.sql.execute(query).all()
        if subject not in later_events
        and subject.partition(":")[0] not in harmless
        and not subject.removeprefix("p").isdecimal()  # a player's link doubles an event's
    }
    for revert, decision in undone.items():
        if decision in reaching:
            reaching.add(revert)
    return reaching


def _events_after(view: View, day: str) -> set[str]:
    """Return the subjects of the events that never held a record of this day or an earlier one."""
    events, links = tables.events.c, tables.links.c
    spans = view.sql.execute(select(events.id, events.earliest)).all()
    earliest = {f"e{number}": date for number, date in spans}
    by_fact: dict[int, list[str]] = defaultdict(list)
    for subject, position in view.sql.execute(select(links.subject, links.position)).all():
        if subject in earliest:
            by_fact[position].append(subject)
    later = {subject for subject, date in earliest.items() if date > day}
    # A game that was moved takes its dates along, and its new event's span does not show them.
    for subjects in by_fact.values():
        if any(earliest[subject] <= day for subject in subjects):
            later.difference_update(subjects)
    return later
