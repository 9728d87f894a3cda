"""Read how a game ended from all the cells of its row that can tell."""

import re
from typing import NamedTuple

from ledger.readers.parsing.cells import BadCell, header_word, listed, normalize_word, quoted
from ledger.readers.parsing.game_results import GameResult, read_result, status_named, yes_or_no
from ledger.readers.parsing.headers import Table
from ledger.readers.records import Unreadable
from ledger.readers.tables.game_columns import AWAY, BLACK, HOME, WHITE
from ledger.readers.tables.games_header import faces_opponent
from projections.core.history import PLAYED, RATEABLE, UNRATED
from projections.core.messages import Message, fragment

_WINS = re.compile(
    r"\b(?:wins?|won|victory|victoire|gagne|vyhrál[a]?|výhra|vant|seier|for|by|de|du|des|à)\b",
    re.IGNORECASE,
)
_FIRST_WON, _SECOND_WON = "1", "0"  # as a result is written for the first player alone
_NOBODY_WON = {"none", "nobody", "aucun", "personne", "nikdo", "ingen"}


class OutcomeCells(NamedTuple):
    """The cells, cleaned, each under the name of its column."""

    result: str
    score1: str
    score2: str
    status: str
    played: str
    winner: str
    rated: str
    unrated: str
    draw: str
    both_scores: str


class OutcomeReader:
    """`sides` are the words for each side, such as "white"."""

    def __init__(self, sides: tuple[set[str], set[str]], *, winner_first: bool) -> None:
        self._sides = sides
        self._winner_first = winner_first

    def needs_row(self, cells: OutcomeCells) -> bool:
        """Whether these cells may name a player, or hold a word that is not known."""
        if self._winner_first or cells.winner or _is_unknown_status(cells.status):
            return True
        if sum(map(str.isalpha, cells.result)) < 2:
            return False
        try:
            found = read_result(cells.result)
        except BadCell:
            return True
        return bool(found and found.one_sided)

    def without_words(
        self, cells: OutcomeCells, names: tuple[str, str]
    ) -> tuple[OutcomeCells, dict[str, str]]:
        """Take out a result or status that is an unknown word, which a league may define."""
        words = {}
        if _is_unknown_status(cells.status):
            words["status"] = cells.status
        if _is_word(cells.result) and all(names) and not self._who_won(cells.result, names):
            try:
                read_result(cells.result)
            except BadCell as bad:
                if bad.message.code == "unknown-result":
                    words["result"] = cells.result
        return cells._replace(**dict.fromkeys(words, "")), words

    def read(self, cells: OutcomeCells, names: tuple[str, str] = ("", "")) -> GameResult | None:
        """Return the result; None for a fixture. `names` are the players'. Raises BadCell."""
        result = self._who_won(cells.result, names) or cells.result
        if scored := read_result(cells.both_scores):
            status = cells.status or scored.status
            cells = cells._replace(score1=scored.score1, score2=scored.score2, status=status)
        if cells.draw and _switch("draw", cells.draw):
            told = "draw"
        elif cells.winner:
            told = self._winner(cells.winner, names)
        else:
            told = ""
        found = read_result(result or told, cells.score1, cells.score2, cells.status, cells.played)
        if self._winner_first and not told and all(names):
            if found is None or not (found.score1 or found.status):
                found = read_result(_FIRST_WON, status=cells.status, played=cells.played)
            told = _FIRST_WON if found and found.lead() else ""
        if found and told and found.score1 and found.score2:
            self._check_agreement(found, told, cells)
        if found and (told or result != cells.result):
            found = found._replace(one_sided=False)
        if found and found.status in RATEABLE and not _is_rated(cells):
            return found._replace(status=UNRATED)
        return found

    def _check_agreement(self, found: GameResult, told: str, cells: OutcomeCells) -> None:
        expected = read_result(told)
        if expected and expected.status == PLAYED and expected.lead() != found.lead():
            message = Message(
                "winner-contradicts-score",
                "the score {first}-{second} contradicts who is said to have won: correct one; "
                "{whose} score comes first",
                first=found.score1,
                second=found.score2,
                whose=fragment("the winner's")
                if self._winner_first
                else fragment("the first player's"),
            )
            raise BadCell("result", message)

    def _winner(self, text: str, names: tuple[str, str]) -> str:
        word = normalize_word(text)
        told = self._who_won(text, names) or {"1": _FIRST_WON, "2": _SECOND_WON}.get(word)
        if told:
            return told
        if word in _NOBODY_WON:
            return "draw"
        try:
            found = read_result(text)
            if found is None or not found.one_sided:
                return text
        except BadCell:
            pass
        message = Message(
            "unknown-winner",
            'the winner {text} is not one of the two players: write the name, or "draw"',
            text=quoted(text),
        )
        raise BadCell("result", message)

    def _who_won(self, text: str, names: tuple[str, str]) -> str:
        """Return the result that a name or a side's word stands for, or ""."""
        if not any(map(str.isalpha, text)):
            return ""
        for said in (text, _WINS.sub(" ", text)):
            word, words = normalize_word(said), _words(said)
            whole = [word == normalize_word(name) != "" for name in names]
            sides = [word in side for side in self._sides]
            parts = [len(word) > 2 and words <= _words(name) for name in names]
            if any(sides) and any(parts) and not any(whole) and sides != parts:
                return ""  # "White", where Black is called Ann White
            for won in (whole, sides, parts):
                if sum(won) == 1:
                    return _FIRST_WON if won[0] else _SECOND_WON
        return ""


