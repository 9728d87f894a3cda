"""Rating periods: the stretches of days whose games make one list."""

import calendar
import datetime
from functools import lru_cache
from typing import NamedTuple

DAY, WEEK, MONTH = "day", "week", "month"


class Period(NamedTuple):
    """A day, a week from Monday, or a calendar month."""

    first: str
    last: str
    number: int  # one more than that of the period before


@lru_cache(maxsize=1024)
def period_of(date: str, length: str) -> Period:
    """Return the period of this length in which an ISO date lies."""
    day = datetime.date.fromisoformat(date)
    if length == MONTH:
        _, days = calendar.monthrange(day.year, day.month)
        return Period(f"{date[:7]}-01", f"{date[:7]}-{days}", 12 * day.year + day.month)
    if length == WEEK:
        monday = days_after(date, -day.weekday())
        return Period(monday, days_after(monday, 6), (day.toordinal() - 1) // 7)
    return Period(date, date, day.toordinal())


def days_after(date: str, days: int) -> str:
    """Return the date so many days later, held within the calendar."""
    ordinal = datetime.date.fromisoformat(date).toordinal() + days
    return str(datetime.date.fromordinal(min(max(ordinal, 1), datetime.date.max.toordinal())))
