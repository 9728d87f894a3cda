"""The ways in which crosstables write a result in a cell."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from ledger.readers.chess.cards import COLOUR_LETTERS, PENDING, UNREAD, CardGame
from ledger.readers.parsing.game_results import is_bye
from ledger.readers.records import Notice
from projections.core.history import BYE, FORFEIT, PLAYED, UNFINISHED
from projections.core.messages import Message


class Score(NamedTuple):
    """One player's side of a game."""

    points: str
    status: str = PLAYED


WIN, DRAW, LOSS = Score("1"), Score("0.5"), Score("0")
_FORFEIT_WON, _FORFEIT_DRAWN, _FORFEIT_LOST = (Score(each, FORFEIT) for each in ("1", "0.5", "0"))
_NOT_YET = Score("", PENDING)

TWO_GAMES = {
    "2": (WIN, WIN),
    "1½": (WIN, DRAW),
    "1": (DRAW, DRAW),
    "½": (LOSS, DRAW),
    "0": (LOSS, LOSS),
}
"""The games that are stored for a total of two. Any others with that total give the same points."""

_SPELLINGS = str.maketrans(dict.fromkeys("‐‑‒–—−", "-") | {" ": "", "\xa0": ""})
_HALF = re.compile(r"1[/⁄]2|0?[.,]5(?![0-9])")
_LONGEST = 30

_NUMBERS = {
    **{"1": WIN, "½": DRAW, "=": DRAW, "0": LOSS},
    **dict.fromkeys(("+", "1k", "1f"), _FORFEIT_WON),
    **dict.fromkeys(("½k", "½f"), _FORFEIT_DRAWN),
    **dict.fromkeys(("-", "0k", "0f"), _FORFEIT_LOST),
}
_LETTERS = {"w": WIN, "d": DRAW, "l": LOSS}
_OPPONENT = r"(?P<opponent>[0-9]{1,4})"
_COLOUR = rf"(?P<colour>[{COLOUR_LETTERS}])"
_NOTHING = re.compile(r"[-:.*]*|-?0|0+:[-l0]?|u0?|-u-|z|abs")
_BETWEEN_GAMES = re.compile(r"[ /,;]+")


def compact(cell: str) -> str:
    """Return a cell in lower case, without spaces, and with one spelling of a half and a dash."""
    return _compact(cell[:_LONGEST])


@lru_cache(maxsize=8192)
def _compact(cell: str) -> str:
    return _HALF.sub("½", cell.lower().translate(_SPELLINGS))


class Notation(NamedTuple):
    """How a Swiss table names the opponent and the result of a round."""

    pattern: re.Pattern[str]
    results: Mapping[str, Sequence[Score]]  # of each game that the sign stands for
    byes: Mapping[str, Sequence[str]]

    def names_opponent(self, cell: str) -> bool:
        return any(int(match["opponent"]) for match in self._matches(cell))

    def outcomes(self, cell: str) -> list[CardGame]:
        """Return the games and byes of a cell, as yet in round 0; none for an absence."""
        found = []
        for match in self._matches(cell):
            opponent, colour = int(match["opponent"]), match.groupdict().get("colour") or ""
            for game, score in enumerate(self.results[match["result"]]):
                status = score.status if opponent else BYE
                found.append(CardGame(0, opponent, score.points, status, cell, colour, game > 0))
        if found:
            return found
        text = compact(cell)
        if text in self.byes or is_bye(cell):
            usual = "0.5" if "half" in text else "0" if "pair" in text or "zero" in text else "1"
            return [CardGame(0, 0, points, BYE, cell) for points in self.byes.get(text, [usual])]
        return [] if _NOTHING.fullmatch(text) else [CardGame(0, 0, "", UNREAD, cell)]

    def _matches(self, cell: str) -> list[re.Match[str]]:
        """Match the cell as one game, or else as the two of a double round: "W4 D4"."""
        if match := self._match(cell):
            return [match]
        parts = _BETWEEN_GAMES.split(cell[:_LONGEST])
        matches = list(filter(None, map(self._match, parts))) if len(parts) == 2 else []
        return matches if len(matches) == 2 else []

    def _match(self, text: str) -> re.Match[str] | None:
        match = self.pattern.fullmatch(compact(text))
        return match if match and match["result"] in self.results else None


def _single(pattern: str, results: Mapping[str, Score], byes: Mapping[str, str]) -> Notation:
    """Return a notation in which each sign stands for one game."""
    return Notation(
        re.compile(pattern),
        {sign: [score] for sign, score in results.items()},
        {sign: [points] for sign, points in byes.items()},
    )


_SIGNS = {"+": WIN, "=": DRAW, "-": LOSS, ">": _FORFEIT_WON, "<": _FORFEIT_LOST}
_SIGNED_BYES = {"exe": "1", "+": "1", "=": "0.5", "+bye": "1", "=bye": "0.5"}

