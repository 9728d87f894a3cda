"""Read dates and times as people and spreadsheets write them."""

import datetime as dt
import re
import sys
from collections import defaultdict
from collections.abc import Iterable
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from ledger.readers.parsing.cells import BadCell, normalize_word, quoted
from ledger.readers.records import Notice, Options, Unreadable
from projections.core.messages import Message, one_of

_LANGUAGES = ("en", "cs", "fr", "nb", "de")  # of the names of months and weekdays
_ROMAN_MONTHS = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii")
_FILLERS = {"st", "nd", "rd", "th", "er", "of", "the", "le", "den", "dne", "kl", "at", "a"}

_CLOCK = (
    r"(?P<h>\d{1,2})(?::| ?h ?)(?P<m>\d\d)(?::(?P<s>\d\d)(?:[.,]\d+)?)?"
    r"\s?(?:(?P<half>[ap])\.?m\.?)?\s?(?:z|utc|gmt|ces?t)?(?:[+-]\d\d(?::?\d\d)?)?"
)
_TIME = re.compile(_CLOCK, re.IGNORECASE)
_TIME_AT_END = re.compile(rf"[t\s,]{_CLOCK}$", re.IGNORECASE)
_SERIAL = re.compile(r"([1-7]\d{4})([.,]\d+)?")
_SERIAL_DAY_ZERO = dt.date(1899, 12, 30)
_DAYS_TO_1904 = 1462
_REMEMBERED = 50_000
_YEARS = range(1800, 2200)
_LONGEST = 80


class Moment(NamedTuple):
    date: str  # ISO
    time: str  # HH:MM:SS, or ""


class Dates:
    """Reads the dates of one column, which together say whether the day or the month is first.

    `column` is gone through only if a date needs it, and only until the order is settled.
    `usual_order` is that of a format that has one. `from_1904` is for a workbook that counts its
    days from that year. Add `notices` to the reading at the end.
    """

    def __init__(
        self,
        column: Iterable[str],
        options: Options,
        usual_order: str = "",
        *,
        from_1904: bool = False,
    ) -> None:
        self._from_1904 = from_1904
        self.notices: list[Notice] = []
        self.order = ""  # in which dates that need one have been read
        self._column = iter(column)
        self._options = options
        self._usual_order = usual_order
        self._orders = {options.date_order} if options.date_order else {"dmy", "mdy", "ymd"}
        self._witness = ""
        self._known: dict[str, Moment] = {}

    def read(self, text: str, line: int = 0) -> Moment:
        """Raises BadCell for a bad date, and Unreadable when the column's order is in doubt."""
        if text not in self._known:
            day, time = _split_time(text)
            if self._from_1904 and _SERIAL.fullmatch(day):
                day = str(int(day) + _DAYS_TO_1904)
            if len(self._known) > _REMEMBERED:
                self._known.clear()
            self._known[text] = Moment(sys.intern(self._date(day, line)), time)
        return self._known[text]

    def _date(self, text: str, line: int) -> str:
        meanings = _meanings(text, year_first=self._options.date_order == "ymd")
        if meanings is None:
            if self._options.date:
                return self._options.date
            raise BadCell("date", _incomplete(text))
        if "" in meanings:
            return meanings[""]
        if not meanings:
            message = Message(
                "no-such-date", "date {text} does not exist: correct it", text=quoted(text)
            )
            raise BadCell("date", message)
        self._settle(text)
        dates = {order: date for order, date in meanings.items() if order in self._orders}
        if not dates:
            raise self._against_the_order(text, line)
        if len(set(dates.values())) > 1:
            self.order = self._assume(text, dates, line)
            return dates[self.order]
        if len(dates) == 1:
            (self.order,) = dates
        return next(iter(dates.values()))

    def _settle(self, text: str) -> None:
        seen: set[str] = set()
        while len(self._orders) > 1 and (cell := next(self._column, None)) is not None:
            if cell not in seen:
                if len(seen) < _REMEMBERED:
                    seen.add(cell[:_LONGEST])
                self._learn(cell)
        self._learn(text)

    def _learn(self, text: str) -> None:
        try:
            left = self._orders & set(_meanings(_split_time(text)[0]) or ())
        except BadCell:
            return
        if left and left != self._orders:
            self._orders, self._witness = left, text

    def _assume(self, text: str, dates: dict[str, str], line: int) -> str:
        if self._usual_order in dates:
            return self._usual_order
        if "." in text and "dmy" in dates:  # nobody who writes dots puts the month first
            if not self.notices:
                message = Message(
                    "day-first",
                    "dates such as {text} are read day first, as {date}; "
                    "if that is wrong, pass {option:date_order}",
                    text=quoted(text),
                    date=dates["dmy"],
                )
                self.notices.append(Notice(line, message))
            return "dmy"
        choices = (
            Message("date-order", "{option:date_order {order}} for {date}", order=order, date=date)
            for order, date in dates.items()
        )
        message = Message(
            "ambiguous-date",
            "date {text} is ambiguous, and no other date settles it: pass {choices}",
            text=quoted(text),
            choices=one_of(choices),
        )
        raise Unreadable(message, line, "date")

    def _against_the_order(self, text: str, line: int) -> Exception:
        if order := self._options.date_order:
            message = Message(
                "date-against-order",
                "date {text} does not exist with {option:date_order {order}}",
                text=quoted(text),
                order=order,
            )
            return BadCell("date", message)
        message = Message(
            "mixed-date-orders",
            "the dates {first} and {second} put day and month in different orders: "
            "correct one, or say which order is right with {option:date_order}",
            first=quoted(self._witness),
            second=quoted(text),
        )
        return Unreadable(message, line, "date")


