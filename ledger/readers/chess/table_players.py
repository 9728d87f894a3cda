"""Read the players of a crosstable from the columns that hold no games."""

import re
from decimal import Decimal
from typing import NamedTuple

from ledger.readers.chess.blocks import Block, SecondLine
from ledger.readers.chess.cards import Card, points
from ledger.readers.chess.fields import FIDE, LOCAL, chess_id, outside_rating
from ledger.readers.chess.names import BIRTH_YEARS, may_be_cut, read_names, tell_apart
from ledger.readers.chess.notations import compact
from ledger.readers.chess.rows import is_name, meaning, number_in
from ledger.readers.chess.table_results import BlockGames
from ledger.readers.parsing.cells import BadCell
from ledger.readers.parsing.people import person
from ledger.readers.records import Problem
from projections.core.messages import Message

_TOTAL = re.compile(r"([0-9]{1,3}(?:[.,][0-9]{1,2})?)?(½)?(?:/[0-9]+)?")


class Players(NamedTuple):
    cards: list[Card]
    problems: list[Problem]
    lost: set[int]  # the numbers of rows that are among the problems
    columns: dict[str, int]  # our name: position
    names_cut: bool


def read_players(block: Block, results: BlockGames, *, by_vega: bool) -> Players:
    columns = _named_columns(block, results)
    cells = {column: block.column(at) for column, at in columns.items()}
    written = cells.get("name") or block.column(None)
    if "first name" in cells:
        written = list(map(_whole_name, written, cells["first name"]))
    parts = read_names(written, clubs=not by_vega)
    players = Players([], [], set(), columns, by_vega and may_be_cut(written))
    names = {n: parts[cell].name for n, cell in zip(results.numbers, written, strict=True)}
    cut_names = tell_apart(names) if players.names_cut else {}
    for index, row in enumerate(block.rows):
        own = {column: each[index] for column, each in cells.items()}
        number, part = results.numbers[index], parts[written[index]]
        below = block.second_lines.get(index, SecondLine("", ""))
        try:
            identifier = chess_id(own.get("fide id", ""), FIDE)
            identifier = identifier or chess_id(own.get("local id") or below.id, LOCAL)
            who = person(
                cut_names.get(number, part.name), identifier, club=own.get("club") or part.club
            )
            if who is None:
                message = Message(
                    "no-name", "player number {number} has no name: fill it in", number=number
                )
                raise BadCell("player", message)
        except BadCell as bad:
            players.problems.append(bad.at(row.line))
            players.lost.add(number)
            continue
        elsewhere = row.rating_beside(columns.get("name")) or below.rating or part.rating
        rating, total = outside_rating(own.get("rating") or elsewhere), _total(own.get("total", ""))
        players.cards.append(Card(number, row.line, who, rating, total, results.outcomes[index]))
    return players


def is_of_teams(block: Block) -> bool:
    """Whether the rows are teams, whose matches can look like two games between players."""
    columns = {meaning(cell).column for header in block.headers for cell in header.cells}
    named = sum(is_name(cell) and not cell.isupper() for row in block.rows for cell in row.cells)
    return "team" in columns and not columns & {"name", "surname"} and named < 2 * len(block.rows)


def _whole_name(surname: str, first_name: str) -> str:
    """Either column can hold the whole name already."""
    if surname in first_name.replace(",", " ").split() and " " in first_name:
        return first_name
    return ", ".join(filter(None, (surname, first_name)))


def _are_single_names(cells: list[str]) -> bool:
    """Whether these are mostly different words, one to a cell: no clubs, titles or countries."""
    words = {cell for cell in cells if is_name(cell) and " " not in cell and "," not in cell}
    return 2 * sum(len(word) > 3 or not word.isupper() for word in words) > len(cells)


def _total(cell: str) -> Decimal | None:
    match = _TOTAL.fullmatch(cell.replace(" ", "")) or _TOTAL.fullmatch(compact(cell))
    if not match or not (match[1] or match[2]):
        return None
    return Decimal((match[1] or "0").replace(",", ".")) + (Decimal("0.5") if match[2] else 0)


def _named_columns(block: Block, results: BlockGames) -> dict[str, int]:
    """Name the columns by the header, and where there is none by what they hold."""
    free = [at for at in range(block.width()) if at not in results.columns]
    claims = [
        (rank, at, column)
        for header in block.headers
        for at, (column, rank) in enumerate(map(meaning, header.cells))
        if column not in ("", "team") and at in free
    ]
    found = {column: at for _, at, column in sorted(claims, reverse=True)}
    if "surname" in found:
        # Beside a surname, "Jméno" or "Name" is the first name.
        if "name" in found:
            found.setdefault("first name", found["name"])
        found["name"] = found.pop("surname")

    def names(at: int | None) -> int:
        return len({cell for cell in block.column(at) if is_name(cell)})

    fullest = max(free, key=names, default=0)
    is_whole = "first name" in found and any(block.column(found.get("name")))
    if not is_whole and 2 * names(found.get("name")) <= len(block.rows) < 2 * names(fullest):
        found["name"] = fullest
    if "name" in found and (after := found["name"] + 1) in free:
        is_untitled = not any(header.cell(after) for header in block.headers)
        if is_untitled and all(_are_single_names(block.column(at)) for at in (after - 1, after)):
            found.setdefault("first name", after)
    if block.headers:
        return found
    totals = list(map(points, results.outcomes))
    # A column that can be years of birth is the ratings only if no other is.
    for at in sorted(
        free, key=lambda at: all(number_in(c) in BIRTH_YEARS for c in block.column(at))
    ):
        cells = block.column(at)
        tests = {
            "rating": [500 <= number_in(cell) <= 3000 for cell in cells],
            "total": [_total(cell) == each for cell, each in zip(cells, totals, strict=True)],
        }
        for column, fits in tests.items():
            if 2 * sum(fits) > len(fits) and at > found.get("name", 0):
                found.setdefault(column, at)
    return found
