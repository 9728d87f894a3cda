"""What becomes of each game when two events are made one."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ledger.queries.overlap import SameGame, Verdict, find_overlap
from ledger.queries.overlap_players import Namer
from ledger.views.amendments import through_merges
from projections.core.history import UNFINISHED, Game

TOLD_TWICE = (Verdict.SAME, Verdict.LIKELY)


class JoinPlan(NamedTuple):
    told_twice: bool  # the two tell of one tournament; else they are parts of one
    copies: list[SameGame]  # `ours` goes, and `theirs` is kept
    moved: list[Game]  # with their players as the kept event names them
    players: Mapping[int, int]

    @property
    def completed(self) -> list[SameGame]:
        """The kept games that lack a result which their copy has."""
        return [p for p in self.copies if p.theirs.status == UNFINISHED != p.ours.status]

    @property
    def contradicted(self) -> list[SameGame]:
        """The kept games whose copy has another result."""
        differing = (pair for pair in self.copies if not pair.agrees)
        return [p for p in differing if UNFINISHED not in (p.ours.status, p.theirs.status)]


def plan_join(
    games: Sequence[Game], kept: Sequence[Game], name: Namer, *, same_title: bool
) -> JoinPlan:
    """Tell the copies of kept games from the games that only the other event has."""
    overlap = find_overlap(games, kept, name, same_title=same_title)
    told_twice = overlap.verdict in TOLD_TWICE
    players = overlap.players if told_twice else {}
    copies = [pair for pair in overlap.games if told_twice or _certain(pair)]
    copied = {pair.ours.id for pair in copies}
    moved = [through_merges(game, players) for game in games if game.id not in copied]
    return JoinPlan(told_twice, copies, moved, players)


def _certain(pair: SameGame) -> bool:
    ours, theirs = pair.ours, pair.theirs
    same_players = {ours.player1, ours.player2} == {theirs.player1, theirs.player2}
    same_slot = ours.date == theirs.date and 0 < ours.round == theirs.round
    return same_players and same_slot and pair.agrees


def result_for_kept(pair: SameGame) -> dict[str, str]:
    """A copy's result, as fields of the kept game."""
    one, two = pair.ours.score1, pair.ours.score2
    one, two = (two, one) if pair.swapped else (one, two)
    return {"score1": one, "score2": two, "status": pair.ours.status}