def read_time(text: str) -> str:
    """Return the time of day in a cell as HH:MM:SS; "" for an empty cell. Raises BadCell."""
    if not text:
        return ""
    if re.fullmatch(r"0[.,]\d{3,20}|0[.,]5|0[.,]75", text):
        return _part_of_day(text[1:])
    spelled = re.sub(r"^(\d\d?)[.,](\d\d)\b", r"\1:\2", text)
    spelled = re.sub(r"^(\d\d?) ?(?:h|([ap]\.?m\.?))?$", r"\1:00\2", spelled, flags=re.IGNORECASE)
    if match := _TIME.fullmatch(spelled) or _TIME_AT_END.search(text[:_LONGEST]):
        return _clock(match)
    message = Message(
        "not-a-time", "time {text} is not a time of day: write it as 19:30", text=quoted(text)
    )
    raise BadCell("time", message)


def month_named(word: str) -> int:
    """Return the number of a month from its name or a short form; 0 for any other word."""
    word = normalize_word(word)
    return _months().get(word, 0)


@cache
def _months() -> dict[str, int]:
    """Return each name of a month, and each start of one that fits no other month."""
    from babel.dates import get_month_names

    names = {
        normalize_word(name): month
        for language in _LANGUAGES
        for width in ("wide", "abbreviated")
        for context in ("format", "stand-alone")
        for month, name in get_month_names(width, context, language).items()
    }
    starts = defaultdict(set)
    for name, month in names.items():
        for length in range(3, len(name)):
            starts[name[:length]].add(month)
    short = {start: months.pop() for start, months in starts.items() if len(months) == 1}
    return short | names | {numeral: month for month, numeral in enumerate(_ROMAN_MONTHS, 1)}


@cache
def _weekdays() -> frozenset[str]:
    """Return each name of a weekday, and each start of one."""
    from babel.dates import get_day_names

    names = (
        normalize_word(name)
        for language in _LANGUAGES
        for name in get_day_names("wide", locale=language).values()
    )
    return frozenset(name[:length] for name in names for length in range(1, len(name) + 1))


def looks_like_date(text: str) -> bool:
    """Whether the text is a whole date in some order."""
    try:
        return bool(_meanings(_split_time(text)[0]))
    except BadCell:
        return False


def _split_time(text: str) -> tuple[str, str]:
    if len(text) > _LONGEST:
        raise _not_a_date(text)
    time = ""
    if serial := _SERIAL.fullmatch(text):
        text, time = serial[1], _part_of_day(serial[2] or ".0")
    elif match := _TIME_AT_END.search(text):
        text, time = text[: match.start()].rstrip(" ,"), _clock(match)
    # A spreadsheet writes midnight where there is no time.
    return text, "" if time == "00:00:00" else time


