"""Which keys in one tournament's sources are one person, and which of them is kept."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property, partial
from typing import NamedTuple, cast

from ledger.errors import cite
from ledger.importing.directory import Directory
from ledger.importing.existing import PLAYERS
from ledger.importing.plan import (
    IncomingEvent,
    Mention,
    OtherName,
    PlannedRecord,
    PoolPlan,
    Tournament,
)
from ledger.importing.sides import facing
from ledger.queries.overlap_players import (
    NUMBERED,
    is_cut,
    is_shortened,
    names_alike,
    names_the_same,
)
from ledger.readers.records import Notice
from ledger.text.likeness import why_alike
from ledger.views.amendments import players_of
from projections.core.history import Game
from projections.core.messages import Message

_WRITTEN_OUT = {"pgn", "trf"}
"""The formats that have room for any name."""
_NamedBy = Callable[[int], set[IncomingEvent | None]]


class _Spelling(NamedTuple):
    """A key that gives way to another in the same seat."""

    worse: int
    better: int


class Spellings:
    """Settles who sits in each seat of the games that several sources hold."""

    def __init__(self, plan: PoolPlan, directory: Directory) -> None:
        self._plan, self._directory = plan, directory
        self.seats: dict[PlannedRecord, tuple[int, ...]] = {}
        """The best keys of each game whose sources differ on them."""
        self.replaced: dict[Tournament, dict[int, int]] = defaultdict(dict)
        """By tournament, the names that stand for one better name throughout."""
        self._cut_alike: set[_Spelling] = set()
        self._shown_by: dict[_Spelling, tuple[Tournament, Mention]] = {}
        self._games: dict[_Spelling, list[PlannedRecord]] = defaultdict(list)

    def settle(self) -> None:
        """Choose the keys, and unite in the directory those that are surely one person."""
        for tournament in self._plan.tournaments:
            if not tournament.has_one_source:
                self._settle_within(tournament)
        meanings = Counter(spelling.worse for spelling in self._shown_by)
        doubtful = [spelling for spelling in self._shown_by if spelling not in self._cut_alike]
        for spelling in doubtful:
            self._tell(spelling)
        for spelling in doubtful:
            if meanings[spelling.worse] == 1 and self._is_one_person(*spelling):
                self._directory.unite(spelling.worse, self._directory.final(spelling.better))

    def _settle_within(self, tournament: Tournament) -> None:
        found: set[_Spelling] = set()
        named_by = cache(partial(self._sources_naming, tournament))
        for planned in tournament.standing():
            for spelling, mention in dict(self._settle_seats(planned, named_by)).items():
                found.add(spelling)
                self._shown_by.setdefault(spelling, (tournament, mention))
                self._games[spelling].append(planned)
        meanings = Counter(spelling.worse for spelling in found)
        for worse, better in found:
            outdone = self._is_fuller(better, worse) or named_by(worse) < named_by(better)
            if self._is_cut_from(worse, better, named_by):
                outdone = True
                self._cut_alike.add(_Spelling(worse, better))
            if meanings[worse] == 1 and outdone and not self._appear_together(worse, better):
                self.replaced[tournament][worse] = better

    def _sources_naming(self, tournament: Tournament, key: int) -> set[IncomingEvent | None]:
        """Which of a tournament's sources have a key. None stands for the ledger."""
        stored = any(one.stored and key in players_of(one.record) for one in tournament.records)
        return {
            *self._events_of[key].intersection(tournament.incoming),
            *([None] if stored else ()),
        }

    def _settle_seats(
        self, planned: PlannedRecord, named_by: _NamedBy
    ) -> Iterator[tuple[_Spelling, Mention]]:
        """Yield each key that gives way in this game, with a row that shows it."""
        directory, game = self._directory, cast(Game, planned.record)
        own, fields = players_of(game), self._plan.pool.system.game_fields
        said = []
        for mention in planned.mentions:
            if not mention.revises and players_of(mention.record) != own:
                row = facing(cast(Game, mention.record), game, directory.root, fields)
                said.append((mention, tuple(map(directory.root, players_of(row)))))
        if not said or (planned.stored and planned.stored.event.conflict(planned.id, [PLAYERS])):
            return
        best = list(own)
        for seat, key in enumerate(own):
            others = {keys[seat]: mention for mention, keys in said if keys[seat] != key}
            usable = [one for one in (key, *others) if one and one not in directory.ambiguous]
            if usable and key not in directory.erased:
                best[seat] = better = self._best(usable, named_by)
                for worse in set(usable) - {better}:
                    yield _Spelling(worse, better), others.get(worse) or others[better]
        self.seats[planned] = tuple(best)

    def _best(self, keys: Sequence[int], named_by: _NamedBy) -> int:
        """The fullest name; then one that the other's own sources have too, as when it was put
        right after a round; then a stored player's; then the best source's."""
        best, *others = sorted(keys, key=lambda key: key < 0)
        for other in others:
            fuller = self._is_fuller(other, best) or self._is_cut_from(best, other, named_by)
            if fuller or (named_by(best) < named_by(other) and not self._is_fuller(best, other)):
                best = other
        return best

    def _is_cut_from(self, key: int, other: int, named_by: _NamedBy) -> bool:
        """Whether the sources reach a player only by an alias that is another's name cut short."""
        directory, sources = self._directory, named_by(key)
        if key < 0 or None in sources or not directory.people[key].aliases:
            return False
        files = (file for incoming in sources if incoming for file in incoming.files.values())
        written = {one.name for file in files for one, held in file.keys.items() if held == key}
        return bool(written) and all(is_cut(name, directory.name(other)) for name in written)

    def _is_fuller(self, key: int, than: int) -> bool:
        full, short = self._directory.name(key), self._directory.name(than)
        longer = len(full) > len(short) + 1 and not NUMBERED.search(full)
        return is_shortened(short, full) or (longer and bool(why_alike(short, full)))

    @cached_property
    def _events_of(self) -> dict[int, set[IncomingEvent]]:
        found = defaultdict(set)
        for incoming in self._plan.homes:
            for key in incoming.event.players():
                found[self._directory.root(key)].add(incoming)
        return found

    def _appear_together(self, one: int, two: int) -> bool:
        """Whether one source has both keys play other games in one round, or each other."""
        root = self._directory.root
        for incoming in self._events_of[one] & self._events_of[two]:
            rounds: dict[int, set[int]] = {one: set(), two: set()}
            for game in incoming.event.games:
                for key in {root(game.player1), root(game.player2)} & rounds.keys():
                    rounds[key].add(game.round)
            if rounds[one] & rounds[two]:
                return True
        return False

    def _is_one_person(self, worse: int, better: int) -> bool:
        """Whether the one spelling is safely the other's wherever it stands, and not only here."""
        directory = self._directory
        short, full = directory.name(worse), directory.name(better)
        if not names_the_same(short, full) or is_cut(full, short) or NUMBERED.search(short):
            return False
        if worse in directory.same or directory.final(better) == worse:
            return False
        if is_cut(short, full) and self._is_written_out(_Spelling(worse, better)):
            return False
        apart = self._appear_together(worse, better)
        return not (apart or directory.seen_apart(worse, directory.final(better)))

    def _is_written_out(self, spelling: _Spelling) -> bool:
        """Whether a name that looks cut is somebody's whole name in another tournament."""
        here, homes = self._shown_by[spelling][0], self._plan.homes
        formats = self._directory.formats_naming(spelling.worse, but_for=here.id) | {
            incoming.file.reading.format
            for incoming in self._events_of[spelling.worse]
            if homes[incoming] is not here and spelling.worse not in self.replaced[homes[incoming]]
        }
        return not formats.isdisjoint(_WRITTEN_OUT)

    def _tell(self, spelling: _Spelling) -> None:
        tournament, mention = self._shown_by[spelling]
        one, other = map(self._directory.name, spelling)
        row = mention.record
        if not names_alike(one, other):
            source, games = cite(row.file, row.line), self._games[spelling]
            self._plan.renamed.append(OtherName(*spelling, source, tournament, games))
        elif tournament.stored:
            message = Message(
                "same-player",
                'in {event}, "{one}" has the games of {other}: taken as one',
                event=tournament.called,
                one=one,
                other=other,
            )
            mention.file.reading.notices.append(Notice(row.line, message))