# 13b1, 4w½, 19b+, and 7w while the game is on
SWISS_MANAGER = _single(
    rf"{_OPPONENT}{_COLOUR}(?P<result>.{{0,2}})",
    _NUMBERS | {"*": Score("", UNFINISHED), "": _NOT_YET},
    {"-1": "1", "-½": "0.5", "1": "1", "½": "0.5", "-+": "1"},
)
# The same with two games a round: 4w2, 3b1½
DOUBLE_ROUNDS = Notation(
    SWISS_MANAGER.pattern,
    {**TWO_GAMES, "+": [_FORFEIT_WON] * 2, "-": [_FORFEIT_LOST] * 2, "": [_NOT_YET] * 2},
    {f"-{total}": [game.points for game in games] for total, games in TWO_GAMES.items()}
    | {"-½": ["0.5"]},
)
_NOTATIONS = (
    SWISS_MANAGER,
    # Swiss Perfect: 12:W, where + = - are unplayed
    _single(
        rf"{_OPPONENT}:(?P<result>.)",
        _LETTERS | {"+": _FORFEIT_WON, "=": _FORFEIT_DRAWN, "-": _FORFEIT_LOST},
        {},
    ),
    _single(rf"{_OPPONENT}:(?P<result>.)", _NUMBERS, {}),
    # US Chess: W 39, X 5
    _single(
        rf"(?P<result>[a-z]){_OPPONENT}",
        _LETTERS | {"x": _FORFEIT_WON, "f": _FORFEIT_LOST, "z": _FORFEIT_DRAWN},
        {"b": "1", "b0": "1", "-b-": "1", "x": "1", "h": "0.5", "h0": "0.5", "-h-": "0.5"},
    ),
    # French and Nordic programs: + 12B, =5, -w3
    _single(rf"(?P<result>.){_OPPONENT}{_COLOUR}?", _SIGNS, _SIGNED_BYES),
    _single(rf"(?P<result>.){_COLOUR}{_OPPONENT}", _SIGNS, _SIGNED_BYES),
    DOUBLE_ROUNDS,
)


def names_opponent(cell: str) -> bool:
    """Whether the cell is a game of a Swiss table, in any notation."""
    return len(cell) <= _LONGEST and bool(_notations_that_read(cell))


@lru_cache(maxsize=16_384)
def _notations_that_read(cell: str) -> tuple[int, ...]:
    return tuple(at for at, notation in enumerate(_NOTATIONS) if notation.names_opponent(cell))


def likely_notations(cells: Iterable[str]) -> list[Notation]:
    """Return those that read most cells: "-1" is a bye in one notation and a loss in another."""
    counts = Counter(
        at for cell in filter(names_opponent, cells) for at in _notations_that_read(cell)
    )
    if not counts:
        return []
    best = _NOTATIONS[max(sorted(counts), key=counts.__getitem__)]
    return [SWISS_MANAGER, DOUBLE_ROUNDS] if best.pattern is SWISS_MANAGER.pattern else [best]


_DIAGONAL = re.compile(r"[-*x×\\/#■●•◼█_.♔-♟]*")
_BOTH_SCORES = re.compile(r"(1)[-:]0|(0)[-:]1|(½)[-:]½")
_GRID_RESULT = re.compile(r"[10½][kf]|[1½=0+wdl-]")
_GRID_SCORES = _NUMBERS | _LETTERS
_WHOLE = re.compile(r"^([012])[.,]0$")


def is_diagonal(cell: str) -> bool:
    return bool(_DIAGONAL.fullmatch(compact(cell)))


def grid_results(cell: str) -> Sequence[Score] | None:
    """Return each game in a cell of a grid; None when it holds something else."""
    return _grid_results(cell[:_LONGEST])


@lru_cache(maxsize=8192)
def _grid_results(cell: str) -> Sequence[Score] | None:
    if re.search(r"[1-9][.,]5", cell):  # a total, and no list of games
        return None
    text = compact(cell)
    if both := _BOTH_SCORES.fullmatch(text):
        text = "".join(both.groups(""))
    text = _WHOLE.sub(r"\1", text).strip(".").replace("/", "")
    signs = _GRID_RESULT.findall(text)
    return tuple(_GRID_SCORES[sign] for sign in signs) if "".join(signs) == text else None


def grid_total(cell: str) -> Sequence[Score] | None:
    """Return two games for a cell that holds their total; None when it holds something else."""
    text = _WHOLE.sub(r"\1", compact(cell))
    if text in ("+", "-"):
        return [_NUMBERS[text]] * 2
    return TWO_GAMES.get(text) if text.strip(".") else ()


def two_games_notice(line: int) -> Notice:
    """Say how `TWO_GAMES` was applied."""
    message = Message(
        "two-games",
        "each result is the total of two games: 1½ is stored as a win and a draw, "
        "and 1 as two draws, which gives the same points as a win each",
    )
    return Notice(line, message)
