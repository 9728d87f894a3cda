"""Games of one tournament that two sources give under different names of one player.

A name is often put right between two rounds. The files of the first rounds then have the old one,
and the crosstable has the new one throughout.
"""

from collections.abc import Iterable, Sequence

from ledger.queries.overlap import SameGame
from ledger.queries.overlap_players import seats
from projections.core.history import NOBODY, Game


def pair_stand_ins(
    left: Sequence[Game], free: Iterable[Game], ours: Iterable[Game], theirs: Iterable[Game]
) -> list[SameGame]:
    """Pair those of our games that are `left` with those of theirs that are `free`.

    Two games are one if they share their round, one player and the result, and neither list has
    the other's opponent in that round. The byes of such opponents are paired too.
    """
    our_seats, their_seats = seats(ours), seats(theirs)
    by_seat = {seat: game for game in free if game.round for seat in seats([game])}
    pairs, stands_for = [], {}
    for game in left:
        for shared, own in ((game.player1, game.player2), (game.player2, game.player1)):
            other = by_seat.get((game.round, shared))
            if not (other and other.player2 and own) or (game.round, own) in their_seats:
                continue
            stand_in = other.player2 if other.player1 == shared else other.player1
            pair = SameGame(game, other, (game.player1 == shared) != (other.player1 == shared))
            if pair.agrees and (game.round, stand_in) not in our_seats:
                pairs.append(pair)
                stands_for[own] = stand_in
    for bye in (game for game in left if game.player2 == NOBODY):
        other = by_seat.get((bye.round, stands_for.get(bye.player1, NOBODY)))
        if other and other.player2 == NOBODY:
            pairs.append(SameGame(bye, other, swapped=False))
    return pairs
