"""Read FIDE's Tournament Report File: TRF06, TRF16, TRF26 and the dialects of pairing programs."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal

from ledger.readers.chess.cards import PENDING, UNREAD, Card, CardGame, CardMatcher
from ledger.readers.chess.fields import (
    FIDE,
    SYSTEM,
    add_problem,
    chess_id,
    outside_rating,
    unnamed_event,
)
from ledger.readers.chess.time_controls import not_blitz, read_clock, speed_in_words
from ledger.readers.chess.trf_dates import ROUND_WIDTH, ROUNDS_START, ReportLine, read_calendar
from ledger.readers.parsing import limits
from ledger.readers.parsing.cells import BadCell, clean, quoted
from ledger.readers.parsing.people import person
from ledger.readers.reader import Reader
from ledger.readers.records import EventRecord, Notice, Reading
from ledger.readers.source import Source
from ledger.text.wording import counted
from projections.core.history import BYE, FORFEIT, PLAYED, UNFINISHED, UNRATED
from projections.core.messages import Message

_PLAYER_LINE = re.compile(r"^001 [ 0-9]{3}[0-9] .{40}", re.MULTILINE)
_NUMBER = re.compile(r"001 +([0-9]{1,4})\b")
_NAME, _RATING, _ID = slice(14, 47), slice(48, 52), slice(57, 68)
_POINTS, _STANDING = slice(80, 84), slice(79, ROUNDS_START)
_IN_COLUMNS = re.compile(r" (?: *[0-9]+(?:[.,][0-9]+)? *| {4})(?<=^.{5}) [ 0-9]{4} {2}")
_ROUND = re.compile(r"( *[0-9]*)(?<=^.{4}) ([wb -]) (.) {2}")
_UNSCORED_BYE = re.compile(r"[ 0]{4} - *")
_ALLOCATED_BYE = re.compile(r"^(?:BBU|162 .*\bP|XXS .*\bPAB=) *(0\.5|0\.0|0)\b(?!\.)")

_WIN_POINTS = re.compile(r"^(?:BBW|162 .*\bW|XXS .*\b(?:WW|W)=) *([0-9]+(?:\.[0-9]+)?)")
_FIELDS = ("012", "042", "052", "062", "122", "132", "222")
_MEMORY_A_BYTE = 60
_LONGEST_LINE = 20_000

_GAMES = {
    **{code: (score, PLAYED) for code, score in {"1": "1", "=": "0.5", "½": "0.5"}.items()},
    "0": ("0", PLAYED),
    "+": ("1", FORFEIT),
    "-": ("0", FORFEIT),
    "w": ("1", UNRATED),
    "d": ("0.5", UNRATED),
    "l": ("0", UNRATED),
    "*": ("", UNFINISHED),
    "?": ("", PENDING),
    " ": ("", PENDING),
}
_BYES = {
    **dict.fromkeys("1+fuw", "1"),
    **dict.fromkeys("=½hd", "0.5"),
    **dict.fromkeys("0-zl* ", "0"),
}


@dataclass
class _Report:
    line: int = 1
    fields: dict[str, ReportLine] = field(default_factory=dict)
    players: list[ReportLine] = field(default_factory=list)
    byes: dict[str, str] = field(default_factory=_BYES.copy)
    usual_scoring: bool = True  # a win is worth 1

    def value(self, code: str) -> ReportLine:
        return self.fields.get(code, ReportLine(0, ""))


def _reports(source: Source) -> Iterator[_Report]:
    """Reports that were joined into one file each begin with their name."""
    report = _Report()
    for line, text in enumerate(source.open(), 1):
        text = text.lstrip("\ufeff").rstrip("\x1a\n").replace("\xa0", " ")
        code = text.lstrip()[:3]
        if len(text) > _LONGEST_LINE:
            limit = counted(_LONGEST_LINE, "character")
            raise limits.exceeded("this line", limit, "export the report again", line)
        if code == "012" and report.players and code in report.fields:
            yield report
            report = _Report(line)
        if code == "001":
            source.memory.spend(limits.MESSAGE_SIZE + len(text) * _MEMORY_A_BYTE, line)
            report.players.append(ReportLine(line, text.strip()))
        elif code in _FIELDS:
            source.memory.spend(limits.EVENT_SIZE + len(text), line)
            report.fields.setdefault(code, ReportLine(line, clean(text.lstrip()[3:]), text.strip()))
        elif code:
            if bye := _ALLOCATED_BYE.match(text[:200]):
                report.byes["u"] = bye[1].removesuffix(".0")
            if win := _WIN_POINTS.match(text[:200]):
                report.usual_scoring = Decimal(win[1]) == 1
    yield report


def _aligned(text: str, encoding: str) -> str:
    """Return the line with its fields in their columns, even if the name was padded by bytes."""
    composed = unicodedata.normalize("NFC", text)
    extra = len(text[: _NAME.stop].encode(encoding, "replace").removeprefix(b"\xef\xbb\xbf"))
    extra = min(extra - len(text[: _NAME.stop]), _NAME.stop - _NAME.start)
    candidates = [composed, text]
    for count in range(1, extra + 1):
        cut = _NAME.stop - count
        candidates.append(text[:cut] + " " * count + text[cut:])
    for candidate in candidates:
        if _IN_COLUMNS.fullmatch(candidate.ljust(ROUNDS_START)[_STANDING]) and (
            candidate[_NAME.stop : _RATING.start].isspace() or len(candidate) <= _NAME.stop
        ):
            return candidate
    message = Message(
        "trf-columns",
        "the fields of {text} are not in their columns (name 15-47, points 81-84, "
        "rounds from 92): mend the line, or export the report again",
        text=quoted(text),
    )
    raise BadCell("layout", message)


def _outcomes(text: str, byes: dict[str, str]) -> Iterator[CardGame]:
    for number, at in enumerate(range(ROUNDS_START, len(text), ROUND_WIDTH), 1):
        cell = text[at : at + ROUND_WIDTH].ljust(ROUND_WIDTH)
        match = _ROUND.fullmatch(cell.lower())
        opponent, code = (int(match[1].strip() or 0), match[3]) if match else (0, "")
        if match and opponent and code in _GAMES:
            yield CardGame(number, opponent, *_GAMES[code], cell.strip(), match[2].strip(" -"))
        elif opponent or code not in byes:
            yield CardGame(number, 0, "", UNREAD, cell.strip())
        elif byes[code] != "0":
            yield CardGame(number, 0, byes[code], BYE, cell.strip())


def _card(line: int, text: str, report: _Report, encoding: str) -> Card:
    number = _NUMBER.match(text)
    if not number or not int(number[1]):
        message = Message(
            "trf-no-number", "{text} has no player number in columns 5-8: add it", text=quoted(text)
        )
        raise BadCell("layout", message)
    text = _aligned(text, encoding)
    who = person(clean(text[_NAME]), chess_id(text[_ID].strip(), FIDE))
    if who is None:
        message = Message(
            "trf-no-name",
            "player number {number} has no name: add it in columns 15-47",
            number=int(number[1]),
        )
        raise BadCell("player", message)
    points = text[_POINTS].strip().replace(",", ".")
    outcomes = list(_outcomes(text, report.byes))
    rating = outside_rating(text[_RATING].strip())
    cells = (text[at : at + ROUND_WIDTH] for at in range(ROUNDS_START, len(text), ROUND_WIDTH))
    unscored = sum(bool(_UNSCORED_BYE.fullmatch(cell)) for cell in cells)
    total = Decimal(points) if points else None
    return Card(int(number[1]), line, who, rating, total, outcomes, unscored)


def _read_report(report: _Report, source: Source, reading: Reading) -> None:
    cards: list[Card] = []
    lost: set[int] = set()
    for player in report.players:
        try:
            cards.append(_card(player.line, player.value, report, source.encoding))
        except BadCell as bad:
            add_problem(reading, bad.at(player.line))
            lost.update(map(int, _NUMBER.findall(player.value[:20])))
    stated = report.value("062")
    count = re.match("[0-9]{1,9}", stated.value)
    if count and int(count[0]) not in (0, len(report.players)):
        message = Message(
            "trf-player-count",
            "the report states {stated} players and lists {listed}",
            stated=int(count[0]),
            listed=len(report.players),
        )
        reading.notices.append(Notice(stated.line, message))
    rounds = max((outcome.round for card in cards for outcome in card.outcomes), default=0)
    if not rounds:
        message = Message("trf-no-games", "the report holds no games")
        reading.notices.append(Notice(report.line, message))
        return
    start, end, days = map(report.value, ("042", "052", "132"))
    calendar = read_calendar(start, end, days, rounds, source.options, reading)
    matcher = CardMatcher(cards, lost, reading)
    before = len(reading.problems) + len(reading.notices)
    if games := matcher.games(calendar.dates, source.options):
        name = " ".join(report.value("012").value.split())
        event = EventRecord(name or unnamed_event(source), games, line=report.line)
        if not name and "event" not in source.options.fields:
            event.guessed.add("name")
        event.guessed |= calendar.guessed
        event.possible_dates = calendar.possible
        event.date_problem, event.speed = calendar.problem, _speed(report, reading)
        if report.usual_scoring:
            matcher.check_totals()
        reading.events.append(event)
    source.memory.spend(
        (len(reading.problems) + len(reading.notices) - before) * limits.MESSAGE_SIZE
    )


def _speed(report: _Report, reading: Reading) -> str:
    """Return the speed that the coded time control gives, or else the one in words."""
    control = report.value("222")
    if clock := read_clock(control.value):
        speed = clock.speed()
    else:
        control = report.value("122")
        speed = speed_in_words(control.value)
    if speed not in ("", "blitz"):
        reading.notices.append(not_blitz([control.value], control.line))
    return speed


def recognise(source: Source) -> bool:
    if "001 " not in source.head and "012 " not in source.head:
        return False
    return bool(_PLAYER_LINE.search(source.head)) or all(
        re.search(f"^{code} ", source.head, re.MULTILINE) for code in ("012", "042", "062")
    )


def read(source: Source) -> Reading:
    reading = Reading(SYSTEM)
    for report in _reports(source):
        _read_report(report, source, reading)
    reading.problems.sort()
    return reading


READER = Reader("trf", "chess: FIDE's Tournament Report File (06, 16, 26)", recognise, read)
