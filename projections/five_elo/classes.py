"""Classes (S1, S2)."""

from typing import NamedTuple

from projections.core.book import Account
from projections.core.system import Honour
from projections.five_elo.formulas import performance
from projections.five_elo.rules import CLASSES, Rules

_HELD = "classes"
NO_CLASS = -1

NEAR_RATING = 25
NEAR_GAMES = 2
"""How short of a class a player may fall for the working to say why. No result depends on it."""


class Attempt(NamedTuple):
    """A player's whole tournament. Classes are indexes into CLASSES."""

    held: int
    players: int
    games: int
    opposition: int  # the sum of the opponents' ratings
    tenths: int
    rating: int

    def lacks(self, index: int, rules: Rules) -> list[str]:
        """Return the conditions of a class that are not met."""
        level = rules.class_levels[index]
        performed, per = performance(self.games, self.opposition, self.tenths, rules)
        met = {
            "players": self.players >= rules.class_players,
            "games": self.games >= rules.class_games,
            "opponents": self.opposition >= (level - rules.class_opponent_gap) * self.games,
            "rating": self.rating >= level,
            "performance": performed >= level * per,
        }
        return [condition for condition, holds in met.items() if not holds]

    def earned(self, rules: Rules) -> int | None:
        """Return the highest class whose conditions all hold, if it is above the one held."""
        best = None
        for index in range(self.held + 1, len(CLASSES)):
            if self.lacks(index, rules):
                break
            best = index
        return best


def held(account: Account) -> int:
    """Return the index of a player's class, or NO_CLASS."""
    classes = account.extra.get(_HELD)
    return CLASSES.index(Honour(*classes[-1]).name) if classes else NO_CLASS


def within_reach(index: int, rating: int, rules: Rules) -> bool:
    """Return whether a rating is near enough to a class for the working to speak of it."""
    return index < len(CLASSES) and rating + NEAR_RATING >= rules.class_levels[index]


def award(account: Account, index: int, date: str, event: int) -> None:
    """Give a player a class."""
    account.extra.setdefault(_HELD, []).append([CLASSES[index], date, event])


def honours(account: Account) -> list[Honour]:
    """Return the classes that a player has earned, lowest first."""
    return [Honour(*each) for each in account.extra.get(_HELD, ())]
