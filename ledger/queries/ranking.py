"""The ranking, and who holds which class or title."""

from collections import defaultdict
from collections.abc import Mapping
from decimal import Decimal
from typing import TypeVar

from ledger.errors import Refused
from ledger.results import Standing, Title
from ledger.store.facts import ListPublished
from ledger.text.names import title_key
from ledger.views.accounts import steps_of
from ledger.views.changes import decimal
from ledger.views.history import event_names
from ledger.views.people import merged_identities
from ledger.views.rating import accounts_at
from ledger.views.view import Pool, View
from projections.core.book import Account, StoredStep
from projections.core.history import END_OF_TIME
from projections.core.messages import Message
from projections.core.parameters import suggest

N = TypeVar("N", int, Decimal)


def ranks(ratings: Mapping[int, N | None]) -> dict[int, int]:
    """Return each player's rank. Ties share one, and players without a rating have none."""
    rated = {player: rating for player, rating in ratings.items() if rating is not None}
    first: dict[N, int] = {}
    for place, rating in enumerate(sorted(rated.values(), reverse=True), 1):
        first.setdefault(rating, place)
    return {player: first[rating] for player, rating in rated.items()}


def active(accounts: Mapping[int, Account], since: str) -> dict[int, Account]:
    """Return the accounts of those who have played on or after a day."""
    return {player: account for player, account in accounts.items() if account.last >= since}


def ranking(
    view: View, pool: Pool, as_of: str = "", since: str = "", active_since: str = "", club: str = ""
) -> list[Standing]:
    """Return the list, with movement since the last published one.

    With `since`, it counts only the points earned from that day on.
    """
    accounts = active(accounts_at(view, pool, as_of), active_since)
    if since:
        accounts = _season(view, pool, accounts, since, as_of)
    people = merged_identities(view, accounts)
    if club:
        accounts = {
            p: a for p, a in accounts.items() if title_key(people[p].club) == title_key(club)
        }
        if not accounts:
            near = suggest(club, {person.club for person in people.values()})
            raise Refused(
                Message(
                    "unknown-club",
                    'Nobody on the list is of the club "{club}".{near}',
                    club=club,
                    near=near,
                    field="club",
                )
            )
    place = ranks({player: account.rating for player, account in accounts.items()})
    then = {} if since else _last_published(view, pool, as_of)
    if club or active_since:  # ranks are compared within the same field
        then = {player: rating for player, rating in then.items() if player in accounts}
    place_then = ranks(then)

    def row(player: int) -> Standing:
        account, person, was = accounts[player], people[player], then.get(player)
        rating = decimal(pool, account.rating)
        moved = rating is not None and was is not None
        return Standing(
            rank=place.get(player),
            id=f"p{player}",
            name=person.shown,
            rating=rating,
            games=account.games,
            columns=pool.system.columns(account),
            ids=person.ids,
            club=person.club or None,
            last_played=account.last or None,
            rank_change=place_then[player] - place[player] if moved else None,
            rating_change=rating - was if rating is not None and was is not None else None,
        )

    last = len(accounts) + 1
    order = sorted(accounts, key=lambda p: (place.get(p, last), people[p].shown.casefold(), p))
    return [row(player) for player in order]


def _last_published(view: View, pool: Pool, as_of: str) -> dict[int, Decimal | None]:
    """Return the ratings in the latest published list that is not after this day."""
    found = view.last_fact(f"lists:{pool.name}", ListPublished, as_of or END_OF_TIME)
    if not found:
        return {}
    _, listed = found
    return {row.player: Decimal(row.rating) if row.rating else None for row in listed.rows}


def _season(
    view: View, pool: Pool, accounts: Mapping[int, Account], since: str, until: str
) -> dict[int, Account]:
    """Return accounts that hold only what was earned between two days."""
    if pool.system.earned(Account(), ()) is None:
        raise Refused(
            Message(
                "no-seasons",
                "A {system} rating is not earned by the season: "
                "{option:active_since} lists those who have played since a date.",
                system=pool.system_name,
                field="since",
            )
        )
    steps: dict[int, list[StoredStep]] = defaultdict(list)
    for player, step in steps_of(view, pool, accounts, since, until or END_OF_TIME):
        steps[player].append(step)
    earned = {player: pool.system.earned(accounts[player], own) for player, own in steps.items()}
    return {player: account for player, account in earned.items() if account}


def titles(view: View, pool: Pool, since: str, as_of: str) -> list[Title]:
    """Return the titles reached since a day.

    Those that came with an opening balance are left out: their pins were sent long ago.
    """
    accounts = accounts_at(view, pool, as_of)
    reached = [
        (player, honour)
        for player, account in sorted(accounts.items())
        for honour in pool.system.honours(account)
        if honour.owed and honour.date >= since
    ]
    people = merged_identities(view, (player for player, _ in reached))
    events = event_names(view, (honour.event for _, honour in reached))
    return [
        Title(
            date=honour.date or None,
            id=f"p{player}",
            name=people[player].shown,
            title=honour.name,
            event=events.get(honour.event) or None,
            club=people[player].club or None,
        )
        for player, honour in sorted(reached, key=lambda pair: pair[1].date)
    ]
