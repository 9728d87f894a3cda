"""Settle whose score comes first, where a table's columns or a colour turn the sides round."""

from collections import defaultdict
from collections.abc import Iterable

from ledger.readers.parsing.cells import header_word
from ledger.readers.parsing.game_results import GameResult
from ledger.readers.parsing.headers import Table
from ledger.readers.records import Doubt, GameRecord
from ledger.readers.tables.both_sides import swapped
from ledger.readers.tables.game_columns import AWAY, BLACK
from projections.core.messages import Message

_BLACK_MARKS = {*BLACK, "n", "s", "cerna", "noire"}


class SideOrder:
    """False where the order is in no doubt, so that most tables need not ask it."""

    def __init__(self, table: Table) -> None:
        self._table = table
        columns = table.columns
        self._is_away_first = (
            header_word(table.title("player2")) in AWAY
            and not table.is_mapped(columns["player2"])
            and columns["player2"] < columns.get("player1", 0)
        )
        colours = set(map(header_word, table.first_values(columns.get("colour", 0))))
        # B is black beside W, and white (blancs, bílý) beside N or Č.
        self._black = _BLACK_MARKS | ({"b"} if "w" in colours else {"c"})
        self.blacks: set[int] = set()
        """The lines whose first player had Black."""
        self._doubted: dict[Message, list[int]] = defaultdict(list)

    def __bool__(self) -> bool:
        return self._is_away_first or "colour" in self._table.columns

    def settle(self, game: GameRecord, result: GameResult) -> GameRecord:
        """Return the game with each side's own score, and note whether its first had Black."""
        table, cells = self._table, self._table.cells_at(game.line)
        said = defaultdict(str, {column: cells[at] for column, at in table.columns.items()})
        is_pair = sum(map(str.isdigit, said["result"])) > 1 and not said["score1"] + said["winner"]
        in_doubt = is_pair and result.lead() != 0
        if header_word(said["colour"]) in self._black:
            if in_doubt:
                self._doubted[_whites_or_own()].append(game.line)
            self.blacks.add(game.line)
        elif self._is_away_first and in_doubt:
            if table.columns["player2"] < table.columns["result"] < table.columns["player1"]:
                return game._replace(score1=game.score2, score2=game.score1)
            self._doubted[_home_or_away(table)].append(game.line)
        return game

    def put_white_first(self, days: Iterable[list[GameRecord]]) -> None:
        for games in days if self.blacks else ():
            games[:] = [swapped(game) if game.line in self.blacks else game for game in games]

    def doubts(self) -> list[Doubt]:
        return [
            Doubt("whose-score", message, tuple(lines), sets_aside=True)
            for message, lines in self._doubted.items()
        ]


def _whites_or_own() -> Message:
    return Message(
        "whose-score",
        "the player had Black, and the first score is taken as the player's; "
        "if it is White's, write the results as W, D or L",
    )


def _home_or_away(table: Table) -> Message:
    return Message(
        "whose-score",
        "the away side stands first, and the first score is taken as the home side's; if it is "
        "not, revert the import, and pass {option:headers {away}=player1} and "
        "{option:headers {home}=player2}",
        away=table.title("player2"),
        home=table.title("player1"),
    )
