"""Stage 4: make each group one tournament, with each fact from the source that states it best.

The ledger is one source among the files. What it only guessed gives way to a file that states it,
and its gaps are filled. What a file contradicts is a difference, for the officer to take or leave.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, cast

from ledger.importing.differences import Differences, amendment_between, says_the_same
from ledger.importing.directory import Directory
from ledger.importing.existing import PLAYERS
from ledger.importing.plan import PlannedAmendment, PlannedRecord, PoolPlan, Tournament
from ledger.importing.sides import facing, is_open, reseated, turned
from ledger.importing.spellings import Spellings
from ledger.importing.tournaments import Tournaments
from ledger.queries.overlap import same_result
from ledger.queries.overlap_players import was_played
from ledger.store.facts import Amendment
from ledger.store.texts import is_erased
from projections.core.history import FORFEIT, PLAYED, Game, Row


class _Source(NamedTuple):
    """What one file, or the ledger, says of a game."""

    game: Game
    guessed: frozenset[str]
    turned: bool = False
    fills_gaps: bool = True  # else a detail that it alone has is a difference


def reconcile(plan: PoolPlan, tournaments: Tournaments) -> None:
    """Settle each planned record, and list the changes to stored ones in `plan.changes`."""
    directory = tournaments.directory
    if not plan.pool.system.rates_games:
        plan.contradicted += _other_places(plan)
    else:
        spellings = Spellings(plan, directory)
        spellings.settle()
        for tournament in plan.tournaments:
            if not tournament.has_one_source:
                _Reconciler(plan, directory, spellings, tournament).reconcile()
    plan.changes += Differences(plan, tournaments).find()


def _other_places(plan: PoolPlan) -> Iterator[tuple[PlannedRecord, Row]]:
    """An event of rows is taken whole from its best file. Another may still rank it otherwise."""
    for planned in plan.records():
        if planned.origin and (place := cast(Row, planned.record).fields.get("place")):
            rows = (cast(Row, mention.record) for mention in planned.mentions)
            if other := next((r for r in rows if r.fields.get("place", place) != place), None):
                yield planned, other


class _Reconciler:
    def __init__(
        self, plan: PoolPlan, directory: Directory, spellings: Spellings, tournament: Tournament
    ) -> None:
        self._plan, self._directory, self._spellings = plan, directory, spellings
        self._tournament = tournament
        self._fields = plan.pool.system.game_fields

    def reconcile(self) -> None:
        self._settle_name()
        standing = self._tournament.standing()
        settled = {planned: self._merged(planned) for planned in standing}
        if any("date" in planned.guessed for planned in standing):
            self._settle_dates(settled)
        for planned, game in settled.items():
            if planned.stored:
                self._complete(planned, game)
            elif planned.origin:
                named_alike = planned.origin.event.name == self._tournament.name
                planned.combined = planned.combined or game != planned.record or not named_alike
                planned.record = game

    def _settle_name(self) -> None:
        tournament, stored = self._tournament, self._tournament.stored
        stated = is_erased(tournament.name) or (tournament.name and not tournament.name_guessed)
        if stated or (stored and stored.conflict(0)):
            return
        sources = {recording.source for recording in stored.recordings} if stored else set()
        named = [
            incoming
            for incoming in tournament.incoming
            if incoming.title
            and self._plan.homes[incoming] is tournament
            and sources.isdisjoint(incoming.file.names)  # else it is a difference
            and not (tournament.name and "name" in incoming.guessed)
        ]
        if best := min(named, key=lambda one: "name" in one.guessed, default=None):
            if stored and best.event.name != tournament.name:
                renamed = Amendment(record=0, fields={"name": best.event.name})
                self._plan.changes.append(PlannedAmendment("completed", stored, renamed, best.file))
            tournament.name, tournament.name_guessed = best.event.name, "name" in best.guessed

    def _sources(self, planned: PlannedRecord) -> list[_Source]:
        """What the ledger or the first file says, then the other files."""
        game, stored = cast(Game, planned.record), planned.stored
        sources = [_Source(game, planned.guessed)]
        for mention in planned.mentions:
            row, guessed = cast(Game, mention.record), mention.incoming.guessed_of_games
            if mention.revises or mention.file.superseded:
                if is_open(game) and not mention.edited:
                    row = facing(row, game, self._directory.root, self._fields)
                    sources.append(_Source(_with_result(game, row), planned.guessed))
            elif not stored or planned.guessed or not says_the_same(row, game):
                faced = facing(row, game, self._directory.root, self._fields)
                other_format = (
                    not stored
                    or bool(planned.guessed)
                    or stored.recording.format != mention.file.reading.format
                )
                sources.append(
                    _Source(faced, guessed, mention.turned != (faced is not row), other_format)
                )
        return sources

    def _merged(self, planned: PlannedRecord) -> Game:
        game = cast(Game, planned.record)
        if seats := self._spellings.seats.get(planned):
            game = game._replace(player1=seats[0], player2=seats[1])
        game = reseated(game, self._spellings.replaced.get(self._tournament, {}))
        if not planned.mentions or len(sources := self._sources(planned)) == 1:
            return game
        filling = [one.game for one in _best_for("details", sources) if one.fills_gaps]
        game = _with_result(game, _result(sources, keep=bool(planned.stored)))._replace(
            date=_first(one.game.date for one in sorted(sources, key=_date_rank)),
            round=game.round or next((one.round for one in filling if one.round), 0),
            details=tuple(map(_first, zip(*(one.details for one in filling), strict=True))),
        )
        self._note_contradiction(planned, game, sources)
        coloured = _best_for("sides", sources)[0]
        planned.guessed = frozenset.intersection(*(one.guessed for one in sources))
        return turned(game, self._fields) if coloured.turned and game.player2 else game

    def _note_contradiction(
        self, planned: PlannedRecord, game: Game, sources: Sequence[_Source]
    ) -> None:
        """A file against the ledger alone is a difference. Files against each other are a doubt."""
        played = [
            one.game for one in sources if was_played(one.game) and "results" not in one.guessed
        ]
        others = [one for one in played if not same_result(one, game, swapped=False)]
        if others and was_played(game):
            stored = planned.stored
            borne_out = len(planned.mentions) > len(others)
            if not stored or (borne_out and not stored.event.conflict(planned.id)):
                self._plan.contradicted.append((planned, others[0]))

    def _settle_dates(self, settled: dict[PlannedRecord, Game]) -> None:
        """A game with a guessed date takes its round's, or stays between the rounds around it."""
        stated: dict[int, list[str]] = defaultdict(list)
        for planned, game in settled.items():
            if "date" not in planned.guessed:
                stated[game.round].append(game.date)
        any_date = max(game.date for game in settled.values())
        for planned, game in settled.items():
            if "date" in planned.guessed:
                date = _date_among(game, stated) or any_date
                settled[planned] = game._replace(date=date)

    def _complete(self, planned: PlannedRecord, game: Game) -> None:
        """Amend a stored game to what was settled, unless an officer has said otherwise."""
        stored, directory = planned.stored, self._directory
        assert stored
        if game is stored.current:
            return
        current = cast(Game, stored.current)
        filled_round = not current.round and game.round
        if filled_round and all(mention.revises for mention in planned.mentions):
            planned.record = cast(Game, planned.record)._replace(round=0)
            game = game._replace(round=0)  # a difference, if anything
        amendment = amendment_between(current, game, self._fields, directory.final)
        touched = [*amendment.fields, *([PLAYERS] if amendment.players else [])]
        if touched and not stored.event.conflict(planned.id, touched):
            file = (
                planned.mentions[0].file if planned.mentions else self._tournament.incoming[0].file
            )
            self._plan.changes.append(PlannedAmendment("completed", stored.event, amendment, file))
            from_others = not all(mention.revises for mention in planned.mentions)
            planned.record, planned.combined = (
                game,
                planned.combined or from_others or not planned.mentions,
            )


