"""Ask about lines and tables that look like results and gave no game."""

import re
from collections.abc import Iterable

from ledger.readers.chess.names import read_names
from ledger.readers.chess.rows import PageRow, is_name
from ledger.readers.parsing.cells import quoted
from ledger.readers.records import Doubt, Reading
from projections.core.messages import Message

_HALF = r"(?:½|1/2|0[.,]5)"
_RESULT = re.compile(
    rf"(?<![\w:./+-])(?:1 ?[-–:] ?0|0 ?[-–:] ?1|{_HALF} ?[-–:] ?{_HALF})(?![\w:/-]|[.,][0-9])"
)
_WORD = re.compile(r"[^\W\d_]{2,}")
_LONGEST = 300


def is_result(cell: str) -> bool:
    return _RESULT.fullmatch(cell) is not None


def looks_like_game(row: PageRow) -> bool:
    """Whether a line holds one chess result, and words enough for two names."""
    text = "  ".join(row.cells)[:_LONGEST]
    return len(_RESULT.findall(text)) == 1 and len(_WORD.findall(text)) > 1


def unused_lines(rows: Iterable[PageRow], reading: Reading) -> list[Doubt]:
    """Return one doubt for those of the rows that look like a game, and are none of those read.

    A page may show a crosstable and also the pairings of its rounds.
    """
    met = {
        frozenset((game.player1.name, game.player2.name))
        for event in reading.events
        for game in event.games
        if game.player2
    }
    unused = [row for row in rows if looks_like_game(row) and not _has_pair(row, met)]
    if not unused:
        return []
    message = Message(
        "unused-lines",
        "lines that look like a result were not used ({count}), first line {line}, {text}: "
        "if they are games that count, put them in a games file",
        count=len(unused),
        line=unused[0].line,
        text=quoted(" ".join(unused[0].filled())),
    )
    return [Doubt("unused-line", message)]


def unused_table(line: int) -> Doubt:
    message = Message(
        "unused-table",
        "the table on line {line} was not used, as most of its results are not confirmed by the "
        "opponent's row: if its games count, correct it",
        line=line,
    )
    return Doubt("unused-line", message)


def table_of_teams(line: int) -> Doubt:
    message = Message(
        "table-of-teams",
        "the table on line {line} was not used, as its rows are teams: "
        "import the board pairings of each round",
        line=line,
    )
    return Doubt("unused-line", message)


def _has_pair(row: PageRow, met: set[frozenset[str]]) -> bool:
    cells = [cell for cell in row.cells if is_name(cell)][:8]
    names = [part.name for part in read_names(cells, clubs=True).values()]
    return any(frozenset((one, other)) in met for one in names for other in names)
