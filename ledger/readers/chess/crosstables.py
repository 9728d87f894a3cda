"""Finding the crosstables among rows, and what their columns mean."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import islice
from typing import NamedTuple

from ledger.readers.chess.cards import UNREAD, Card, Entry, agree, agreement, points
from ledger.readers.chess.fields import FIDE, LOCAL, chess_id, outside_rating
from ledger.readers.chess.lines import TITLES, Line, column_named, is_name, number_in
from ledger.readers.chess.notations import compact, grid_results, is_diagonal, notation_of
from ledger.readers.parsing.cells import BadCell, normalize_word
from ledger.readers.parsing.headers import is_total
from ledger.readers.parsing.people import person
from ledger.readers.records import Problem

_LARGEST_GRID = 100
_WIDEST = 300
_MOST_COLUMNS_AN_OPPONENT = 4
_TOTAL = re.compile(r"([0-9]{1,3}(?:[.,][0-9]{1,2})?)?(½)?(?:/[0-9]+)?")
_ROUND_TITLE = re.compile(r"\D{0,10}([1-9][0-9]?)\D{0,10}")
_BRACKETS = re.compile(r"(.*\S) ?\(([^()]*)\)")
_PART_OF_NAME = re.compile(r"jr|sr|jun|sen|junior|senior|ml|st|i+|[0-9]+")
_MARKS = ("w", "g", "ohne", "gast", "guest", "host")  # withdrawn, guest, no club


@dataclass
class Block:
    """A run of players' rows, with what stands above it."""

    captions: list[Line] = field(default_factory=list)
    headers: list[Line] = field(default_factory=list)
    rows: list[Line] = field(default_factory=list)

    def column(self, at: int | None) -> list[str]:
        return [
            row.cells[at] if at is not None and at < len(row.cells) else "" for row in self.rows
        ]

    def width(self) -> int:
        return max(len(row.cells) for row in self.rows)


class Crosstable(NamedTuple):
    block: Block
    cards: list[Card]
    has_rounds: bool
    confirmed: int  # entries on which both players' rows agree
    problems: list[Problem]
    lost: set[int]  # the numbers of rows that are among the problems


class _Results(NamedTuple):
    columns: Sequence[int]
    numbers: Sequence[int]
    entries: list[list[Entry]]
    has_rounds: bool

    def agreement(self) -> tuple[int, int]:
        return agreement(self.numbers, self.entries)


def _blocks(lines: Sequence[Line]) -> Iterator[Block]:
    """A header or a number 1 begins a table, unless the numbers run on after a page break."""
    block, above, had_first = Block(), Block(), False
    for line in lines:
        line = line._replace(cells=line.cells[:_WIDEST])
        cells, number = line.filled(), line.number()
        if not any(cell.strip("-=_+ ") for cell in cells) or is_total(cells):
            continue
        last = block.rows[-1].number() if block.rows else 0
        follows = bool(last) and number == last + 1
        named = any(map(is_name, cells))
        # A player who never came has no results, and is known by the number that is due.
        due = follows or (number == 1 and bool(above.headers))
        if line.is_header():
            above.headers.append(line)
        elif (named and due) or (line.results() > 1 and (named or due)):
            starts_again = number == 1 and last > 1 and had_first
            if not block.rows or (not follows and (above.headers or starts_again)):
                if block.rows:
                    yield block
                block, had_first = above, False
            block.rows.append(line)
            above, had_first = Block(), had_first or number == 1
        else:
            above.captions.append(line)
    if block.rows:
        yield block


def _numberings(block: Block, before: int) -> list[list[int]]:
    """What opponents' numbers may refer to: a column of numbers, or the order of the rows."""
    columns = ([number_in(cell) for cell in block.column(at)] for at in range(min(before, 4)))
    found = [each for each in columns if all(each) and 10 * len(set(each)) > 8 * len(each)]
    return [*found, list(range(1, len(block.rows) + 1))]


