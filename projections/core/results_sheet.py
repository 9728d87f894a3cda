"""An event's tables for any game: each player's record, and the games."""

from collections import defaultdict
from dataclasses import dataclass
from decimal import Decimal

from projections.core.crosstable import crosstable_sheets, scored_as_chess
from projections.core.history import RATEABLE, Event
from projections.core.unplayed import result_text
from projections.core.words import Text, TextTable, Who, say


@dataclass
class WinsAndLosses:
    """How one player did in an event."""

    won: int = 0
    drawn: int = 0
    lost: int = 0
    scored: Decimal = Decimal()
    conceded: Decimal = Decimal()


def records_in(event: Event) -> list[tuple[int, WinsAndLosses]]:
    """Return each player's record: most wins and draws first, then the best difference."""
    records: dict[int, WinsAndLosses] = defaultdict(WinsAndLosses)
    for game in event.games:
        if game.status in RATEABLE:
            one, two = Decimal(game.score1), Decimal(game.score2)
            for player, own, other in ((game.player1, one, two), (game.player2, two, one)):
                record = records[player]
                record.won += own > other
                record.drawn += own == other
                record.lost += own < other
                record.scored += own
                record.conceded += other

    def place(entry: tuple[int, WinsAndLosses]) -> tuple[int, Decimal]:
        _, record = entry
        return -2 * record.won - record.drawn, record.conceded - record.scored

    return sorted(records.items(), key=place)


def results_sheets(event: Event) -> list[TextTable]:
    """Return a crosstable where the scores are chess's, or else the standings and the games."""
    if scored_as_chess(event.games):
        return crosstable_sheets(event.games, bool(event.name), {})
    standings = TextTable(
        say("Standings"),
        [say("Player"), say("Won"), say("Drawn"), say("Lost")],
        [[Who(player), one.won, one.drawn, one.lost] for player, one in records_in(event)],
    )
    rows: list[list[Text]] = [
        [
            game.date,
            game.round or "",
            Who(game.player1),
            Who(game.player2) if game.player2 else "",
            result_text(game),
        ]
        for game in event.games
    ]
    header = [say("Date"), say("Round"), say("Player 1"), say("Player 2"), say("Result")]
    return [standings, TextTable(say("Games"), header, rows)]
