"""Which incoming events with entries and board results are stored or planned already."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from typing import NamedTuple, cast

from ledger.importing import erased_rows
from ledger.importing.matching import EventMatching
from ledger.importing.plan import Mention, PlannedRecord, Tournament
from ledger.importing.tournaments import Tournaments
from ledger.queries.team_matches import SEASON, count_matches, one_continues_other
from ledger.readers.records import Notice, Problem
from ledger.text.names import title_key
from projections.core.history import Event, Row
from projections.core.messages import Message

_SAME_TITLE, _OTHER_TITLE = 0.5, 0.9
"""The share of the smaller event's rows on which two sources of one event agree."""


class _Pair(NamedTuple):
    row: Row
    planned: PlannedRecord
    edited: bool  # found by its fields or its label, and not by its players


class _Comparison(NamedTuple):
    """An incoming event as it would be if it is a certain tournament."""

    tournament: Tournament
    event: Event  # with the stand-ins that the tournament has
    pairs: list[_Pair]
    stand_ins: dict[str, str]


def _versions(planned: PlannedRecord) -> Sequence[Row]:
    return cast("Sequence[Row]", planned.versions())


def formats_of(tournament: Tournament) -> set[str]:
    """The formats that a tournament's rows come from."""
    stored = tournament.stored.recordings if tournament.stored else ()
    origins = {one.origin.file.reading.format for one in tournament.records if one.origin}
    return {recording.format for recording in stored} | origins