def _round_numbers(block: Block, columns: Sequence[int]) -> Sequence[int]:
    """As the header numbers the columns, else from left to right."""
    for header in block.headers:
        titles = (_ROUND_TITLE.fullmatch("".join(header.cells[at : at + 1])) for at in columns)
        numbers = [int(title[1]) for title in titles if title]
        if len(set(numbers)) == len(columns):
            return numbers
    return range(1, len(columns) + 1)


def _swiss(block: Block) -> Iterator[_Results]:
    notation = notation_of(cell for row in block.rows for cell in row.cells if cell)
    rounds = []
    for at in range(block.width()):
        cells = list(filter(None, block.column(at)))
        games = sum(map(notation.names_opponent, cells))
        if games > 1 and 4 * games > sum(1 for cell in cells if notation.entry(0, cell)):
            rounds.append(at)
    if len(rounds) < 2:
        return
    numbers = _round_numbers(block, rounds)
    entries = [
        list(filter(None, map(notation.entry, numbers, cells)))
        for cells in zip(*map(block.column, rounds), strict=True)
    ]
    candidates = [_Results(rounds, each, entries, True) for each in _numberings(block, rounds[0])]
    yield max(candidates, key=_Results.agreement)


def _meetings(opponent: int, cells: Sequence[str]) -> list[Entry]:
    text = " ".join(filter(None, cells))
    results = [grid_results(cell) for cell in cells]
    if None in results:
        return [Entry(1, opponent, "", UNREAD, text)]
    games = [game for each in results for game in each or ()]
    return [Entry(n, opponent, *game, text) for n, game in enumerate(games, 1)]


def _grid_entries(
    own: Sequence[Sequence[str]], numbers: Sequence[int], each: int
) -> list[list[Entry]]:
    met = {
        (number, opponent): _meetings(opponent, cells[(opponent - 1) * each : opponent * each])
        for number, cells in zip(numbers, own, strict=True)
        for opponent in range(1, len(numbers) + 1)
        if opponent != number
    }
    for (number, opponent), entries in met.items():
        answers = met[opponent, number]
        if any(entry.status == UNREAD for entry in answers):
            del entries[1:]
        # Some tables list a pair's games by colour, so that the two rows read in reverse.
        elif number < opponent and not all(map(agree, entries, answers)):
            turned = [entry._replace(round=n) for n, entry in enumerate(reversed(answers), 1)]
            if all(map(agree, entries, turned)):
                met[opponent, number] = turned
    others = range(1, len(numbers) + 1)
    return [[entry for other in others for entry in met.get((n, other), ())] for n in numbers]


def _grids(block: Block) -> Iterator[_Results]:
    size, width = len(block.rows), block.width()
    if size > _LARGEST_GRID:
        return
    rows = [row.cells + [""] * (width + _MOST_COLUMNS_AN_OPPONENT) for row in block.rows]
    orders = {tuple(each): None for each in _numberings(block, width)}
    for numbers in (each for each in orders if sorted(each) == list(range(1, size + 1))):
        for each in range(1, _MOST_COLUMNS_AN_OPPONENT + 1):
            # A blank diagonal leaves the last row, and so maybe the table, short of its end.
            for start in range(1, width - (size - 1) * each + 1):
                own = [cells[start : start + size * each] for cells in rows]
                if all(
                    is_diagonal("".join(cells[(number - 1) * each : number * each]))
                    for number, cells in zip(numbers, own, strict=True)
                ):
                    columns = range(start, start + size * each)
                    yield _Results(columns, numbers, _grid_entries(own, numbers, each), False)


def _total(cell: str) -> Decimal | None:
    match = _TOTAL.fullmatch(cell.replace(" ", "")) or _TOTAL.fullmatch(compact(cell))
    if not match or not (match[1] or match[2]):
        return None
    return Decimal((match[1] or "0").replace(",", ".")) + (Decimal("0.5") if match[2] else 0)