def _best_for(fact: str, sources: Iterable[_Source]) -> list[_Source]:
    return sorted(sources, key=lambda one: fact in one.guessed)


def _date_rank(source: _Source) -> tuple[bool, bool, str]:
    """Of dates that each stand for a whole event, the earliest is the nearest to the game's own."""
    for_all = "days" in source.guessed
    return "date" in source.guessed, for_all, source.game.date if for_all else ""


def _first(values: Iterable[str]) -> str:
    return next(filter(None, values), "")


def _with_result(game: Game, other: Game) -> Game:
    return game._replace(score1=other.score1, score2=other.score2, status=other.status)


def _result(sources: Sequence[_Source], *, keep: bool) -> Game:
    """The version whose result is taken: most sources', or with `keep` the first one's."""
    closed = [one for one in sources if not is_open(one.game)] or [sources[0]]
    closed = [one for one in closed if "results" not in one.guessed] or closed
    votes = Counter((one.game.score1, one.game.score2) for one in closed)
    best = (
        closed[0] if keep else max(closed, key=lambda one: votes[one.game.score1, one.game.score2])
    )
    if best.game.status == PLAYED:
        # Not every format can say that a point was won without play.
        for other in (one.game for one in closed if one.fills_gaps):
            same_score = (other.score1, other.score2) == (best.game.score1, best.game.score2)
            if other.status == FORFEIT and same_score:
                return other
    return best.game


def _date_among(game: Game, stated: dict[int, list[str]]) -> str:
    if not stated:
        return game.date
    if game.round in stated:
        same_round = stated[game.round]
        return game.date if game.date in same_round else Counter(same_round).most_common(1)[0][0]
    earlier = [
        max(dates) for number, dates in stated.items() if number < game.round or not game.round
    ]
    later = [min(dates) for number, dates in stated.items() if number > game.round > 0]
    return min([max([game.date, *earlier]) or min(later), *later])
