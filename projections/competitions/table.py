"""A league table: everyone's record, ranked within their group."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import combinations, groupby
from typing import NamedTuple

from projections.competitions.results import Record, is_decided, sides
from projections.competitions.scheme import HEAD_TO_HEAD, Scheme
from projections.competitions.tie_breaks import Term, TieBreaks, total
from projections.core.history import Game


@dataclass
class TableLine:
    """One line of a table."""

    record: Record
    group: str
    rank: int = 0
    tie_breaks: dict[str, list[Term]] = field(default_factory=dict)
    """Their terms, by name. Head-to-head is there only where it was used."""


def table(
    games: Iterable[Game],
    scheme: Scheme,
    groups: Mapping[int, str] = {},
    bonuses: Mapping[int, Fraction] = {},
    reached: Mapping[int, int] = {},
) -> list[TableLine]:
    """Return the table, group by group. Those whom nothing parts share a rank.

    It holds whoever played, and the entrants in `groups`. How far each has `reached` in a cup
    comes before their points.
    """
    records = {player: Record(player) for player in (*groups, *bonuses)}
    for game in filter(is_decided, games):
        for player, result in sides(game, scheme):
            records.setdefault(player, Record(player)).add(result)
    breaker = TieBreaks(records, scheme)
    places = []
    for player, record in records.items():
        record.bonus = bonuses.get(player, Fraction(0))
        own = {n: breaker.terms(n, player) for n in scheme.tiebreaks if n != HEAD_TO_HEAD}
        places.append(TableLine(record, groups.get(player, ""), tie_breaks=own))

    def standing(place: TableLine) -> tuple[str, int, Fraction]:
        return place.group, -reached.get(place.record.player, 0), -place.record.points

    ranked: list[TableLine] = []
    ahead: Counter[str] = Counter()
    for (group, *_), level in groupby(sorted(places, key=standing), standing):
        for sharing in _parted(list(level), scheme.tiebreaks, breaker):
            for place in sharing:
                place.rank = ahead[group] + 1
            ahead[group] += len(sharing)
            ranked += sharing
    return ranked


def _parted(
    level: list[TableLine], names: Sequence[str], breaker: TieBreaks
) -> Iterator[list[TableLine]]:
    """Yield those who are level on points, best first, in runs that no tie-break parts."""
    if len(level) == 1 or not names:
        yield level
        return
    name, players = names[0], {place.record.player for place in level}
    figures = {}
    for place in level:
        player = place.record.player
        terms = place.tie_breaks.get(name)
        if name == HEAD_TO_HEAD and (terms := breaker.head_to_head(player, players)):
            place.tie_breaks[name] = place.tie_breaks.get(name, []) + terms
        figures[player] = total(terms or ())

    def figure(place: TableLine) -> Fraction:
        return -figures[place.record.player]

    for _, run in groupby(sorted(level, key=figure), figure):
        still = list(run)
        again = name == HEAD_TO_HEAD and len(still) < len(level)  # now among fewer
        yield from _parted(still, names if again else names[1:], breaker)


class PendingMeeting(NamedTuple):
    """Two entrants who have games still to play."""

    group: str
    player1: int
    player2: int
    games: int


def still_to_meet(
    games: Iterable[Game], scheme: Scheme, groups: Mapping[int, str]
) -> list[PendingMeeting]:
    """Return the pairs of each group that have not met as often as the scheme says."""
    met = Counter(frozenset((g.player1, g.player2)) for g in games if is_decided(g))
    members: dict[str, list[int]] = defaultdict(list)
    for player, group in groups.items():
        members[group].append(player)
    return [
        PendingMeeting(group, one, two, left)
        for group in sorted(members)
        for one, two in combinations(members[group], 2)
        if (left := scheme.meetings - met[frozenset((one, two))]) > 0
    ]
