"""The NAF's arithmetic. Rating and explaining both call it."""

from math import floor, sqrt
from typing import NamedTuple

from projections.core import RATEABLE, Event
from projections.naf.rules import UNIT, Rules


class Details(NamedTuple):
    """What a game states besides its coaches and score; "" where it does not."""

    roster1: str
    roster2: str
    team_rating1: str
    team_rating2: str
    entrants: str
    major: str
    importance: str
    variant: str
    stage: str  # of a cup; no rule reads it

    @property
    def team_deficit(self) -> int:
        """How far coach 1's team rating is behind. They count as equal unless both are given."""
        given = self.team_rating1 and self.team_rating2
        return int(self.team_rating2) - int(self.team_rating1) if given else 0


class EventSize(NamedTuple):
    """What sets a game's K."""

    coaches: int
    stated: bool  # as `entrants`, and not counted
    major: bool

    def n(self, rules: Rules) -> int:
        """Return n."""
        return rules.major_entrants if self.major else min(self.coaches, rules.most_entrants)

    def k(self, rules: Rules) -> int:
        """Return K."""
        return floor(rules.k_factor * sqrt(self.n(rules)) + 0.5)


def size_of(event: Event, details: Details) -> EventSize:
    """Return the size of a game's event. What the game does not state, another of it may."""
    if details.entrants and details.major:
        return EventSize(int(details.entrants), True, details.major == "yes")
    if EventSize not in event.memo:
        event.memo[EventSize] = _event_size(event)
    size: EventSize = event.memo[EventSize]
    major = details.major == "yes" if details.major else size.major
    if details.entrants:
        return EventSize(int(details.entrants), True, major)
    return EventSize(size.coaches, size.stated, major)


def _event_size(event: Event) -> EventSize:
    distinct = dict.fromkeys(game.details for game in event.games) if event.name else ()
    stated = [Details(*details) for details in distinct]
    entrants = next((int(one.entrants) for one in stated if one.entrants), 0)
    played = (game for game in event.games if game.status in RATEABLE)
    coaches = {coach for game in played for coach in (game.player1, game.player2)}
    return EventSize(
        entrants or len(coaches), bool(entrants), any(one.major == "yes" for one in stated)
    )


def gap(deficit: int, team_deficit: int, rules: Rules) -> float:
    """Return the gap of a coach who is so far behind in rating, and in team rating."""
    return deficit / UNIT / rules.scale + team_deficit / rules.team_scale


def expected(gap: float) -> float:
    """Return the score that is expected at a gap."""
    odds: float = 10 ** min(gap, 300)  # a float ends at 10 ** 308, and some team ratings are absurd
    return 1 / (1 + odds)


def gain(k: int, score: float, expectation: float) -> int:
    """Return K × (score − expected) in hundredths, rounded half up."""
    return floor(UNIT * k * (score - expectation) + 0.5)