def _clock(match: re.Match[str]) -> str:
    hour = int(match["h"])
    if match["half"] and hour <= 12:
        hour = hour % 12 + (12 if match["half"] in "pP" else 0)
    try:
        return sys.intern(dt.time(hour, int(match["m"]), int(match["s"] or 0)).isoformat())
    except ValueError:
        written = quoted(match[0].lstrip("Tt ,"))
        message = Message("no-such-time", "time {text} does not exist: correct it", text=written)
        raise BadCell("time", message) from None


def _part_of_day(fraction: str) -> str:
    seconds = min(round(Decimal(f"0.{fraction[1:]}") * 86400), 86399)
    return sys.intern(dt.time(seconds // 3600, seconds // 60 % 60, seconds % 60).isoformat())


def _meanings(text: str, *, year_first: bool = False) -> dict[str, str] | None:
    """Return the date that the text is in each order; under "" when the order is in no doubt.

    None when the date is missing or partial; empty when there is no such day.
    """
    if _SERIAL.fullmatch(text):
        return {"": (_SERIAL_DAY_ZERO + dt.timedelta(int(text))).isoformat()}
    if "?" in text or not text.strip("-–./0 "):
        return None
    if re.fullmatch(r"(19|20)\d{6}", text):
        return _existing({"": (text[:4], text[4:6], text[6:])})
    numbers, month = _parts(text)
    if len(numbers) + bool(month) < 3 or "00" in numbers[1:2]:
        return None
    if month:
        day, year = reversed(numbers) if len(numbers[0]) == 4 else numbers
        return _existing({"": (year, str(month), day)})
    a, b, c = numbers
    if len(a) == 4:
        return None if c == "00" else _existing({"": (a, b, c)})
    found = _existing({"dmy": (c, b, a), "mdy": (c, a, b)})
    # A short year comes first only between dashes, and never rescues a day such as 31-04-24.
    if year_first or ("-" in text and (found or int(a) > 31)):
        found |= _existing({"ymd": (a, b, c)})
    return found


def _parts(text: str) -> tuple[list[str], int]:
    """Return the numbers of a date, and the month if it is named."""
    numbers = re.findall(r"\d+", text)
    if not numbers:
        raise _not_a_date(text)
    words = [normalize_word(word) for word in re.findall(r"[^\W\d_]+", text)]
    # "mar. 5 mars": a short weekday can look like a month, and comes before it.
    months = [month for word in words if (month := month_named(word))]
    others = [word for word in words if not month_named(word) and word not in _FILLERS]
    if len(numbers) == 3 and months and words[0] == "mar":
        months = months[1:]
    if (
        any(word not in _weekdays() for word in others)
        or not 0 < len(numbers) + bool(months) <= 3
        or any(len(number) not in (1, 2, 4) for number in numbers)
        or len(months) > (2 if words[:1] == ["mar"] else 1)
    ):
        raise _not_a_date(text)
    return numbers, months[-1] if months else 0


def _existing(readings: dict[str, tuple[str, str, str]]) -> dict[str, str]:
    found = {}
    for order, (year, month, day) in readings.items():
        # Two digits are a year from 1969 to 2068, as in POSIX.
        full = int(year) + (0 if len(year) != 2 else 2000 if int(year) < 69 else 1900)
        try:
            if full in _YEARS:
                found[order] = dt.date(full, int(month), int(day)).isoformat()
        except ValueError:
            continue
    return found


def _not_a_date(text: str) -> BadCell:
    message = Message(
        "not-a-date", "{text} is not a date: write it as 2024-03-31", text=quoted(text)
    )
    return BadCell("date", message)


def _incomplete(text: str) -> Message:
    if not text:
        return Message("no-date", "there is no date: fill it in, or pass {option:date}")
    return Message(
        "partial-date",
        "date {text} is not a whole date: fill it in, or pass {option:date}",
        text=quoted(text),
    )