def side_words(table: Table) -> tuple[set[str], set[str]]:
    """Return the words by which a result can name each side: "Black", "away", "Coach 2"."""
    first, second = ({header_word(table.title(f"player{n}")), f"player{n}"} - {""} for n in "12")
    if first == second or faces_opponent(table):
        return set(), set()
    if first & set(WHITE):
        return first | {*WHITE}, second | {*BLACK} | ({"b"} if "black" in second else set())
    if first & set(HOME):
        return first | {*HOME, "h"}, second | {*AWAY, "a"}
    return first, second


def refuse_points(table: Table) -> None:
    """Refuse results such as 2, 1 and 0, where a 1 or a 0 could be a win, a draw or a loss."""
    written = set(table.first_values(table.columns["result"])) if table.title("result") else set()
    if written & {"2", "3"} and written & {"0", "1"} and not table.has("score1"):
        message = Message(
            "result-as-points",
            "the results {values} can be points, or say which side won: "
            "write both scores, as in 1-0, ½-½ or 3-1",
            values=listed(sorted(written)[:4]),
        )
        raise Unreadable(message, table.line, "result")


def _is_word(text: str) -> bool:
    """Whether this is words, as "Victoire coach 1" is, and no score with a slip in it."""
    return sum(map(str.isalpha, text)) > 1 and sum(map(str.isdigit, text)) < 2


def _is_unknown_status(text: str) -> bool:
    return _is_word(text) and status_named(text) is None


def _words(text: str) -> set[str]:
    return set(map(normalize_word, re.findall(r"\w+", text))) or {text}


def _is_rated(cells: OutcomeCells) -> bool:
    rated = not cells.rated or _switch("rated", cells.rated)
    return rated and not (cells.unrated and _switch("unrated", cells.unrated))


def _switch(column: str, text: str) -> bool:
    """Return what a yes-or-no cell says. "Casual" in the column `rated` is no."""
    said = yes_or_no(text)
    if said is None and column != "draw" and status_named(text) in (PLAYED, UNRATED):
        return (status_named(text) == PLAYED) == (column == "rated")
    if said is None:
        message = Message(
            "not-yes-or-no",
            "{column} {text} is not yes or no: correct it",
            column=column,
            text=quoted(text),
        )
        raise BadCell("result", message)
    return said
