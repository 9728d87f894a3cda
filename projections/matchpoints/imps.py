"""International match points for pairs: against a datum (Butler), or against every other table."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from fractions import Fraction

from projections.core.exact import divide

STEPS = (
    *(20, 50, 90, 130, 170, 220, 270, 320, 370, 430, 500, 600),
    *(750, 900, 1100, 1300, 1500, 1750, 2000, 2250, 2500, 3000, 3500, 4000),
)
"""The difference in score from which each further IMP is won (Law 78B)."""


def imps(difference: int) -> int:
    won = bisect_right(STEPS, abs(difference))
    return won if difference > 0 else -won


def datum(scores: Sequence[int], discarded: int) -> int:
    """The mean to the nearest 10, without so many of the highest and lowest while one is left."""
    cut = min(discarded, (len(scores) - 1) // 2)
    kept = sorted(scores)[cut : len(scores) - cut]
    return 10 * divide(sum(kept), 10 * len(kept))


def butler(scores: Sequence[int], discarded: int) -> list[int]:
    par = datum(scores, discarded)
    return [imps(score - par) for score in scores]


def cross_imps(scores: Sequence[int]) -> list[Fraction]:
    """Each score's mean IMPs against the others."""
    ranked, count = sorted(scores), len(scores)

    def net(score: int) -> int:
        won = sum(bisect_right(ranked, score - step) for step in STEPS)
        return won - sum(count - bisect_left(ranked, score + step) for step in STEPS)

    means = {score: Fraction(net(score), max(1, count - 1)) for score in set(scores)}
    return [means[score] for score in scores]
