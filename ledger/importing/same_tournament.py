"""Finding the tournament that an incoming event is, under another title, date or spelling."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from typing import cast

from ledger.importing.matching import EventMatching
from ledger.importing.placing import LONGEST_BREAK
from ledger.importing.plan import IncomingEvent, Mention, PlannedRecord, Tournament
from ledger.importing.sides import faces_other_way, reseated, turned
from ledger.importing.stand_ins import pair_stand_ins
from ledger.importing.tournaments import Tournaments
from ledger.queries.overlap import (
    NEAR_DAYS,
    Overlap,
    SameGame,
    Verdict,
    days_apart,
    find_overlap,
)
from ledger.queries.overlap_players import name_marks, was_played
from ledger.text.likeness import related
from ledger.views.amendments import players_of
from projections.core.history import Game

_FARTHEST_GUESS = 45
"""Days by which a heading's date may miss a tournament of another title."""
_ESTABLISHED = 3
"""With so many pairings in common, a further pairing in common is one game, whatever its result."""
_BEYOND_CHANCE = 20

_Mark = tuple[int, frozenset[tuple[int, str]]]
"""A game's round, and each of its players with their score."""


class TournamentFinder:
    """Compares incoming events with the tournaments near them, by their games."""

    def __init__(self, tournaments: Tournaments, claimed: set[PlannedRecord]) -> None:
        self._tournaments, self._claimed = tournaments, claimed
        self._directory = tournaments.directory
        self._fields = tournaments.pool.system.game_fields

    def match(self, match: EventMatching) -> None:
        """Claim the games that are in a tournament which this event is."""
        for tournament in self._candidates(match) if match.new else ():
            own = {planned for planned, _ in match.known}
            free = [
                planned
                for planned in tournament.records
                if planned.tournament is tournament
                and not planned.reverted
                and (planned in own or planned not in self._claimed)
            ]
            # What was voided stays known, but must not outweigh what stands.
            for voided in (False, True):
                records = [planned for planned in free if planned.voided == voided]
                if match.new and records and self._share_people(match.incoming, records):
                    self._compare(match, tournament, records)
            if not match.new:
                return

    def match_other_days(self, matches: Sequence[EventMatching]) -> None:
        """Settle the likely parts of a long event of which another part is sure.

        A sheet with no rounds makes an event of each day, and their grid is one.
        """
        doubtful = [match for match in matches if match.likely and match.incoming.title]
        sure = {
            match.incoming.title
            for match in (matches if doubtful else ())
            if any(match.incoming.title in one.tournament.titles for one, _ in match.known)
        }
        for match in (match for match in doubtful if match.incoming.title in sure):
            games = {game.id: game for game in match.incoming.event.games}
            for tournament, twins in list(match.likely.items()):
                pairs = [self._paired(games[number], twin) for number, twin in twins.items()]
                guesses = match.incoming.guessed.union(*(one.guessed for one in twins.values()))
                fits = guesses & {"date", "days"} and match.incoming.title in tournament.titles
                if fits and tournament not in match.apart and all(pair.agrees for pair in pairs):
                    self._accept(match, pairs, {twin.record.id: twin for twin in twins.values()})
                    match.same.append(tournament)
                    del match.likely[tournament]

    def _paired(self, game: Game, twin: PlannedRecord) -> SameGame:
        game, other = reseated(game, self._directory.merged), cast(Game, twin.record)
        return SameGame(game, other, faces_other_way(game, other))

    def _candidates(self, match: EventMatching) -> list[Tournament]:
        """Those of the same title or folder come first, and then the nearest."""
        incoming, tournaments = match.incoming, self._tournaments
        first, last = incoming.first_day, incoming.event.date
        margin = _FARTHEST_GUESS if "date" in incoming.guessed else NEAR_DAYS
        found = tournaments.between(first, last, margin)
        found += tournaments.titled(incoming.title, first, last, LONGEST_BREAK)
        in_folder = tournaments.in_folder(incoming.file.folder) if not first else []
        for date in incoming.possible_dates:
            found += tournaments.between(date, date, NEAR_DAYS)

        if not (found or in_folder):
            return []
        gaps = {one: tournaments.days_from(one, first, last) for one in (*in_folder, *found)}

        def distance(tournament: Tournament) -> tuple[bool, bool, int]:
            folders = (other.file.folder for other in tournament.incoming)
            other_title = incoming.title not in tournament.titles
            return other_title, incoming.file.folder not in folders, gaps[tournament]

        @cache
        def marks() -> set[_Mark]:
            merged = self._directory.merged
            return {_mark(reseated(game, merged)) for game in incoming.event.games if game.round}

        def within_reach(tournament: Tournament) -> bool:
            if gaps[tournament] <= NEAR_DAYS or "date" in incoming.guessed:
                return True
            records = tournament.records
            guessed = incoming.guessed.union(*(planned.guessed for planned in records))
            if "date" in guessed:
                return True
            if "days" not in guessed:
                return False
            # Other weeks have other results than the earlier rounds of a table.
            games = [cast(Game, planned.record) for planned in records]
            if _is_one_round(games) or _is_one_round(incoming.event.games):
                return True
            return sum(_mark(game) in marks() for game in games) >= _ESTABLISHED

        return sorted((t for t in gaps if t not in match.apart and within_reach(t)), key=distance)

    def _share_people(self, incoming: IncomingEvent, records: Iterable[PlannedRecord]) -> bool:
        """A quick test that spares most comparisons: are a third of the names somewhat alike?"""
        ours = set(map(self._directory.root, incoming.event.players()))
        theirs = {key for planned in records for key in players_of(planned.record) if key}
        needed = min(len(ours), len(theirs)) / 3
        if len(ours & theirs) >= needed:
            return True
        self._directory.load(theirs)
        name = self._directory.name
        marks = {mark for key in theirs for mark in name_marks(name(key))}
        return sum(not marks.isdisjoint(name_marks(name(key))) for key in ours) >= needed

    def _compare(
        self, match: EventMatching, tournament: Tournament, records: list[PlannedRecord]
    ) -> None:
        incoming, directory = match.incoming, self._directory
        by_id = {planned.record.id: planned for planned in records}
        theirs = [cast(Game, planned.record) for planned in records]
        directory.load(key for game in theirs for key in players_of(game))
        ours = self._as_compared(match, theirs)
        established = tournament in match.same
        beside = not incoming.first_day and tournament in self._tournaments.in_folder(
            incoming.file.folder
        )
        guessed = incoming.guessed.union(*(planned.guessed for planned in records))
        loose_dates = established or "date" in guessed
        same_title = bool(incoming.title and incoming.title in tournament.titles)
        overlap = find_overlap(
            ours,
            theirs,
            directory.name,
            same_title=beside or same_title,
            other_title=bool(incoming.title and tournament.name) and not (beside or same_title),
            loose_dates=loose_dates,
            event_dates="days" in guessed,
        )
        verdict = Verdict.SAME if established else overlap.verdict
        if (
            verdict is Verdict.SAME
            and not established
            and _may_be_chance(incoming, tournament, overlap)
        ):
            verdict = Verdict.LIKELY
        if verdict is Verdict.RIVAL:
            match.rivals.add(tournament)
            self._claimed.difference_update(match.withdraw(tournament))
        elif verdict is Verdict.LIKELY:
            # If it is a copy, so are the games whose results it has otherwise.
            ours_paired = {pair.ours.id for pair in overlap.games}
            theirs_paired = {pair.theirs.id for pair in overlap.games}
            others = _same_pairings(
                (reseated(game, overlap.players) for game in ours if game.id not in ours_paired),
                (game for game in theirs if game.id not in theirs_paired),
            )
            pairs = (*overlap.games, *others)
            match.likely[tournament] = {pair.ours.id: by_id[pair.theirs.id] for pair in pairs}
        elif verdict is Verdict.SAME:
            match.same += [] if established else [tournament]
            match.players |= overlap.players
            alike = (pair for pair in overlap.games if pair.agrees or pair.is_awaited)
            agreed = {frozenset(players_of(pair.ours)) for pair in alike}
            sure = loose_dates or len(agreed) >= _ESTABLISHED
            self._accept(
                match, (p for p in overlap.games if sure or p.ours.date == p.theirs.date), by_id
            )
            if len(agreed) >= _ESTABLISHED:
                self._accept(match, _same_pairings(*self._left(match, records)), by_id)
                self._accept(match, self._same_seats(match, records), by_id)

    def _as_compared(self, match: EventMatching, theirs: Sequence[Game]) -> Sequence[Game]:
        """The event's games under the keys that stand, on the likeliest of its possible dates."""
        incoming, keys = match.incoming, {**self._directory.merged, **match.players}
        games = (
            [reseated(game, keys) for game in incoming.event.games]
            if keys
            else incoming.event.games
        )
        if incoming.possible_dates:
            days = {game.date for game in theirs}
            date = min(incoming.possible_dates, key=lambda date: days_apart([date], days) or 0)
            return [game._replace(date=date) for game in games]
        return games

    def _left(
        self, match: EventMatching, records: Iterable[PlannedRecord]
    ) -> tuple[list[Game], list[Game]]:
        """The event's games that are still new, and the tournament's that are still free."""
        keys = {**self._directory.merged, **match.players}
        left = [reseated(row, keys) for row in cast("list[Game]", match.new)]
        return left, [cast(Game, one.record) for one in records if one not in self._claimed]

    def _same_seats(self, match: EventMatching, records: Sequence[PlannedRecord]) -> list[SameGame]:
        """Games left on both sides that differ only in a name which the other side lacks there."""
        left, free = self._left(match, records)
        if not (left and free):
            return []
        keys = {**self._directory.merged, **match.players}
        ours = [reseated(game, keys) for game in match.incoming.event.games]
        return pair_stand_ins(left, free, ours, [cast(Game, one.record) for one in records])

    def _accept(
        self, match: EventMatching, pairs: Iterable[SameGame], by_id: dict[int, PlannedRecord]
    ) -> None:
        rows, found = {game.id: game for game in cast("list[Game]", match.new)}, []
        for ours, theirs, swapped in pairs:
            planned = by_id[theirs.id]
            if ours.id in rows and planned not in self._claimed:
                self._claimed.add(planned)
                row, stored = rows[ours.id], planned.stored
                names = match.incoming.files[row.file].names
                revises = bool(stored and not planned.combined and stored.recording.source in names)
                row = turned(row, self._fields) if swapped else row
                found.append((planned, Mention(match.incoming, row, swapped, revises)))
        match.accept(found)


