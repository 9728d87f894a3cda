"""The product's own games file: a table with a row for each game."""

import re
from collections import defaultdict
from functools import partial
from operator import getitem

from ledger.readers.cells import BadCell, Memo, fold, quoted
from ledger.readers.dates import Dates, read_time
from ledger.readers.decimals import compact_number
from ledger.readers.formats import naf_csv
from ledger.readers.game_columns import CHESS_SIDES, DETAILS, GAME_COLUMNS, lacking
from ledger.readers.grouping import Heading, group_events
from ledger.readers.people import issuer_named, person
from ledger.readers.reader import Reader
from ledger.readers.records import GameRecord, Notice, Person, Reading, Unreadable
from ledger.readers.results import Result, is_bye, read_result
from ledger.readers.source import Source
from ledger.readers.tables import Table, find_table, new_game_record
from projections.history import BYE, FORFEIT, UNFINISHED

_WHEN = ("date", "time", "event", "event_id", "round")
_WHO = ("player1", "id1", "player2", "id2")
_RESULT = ("result", "score1", "score2", "status", "played")
_PLACES = {"place", "rank", "pos", "plass", "plassering", "poradi", "rang"}
_NOBODY = Person("")
"""The opponent of a bye, as against a name that is missing."""

_Cells = tuple[str, ...]
_Details = tuple[tuple[str, str], ...]


def games_table(source: Source) -> Table | None:
    table = find_table(source, GAME_COLUMNS, lambda columns: not lacking(columns))
    if table is None or naf_csv.recognise(source) or _is_standings(table):
        return None
    return None if table.is_prose() else table


def _is_standings(table: Table) -> bool:
    """Bridge pairs have two players and a score too, but also a numbered place."""
    places = [at for at, title in enumerate(table.header) if fold(title) in _PLACES]
    below = table.first_rows()
    return any(
        re.match(r"=?\d", cell) for at in places for cells in below[:1] for cell in cells[at:][:1]
    )


def read(source: Source) -> Reading:
    table = games_table(source)
    if table is None:
        raise Unreadable("the file has no header with two players and a result")
    if not table.has("date") and not source.options.date:
        message = 'there is no date column: pass --date, or --map "Their header=date"'
        raise Unreadable(message, table.line, "date")
    return _Rows(table).read()


