"""The three kinds of point (§2), and the forms in which a table hands them out."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from projections.core.exact import divide, plain
from projections.core.words import ClauseLine, Phrase, Text, say

CLUB, DISTRICT, NATIONAL = KINDS = ("club", "district", "national")
TOTAL = "total"
"""Master points of unstated kind, which only an opening balance can bring."""

DECIMALS = 4
UNIT: int = 10**DECIMALS
"""Points of each kind are counted in ten-thousandths, which hold a player's part of any match."""
PLACES = 6
"""The decimals of a master-point total: those of a club point, and two more."""


def units(points: Fraction | int) -> int:
    return divide(points.numerator * UNIT, points.denominator)


def points_text(count: int) -> str:
    return plain(Fraction(count, UNIT)) if count % UNIT else str(count // UNIT)


def as_decimal(count: int) -> Decimal:
    return Decimal(points_text(count))


def points_phrase(kind: str, count: int) -> Phrase:
    """So many units of a kind, in words."""
    if kind == CLUB:
        return say("{points} club points", points=points_text(count))
    if kind == TOTAL:
        return say("{points} master points of unstated kind", points=points_text(count))
    if kind == DISTRICT:
        return say("{points} district points (KP)", points=points_text(count))
    return say("{points} national points (FP)", points=points_text(count))


class Scale(NamedTuple):
    """What one table gives for each place in one group, and how it was looked up."""

    clause: str
    kind: str
    awards: Sequence[int]  # in units, first place first; empty when the table gives nothing
    lines: tuple[ClauseLine, ...]
    bonus: bool = False  # §3: a tie is split by the tie-break
    to_team: bool = False  # shared among a team's players, not given to each
    needs_opponents: bool = False  # A1: the team must have met most of the others
    needs_exact: bool = False  # A1: a cup must have settled the team's place
    nationwide: bool = False  # P: by the place on the national list
    with_handicap: Sequence[int] = ()  # the awards by the place with handicap, if that pays too
    missed: bool = False  # the event is below the table's minimum

    def after(self, *lines: ClauseLine) -> "Scale":
        return self._replace(lines=(*lines, *self.lines))


def no_scale(clause: str, kind: str, reason: Text, missed: bool = False) -> Scale:
    return Scale(clause, kind, (), (ClauseLine(clause, reason),), missed=missed)


class Stake(NamedTuple):
    """What a team match is played for."""

    clause: str
    kind: str
    points: Fraction  # to the winning team
    lines: tuple[ClauseLine, ...]
    missed: bool = False

    def changed(self, clause: str, why: Text, points: Fraction) -> "Stake":
        line = ClauseLine(clause, say("{factor}: {awards}", factor=why, awards=plain(points)))
        return self._replace(points=points, lines=(*self.lines, line))


def no_stake(clause: str, kind: str, reason: Text) -> Stake:
    return Stake(clause, kind, Fraction(0), (ClauseLine(clause, reason),), missed=True)


class Award(NamedTuple):
    """What one player gets from one table, or the reason for nothing."""

    kind: str
    units: int
    lines: Sequence[ClauseLine]
    coupons: Sequence[tuple[Text, int]] = ()  # for matches: what each is for, and its units
