"""Whether another file of the same day and title holds the same games, or more of them.

People who meet twice in an evening often have the same result twice. Where no round or time tells
the two games apart, one result that agrees is therefore no evidence, and the files are compared
whole.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple, cast

from ledger.importing.matching import EventMatching
from ledger.importing.plan import PlannedRecord, Tournament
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


def keep_apart(
    near: Mapping[EventMatching, Sequence[Tournament]], merged: Mapping[int, int]
) -> None:
    """Note the tournaments whose games are not these events' games, or only may be."""
    compared = {
        (match, tournament): list(_pairs(match, tournament, merged))
        for match, tournaments in near.items()
        for tournament in tournaments
    }
    agreeing = [pair.game.agrees for pairs in compared.values() for pair in pairs]
    same_file = sum(agreeing) >= max(_FEW_GAMES, SUSPICION * len(agreeing))
    for (match, tournament), pairs in () if same_file else compared.items():
        agree = sum(pair.game.agrees for pair in pairs)
        differ = len(pairs) - agree
        pgns = [pair for pair in pairs if _both_pgn(match, pair.planned)]
        if differ > max(1, agree) or differ >= max(_MANY_DIFFER, (1 - SUSPICION) * len(pairs)):
            match.apart.add(tournament)
        elif differ > 1 and agree < SUSPICION * len(pairs):
            match.apart.add(tournament)
            match.likely[tournament] = {pair.game.ours.id: pair.planned for pair in pairs}
        elif pgns and len(pairs) < _FEW_GAMES:  # a match is often saved a game to a file
            match.apart.add(tournament)
            alike = (pair for pair in pgns if pair.game.agrees and not pair.game.swapped)
            match.likely[tournament] = {pair.game.ours.id: pair.planned for pair in alike}


def _both_pgn(match: EventMatching, planned: PlannedRecord) -> bool:
    if planned.stored:
        theirs = planned.stored.recording.format
    else:
        theirs = planned.origin.file.reading.format if planned.origin else ""
    return match.incoming.file.reading.format == theirs == "pgn"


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
                    yield _Pair(pair, planned)
                    break
            else:
                left.append(game)


def _have_slots(game: Game, other: Game) -> bool:
    return bool((game.round and other.round) or (game.time and other.time))
