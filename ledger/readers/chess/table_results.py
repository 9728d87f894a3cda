"""Find the columns of a block that hold its games: one for each round, or for each opponent."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from itertools import islice
from typing import NamedTuple

from ledger.readers.chess.blocks import Block
from ledger.readers.chess.cards import UNREAD, Agreement, CardGame, agree, agreement
from ledger.readers.chess.notations import (
    DOUBLE_ROUNDS,
    SWISS_MANAGER,
    Notation,
    Score,
    grid_results,
    grid_total,
    is_diagonal,
    likely_notations,
)
from ledger.readers.chess.rows import number_in
from ledger.readers.parsing.cells import Memo
from projections.core.history import PLAYED

_LARGEST_GRID = 100
_MOST_COLUMNS_AN_OPPONENT = 4
_MOST_GRIDS_TRIED = 20
_ROUND_TITLE = re.compile(r"\D{0,10}([1-9][0-9]?)\D{0,10}")

_ReadCell = Callable[[str], Sequence[Score] | None]


class BlockGames(NamedTuple):
    """One way to read a block's games."""

    columns: Sequence[int]
    numbers: Sequence[int]  # of each row, as its opponents call it
    outcomes: list[list[CardGame]]  # of each row
    agreement: Agreement
    has_rounds: bool
    from_totals: bool  # a cell gives the points of two games together
    unmistakable: bool = False  # numbered rounds, with opponent and colour in each cell

    def is_crosstable(self) -> bool:
        confirmed, stated = self.agreement
        return self.unmistakable or (confirmed >= 4 and 2 * confirmed > stated)


def ways_to_read(block: Block) -> Iterator[BlockGames]:
    """Yield the ways that may fit, until one leaves no outcome unconfirmed."""
    for notation in likely_notations(cell for row in block.rows for cell in row.cells):
        if swiss := _swiss(block, notation):
            yield swiss
            if swiss.unmistakable and swiss.agreement.confirmed == swiss.agreement.stated:
                return
    if 2 < len(block.rows) <= _LARGEST_GRID:
        yield from islice(_grids(block), _MOST_GRIDS_TRIED)


def _numberings(block: Block, before: int) -> list[list[int]]:
    """Return what opponents' numbers may refer to: a column of numbers, or the rows' order."""
    columns = ([number_in(cell) for cell in block.column(at)] for at in range(min(before, 4)))
    found = [each for each in columns if all(each) and 10 * len(set(each)) > 8 * len(each)]
    return [*found, list(range(1, len(block.rows) + 1))]


def _rounds_in_header(block: Block, columns: Sequence[int]) -> list[int]:
    """Return the columns' rounds as a header numbers them; none if no header does."""
    for header in block.headers:
        titles = (_ROUND_TITLE.fullmatch(header.cell(at)) for at in columns)
        numbers = [int(title[1]) for title in titles if title]
        if len(set(numbers)) == len(columns):
            return numbers
    return []


def _swiss(block: Block, notation: Notation) -> BlockGames | None:
    read = Memo(notation.outcomes)
    columns = []
    for at in range(block.width()):
        cells = [read[cell] for cell in block.column(at) if cell]
        games = sum(1 for outcomes in cells if outcomes and outcomes[0].opponent)
        unread = sum(1 for outcomes in cells if outcomes and outcomes[0].status == UNREAD)
        if games > 1 and 3 * games > unread:
            columns.append(at)
    rounds = _rounds_in_header(block, columns)
    unmistakable = bool(rounds) and notation.pattern is SWISS_MANAGER.pattern
    if not unmistakable and (len(columns) < 2 or len(block.rows) < 3):
        return None
    table = [[read[row.cell(at)] for at in columns] for row in block.rows]
    # The two games of a double round are stored as two rounds.
    a_round = max(len(cell) for cells in table for cell in cells)
    outcomes = [
        [
            outcome._replace(round=(number - 1) * a_round + game)
            for number, cell in zip(rounds or range(1, len(columns) + 1), cells, strict=True)
            for game, outcome in enumerate(cell, 1)
        ]
        for cells in table
    ]
    from_totals = notation is DOUBLE_ROUNDS
    candidates = (
        BlockGames(
            columns, each, outcomes, agreement(each, outcomes), True, from_totals, unmistakable
        )
        for each in _numberings(block, columns[0])
    )
    best = max(candidates, key=lambda results: results.agreement)
    return None if from_totals and not _mostly_adds_up_to_two(best) else best


