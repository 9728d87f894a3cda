"""The dates of a TRF report, which programs write in every order."""

import re
from collections.abc import Sequence
from contextlib import suppress

from ledger.readers.parsing.cells import BadCell, quoted
from ledger.readers.parsing.dates import Dates
from ledger.readers.records import Notice, Options, Reading, Unreadable

Field = tuple[int, str]
"""A line's number and its value."""

_ORDERS = ("ymd", "dmy", "mdy")
_ROUND_ORDERS = ("ymd", "ydm", "dmy", "mdy")
_THREE_NUMBERS = re.compile(r"([0-9]{1,4})[./-]([0-9]{1,2})[./-]([0-9]{1,4})")


def _date(text: str, order: str) -> str:
    """ "" unless the text is a whole date in that order."""
    if order == "ydm":
        text, order = _THREE_NUMBERS.sub(r"\1/\3/\2", text), "ymd"
    with suppress(BadCell):
        return Dates((), Options(date_order=order)).read(text).date
    return ""


def _years_on(date: str, years: int) -> str:
    """A bound to compare with; 29 February need not exist in it."""
    return f"{int(date[:4]) + years}{date[4:]}"


def _within(
    written: Sequence[str], first: str, last: str, orders: Sequence[str] = _ROUND_ORDERS
) -> list[str]:
    """The round dates in the first order that puts them all within the event; else none."""
    for order in orders:
        dates = [_date(text, order) for text in written]
        if all(date and first <= date <= last for date in dates):
            return dates
    return []


def _in_the_events_year(written: Sequence[str], first: str, last: str) -> list[str]:
    """The same for round dates whose month and day are right, and whose year is not."""
    days = [_date(text, "ymd")[4:] for text in written]
    dates = [(first if day >= first[4:] else last)[:4] + day for day in days]
    return dates if all(_date(date, "ymd") and first <= date <= last for date in dates) else []


def _period(
    start: Field, end: Field, written: Sequence[str], options: Options, reading: Reading
) -> tuple[str, str]:
    """The first and last day, in the order that the two and the round dates leave possible."""
    periods = {order: (_date(start[1], order), _date(end[1], order)) for order in _ORDERS}
    periods = {order: days for order, days in periods.items() if "" < days[0] <= days[1]}
    if options.date_order in periods:
        return periods[options.date_order]
    possible = set(periods.values())
    # A day taken for the year makes a weekend last a year or more.
    possible = {days for days in possible if days[1] < _years_on(days[0], 1)} or possible
    if written:
        possible = {days for days in possible if _within(written, *days)} or possible
        if len({first[:4] for first, _ in possible}) == 1:  # the standard's order decides the rest
            possible = {days for days in possible if _within(written, *days, ["ymd"])} or possible
    if len(possible) == 1:
        return possible.pop()
    dates = Dates([start[1], end[1]], options)
    try:
        first, last = (dates.read(text, line).date for line, text in (start, end))
    except BadCell as bad:
        raise Unreadable(str(bad), end[0] if _date(start[1], "dmy") else start[0], "date") from None
    if options.date in (first, last):
        return min(first, last), last
    if first > last:
        message = f"the event ends on {quoted(end[1])}, before {quoted(start[1])}: correct one"
        raise Unreadable(message, end[0], "date")
    reading.notices += dates.notices
    return first, last


def round_dates(
    start: Field, end: Field, calendar: Field, rounds: int, options: Options, reading: Reading
) -> list[str]:
    """The date of each round, from lines 042, 052 and 132. Raises Unreadable."""
    line, text = calendar
    written = re.sub(r"([./]) (?=[0-9])", r"\1", text).split()[:rounds]
    if len(written) < rounds:
        written = []
    if not (start[1] or end[1]) and (dates := _within(written, "1", "9")):
        return dates
    first, last = _period(
        start if start[1] else end, end if end[1] else start, written, options, reading
    )
    earliest = first if start[1] else _years_on(first, -1)
    latest = last if end[1] else _years_on(last, 1)
    if dates := _within(written, earliest, latest):
        return dates
    if dates := _in_the_events_year(written, first, last):
        message = f"round dates such as {quoted(written[0])} are read in the event's year"
        reading.notices.append(Notice(line, f"{message}, as {dates[0]}"))
        return dates
    if text:
        message = f"the round dates are incomplete or outside the event: all games are dated {last}"
        reading.notices.append(Notice(line, message))
    return [last] * rounds
