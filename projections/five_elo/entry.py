"""Entering the list: by a seed (A1), or by a newcomer's first games (A3)."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from projections.core.book import SEED, Account, Book, StoredStep
from projections.core.exact import divide
from projections.core.history import NOBODY, Game
from projections.five_elo.formulas import performance, points
from projections.five_elo.games import RATING1, RATING2, TENTHS, side_of
from projections.five_elo.groups import GameGroup
from projections.five_elo.rules import Rules

BASELINE = "baseline"
FIRST_A2 = "first_a2"
FROM_OUTSIDE, BY_DEFAULT = "outside", "default"
"""The facts of a seed step that no directive gave."""
_PROVISIONAL = "provisional"


class GamesSoFar(NamedTuple):
    """A newcomer's games against rated players so far."""

    games: int = 0
    opposition: int = 0  # the sum of the opponents' ratings
    tenths: int = 0
    opponents: int = 0
    most_met: int = 0  # the opponent with the most games
    most_games: int = 0

    def lopsided(self, rules: Rules) -> bool:
        """Return whether too many of the games were against one opponent."""
        return self.most_games > self.games * rules.entry_share

    def rating(self, rules: Rules) -> int | None:
        """A3: return the rating to enter at, once the games are enough and evenly spread."""
        if self.games < rules.entry_games or self.opponents < rules.entry_opponents:
            return None
        if self.lopsided(rules):
            return None
        return self.estimate(rules)

    def estimate(self, rules: Rules) -> int:
        """Return the rating that the games so far point to. There must be some."""
        return divide(*performance(self.games, self.opposition, self.tenths, rules))


def progress_of(account: Account) -> GamesSoFar:
    """Return a newcomer's games so far."""
    so_far = account.extra.get(_PROVISIONAL)
    if not so_far:
        return GamesSoFar()
    met: dict[str, int] = so_far["met"]
    most = max(met, key=lambda opponent: (met[opponent], -int(opponent)))
    return GamesSoFar(
        sum(met.values()), so_far["opposition"], so_far["tenths"], len(met), int(most), met[most]
    )


def add_provisional_games(
    account: Account, player: int, games: Sequence[Game], ratings: Mapping[int, int]
) -> list[int]:
    """A3: add a newcomer's games of one event, and return the opponents' ratings."""
    so_far = account.extra.setdefault(_PROVISIONAL, {"met": {}, "opposition": 0, "tenths": 0})
    opponents = [side_of(player, game).opponent for game in games]
    for opponent in map(str, opponents):
        so_far["met"][opponent] = so_far["met"].get(opponent, 0) + 1
    met = [ratings[opponent] for opponent in opponents]
    so_far["opposition"] += sum(met)
    so_far["tenths"] += points(player, games)
    return met


def enter(account: Account, rating: int) -> None:
    """Put a player on the list, with this rating as their baseline."""
    account.rating = account.extra[BASELINE] = rating
    account.extra.pop(_PROVISIONAL, None)


def seed(account: Account, step: StoredStep) -> None:
    """Take a seed step."""
    assert step.after is not None
    account.steps.append(step)
    enter(account, step.after)


def seed_newcomers(
    book: Book, date: str, group: GameGroup, newcomers: set[int], rules: Rules
) -> dict[int, int]:
    """A1: seed from outside ratings, else the default. Return the outside ratings not used."""
    first: dict[int, int] = {}
    outside: dict[int, tuple[int, int]] = {}
    games = group.games
    ratings = games.details[RATING1], games.details[RATING2]
    columns = games.id, games.player1, games.player2, games.score1, *ratings
    for game, one, two, score, rating1, rating2 in zip(*columns, strict=True):
        if two == NOBODY and not TENTHS.get(score):
            continue  # a bye with no points is an absence
        for player, stated in ((one, rating1), (two, rating2)):
            if player in newcomers:
                first.setdefault(player, game)
                if stated and player not in outside:
                    outside[player] = game, int(stated)
        if len(outside) == len(newcomers):
            break
    for player, record in first.items():
        if player in outside and FIRST_A2 not in book.shared:
            (record, rating), origin = outside.pop(player), FROM_OUTSIDE
        elif rules.default_seed is not None:
            rating, origin = rules.default_seed, BY_DEFAULT
        else:
            continue
        event = group.event_of(record)
        seed(book[player], StoredStep(date, SEED, event, record, None, rating, origin))
    return {player: rating for player, (_, rating) in outside.items()}
