"""Make one game of two rows, where a table tells each game as each of its players saw it."""

from collections import defaultdict, deque
from collections.abc import Mapping, Set
from typing import Any

from ledger.readers.parsing.headers import Table
from ledger.readers.records import Doubt, GameRecord, Notice, Problem, Reading
from projections.core.messages import Message

_OTHER_SIDE = str.maketrans("12", "21")


def turned(game: GameRecord) -> GameRecord:
    """Return a game with its scores and details as the other side sees them."""
    details = tuple((field.translate(_OTHER_SIDE), value) for field, value in game.details)
    return game._replace(score1=game.score2, score2=game.score1, details=details)


def swapped(game: GameRecord) -> GameRecord:
    """Return the same game with its players in the other order."""
    if game.player2 is None:
        return game
    return turned(game)._replace(player1=game.player2, player2=game.player1)


def drop_mirror_rows(
    days: Mapping[Any, list[GameRecord]], blacks: Set[int], reading: Reading
) -> None:
    """Leave one game of each two rows that mirror each other. `blacks` are Black's lines.

    If few rows have a mirror, it may be a second game between the two: then it is asked about.
    """
    pairs = {day: _mirrors(games, blacks) for day, games in days.items()}
    mirrored = 2 * sum(map(len, pairs.values()))
    if not mirrored:
        return
    if 2 * mirrored < sum(game.player2 is not None for games in days.values() for game in games):
        reading.doubts += [_doubt(*pair) for found in pairs.values() for pair in found]
        return
    for day, games in days.items():
        kept = {game.line: game for game in games}
        for first, second in pairs[day]:
            details = dict(turned(second).details) | dict(first.details)
            kept[first.line] = first._replace(details=tuple(details.items()))
            del kept[second.line]
        joined = {first.line for first, _ in pairs[day]}
        single = [game for game in kept.values() if game.line not in joined]
        for first, second in _mirrors(single, blacks, alike=False):
            reading.problems += [_disagreement(first, second), _disagreement(second, first)]
            del kept[first.line], kept[second.line]
        games[:] = kept.values()
    message = Message(
        "both-sides",
        "each game stands twice, once for each player: {rows:,} rows are read as {games:,} games",
        rows=mirrored,
        games=mirrored // 2,
    )
    reading.notices.append(Notice(0, message))


def drop_lone_rosters(days: Mapping[Any, list[GameRecord]], table: Table) -> None:
    """Tiers are compared, so a table that has the player's roster alone has no use for it."""
    if table.has("roster2") or table.has("tier2"):
        return
    for games in days.values():
        for at, game in enumerate(games):
            if sum(field.startswith("roster") for field, _ in game.details) == 1:
                kept = tuple(pair for pair in game.details if not pair[0].startswith("roster"))
                games[at] = game._replace(details=kept)


def _mirrors(
    games: list[GameRecord], blacks: Set[int], *, alike: bool = True
) -> list[tuple[GameRecord, GameRecord]]:
    """Pair the rows in which two players name each other, and if `alike` agree on the result."""
    waiting: dict[object, deque[GameRecord]] = defaultdict(deque)
    pairs = []
    for game in games:
        if game.player2 is None:
            continue
        own = game.player1.name.casefold() or game.player1.id, alike and game.score1
        other = game.player2.name.casefold() or game.player2.id, alike and game.score2
        colour = bool(blacks) and (-1 if game.line in blacks else 1)
        if earlier := waiting.get((game.round, other, own, -colour)):
            pairs.append((earlier.popleft(), game))
        else:
            waiting[game.round, own, other, colour].append(game)
    return pairs


def _doubt(first: GameRecord, second: GameRecord) -> Doubt:
    message = Message(
        "mirror-row",
        "this may be the game of line {first} again, as the other player saw it",
        first=first.line,
    )
    return Doubt("repeated-game", message, (second.line,), sets_aside=True, void=True)


def _disagreement(game: GameRecord, other: GameRecord) -> Problem:
    message = Message(
        "sides-disagree",
        "the opponent's row of this game, at line {other}, has another result: correct one",
        other=other.line,
    )
    return Problem(game.line, "result", message)
