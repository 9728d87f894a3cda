"""Blocks (U4, U5): dividing an event's rated games, and adding up each player's share."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from projections.core.columns import GameColumns
from projections.core.history import Game
from projections.five_elo.games import TENTHS, WIN


class BlockTally:
    """One player's games in one block."""

    __slots__ = ("games", "last", "opponents", "rating", "tenths")

    def __init__(self, rating: int) -> None:
        self.rating = rating
        self.games: list[int] = []
        self.opponents: list[int] = []
        self.tenths = 0
        self.last = ""


def tally(games: Sequence[Game], ratings: Mapping[int, int]) -> dict[int, BlockTally]:
    """Add up each player's games, before any handicap, in order of first appearance."""
    tallies: dict[int, BlockTally] = {}
    by = GameColumns.of(games)
    columns = by.id, by.date, by.player1, by.player2, map(TENTHS.__getitem__, by.score1)
    for game, date, one, two, tenths in zip(*columns, strict=True):
        if one in tallies:
            first = tallies[one]
        else:
            first = tallies[one] = BlockTally(ratings[one])
        if two in tallies:
            second = tallies[two]
        else:
            second = tallies[two] = BlockTally(ratings[two])
        first.games.append(game)
        second.games.append(game)
        first.opponents.append(second.rating)
        second.opponents.append(first.rating)
        first.tenths += tenths
        second.tenths += WIN - tenths
        first.last = second.last = date
    return tallies


def split(games: Sequence[Game], limit: int) -> list[list[Game]]:
    """Divide games into blocks: each goes to the first in which both its players have room."""
    blocks: list[list[Game]] = []
    counts: list[Counter[int]] = []
    first_open: dict[int, int] = defaultdict(int)
    for game in games:
        one, two = game.player1, game.player2
        index = max(first_open[one], first_open[two])
        while index < len(blocks) and limit in (counts[index][one], counts[index][two]):
            index += 1
        if index == len(blocks):
            blocks.append([])
            counts.append(Counter())
        blocks[index].append(game)
        for player in (one, two):
            counts[index][player] += 1
            while first_open[player] < len(blocks) and counts[first_open[player]][player] == limit:
                first_open[player] += 1
    return blocks


def last_player(tallies: Mapping[int, BlockTally]) -> tuple[int, str]:
    """U1: return who balances the block, and whether points, rating or appearance decided it."""
    fewest = min([each.tenths for each in tallies.values()])
    tied = [player for player, each in tallies.items() if each.tenths == fewest]
    if len(tied) == 1:
        return tied[0], "points"
    lowest = min([tallies[player].rating for player in tied])
    tied = [player for player in tied if tallies[player].rating == lowest]
    return tied[-1], "rating" if len(tied) == 1 else "appearance"
