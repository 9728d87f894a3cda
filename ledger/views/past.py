"""How one day's ratings changed as the ledger grew.

A decision can change the past: a correction, a late result, a merge. To see what each one did, the
ledger is built anew in memory and moved on from decision to decision. Most decisions are about
later play, and the links show that without any rating, so those are passed over.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from sqlalchemy import select

from ledger.views import tables
from ledger.views.upkeep import catch_up, in_memory
from ledger.views.view import View
from projections.core.history import END_OF_TIME

_RATE_NOTHING = {
    *("erasures", "imports", "list", "lists", "pools", "revocable"),
    *("category.set.1", "pool.settings.set.1"),
}
"""The kinds of subject whose facts move no rating. Any kind that is not known here may."""


def states_of_days(view: View, days: Mapping[int, str]) -> Iterator[tuple[int, View, list[int]]]:
    """Yield the ledger after each decision that may have changed the ratings of certain days.

    `days` holds each day under the decision from which on it is watched. A state comes with its
    decision's number and the keys of the days to look at, and lasts until the next is asked for.
    A day is yielded first as its own decision left it, and not at all if nothing later reaches it.
    """
    reach = days_reached(view) if days else {}
    watched: dict[int, list[int]] = defaultdict(list)
    for start, day in days.items():
        later = [number for number, first in reach.items() if number > start and first <= day]
        for number in (start, *later) if later else ():
            watched[number].append(start)
    if not watched:
        return
    table = tables.decisions.c
    query = select(table.id, table.position).where(table.id >= min(watched))
    ends = dict(view.sql.execute(query).tuples().all())
    with in_memory(view.stream, 0, view.progress) as past:
        past.last_rated_day = max(days[start] for start in days if start in watched)
        for number in sorted(watched):
            catch_up(past, ends[number])
            yield number, past, watched[number]


def days_reached(view: View) -> dict[int, str]:
    """Return the first day whose ratings each decision may have changed. It errs towards early."""
    links, table = tables.links.c, tables.decisions.c
    reverts = select(table.id, table.undoes).where(table.undoes > 0).order_by(table.id)
    undone = dict(view.sql.execute(reverts).tuples().all())
    # A record that is supplied again matters only if its own import was ever reverted.
    harmless = _RATE_NOTHING if undone else _RATE_NOTHING | {"supplied"}
    of_events = _first_days(view)
    reach: dict[int, str] = {}
    for subject, date, decision in view.sql.execute(
        select(links.subject, links.date, links.decision)
    ):
        doubles_an_event = subject.removeprefix("p").isdecimal()  # as a player's link does
        if subject.partition(":")[0] not in harmless and not doubles_an_event:
            reach[decision] = min(of_events.get(subject, date), reach.get(decision, END_OF_TIME))
    for revert, decision in undone.items():
        if decision in reach:
            reach[revert] = reach[decision]
    return reach


def _first_days(view: View) -> dict[str, str]:
    """Return, by each event's subject, the first day of any record that it ever held."""
    events, links = tables.events.c, tables.links.c
    spans = view.sql.execute(select(events.id, events.earliest)).all()
    earliest = {f"e{number}": date for number, date in spans}
    by_fact: dict[int, list[str]] = defaultdict(list)
    for subject, position in view.sql.execute(select(links.subject, links.position)).all():
        if subject in earliest:
            by_fact[position].append(subject)
    first = dict(earliest)
    # A game that was moved takes its dates along, and its new event's span does not show them.
    for subjects in by_fact.values():
        day = min(earliest[subject] for subject in subjects)
        first.update({subject: min(day, first[subject]) for subject in subjects})
    return first
