"""The tables of games that are scored 1, ½ or 0.

A round robin gets a grid, a Swiss a column for each round, and anything else a list of games.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction

from projections.core.exact import plain
from projections.core.history import (
    BYE,
    FORFEIT,
    NOBODY,
    PLAYED,
    SAME_PLAYER,
    SET_ASIDE,
    UNFINISHED,
    UNRATED,
    Game,
)
from projections.core.unplayed import result_text
from projections.core.words import OfRecords, Text, TextTable, Who, say

_WIDEST = 30
"""The most opponents or rounds that get a column each."""
_MOST_MEETINGS = 6

_HALVES = {"1": 2, "0.5": 1, "0": 0, "": 0}
_SCORES, _FORFEITS = "0½1", "−=+"  # by half points
_LEGEND = {
    FORFEIT: say("+ and − are forfeits, which are not rated."),
    UNFINISHED: say("* is an unfinished game."),
    UNRATED: say("° is a game reported as unrated."),
}


Clocks = Mapping[int, tuple[str, str]]
"""By game, both players' minutes."""


def scored_as_chess(games: Sequence[Game]) -> bool:
    """Return whether every game was played for one point."""
    return all(
        game.score1 in _HALVES
        and game.score2 in _HALVES
        and (game.status != PLAYED or _HALVES[game.score1] + _HALVES[game.score2] == 2)
        for game in games
    )


def _players(game: Game) -> list[int]:
    return [player for player in (game.player1, game.player2) if player != NOBODY]


def _opponent(player: int, game: Game) -> int:
    return game.player2 if player == game.player1 else game.player1


def _halves(player: int, game: Game) -> int:
    return _HALVES.get(game.score1 if player == game.player1 else game.score2, 0)


def _has_handicap(game: Game, clocks: Clocks) -> bool:
    return len(set(clocks.get(game.id, ()))) > 1


def _mark(player: int, game: Game, clocks: Clocks) -> str:
    status, halves = game.status, _halves(player, game)
    if status == FORFEIT:
        return _FORFEITS[halves]
    if status == UNFINISHED:
        return "*"
    if status == UNRATED:
        return _SCORES[halves] + "°"
    return _SCORES[halves] + ("†" if status == PLAYED and _has_handicap(game, clocks) else "")


class _Entrants:
    """An event's players, best first, with their games and points as scored."""

    def __init__(self, games: Sequence[Game], clocks: Clocks) -> None:
        self.clocks = clocks
        self.all = [game for game in games if game.status not in (SAME_PLAYER, SET_ASIDE)]
        self.has_set_aside = any(game.status == SET_ASIDE for game in games)
        self.games: dict[int, list[Game]] = defaultdict(list)
        self.halves: Counter[int] = Counter()
        for game in self.all:
            for player in _players(game):
                self.games[player].append(game)
                self.halves[player] += _halves(player, game)
        ranked = sorted(self.games, key=lambda player: -self.halves[player])
        self.numbers = {player: number for number, player in enumerate(ranked, 1)}

    def table(
        self, title: Text, columns: Sequence[Text], cells: Mapping[int, list[Text]], *notes: Text
    ) -> TextTable:
        """Return a table with a row for each player, with these cells before their points."""
        places: dict[int, int] = {}
        rows: list[list[Text]] = []
        for player, number in self.numbers.items():
            halves = self.halves[player]
            place = places.setdefault(halves, number)
            rows.append([number, Who(player), *cells[player], plain(Fraction(halves, 2)), place])
        header = [say("No."), say("Player"), *columns, say("Points"), say("Place")]
        left_out = [say("Games that are set aside are left out.")] if self.has_set_aside else []
        return TextTable(title, header, rows, [*notes, *left_out])

    def legend(self) -> list[Text]:
        """Return the notes on the signs that the table uses."""
        statuses = {game.status for game in self.all}
        notes: list[Text] = [note for status, note in _LEGEND.items() if status in statuses]
        if any(_has_handicap(game, self.clocks) and game.status == PLAYED for game in self.all):
            notes.append(say("† is a game with a time handicap, shown as scored."))
        return notes


