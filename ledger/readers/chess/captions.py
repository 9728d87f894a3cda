"""Find an event's name, days and speed of play in the rows above its table."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from ledger.readers.chess.fields import unnamed_event
from ledger.readers.chess.pages import is_vega
from ledger.readers.chess.rows import HEADING, PAGE_TEXT, PAGE_TITLE, PageRow, is_name
from ledger.readers.chess.time_controls import not_blitz, speed_in_words
from ledger.readers.parsing.cells import BadCell
from ledger.readers.parsing.dates import Dates, looks_like_date
from ledger.readers.records import EventRecord, Notice, Problem, Reading, Unreadable
from ledger.readers.source import Source
from projections.core.messages import Message

_DATE = re.compile(
    r"(?<![0-9./])(?:[0-9]{4}[./-][0-9]{1,2}[./-][0-9]{1,2}"
    r"|[0-9]{1,2}(?:\. ?[0-9]{1,2}\. ?|/[0-9]{1,2}/|-[0-9]{1,2}-)(?:[0-9]{4}|[0-9]{2})"
    r"|[0-9]{1,2}(?:\.|er|st|nd|rd|th)?[ -][^\W\d_]{3,10}\.?,?[ -][0-9]{4}(?![./-][0-9]{2}[./-])"
    r"|[^\W\d_]{3,10}\.? [0-9]{1,2}(?:st|nd|rd|th)?,? [0-9]{4})(?![0-9])"
)
_DATE_LABEL = re.compile(r"(dates?|datum|dato|data|fecha|termín|played)\b", re.IGNORECASE)
_ONLY_DATES = re.compile(r"\W*(?:(?:to|bis|au|til|do)\W*)?", re.IGNORECASE)
_PRINTED = re.compile(
    r"update|generated|printed|created|export|aktualiz|vytvořeno|mise à jour|oppdater|aktualis"
    r"|erstellt|actualiza|aggiorna|server ?(time|zeit)|\bsaved\b|\btoday\b",
    re.IGNORECASE,
)
_CLOCK_READING = re.compile(r"[0-9]:[0-9]{2}:(?!00)[0-9]{2}")
_ROUND_WORD = r"(?:round|rd|runde|ronde|ronda|runda|rodada|turno|tur|тур|kolo|kola)"
_ROUND = re.compile(
    rf"\b{_ROUND_WORD}[.:]? ?([0-9]{{1,3}})(?![0-9]|[./-][0-9])"
    rf"|(?<![0-9./-])([0-9]{{1,3}})(?:\.|st|nd|rd|th|e)? ?{_ROUND_WORD}\b",
    re.IGNORECASE,
)
_NUMBERED_DAY = re.compile(r"([0-9]{1,2})\. ?[^\W\d]\D{1,30}[0-9]{4}/[0-9]{2}/[0-9]{2}")
"""How Swiss-Manager heads a round, in whatever language: "8. Ronda el 2024/02/18"."""
_AFTER_ROUND = re.compile(
    r"\b(?:after|nach|après|después|após|dopo|po|etter|efter|после)\b", re.IGNORECASE
)
_NO_TITLE = re.compile(
    r"chess-results|https?:|^sep=|^#|^```|^\S[^:]{0,40} :|^(final |starting )?(rank(ing)? ?)?"
    r"(cross ?table|standings|rangliste|kreuztabelle|tabulka|grille am.ricaine|krysstabell)"
    r"($|:| (at|after|po|apr.s|nach|etter)\b)"
    r"|^(board )?(pairings?|paarungen|results|schedule|calendar)($|/| of\b)|history cards$"
    rf"|^{_ROUND_WORD}\.? ?[0-9]|^[0-9]+\. ?{_ROUND_WORD}\b",
    re.IGNORECASE,
)
_TIME_CONTROL = re.compile(r"(time control|rate of play|bedenkzeit|cadence|tempo)\b", re.IGNORECASE)
_LONGEST = 300


class Days(NamedTuple):
    """When an event or round was played. `last` is "" when there is a `problem`."""

    last: str
    first: str = ""
    guessed: bool = True
    problem: Problem | None = None
    possible: tuple[str, ...] = ()


class CaptionTitle(NamedTuple):
    name: str
    guessed: bool = True


class RoundHeading(NamedTuple):
    number: int  # 0 for none
    row: PageRow


def _text(row: PageRow) -> str:
    return " ".join(" ".join(row.filled())[:_LONGEST].split())


def _without_dates(text: str) -> str:
    return _DATE.sub(lambda date: "" if looks_like_date(date[0]) else date[0], text)


def heading(captions: Sequence[PageRow]) -> str:
    """Return the largest heading, else the first plain line, else the page's title; or ""."""
    for role in (HEADING, "", PAGE_TITLE):
        for row in sorted((row for row in captions if row.role == role), key=lambda row: row.level):
            text = _text(row)
            boilerplate = _NO_TITLE.search(text) or _PRINTED.search(text) or _DATE_LABEL.match(text)
            if len(row.filled()) < 4 and is_name(_without_dates(text)) and not boilerplate:
                return text
    return ""


