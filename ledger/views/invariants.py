"""What must hold of every ledger. No decision may break one, a revert neither.

Each function gives the findings where its invariant does not hold. A command refuses those that
its own decision brought about; a check reports any that an earlier release let in.
"""

import datetime
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from operator import eq

from ledger.errors import cite
from ledger.results import Finding
from ledger.store.facts import OrdersGiven, RecordsAmended, TournamentRecorded
from ledger.store.facts_findings import DirectivesVoided
from ledger.text.names import id_key, id_of_key
from ledger.views.accounts import events_of
from ledger.views.findings import finding, step
from ledger.views.history import load_amended, load_events, pools_of
from ledger.views.people import PlayerNames, identities, merged_identities, players_known_as
from ledger.views.update import Touched, span_of
from ledger.views.view import Pool, View
from projections.core.columns import GameColumns
from projections.core.history import Event
from projections.core.messages import Message, all_of, from_working

Name = Callable[[int], str]


def last_possible_day() -> str:
    """The latest date that a result can have: a day's grace, for another time zone."""
    return str(datetime.date.today() + datetime.timedelta(days=1))


def date_in_the_future(date: str) -> Message:
    return Message("future-date", "{date} is in the future: correct it", date=date, field="date")


def broken_in(pool: Pool, event: Event, name: Name) -> Iterator[Finding]:
    """The invariants that one event breaks."""
    if event.games:
        yield from _plays_themself(event, name)
    else:
        yield from _two_places(pool, event, name)
    if event.date > last_possible_day() and event.records:
        yield _in_the_future(event)


def _plays_themself(event: Event, name: Name) -> Iterator[Finding]:
    columns = GameColumns.of(event.games)
    if any(map(eq, columns.player1, columns.player2)):
        for game in (game for game in event.games if game.player1 == game.player2):
            text = Message(
                "plays-themself",
                "In g{game} ({date}), {name} is on both sides: those two have played each other, "
                "or the game is wrong.",
                game=game.id,
                date=game.date,
                name=name(game.player1),
            )
            ids, source = [f"g{game.id}", f"p{game.player1}"], cite(game.file, game.line)
            yield finding("impossible", text, ids, repair=[step("void", ids[0])], sources=[source])


def _two_places(pool: Pool, event: Event, name: Name) -> Iterator[Finding]:
    places = defaultdict(list)
    for row in event.rows:
        if row.kind == pool.system.counted_row:
            for player in row.players:
                places[player].append(row)
    for player, rows in places.items():
        if len(rows) > 1:
            ids = [f"r{row.id}" for row in rows]
            text = Message(
                "two-places",
                "In e{event} ({date}), {name} has two places: {records}.",
                event=event.id,
                date=event.date,
                name=name(player),
                records=all_of(dict.fromkeys(ids)),
            )
            sources = (cite(row.file, row.line) for row in rows)
            yield finding("impossible", text, [*ids, f"p{player}"], sources=sources)


def _in_the_future(event: Event) -> Finding:
    late = [game for game in event.games if game.date > last_possible_day()]
    ids = [f"g{game.id}" for game in late] or [f"e{event.id}"]
    text = Message(
        "future-date",
        "{record} is dated {date}, and a result cannot lie in the future.",
        record=ids[-1],
        date=event.date,
        field="date",
    )
    first = (late or event.rows)[0]
    return finding("impossible", text, ids, sources=[cite(first.file, first.line)])


def directives_in_the_future(view: View, pool: str) -> Iterator[Finding]:
    """Seeds, grants and A2s that are dated ahead, and would move today's list all the same."""
    last = last_possible_day()
    for one in view.directives(pool, last, with_set_aside=True):
        if one.date > last:
            own = f"o{one.id}"
            text = Message(
                "future-directive",
                "{id} is dated {date}, and a seed, a grant or an A2 cannot lie in the future: "
                "it would move today's ratings.",
                id=own,
                date=one.date,
                field="date",
            )
            source = cite(one.file, one.line)
            yield finding("impossible", text, [own], repair=[step("void", own)], sources=[source])