def _is_round_robin(entrants: _Entrants) -> bool:
    size = len(entrants.numbers)
    pairs = Counter(frozenset(_players(game)) for game in entrants.all if game.status != BYE)
    nearly_all_met = 5 * len(pairs) >= 2 * size * (size - 1)
    return 2 < size <= _WIDEST and nearly_all_met and max(pairs.values()) <= _MOST_MEETINGS


def _is_swiss(entrants: _Entrants) -> bool:
    rounds = {game.round for game in entrants.all}
    if len(entrants.numbers) <= 2 or 0 in rounds or len(rounds) > _WIDEST:
        return False
    return all(
        max(Counter(game.round for game in games).values()) <= 2
        for games in entrants.games.values()
    )


def _cell(games: Sequence[Game], text: Text) -> Text:
    return OfRecords(tuple(game.id for game in games), text) if games else ""


def _grid(entrants: _Entrants) -> TextTable:
    cells: dict[int, list[Text]] = {}
    for player, games in entrants.games.items():
        met: dict[int, list[Game]] = defaultdict(list)
        for game in games:
            met[_opponent(player, game)].append(game)
        cells[player] = [
            "×"
            if other == player
            else _cell(
                met[other], " ".join(_mark(player, game, entrants.clocks) for game in met[other])
            )
            for other in entrants.numbers
        ]
    notes = entrants.legend()
    if any(game.status == BYE and game.score1 not in ("", "0") for game in entrants.all):
        notes.append(say("Points include byes."))
    return entrants.table(say("Crosstable"), list(entrants.numbers.values()), cells, *notes)


def _rounds(entrants: _Entrants) -> TextTable:
    rounds = sorted({game.round for game in entrants.all})
    cells: dict[int, list[Text]] = {}
    for player, games in entrants.games.items():
        marks: dict[int, list[Text]] = defaultdict(list)
        played: dict[int, list[Game]] = defaultdict(list)
        for game in games:
            played[game.round].append(game)
            opponent = entrants.numbers.get(_opponent(player, game))
            against: Text = opponent or say("bye")
            marks[game.round].append(
                say(
                    "{result} ({opponent})",
                    result=_mark(player, game, entrants.clocks),
                    opponent=against,
                )
            )
        cells[player] = [_cell(played[number], marks[number]) for number in rounds]
    key = say("Each round shows the result and, in brackets, the opponent's number.")
    columns = [say("R{round}", round=number) for number in rounds]
    return entrants.table(say("Crosstable"), columns, cells, key, *entrants.legend())


def _list(games: Sequence[Game], clocks: Clocks) -> TextTable:
    columns: list[tuple[Text, list[Text]]] = []
    if len({game.date for game in games}) > 1:
        columns.append((say("Date"), [game.date for game in games]))
    if any(game.round for game in games):
        columns.append((say("Round"), [game.round or "" for game in games]))
    columns += [
        (say("Player 1"), [Who(game.player1) if game.player1 else "" for game in games]),
        (say("Player 2"), [Who(game.player2) if game.player2 else "" for game in games]),
        (say("Result"), [result_text(game) for game in games]),
    ]
    if any(_has_handicap(game, clocks) for game in games):
        columns.append(
            (say("Minutes"), [" : ".join(filter(None, clocks[game.id])) for game in games])
        )
    header, cells = zip(*columns, strict=True)
    return TextTable(say("Games"), header, list(zip(*cells, strict=True)))


def crosstable_sheets(games: Sequence[Game], is_event: bool, clocks: Clocks) -> list[TextTable]:
    """Return an event's tables, in the layout that suits it. A day's loose games are no event."""
    if not games:
        return []
    if not is_event:
        return [_list(games, clocks)]
    entrants = _Entrants(games, clocks)
    if _is_round_robin(entrants):
        return [_grid(entrants)]
    if _is_swiss(entrants):
        return [_rounds(entrants)]
    counts: dict[int, list[Text]] = {player: [len(each)] for player, each in entrants.games.items()}
    return [entrants.table(say("Standings"), [say("Games")], counts), _list(games, clocks)]
