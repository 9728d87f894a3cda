"""Which rows of a games file are one event."""

import re
from collections.abc import Iterator, Mapping
from operator import attrgetter
from typing import NamedTuple

from ledger.readers.records import EventRecord, GameRecord


class Heading(NamedTuple):
    """What a row says of its event."""

    name: str
    id: str
    date: str


def group_events(days: Mapping[Heading, list[GameRecord]]) -> list[EventRecord]:
    """Events in the order of the ledger's ids (e31) where they have them, else as they appear."""
    series: dict[tuple[str, str, str], dict[str, list[GameRecord]]] = {}
    names: dict[int, str] = {}
    for heading, games in days.items():
        name = " ".join(heading.name.split())
        key = heading.id, "" if heading.id else name.casefold(), "" if name else heading.date
        series.setdefault(key, {}).setdefault(heading.date, []).extend(games)
        names[games[0].line] = name

    events = []
    for (event_id, _, _), by_date in series.items():
        in_order = [by_date[date] for date in sorted(by_date)]
        for run in [in_order] if event_id else _rising_rounds(in_order):
            games = sorted((game for day in run for game in day), key=attrgetter("line"))
            event = EventRecord(names[games[0].line], games, line=games[0].line)
            events.append((_place(event_id), event.line, event))
    return [event for *_, event in sorted(events, key=lambda found: found[:2])]


def _rising_rounds(days: list[list[GameRecord]]) -> Iterator[list[list[GameRecord]]]:
    """A day continues an event when all its rounds come after those of the day before."""
    run: list[list[GameRecord]] = []
    last_round = 0
    for games in days:
        rounds = {game.round for game in games} - {0}
        if run and not 0 < last_round < min(rounds, default=0):
            yield run
            run = []
        run.append(games)
        last_round = max(rounds, default=0)
    yield run


def _place(event_id: str) -> tuple[int, int]:
    ours = re.fullmatch(r"e([0-9]{1,18})", event_id)
    return (0, int(ours[1])) if ours else (1, 0)
