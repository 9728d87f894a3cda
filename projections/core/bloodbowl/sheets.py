"""A Blood Bowl event's tables."""

from collections.abc import Callable

from projections.core.history import Event, Game
from projections.core.results_sheet import records_in
from projections.core.unplayed import result_text
from projections.core.words import Text, TextTable, Who, say


def event_sheets(event: Event, rosters: Callable[[Game], tuple[str, str]]) -> list[TextTable]:
    """Return each coach's record, best first, and the matches."""
    standings = TextTable(
        say("Standings"),
        [say("Coach"), say("Won"), say("Drawn"), say("Lost"), say("Touchdowns")],
        [
            [Who(coach), one.won, one.drawn, one.lost, f"{one.scored}-{one.conceded}"]
            for coach, one in records_in(event)
        ],
    )
    rows: list[list[Text]] = []
    for game in event.games:
        roster1, roster2 = rosters(game)
        opponent: Text = Who(game.player2) if game.player2 else ""
        rows.append(
            [
                game.date,
                game.round or "",
                Who(game.player1),
                roster1,
                result_text(game),
                opponent,
                roster2,
            ]
        )
    side = say("Coach"), say("Roster")
    header = [say("Date"), say("Round"), *side, say("Result"), *side]
    return [standings, TextTable(say("Matches"), header, rows)]
