"""An event's crosstable, with the games that had a time handicap marked."""

from projections.core.crosstable import crosstable_sheets
from projections.core.history import Event
from projections.core.words import TextTable
from projections.five_elo.games import clocks, status_of


def sheets(event: Event) -> list[TextTable]:
    games = [game._replace(status=status_of(game)) for game in event.games]
    return crosstable_sheets(games, bool(event.name), {game.id: clocks(game) for game in games})
