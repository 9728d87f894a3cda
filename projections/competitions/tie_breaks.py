"""The figures that part entrants who are level on points. Each is a sum, and keeps its terms."""

from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from projections.competitions.results import DRAWN, LOST, WON, GameSide, Record
from projections.competitions.scheme import SWISS, Scheme
from projections.core.history import BYE, FORFEIT, NOBODY


class Term(NamedTuple):
    """What one opponent adds to a tie-break: `value`, or with a weight their product."""

    opponent: int  # NOBODY for a round of a Swiss that was not played
    value: Fraction
    weight: Fraction | None = None
    counts: bool = True  # False for the term that is cut


def total(terms: Sequence[Term]) -> Fraction:
    """Add up the terms that count."""
    counted = (t.value * (1 if t.weight is None else t.weight) for t in terms if t.counts)
    return sum(counted, Fraction(0))


class _Round(NamedTuple):
    opponent: int
    opponents_points: Fraction
    points: Fraction
    absent: bool = False  # by the player's own choice


class TieBreaks:
    """Works out tie-breaks from everybody's records.

    In a Swiss, rounds that were not played count as in FIDE's tie-break regulations (C.07, article
    16, of 2024). Anywhere else a forfeit is a game like another, and a bye adds nothing.
    """

    def __init__(self, records: Mapping[int, Record], scheme: Scheme) -> None:
        self.records, self.scheme = records, scheme

    def head_to_head(self, player: int, level: Collection[int]) -> list[Term] | None:
        """Return the points taken from those who are level, or None until all of them have met."""
        for one in level:
            if not set(level) <= {one, *(result.opponent for result in self.records[one].games)}:
                return None
        games = self.records[player].games
        return [Term(one.opponent, one.points) for one in games if one.opponent in level]

    def terms(self, name: str, player: int) -> list[Term]:
        """Return the terms of any other tie-break."""
        games = self.records[player].games
        match name:
            case "difference":
                return [Term(one.opponent, one.scored - one.conceded) for one in games]
            case "scored":
                return [Term(one.opponent, one.scored) for one in games]
            case "wins":
                return [Term(one.opponent, Fraction(1)) for one in games if one.outcome == WON]
        rounds = self._rounds(player)
        if name == "sonneborn_berger":
            return [Term(one.opponent, one.opponents_points, one.points) for one in rounds]
        terms = [Term(one.opponent, one.opponents_points) for one in rounds]
        if name == "buchholz_cut" and terms:  # 16.5: an absence is cut before any opponent
            at = rounds.index(min(rounds, key=lambda one: (not one.absent, one.opponents_points)))
            terms[at] = terms[at]._replace(counts=False)
        return terms

    def _rounds(self, player: int) -> list[_Round]:
        own = self.records[player]
        if self.scheme.kind != SWISS:
            return [
                _Round(g.opponent, self.records[g.opponent].earned, g.points) for g in own.games
            ]
        # 16.4: an unplayed round is a game against somebody with the player's own points.
        rounds = [
            _Round(NOBODY, own.earned, one.points, absent=one.outcome != WON)
            if one.game.status in (BYE, FORFEIT)
            else _Round(one.opponent, self._adjusted[one.opponent], one.points)
            for one in own.results
        ]
        missed = self._numbers - {one.game.round for one in own.results}
        return rounds + [_Round(NOBODY, own.earned, Fraction(0), absent=True)] * len(missed)

    @cached_property
    def _numbers(self) -> set[int]:
        """The rounds that have been played."""
        return {one.game.round for own in self.records.values() for one in own.results} - {0}

    @cached_property
    def _adjusted(self) -> dict[int, Fraction]:
        """16.3: everyone's points as their opponents count them. After leaving, they drew all."""
        found = {}
        for player, own in self.records.items():
            last = max((one.game.round for one in own.results if _was_there(one)), default=0)
            kept = sum((one.points for one in own.results if one.game.round <= last), Fraction(0))
            found[player] = kept + self.scheme.points[DRAWN] * sum(n > last for n in self._numbers)
        return found


def _was_there(result: GameSide) -> bool:
    """Tell whether a player was there to be paired: all but a bye that they asked for."""
    return result.opponent != NOBODY or result.outcome not in (DRAWN, LOST)
