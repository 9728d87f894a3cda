"""Whether another file of the same day and title holds the same games, or more of them.

People who meet twice in an evening often have the same result twice. Where no round or time tells
the two games apart, one result that agrees is therefore no evidence, and the files are compared
whole.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple, cast

from ledger.importing.matching import EventMatching
from ledger.importing.plan import IncomingEvent, PlannedRecord, Tournament
from ledger.queries.overlap import SUSPICION, SameGame
from ledger.queries.overlap_players import was_played
from projections.core.history import Game

_MANY_DIFFER = 5
_FEW_GAMES = 3
_SUREST_FIRST: tuple[Callable[[SameGame], bool], ...] = (
    lambda pair: pair.agrees and not pair.swapped,
    lambda pair: pair.agrees,
    lambda _: True,
)


class _Pair(NamedTuple):
    game: SameGame
    planned: PlannedRecord
    guessed: frozenset[str]  # by either side


def keep_apart(
    near: Mapping[EventMatching, Sequence[Tournament]], merged: Mapping[int, int]
) -> None:
    """Note the tournaments whose games are not these events' games, or only may be."""
    compared = {
        (match, tournament): list(_pairs(match, tournament, merged))
        for match, tournaments in near.items()
        for tournament in tournaments
    }
    everything = [pair for pairs in compared.values() for pair in pairs]
    same_file = len(everything) >= _FEW_GAMES and not _differing(everything)
    for (match, tournament), pairs in () if same_file else compared.items():
        differing = _differing(pairs)
        colours = [pair for pair in pairs if "sides" not in pair.guessed]
        returned = 2 * sum(pair.game.swapped for pair in colours) > len(pairs)
        if (differing > 1 and returned) or (differing >= _MANY_DIFFER and not colours):
            twins = []
        elif differing >= _MANY_DIFFER or (differing > 1 and not tournament.stored):
            twins = pairs  # against the ledger, a few are shown as a later version's differences
        elif pairs and all(_is_lone_pgn(match, pair.planned) for pair in pairs):
            twins = [pair for pair in pairs if pair.game.agrees and not pair.game.swapped]
        else:
            continue
        match.apart.add(tournament)
        if twins:
            match.likely[tournament] = {pair.game.ours.id: pair.planned for pair in twins}


def _differing(pairs: Sequence[_Pair]) -> int:
    """Count the pairs with another winner, unless they are too few to matter."""
    count = sum(
        _winner(ours) != _winner(theirs) * (-1 if swapped else 1)
        for (ours, theirs, swapped), *_ in pairs
    )
    return count if count > (1 - SUSPICION) * len(pairs) else 0


def _winner(game: Game) -> int:
    lead = Decimal(game.score1 or 0) - Decimal(game.score2 or 0)
    return (lead > 0) - (lead < 0)


def _is_lone_pgn(match: EventMatching, planned: PlannedRecord) -> bool:
    """Whether both files are PGNs of one game, as those of a match often are."""
    if not _is_one_game(match.incoming):
        return False
    if planned.origin:
        return _is_one_game(planned.origin)
    recording = planned.stored and planned.stored.recording
    games = recording.games if recording and recording.format == "pgn" else None
    return bool(games and len(games.line) == 1)


def _is_one_game(incoming: IncomingEvent) -> bool:
    file = incoming.file
    return file.reading.format == "pgn" and file.events == len(incoming.event.games) == 1


def _pairs(
    match: EventMatching, tournament: Tournament, merged: Mapping[int, int]
) -> Iterator[_Pair]:
    """Pair the games of one day between the same two players."""
    incoming, file = match.incoming, match.incoming.file
    if file.unchanged or "results" in incoming.guessed:
        return
    recordings = tournament.stored.recordings if tournament.stored else ()
    if any(recording.source in file.names for recording in recordings):
        return
    held: dict[tuple[str, frozenset[int]], list[PlannedRecord]] = defaultdict(list)
    for planned in tournament.standing():
        game = cast(Game, planned.record)
        if any(planned.id in version for version in file.supplied_before):
            return
        if game.file and was_played(game) and "results" not in planned.guessed:
            held[game.date, frozenset((game.player1, game.player2))].append(planned)
    left = list(filter(was_played, incoming.event.games))
    for fits in _SUREST_FIRST:
        waiting, left = left, []
        for game in waiting:
            one, two = (merged.get(key, key) for key in (game.player1, game.player2))
            others = held.get((game.date, frozenset((one, two))), [])
            for planned in others:
                other = cast(Game, planned.record)
                pair = SameGame(game, other, other.player1 != one)
                if not _have_slots(game, other) and fits(pair):
                    others.remove(planned)
                    yield _Pair(pair, planned, incoming.guessed | planned.guessed)
                    break
            else:
                left.append(game)


def _have_slots(game: Game, other: Game) -> bool:
    return bool((game.round and other.round) or (game.time and other.time))