def event_title(captions: Sequence[PageRow], source: Source) -> CaptionTitle:
    """Return the name that the officer gives, else the heading, else the file's name."""
    if given := source.options.fields.get("event"):
        return CaptionTitle(given, guessed=False)
    titles = [row for row in captions if row.role == PAGE_TITLE and row.filled()]
    if titles and is_vega(source):  # its headings name the place and the page
        return CaptionTitle(_text(titles[0]))
    return CaptionTitle(heading(captions) or unnamed_event(source))


def round_heading(captions: Sequence[PageRow]) -> RoundHeading:
    """Return the round that the nearest line above a table names, with that line."""
    for row in reversed(captions):
        # A page's menu has a label and links to all the rounds, or to the ranking after one.
        text = _text(row) if len(row.filled()) == 1 else ""
        if numbered := _NUMBERED_DAY.match(text):
            return RoundHeading(int(numbered[1]), row)
        is_menu = _AFTER_ROUND.search(text) and row.role != HEADING
        if len(rounds := _ROUND.findall(text)) == 1 and not is_menu:
            return RoundHeading(int("".join(rounds[0])), row)
    return RoundHeading(0, PageRow(0, []))


def stated_speed(captions: Sequence[PageRow]) -> str:
    texts = (text for text in map(_text, captions) if _TIME_CONTROL.match(text))
    return next(filter(None, map(speed_in_words, texts)), "")


def speed_notices(captions: Sequence[PageRow]) -> list[Notice]:
    """Say so if they state a time control that is not blitz."""
    slow = (row for row in captions if stated_speed([row]) not in ("", "blitz"))
    return [not_blitz([_text(row)], row.line) for row in islice(slow, 1)]


def dates_in(row: PageRow) -> list[str]:
    """Return the dates that a line holds, unless it tells when the page was made."""
    text = _text(row)
    if _PRINTED.search(text) or (_CLOCK_READING.search(text) and not _DATE_LABEL.match(text)):
        return []
    return [date for date in _DATE.findall(text) if looks_like_date(date)]


def event_days(captions: Sequence[PageRow], source: Source, reading: Reading) -> Days | None:
    """Return the days that the captions give; None if they give none.

    A line labelled as the date is taken first, then one that holds only dates, then the event's
    title. A date in any other line may be that of something else, so the officer's date beats it.
    """
    # A site shows today's date above its content, so its text counts only below a heading.
    start = next((at for at, row in enumerate(captions) if row.role == HEADING), None)
    content = [
        row
        for at, row in enumerate(captions)
        if (row.role != PAGE_TEXT if start is None else at >= start or row.role == PAGE_TITLE)
    ]
    title = heading(captions)
    labelled = [row for row in captions if _DATE_LABEL.match(_text(row))]
    bare = [row for row in content if _ONLY_DATES.fullmatch(_without_dates(_text(row)))]
    titles = [row for row in content if _text(row) == title]
    # An organiser's message stands above the title.
    below = content.index(titles[-1]) if titles and titles[-1].role == HEADING else 0
    others = [row for at, row in enumerate(content) if at >= below or row.role == PAGE_TITLE]
    for row in [*labelled, *bare, *titles, *([] if source.options.date else others)]:
        if written := dates_in(row):
            days = read_days(written, row.line, source, reading)
            stated = row in labelled or (row in bare and is_vega(source))
            return days._replace(guessed=not stated or days.first != days.last)
    return None


def read_days(written: Sequence[str], line: int, source: Source, reading: Reading) -> Days:
    """Read one date, or the two ends of a range, which the file states."""
    options = source.options
    dates = Dates(written, options, "dmy" if is_vega(source) else "")
    try:
        days = sorted(dates.read(text, line).date for text in written)
    except BadCell as bad:
        return Days("", problem=bad.at(line))
    except Unreadable as fault:
        ranges = set()
        for order in ("dmy", "mdy", "ymd"):
            with suppress(BadCell):
                ordered = Dates((), replace(options, date_order=order))
                ranges.add(tuple(ordered.read(text).date for text in written))
        ranges = {each for each in ranges if each[0] <= each[-1]}
        ranges = {each for each in ranges if options.date in each} or ranges
        if len(ranges) != 1:
            possible = tuple(sorted({each[-1] for each in ranges}))
            return Days("", problem=fault.problem, possible=possible)
        days = list(ranges.pop())
    reading.notices += dates.notices
    return Days(days[-1], days[0], guessed=False)


def undated(line: int, source: Source) -> Days:
    """Return the officer's date for a table that has none, or else the problem."""
    if source.options.date:
        return Days(source.options.date)
    message = Message(
        "undated-table", "the table does not say when it was played: pass {option:date}"
    )
    return Days("", problem=Problem(line, "date", message))


def describe(event: EventRecord, title: CaptionTitle, days: Days) -> None:
    """Note on an event how far its name and date can be believed."""
    event.date_problem, event.possible_dates = days.problem, days.possible
    if title.guessed:
        event.guessed.add("name")
    if days.guessed:
        event.guessed.add("date")
