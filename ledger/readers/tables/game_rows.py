"""Read the rows of a games file, once its columns are settled."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain, repeat
from operator import getitem
from typing import Any

from ledger.readers.parsing import limits
from ledger.readers.parsing.cells import (
    BadCell,
    Memo,
    header_word,
    quoted,
)
from ledger.readers.parsing.dates import looks_like_date, read_time
from ledger.readers.parsing.decimals import whole_rating
from ledger.readers.parsing.game_results import GameResult, is_bye
from ledger.readers.parsing.headers import Table
from ledger.readers.parsing.people import issuer_named, person, plain_text, whole_name
from ledger.readers.records import GameRecord, Notice, Person, Reading, Unreadable
from ledger.readers.tables import both_sides, games_header, headings, left_over
from ledger.readers.tables.grouping import Heading, group_events
from ledger.readers.tables.marks import MarkFinder
from ledger.readers.tables.name_cells import field_in_names, split_name
from ledger.readers.tables.outcomes import OutcomeCells, OutcomeReader, refuse_points, side_words
from ledger.readers.tables.side_order import SideOrder
from projections.core.history import BYE, FORFEIT, RATEABLE, UNFINISHED
from projections.core.messages import Message

_WHEN = ("date", "time", "event", "event_id", "round")
_SIDE = ("player", "id", "given_name", "surname")
_TIER = re.compile(r"t(?:iers?)? ?\d", re.IGNORECASE)
_NOBODY = Person("")
"""The opponent of a bye, as against a name that is missing."""
_BY_NAME = GameResult("", "", "by name")
"""What a row's result is while its cells may name a player, or hold a league's own word."""

_Cells = tuple[str, ...]
_Details = tuple[tuple[str, str], ...]


class GameRows:
    """Cells repeat from row to row, so each different group of them is read only once."""

    def __init__(
        self, table: Table, reading: Reading, fields: Sequence[str], *, winner_first: bool
    ) -> None:
        self._table, self._reading, self._fields = table, reading, fields
        self._winner_first = winner_first
        self._outcomes = OutcomeReader(side_words(table), winner_first=winner_first)
        self._outcome_columns = [name for name in OutcomeCells._fields if table.has(name)] or [
            "result"
        ]
        self._dates = table.dates(others=() if table.has("date") else self._heading_dates())
        self._when_cells = [Memo(partial(table.cell, column)) for column in _WHEN]
        self._whens, self._rounds = Memo(self._when), Memo(headings.round_number)
        self._events = Memo(plain_text)
        self._people = Memo[_Cells, Person | None](self._person)
        self._marks = MarkFinder(table, winner_first=winner_first)
        self._in_names = field_in_names(table)
        self._section = headings.Section()
        self._unused: dict[int, Sequence[str]] = {}  # the first has its cells
        self._headings: set[Heading] = set()
        self._noted: set[str] = set()
        self._line = 0
        self._has_dated_row = False

    def read(self) -> None:
        table, reading = self._table, self._reading
        self._read_titles()
        refuse_points(table)
        days: dict[Heading, list[GameRecord]] = defaultdict(list)
        results, whens = Memo(self._result), self._whens
        firsts, seconds = (Memo(self._side_reader(number)) for number in "12")
        order = SideOrder(table)
        may_be_turned = bool(order)
        for line, when, one, two, outcome, details in chain.from_iterable(self._batches()):
            self._line = line
            try:
                result = results[outcome]
                if result is _BY_NAME:
                    result, words = self._by_name(outcome, (firsts[one], seconds[two]))
                    details += words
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
                days[heading].append(order.settle(game, result) if may_be_turned else game)
            except BadCell as bad:
                self._bad_row(bad)
        if games_header.faces_opponent(table):
            both_sides.drop_mirror_rows(days, order.blacks, reading)
            both_sides.drop_lone_rosters(days, table)
        order.put_white_first(days.values())
        reading.doubts += order.doubts()
        if self._rounds.get("") == 0 and table.has("round"):
            for games in days.values():
                headings.fill_rounds_down(games)
        reading.events = group_events({day: games for day, games in days.items() if games})
        self._account()

    def _batches(self) -> Iterator[Iterator[tuple[int, _Cells, _Cells, _Cells, _Cells, _Details]]]:
        """Yield each row's line, its cells in their groups, and its details."""
        table = self._table
        groups = (_WHEN, *map(self._side_columns, "12"), self._outcome_columns)
        stated = [field for field in self._fields if table.has(field)]
        stated += ["round"] if table.has("round") and not table.has("stage") else []
        details = {field: Memo(partial(self._detail, field)) for field in stated}
        size = limits.GAME_SIZE + 8 * len(stated)
        for lines, cells in table.raw_columns([*chain(*groups), *stated], self._reading, size):
            self._marks.look_at_batch(lines)
            when, one, two, result = (zip(*map(cells.__getitem__, g), strict=True) for g in groups)
            columns = [list(map(memo.__getitem__, cells[field])) for field, memo in details.items()]
            yield zip(lines, when, one, two, result, _by_row(columns), strict=False)

    # What stands over and between the rows

    def _read_titles(self) -> None:
        """Read the lines above the header, and refuse a table that nothing dates."""
        table, source = self._table, self._table.source
        for line, cells in source.top:
            if line < table.line:
                self._line = line
                if not self._take_heading(cells) and left_over.looks_like_game(cells):
                    self._unused[line] = cells
        if {"year", "month"} <= set(map(header_word, table.unknown())) and not table.mostly(
            looks_like_date, table.columns.get("date", 0)
        ):
            message = Message(
                "date-in-parts",
                "year, month and day stand in columns of their own: "
                "add a column that joins them, headed date",
            )
            raise Unreadable(message, table.line, "date")
        if source.options.date and not self._section.is_rounds_own:
            self._section = self._section._replace(date="")
        if not (table.has("date") or source.options.date or next(self._heading_dates(), "")):
            message = Message(
                "no-date-column",
                "there is no date column: say which it is, with {option:headers Their header=date}"
                ", or if all the games are of one day, pass {option:date}",
                columns=tuple(filter(None, table.header)),
            )
            raise Unreadable(message, table.line, "date")

    def _heading_dates(self) -> Iterator[str]:
        for _, cells in self._table.source.rows:
            if 0 < sum(map(bool, cells)) < 3:
                section = headings.under(cells, headings.Section())
                if section and section.date:
                    yield section.date

    def _take_heading(self, cells: Sequence[str]) -> bool:
        section = headings.under(cells, self._section) if sum(map(bool, cells)) < 3 else None
        if section:
            self._section = section
            self._marks.look_at_heading(self._line, " ".join(filter(None, cells)))
            self._whens.clear()
        return section is not None

    def _without_result(self, date: str, one: _Cells, two: _Cells) -> None:
        cells = self._table.cells_at(self._line)
        has_first, has_second = (any(map(str.strip, side)) for side in (one, two))
        if not (has_first and has_second) and self._take_heading(cells):
            return
        if not (has_first and has_second) and left_over.looks_like_game(cells):
            self._unused[self._line] = () if self._unused else cells
        elif bool(date.strip()) + has_first + has_second > 1:
            self._reading.pending += 1
        elif (has_first or has_second or date.strip()) and any(cells):
            self._marks.look_at_heading(self._line, " ".join(filter(None, cells)))
            text = quoted(next(filter(None, cells)))
            message = Message("no-game", "the row {text} holds no game and is left out", text=text)
            self._note_once(message)

    def _bad_row(self, bad: BadCell) -> None:
        table, cells = self._table, self._table.cells_at(self._line)
        if self._take_heading(cells):
            return
        words, titles = set(map(header_word, cells)), map(table.title, ("player1", "player2"))
        if all(title and header_word(title) in words for title in titles):
            message = Message(
                "second-header",
                "another table starts here, with other columns than those at line {first}: "
                "give the two the same columns, or a file each",
                first=table.line,
            )
            raise Unreadable(message, self._line)
        self._reading.problems.append(bad.at(self._line))

    # One group of cells

    def _outcome(self, cells: _Cells) -> OutcomeCells:
        written = dict.fromkeys(OutcomeCells._fields, "")
        for column, cell in zip(self._outcome_columns, cells, strict=True):
            written[column] = self._table.cell(column, cell)
        return OutcomeCells(**written)

    def _result(self, cells: _Cells) -> GameResult | None:
        self._table.source.memory.spend(2 * limits.VALUE_SIZE, self._line)
        outcome = self._outcome(cells)
        if self._outcomes.needs_row(outcome):
            return _BY_NAME
        return self._noting_one_side(self._outcomes.read(outcome), outcome)

    def _by_name(
        self, cells: _Cells, people: Sequence[Person | None]
    ) -> tuple[GameResult | None, _Details]:
        """Return a result that may name a player, and any unknown words that stand for it."""
        self._table.source.memory.spend(2 * limits.VALUE_SIZE, self._line)
        first, second = (side.name or "?" if side else "" for side in people)
        outcome, words = self._outcomes.without_words(self._outcome(cells), (first, second))
        if "result" in words and not (outcome.score1 or outcome.score2 or outcome.winner):
            if_won = self._outcomes.read(outcome._replace(result="1-0"))
            status = if_won.status if if_won else ""
            return GameResult("", "", status or UNFINISHED), tuple(words.items())
        result = self._outcomes.read(outcome, (first, second))
        return self._noting_one_side(result, outcome), tuple(words.items())

    def _noting_one_side(
        self, result: GameResult | None, outcome: OutcomeCells
    ) -> GameResult | None:
        if result and result.one_sided and "one-sided" not in self._noted:
            self._noted.add("one-sided")
            message = Message(
                "one-sided",
                "results such as {text} are read as the first player's: {first}-{second}",
                text=quoted(outcome.result),
                first=result.score1,
                second=result.score2,
            )
            self._note_once(message)
        return result

    def _side_reader(self, number: str) -> Callable[[_Cells], Person | None]:
        """Return what reads one side's cells."""
        table, columns = self._table, self._side_columns(number)
        issuer = issuer_named(table.title(f"id{number}"))
        in_parts = [part + number for part in ("given_name", "player", "surname")]

        def read(cells: _Cells) -> Person | None:
            said = dict(zip(columns, map(table.cell, columns, cells), strict=True))
            name = whole_name(*map(said.get, in_parts, ("", "", ""))).strip()
            name = split_name(name)[0] if self._in_names else name
            return self._people[name, said.get(f"id{number}", ""), issuer]

        return read

    def _side_columns(self, number: str) -> list[str]:
        return [name + number for name in _SIDE if self._table.has(name + number)]

    def _person(self, written: _Cells) -> Person | None:
        name, number, issuer = written
        self._table.source.memory.spend(limits.PERSON_SIZE + 4 * len(name + number), self._line)
        found = person("" if name.strip("-–—? ") == "" else name, number, issuer)
        return _NOBODY if found and not found.id and is_bye(found.name) else found

    def _when(self, cells: _Cells) -> tuple[Heading, str, int]:
        date, time, event, event_id, round_ = map(getitem, self._when_cells, cells)
        date = date or self._section.date
        if not date and self._has_dated_row and not self._table.source.options.date:
            raise BadCell("date", Message("blank-date", "the date is blank: fill it in"))
        moment = self._dates.read(date, self._line)
        self._has_dated_row = True
        heading = Heading(self._events[event], event_id, moment.date)
        if heading not in self._headings:
            self._headings.add(heading)
            self._table.source.memory.spend(limits.EVENT_SIZE + 4 * len(event), self._line)
        return heading, read_time(time) or moment.time, self._rounds[round_ or self._section.round]

    def _detail(self, field: str, raw: str) -> tuple[str, str] | None:
        value = self._table.cell(field, raw)
        self._table.source.memory.spend(limits.VALUE_SIZE + 4 * len(value), self._line)
        if field[:-1] == self._in_names and self._is_in_name(field):
            value = split_name(value)[1]
        if field == "round":
            return self._stage(value) if value.strip("-?0") and not self._rounds[value] else None
        if field.startswith("rating"):
            value = whole_rating(value)
        elif field.startswith("roster") and _TIER.fullmatch(value):
            field = field.replace("roster", "tier")
        return (field, value) if value else None

    def _is_in_name(self, field: str) -> bool:
        columns = self._table.columns
        return field in columns and columns[field] == columns.get(f"player{field[-1]}")

    def _stage(self, text: str) -> tuple[str, str] | None:
        if headings.is_stage(text):
            return "stage", text
        if "round" not in self._noted:
            self._noted.add("round")
            template = "rounds such as {text} are not numbers, and are ignored"
            self._reading.notices.append(
                Notice(0, Message("no-round", template, text=quoted(text)))
            )
        return None

    # The file as a whole

    def _note_once(self, message: Message) -> None:
        if message not in self._noted:
            self._noted.add(message)
            self._reading.notices.append(Notice(self._line, message))

    def _account(self) -> None:
        table, reading = self._table, self._reading
        reading.problems.sort()
        reading.notices += self._dates.notices
        reading.date_order = self._dates.order
        reading.doubts += left_over.second_results(table)
        if self._unused:
            first = self._unused[min(self._unused)]
            reading.doubts.append(left_over.unused_lines(list(self._unused), first))
        reading.doubts += left_over.untitled_names(table)
        games = (game for event in reading.events for game in event.games)
        reading.doubts += self._marks.doubts(
            lambda: {g.line for g in games if g.status in RATEABLE}
        )
        if table.has("event") and not table.has("event_id"):
            reading.doubts += left_over.lost_event_names(reading.events)


