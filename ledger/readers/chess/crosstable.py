"""Chess crosstables, round robin or Swiss: as text, a spreadsheet or a saved web page."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from ledger.readers.chess import pgn, trf
from ledger.readers.chess.captions import event_name, written_dates
from ledger.readers.chess.cards import Pairing
from ledger.readers.chess.crosstables import Crosstable, Found, find_crosstables
from ledger.readers.chess.fields import SYSTEM, unnamed_event
from ledger.readers.chess.lines import Line, aligned, ragged
from ledger.readers.chess.pages import is_page, page_lines
from ledger.readers.parsing.cells import BadCell
from ledger.readers.parsing.dates import Dates
from ledger.readers.reader import Reader
from ledger.readers.records import EventRecord, GameRecord, Notice, Reading, Unreadable
from ledger.readers.source import Source

_ROWS_TO_RECOGNISE = 2000
_GAME_CELL = re.compile(
    r"(?<![\w:.,])(?:[0-9]+ ?[wbsnhč] ?[10½=+–-]|[0-9]+:[WDL10½=+-]|[WDL] *[0-9]+"
    r"|[+=] ?[wbsh]?[0-9]+[BN]?)(?![\w:])",
    re.IGNORECASE,
)
_DIAGONAL_OR_HALF = re.compile(r"[*½×■●\\]|(?<!\w)[xX]+(?!\w)|(?:\W{1,9}[10]\b){2}")
_VEGA_NAME_LENGTH = 20


def _layouts(source: Source, rows: int | None) -> Iterator[list[Line]]:
    if is_page(source.head):
        yield page_lines(source.text)
        return
    with suppress(Unreadable):  # a stray quotation mark in text that is not CSV
        yield [Line(*row) for row in islice(source.rows, rows)]
    if not source.is_sheet:
        lines = [(n, text.rstrip("\n")) for n, text in enumerate(islice(source.open(), rows), 1)]
        yield aligned(lines)
        yield ragged(lines)


def _search(source: Source, rows: int | None = None) -> Found:
    """In the layout by which most results are confirmed."""
    layouts = map(find_crosstables, _layouts(source, rows))
    return max(layouts, key=Found.confirmed, default=Found([], []))


def recognise(source: Source) -> bool:
    """Only a table whose rows confirm each other's results is taken for a crosstable."""
    if pgn.recognise(source) or trf.recognise(source):
        return False
    if is_page(source.head):
        return bool(_search(source).tables)
    top = ["\t".join(cells)[:2000] for _, cells in source.top]
    if sum(len(_GAME_CELL.findall(text)) > 1 for text in top) > 1:
        return bool(_search(source, _ROWS_TO_RECOGNISE).tables)
    may_be_grid = sum(bool(_DIAGONAL_OR_HALF.search(text)) for text in top) > 1
    return may_be_grid and bool(_search(source, source.top[-1][0] + 50).tables)


def _date(table: Crosstable, earlier: str, source: Source, reading: Reading) -> str:
    """The event's last day. A later table of a file may share the date of the one before."""
    line, written = written_dates(table.block.captions)
    if not written:
        if earlier or source.options.date:
            return earlier or source.options.date
        message = "the crosstable does not say when it was played: pass --date"
        raise Unreadable(message, table.block.rows[0].line, "date")
    dates = Dates(written, source.options)
    try:
        last = max(dates.read(text, line).date for text in written)
    except BadCell as bad:
        raise Unreadable(str(bad), line, "date") from None
    reading.notices += dates.notices
    return last


def _essence(games: list[GameRecord]) -> tuple[str, ...]:
    """What a table by final rank shares with the same one by starting number."""
    sides = (
        (game.date, (game.player1, game.score1), (game.player2, game.score2)) for game in games
    )
    return tuple(sorted(str((date, sorted(map(str, both)))) for date, *both in sides))


def read(source: Source) -> Reading:
    reading = Reading(SYSTEM)
    names: Counter[str] = Counter()
    date = ""
    seen: dict[tuple[str, ...], int] = {}
    found = _search(source)
    for line in found.others:
        message = "this table is left out: it is no crosstable whose rows agree with each other"
        reading.notices.append(Notice(line, message))
    for table in found.tables:
        line = table.block.rows[0].line
        date = _date(table, date, source, reading)
        reading.problems += table.problems
        pairing = Pairing(table.cards, table.lost, reading, has_rounds=table.has_rounds)
        games = pairing.games([date], source.options)
        if (first := seen.setdefault(_essence(games), line)) != line:
            message = f"this table is left out: it has the same games as the one on line {first}"
            reading.notices.append(Notice(line, message))
            continue
        name = event_name(table.block.captions) or unnamed_event(source)
        names[name] += 1
        title = name if names[name] == 1 else f"{name} ({names[name]})"
        reading.events.append(EventRecord(title, games, line=line))
    if "vegachess" in source.head:
        message = (
            f"Vega cuts names to {_VEGA_NAME_LENGTH} letters, so some players may be taken for "
            "new ones: its PGN or TRF has the names whole"
        )
        reading.notices.append(Notice(0, message))
    reading.problems.sort()
    return reading


READER = Reader(
    "crosstable",
    "chess: a round-robin grid or Swiss table (text, sheet, web page)",
    recognise,
    read,
)
