"""A series: evenings added up, of which perhaps only each player's best count."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from projections.competitions.scheme import Scheme
from projections.competitions.table import TableLine
from projections.core.exact import nearest


class Finish(NamedTuple):
    """How a player did on one evening."""

    event: int
    player: int
    place: int | None
    sharing: int  # the entries on that place
    points: Fraction
    percent: Fraction


class Evening(NamedTuple):
    """A finish, with what it is worth in the series."""

    finish: Finish
    worth: Fraction
    counts: bool


@dataclass
class Total:
    """One line of a series' table."""

    player: int
    group: str
    bonus: Fraction
    evenings: list[Evening] = field(default_factory=list)
    rank: int = 0

    @property
    def points(self) -> Fraction:
        return sum((one.worth for one in self.evenings if one.counts), self.bonus)


def finishes(event: int, places: Sequence[TableLine], scheme: Scheme) -> Iterator[Finish]:
    """Yield the finishes of an evening of games, from its table."""
    for _, run in groupby(places, lambda place: place.rank):
        sharing = list(run)
        for place in sharing:
            own = place.record
            most = len(own.results) * scheme.points[0]
            percent = 100 * own.earned / most if most else Fraction(0)
            yield Finish(event, own.player, place.rank, len(sharing), own.earned, percent)


def worth(finish: Finish, scheme: Scheme) -> Fraction:
    """Return what a finish brings, to two decimals. Those who share places share their points."""
    if not scheme.places:
        exact = finish.percent if scheme.score == "percent" else finish.points
    else:
        shared = scheme.places[finish.place - 1 :][: finish.sharing] if finish.place else ()
        exact = Fraction(sum(shared), finish.sharing)
    return Fraction(nearest(100 * exact), 100)


def totals(
    finished: Iterable[Finish],
    scheme: Scheme,
    groups: Mapping[int, str] = {},
    bonuses: Mapping[int, Fraction] = {},
) -> list[Total]:
    """Return the table, group by group, from finishes in order of play. Equals share a rank."""
    own: dict[int, list[Finish]] = {player: [] for player in (*groups, *bonuses)}
    for finish in finished:
        own.setdefault(finish.player, []).append(finish)
    lines = []
    for player, theirs in own.items():
        worths = [worth(finish, scheme) for finish in theirs]
        best = set(sorted(range(len(worths)), key=lambda at: -worths[at])[: scheme.best])
        evenings = [Evening(finish, worths[at], at in best) for at, finish in enumerate(theirs)]
        lines.append(
            Total(player, groups.get(player, ""), bonuses.get(player, Fraction()), evenings)
        )
    lines.sort(key=lambda line: (line.group, -line.points))
    for _, of_group in groupby(lines, lambda line: line.group):
        first: dict[Fraction, int] = {}
        for number, line in enumerate(of_group, 1):
            line.rank = first.setdefault(line.points, number)
    return lines
