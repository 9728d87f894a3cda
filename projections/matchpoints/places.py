"""The ranking that decides master points: the published one, or the one from the boards."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from projections.core.exact import fixed, plain, signed
from projections.core.history import Event, Row
from projections.core.words import ClauseLine, say
from projections.matchpoints.fields import scoring_method
from projections.matchpoints.ranking import EntryScore, score_event
from projections.matchpoints.rules import CLAUSE, Rules
from projections.matchpoints.seating import groups, rows_of


class Placing(NamedTuple):
    row: Row
    group: str
    place: int | None
    percent: Fraction | None
    basis: ClauseLine | None  # how a recomputed place was reached


def places(event: Event, rules: Rules) -> Sequence[Placing]:
    """Every entry with its place, in the order of recording."""
    if not boards_decide(event):
        return published(event)
    standings = {id(standing.row): standing for standing in score_event(event, rules).ranking}
    return [_recomputed(standings[id(row)]) for row in rows_of(event, "entry")]


def boards_decide(event: Event) -> bool:
    """Whether the boards rank the event: with no printed places, once corrected, or by choice."""
    if not scoring_method(event.details):
        return False
    choice = event.details.get("ranking", "recomputed" if "result" in event.revised else "")
    wanted = choice == "recomputed" or not any("place" in row.fields for row in event.rows)
    return wanted and any(row.kind == "result" for row in event.rows)


def published(event: Event) -> list[Placing]:
    """The places as they were printed; counted again where the officer has regrouped them."""
    entries = rows_of(event, "entry")
    placed = [
        Placing(
            row,
            group,
            int(row.fields["place"]) if "place" in row.fields else None,
            Fraction(row.fields["percent"]) if "percent" in row.fields else None,
            None,
        )
        for row, group in zip(entries, groups(event, entries), strict=True)
    ]
    regrouped = [each for each in placed if each.group != each.row.fields.get("group", "")]
    if not regrouped:
        return placed
    if event.details.get("winners") != "1":
        return _count_again(placed, [each.place for each in placed])
    # Two printed lists join by their totals; with none printed, they can only stay two.
    for field in ("percent", "points"):
        if all(field in row.fields for row in entries):
            return _count_again(placed, [-Fraction(row.fields[field]) for row in entries])
    return [each._replace(group=each.row.fields.get("group", "")) for each in placed]


def _count_again(placed: Sequence[Placing], keys: Sequence[Fraction | int | None]) -> list[Placing]:
    """Place the entries of each group by their keys, lowest first."""
    ranked: dict[str, list[Fraction | int]] = defaultdict(list)
    for each, key in zip(placed, keys, strict=True):
        if key is not None and each.place is not None:
            ranked[each.group].append(key)
    for group in ranked.values():
        group.sort()
    return [
        each._replace(place=bisect_left(ranked[each.group], key) + 1)
        if key is not None and each.place is not None
        else each
        for each, key in zip(placed, keys, strict=True)
    ]


def _recomputed(standing: EntryScore) -> Placing:
    if standing.average is None or standing.rank is None:
        text = say("no result could be compared with another, so there is no place")
    elif standing.percent is None:
        text = say(
            "{points} IMPs on {boards} boards is {average} a board: place {place}",
            points=signed(standing.points, 2),
            boards=standing.boards,
            average=signed(standing.average, 3),
            place=standing.rank,
        )
    else:
        text = say(
            "{points} of {tops} matchpoints is {percent} %: place {place}",
            points=plain(standing.points, 2),
            tops=standing.tops,
            percent=fixed(standing.percent, 2),
            place=standing.rank,
        )
    if "place" in standing.row.fields:
        text = say(
            "{working} (recomputed from the boards; the published place was {place})",
            working=text,
            place=standing.row.fields["place"],
        )
    basis = ClauseLine(CLAUSE if standing.tops or not standing.boards else "IMP", text)
    return Placing(standing.row, standing.group, standing.rank, standing.percent, basis)
