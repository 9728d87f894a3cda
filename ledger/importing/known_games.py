"""Which incoming games are stored or planned already.

A game answers for at most one row of a file, so two equal games of an evening stay two. The tests
run from the surest to the loosest, each over the rows that those before it left: the same day,
title, players and result; the same tournament, by its games; a row with another result; a row
that was edited.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import product
from typing import NamedTuple, cast

from ledger.importing.edited_rows import find_edited
from ledger.importing.matching import EventMatching
from ledger.importing.plan import Mention, PlannedRecord, Tournament
from ledger.importing.return_games import keep_apart
from ledger.importing.same_tournament import TournamentFinder
from ledger.importing.sides import turned
from ledger.importing.tournaments import Tournaments
from ledger.queries.overlap import same_result
from ledger.store.spans import SpanSet
from projections.core.history import NOBODY, Game

_ANYONE = -(1 << 62)
"""What an erased side is compared as."""


class _Version(NamedTuple):
    """One form of a game, as it is compared."""

    planned: PlannedRecord
    game: Game
    first: int  # whom player 1 is compared as


_Test = Callable[[Game, _Version, bool], bool]


def _same_slot(game: Game, version: _Version) -> bool:
    number = version.game.round or cast(Game, version.planned.record).round
    time = version.game.time
    return (game.round == number or not game.round or not number) and (
        game.time == time or not game.time or not time
    )


def _identical(game: Game, version: _Version, swapped: bool) -> bool:
    """Only so does a reverted game come back: its import may have been reverted for a detail."""
    other = version.game
    return (
        not swapped
        and (game.time, game.round, game.details) == (other.time, other.round, other.details)
        and (game.score1, game.score2, game.status) == (other.score1, other.score2, other.status)
    )


def _as_it_stands(game: Game, version: _Version, swapped: bool) -> bool:
    stored = version.planned.stored
    latest = not stored or (version.game is stored.supplied and version.planned.stands)
    return latest and _identical(game, version, swapped)


def _repeated(game: Game, version: _Version, swapped: bool) -> bool:
    alike = same_result(game, version.game, swapped) and _same_slot(game, version)
    return alike and not version.planned.reverted


class GameMatcher:
    """Matches the events of one file, or the one event of a run of files."""

    def __init__(self, tournaments: Tournaments, matches: Sequence[EventMatching]) -> None:
        self._tournaments, self._matches = tournaments, matches
        self._directory = tournaments.directory
        self._fields = tournaments.pool.system.game_fields
        self._claimed: set[PlannedRecord] = set()
        self._by_pairing: dict[Tournament, dict[tuple[str, int, int], list[_Version]]] = {}

    def match(self) -> None:
        near = {match: found for match in self._matches if (found := self._same_title(match))}
        keep_apart(near, self._directory.merged)
        near = {match: [t for t in found if t not in match.apart] for match, found in near.items()}
        doubtful = self._directory.erased or self._directory.ambiguous
        for loose in (False, True) if doubtful else (False,):
            for test in (_as_it_stands, _identical, _repeated):
                for match, tournaments in near.items():
                    self._match_by_day(match, tournaments, test, loose)
        for match in near if self._directory.erased else ():
            self._keep_title_erased(match)
        finder = TournamentFinder(self._tournaments, self._claimed)
        for match in self._matches:
            finder.match(match)
        finder.match_other_days(self._matches)
        for match, tournaments in near.items():
            others = [one for one in tournaments if one not in match.rivals]
            self._match_by_day(match, others, self._changed, loose=False)
        find_edited(self._tournaments, self._matches, self._claimed)

    def _same_title(self, match: EventMatching) -> list[Tournament]:
        incoming = match.incoming
        near = self._tournaments.between(incoming.first_day, incoming.event.date)

        def from_elsewhere(tournament: Tournament) -> bool:
            recordings = tournament.stored.recordings if tournament.stored else ()
            return all(recording.source not in incoming.file.names for recording in recordings)

        lost = self._tournaments.existing.lost_texts  # such a title may have been any
        alike = (one for one in near if incoming.title in one.titles or one.name in lost)
        return sorted(alike, key=from_elsewhere)

    def _keep_title_erased(self, match: EventMatching) -> None:
        """Give an event the stand-in that has replaced the title of its known games."""
        incoming, lost = match.incoming, self._tournaments.existing.lost_texts
        homes = (planned.tournament for planned, _ in match.known)
        home = next((t for t in homes if t.name in lost and incoming.title not in t.titles), None)
        if home and incoming.title:
            incoming.erase_title(home.name)

    def _versions(self, tournament: Tournament) -> dict[tuple[str, int, int], list[_Version]]:
        """A tournament's games by day and pairing, those that stand first."""
        if tournament not in self._by_pairing:
            found = self._by_pairing[tournament] = defaultdict(list)
            merged, erased = self._directory.merged, self._directory.erased
            for planned in sorted(tournament.records, key=lambda one: not one.stands):
                for game in cast("Sequence[Game]", planned.versions()):
                    one, two = game.player1, game.player2
                    if merged or erased:
                        roots = (merged.get(one, one), merged.get(two, two))
                        one, two = (_ANYONE if key in erased else key for key in roots)
                    key = (game.date, one, two) if one < two else (game.date, two, one)
                    found[key].append(_Version(planned, game, one))
        return self._by_pairing[tournament]

    def _pairings(self, game: Game) -> Iterator[tuple[int, int]]:
        """Each way to read a game's sides, where a name may be a namesake's or an erased one's."""
        root, ambiguous = self._directory.root, self._directory.ambiguous
        ones, twos = (
            [*map(root, ambiguous.get(key, [key])), _ANYONE] if key else [NOBODY]
            for key in (game.player1, game.player2)
        )
        return product(ones, twos)

    def _match_by_day(
        self, match: EventMatching, tournaments: Sequence[Tournament], test: _Test, loose: bool
    ) -> None:
        root = self._directory.root
        for tournament in tournaments:
            if not match.new:
                return
            index, found = self._versions(tournament), []
            for game in cast("list[Game]", match.new):
                exact = ((root(game.player1), root(game.player2)),)
                for one, two in self._pairings(game) if loose else exact:
                    versions = index.get(
                        (game.date, one, two) if one < two else (game.date, two, one)
                    )
                    if versions and (known := self._claim(match, game, (one, two), versions, test)):
                        found.append(known)
                        break
            match.accept(found)

    def _claim(
        self,
        match: EventMatching,
        game: Game,
        sides: tuple[int, int],
        versions: list[_Version],
        test: _Test,
    ) -> tuple[PlannedRecord, Mention] | None:
        for version in versions:
            planned = version.planned
            if planned in self._claimed or (_ANYONE in sides and not self._supplied(planned)):
                continue
            for swapped in (False, True) if sides[0] == sides[1] else (version.first != sides[0],):
                if test(game, version, swapped):
                    self._claimed.add(planned)
                    row = turned(game, self._fields) if swapped else game
                    return planned, Mention(
                        match.incoming, row, swapped, _revises(match, game, planned)
                    )
        return None

    @cached_property
    def _lineage(self) -> SpanSet:
        """The games of these files' earlier versions, under their names or others."""
        files = {file for match in self._matches for file in match.incoming.files.values()}
        matched = SpanSet.of(planned.id for planned in self._claimed if planned.id)
        earlier = [version for file in files for version in file.supplied_before]
        for versions in self._tournaments.existing.supplied.values() if matched.spans else ():
            earlier += (version for version in versions if version.overlaps(matched))
        return SpanSet(span for version in earlier for span in version.spans)

    def _supplied(self, planned: PlannedRecord) -> bool:
        """Whether these files' source supplied a game. Only then may an erased side be theirs."""
        source = planned.stored.recording.source if planned.stored else None
        own = source in self._matches[0].incoming.file.names or planned.id in self._lineage
        return own or (planned.reverted and source in self._reverted_sources)

    @cached_property
    def _reverted_sources(self) -> set[str]:
        """Those of the games that these files bring back."""
        stored = (planned.stored for planned in self._claimed if planned.stored)
        return {one.recording.source for one in stored if one.reverted and not one.typed}

    def _changed(self, game: Game, version: _Version, _swapped: bool) -> bool:
        """The same pairing with another result: from an unrelated file it is another game."""
        planned = version.planned
        if planned.reverted or not _same_slot(game, version):
            return False
        same_round = bool(planned.tournament.name) and 0 < game.round == version.game.round
        return same_round or planned.id in self._lineage


def _revises(match: EventMatching, game: Game, planned: PlannedRecord) -> bool:
    if not planned.stored or planned.combined:
        return False
    file, recording = match.incoming.files[game.file], planned.stored.recording
    if recording.source in file.names:
        return True
    same_format = recording.format == file.reading.format
    return same_format and any(planned.id in version for version in file.supplied_before)
