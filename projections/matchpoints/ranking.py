"""From the scored boards to the ranking: by percentage, or by IMPs a board."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from projections.core.history import Event, Row
from projections.matchpoints.boards import Board, Scorecard, score_boards, total
from projections.matchpoints.fields import EW, MATCHPOINTS, NS, by_number, scoring_method, sides
from projections.matchpoints.rules import Rules
from projections.matchpoints.seating import groups, rows_of, sections_apart


class EntryScore(NamedTuple):
    entry: str
    group: str
    rank: int | None  # None, as is `average`, for an entry with nothing to compare
    points: Fraction  # with its adjustment
    average: Fraction | None  # what ranks it: its percentage, or its IMPs a board
    tops: int
    boards: int
    row: Row

    @property
    def percent(self) -> Fraction | None:
        return self.average if self.tops else None


class EventScores(NamedTuple):
    boards: Sequence[Board]
    ranking: Sequence[EntryScore]  # group by group, best first
    by_imps: bool


def score_event(event: Event, rules: Rules) -> EventScores:
    """Score every board, and rank the event's entries. One that was voided is not ranked."""
    if rules not in event.memo:
        event.memo[rules] = _score(event, rules)
    scores: EventScores = event.memo[rules]
    return scores


def _score_sections(
    event: Event, rules: Rules, method: str
) -> tuple[list[Board], Mapping[str, Scorecard]]:
    sections = sections_apart(event)
    if not sections:
        return score_boards(event.rows, rules, method)
    results: dict[str, list[Row]] = defaultdict(list)
    for row in rows_of(event, "result"):
        for entry in sum(sides(row.fields), ())[:1]:
            results[sections[entry]].append(row)
    boards: list[Board] = []
    cards: dict[str, Scorecard] = {}
    for section, rows in sorted(results.items()):
        own_boards, own_cards = score_boards(rows, rules, method)
        boards += (replace(board, section=section) for board in own_boards)
        cards |= own_cards
    return boards, cards


def _score(event: Event, rules: Rules) -> EventScores:
    method = scoring_method(event.details) or MATCHPOINTS
    boards, cards = _score_sections(event, rules, method)
    entries = rows_of(event, "entry")
    by_group: dict[str, list[EntryScore]] = defaultdict(list)
    for row, group in zip(entries, groups(event, entries), strict=True):
        entry = row.fields.get("entry", "")
        card = cards.get(entry) or Scorecard()
        points = total(card.points)
        if "adjustment" in row.fields:
            points += Fraction(row.fields["adjustment"])
        unit, out_of = (100, card.tops) if method == MATCHPOINTS else (1, len(card.points))
        average = Fraction(unit * points.numerator, out_of * points.denominator) if out_of else None
        by_group[group].append(
            EntryScore(entry, group, None, points, average, card.tops, len(card.points), row)
        )
    in_order = sorted(by_group, key=group_order)
    ranking = [standing for group in in_order for standing in _rank(by_group[group])]
    return EventScores(boards, ranking, by_imps=method != MATCHPOINTS)


def group_order(group: str) -> tuple[str, bool]:
    """A sort key: by strength, and North-South before East-West."""
    return group.removesuffix(NS).removesuffix(EW), group.endswith(EW)


def _rank(standings: list[EntryScore]) -> list[EntryScore]:
    """Sort a group and give it its places. Equal averages share one."""
    standings.sort(key=lambda standing: by_number(standing.entry))
    compared = [standing for standing in standings if standing.average is not None]
    # Floats order all but the ties, at a fraction of the cost.
    compared.sort(key=lambda one: (float(one.average or 0), one.average or 0), reverse=True)
    ranked: list[EntryScore] = []
    for position, standing in enumerate(compared, 1):
        tied = ranked and ranked[-1].average == standing.average
        ranked.append(standing._replace(rank=ranked[-1].rank if tied else position))
    return ranked + [standing for standing in standings if standing.average is None]
