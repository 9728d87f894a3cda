"""Say why no reader takes a file, and whether it seems to hold results all the same."""

import re
from collections.abc import Callable, Iterator, Set
from typing import NamedTuple

from ledger.readers.bridge import standings, travellers
from ledger.readers.chess.rows import meaning
from ledger.readers.chess.summaries import tournament_summary
from ledger.readers.parsing.cells import listed, quoted
from ledger.readers.parsing.dates import looks_like_date
from ledger.readers.parsing.headers import Table, Vocabulary, candidates
from ledger.readers.records import Doubt, Notice, Problem, Reading, Unreadable
from ledger.readers.source import Source
from ledger.readers.tables import game_columns
from ledger.readers.tables.left_over import looks_like_game
from projections.core.messages import Message, all_of, fragment

_CODE = re.compile(r'[{}<>\[\]=]|";?$|":')  # as in a web site's scripts, styles and data
_LONE_RESULT = re.compile(r"[01½=WDL]|0?[.,]5")


class _Format(NamedTuple):
    title: str
    columns: Vocabulary
    lacking: Callable[[Set[str]], list[str]]


class _Diagnosis(NamedTuple):
    problem: Problem
    is_near_miss: bool = False  # a damaged file, or a table with most of a format's columns
    seems_results: bool = False


_GAMES = _Format(fragment("a games file"), game_columns.GAME_COLUMNS, game_columns.lacking)
_FORMATS = (
    _GAMES,
    _Format(fragment("a file of bridge travellers"), travellers.COLUMNS, travellers.lacking),
    _Format(fragment("a file of bridge standings"), standings.COLUMNS, standings.lacking),
)


def unrecognised(source: Source, named: bool) -> Reading:
    """Return a problem if the officer named the file, or if it is nearly one that can be read."""
    if source.is_markup and not named:
        return Reading(summary=tournament_summary(source))
    found = _diagnose(source)
    if named or found.is_near_miss:
        return Reading(problems=[found.problem])
    return Reading(doubts=[_unused(found.problem)] if found.seems_results else [])


def passed_over(source: Source) -> Reading:
    """Return what is to be said of a sheet beside one that was read."""
    found = _diagnose(source)
    if found.is_near_miss or found.seems_results:
        return Reading(doubts=[_unused(found.problem)])
    return Reading(notices=[Notice(found.problem.line, _left_out(found.problem))])


def hidden_sheet() -> Reading:
    message = Message("hidden-sheet", "left out: the sheet is hidden; unhide it to have it read")
    return Reading(notices=[Notice(0, message)])


def _left_out(problem: Problem) -> Message:
    return Message("left-out", "left out: {why}", why=problem.message)


def _unused(problem: Problem) -> Doubt:
    message = Message(
        "unused-table", "this looks like results, and was not used: {why}", why=problem.message
    )
    return Doubt("unused-table", message)


def _diagnose(source: Source) -> _Diagnosis:
    try:
        source.open()
    except Unreadable as fault:
        return _Diagnosis(
            fault.problem, fault.problem.cause != "layout" and b"\0" not in source.data
        )
    if not source.top and not source.head.strip():
        message = Message("empty-file", "the file is empty: check that it was saved whole")
        return _Diagnosis(Problem(0, "file", message))
    rows = [] if source.is_markup else source.top
    games = [(line, cells) for line, cells in rows if _is_game(cells)]
    if grid := next((line for line, cells in rows if _is_crosstable_header(cells)), 0):
        message = Message(
            "unconfirmed-crosstable",
            "this seems to be a crosstable, but its results are not confirmed by the opponents' "
            "rows: fill in both sides of each game, as 1, ½ or 0, "
            "or put the games in a games file",
        )
        return _Diagnosis(Problem(grid, "layout", message))
    if misses := list(_near_misses(source)):
        format_, table, needs = min(misses, key=lambda miss: (-len(miss[1].columns), len(miss[2])))
        if not games or table.line < games[0][0]:
            is_near = len(table.columns) > 1 and len(needs) < 3 and format_ is _GAMES
            return _Diagnosis(_lacks(format_, table, needs), is_near, len(games) > 1)
    if games and games[0] == rows[0] and sum(map(bool, rows[0][1])) > 2:
        return _Diagnosis(_no_header(source, *games[0]), seems_results=True)
    widths = [len(cells) for _, cells in rows]
    for line, cells in rows:
        is_table = widths.count(len(cells)) * 2 > len(widths) > 1
        if is_table and _is_header(cells) and not _is_game(cells):
            problem = _lacks(_GAMES, Table(source, line, cells, {}), _GAMES.lacking(set()))
            return _Diagnosis(problem, seems_results=len(games) > 1)
    message = Message(
        "unknown-format", "the format is not recognised: {action:formats} lists what can be read"
    )
    return _Diagnosis(Problem(0, "format", message), seems_results=len(games) > 2)


def _is_game(cells: list[str]) -> bool:
    if _CODE.search(" ".join(cells)) or sum(map(len, cells)) > 200:
        return False
    if looks_like_game(cells):
        return True
    names = sum(cell[:1].isalpha() and len(cell) > 1 for cell in cells)
    scored = names > 1 and any(map(_LONE_RESULT.fullmatch, cells))
    return scored and any(map(looks_like_date, cells))


def _is_crosstable_header(cells: list[str]) -> bool:
    numbers = [cell.removesuffix(".Rd") for cell in cells]
    counts_up = "\t1\t2\t3\t" in "\t".join(["", *numbers, ""])
    return counts_up and any(meaning(cell).column == "name" for cell in cells)


def _near_misses(source: Source) -> Iterator[tuple[_Format, Table, list[str]]]:
    for format_ in _FORMATS:
        for table in candidates(source, format_.columns):
            if _is_header(table.header) and not table.is_prose():
                yield format_, table, format_.lacking(set(table.columns))


def _is_header(cells: list[str]) -> bool:
    return sum(map(bool, cells)) > 1 and all(len(cell) < 60 and "<" not in cell for cell in cells)


def _no_header(source: Source, line: int, cells: list[str]) -> Problem:
    message = Message(
        "no-header",
        "the file has no header, and starts with the game {text}: put a line above it that "
        "names each column, such as {example}",
        text=quoted(" ".join(cells)),
        example=(source.delimiter or ",").join(("date", "player1", "player2", "result")),
    )
    return Problem(line, "format", message)


def _lacks(format_: _Format, table: Table, needs: list[str]) -> Problem:
    columns = tuple(filter(None, table.header))  # for a front end that offers a choice for each
    titles = listed(columns)
    if not needs:
        template = "the columns {titles} fit no format: {action:formats} lists what can be read"
        message = Message("unknown-columns", template, titles=titles, columns=columns)
        return Problem(0, "format", message)
    message = Message(
        "columns-lacking",
        "the table has the columns {titles}, and {format} also needs {needs}: say which is which, "
        "as in {option:headers Their header={first}}; {action:formats} lists what can be read",
        titles=titles,
        columns=columns,
        format=format_.title,
        needs=all_of(needs),
        first=needs[0].split()[0],
    )
    return Problem(0, "format", message)
