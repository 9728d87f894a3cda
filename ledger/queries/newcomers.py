"""Who waits for a first rating, and the seed that their results suggest."""

from decimal import Decimal

from ledger.results import Newcomer
from ledger.views.changes import decimal
from ledger.views.history import events_between
from ledger.views.people import merged_identities
from ledger.views.rating import accounts_at
from ledger.views.view import Pool, View
from projections.core.book import SEED
from projections.core.history import END_OF_TIME
from projections.core.periods import days_after
from projections.core.system import RuleViolation


def newcomers(view: View, pool: Pool, as_of: str, min_games: int) -> list[Newcomer]:
    """List those who have played and have no rating, furthest on first.

    A seed is dated after all that the pool holds, so that taking it changes nobody's past.
    """
    until = pool.timeline.list_day(as_of or END_OF_TIME)
    rules = pool.timeline.rules(until)
    waiting = {
        player: (account, progress)
        for player, account in accounts_at(view, pool, as_of).items()
        if account.rating is None
        and account.games
        and (progress := pool.system.newcomer(account, rules))
    }
    if not waiting:
        return []
    days = [last for _, last, _ in events_between(view, pool, until=until)]
    days += [one.date for one in view.directives_acting(pool, "", until) if not one.player]
    date = days_after(pool.timeline.period(max(days)).last, 1)
    people = merged_identities(view, waiting)
    found = [
        Newcomer(
            id=f"p{player}",
            name=people[player].shown,
            club=people[player].club or None,
            date=date,
            rating=_seed(pool, progress.estimate, date) if progress.games >= min_games else None,
            games=progress.games,
            games_needed=progress.games_needed,
            opponents=progress.opponents,
            opponents_needed=progress.opponents_needed,
            last_played=account.last,
        )
        for player, (account, progress) in waiting.items()
    ]
    return sorted(found, key=lambda one: (-one.games, one.name.casefold(), one.id))


def _seed(pool: Pool, estimate: int | None, date: str) -> Decimal | None:
    """Return an estimate as a seed, unless the rules would refuse it, as they do one below 1."""
    rating = decimal(pool, estimate)
    try:
        pool.system.check_directive(SEED, {"rating": str(rating)}, pool.timeline.rules(date))
    except RuleViolation:
        return None
    return rating
