"""A shortcut for speed: an event that nobody has amended is rated from its stored columns.

Without it a replay takes a tenth longer. A test holds it to the general path.
"""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import chain
from typing import Any

from ledger.store.chain import ChainEntry
from ledger.store.columns import unpack_games
from ledger.store.facts import TournamentRecorded
from ledger.views.competitions import with_defaults
from ledger.views.view import View
from projections.core.columns import GameColumns
from projections.core.history import Event


def untouched(view: View, entries: Sequence[ChainEntry]) -> TournamentRecorded | None:
    """An event's one recording, if that stands and nothing was added to it or amended."""
    fact = entries[0].fact
    alone = len(entries) == 1 and entries[0].decision not in view.reverted
    if alone and isinstance(fact, TournamentRecorded) and fact.event not in view.setting_aside:
        return fact
    return None


def as_recorded(view: View, entries: Sequence[ChainEntry]) -> Event | None:
    """The event straight from its columns, if it needs no amending, merging or sorting."""
    fact = untouched(view, entries)
    if not fact or not fact.games:
        return None
    games = unpack_games(fact.games, fact.file, view.pools[fact.pool].system.game_fields)
    if view.merged and not view.merged.keys().isdisjoint(chain(games.player1, games.player2)):
        return None
    if not _ascending(games.date):
        return None
    days = days_of(games)
    if not all(_ascending(day.round) for day in days.values()):
        return None
    event = Event(fact.event, fact.name, games.date[-1], games, days, details=fact.details)
    return with_defaults(view, view.pools[fact.pool], event)


def days_of(games: GameColumns) -> dict[str, GameColumns]:
    """Split games that are in order of date by their day."""
    days, start, size = {}, 0, len(games)
    while start < size:
        stop = bisect_right(games.date, date := games.date[start])
        days[date] = games if stop - start == size else games.part(start, stop)
        start = stop
    return days


def _ascending(column: Sequence[Any]) -> bool:
    return list(column) == sorted(column)
