"""Finding what cannot be right in a ledger, or probably is not."""

import datetime
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping

from sqlalchemy import func, select

from ledger.queries import bridge_findings, competition_findings
from ledger.queries.checks import dates, doubles, events, people, rounds
from ledger.queries.checks.pool_copy import PoolCopy
from ledger.queries.older_faults import older_faults
from ledger.results import Finding
from ledger.store.sql import select_in
from ledger.text.names import id_key
from ledger.views import tables
from ledger.views.findings import stored_findings
from ledger.views.history import events_between, load_events
from ledger.views.invariants import shared_ids
from ledger.views.people import Identity, identities
from ledger.views.view import Pool, View
from projections.core.history import END_OF_TIME

CHECKS: tuple[Callable[[PoolCopy], Iterator[Finding]], ...] = (
    doubles.copies_within_event,
    doubles.stored_twice,
    doubles.entries_twice,
    bridge_findings.matches_twice,
    bridge_findings.impossible_scores,
    bridge_findings.unmapped_categories,
    people.no_person,
    people.figures_in_name,
    rounds.twice_in_a_round,
    dates.far_dates,
    events.parts_of_one,
    people.same_person,
    competition_findings.named_almost,
    competition_findings.without_roster,
    competition_findings.added_to_a_cup,
    events.other_speed,
)

_WORST_FIRST = ("impossible", "double", "not-a-player", "misread-name", "twice-in-a-round")
_LEAST = ("same-person", "other-speed")


def check(view: View, pool: Pool | None) -> list[Finding]:
    """All the findings that have no answer, of one pool or of all."""
    everybody = _people(view)
    found = stored_findings(view, pool.name if pool else None)
    found += shared_ids(view, {id_key(id_) for one in everybody.values() for id_ in one.ids})
    for each in [pool.home] if pool else view.pools.values():
        if each.games_of or each.lack:
            continue
        numbers = [number for _, _, number in events_between(view, each)]
        copy = _copy(view, each, numbers, numbers, everybody, {})
        found += older_faults(copy)
        found += (one for run in CHECKS for one in run(copy))
    return worst_first(one for one in found if one.id not in view.answered)


def findings_for(
    view: View, numbers: Collection[int], decision: int = 0, again: Collection[str] = ()
) -> list[Finding]:
    """The findings about some events. Doubtful records that `decision` stored are set aside.

    `again` are older records, perhaps set aside, that are to be checked as if they were new.
    """
    table, spans = tables.events.c, tables.spans.c
    query = select(table.pool, table.first, table.last, table.id).where(table.size > 0)
    asked = sorted(map(tuple, select_in(view.sql, query, table.id, numbers)))
    new = select(spans.letter, func.min(spans.first)).where(spans.decision == decision)
    first_new = dict(view.sql.execute(new.group_by(spans.letter)).tuples().all())
    everybody = _people(view) if asked else {}
    found: list[Finding] = []
    for name in sorted({row[0] for row in asked}):
        _, firsts, lasts, wanted = zip(*(row for row in asked if row[0] == name), strict=True)
        since, until = _shifted(min(firsts), -events.PAUSE), _shifted(max(lasts), events.PAUSE)
        near = events_between(view, view.pools[name], since, until or END_OF_TIME)
        copy = _copy(view, view.pools[name], [n for *_, n in near], wanted, everybody, first_new)
        copy.take_as_new(again)
        found += (one for run in CHECKS for one in run(copy))
    return worst_first(one for one in found if one.id not in view.answered)


def worst_first(findings: Iterable[Finding]) -> list[Finding]:
    """Each finding once. Those of one kind keep their order, on which their repairs may rest."""

    def rank(one: Finding) -> int:
        if one.kind in _WORST_FIRST:
            return _WORST_FIRST.index(one.kind) - len(_WORST_FIRST)
        return 2 + _LEAST.index(one.kind) if one.kind in _LEAST else int(not one.set_aside)

    once: dict[str, Finding] = {}
    for one in findings:
        once.setdefault(one.id, one)
    return sorted(once.values(), key=rank)


def _people(view: View) -> dict[int, Identity]:
    """Everybody who stands for themself, with the ids of those merged into them."""
    everybody = identities(view)
    for key, root in view.merged.items():
        if (part := everybody.pop(key, None)) and root in everybody:
            everybody[root].ids += part.ids
    return everybody


def _copy(
    view: View,
    pool: Pool,
    numbers: Iterable[int],
    wanted: Iterable[int],
    everybody: Mapping[int, Identity],
    first_new: Mapping[str, int],
) -> PoolCopy:
    view.progress("Checking", 0, 0)
    loaded = {event.id: event for event in load_events(view, sorted(numbers))}
    return PoolCopy(view, pool, loaded, everybody, set(wanted), first_new)


def _shifted(date: str, days: int) -> str:
    return date and str(datetime.date.fromisoformat(date) + datetime.timedelta(days=days))