class RowMatcher:
    """Matches the events of one file."""

    def __init__(self, tournaments: Tournaments, matches: Sequence[EventMatching]) -> None:
        self._tournaments, self._matches = tournaments, matches
        self._directory, self._system = tournaments.directory, tournaments.pool.system
        self._supplementary = self._system.supplementary_fields
        self._lost = tournaments.existing.lost_texts

    def match(self) -> None:
        claimed: set[Tournament] = set()
        for match in self._matches:
            title, date = match.incoming.title, match.incoming.event.date
            near = self._tournaments.between(date, date)
            for tournament in sorted(near, key=lambda t: (_reverted(t), title not in t.titles)):
                if tournament.records and tournament not in claimed:
                    compared = self._compare(match.incoming.event, tournament)
                    if self._is_same(compared):
                        claimed.add(tournament)
                        self._accept(match, compared)
                        break
            if not match.same and count_matches(match.incoming.event.rows):
                self._match_series(match, claimed)
            if match.new and (cleared := match.incoming.file.reading.erased):
                known = {cast(Row, one.record).fields.get("match") for _, one in match.known}
                new = cast("list[Row]", match.new)
                match.new = erased_rows.with_clean_labels(new, cleared, known)

    def _match_series(self, match: EventMatching, claimed: set[Tournament]) -> None:
        """Find a team event as it stood on another day: its last day moves as its file grows."""
        event = match.incoming.event
        near = self._tournaments.titled(match.incoming.title, event.date, event.date, SEASON)
        if self._directory.erased:
            unnamed = self._tournaments.between(event.date, event.date, SEASON, "erased t")
            near += filter(self._lost_title, unnamed)
        for tournament in (one for one in near if one not in claimed and one.is_open):
            rows = [cast(Row, planned.record) for planned in tournament.standing()]
            compared = self._compare(event, tournament)
            if one_continues_other(compared.event.rows, rows):
                claimed.add(tournament)
                self._accept(match, compared)
                return

    def _lost_title(self, tournament: Tournament) -> str:
        """The stand-in of the title that its file gave it, if no hash tells that title again."""
        name = tournament.stored.supplied.name if tournament.stored else ""
        return name if name in self._lost else ""

    def _compare(self, event: Event, tournament: Tournament) -> _Comparison:
        stand_ins = {}
        if self._directory.erased:
            rows = [_versions(planned)[0] for planned in tournament.records]
            details = tournament.stored.supplied.details if tournament.stored else {}
            stand_ins = erased_rows.stand_ins_for(event, rows, details, self._lost, self._directory)
            event = erased_rows.with_stand_ins(event, stand_ins) if stand_ins else event
        return _Comparison(tournament, event, self._pairs(event.rows, tournament), stand_ins)

    def _essence(self, row: Row) -> Hashable:
        """A row's kind and fields, without those that one source gives and another does not."""
        fields = row.fields.items()
        return row.kind, frozenset(item for item in fields if item[0] not in self._supplementary)

    def _people(self, row: Row) -> frozenset[int]:
        return frozenset(map(self._directory.root, row.players))

    def _pairs(self, rows: Sequence[Row], tournament: Tournament) -> list[_Pair]:
        """Entries go by their players, and whatever is left by its label."""
        pairs: dict[int, _Pair] = {}
        free = dict.fromkeys(sorted(tournament.records, key=lambda planned: planned.reverted))
        counted = self._system.counted_row

        def pair_by(key: Callable[[Row], Hashable], *, edited: bool) -> None:
            index: dict[Hashable, list[PlannedRecord]] = defaultdict(list)
            for planned in free:
                for version in _versions(planned):
                    index[key(version)].append(planned)
            index.pop(None, None)
            for row in (row for row in rows if row.id not in pairs):
                if twin := next((one for one in index.get(key(row), ()) if one in free), None):
                    del free[twin]
                    pairs[row.id] = _Pair(row, twin, edited)

        def players(row: Row) -> Hashable:
            return self._people(row) if row.kind == counted and row.players else None

        def label(row: Row) -> Hashable:
            return (row.kind, key) if any(key := self._system.row_key(row)) else None

        pair_by(lambda row: (self._people(row), self._essence(row)), edited=False)
        pair_by(players, edited=False)
        self._pair_with_erased(rows, pairs, free)
        pair_by(self._essence, edited=True)
        pair_by(label, edited=True)
        return list(pairs.values())

    def _pair_with_erased(
        self, rows: Sequence[Row], pairs: dict[int, _Pair], free: dict[PlannedRecord, None]
    ) -> None:
        erased = self._directory.erased
        for planned in list(free) if erased else ():
            old = _versions(planned)[0]
            if not erased.isdisjoint(people := self._people(old)):
                fitting = [
                    row
                    for row in rows
                    if row.id not in pairs
                    and (row.kind, len(row.players)) == (old.kind, len(old.players))
                    and people - erased <= self._people(row)
                ]
                if fitting:
                    row = max(fitting, key=lambda r: len(r.fields.items() & old.fields.items()))
                    del free[planned]
                    pairs[row.id] = _Pair(row, planned, edited=False)

    def _is_same(self, compared: _Comparison) -> bool:
        (tournament, event, pairs, _), counted = compared, self._system.counted_row
        same_title = title_key(event.name) in tournament.titles
        agreeing = [
            pair
            for pair in pairs
            if self._essence(pair.row) in map(self._essence, _versions(pair.planned))
        ]
        by_players = [pair for pair in pairs if not pair.edited or not pair.row.players]
        if tournament.stored and _reverted(tournament):
            # It comes back only as it was: it may have been reverted for a detail or a name.
            was = tournament.stored.original
            whole = len(agreeing) == len(by_players) == len(event.rows) == len(was.rows)
            titled = same_title or bool(self._lost_title(tournament))
            return titled and whole and (event.details, event.date) == (was.details, was.date)

        def share(found: Sequence[_Pair], *, entries: bool) -> float | None:
            """Of the smaller side's entries, or of its other rows."""
            theirs = [cast(Row, planned.record) for planned in tournament.records]
            sizes = [
                sum((r.kind == counted) == entries for r in rows) for rows in (event.rows, theirs)
            ]
            count = sum((pair.row.kind == counted) == entries for pair in found)
            return count / min(sizes) if min(sizes) else None

        results = share(agreeing, entries=False)
        if results is not None:
            return results >= (_SAME_TITLE if same_title else _OTHER_TITLE)
        if same_title:  # else it is another group, or another session of the same day
            return (share(by_players, entries=True) or 0) >= _SAME_TITLE
        placed = [
            pair
            for pair in by_players
            if any(
                pair.row.fields.get("place") == v.fields.get("place")
                for v in _versions(pair.planned)
            )
        ]
        return (share(placed, entries=True) or 0) >= _OTHER_TITLE

    def _keep_erased(self, match: EventMatching, compared: _Comparison) -> list[_Pair]:
        """Give an event and its pairs the stand-ins and the erased people of its tournament."""
        incoming, (tournament, event, pairs, stand_ins) = match.incoming, compared
        incoming.file.reading.erased |= stand_ins
        if incoming.title not in tournament.titles and (title := self._lost_title(tournament)):
            incoming.erase_title(title)
        names = self._tournaments.existing.erased_names
        twins = ((pair.row, _versions(pair.planned)[0]) for pair in pairs)
        people = erased_rows.erased_players(twins, self._directory, names)
        paired, rows = {pair.row.id for pair in pairs}, []
        for row in event.rows:
            guessed = (key for key in row.players if key in people and row.id not in paired)
            for key in (key for key in guessed if people[key] not in names.marked):
                taken = Message(
                    "taken-for-erased",
                    '"{name}" is taken for p{player}, who was erased and had that seat in the team',
                    name=self._directory.name(key),
                    player=people[key],
                )
                incoming.file.reading.notices.append(Notice(row.line, taken))
            rows.append(row._replace(players=tuple(people.get(key, key) for key in row.players)))
        incoming.event, match.new = replace(event, name=incoming.event.name, rows=rows), rows
        by_id, erased = {row.id: row for row in rows}, set(people.values())
        seated = (
            erased_rows.in_stored_seats(by_id[pair.row.id], _versions(pair.planned)[0], erased)
            for pair in pairs
        )
        return [pair._replace(row=row) for pair, row in zip(pairs, seated, strict=True)]

    def _accept(self, match: EventMatching, compared: _Comparison) -> None:
        tournament = compared.tournament
        pairs = self._keep_erased(match, compared) if self._directory.erased else compared.pairs
        incoming, label = match.incoming, self._system.row_key
        match.same.append(tournament)
        match.accept((p.planned, Mention(incoming, p.row, edited=p.edited)) for p in pairs)
        relabelled = any(label(pair.row) != label(_versions(pair.planned)[0]) for pair in pairs)
        reading = incoming.file.reading
        if match.new and relabelled and reading.format not in formats_of(tournament):
            # They would refer to entries by numbers that the other source lacks.
            lacks = Message(
                "entry-lacking",
                "{event} is this event, from another kind of file and without this entry: "
                "add the entry to that file, or revert its import",
                event=tournament.called,
            )
            new = cast("list[Row]", match.new)
            entries = [row for row in new if row.kind == self._system.counted_row]
            reading.problems += [Problem(row.line, "entry", lacks) for row in entries]
            if not entries:
                unused = Message(
                    "boards-unused",
                    "{event} numbers its entries otherwise: to use this file's boards and numbers "
                    "instead, revert the earlier import",
                    event=tournament.called,
                )
                reading.notices.append(Notice(incoming.line, unused))
            match.new = []


def _reverted(tournament: Tournament) -> bool:
    return all(planned.reverted for planned in tournament.records)