def _by_row(columns: list[list[tuple[str, str] | None]]) -> Iterator[_Details]:
    """Yield the details that each row states."""
    columns = list(filter(any, columns))
    rows: Iterator[Any] = zip(*columns, strict=True) if columns else repeat(())
    return rows if all(map(all, columns)) else (tuple(filter(None, row)) for row in rows)


def _unusual(game: GameRecord, first: Person | None, second: Person | None) -> GameRecord:
    """Check a row that lacks a player or a score, or was not played."""
    present = [side for side in (first, second) if side and side is not _NOBODY]
    if len(present) == 1 and (game.status == BYE or _NOBODY in (first, second)):
        if present[0] is not first:
            game = both_sides.turned(game)
        score2 = game.score2 or ("0" if game.score1 else "")
        return game._replace(player1=present[0], player2=None, score2=score2, status=BYE)
    if len(present) < 2:
        message = Message(
            "blank-player",
            '{field} is blank: fill in the name, or write "bye" for a bye',
            field="player2" if first in present else "player1",
        )
        raise BadCell("player", message)
    if game.status == BYE:
        message = Message(
            "bye-with-opponent", 'a bye has no opponent: empty player2, or write "forfeit"'
        )
        raise BadCell("result", message)
    needs_scores = game.status not in (FORFEIT, UNFINISHED) and "result" not in dict(game.details)
    if needs_scores and not (game.score1 and game.score2):
        message = Message(
            "one-score", "one score is missing: fill in both, or neither for a fixture"
        )
        raise BadCell("result", message)
    return game
