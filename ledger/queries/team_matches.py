"""Telling that two records of a team event are one series, as it stood on two days."""

from collections import Counter
from collections.abc import Sequence

from projections.core.history import Row

SEASON = 300
"""The most days between two records of one series."""

_RESULT = ("home", "away", "round", "imps_home", "imps_away", "vp_home", "vp_away", "winner")
_FEWEST_SHARED = 2
_SHARED_PART = 0.75  # a result may have been corrected since


def count_matches(rows: Sequence[Row]) -> int:
    return sum(row.kind == "match" for row in rows)


def match_results(rows: Sequence[Row]) -> Counter[tuple[object, ...]]:
    """Each match by its teams' labels and its result."""
    return Counter(tuple(map(row.fields.get, _RESULT)) for row in rows if row.kind == "match")


def _seats(rows: Sequence[Row]) -> set[tuple[str | None, int]]:
    entries = (row for row in rows if row.kind == "entry")
    return {(row.fields.get("entry"), player) for row in entries for player in row.players}


def one_continues_other(one: Sequence[Row], other: Sequence[Row]) -> bool:
    """Whether the same teams have the same results in both, and one has more matches."""
    fewer, more = sorted((match_results(one), match_results(other)), key=Counter.total)
    shared = (fewer & more).total()
    if fewer.total() == more.total() or shared < max(_FEWEST_SHARED, _SHARED_PART * fewer.total()):
        return False
    ours, theirs = _seats(one), _seats(other)
    return 2 * len(ours & theirs) > min(len(ours), len(theirs))
