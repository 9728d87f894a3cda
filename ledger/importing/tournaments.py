"""The tournaments of one pool, stored or planned, to be found by date, title or folder."""

import datetime
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from ledger.importing.directory import Directory
from ledger.importing.existing import ExistingRecords, StoredRecord
from ledger.importing.last_rows import LastRows
from ledger.importing.plan import IncomingEvent, PlannedRecord, Tournament
from ledger.queries.overlap import days_apart
from ledger.store.spans import SpanSet
from ledger.text.likeness import normalize
from ledger.text.names import title_key
from ledger.views.amendments import Record, through_merges
from ledger.views.rating import months_from
from ledger.views.view import Pool
from projections.core.history import END_OF_TIME, Row

_LAST_DAY = datetime.date.max.toordinal()


def shifted(date: str, days: int) -> str:
    """The date so many days later, held within the calendar."""
    day = datetime.date.fromisoformat(date).toordinal() + days
    return str(datetime.date.fromordinal(min(max(day, 1), _LAST_DAY)))


class Tournaments:
    """A stored one is loaded when it is first found. A planned one is listed below zero."""

    def __init__(
        self, existing: ExistingRecords, pool: Pool, directory: Directory, last_rows: LastRows
    ) -> None:
        self.existing, self.pool, self.directory = existing, pool, directory
        self.last_rows = last_rows
        self._letter = "g" if pool.system.rates_games else "r"
        self._all: dict[int, Tournament] = {}
        self._numbers: dict[Tournament, int] = {}
        self._filled: set[int] = set()
        self._records: dict[int, PlannedRecord] = {}
        self._dates: dict[int, tuple[str, str]] = {}
        self._by_month: dict[str, set[int]] = defaultdict(set)
        self._by_title: dict[str, set[int]] = defaultdict(set)
        self._titles: dict[int, str] = {}
        self._by_folder: dict[str, set[int]] = defaultdict(set)
        for outline in existing.outlines():
            self._index(outline.id, title_key(outline.name), outline.first, outline.last)
        self.has_stored = bool(self._dates)

    def _index(self, number: int, title: str, first: str, last: str) -> None:
        if first:
            known = self._dates.get(number, (first, last))
            first, last = self._dates[number] = min(first, known[0]), max(last, known[1])
            for month in months_from(first, last):
                self._by_month[month].add(number)
        if title:
            self._by_title[title].add(number)
            self._titles[number] = title

    def preload(self, spans: Iterable[tuple[str, str]]) -> None:
        """Fetch at once the stored events with play between each of these pairs of days."""
        if self._dates:
            near = (self._between(first, last) for first, last in spans if first)
            self.existing.events({number for numbers in near for number in numbers if number > 0})

    def _between(self, first: str, last: str) -> list[int]:
        near = set().union(*(self._by_month.get(month, ()) for month in months_from(first, last)))
        return [number for number in near if self._overlaps(number, first, last)]

    def _overlaps(self, number: int, first: str, last: str) -> bool:
        begins, ends = self._dates.get(number, (first, last))
        return begins <= last and ends >= first

    def between(self, first: str, last: str, margin: int = 0, named: str = "") -> list[Tournament]:
        """Those that have, or had, play within `margin` days of a span, and a title so begun."""
        if not (first and self._dates):
            return []
        if margin:
            first, last = shifted(first, -margin), shifted(last, margin)
        numbers = self._between(first, last)
        if named:
            numbers = [n for n in numbers if normalize(self._titles.get(n, "")).startswith(named)]
        return self._get(numbers)

    def titled(
        self, title: str, first: str = "", last: str = "", margin: int = 0
    ) -> list[Tournament]:
        """Those of this title near a span, or with no span at any time."""
        if not (numbers := self._by_title.get(title)):
            return []
        span = (shifted(first, -margin), shifted(last, margin)) if first else ("", END_OF_TIME)
        return self._get([number for number in numbers if self._overlaps(number, *span)])

    def days_from(self, tournament: Tournament, first: str, last: str) -> int:
        """The days between a tournament and a span, or 0 if either has no date."""
        return days_apart(self._dates.get(self._numbers[tournament], ()), (first, last)) or 0

    def has_title(self, title: str) -> bool:
        return title in self._by_title

    def in_folder(self, folder: str) -> list[Tournament]:
        """Those that a file of this import in that folder tells of."""
        return self._get(self._by_folder.get(folder, ()))

    def with_ids(self, ids: SpanSet) -> list[PlannedRecord]:
        """The stored records with these ids."""
        self._get(self.existing.events_holding(ids) if ids.spans else ())
        return [self._records[number] for number in ids if number in self._records]

    def _get(self, numbers: Collection[int]) -> list[Tournament]:
        """The stored ones by number, then the planned ones in the order of their starting."""
        if unfilled := [n for n in numbers if n > 0 and n not in self._filled]:
            self.existing.events(unfilled)
            for number in unfilled:
                self._fill(number)
        return [self._all[number] for number in sorted(numbers, key=lambda n: (n < 0, abs(n)))]

    def _stored(self, number: int) -> Tournament:
        if number not in self._all:
            [event] = self.existing.events([number])
            guessed = self.existing.is_guessed("name", number)
            tournament = Tournament(
                event.current.name, self._letter, event, number, guessed, guessed
            )
            tournament.titles |= event.titles
            self._all[number], self._numbers[tournament] = tournament, number
        return self._all[number]

    def _fill(self, number: int) -> None:
        if number in self._filled:
            return
        self._filled.add(number)
        tournament = self._stored(number)
        assert tournament.stored
        others = self.existing.events(sorted(tournament.stored.takes_from))
        moved_in = [r for e in others for r in e.records if e.current.holder(r.id) == number]
        tournament.records += map(self._planned, [*tournament.stored.records, *moved_in])
        for holder in set(tournament.stored.current.moved.values()):
            self._fill(holder)

    def _planned(self, stored: StoredRecord) -> PlannedRecord:
        number = stored.id
        if number not in self._records:
            holder = self._stored(stored.event.current.holder(number))
            record, merged = stored.current, self.directory.merged
            if merged:
                record = _through_merges(record, merged)
            planned = self._records[number] = PlannedRecord(holder, record, None, stored, id=number)
            planned.guessed, planned.combined = stored.guesses, stored.combined
        return self._records[number]

    def start(self, incoming: IncomingEvent) -> Tournament:
        """Plan a new tournament, as yet with no records."""
        guessed = "name" in incoming.guessed
        tournament = Tournament(incoming.event.name, self._letter, name_guessed=guessed)
        number = -len(self._all) - 1
        self._all[number], self._numbers[tournament] = tournament, number
        return tournament

    def join(self, tournament: Tournament, incoming: IncomingEvent, new: Sequence[Record]) -> None:
        """Note that an event tells of a tournament, and add the records that are new to it."""
        untold = not (tournament.stored or tournament.incoming)
        if untold and new is incoming.event.games and len(incoming.files) == 1:
            tournament.as_read = new
        elif new:
            tournament.add(incoming, new)
        if incoming not in tournament.incoming:
            tournament.incoming.append(incoming)
        number = self._numbers[tournament]
        if new or not tournament.stored:
            tournament.titles.add(incoming.title)
            self._index(number, incoming.title, incoming.first_day, incoming.event.date)
        self._by_folder[incoming.file.folder].add(number)

    def absorb(self, keep: Tournament, part: Tournament) -> None:
        """Make a planned tournament a part of another."""
        for record in part.records:
            record.tournament = keep
        keep.records += part.records
        keep.titles |= part.titles
        for incoming in part.incoming:
            self.join(keep, incoming, ())
            self._index(
                self._numbers[keep], incoming.title, incoming.first_day, incoming.event.date
            )
        part.records, part.incoming, part.titles = [], [], set()

    def told_of(self) -> list[Tournament]:
        """Those that a file of this import tells of."""
        return [tournament for tournament in self._all.values() if tournament.incoming]


def _through_merges(record: Record, merged: dict[int, int]) -> Record:
    if isinstance(record, Row):
        return through_merges(record, merged)
    return through_merges(record, merged)._replace(status=record.status)