def _is_one_round(games: Sequence[Game]) -> bool:
    return len(games) < len({key for game in games for key in players_of(game)})


def _mark(game: Game) -> _Mark:
    return game.round, frozenset(((game.player1, game.score1), (game.player2, game.score2)))


def _same_pairings(ours: Iterable[Game], theirs: Iterable[Game]) -> list[SameGame]:
    """Pair games between the same two players that no round tells apart."""
    free: dict[frozenset[int], list[Game]] = defaultdict(list)
    for game in theirs:
        free[frozenset(players_of(game))].append(game)
    pairs = []
    for game in ours:
        others = free.get(frozenset(players_of(game)), [])
        if other := next((g for g in others if not (g.round and game.round)), None):
            others.remove(other)
            pairs.append(SameGame(game, other, game.player1 != other.player1))
    return pairs


def _may_be_chance(incoming: IncomingEvent, tournament: Tournament, overlap: Overlap) -> bool:
    """Whether one round is all that two titles share: one field's first rounds are often alike."""
    agreed = [pair.ours for pair in overlap.games if pair.agrees and was_played(pair.ours)]
    if len(agreed) >= _BEYOND_CHANCE or {game.round for game in agreed} != {1}:
        return False
    stated = "name" not in incoming.guessed and not tournament.name_guessed
    return stated and not related(incoming.event.name, tournament.name)