def _mostly_adds_up_to_two(results: BlockGames) -> bool:
    """Whether most pairs of cells share out the points of two games."""
    totals: dict[tuple[int, int, int], Decimal] = defaultdict(Decimal)
    for number, row in zip(results.numbers, results.outcomes, strict=True):
        for each in row:
            if each.status == PLAYED:
                totals[number, each.opponent, (each.round + 1) // 2] += Decimal(each.score)
    fitting = sum(
        total + totals.get((opponent, number, meeting), 0) == 2
        for (number, opponent, meeting), total in totals.items()
    )
    return 2 * fitting > len(totals)


def _meetings(opponent: int, cells: Sequence[str], read: _ReadCell) -> list[CardGame]:
    text = " ".join(filter(None, cells))
    results = [read(cell) for cell in cells]
    if None in results:
        return [CardGame(1, opponent, "", UNREAD, text)]
    games = [game for each in results for game in each or ()]
    return [CardGame(n, opponent, *game, text) for n, game in enumerate(games, 1)]


def _grid_outcomes(
    own: Sequence[Sequence[str]], numbers: Sequence[int], each: int, read: _ReadCell
) -> list[list[CardGame]]:
    """`own` has every row's cells of the grid, `each` for an opponent."""
    others = range(1, len(numbers) + 1)
    met = {
        (number, other): _meetings(other, cells[(other - 1) * each : other * each], read)
        for number, cells in zip(numbers, own, strict=True)
        for other in others
        if other != number
    }
    for (number, opponent), outcomes in met.items():
        answers = met[opponent, number]
        if any(answer.status == UNREAD for answer in answers):
            del outcomes[1:]
        # Some tables list a pair's games by colour, so that the two rows read in reverse.
        elif number < opponent and not all(map(agree, outcomes, answers)):
            turned = [answer._replace(round=n) for n, answer in enumerate(reversed(answers), 1)]
            if all(map(agree, outcomes, turned)):
                met[opponent, number] = turned
    return [[outcome for other in others for outcome in met.get((n, other), ())] for n in numbers]


def _grids(block: Block) -> Iterator[BlockGames]:
    size, width = len(block.rows), block.width()
    rows = [row.cells + [""] * (width + _MOST_COLUMNS_AN_OPPONENT) for row in block.rows]
    orders = {tuple(each): None for each in _numberings(block, width)}
    for numbers in (each for each in orders if sorted(each) == list(range(1, size + 1))):
        for each in range(1, _MOST_COLUMNS_AN_OPPONENT + 1):
            # A blank diagonal leaves the last row, and so maybe the table, short of its end.
            for start in range(1, width - (size - 1) * each + 1):
                if all(
                    is_diagonal("".join(cells[start + (number - 1) * each : start + number * each]))
                    for number, cells in zip(numbers, rows, strict=True)
                ):
                    yield _grid(rows, numbers, range(start, start + size * each))


def _grid(rows: Sequence[list[str]], numbers: Sequence[int], columns: range) -> BlockGames:
    own = [cells[columns.start : columns.stop] for cells in rows]
    each = len(columns) // len(rows)
    outcomes = _grid_outcomes(own, numbers, each, grid_results)
    games = BlockGames(columns, numbers, outcomes, agreement(numbers, outcomes), False, False)
    if each > 1 or games.is_crosstable():
        return games
    outcomes = _grid_outcomes(own, numbers, each, grid_total)
    totals = BlockGames(columns, numbers, outcomes, agreement(numbers, outcomes), False, True)
    return totals if _mostly_adds_up_to_two(totals) else games
