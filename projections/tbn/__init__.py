"""TBN, the Blood Bowl coach ranking.

Each match moves points from one coach to the other: more for a surprise, a big win or an important
match. A roster's tier counts as a handicap. The letters H, E, R and C are the regulation's.
"""

from projections.tbn.system import Tbn

__all__ = ["Tbn"]
