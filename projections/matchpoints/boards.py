"""Points on each board: the comparison of scores, Neuberg's formula and artificial scores."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from math import lcm
from operator import add
from typing import TypeAlias

from projections.core.history import Row
from projections.matchpoints import imps
from projections.matchpoints.fields import BUTLER, MATCHPOINTS, sides
from projections.matchpoints.rules import Rules
from projections.matchpoints.scores import MINUS, PLUS, Marks, marks, score_in_force, share

Points: TypeAlias = Fraction | int
"""Exact either way. Most are whole, and integers add up many times faster."""


@dataclass(slots=True)
class ScoredLine:
    """One line of a traveller. In an individual, a side's points are its two players' mean."""

    row: Row
    ns: tuple[str, ...]
    ew: tuple[str, ...]
    marks: Marks
    ns_points: Points = 0
    ew_points: Points = 0


@dataclass(slots=True)
class Board:
    board: str
    top: int  # 0 by IMPs
    results: list[ScoredLine]  # in the order of recording
    ns_offset: Points = 0  # how far artificial scores move each column from the control
    ew_offset: Points = 0
    section: str = ""  # where sections are scored apart

    @property
    def control(self) -> int:
        """What each column adds up to: n(n − 1) on a board that everyone played."""
        return len(self.results) * self.top // 2


@dataclass(slots=True)
class Scorecard:
    """What one entry earned on each board, and the sum of those boards' tops."""

    points: list[Points] = field(default_factory=list)
    tops: int = 0


def total(terms: Iterable[Points]) -> Fraction:
    """An exact sum, taken on integers over a common denominator."""
    points = list(terms)
    if Fraction not in map(type, points):
        return Fraction(sum(points))
    sums: dict[int, int] = defaultdict(int)
    for each in points:
        sums[each.denominator] += each.numerator
    common = lcm(*sums)
    return Fraction(sum(part * (common // below) for below, part in sums.items()), common)


@lru_cache(maxsize=65536)
def neuberg(points: int, compared: int, size: int) -> Points:
    """X' = (X + 1) × N / n − 1: points among n results, scaled to a traveller of N."""
    scaled = Fraction((points + 1) * size, compared) - 1
    return scaled.numerator if scaled.denominator == 1 else scaled


def score_boards(
    rows: Iterable[Row], rules: Rules, method: str = MATCHPOINTS
) -> tuple[list[Board], Mapping[str, Scorecard]]:
    """The travellers in order of board, and each entry's card."""
    travellers: dict[str, list[ScoredLine]] = defaultdict(list)
    for row in rows:
        if row.kind == "result" and "board" in row.fields and (score := score_in_force(row.fields)):
            travellers[row.fields["board"]].append(
                ScoredLine(row, *sides(row.fields), marks(score))
            )
    largest = max(map(len, travellers.values()), default=0)
    boards = []
    for number in sorted(travellers, key=int):
        results = travellers[number]
        size = largest if rules.equalise_tops else len(results)
        for group in _compared_groups(results, rules):
            _compare(group, size, method, rules)
        boards.append(Board(number, 2 * size - 2 if method == MATCHPOINTS else 0, results))
    cards = _credit_real(boards)
    _credit_artificial(boards, cards, rules, method)
    return boards, dict(cards)


def _compared_groups(results: Sequence[ScoredLine], rules: Rules) -> list[list[ScoredLine]]:
    """The real results, those of a fouled board apart. Too few of them become average plus."""
    regular: list[ScoredLine] = []
    fouled: list[ScoredLine] = []
    for result in results:
        if result.marks.ns_score is not None:
            (fouled if result.row.fields.get("fouled") == "yes" else regular).append(result)
    if len(fouled) >= rules.fouled_minimum:
        return [regular, fouled]
    for result in fouled:
        result.marks = Marks(None, None, result.marks.ns_mark or PLUS, result.marks.ew_mark or PLUS)
    return [regular]


def _compare(group: Sequence[ScoredLine], size: int, method: str, rules: Rules) -> None:
    def points(scores: Sequence[int]) -> Sequence[Points]:
        if method == MATCHPOINTS or not scores:
            return _matchpoints(scores, size)
        if method == BUTLER:
            return imps.butler(scores, rules.datum_discards)
        return imps.cross_imps(scores)

    ns_scores = [result.marks.ns_score or 0 for result in group]
    ew_scores = [result.marks.ew_score or 0 for result in group]
    ns, top = points(ns_scores), 2 * size - 2
    if method == MATCHPOINTS and not any(map(add, ns_scores, ew_scores)):
        for result, won in zip(group, ns, strict=True):
            result.ns_points, result.ew_points = won, top - won
    else:
        for result, won, theirs in zip(group, ns, points(ew_scores), strict=True):
            result.ns_points, result.ew_points = won, theirs


def _matchpoints(scores: Sequence[int], size: int) -> Sequence[Points]:
    """Two points for each score beaten and one for each tie."""
    ranked = sorted(scores)
    points = [bisect_left(ranked, score) + bisect_right(ranked, score) - 1 for score in scores]
    return points if len(scores) == size else [neuberg(each, len(scores), size) for each in points]


def _credit_real(boards: Sequence[Board]) -> dict[str, Scorecard]:
    cards: dict[str, Scorecard] = defaultdict(Scorecard)
    for board in boards:
        for result in board.results:
            for entry in () if result.marks.ns_mark else result.ns:
                card = cards[entry]
                card.points.append(result.ns_points)
                card.tops += board.top
            for entry in () if result.marks.ew_mark else result.ew:
                card = cards[entry]
                card.points.append(result.ew_points)
                card.tops += board.top
    return cards


def _credit_artificial(
    boards: Sequence[Board], cards: dict[str, Scorecard], rules: Rules, method: str
) -> None:
    """Add the artificial scores, last: average plus and minus depend on the real results."""
    own: dict[str, Fraction | None] = {}

    def worth(mark: str, average: Fraction | None, top: int) -> Fraction:
        if method == MATCHPOINTS:
            return top * share(mark, average, rules.average_plus, rules.average_minus)
        return _artificial_imps(mark, average, rules.average_plus_imps)

    def award(mark: str, entries: Sequence[str], top: int) -> Fraction:
        given = []
        for entry in entries:
            card = cards[entry]
            if entry not in own:
                out_of = card.tops if method == MATCHPOINTS else len(card.points)
                own[entry] = total(card.points) / out_of if out_of else None
            given.append(worth(mark, own[entry], top))
            card.points.append(given[-1])
            card.tops += top
        if not given:
            return worth(mark, None, top)
        return total(given) / len(given)

    for board in boards:
        for result in board.results:
            if result.marks.ns_mark:
                in_control = board.top // 2 if result.marks.ns_score is None else result.ns_points
                result.ns_points = award(result.marks.ns_mark, result.ns, board.top)
                board.ns_offset += result.ns_points - in_control
            if result.marks.ew_mark:
                in_control = board.top // 2 if result.marks.ew_score is None else result.ew_points
                result.ew_points = award(result.marks.ew_mark, result.ew, board.top)
                board.ew_offset += result.ew_points - in_control


def _artificial_imps(mark: str, own: Fraction | None, plus: Fraction) -> Fraction:
    """60 % is worth `plus`. Average plus and minus give way to a pair's `own` IMPs a board."""
    if mark in (PLUS, MINUS):
        return share(mark, own, plus, -plus)
    return (Fraction(mark) - 50) / 10 * plus
