"""The ways in which crosstables write a result in a cell."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ledger.readers.chess.cards import UNREAD, Entry
from ledger.readers.parsing.game_results import is_bye
from projections.core.history import BYE, FORFEIT, PLAYED, UNFINISHED

_SPELLINGS = str.maketrans(dict.fromkeys("‐‑‒–—−", "-") | {" ": "", "\xa0": ""})
_HALF = re.compile(r"1[/⁄]2|0[.,]5|(?<![0-9])[.,]5")
_LONGEST = 30

_POINTS = {"1": "1", "½": "0.5", "=": "0.5", "0": "0"}
_NUMBERS = {
    **{sign: (score, PLAYED) for sign, score in _POINTS.items()},
    **dict.fromkeys(("+", "1k", "1f"), ("1", FORFEIT)),
    **dict.fromkeys(("-", "0k", "0f"), ("0", FORFEIT)),
}
_LETTERS = {"w": ("1", PLAYED), "d": ("0.5", PLAYED), "l": ("0", PLAYED)}
_OPPONENT = r"(?P<opponent>[0-9]{1,4})"
_COLOUR = r"(?P<colour>[wbsnhč])"
_NOTHING = re.compile(r"[-:.*]*|-?0|0+:[-l0]?|u0?|-u-|z|abs")


def compact(cell: str) -> str:
    return _HALF.sub("½", cell[:_LONGEST].lower().translate(_SPELLINGS))


class Notation(NamedTuple):
    """How a Swiss table names the opponent and the result of a round."""

    pattern: re.Pattern[str]
    results: Mapping[str, tuple[str, str]]
    byes: Mapping[str, str]

    def names_opponent(self, cell: str) -> bool:
        match = self.pattern.fullmatch(compact(cell))
        return bool(match and match["result"] in self.results and int(match["opponent"]))

    def entry(self, number: int, cell: str) -> Entry | None:
        """None for a round without a game or a point."""
        text = compact(cell)
        match = self.pattern.fullmatch(text)
        if match and match["result"] in self.results:
            score, status = self.results[match["result"]]
            colour = match.groupdict().get("colour") or ""
            opponent = int(match["opponent"])
            return Entry(number, opponent, score, status if opponent else BYE, cell, colour)
        if text in self.byes or is_bye(cell):
            return Entry(number, 0, self.byes.get(text, "1"), BYE, cell)
        return None if _NOTHING.fullmatch(text) else Entry(number, 0, "", UNREAD, cell)


_SIGNS = {"+": ("1", PLAYED), "=": ("0.5", PLAYED), "-": ("0", PLAYED)}
_SIGNS |= {">": ("1", FORFEIT), "<": ("0", FORFEIT)}
_SIGNED_BYES = {"exe": "1", "+": "1", "=": "0.5", "+bye": "1", "=bye": "0.5"}

NOTATIONS = (
    # Swiss-Manager: 13b1, 4w½, 19b+
    Notation(
        re.compile(rf"{_OPPONENT}{_COLOUR}(?P<result>.{{1,2}})"),
        _NUMBERS | {"*": ("", UNFINISHED)},
        {"-1": "1", "-½": "0.5", "1": "1", "½": "0.5", "-+": "1"},
    ),
    # Swiss Perfect: 12:W, where + = - are unplayed
    Notation(
        re.compile(rf"{_OPPONENT}:(?P<result>.)"),
        _LETTERS | {"+": ("1", FORFEIT), "=": ("0.5", FORFEIT), "-": ("0", FORFEIT)},
        {},
    ),
    Notation(re.compile(rf"{_OPPONENT}:(?P<result>.)"), _NUMBERS, {}),
    # US Chess: W 39, X 5
    Notation(
        re.compile(rf"(?P<result>[a-z]){_OPPONENT}"),
        _LETTERS | {"x": ("1", FORFEIT), "f": ("0", FORFEIT), "z": ("0.5", FORFEIT)},
        {"b": "1", "b0": "1", "-b-": "1", "x": "1", "h": "0.5", "h0": "0.5", "-h-": "0.5"},
    ),
    # French and Nordic programs: + 12B, =5, -w3
    Notation(re.compile(rf"(?P<result>.){_OPPONENT}{_COLOUR}?"), _SIGNS, _SIGNED_BYES),
    Notation(re.compile(rf"(?P<result>.){_COLOUR}{_OPPONENT}"), _SIGNS, _SIGNED_BYES),
)


def names_opponent(cell: str) -> bool:
    return any(notation.names_opponent(cell) for notation in NOTATIONS)


def notation_of(cells: Iterable[str]) -> Notation:
    """The one that reads most cells: "-1" is a bye in one notation and a loss in another."""
    counts = Counter(cells)
    return max(
        NOTATIONS,
        key=lambda notation: sum(n for cell, n in counts.items() if notation.names_opponent(cell)),
    )


_DIAGONAL = re.compile(r"[-*x×\\/#■●•◼█_.♔-♟]*")
_BOTH_SCORES = re.compile(r"(1)[-:]0|(0)[-:]1|(½)[-:]½")
_GRID_RESULT = re.compile(r"[10][kf]|[1½=0+-]")


def is_diagonal(cell: str) -> bool:
    return bool(_DIAGONAL.fullmatch(compact(cell)))


def grid_results(cell: str) -> list[tuple[str, str]] | None:
    """The (score, status) of each game in a cell of a grid; None when it holds something else."""
    text = compact(cell)
    if both := _BOTH_SCORES.fullmatch(text):
        text = "".join(both.groups(""))
    # A comma or point between digits makes a decimal, such as a total, and no list of games.
    text = re.sub(r"^([10])[.,]0$", r"\1", text).strip(".").replace("/", "")
    signs = _GRID_RESULT.findall(text)
    return [_NUMBERS[sign] for sign in signs] if "".join(signs) == text else None
