"""Which held tournament new games belong to: tournaments grow, a round file a week."""

import datetime
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from ledger.importing.holdings import HeldEvent, Holdings
from ledger.text.names import title_key
from projections.core.history import Game

_LONGEST_BREAK = datetime.timedelta(days=200)
"""Between two rounds of one event. Next year's event of the same name is further off."""


def event_to_join(holdings: Holdings, name: str, games: Sequence[Game]) -> HeldEvent | None:
    """One of the same name with play on the same day, or whose rounds go up with these."""
    if not name:
        return None
    dates = {game.date for game in games}
    first, last = (datetime.date.fromisoformat(date) for date in (min(dates), max(dates)))
    reach = _LONGEST_BREAK if all(game.round for game in games) else datetime.timedelta()
    since = datetime.date.min + max(first - datetime.date.min - reach, datetime.timedelta())
    until = datetime.date.max - max(datetime.date.max - last - reach, datetime.timedelta())
    fitting = []
    for event in holdings.events(holdings.titled(title_key(name), str(since), str(until))):
        held = event.current.standing(event.current.games, event.id)
        days = {datetime.date.fromisoformat(game.date) for game in held}
        if event.open and held and (dates & set(map(str, days)) or _rounds_go_up([*held, *games])):
            ours, theirs = _games_each(holdings, games), _games_each(holdings, held)
            strangers = ours.keys().isdisjoint(theirs)
            # Two fields that have each played on, and never met, are sections of a festival.
            if not (strangers and min(max(ours.values()), max(theirs.values())) > 2):
                gap = min(abs(day - end) for day in days for end in (first, last))
                fitting.append(((gap, strangers), event))
    return min(fitting, key=lambda fit: fit[0])[1] if fitting else None


def _games_each(holdings: Holdings, games: Sequence[Game]) -> Counter[int]:
    keys = (key for game in games for key in (game.player1, game.player2) if key)
    return Counter(map(holdings.view.root, keys))


def _rounds_go_up(games: Sequence[Game]) -> bool:
    slots = sorted({(game.date, game.round) for game in games})
    return all(round_ for _, round_ in slots) and all(a[1] < b[1] for a, b in pairwise(slots))
