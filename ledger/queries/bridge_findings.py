"""The findings that only a pool of master points has."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from ledger.queries.checks.pool_copy import PoolCopy, id_of, source_of
from ledger.queries.overlap import days_apart
from ledger.queries.team_matches import SEASON, count_matches, match_results, one_continues_other
from ledger.results import Finding
from ledger.text.names import title_key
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
            "Ruter files {events} under category {category}, such as {example}. It is paid as an "
            "ordinary evening until you say what it is: "
            "{action:set_rules category.{category}=E2 {option:reason …}} for a short district "
            "event, or else club, district, national, poenghost, or P2 for a simultaneous.",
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


def matches_twice(copy: PoolCopy) -> Iterator[Finding]:
    """A team event whose matches are in a longer one too, and so are paid twice."""
    sizes = {number: count_matches(event.rows) for number, event in copy.events.items()}
    longest_first = sorted(filter(sizes.get, sizes), key=lambda number: -sizes[number])
    holding: dict[tuple[object, ...], list[Event]] = defaultdict(list)
    for event in (copy.events[number] for number in longest_first):
        results = match_results(event.rows)
        longer = {other.id: other for result in results for other in holding[result]}
        keep = next((one for one in longer.values() if _repeats(one, event)), None)
        if keep is None:
            for result in results:
                holding[result].append(event)
        elif event.id in copy.wanted or keep.id in copy.wanted:
            text = Message(
                "matches-twice",
                "The matches of {event} are in {keep} too, which has more of them.",
                event=copy.title(event),
                keep=copy.title(keep),
            )
            doubt = copy.drop_double(event, keep, text)
            if copy.is_new(keep.rows[0]) and not copy.is_new(event.rows[0]):
                # The longer one waits only while the shorter stands.
                yield copy.setting_aside(replace(doubt, records=[f"e{event.id}"]), keep.rows)
            else:
                yield copy.setting_aside(doubt, event.rows)


def _repeats(longer: Event, event: Event) -> bool:
    """An evening and its parent are the rules' matter, which warn of matches that are in both."""
    is_part = title_key(event.details.get("parent", "")) == title_key(longer.name)
    near = (days_apart([longer.date], [event.date]) or 0) <= SEASON
    return near and not is_part and one_continues_other(longer.rows, event.rows)


def impossible_scores(copy: PoolCopy) -> Iterator[Finding]:
    """Board results that count, with a score that no contract gives."""
    if "result" not in copy.pool.system.row_fields:
        return
    from projections.matchpoints import contracts, scores  # only bridge should pay for loading them

    for row in (row for event in copy.asked for row in event.rows if row.kind == "result"):
        if text := scores.impossible_result(row.fields):
            due = contracts.score_of(row.fields)
            repair = [] if due is None else [step("correct", id_of(row), score=str(due))]
            doubt = finding("score", text, [id_of(row)], repair=repair, sources=[source_of(row)])
            yield copy.setting_aside(doubt, [row])
