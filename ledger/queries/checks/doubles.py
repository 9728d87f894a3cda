"""Results that are stored twice: within one event, or as two events."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import combinations
from operator import attrgetter

from ledger.queries.checks.pool_copy import PoolCopy, id_of, source_of
from ledger.queries.duplicates import ids_differ, without_figures
from ledger.queries.joins import JoinPlan, plan_join
from ledger.queries.overlap import NEAR_DAYS, candidate_pairs, day_number, days_apart
from ledger.queries.overlap_players import names_alike, was_played
from ledger.results import Finding
from ledger.text.names import title_key
from ledger.text.wording import counted
from ledger.views.findings import finding, step
from projections.core.history import Event, Game
from projections.core.messages import Message, joined

_FEWEST_ENTRIES = 3
_WRITTEN_OUT = 3
"""Days. Of two dates so close, the later is when a program wrote the games out."""


def copies_within_event(copy: PoolCopy) -> Iterator[Finding]:
    """Games that an event got again from another file, as under a name cut short."""
    for number in [
        event.id for event in copy.asked if event.name and _several_files(copy, [event])
    ]:
        games = copy.events[number].games
        earlier: set[str] = set()
        for file in dict.fromkeys(g.file for g in sorted(games)):
            event = copy.events[number]
            kept = [game for game in event.games if game.file in earlier]
            added = [game for game in event.games if game.file == file]
            earlier.add(file)
            if not {game.round for game in added} & {game.round for game in kept} - {0}:
                continue
            plan = plan_join(added, kept, copy.name, same_title=True)
            twice = [p for p in plan.copies if p.agrees and p.ours.round == p.theirs.round]
            if plan.told_twice and any(was_played(pair.ours) for pair in twice):
                yield _held_twice(copy, event, [pair.ours for pair in twice], plan)


def _several_files(copy: PoolCopy, events: Iterable[Event]) -> bool:
    return len(set().union(*(copy.columns(event).file for event in events if event.games))) > 1


def _held_twice(copy: PoolCopy, event: Event, copies: list[Game], plan: JoinPlan) -> Finding:
    text = Message(
        "copies-within",
        "{event} holds {games} twice, from two files.",
        event=copy.title(event),
        games=counted(len(copies), "game"),
    )
    copy.set_games(event, sorted(set(event.games).difference(copies)))
    ids = [id_of(game) for game in copies]
    repair = [step("void", *ids), *_merges(copy, plan.players, [event.id])]
    sources = [source_of(copies[0]), source_of(plan.copies[0].theirs)]
    doubt = finding("double", text, [f"e{event.id}", *ids], repair=repair, sources=sources)
    return copy.setting_aside(doubt, copies)


def _merges(copy: PoolCopy, lined_up: Mapping[int, int], events: Collection[int]) -> list[str]:
    """Merge those who played the same games, unless they may be two people of whom one is meant."""
    steps = []
    for pair in sorted(lined_up.items()):
        duplicate, keep = sorted(map(copy.root, pair), key=lambda key: _worth(copy, key))
        one, two = copy.person(duplicate), copy.person(keep)
        only_here = set(copy.events_of.get(duplicate, ())) <= set(events)
        alike = names_alike(without_figures(one.shown), without_figures(two.shown))
        apart = ids_differ(one, two) or one.erased or two.erased
        if duplicate == keep or apart or not (alike or only_here):
            continue
        if not copy.shown_to_be_two(duplicate, keep):
            copy.merge(duplicate, keep)
            steps.append(step("merge", f"p{duplicate}", f"p{keep}"))
    return steps


def _worth(copy: PoolCopy, player: int) -> tuple[bool, bool, int, int]:
    """Of two spellings the one to keep has an id, is only a name, and is not cut short."""
    person = copy.person(player)
    return bool(person.ids), without_figures(person.name) == person.name, len(person.name), -player


def stored_twice(copy: PoolCopy) -> Iterator[Finding]:
    """Two events that tell of one tournament."""
    now_in: dict[int, int] = {}
    events = list(copy.events.values())
    if not _several_files(copy, events):
        # One file spells its people alike, so a copy has the same ones. That is quick to see.
        times = Counter(map(copy.players, events))
        events = [event for event in events if times[copy.players(event)] > 1]
    for pair in candidate_pairs(events, copy.name):
        numbers = {_follow(now_in, number) for number in pair}
        if len(numbers) == 1 or numbers.isdisjoint(copy.wanted):
            continue
        event, keep = sorted((copy.events[n] for n in numbers), key=lambda e: _trust(copy, e))
        same_title = title_key(event.name) == title_key(keep.name)
        plan = plan_join(event.games, keep.games, copy.name, same_title=same_title)
        if plan.told_twice and any(was_played(pair.ours) for pair in plan.copies):
            now_in[event.id] = keep.id
            yield _told_twice(copy, event, keep, plan)


def _follow(now_in: Mapping[int, int], number: int) -> int:
    while number in now_in:
        number = now_in[number]
    return number


def _trust(copy: PoolCopy, event: Event) -> tuple[bool, bool, int, int]:
    """The event to keep was there before, has a name, and names more of its players by an id."""
    known = sum(bool(copy.person(player).ids) for player in event.players())
    return not copy.is_new(min(event.games)), bool(event.name), known, -event.id


def _told_twice(copy: PoolCopy, event: Event, keep: Event, plan: JoinPlan) -> Finding:
    text = Message(
        "stored-twice",
        "{event} is {keep} again: {count} of its {games} are the same.",
        event=copy.title(event),
        keep=copy.title(keep),
        count=f"{sum(pair.agrees and was_played(pair.ours) for pair in plan.copies):,}",
        games=counted(sum(map(was_played, event.games)), "game"),
    )
    if differing := [id_of(pair.theirs) for pair in plan.contradicted]:
        other = Message("differ", "It has another result for {games}.", games=", ".join(differing))
        text = joined(text, other)
    copy.join(event, keep, plan.moved)
    ids = [f"e{event.id}", f"e{keep.id}"]
    repair = [step("join", *ids), *_merges(copy, plan.players, [keep.id])]
    late = day_number(keep.date) - day_number(event.date)
    if len(event.days) == 1 and event.date < keep.games[0].date and late <= _WRITTEN_OUT:
        repair.insert(1, step("correct", ids[1], date=event.date))
    sources = [source_of(event.games[0]), source_of(keep.games[0])]
    doubt = finding("double", text, ids, repair=repair, sources=sources)
    pairs = ((pair.ours, pair.theirs) for pair in plan.copies)
    return copy.setting_aside(doubt, (max(pair, key=attrgetter("id")) for pair in pairs))


def entries_twice(copy: PoolCopy) -> Iterator[Finding]:
    """Two events of rows with the same entries, and the same results or title."""
    by_field = defaultdict(list)
    for event in copy.events.values():
        entries = [row for row in event.rows if row.kind == copy.pool.system.counted_row]
        if len(entries) >= _FEWEST_ENTRIES and all(row.players for row in entries):
            by_field[frozenset(frozenset(row.players) for row in entries)].append(event)
    for alike in by_field.values():
        for keep, event in combinations(sorted(alike, key=attrgetter("id")), 2):
            standing = {keep.id, event.id} <= copy.events.keys()
            if standing and {keep.id, event.id} & set(copy.wanted) and _same_evening(keep, event):
                text = Message(
                    "entries-twice",
                    "{event} is {keep} again, with the same entries.",
                    event=copy.title(event),
                    keep=copy.title(keep),
                )
                yield copy.setting_aside(copy.drop_double(event, keep, text), event.rows)


def _same_evening(one: Event, two: Event) -> bool:
    def results(event: Event) -> object:
        return sorted((row.kind, row.players, sorted(row.fields.items())) for row in event.rows)

    gap = days_apart([one.date], [two.date]) or 0
    other_form = {row.kind for row in one.rows} != {row.kind for row in two.rows}
    if not gap and other_form and title_key(one.name) == title_key(two.name):
        return True  # its travellers, and its standings
    return gap <= NEAR_DAYS and results(one) == results(two)
