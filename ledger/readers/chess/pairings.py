"""Read the pairings of one round or several: a saved web page, or Swiss-Manager's export of it."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from ledger.readers.chess import pgn
from ledger.readers.chess.captions import (
    CaptionTitle,
    Days,
    dates_in,
    describe,
    event_days,
    event_title,
    heading,
    read_days,
    round_heading,
    speed_notices,
    stated_speed,
    undated,
)
from ledger.readers.chess.fields import FIDE, SYSTEM, add_problem, chess_id, details, outside_rating
from ledger.readers.chess.names import NameCell, read_names
from ledger.readers.chess.notations import grid_total, two_games_notice
from ledger.readers.chess.pages import is_page, is_vega, may_hold, page_rows, row_texts
from ledger.readers.chess.pairing_tables import (
    Header,
    PairingTable,
    find_pairing_tables,
    read_header,
)
from ledger.readers.chess.rows import HEADING, PageRow, is_name, meaning, number_in
from ledger.readers.chess.text_layouts import delimited
from ledger.readers.chess.unused import looks_like_game, unused_lines
from ledger.readers.parsing.cells import BadCell, quoted
from ledger.readers.parsing.dates import Dates
from ledger.readers.parsing.game_results import GameResult, is_bye, read_result
from ledger.readers.parsing.people import person
from ledger.readers.reader import Reader
from ledger.readers.records import GameRecord, Person, Reading
from ledger.readers.source import Source
from ledger.readers.tables.grouping import Heading, group_events
from projections.core.history import BYE, FORFEIT, PLAYED
from projections.core.messages import Message

_NOT_YET = re.compile(r"[.…\s]*")
_VEGA_SIGN = re.compile('class="result"|>Result')
_VEGA_SUMMARY = re.compile(r"<h[1-6][^<>]*>\s*Summary by")
"""These pages repeat boards of the latest round under each federation, and do not name it."""
_SIDES = "12"


class _Side(NamedTuple):
    person: Person
    rating: str


class _Setting(NamedTuple):
    """What the lines above a table say of its games."""

    title: CaptionTitle
    days: Days
    round: int
    speed: str
    has_colours: bool


class _Boards:
    """Turns the rows of a file's pairing tables into events."""

    def __init__(self, tables: Sequence[PairingTable], source: Source) -> None:
        self._tables = tables
        self._source = source
        self._reading = Reading(SYSTEM)
        names = dict.fromkeys(cell for side in _SIDES for cell in self._column(f"player{side}"))
        self._names = read_names((n for n in names if not is_bye(n)), clubs=not is_vega(source))
        self._dates = Dates(filter(None, self._column("date")), source.options)
        self._double = _is_double_round(self._column("result"))

    def read(self) -> Reading:
        reading = self._reading
        days: dict[Heading, list[GameRecord]] = defaultdict(list)
        settings: dict[tuple[str, str], _Setting] = {}
        for table, setting in zip(self._tables, self._settings(), strict=True):
            taken = {at: column for column, at in table.header.columns.items()}
            for at, title in enumerate(table.header.row.cells):
                if title and table.header.has_colours:
                    again = f"{title} (2)" if title in table.header.row.cells[:at] else title
                    reading.columns[again] = taken.get(at, "")
            for row in table.rows:
                cells = {column: row.cell(at) for column, at in table.header.columns.items()}
                own = setting
                try:
                    if cells.get("date"):
                        own = own._replace(days=self._day(cells["date"], row))
                    if cells.get("event"):
                        own = own._replace(title=CaptionTitle(cells["event"], guessed=False))
                    if games := self._games(row, table, own):
                        days[Heading(own.title.name, "", own.days.last)] += games
                        settings.setdefault((own.title.name.casefold(), own.days.last), own)
                except BadCell as bad:
                    add_problem(reading, bad.at(row.line))
        reading.events = group_events(days)
        for event in reading.events:
            event.games.sort(key=lambda game: game.round)
            setting = settings[event.name.casefold(), event.games[0].date]
            describe(event, setting.title, setting.days)
            event.speed = setting.speed
            if not setting.has_colours:
                event.guessed.add("sides")
            if self._double:
                event.guessed.add("results")
                reading.notices.append(two_games_notice(event.line))
        reading.notices += self._dates.notices
        return reading

    def _day(self, text: str, row: PageRow) -> Days:
        return Days(self._dates.read(text, row.line).date, guessed=False)

    def _column(self, name: str) -> list[str]:
        return [row.cell(t.header.columns.get(name)) for t in self._tables for row in t.rows]

    def _settings(self) -> list[_Setting]:
        """Return one for each table. A table keeps what its own captions do not change."""
        source, reading = self._source, self._reading
        first = self._tables[0]
        title, speed = event_title(first.captions, source), stated_speed(first.captions)
        reading.notices += speed_notices(first.captions)
        schedule = {row.number(): row for row in first.captions if len(row.cells) > 1}
        whole = days = undated(first.header.row.line, source)
        number = 0
        settings = []
        for table in self._tables:
            above = round_heading(table.captions)
            captions = [row for row in table.captions if row is not above.row]
            if table is not first:
                captions = [row for row in captions if row.role == HEADING]
                if title.guessed and not is_vega(source) and (name := heading(captions)):
                    title, number = CaptionTitle(name), 0
            if found := event_days(captions, source, reading):
                whole = days = found
            if above.number:
                number, days = above.number, whole
                dating = above.row if dates_in(above.row) else schedule.get(number, above.row)
                if written := dates_in(dating):
                    days = read_days(written, dating.line, source, reading)
            settings.append(_Setting(title, days, number, speed, table.header.has_colours))
        return settings

    def _games(self, row: PageRow, table: PairingTable, setting: _Setting) -> list[GameRecord]:
        """Return the games of a board: none for an absence or a game that is on. Raises BadCell."""
        columns = table.header.columns
        written = row.cell(columns["result"])
        white, black = (self._side(row, table, side) for side in _SIDES)
        if _is_unpaired(row, table.header):
            black = None
        result = (
            None if _NOT_YET.fullmatch(written) else _result(written, bye=not (white and black))
        )
        if result is None:
            self._reading.pending += bool(white and black)
            return []
        if not result.one_sided and not all(row.cell(columns[f"player{side}"]) for side in _SIDES):
            message = Message(
                "board-lacks-player",
                "the result {result} has only one player: fill in the other, or write BYE",
                result=quoted(written),
            )
            raise BadCell("player", message)
        if white is None:
            white, black, result = black, None, result if result.one_sided else result.turned()
        if white is None or (black is None and result.score1 in ("", "0")):
            return []
        if black is None:
            result = GameResult(result.score1, "0", BYE)
        elif result.status == BYE or (result.status, result.score1, result.score2) == (
            PLAYED,
            "0",
            "0",
        ):
            result = result._replace(status=FORFEIT)
        number = number_in(row.cell(columns.get("round"))) or setting.round

        def game(one: _Side, two: _Side | None, score: GameResult, number: int) -> GameRecord:
            stated = details(one.rating, two.rating if two else "", self._source.options)
            players = one.person, two.person if two else None
            scores = score.score1, score.score2
            return GameRecord(
                row.line, setting.days.last, "", number, *players, *scores, score.status, stated
            )

        if not self._double:
            return [game(white, black, result, number)]
        first, second = _two_games(result, written)
        return [
            game(white, black, first, max(2 * number - 1, 0)),
            game(black, white, second.turned(), 2 * number)
            if black
            else game(white, None, second, 2 * number),
        ]

    def _side(self, row: PageRow, table: PairingTable, side: str) -> _Side | None:
        """Return the player on one side of a board; None for nobody. Raises BadCell."""
        columns = table.header.columns
        at = columns[f"player{side}"]
        part = self._names.get(row.cell(at), NameCell(""))
        if not is_name(part.name) or is_bye(part.name):
            return None
        who = person(part.name, chess_id(row.cell(columns.get(f"id{side}")), FIDE), club=part.club)
        rating = row.cell(columns.get(f"rating{side}")) or row.rating_beside(at) or part.rating
        return _Side(who, outside_rating(rating)) if who else None