class _Rows:
    """Cells repeat from row to row, so each different group of them is read only once."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._reading = Reading(system=_system(table))
        self._dates = Dates(table.column("date"), table.source.options)
        self._details = [field for field in DETAILS if table.has(field)]
        self._stated = [Memo(partial(self._detail, field)) for field in self._details]
        self._rounds = Memo(self._round)
        self._when_cells = [Memo(partial(table.cell, column)) for column in _WHEN]
        self._issuers = {column: issuer_named(table.title(column)) for column in _WHO[1::2]}
        self._people = Memo[_Cells, Person | None](lambda written: _player(*written))
        self._noted: set[str] = set()
        self._line = 0

    def read(self) -> Reading:
        reading = self._reading
        days: dict[Heading, list[GameRecord]] = defaultdict(list)
        results, whens = Memo(self._result), Memo(self._when)
        details = Memo(self._details_of, 10_000)  # pairs of rosters repeat, pairs of ratings do not
        firsts = Memo[_Cells, Person | None](lambda cells: self._side(_WHO[:2], cells))
        seconds = Memo[_Cells, Person | None](lambda cells: self._side(_WHO[2:], cells))
        columns = [*_WHEN, *_WHO, *_RESULT, *self._details]
        for line, cells in self._table.raw_values(columns, reading):
            self._line = line
            try:
                result = results[cells[9:14]]
                if result is None:
                    self._without_result(cells)
                    continue
                first, second = firsts[cells[5:7]], seconds[cells[7:9]]
                heading, time, round_ = whens[cells[:5]]
                score1, score2, status, _ = result
                game = new_game_record((
                    line, heading.date, time, round_, first or _NOBODY, second,
                    score1, score2, status, details[cells[14:]],
                ))  # fmt: skip
                ordinary = first and second and score1 and score2 and not status
                if not ordinary or first is _NOBODY or second is _NOBODY:
                    game = _unusual(game, first, second)
                days[heading].append(game)
            except BadCell as bad:
                reading.problems.append(bad.at(line))
        reading.events = group_events(days)
        reading.notices += self._dates.notices
        return reading

    def _cleaned(self, columns: _Cells | list[str], cells: _Cells) -> list[str]:
        return list(map(self._table.cell, columns, cells))

    def _note_once(self, kind: str, message: str) -> None:
        if kind not in self._noted:
            self._noted.add(kind)
            self._reading.notices.append(Notice(self._line, message))

    def _result(self, cells: _Cells) -> Result | None:
        written = self._cleaned(_RESULT, cells)
        result = read_result(*written)
        if result and result.one_sided:
            message = (
                f"results such as {quoted(written[0])} are read as the first player's: "
                f"{result.score1}-{result.score2}"
            )
            self._note_once("one-sided", message)
        return result

    def _without_result(self, cells: _Cells) -> None:
        date, first, second = (cells[at].strip() for at in (0, 5, 7))
        if sum(map(bool, (date, first or cells[6], second or cells[8]))) > 1:
            self._reading.pending += 1
        elif text := first or second or date:
            self._note_once(text, f"the row {quoted(text)} holds no game and is left out")

    def _side(self, columns: _Cells, cells: _Cells) -> Person | None:
        return self._people[(*self._cleaned(columns, cells), self._issuers[columns[1]])]

    def _when(self, cells: _Cells) -> tuple[Heading, str, int]:
        date, time, event, event_id, round_ = map(getitem, self._when_cells, cells)
        moment = self._dates.read(date, self._line)
        heading = Heading(event, event_id, moment.date)
        return heading, read_time(time) or moment.time, self._rounds[round_]

    def _round(self, text: str) -> int:
        """3, "R3", "3. kolo", and PGN's "3.1" for round 3 on board 1."""
        if number := re.fullmatch(r"[^\d/]{0,12}([0-9]{1,6})(?:[.,][0-9]+)?[^\d/]{0,12}", text):
            return int(number[1])
        if text.strip("-?"):
            self._note_once(
                "round", f"rounds such as {quoted(text)} are not numbers, and are ignored"
            )
        return 0

    def _details_of(self, cells: _Cells) -> _Details:
        return tuple(filter(None, map(getitem, self._stated, cells)))

    def _detail(self, field: str, raw: str) -> tuple[str, str] | None:
        value = self._table.cell(field, raw)
        if field.startswith("rating"):
            value = compact_number(value)
        return (field, value) if value else None


def _player(name: str, number: str, issuer: str) -> Person | None:
    found = person("" if name.strip("-–—?") == "" else name, number, issuer)
    return _NOBODY if found and not found.id and is_bye(found.name) else found


def _unusual(game: GameRecord, first: Person | None, second: Person | None) -> GameRecord:
    """Check a row that lacks a player or a score, or was not played."""
    present = [side for side in (first, second) if side and side is not _NOBODY]
    if len(present) == 1 and (game.status == BYE or _NOBODY in (first, second)):
        if present[0] is not first:
            game = _turned(game)
        score2 = game.score2 or ("0" if game.score1 else "")
        return game._replace(player1=present[0], player2=None, score2=score2, status=BYE)
    if len(present) < 2:
        column = "player2" if first in present else "player1"
        raise BadCell("player", f'{column} is blank: fill in the name, or write "bye" for a bye')
    if game.status == BYE:
        raise BadCell("result", 'a bye has no opponent: empty player2, or write "forfeit"')
    if game.status not in (FORFEIT, UNFINISHED) and not (game.score1 and game.score2):
        raise BadCell("result", "one score is missing: fill in both, or neither for a fixture")
    return game


def _turned(game: GameRecord) -> GameRecord:
    """A bye whose player stands second."""
    other_side = str.maketrans("12", "21")
    details = tuple((field.translate(other_side), value) for field, value in game.details)
    return game._replace(score1=game.score2, score2=game.score1, details=details)


def _system(table: Table) -> str:
    columns = set(table.columns)
    white = fold(table.title("player1")) in map(fold, CHESS_SIDES[0])
    chess = white or bool(columns & {"minutes1", "minutes2", "single_block"})
    blood_bowl = bool(columns & {"roster1", "roster2", "tier1", "tier2"})
    return "" if chess == blood_bowl else "5elo" if chess else "tbn"


READER = Reader(
    "games",
    "A table of games: date, two players and a result (CSV or spreadsheet)",
    lambda source: games_table(source) is not None,
    read,
)
