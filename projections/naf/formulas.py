"""The NAF's arithmetic. Rating and explaining both call it."""

from collections.abc import Iterable, Sequence
from math import floor, sqrt
from typing import NamedTuple

from projections.core import RATEABLE, Event, Game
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


def _coaches(games: Iterable[Game]) -> int:
    played = (game for game in games if game.status in RATEABLE)
    return len({coach for game in played for coach in (game.player1, game.player2)})


def sizes_on(date: str, events: Sequence[Event]) -> dict[int, EventSize]:
    """Return the size of each of a day's events. Its loose games are one, however recorded."""
    loose = _coaches(game for event in events if not event.name for game in event.days[date])
    return {
        event.id: _named_size(event) if event.name else EventSize(loose, False, False)
        for event in events
    }


def _named_size(event: Event) -> EventSize:
    """What one game states holds for the event."""
    if EventSize not in event.memo:
        stated = [
            Details(*details) for details in dict.fromkeys(game.details for game in event.games)
        ]
        entrants = next((int(one.entrants) for one in stated if one.entrants), 0)
        major = any(one.major == "yes" for one in stated)
        event.memo[EventSize] = EventSize(entrants or _coaches(event.games), bool(entrants), major)
    size: EventSize = event.memo[EventSize]
    return size


def size_for(details: Details, of_event: EventSize) -> EventSize:
    """Return the size that holds for a game: what it states itself, or else its event's."""
    major = details.major == "yes" if details.major else of_event.major
    if details.entrants:
        return EventSize(int(details.entrants), True, major)
    return EventSize(of_event.coaches, of_event.stated, major)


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
