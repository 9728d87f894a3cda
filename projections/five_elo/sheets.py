"""An event's crosstable: a grid for a round robin, rounds for a Swiss, else a list of games."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction

from projections.core.exact import plain
from projections.core.history import (
    BYE,
    FORFEIT,
    PLAYED,
    SAME_PLAYER,
    UNFINISHED,
    UNRATED,
    Event,
    Game,
)
from projections.core.unplayed import result_text
from projections.core.words import OfRecords, Text, TextTable, Who, say
from projections.five_elo.games import (
    WIN,
    clocks,
    has_handicap,
    players_of,
    side_of,
    status_of,
)

_WIDEST = 30
"""The most opponents or rounds that get a column each."""
_MOST_MEETINGS = 6

_SCORES = {WIN: "1", WIN // 2: "½", 0: "0"}
_FORFEITS = {WIN: "+", WIN // 2: "=", 0: "−"}
_LEGEND = {
    FORFEIT: say("+ and − are forfeits, which are not rated."),
    UNFINISHED: say("* is an unfinished game."),
    UNRATED: say("° is a game reported as unrated."),
}


def _mark(player: int, game: Game) -> str:
    status, tenths = status_of(game), side_of(player, game).tenths
    if status == FORFEIT:
        return _FORFEITS[tenths]
    if status == UNFINISHED:
        return "*"
    if status == UNRATED:
        return _SCORES[tenths] + "°"
    return _SCORES[tenths] + ("†" if status == PLAYED and has_handicap(game) else "")


class _Entrants:
    """An event's players, best first, with their games and points as scored."""

    def __init__(self, games: Sequence[Game]) -> None:
        self.all = [game for game in games if status_of(game) != SAME_PLAYER]
        self.games: dict[int, list[Game]] = defaultdict(list)
        self.tenths: Counter[int] = Counter()
        for game in self.all:
            for player in sorted(players_of(game), key=lambda each: each != game.player1):
                self.games[player].append(game)
                self.tenths[player] += side_of(player, game).tenths
        ranked = sorted(self.games, key=lambda player: -self.tenths[player])
        self.numbers = {player: number for number, player in enumerate(ranked, 1)}

    def table(
        self, title: Text, columns: Sequence[Text], cells: Mapping[int, list[Text]], *notes: Text
    ) -> TextTable:
        """Return a table with a row for each player, with these cells before their points."""
        places: dict[int, int] = {}
        rows: list[list[Text]] = []
        for player, number in self.numbers.items():
            tenths = self.tenths[player]
            place = places.setdefault(tenths, number)
            rows.append([number, Who(player), *cells[player], plain(Fraction(tenths, WIN)), place])
        header = [say("No."), say("Player"), *columns, say("Points"), say("Place")]
        return TextTable(title, header, rows, notes)

    def legend(self) -> list[Text]:
        """Return the notes on the signs that the table uses."""
        statuses = {status_of(game) for game in self.all}
        notes: list[Text] = [note for status, note in _LEGEND.items() if status in statuses]
        if any(has_handicap(game) and status_of(game) == PLAYED for game in self.all):
            notes.append(say("† is a game with a time handicap, shown as scored."))
        return notes


def _is_round_robin(entrants: _Entrants) -> bool:
    size = len(entrants.numbers)
    pairs = Counter(frozenset(players_of(game)) for game in entrants.all if status_of(game) != BYE)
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
            met[side_of(player, game).opponent].append(game)
        cells[player] = [
            "×"
            if other == player
            else _cell(met[other], " ".join(_mark(player, game) for game in met[other]))
            for other in entrants.numbers
        ]
    notes = entrants.legend()
    if any(status_of(game) == BYE and game.score1 not in ("", "0") for game in entrants.all):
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
            opponent = entrants.numbers.get(side_of(player, game).opponent)
            against: Text = opponent or say("bye")
            marks[game.round].append(
                say("{result} ({opponent})", result=_mark(player, game), opponent=against)
            )
        cells[player] = [_cell(played[number], marks[number]) for number in rounds]
    key = say("Each round shows the result and, in brackets, the opponent's number.")
    columns = [say("R{round}", round=number) for number in rounds]
    return entrants.table(say("Crosstable"), columns, cells, key, *entrants.legend())


def _list(games: Sequence[Game]) -> TextTable:
    columns: list[tuple[Text, list[Text]]] = []
    if len({game.date for game in games}) > 1:
        columns.append((say("Date"), [game.date for game in games]))
    if any(game.round for game in games):
        columns.append((say("Round"), [game.round or "" for game in games]))
    columns += [
        (say("Player 1"), [Who(game.player1) if game.player1 else "" for game in games]),
        (say("Player 2"), [Who(game.player2) if game.player2 else "" for game in games]),
        (say("Result"), [result_text(game._replace(status=status_of(game))) for game in games]),
    ]
    if any(map(has_handicap, games)):
        columns.append((say("Minutes"), [" : ".join(filter(None, clocks(game))) for game in games]))
    header, cells = zip(*columns, strict=True)
    return TextTable(say("Games"), header, list(zip(*cells, strict=True)))


def sheets(event: Event) -> list[TextTable]:
    """Return an event's tables, in the layout that suits it."""
    if not event.games:
        return []
    if not event.name:
        return [_list(event.games)]
    entrants = _Entrants(event.games)
    if _is_round_robin(entrants):
        return [_grid(entrants)]
    if _is_swiss(entrants):
        return [_rounds(entrants)]
    counts: dict[int, list[Text]] = {player: [len(each)] for player, each in entrants.games.items()}
    return [entrants.table(say("Standings"), [say("Games")], counts), _list(event.games)]