def shared_ids(view: View, id_keys: Iterable[str]) -> Iterator[Finding]:
    """Those of these ids that more than one person holds."""
    for key, holders in sorted(players_known_as(view, id_keys).items()):
        if len(roots := sorted(set(map(view.root, holders)))) > 1:
            people = merged_identities(view, roots)
            text = Message(
                "id-shared",
                "{id} belongs to one person, and is held by {people}: merge them, or take it from "
                "one with {action:edit_player {option:drop_ids}}.",
                id=id_of_key(key),
                people=all_of(str(people[root]) for root in roots),
            )
            yield finding("impossible", text, (f"p{root}" for root in roots))


def brought_about(view: View, touched: Touched) -> Iterator[Message]:
    """What is wrong with the records and people that a decision has just changed.

    The ratings need not be up to date.
    """
    regrouped = identities(view, touched.regrouped).values()
    id_keys = touched.id_keys | {id_key(one) for person in regrouped for one in person.ids}
    yield from (one.text for one in shared_ids(view, id_keys))
    changes, events = _Changes(touched), set(touched.events)
    for pool in view.pools.values():
        ahead = directives_in_the_future(view, pool.name) if changes.directives else ()
        yield from (one.text for one in ahead if one.records[0] in changes.directives)
        for player in set(touched.regrouped.values()):
            events |= events_of(view, pool, player)
    merged = {f"p{view.root(key)}" for key in touched.regrouped}
    name, pools = PlayerNames(view).__getitem__, pools_of(view, events)
    for event in load_events(view, sorted(pools)):
        pool = pools[event.id]
        for one in broken_in(pool, event, name):
            new = any(record in merged or changes.cover(event, record) for record in one.records)
            if new and not _as_its_file_said(view, event, one, changes):
                yield one.text
        if event.id in changes.typed and event.records:
            for problem in pool.system.check_event(event, pool.timeline.rules(event.date)):
                if problem.error and problem.record in changes.typed[event.id]:
                    yield from_working(problem.cause, problem.text, name).within("{message}.")


def _as_its_file_said(view: View, event: Event, one: Finding, changes: "_Changes") -> bool:
    """Whether a file itself names a player in two entries, which the rules know how to pay."""
    if one.text.code != "two-places":
        return False
    rows = [row for row in load_amended(view, event.id).rows if f"r{row.id}" in one.records]
    keys = {key for row in rows for key in row.players if f"p{view.root(key)}" in one.records}
    return len(keys) == 1 and changes.reseated.isdisjoint(row.id for row in rows)


class _Changes:
    """Which records the facts of a decision, or of those that it reverts, are about."""

    def __init__(self, touched: Touched) -> None:
        self.typed: dict[int, set[int]] = defaultdict(set)
        """By event, what an officer typed or amended. A file's records met the rules on import."""
        self.reseated: set[int] = set()
        self.directives: set[str] = set()
        self._whole: set[int] = set()
        self._amended: set[int] = set()
        self._runs: list[tuple[int, int]] = []
        for fact in touched.facts:
            if isinstance(fact, TournamentRecorded) and (span := span_of(fact)):
                self._runs.append(span[1:])
                if not fact.file:
                    self.typed[fact.event].update(range(span[1], span[2] + 1))
            elif isinstance(fact, OrdersGiven):
                self.directives.update(f"o{one.id}" for one in fact.orders)
            elif isinstance(fact, DirectivesVoided):
                self.directives.update(f"o{number}" for number in fact.directives)
            elif isinstance(fact, RecordsAmended):
                for amendment in fact.amendments:
                    self._amended.add(amendment.record)
                    if not amendment.record:
                        self._whole.add(fact.event)
                    if not fact.imported and amendment.players:
                        self.reseated.add(amendment.record)
                    if not fact.imported and not amendment.void:
                        self.typed[amendment.move_to or fact.event].add(amendment.record)

    def cover(self, event: Event, record: str) -> bool:
        letter, number = record[0], int(record[1:])
        if letter == "p":
            return False
        if event.id in self._whole:
            return True
        numbers = [one.id for one in event.records] if letter == "e" else [number]
        recorded = (first <= one <= last for one in numbers for first, last in self._runs)
        return (letter != "e" and number in self._amended) or any(recorded)