def _is_unpaired(row: PageRow, header: Header) -> bool:
    """Whether Black is a word for nobody, in any language: one score, and no rating or number."""
    columns = header.columns
    if not ("board" in columns and grid_total(row.cell(columns["result"]))):
        return False
    after = range(columns["result"] + 1, len(header.row.cells))
    beside = [row.cell(at) for at in after if header.row.cell(at) and at != columns["player2"]]
    # Swiss-Manager gives every player points, and a bye in a round robin the number -1.
    return "-1" in beside or (_has_points(header.row) and not any(beside))


@lru_cache(maxsize=64)
def _result(written: str, *, bye: bool) -> GameResult | None:
    """Beside a bye, a page gives only the one player's points. Raises BadCell."""
    if bye and (games := grid_total(written)) and written not in "+-":
        points = sum((Decimal(game.points) for game in games), Decimal(0))
        return GameResult(f"{points.normalize():f}", "0", BYE, one_sided=True)
    return read_result(written)


def _is_double_round(results: Sequence[str]) -> bool:
    """Whether most boards share out two points."""
    sums: Counter[Decimal] = Counter()
    for written, times in Counter(results).items():
        try:
            result = read_result(written)
        except BadCell:
            continue
        if result and result.status == PLAYED and not result.one_sided:
            sums[Decimal(result.score1) + Decimal(result.score2)] += times
    return 2 * sums[Decimal(2)] > sums.total()


