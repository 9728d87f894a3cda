"""Read a page that holds no results, but says when the tournament of its folder was played."""

import re

from ledger.readers.chess.captions import dates_in, describe, event_title, read_days
from ledger.readers.chess.pages import is_page, page_rows
from ledger.readers.records import EventRecord, Reading
from ledger.readers.source import Source

_LABEL = r"date (?:begin|end)|(?:start|end) date"
_LABEL_IN_PAGE = re.compile(rf">\s*(?:{_LABEL})\b", re.IGNORECASE)
_LABELLED = re.compile(_LABEL, re.IGNORECASE)


def tournament_summary(source: Source) -> EventRecord | None:
    """Return an event with a name and days, and no games. Raises Unreadable."""
    if not (_LABEL_IN_PAGE.search(source.head) and is_page(source)):
        return None
    rows = page_rows(source)
    dated = [row for row in rows if _LABELLED.match(row.cell(0)) and dates_in(row)]
    if len(dated) not in (1, 2):  # more are a calendar of several events
        return None
    written = [date for row in dated for date in dates_in(row)]
    days = read_days(written, dated[0].line, source, Reading())
    if days.problem:
        return None
    title = event_title(rows, source)
    event = EventRecord(title.name, date=days.last, first_day=days.first, line=dated[0].line)
    describe(event, title, days)
    return event
