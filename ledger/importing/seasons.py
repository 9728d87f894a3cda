"""Keep apart the seasons whose events share a name, where only the ledger knows their dates."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ledger.readers.records import EventRecord, GameRecord
from ledger.readers.tables.grouping import Heading, group_events
from ledger.views.competitions import Competitions, loose_key


def by_season(events: Sequence[EventRecord], known: Competitions, pool: str) -> list[EventRecord]:
    """Return a games file's events, grouped anew where one runs on into another competition."""
    of_title: dict[str, list[EventRecord]] = defaultdict(list)
    for event in events:
        if known.titled(pool, event.name):
            of_title[loose_key(event.name)].append(event)
    anew = {title: list(_regrouped(own, known, pool)) for title, own in of_title.items()}
    kept = [event for event in events if not anew.get(loose_key(event.name))]
    return kept + [event for own in anew.values() for event in own]


def _regrouped(
    events: Sequence[EventRecord], known: Competitions, pool: str
) -> Iterator[EventRecord]:
    """Yield the events that those of one name make, or nothing if they are right as they are."""
    seasons: dict[int, dict[Heading, list[GameRecord]]] = defaultdict(lambda: defaultdict(list))
    runs_on = False
    for event in events:
        owners = known.by_day(pool, 0, event.name, {game.date for game in event.games})
        runs_on |= len(set(owners.values())) > 1
        for game in event.games:
            seasons[owners[game.date]][Heading(event.name, "", game.date)].append(game)
    for days in seasons.values() if runs_on else ():
        yield from group_events(days)
