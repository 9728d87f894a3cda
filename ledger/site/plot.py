"""Where the lines and marks of a rating plot go, in per cent of its width and height.

Per cent lets the browser stretch the plot to any screen while its lettering keeps its size.
"""

import datetime
import math
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

_MOST_DOTS = 60
_TICK_LETTERS = 25
"""How much lettering fits under the plot on a phone."""
_LABEL_ROOM = 22
"""The width that a label needs on a phone."""


class PlotStep(NamedTuple):
    """What the plot needs of a step."""

    date: str
    event: int  # 0 for a directive
    title: str
    after: Decimal | None
    deviation: Decimal | None
    corrected: bool
    honour: str
    anchor: str


class Mark(NamedTuple):
    x: float
    y: float
    kind: str  # honour, directive or corrected; "" for a plain dot
    step: PlotStep
    lettered: bool = False


class Plot(NamedTuple):
    line: str
    band: str  # the outline of one deviation to each side, where the system has one
    levels: Sequence[tuple[float, Decimal]]
    dates: Sequence[tuple[float, str]]
    marks: Sequence[Mark]


def plot(steps: Sequence[PlotStep], with_dots: bool) -> Plot | None:
    """Lay out the steps, or return None for a single point."""
    rated = {index: step.after for index, step in enumerate(steps) if step.after is not None}
    days = {index: _day(date) for index in rated if (date := steps[index].date)}
    if len(rated) < 2 or not days:
        return None
    first, last = min(days.values()), max(days.values())
    lows = {index: rating - (steps[index].deviation or 0) for index, rating in rated.items()}
    highs = {index: rating + (steps[index].deviation or 0) for index, rating in rated.items()}
    levels = _levels(min(lows.values()), max(highs.values()))
    low, height = float(levels[0]), float(levels[-1] - levels[0])
    start = first - (max(last - first, 1) / 12 if len(days) < len(rated) else 0)

    def across(day: float) -> float:
        return round(100 * (day - start) / (last - start), 1)

    def down(rating: Decimal) -> float:
        return round(100 - 100 * (float(rating) - low) / height, 1)

    if first == last:  # one day's games are spread out in their order
        xs = {index: round(100 * n / (len(rated) - 1), 1) for n, index in enumerate(rated)}
        dates = [(50.0, str(datetime.date.fromordinal(first)))]
    else:
        xs = {index: across(days.get(index, start)) for index in rated}
        dates = [(across(day), text) for day, text in _dates(first, last)]
    points = {index: (xs[index], down(rating)) for index, rating in rated.items()}
    # As in a player's history, a day of an event is one point. The first shows where it all began.
    ends = {(s.date, s.event or -i): i for i, s in enumerate(steps) if i in rated}
    drawn = list(rated) if first == last else sorted({min(rated), *ends.values()})
    dotted = drawn if with_dots and len(drawn) <= _MOST_DOTS else []
    marks = [Mark(*points[index], "", steps[index]) for index in dotted]
    for index, (x, y) in points.items():
        step = steps[index]
        if step.corrected:
            marks.append(Mark(x, y, "corrected", step))
        if step.date and not step.event and index != drawn[0]:
            marks.append(Mark(x, y, "directive", step))
    room = math.inf
    for index, (x, y) in reversed(points.items()):
        if steps[index].honour:
            marks.append(Mark(x, y, "honour", steps[index], lettered=x <= room))
            room = x - _LABEL_ROOM if x <= room else room
    edges = [(xs[i], down(highs[i])) for i in drawn] + [(xs[i], down(lows[i])) for i in drawn[::-1]]
    return Plot(
        _path([points[index] for index in drawn]),
        _path(edges) if lows != highs else "",
        [(down(level), level) for level in levels],
        dates,
        marks,
    )


def _path(points: Sequence[tuple[float, float]]) -> str:
    return " ".join(f"{x:g},{y:g}" for x, y in points)


def sparkline(ratings: Sequence[int]) -> str:
    """Return the points of a small line, in a box of 100 by 20."""
    if len(ratings) < 2:
        return ""
    low, high = min(ratings), max(ratings)
    heights = (20 * (high - rating) / (high - low) if high > low else 10 for rating in ratings)
    return " ".join(f"{100 * n / (len(ratings) - 1):.0f},{y:.0f}" for n, y in enumerate(heights))


def _day(date: str) -> int:
    return datetime.date.fromisoformat(date).toordinal()


def _levels(low: Decimal, high: Decimal) -> list[Decimal]:
    """Return round values from at or below the one to at or above the other."""
    if low == high:
        high += 1
    least = (high - low) / 4
    unit = Decimal(1).scaleb(max(least.adjusted(), int(high.as_tuple().exponent)))
    gap = next(unit * times for times in (1, 2, 5, 10) if unit * times >= least)
    return [gap * n for n in range(math.floor(low / gap), math.ceil(high / gap) + 1)]


def _dates(first: int, last: int) -> list[tuple[int, str]]:
    """Return the starts of some years, or else of some months, or else the two days."""
    begin, end = map(datetime.date.fromordinal, (first, last))
    years = [datetime.date(year, 1, 1) for year in range(begin.year + 1, end.year + 1)]
    found = [(day.toordinal(), str(day.year)) for day in years]
    if len(found) < 2:
        months = range(begin.year * 12 + begin.month, end.year * 12 + end.month)
        starts = (datetime.date(month // 12, month % 12 + 1, 1) for month in months)
        found = [(day.toordinal(), str(day)[:7]) for day in starts]
    if len(found) < 2:
        return [(first, str(begin)), (last, str(end))]
    return found[:: math.ceil(len(found) / (_TICK_LETTERS // len(found[0][1])))]
