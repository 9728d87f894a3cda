"""From the scored boards to the ranking by percentage."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from projections.core.history import Event, Row
from projections.matchpoints.boards import Board, Scorecard, score_boards, total
from projections.matchpoints.fields import EW, NS, by_number
from projections.matchpoints.rules import Rules
from projections.matchpoints.seating import groups, rows_of


class EntryScore(NamedTuple):
    entry: str
    group: str
    rank: int | None  # None, as is `percent`, for an entry with nothing to compare
    points: Fraction  # with its adjustment
    percent: Fraction | None
    tops: int
    boards: int
    row: Row


class EventScores(NamedTuple):
    boards: Sequence[Board]
    ranking: Sequence[EntryScore]  # group by group, best first


def score_event(event: Event, rules: Rules) -> EventScores:
    """Matchpoint every board, and rank the event's entries. One that was voided is not ranked."""
    boards, cards = score_boards(event.rows, rules)
    entries = rows_of(event, "entry")
    by_group: dict[str, list[EntryScore]] = defaultdict(list)
    for row, group in zip(entries, groups(event, entries), strict=True):
        entry = row.fields.get("entry", "")
        card = cards.get(entry) or Scorecard()
        points = total(card.points)
        if "adjustment" in row.fields:
            points += Fraction(row.fields["adjustment"])
        percent = Fraction(100 * points, card.tops) if card.tops else None
        by_group[group].append(
            EntryScore(entry, group, None, points, percent, card.tops, len(card.points), row)
        )
    in_order = sorted(by_group, key=group_order)
    return EventScores(
        boards, [standing for group in in_order for standing in _rank(by_group[group])]
    )


def group_order(group: str) -> tuple[str, bool]:
    """A sort key: by strength, and North-South before East-West."""
    return group.removesuffix(NS).removesuffix(EW), group.endswith(EW)


def _rank(standings: list[EntryScore]) -> list[EntryScore]:
    """Sort a group and give it its places. Equal percentages share one."""
    standings.sort(key=lambda standing: by_number(standing.entry))
    compared = [standing for standing in standings if standing.percent is not None]
    compared.sort(key=lambda standing: standing.percent or 0, reverse=True)
    ranked: list[EntryScore] = []
    for position, standing in enumerate(compared, 1):
        tied = ranked and ranked[-1].percent == standing.percent
        ranked.append(standing._replace(rank=ranked[-1].rank if tied else position))
    return ranked + [standing for standing in standings if standing.percent is None]
