"""FIDE's Tournament Report File: TRF06, TRF16, TRF26 and the dialects of pairing programs."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal

from ledger.readers.chess.cards import PENDING, UNREAD, Card, Entry, Pairing
from ledger.readers.chess.fields import FIDE, SYSTEM, chess_id, outside_rating, unnamed_event
from ledger.readers.chess.trf_dates import Field, round_dates
from ledger.readers.parsing.cells import BadCell, clean, quoted
from ledger.readers.parsing.people import person
from ledger.readers.reader import Reader
from ledger.readers.records import EventRecord, Notice, Reading
from ledger.readers.source import Source
from projections.core.history import BYE, FORFEIT, PLAYED, UNFINISHED, UNRATED

_PLAYER_LINE = re.compile(r"^001 [ 0-9]{3}[0-9] .{40}", re.MULTILINE)
_NUMBER = re.compile(r"001 +([0-9]{1,4})\b")
_NAME, _RATING, _ID = slice(14, 47), slice(48, 52), slice(57, 68)
_POINTS, _STANDING, _ROUNDS = slice(80, 84), slice(79, 91), 91
_IN_COLUMNS = re.compile(r" (?: *[0-9]+(?:[.,][0-9]+)? *| {4})(?<=^.{5}) [ 0-9]{4} {2}")
_ROUND = re.compile(r"( *[0-9]*)(?<=^.{4}) ([wb -]) (.) {2}")
_ALLOCATED_BYE = re.compile(r"^(?:BBU|162 .*\bP|XXS .*\bPAB=) *(0\.5|0\.0|0)\b(?!\.)")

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
    fields: dict[str, Field] = field(default_factory=dict)
    players: list[Field] = field(default_factory=list)
    byes: dict[str, str] = field(default_factory=_BYES.copy)

    def value(self, code: str) -> Field:
        return self.fields.get(code, (0, ""))


def _reports(source: Source) -> Iterator[_Report]:
    """Reports that were joined into one file each begin with their name."""
    report = _Report()
    for line, text in enumerate(source.open(), 1):
        text = text.lstrip("\ufeff").rstrip("\x1a\n").replace("\xa0", " ")
        code = text.lstrip()[:3]
        if code == "012" and report.players and code in report.fields:
            yield report
            report = _Report(line)
        if code == "001":
            report.players.append((line, text.strip()))
        elif bye := _ALLOCATED_BYE.match(text[:200]):
            report.byes["u"] = bye[1].removesuffix(".0")
        else:
            report.fields.setdefault(code, (line, clean(text.lstrip()[3:])))
    yield report


def _aligned(text: str, encoding: str) -> str:
    """The line with its fields in their columns, though a program padded the name by bytes."""
    composed = unicodedata.normalize("NFC", text)
    extra = len(text[: _NAME.stop].encode(encoding, "replace").removeprefix(b"\xef\xbb\xbf"))
    extra = min(extra - len(text[: _NAME.stop]), _NAME.stop - _NAME.start)
    candidates = [composed, text]
    for count in range(1, extra + 1):
        cut = _NAME.stop - count
        candidates.append(text[:cut] + " " * count + text[cut:])
    for candidate in candidates:
        if _IN_COLUMNS.fullmatch(candidate.ljust(_ROUNDS)[_STANDING]) and (
            candidate[_NAME.stop : _RATING.start].isspace() or len(candidate) <= _NAME.stop
        ):
            return candidate
    message = (
        f"the fields of {quoted(text)} are not in their columns (name 15-47, points 81-84, "
        "rounds from 92): mend the line, or export the report again"
    )
    raise BadCell("layout", message)


def _entries(text: str, byes: dict[str, str]) -> Iterator[Entry]:
    for number, at in enumerate(range(_ROUNDS, len(text), 10), 1):
        cell = text[at : at + 10].ljust(10)
        match = _ROUND.fullmatch(cell.lower())
        opponent, code = (int(match[1].strip() or 0), match[3]) if match else (0, "")
        if match and opponent and code in _GAMES:
            yield Entry(number, opponent, *_GAMES[code], cell.strip(), match[2].strip(" -"))
        elif opponent or code not in byes:
            yield Entry(number, 0, "", UNREAD, cell.strip())
        elif byes[code] != "0":
            yield Entry(number, 0, byes[code], BYE, cell.strip())


def _card(line: int, text: str, report: _Report, encoding: str) -> Card:
    number = _NUMBER.match(text)
    if not number or not int(number[1]):
        raise BadCell("layout", f"{quoted(text)} has no player number in columns 5-8: add it")
    text = _aligned(text, encoding)
    who = person(clean(text[_NAME]), chess_id(text[_ID].strip(), FIDE))
    if who is None:
        raise BadCell("player", f"player number {number[1]} has no name: add it in columns 15-47")
    points = text[_POINTS].strip().replace(",", ".")
    entries = list(_entries(text, report.byes))
    rating = outside_rating(text[_RATING].strip())
    return Card(int(number[1]), line, who, rating, Decimal(points) if points else None, entries)


def _read_report(report: _Report, source: Source, reading: Reading) -> None:
    cards: list[Card] = []
    lost: set[int] = set()
    for line, text in report.players:
        try:
            cards.append(_card(line, text, report, source.encoding))
        except BadCell as bad:
            reading.problems.append(bad.at(line))
            lost.update(map(int, _NUMBER.findall(text[:20])))
    line, stated = report.value("062")
    if (count := re.match("[0-9]{1,9}", stated)) and int(count[0]) not in (0, len(report.players)):
        message = f"the report states {int(count[0])} players and lists {len(report.players)}"
        reading.notices.append(Notice(line, message))
    rounds = max((entry.round for card in cards for entry in card.entries), default=0)
    if not rounds:
        reading.notices.append(Notice(report.line, "the report holds no games"))
        return
    start, end, calendar = map(report.value, ("042", "052", "132"))
    dates = round_dates(start, end, calendar, rounds, source.options, reading)
    if games := Pairing(cards, lost, reading).games(dates, source.options):
        name = " ".join(report.value("012")[1].split()) or unnamed_event(source)
        reading.events.append(EventRecord(name, games, line=report.line))


def recognise(source: Source) -> bool:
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
