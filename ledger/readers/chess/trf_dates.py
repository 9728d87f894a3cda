"""Read the dates of a TRF report, which programs write in every order."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from ledger.readers.parsing.cells import BadCell, quoted
from ledger.readers.parsing.dates import Dates
from ledger.readers.records import Notice, Options, Problem, Reading, Unreadable
from projections.core.messages import Message

ROUNDS_START, ROUND_WIDTH = 91, 10

_ORDERS = ("ymd", "dmy", "mdy")
_ROUND_ORDERS = ("ymd", "ydm", "dmy", "mdy")
_THREE_NUMBERS = re.compile(r"([0-9]{1,4})[./-]([0-9]{1,2})[./-]([0-9]{1,4})")


class ReportLine(NamedTuple):
    """A line of a report."""

    line: int
    value: str
    whole: str = ""  # with its code, and so with the value in its columns


class Calendar(NamedTuple):
    dates: list[str]  # of each round; "" when there is a problem
    problem: Problem | None = None
    possible: tuple[str, ...] = ()
    guessed: frozenset[str] = frozenset()  # as in `EventRecord.guessed`


class _Period(NamedTuple):
    first: str
    last: str


def _date(text: str, order: str) -> str:
    """Return the date that the text is in that order; "" if it is none."""
    if order == "ydm":
        text, order = _THREE_NUMBERS.sub(r"\1/\3/\2", text), "ymd"
    with suppress(BadCell):
        return Dates((), Options(date_order=order)).read(text).date
    return ""


def _years_on(date: str, years: int) -> str:
    """Return a bound to compare with; 29 February need not exist in it."""
    return f"{int(date[:4]) + years}{date[4:]}"


def _within(
    written: Sequence[str], first: str, last: str, orders: Sequence[str] = _ROUND_ORDERS
) -> list[str]:
    """Return the round dates in the first order that puts them all within the event; else none."""
    for order in orders:
        dates = [_date(text, order) for text in written]
        if all(date and first <= date <= last for date in dates):
            return dates
    return []


def _in_the_events_year(written: Sequence[str], first: str, last: str) -> list[str]:
    """Return the same for round dates whose month and day are right, and whose year is not."""
    days = [_date(text, "ymd")[4:] for text in written]
    dates = [(first if day >= first[4:] else last)[:4] + day for day in days]
    return dates if all(_date(date, "ymd") and first <= date <= last for date in dates) else []


def _periods(
    start: ReportLine, end: ReportLine, written: Sequence[str], options: Options
) -> set[_Period]:
    """Return the first and last day, in each order that they and the round dates leave possible."""
    periods = {o: _Period(_date(start.value, o), _date(end.value, o)) for o in _ORDERS}
    periods = {order: days for order, days in periods.items() if "" < days.first <= days.last}
    if options.date_order in periods:
        return {periods[options.date_order]}
    possible = set(periods.values())
    # A day taken for the year makes a weekend last a year or more.
    possible = {days for days in possible if days.last < _years_on(days.first, 1)} or possible
    if written:
        possible = {days for days in possible if _within(written, *days)} or possible
        if len({first[:4] for first, _ in possible}) == 1:  # the standard's order decides the rest
            possible = {days for days in possible if _within(written, *days, ["ymd"])} or possible
    return possible


def _as_written(start: ReportLine, end: ReportLine, options: Options, reading: Reading) -> _Period:
    """Read the two days as any other dates are read. Raises Unreadable."""
    dates = Dates([start.value, end.value], options)
    try:
        first, last = (dates.read(each.value, each.line).date for each in (start, end))
    except BadCell as bad:
        line = end.line if _date(start.value, "dmy") else start.line
        raise Unreadable(bad.message, line, "date") from None
    if options.date in (first, last):
        return _Period(min(first, last), last)
    if first > last:
        message = Message(
            "ends-before-start",
            "the event ends on {end}, before {start}: correct one",
            end=quoted(end.value),
            start=quoted(start.value),
        )
        raise Unreadable(message, end.line, "date")
    reading.notices += dates.notices
    return _Period(first, last)


def _by_round(days: ReportLine, rounds: int) -> dict[int, str]:
    """Return the dates of line 132 as written. Where some are blank, their columns tell which."""
    written = re.sub(r"([./]) (?=[0-9])", r"\1", days.value).split()
    if len(written) >= rounds:
        return dict(enumerate(written[:rounds], 1))
    starts = range(ROUNDS_START - 1, len(days.whole), ROUND_WIDTH)
    cells = {n: days.whole[at : at + ROUND_WIDTH].strip() for n, at in enumerate(starts, 1)}
    in_columns = {number: cell for number, cell in cells.items() if cell}
    return in_columns if list(in_columns.values()) == written else {}


def read_calendar(
    start: ReportLine,
    end: ReportLine,
    days: ReportLine,
    rounds: int,
    options: Options,
    reading: Reading,
) -> Calendar:
    """Return the date of each round, from lines 042, 052 and 132."""
    by_round = _by_round(days, rounds)
    written = list(by_round.values())
    if not (start.value or end.value) and (dates := _within(written, "1", "9")):
        known = dict(zip(by_round, dates, strict=True))
        return Calendar(_filled(known, rounds, _Period(dates[0], dates[-1]), days, reading))
    ends = start if start.value else end, end if end.value else start
    periods = _periods(*ends, written, options)
    try:
        period = periods.pop() if len(periods) == 1 else _as_written(*ends, options, reading)
    except Unreadable as fault:
        return Calendar([""], fault.problem, tuple(sorted({each.last for each in periods})))
    first, last = period
    earliest = first if start.value else _years_on(first, -1)
    dates = _within(written, earliest, last if end.value else _years_on(last, 1))
    if not dates and (dates := _in_the_events_year(written, first, last)):
        message = Message(
            "round-dates-year",
            "round dates such as {text} are read in the event's year, as {date}",
            text=quoted(written[0]),
            date=dates[0],
        )
        reading.notices.append(Notice(days.line, message))
    if not dates and days.value:
        message = Message(
            "round-dates-unused",
            "the round dates are incomplete or outside the event: all games are dated {date}",
            date=last,
        )
        reading.notices.append(Notice(days.line, message))
    known = dict(zip(by_round, dates, strict=False))
    if known:
        return Calendar(_filled(known, rounds, period, days, reading))
    return Calendar([last], guessed=frozenset({"days"} if first == last else {"date", "days"}))


def _filled(
    known: dict[int, str], rounds: int, period: _Period, days: ReportLine, reading: Reading
) -> list[str]:
    """Date a blank round like the one before it, and blank rounds at the end on the last day."""
    dates, date, last_known = [], min(period.first, *known.values()), max(known)
    for number in range(1, rounds + 1):
        date = known.get(number, date if number < last_known else max(date, period.last))
        dates.append(date)
    if blank := [number for number in range(1, rounds + 1) if number not in known]:
        message = Message(
            "round-undated",
            "not every round has a date: round {round} is dated {date}",
            round=blank[0],
            date=dates[blank[0] - 1],
        )
        reading.notices.append(Notice(days.line, message))
    return dates
