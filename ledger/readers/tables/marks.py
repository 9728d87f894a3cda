"""Find the games that a note, a tick or a heading marks as not played, or not to be rated."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from ledger.readers.parsing.cells import Memo, quoted
from ledger.readers.parsing.game_results import STATUS_MARKS, yes_or_no
from ledger.readers.parsing.headers import Table
from ledger.readers.records import Doubt
from projections.core.history import FORFEIT, UNRATED
from projections.core.messages import Message

_PHRASES = STATUS_MARKS | {
    **dict.fromkeys(("ff", "did not show", "didn't show", "by default", "nepřišel"), FORFEIT),
    **dict.fromkeys(("friendlies", "amicaux", "does not count", "not counted"), UNRATED),
}
_PHRASE = re.compile(
    r"(?<!\w)(?<!no )(?<!not )(?<!time )(?:{})(?!\w| on time)".format(
        "|".join(map(re.escape, sorted(_PHRASES, key=len, reverse=True)))
    )
)
_OF_NOTES = re.compile(r"$|.*(?:note|comment|kommentar|remar|pozn|merknad|bemerk|info|obs)")
_OF_RATED = re.compile(r".*\b(?:rated|ranked|graded|counts?)\b")
_DRAWN = "drawn"
_DRAW = re.compile(
    r"(a |agreed |game |match |partie )?(drawn?|tied?|remis|remíza|nul|nulle|uavgjort|½|½-½)"
    r"( agreed| game| by .*)?\W*"
)
_REPAIRS = {_DRAWN: {"result": "1/2-1/2"}}
_LONGEST = 200


class MarkFinder:
    """Looks at the columns of no known meaning, and at the headings between rows."""

    def __init__(self, table: Table, *, winner_first: bool) -> None:
        self._table = table
        watched = [at for at in table.unused_positions() if not table.is_mapped(at)]
        watched += [table.columns[name] for name in table.columns.keys() & {"stage", "round"}]
        self._statuses = {at: Memo(_reader_under(table.header[at])) for at in watched}
        if winner_first:  # such a table has no other place for a draw
            self._statuses = {
                at: Memo(partial(_or_draw, read)) for at, read in self._statuses.items()
            }
        if "set_aside" in table.columns:
            self._statuses[table.columns["set_aside"]] = Memo(partial(_if_said, True, UNRATED))
        self._lines: dict[tuple[Message, str], list[int]] = defaultdict(list)
        self._headings: list[tuple[int, str]] = []

    def look_at_batch(self, lines: Sequence[int]) -> None:
        for at, statuses in self._statuses.items():
            cells = self._table.batch_column(at)
            if marks := {cell: self._reason(at, cell) for cell in set(cells) if statuses[cell]}:
                for line, cell in zip(lines, cells, strict=True):
                    if cell in marks:
                        self._lines[marks[cell], statuses[cell]].append(line)

    def look_at_heading(self, line: int, text: str) -> None:
        """A heading holds until the next one."""
        self._headings.append((line, text[:_LONGEST]))

    def doubts(self, rated: Callable[[], set[int]]) -> list[Doubt]:
        """Return a doubt for each mark. `rated` gives the lines of the games that would count."""
        if not (self._lines or any(_in_words(text) for _, text in self._headings)):
            return []
        lines = rated()
        self._mark_sections(sorted(lines))
        return [
            Doubt("marked-row", reason, marked, True, _REPAIRS.get(status, {"status": status}))
            for (reason, status), found in self._lines.items()
            if (marked := tuple(line for line in found if line in lines))
        ]

    def _mark_sections(self, lines: Sequence[int]) -> None:
        starts = [*(bisect_left(lines, line) for line, _ in self._headings), len(lines)]
        for at, (_, text) in enumerate(self._headings):
            if status := _in_words(text):
                reason = Message(
                    "marked-section",
                    "the heading above says {mark}, so this may not be a game to rate",
                    mark=quoted(text),
                )
                self._lines[reason, status] += lines[starts[at] : starts[at + 1]]

    def _reason(self, at: int, cell: str) -> Message:
        """Only the mark is quoted: the rest of a note may name people."""
        text = cell.strip().casefold()
        if self._statuses[at][cell] == _DRAWN:
            return Message(
                "marked-draw",
                "the column {title} tells of a draw, and the row names a winner",
                title=quoted(self._table.header[at] or str(at + 1)),
            )
        phrase = _PHRASE.search(text[:_LONGEST])
        return Message(
            "marked-row",
            "the column {title} says {mark}, so this may not be a game to rate",
            title=quoted(self._table.header[at] or str(at + 1)),
            mark=quoted(phrase[0] if phrase else text),
        )


def _reader_under(title: str) -> Callable[[str], str]:
    """Return what gives the status that a cell of this column stands for, or "".

    Only a note is searched for words: a team may be called the Friendly Giants.
    """
    if status := _in_words(title):
        return partial(_if_said, True, status)
    if _OF_RATED.match(title.casefold()):
        return partial(_if_said, False, UNRATED)
    return _in_words if _OF_NOTES.match(title.casefold()) else _as_a_whole


def _or_draw(statuses: Mapping[str, str], cell: str) -> str:
    return statuses[cell] or (_DRAWN if _DRAW.fullmatch(cell[:_LONGEST].strip().casefold()) else "")


def _as_a_whole(cell: str) -> str:
    return STATUS_MARKS.get(cell.strip().casefold(), "")


def _in_words(text: str) -> str:
    phrase = _PHRASE.search(text[:_LONGEST].casefold())
    return _PHRASES[phrase[0]] if phrase else ""


def _if_said(answer: bool, status: str, cell: str) -> str:
    return status if yes_or_no(cell) is answer else _as_a_whole(cell)
