"""A pool's events in memory, for the checks to read and to repair."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from operator import attrgetter
from typing import cast

from ledger.errors import cite
from ledger.queries.duplicates import meetings, meetings_in
from ledger.results import Finding
from ledger.views.amendments import Record, in_order, through_merges
from ledger.views.findings import finding, step
from ledger.views.people import Identity
from ledger.views.view import Pool, View
from projections.core.columns import GameColumns
from projections.core.history import NOBODY, Event, Game, Row
from projections.core.messages import Message


@dataclass
class PoolCopy:
    view: View
    pool: Pool
    events: dict[int, Event]
    people: Mapping[int, Identity]
    wanted: Collection[int]
    """The events that are asked about. The others are their neighbours in time."""
    first_new: Mapping[str, int] = field(default_factory=dict)
    """By letter, the first id that the decision being made gave out. Only its own are set aside."""
    merged: dict[int, int] = field(default_factory=dict)  # by repairs

    def __post_init__(self) -> None:
        self.loaded = set(self.events)
        self._as_new: Collection[str] = ()
        self._columns: dict[int, GameColumns] = {}
        self._players: dict[int, frozenset[int]] = {}

    def columns(self, event: Event) -> GameColumns:
        """An event's games by column, in which most checks can see that all is well."""
        if event.id not in self._columns:
            self._columns[event.id] = GameColumns.of(event.games)
        return self._columns[event.id]

    def players(self, event: Event) -> frozenset[int]:
        if event.id not in self._players:
            games = self.columns(event) if event.games else None
            found = {*games.player1, *games.player2} - {NOBODY} if games else event.players()
            self._players[event.id] = frozenset(found)
        return self._players[event.id]

    def name(self, player: int) -> str:
        return "" if player == NOBODY else self.person(player).shown

    def person(self, player: int) -> Identity:
        return self.people.get(player) or Identity(player, erased=True)

    def title(self, event: Event) -> str:
        """An event as a sentence names it."""
        return f"e{event.id} ({', '.join(filter(None, [event.name, event.date]))})"

    @property
    def asked(self) -> list[Event]:
        """The events asked about that the repairs so far have left."""
        return [event for number, event in self.events.items() if number in self.wanted]

    @cached_property
    def events_of(self) -> dict[int, list[int]]:
        """For each player, the events that they are in."""
        found = defaultdict(list)
        for event in self.events.values():
            for player in self.players(event):
                found[player].append(event.id)
        return dict(found)

    def events_with(self, player: int) -> list[Event]:
        """A player's events that the repairs so far have left."""
        return [self.events[n] for n in self.events_of.get(player, ()) if n in self.events]

    def root(self, player: int) -> int:
        while player in self.merged:
            player = self.merged[player]
        return player

    def shown_to_be_two(self, one: int, two: int) -> bool:
        """Whether two players have met, or played apart in one round, here or elsewhere."""
        shared = set(self.events_of.get(one, ())) & set(self.events_of.get(two, ()))
        events = (self.events[number] for number in shared if number in self.events)
        if any(any(meetings_in(e, one, two, self.pool.system.counted_row)) for e in events):
            return True
        return bool(meetings(self.view, one, two, but_for=self.loaded))

    def merge(self, duplicate: int, keep: int) -> None:
        self.merged[duplicate] = keep
        theirs = self.events_of.pop(duplicate, [])
        self.events_of[keep] = sorted({*self.events_of.get(keep, ()), *theirs})
        for event in [self.events[number] for number in theirs if number in self.events]:
            self.set_games(event, (through_merges(game, {duplicate: keep}) for game in event.games))

    def set_games(self, event: Event, games: Iterable[Game]) -> None:
        self.events[event.id] = in_order(self.events[event.id], list(games))
        self._players.pop(event.id, None)
        self._columns.pop(event.id, None)

    def join(self, event: Event, keep: Event, games: Iterable[Game]) -> None:
        """Let `event` go, and add these of its games to `keep`."""
        del self.events[event.id]
        self.set_games(keep, [*self.events[keep.id].games, *games])
        if event.id in self.wanted:
            self.wanted = {*self.wanted, keep.id}
        for player in event.players() & self.events_of.keys():
            self.events_of[player] = sorted({*self.events_of[player], keep.id} - {event.id})

    def drop_double(self, event: Event, keep: Event, text: Message) -> Finding:
        """Let an event of rows go, and return the finding that it repeats `keep`."""
        del self.events[event.id]
        ids = [f"e{event.id}", f"e{keep.id}"]
        sources = [source_of(event.rows[0]), source_of(keep.rows[0])]
        return finding("double", text, ids, repair=[step("void", ids[0])], sources=sources)

    def take_as_new(self, ids: Collection[str]) -> None:
        """Check these records as new ones, also if they are set aside."""
        self._as_new = ids
        for event in [event for event in self.events.values() if event.set_aside]:
            back = {one.id: one for one in event.set_aside if id_of(one) in ids}
            if event.games:
                self.set_games(event, (cast(Game, back.get(g.id, g)) for g in event.games))
            else:
                rows = sorted([*event.rows, *back.values()], key=attrgetter("id"))
                self.events[event.id] = replace(event, rows=cast("list[Row]", rows))

    def is_new(self, record: Record) -> bool:
        first = self.first_new.get(id_of(record)[0])
        return (first is not None and record.id >= first) or id_of(record) in self._as_new

    def setting_aside(self, doubt: Finding, records: Iterable[Record]) -> Finding:
        """The finding, with those of the records that are new waiting for its answer."""
        aside = [id_of(record) for record in records if self.is_new(record)]
        about = list(dict.fromkeys([*doubt.records, *aside]))
        return replace(doubt, set_aside=aside, records=about)


def id_of(record: Record) -> str:
    return f"{'g' if isinstance(record, Game) else 'r'}{record.id}"


def source_of(record: Record) -> str:
    return cite(record.file, record.line)
