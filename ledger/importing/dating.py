"""Dates that a file lacks or only guesses, from a page beside it that sums the tournament up."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from ledger.importing.plan import FileOutcome
from ledger.readers.records import EventRecord
from ledger.text.names import title_key


def date_by_summaries(files: Sequence[FileOutcome]) -> None:
    """Hold such games within the days that their folder states for a tournament of their title."""
    stated: dict[tuple[str, str], set[tuple[str, str]]] = defaultdict(set)
    for file in files:
        if (summary := file.reading.summary) and summary.date and not file.options.date:
            days = (summary.first_day or summary.date, summary.date)
            stated[file.folder, title_key(summary.name)].add(days)
    for file in files if stated else ():
        file.reading.events = [
            _within(event, *min(spans))
            if len(spans := stated.get((file.folder, title_key(event.name)), set())) == 1
            else event
            for event in file.reading.events
        ]


def _within(event: EventRecord, first: str, last: str) -> EventRecord:
    if not event.games or not (event.date_problem or "date" in event.guessed):
        return event
    if event.possible_dates and last not in event.possible_dates:
        return event
    games = [game._replace(date=min(max(game.date or last, first), last)) for game in event.games]
    guessed = event.guessed | {"date"}
    return replace(event, games=games, guessed=guessed, date_problem=None, possible_dates=())
