"""The product's own games file: a table with a row for each game."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import chain, repeat
from operator import getitem
from typing import Any

from ledger.readers.bloodbowl import naf_csv
from ledger.readers.parsing.cells import BadCell, Memo, normalize_word, quoted
from ledger.readers.parsing.dates import Dates, read_time
from ledger.readers.parsing.decimals import compact_number
from ledger.readers.parsing.game_results import GameResult, is_bye, read_result
from ledger.readers.parsing.headers import Table, find_table
from ledger.readers.parsing.people import issuer_named, person
from ledger.readers.reader import Reader
from ledger.readers.records import GameRecord, Notice, Person, Reading, Unreadable
from ledger.readers.source import Source
from ledger.readers.tables.game_columns import CHESS_SIDES, DETAILS, GAME_COLUMNS, lacking
from ledger.readers.tables.grouping import Heading, group_events
from projections.core.history import BYE, FORFEIT, UNFINISHED

_WHEN = ("date", "time", "event", "event_id", "round")
_FIRST, _SECOND = ("player1", "id1"), ("player2", "id2")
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
    places = [at for at, title in enumerate(table.header) if normalize_word(title) in _PLACES]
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
        self._rounds = Memo(self._round)
        self._when_cells = [Memo(partial(table.cell, column)) for column in _WHEN]
        self._people = Memo[_Cells, Person | None](lambda written: _player(*written))
        self._noted: set[str] = set()
        self._line = 0

    def read(self) -> Reading:
        table, reading = self._table, self._reading
        days: dict[Heading, list[GameRecord]] = defaultdict(list)
        results, whens = Memo(self._result), Memo(self._when)
        firsts = Memo(partial(self._side, *_FIRST, issuer_named(table.title("id1"))))
        seconds = Memo(partial(self._side, *_SECOND, issuer_named(table.title("id2"))))
        table.account_for_columns(reading)
        for line, when, one, two, outcome, details in chain.from_iterable(self._batches()):
            self._line = line
            try:
                result = results[outcome]
                if result is None:
                    self._without_result(when[0], one, two)
                    continue
                first, second = firsts[one], seconds[two]
                heading, time, round_ = whens[when]
                score1, score2, status, _ = result
                game = GameRecord(
                    line, heading.date, time, round_, first or _NOBODY, second,
                    score1, score2, status, details,
                )  # fmt: skip
                ordinary = first and second and score1 and score2 and not status
                if not ordinary or first is _NOBODY or second is _NOBODY:
                    game = _unusual(game, first, second)
                days[heading].append(game)
            except BadCell as bad:
                reading.problems.append(bad.at(line))
        reading.events = group_events(days)
        reading.problems.sort()
        reading.notices += self._dates.notices
        return reading

    def _batches(self) -> Iterator[Iterator[tuple[int, _Cells, _Cells, _Cells, _Cells, _Details]]]:
        """Each row's line, its cells in their groups, and its details."""
        groups = (_WHEN, _FIRST, _SECOND, _RESULT)
        stated = {f: Memo(partial(self._detail, f)) for f in DETAILS if self._table.has(f)}
        names = [*chain(*groups), *stated]
        for lines, cells in self._table.raw_columns(names, self._reading):
            when, one, two, result = (zip(*map(cells.__getitem__, g), strict=True) for g in groups)
            columns = [list(map(memo.__getitem__, cells[field])) for field, memo in stated.items()]
            yield zip(lines, when, one, two, result, _by_row(columns), strict=False)

    def _note_once(self, kind: str, message: str) -> None:
        if kind not in self._noted:
            self._noted.add(kind)
            self._reading.notices.append(Notice(self._line, message))

    def _result(self, cells: _Cells) -> GameResult | None:
        written = list(map(self._table.cell, _RESULT, cells))
        result = read_result(*written)
        if result and result.one_sided:
            message = (
                f"results such as {quoted(written[0])} are read as the first player's: "
                f"{result.score1}-{result.score2}"
            )
            self._note_once("one-sided", message)
        return result

    def _without_result(self, date: str, one: _Cells, two: _Cells) -> None:
        date, first, second = date.strip(), one[0].strip(), two[0].strip()
        if sum(map(bool, (date, first or one[1], second or two[1]))) > 1:
            self._reading.pending += 1
        elif text := first or second or date:
            self._note_once(text, f"the row {quoted(text)} holds no game and is left out")

    def _side(self, name: str, number: str, issuer: str, cells: _Cells) -> Person | None:
        cell = self._table.cell
        return self._people[cell(name, cells[0]), cell(number, cells[1]), issuer]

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

    def _detail(self, field: str, raw: str) -> tuple[str, str] | None:
        value = self._table.cell(field, raw)
        if field.startswith("rating"):
            value = compact_number(value)
        return (field, value) if value else None


def _by_row(columns: list[list[tuple[str, str] | None]]) -> Iterator[_Details]:
    """The details that each row states."""
    rows: Iterator[Any] = zip(*columns, strict=True) if columns else repeat(())
    return rows if all(map(all, columns)) else (tuple(filter(None, row)) for row in rows)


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
    white = normalize_word(table.title("player1")) in map(normalize_word, CHESS_SIDES[0])
    chess = white or bool(columns & {"minutes1", "minutes2", "single_block"})
    blood_bowl = bool(columns & {"roster1", "roster2", "tier1", "tier2"})
    return "" if chess == blood_bowl else "5elo" if chess else "tbn"


READER = Reader(
    "games",
    "A table of games: date, two players and a result (CSV or spreadsheet)",
    lambda source: games_table(source) is not None,
    read,
)
