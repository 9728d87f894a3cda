"""What a FIDE account remembers: its lists, what sets K, its month, and a newcomer's results."""

from collections.abc import Mapping
from typing import NamedTuple

from projections.core import Account, Period, days_after
from projections.fide.formulas import FirstGames, MonthSoFar
from projections.fide.rules import Rules

_LISTS, _MONTH, _RESULTS = "lists", "month", "results"
_COUNTED, _SEEDED, _TOP, _JUNIOR, _STATED = "counted", "seeded", "top", "junior_until", "stated"
_LISTS_KEPT = 60
"""An event that outlasts so many of a player's changes is rated from the oldest that is kept."""


class Listing(NamedTuple):
    """A rating, and the day from which it is in force."""

    since: str
    rating: int
    seed: bool  # also stands in on earlier days, when the player had none


class StatedK(NamedTuple):
    """The K of a seed, with what the player had when it was given."""

    k: int
    counted: int
    rating: int


def rating_on(account: Account, date: str) -> int | None:
    """Return a player's rating on the list in force on a day."""
    listing = None
    for kept in reversed(account.extra.get(_LISTS, ())):
        listing = Listing(*kept)
        if listing.since <= date:
            return listing.rating
    return listing.rating if listing and listing.seed else None


def _list(account: Account, since: str, rating: int | None, seed: bool = False) -> None:
    lists = [kept for kept in account.extra.get(_LISTS, ()) if Listing(*kept).since < since]
    if rating is not None:
        lists.append([since, rating, seed])
    if len(lists) > _LISTS_KEPT:
        lists[:2] = [list(Listing(*lists[1])._replace(seed=True))]
    account.extra[_LISTS], account.rating = lists, rating


def list_after(account: Account, month: Period, rating: int | None) -> None:
    """Put a player on the list that follows a month, or take them off it."""
    _list(account, days_after(month.last, 1), rating)


def seed(
    account: Account, since: str, rating: int, stated: Mapping[str, str], rules: Rules
) -> None:
    """Give a player a rating from a day, with the K or junior's year that the seed states."""
    extra = account.extra
    for key in (_MONTH, _RESULTS, _STATED):
        extra.pop(key, None)
    extra[_SEEDED] = True
    if "k" in stated:
        extra[_STATED] = [int(stated["k"]), extra.get(_COUNTED, 0), rating]
        extra[_TOP] = int(stated["k"]) <= rules.k_top
    elif (account.rating or 0) >= rules.top_rating:
        extra[_TOP] = True
    if _JUNIOR in stated:
        extra[_JUNIOR] = int(stated[_JUNIOR])
    _list(account, since, rating, seed=True)


def _k(account: Account, rating: int, year: int, rules: Rules) -> tuple[int, str]:
    """8.3.3: return K on a list with this rating, and the word for why."""
    extra, counted = account.extra, account.extra.get(_COUNTED, 0)
    if _STATED in extra:
        stated = StatedK(*extra[_STATED])
        risen = stated.rating < rules.top_rating <= rating
        if counted - stated.counted < rules.new_games and not risen:
            return stated.k, "stated"
    if counted < rules.new_games and _SEEDED not in extra:
        return rules.k_new, "new"
    if year <= extra.get(_JUNIOR, 0) and rating < rules.junior_rating:
        return rules.k_new, "junior"
    if extra.get(_TOP) or rating >= rules.top_rating:
        return rules.k_top, "top"
    return rules.k, "other"


def month_so_far(account: Account, month: Period, rating: int, rules: Rules) -> MonthSoFar:
    """Return a rated player's month. `rating` is theirs on its list."""
    number, *kept = account.extra.get(_MONTH, [None])
    if number == month.number:
        return MonthSoFar(*kept)
    return MonthSoFar(rating, *_k(account, rating, int(month.first[:4]), rules))


def keep_month(
    account: Account, month: Period, so_far: MonthSoFar, games: int, rules: Rules
) -> None:
    """Store a rated player's month, which has gained so many games."""
    extra = account.extra
    extra.pop(_RESULTS, None)
    extra[_MONTH], extra[_COUNTED] = [month.number, *so_far], extra.get(_COUNTED, 0) + games
    if so_far.rating >= rules.top_rating:
        extra[_TOP] = True
    if so_far.why_k != "stated":
        extra.pop(_STATED, None)
    list_after(account, month, so_far.rating + so_far.change(rules))


def add_results(account: Account, month: Period, results: FirstGames, rules: Rules) -> bool:
    """Add a newcomer's event. Returns False for a first one with no points, which is dropped."""
    dropped = _RESULTS not in account.extra and not results.points
    earlier = account.extra.get(_RESULTS, ())
    recent = [
        [then, *games] for then, *games in earlier if month.number - then < rules.entry_months
    ]
    account.extra[_RESULTS] = recent if dropped else [*recent, [month.number, *results]]
    account.extra[_COUNTED] = results_of(account).games
    return not dropped


def results_of(account: Account) -> FirstGames:
    """Return the results that counted towards a first rating at a newcomer's latest event."""
    events = (results for _, *results in account.extra.get(_RESULTS, ()))
    return FirstGames(*map(sum, zip(*events, strict=True)))
