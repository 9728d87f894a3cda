"""Applying an event's amendments to the records that were stored under it."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from operator import attrgetter
from typing import Any, TypeVar

from ledger.store.chain import ChainEntry
from ledger.store.columns import unpack_games, unpack_rows
from ledger.store.facts import Amendment, RecordsAmended, TournamentRecorded
from ledger.views.view import Pool, View
from projections.core.history import NOBODY, SAME_PLAYER, Event, Game, Row

Record = Game | Row
R = TypeVar("R", Game, Row)

_DATE = attrgetter("date")
_PLACE = attrgetter("date", "round", "id")


@dataclass
class AmendedEvent:
    """All that was ever stored under one event's number, with people under their own keys."""

    id: int
    pool: Pool
    name: str
    date: str
    details: dict[str, str]
    games: list[Game] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    unsupplied: set[int] = field(default_factory=set)  # their imports are all reverted
    voided: set[int] = field(default_factory=set)  # 0 is the event itself
    moved: dict[int, int] = field(default_factory=dict)  # game: the event that it is now in
    revised: set[str] = field(default_factory=set)

    @property
    def records(self) -> Sequence[Record]:
        return self.games or self.rows

    @property
    def letter(self) -> str:
        return "r" if self.rows else "g"

    def holder(self, record: int) -> int:
        """The event that a record is in now."""
        return self.moved.get(record, self.id)

    def standing(self, records: list[R], within: int) -> list[R]:
        """Those of its records that stand, and are now in the event `within`."""
        if not (self.unsupplied or self.voided or self.moved):
            return records if within == self.id else []
        gone = self.unsupplied | self.voided
        return [r for r in records if r.id not in gone and self.holder(r.id) == within]

    def stands(self, record: int) -> bool:
        """Whether a record is neither voided nor reverted. For 0, whether any record is."""
        if not record:
            return 0 not in self.voided and any(self.stands(one.id) for one in self.records)
        withdrawn = 0 in self.voided and self.holder(record) == self.id
        return not (withdrawn or record in self.voided or record in self.unsupplied)

    def record(self, number: int) -> Record:
        return self.records[bisect_left(self.records, number, key=attrgetter("id"))]


def players_of(record: Record) -> tuple[int, ...]:
    return (record.player1, record.player2) if isinstance(record, Game) else record.players


def fields_of(record: Record, game_fields: Sequence[str]) -> Mapping[str, str]:
    """A record's fields as an amendment names them."""
    if isinstance(record, Row):
        return record.fields
    return {
        "date": record.date,
        "time": record.time,
        "round": str(record.round or ""),
        "score1": record.score1,
        "score2": record.score2,
        "status": record.status,
        **dict(zip(game_fields, record.details, strict=True)),
    }


def _overlaid(fields: Mapping[str, str], changes: Mapping[str, str]) -> dict[str, str]:
    return {key: value for key, value in {**fields, **changes}.items() if value}


def amended(record: R, amendment: Amendment, game_fields: Sequence[str]) -> R:
    """The record with one amendment applied."""
    seats = dict(enumerate(players_of(record), 1)) | amendment.players
    if isinstance(record, Row):
        players = tuple(seats[seat] for seat in sorted(seats) if seats[seat] != NOBODY)
        return record._replace(players=players, fields=_overlaid(record.fields, amendment.fields))
    # A system that is not installed has no fields, whatever its games' amendments name.
    held = fields_of(record, game_fields).items()
    fields: dict[str, Any] = {name: amendment.fields.get(name, value) for name, value in held}
    details = tuple(fields.pop(name) for name in game_fields)
    fields["round"] = int(fields["round"] or 0)
    return record._replace(player1=seats[1], player2=seats[2], details=details, **fields)


def apply_amendments(
    view: View, pool: Pool, event: int, entries: Iterable[ChainEntry]
) -> AmendedEvent:
    """Gather an event's records from its entries, in order of recording, and amend them."""
    whole: AmendedEvent | None = None
    amendments: list[RecordsAmended] = []
    for entry in entries:
        fact, stands = entry.fact, entry.decision not in view.reverted
        if isinstance(fact, RecordsAmended) and fact.event == event and stands:
            amendments.append(fact)
        elif isinstance(fact, TournamentRecorded):
            whole = whole or AmendedEvent(event, pool, fact.name, fact.date, fact.details)
            held = len(whole.records)
            if fact.games:
                whole.games += unpack_games(fact.games, fact.file, pool.system.game_fields)
            for rows in fact.rows:
                whole.rows += unpack_rows(rows, fact.file)
            if not stands:
                supplied = view.supplied(pool.name, "games" if fact.games else "rows")
                added = (record.id for record in whole.records[held:])
                whole.unsupplied.update(number for number in added if number not in supplied)
    assert whole is not None, "an event is recorded before anything else refers to it"
    if amendments:
        _amend(whole, amendments)
    return whole


def _amend(whole: AmendedEvent, facts: Iterable[RecordsAmended]) -> None:
    records: list[Any] = whole.games or whole.rows
    place = {record.id: index for index, record in enumerate(records)}
    for fact in facts:
        for amendment in fact.amendments:
            number = amendment.record
            if amendment.void is not None:
                (whole.voided.add if amendment.void else whole.voided.discard)(number)
            if amendment.move_to is not None:
                whole.moved[number] = amendment.move_to
            if number == 0:
                fields = dict(amendment.fields)
                whole.name = fields.pop("name", whole.name)
                whole.date = fields.pop("date", whole.date)
                whole.details = _overlaid(whole.details, fields)
                continue
            record = amended(records[place[number]], amendment, whole.pool.system.game_fields)
            records[place[number]] = record
            if isinstance(record, Row) and not fact.imported:
                whole.revised.add(record.kind)


def in_order(event: Event, games: Sequence[Game]) -> Event:
    """The event with these games, in the order that rules read them."""
    games = sorted(games, key=_PLACE)
    if games and games[0].date == games[-1].date:
        days = {games[0].date: games}
    else:
        days = {date: list(of_day) for date, of_day in groupby(games, _DATE)}
    return replace(event, date=games[-1].date if games else event.date, games=games, days=days)


def as_event(whole: AmendedEvent, games: Sequence[Game], rows: Sequence[Row]) -> Event:
    revised = frozenset(whole.revised)
    event = Event(whole.id, whole.name, whole.date, (), {}, rows, whole.details, revised)
    return in_order(event, games)


def through_merges(record: R, merged: Mapping[int, int]) -> R:
    """The record with each person under the key that now stands for them."""
    if isinstance(record, Row):
        if merged.keys().isdisjoint(record.players):
            return record
        return record._replace(players=tuple(merged.get(key, key) for key in record.players))
    one, two = record.player1, record.player2
    if one not in merged and two not in merged and one != two:
        return record
    one, two = merged.get(one, one), merged.get(two, two)
    status = SAME_PLAYER if one == two else record.status
    return record._replace(player1=one, player2=two, status=status)