@lru_cache(maxsize=64)
def _two_games(result: GameResult, written: str) -> Sequence[GameResult]:
    """Split the total of a double round. Raises BadCell."""
    if result.status not in (PLAYED, BYE):
        return [result, result]
    ours, theirs = grid_total(result.score1), grid_total(result.score2)
    total = Decimal(result.score1) + Decimal(result.score2)
    if not ours or not theirs or (result.status == PLAYED and total != 2):
        message = Message(
            "not-two-games",
            "result {result} does not add up to the two games that the other boards have: "
            "correct it",
            result=quoted(written),
        )
        raise BadCell("result", message)
    return [
        GameResult(a.points, b.points, result.status) for a, b in zip(ours, theirs, strict=True)
    ]


def _is_export(row: PageRow) -> bool:
    """Whether this is Swiss-Manager's header. Its points are those before the round, not scores."""
    header = read_header(row)
    if header is None or "board" not in header.columns:
        return False
    return _has_points(row) or not header.has_colours


def _has_points(header: PageRow) -> bool:
    return sum(meaning(cell).column == "total" for cell in header.cells) == 2


def recognise(source: Source) -> bool:
    """Also a page of games under a header that is not known, so that they are asked about."""
    if not is_page(source):
        return any(_is_export(PageRow(line, cells)) for line, cells in source.top)
    if pgn.recognise(source) or not may_hold(source, _VEGA_SIGN):
        return False
    if is_vega(source) and _VEGA_SUMMARY.search(source.head):
        return False
    rows = page_rows(source)
    if any(table.rows for table in find_pairing_tables(rows)):
        return True
    return sum(len(row.cells) > 2 and looks_like_game(row) for row in rows) > 1


def read(source: Source) -> Reading:
    rows = page_rows(source) if is_page(source) else delimited(source)
    tables = list(find_pairing_tables(rows))
    reading = _Boards(tables, source).read() if tables else Reading()
    taken = {id(row) for table in tables for row in (table.header.row, *table.rows)}
    reading.doubts += unused_lines((row for row in rows if id(row) not in taken), reading)
    reading.originals = row_texts(source, reading)
    return reading


READER = Reader("pairings", "chess: the pairings of a round (web page, sheet)", recognise, read)
