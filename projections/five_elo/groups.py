"""Groups of games that are rated as one: a tournament or match, named or of loose games."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from operator import attrgetter, eq

from projections.core.columns import GameColumns
from projections.core.history import NOBODY, Event, Game
from projections.five_elo.games import (
    KIND,
    MATCH,
    MINUTES1,
    MINUTES2,
    SINGLE_BLOCK,
    TENTHS,
    TOURNAMENT,
)
from projections.five_elo.step_facts import Notes


@dataclass(slots=True)
class GameGroup:
    """The games that are rated as one tournament or match."""

    event: int
    time: str
    games: GameColumns
    players: set[int]
    kind: str
    single_block: bool
    handicapped: bool
    all_played: bool  # every game has two players and a result
    scattered: Mapping[int, tuple[int, Game]] | None = None
    """For loose games out of several events: each game's event, by the game's id."""

    def event_of(self, game: int) -> int:
        """Return the event in which one of the games was recorded."""
        return self.scattered[game][0] if self.scattered else self.event

    def anchor(self, record: int, games: Sequence[int], notes: Notes) -> int:
        """Return a step's event. Its games that lie in other events go into its notes."""
        if not self.scattered:
            return self.event
        event = self.scattered[record][0]
        found = [self.scattered[game] for game in (*games, *dict(notes.get("idle", ())))]
        notes["elsewhere"] = [list(game) for home, game in found if home != event]
        return event


def group_of(event: int, time: str, played: Sequence[Game]) -> GameGroup:
    """Group these games. What one says of the kind or of `single_block` holds for all."""
    games = GameColumns.of(played)
    kinds, single = games.details[KIND], games.details[SINGLE_BLOCK]
    minutes1, minutes2 = games.details[MINUTES1], games.details[MINUTES2]
    players = {*games.player1, *games.player2}
    odd = NOBODY in players or any(games.status) or any(map(eq, games.player1, games.player2))
    all_played = not odd and TENTHS.keys() >= set(games.score1)
    players.discard(NOBODY)
    kind = next(filter(None, kinds), MATCH if len(players) == 2 else TOURNAMENT)
    single_block, handicapped = kind == TOURNAMENT and "yes" in single, minutes1 != minutes2
    return GameGroup(event, time, games, players, kind, single_block, handicapped, all_played)


def _from_loose(found: list[tuple[int, Game]]) -> GameGroup:
    event = found[0][0]
    apart = event != found[-1][0]
    games = [game for _, game in found]
    if apart:
        games.sort(key=attrgetter("round"))
    group = group_of(event, games[0].time, games)
    if apart:
        group.scattered = {game.id: (home, game) for home, game in found}
    return group


def _start(games: Sequence[Game]) -> str:
    return games.time[0] if isinstance(games, GameColumns) else games[0].time


def groups_on(date: str, events: Iterable[Event]) -> list[GameGroup]:
    """Return the groups that end on a date, by time and then in order of recording."""
    recorded: list[GameGroup | list[tuple[int, Game]]] = []
    loose: dict[tuple[int, ...], list[tuple[int, Game]]] = defaultdict(list)
    for event in events:
        games = event.days.get(date)
        if not games:
            continue
        if event.name:
            if date == event.date:
                recorded.append(group_of(event.id, _start(games), event.games))
            continue
        for game in games:
            one, two = game.player1, game.player2
            pair = (one, two) if one < two else (two, one)
            found = loose[() if game.details[KIND] == TOURNAMENT else pair]
            if not found:
                recorded.append(found)
            found.append((event.id, game))
    groups = [each if isinstance(each, GameGroup) else _from_loose(each) for each in recorded]
    return sorted(groups, key=attrgetter("time"))
