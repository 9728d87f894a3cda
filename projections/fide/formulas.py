"""The regulations' arithmetic, on integers. Rating and explaining both call it."""

from typing import NamedTuple

from projections.core import Game, divide, score_of
from projections.fide import tables
from projections.fide.rules import STANDARD, Rules


class Details(NamedTuple):
    """What a game states besides its players and result; "" where it does not."""

    rating1: str
    rating2: str
    speed: str
    stage: str  # of a cup; no rule reads it


def points(game: Game) -> int:
    """Return player 1's points, in hundredths."""
    return int(100 * score_of(game))


def _is_fast(game: Game, rules: Rules) -> bool:
    return (Details(*game.details).speed or rules.speed) != STANDARD


def counted_lead(game: Game, own: int, other: int, rules: Rules) -> int:
    """8.3.1: return the difference in rating as it counts for the player rated `own`."""
    exempt = own >= rules.uncapped_rating and game.date >= rules.uncapped_from
    if exempt and not _is_fast(game, rules):
        return own - other
    return max(-rules.gap_cap, min(own - other, rules.gap_cap))


def expected(game: Game, own: int, other: int, rules: Rules) -> int:
    """Return the hundredths of a point that are expected of the player rated `own`."""
    return tables.expected(counted_lead(game, own, other, rules))


def too_unequal(game: Game, own: int, other: int, rules: Rules) -> bool:
    """Return whether a rapid or blitz game is left out for its difference in rating."""
    unequal = abs(own - other) >= rules.fast_gap and max(own, other) > rules.fast_rating
    return unequal and game.date >= rules.fast_from and _is_fast(game, rules)


class MonthSoFar(NamedTuple):
    """A rated player's month."""

    rating: int  # on the list in force
    k: int
    why_k: str
    games: int = 0
    surplus: int = 0  # Σ(score − expected), in hundredths

    def k_used(self, rules: Rules) -> int:
        """8.3.3: return K, cut down if the month has many games."""
        return min(self.k, rules.k_limit // max(self.games, 1))

    def change(self, rules: Rules) -> int:
        """8.3.4: return the month's change, rounded once."""
        return divide(self.k_used(rules) * self.surplus, 100)


class FirstGames(NamedTuple):
    """A newcomer's games against rated players."""

    games: int = 0
    opposition: int = 0  # the sum of the opponents' ratings
    points: int = 0  # in hundredths

    def with_draws(self, rules: Rules) -> "FirstGames":
        """8.2.2: return them with the draws that every newcomer is given."""
        draws = rules.entry_draws
        return FirstGames(
            self.games + draws,
            self.opposition + draws * rules.entry_opponent,
            self.points + 50 * draws,
        )

    def share(self) -> int:
        """Return p, in hundredths."""
        return divide(self.points, self.games)

    def performance(self) -> int:
        """8.2.3: return the mean opponent + dp, rounded."""
        return divide(self.opposition + self.games * tables.dp(self.share()), self.games)

    def first_rating(self, rules: Rules) -> int | None:
        """Return the rating to be listed at, once the games are enough and it is high enough."""
        if self.games < rules.entry_games:
            return None
        rating = min(self.with_draws(rules).performance(), rules.entry_highest)
        return rating if rating >= rules.entry_lowest else None
