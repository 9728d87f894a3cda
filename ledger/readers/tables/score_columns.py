"""Find a game's scores where the header does not simply name them."""

import re
from collections.abc import Callable

from ledger.readers.parsing.cells import header_word, quoted
from ledger.readers.parsing.headers import Table
from ledger.readers.records import Notice
from ledger.readers.tables.game_columns import GAME_COLUMNS
from projections.core.messages import Message

_ONE_SCORE = re.compile(r"[0-9]{0,2}(?:½|[.,][05])?|1/2|[+=–-]")
_BETWEEN = re.compile(r"[-–—:x]|à")
_BOTH_SCORES = re.compile(r"[0-9]{1,2} ?[-–:] ?[0-9]{1,2}")
_TOUCHDOWNS = re.compile(r"^(?:tds?|touchdowns?)|(?:tds?|touchdowns?)$")


def take_scores(table: Table) -> list[Notice]:
    """Add such columns to the table's, and return what the officer should know of it."""
    _prefer_touchdowns(table)
    if "result" not in table.columns or table.has("score1"):
        return []
    notices = _divide_result(table)
    if not notices:
        _add_score_to_outcome(table)
    return notices


def _free(table: Table) -> dict[int, str]:
    """Return what the title of each unused column would mean."""
    unused = (at for at in table.unused_positions() if not table.is_mapped(at))
    return {
        at: GAME_COLUMNS.meanings.get(header_word(table.header[at]), (0, ""))[1] for at in unused
    }


def _prefer_touchdowns(table: Table) -> None:
    """Beside touchdowns, a "Score" is league points."""
    found = {
        column: at
        for at, column in _free(table).items()
        if column in ("score1", "score2") and _TOUCHDOWNS.search(header_word(table.header[at]))
    }
    taken = (table.columns[column] for column in found if column in table.columns)
    if len(found) == 2 and not any(map(table.is_mapped, taken)):
        table.columns |= found


def _divide_result(table: Table) -> list[Notice]:
    """One title can stand over both scores, and over a dash between them."""
    first = table.columns["result"]

    def is_untitled(at: int, fits: Callable[[str], object]) -> bool:
        return table.header[at : at + 1] == [""] and table.mostly(fits, at)

    second = first + 1 + is_untitled(first + 1, _BETWEEN.fullmatch)
    if not (
        table.mostly(_ONE_SCORE.fullmatch, first) and is_untitled(second, _ONE_SCORE.fullmatch)
    ):
        return []
    table.columns |= {"score1": table.columns.pop("result"), "score2": second}
    message = Message(
        "scores-under-one-title",
        "column {number} has no header, and is taken for the second score under {title}; "
        "if that is wrong, give it a header",
        number=second + 1,
        title=quoted(table.header[first]),
    )
    return [Notice(table.line, message)]


def _add_score_to_outcome(table: Table) -> None:
    """A result that says only who won can have the score beside it: "Win", "3-0"."""
    if table.mostly(_BOTH_SCORES.match, table.columns["result"]):
        return
    for at, column in _free(table).items():
        is_score = column == "result" or _TOUCHDOWNS.fullmatch(header_word(table.header[at]))
        is_twin = header_word(table.header[at]) == header_word(table.title("result"))
        if is_score and not is_twin and table.mostly(_BOTH_SCORES.match, at):
            table.columns.setdefault("both_scores", at)
