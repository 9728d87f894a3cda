"""Dates that are possible, and probably wrong."""

import datetime
from collections import Counter
from collections.abc import Iterator, Sequence

from ledger.readers.records import Notice
from ledger.text.wording import counted
from projections.core.history import Event
from projections.core.timeline import days_of

_FAR = 15
"""Years between a date and the nearest other year of its file."""


def odd_dates(events: Sequence[Event]) -> Iterator[Notice]:
    lines: dict[str, int] = {}
    rows: Counter[str] = Counter()
    for event in events:
        for date in days_of(event):
            records = event.days.get(date) or event.rows
            lines.setdefault(date, records[0].line)
            rows[date] += len(records)
    # A day's grace, for a file from another time zone.
    tomorrow = str(datetime.date.today() + datetime.timedelta(days=1))
    years: Counter[int] = Counter()
    for date, count in rows.items():
        years[int(date[:4])] += count
    for date, line in lines.items():
        year = int(date[:4])
        gap = min((abs(year - other) for other in years if other != year), default=0)
        what = f"{date} ({counted(rows[date], 'row')})"
        if date > tomorrow:
            yield Notice(line, f"{what} is in the future")
        elif gap >= _FAR and 2 * years[year] <= rows.total():
            yield Notice(line, f"{what} is {gap} years from the file's other dates")