def _named_columns(block: Block, results: _Results) -> dict[str, int]:
    """By the header, and where there is none by what the columns hold."""
    free = [at for at in range(block.width()) if at not in results.columns]
    claims = [
        (rank, at, column)
        for header in block.headers
        for at, (column, rank) in enumerate(map(column_named, header.cells))
        if column and at in free
    ]
    found = {column: at for _, at, column in sorted(claims, reverse=True)}

    def names(at: int | None) -> int:
        return len({cell for cell in block.column(at) if is_name(cell)})

    fullest = max(free, key=names, default=0)
    if 2 * names(found.get("name")) <= len(block.rows) < 2 * names(fullest):
        found["name"] = fullest
    if block.headers:
        return found
    totals = list(map(points, results.entries))
    for at in free:
        cells = block.column(at)
        tests = {
            "rating": [500 <= number_in(cell) <= 3000 for cell in cells],
            "total": [_total(cell) == each for cell, each in zip(cells, totals, strict=True)],
        }
        for column, fits in tests.items():
            if 2 * sum(fits) > len(fits) and at > found.get("name", 0):
                found.setdefault(column, at)
    return found


def _name_and_club(cell: str) -> tuple[str, str]:
    """Without the title, the club or the mark that programs append to a name."""
    name, club = cell, ""
    match = _BRACKETS.fullmatch(cell[:200])
    if match and not _PART_OF_NAME.fullmatch(normalize_word(match[2])):
        name, club = match[1], "" if normalize_word(match[2]) in _MARKS else match[2]
    before, _, after = name.rpartition(",")
    if before and after.strip() in TITLES:
        name = before
    before, _, after = name.partition(" ")
    return after if after and before in TITLES else name, club


def _crosstable(block: Block, results: _Results, confirmed: int) -> Crosstable:
    columns = _named_columns(block, results)
    cells = {column: block.column(at) for column, at in columns.items()}
    written = cells.get("name") or block.column(None)
    if "first name" in cells:
        written = [
            ", ".join(filter(None, p)) for p in zip(written, cells["first name"], strict=True)
        ]
    bare = [_name_and_club(cell) for cell in written]
    times = Counter(name for name, _ in bare)
    table = Crosstable(block, [], results.has_rounds, confirmed, [], set())
    for index, row in enumerate(block.rows):
        own = {column: each[index] for column, each in cells.items()}
        name, club = bare[index] if times[bare[index][0]] == 1 else (written[index], "")
        number = results.numbers[index]
        try:
            identifier = chess_id(own.get("fide id", ""), FIDE)
            identifier = identifier or chess_id(own.get("local id", ""), LOCAL)
            who = person(name, identifier, club=own.get("club") or club)
            if who is None:
                raise BadCell("player", f"player number {number} has no name: fill it in")
        except BadCell as bad:
            table.problems.append(bad.at(row.line))
            table.lost.add(number)
            continue
        rating, total = outside_rating(own.get("rating", "")), _total(own.get("total", ""))
        table.cards.append(Card(number, row.line, who, rating, total, results.entries[index]))
    table.problems.extend(_missing_rows(block, results))
    return table


def _missing_rows(block: Block, results: _Results) -> Iterator[Problem]:
    """A grid without its last rows agrees with itself, so only its header tells."""
    size = len(block.rows)
    after = results.columns[-1] + 1
    if not results.has_rounds and any(
        header.cells[after : after + 1] == [str(size + 1)] for header in block.headers
    ):
        message = f"the grid has a column {size + 1}, but only {size} rows: add what is missing"
        yield Problem(block.rows[-1].line, "layout", message)


class Found(NamedTuple):
    tables: list[Crosstable]
    others: list[int]  # where tables start that hold results and are no crosstable

    def confirmed(self) -> int:
        return sum(table.confirmed for table in self.tables)


def find_crosstables(lines: Sequence[Line]) -> Found:
    """The blocks in which most results are confirmed by the opponent's row."""
    found = Found([], [])
    for block in _blocks(lines):
        candidates = [*_swiss(block), *islice(_grids(block), 20)] if block.rows[2:] else []
        scored = [(results.agreement(), results) for results in candidates]
        fitting = [(good, each) for (good, of), each in scored if good >= 4 and 2 * good > of]
        if fitting:
            confirmed, results = max(fitting, key=lambda each: each[0])
            found.tables.append(_crosstable(block, results, confirmed))
        elif sum(row.results() > 1 for row in block.rows) > 1:
            found.others.append(block.rows[0].line)
    return found
