"""The ranking, and who holds which class or title."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from decimal import Decimal
from typing import TypeVar

from ledger.errors import Refused
from ledger.queries.categories import find_category
from ledger.queries.clubs import of_club
from ledger.queries.members import clubs_on
from ledger.results import Standing, Title
from ledger.store.facts import ListPublished
from ledger.views.accounts import latest_ranks, steps_of
from ledger.views.activity import active_from
from ledger.views.changes import decimal
from ledger.views.history import event_names
from ledger.views.lookup import today
from ledger.views.people import merged_identities
from ledger.views.pools import Track
from ledger.views.rating import accounts_at
from ledger.views.view import Pool, View
from projections.core.book import Account, StoredStep
from projections.core.history import END_OF_TIME
from projections.core.messages import Message
from projections.core.parameters import suggest

K = TypeVar("K")
N = TypeVar("N", int, Decimal)


def active(pool: Pool, accounts: Mapping[int, Account], since: str = "") -> dict[Track, Account]:
    """Return each rating of these accounts that was played for on or after a day."""
    return {track: own for track, own in pool.by_track(accounts).items() if own.last >= since}


def ranks(ratings: Mapping[K, N | None]) -> dict[K, int]:
    """Return each one's rank. Ties share one, and those without a rating have none."""
    rated = {key: rating for key, rating in ratings.items() if rating is not None}
    first: dict[N, int] = {}
    for place, rating in enumerate(sorted(rated.values(), reverse=True), 1):
        first.setdefault(rating, place)
    return {key: first[rating] for key, rating in rated.items()}


def ranking(
    view: View,
    pool: Pool,
    as_of: str = "",
    since: str = "",
    active_since: str = "",
    club: str = "",
    *,
    category: str = "",
    roster: str = "",
    everybody: bool = False,
    limit: int | None = None,
    only: Collection[int] | None = None,
    also: Collection[Track] = (),
) -> list[Standing]:
    """Return the list, with movement since the last published one.

    With `since`, it counts only the points earned from that day on. Unless it is for `everybody`,
    it follows the pool's setting for who is active. `limit` and `only` pick rows, and leave the
    ranks as they are. Those in `also` count as active, even with no game rated yet.
    """
    if not (active_since or everybody or since):
        active_since = active_from(view, pool, as_of)
    then = {} if since else _last_published(view, pool, as_of)
    narrowed = club or category or roster
    if (limit or only is not None) and not (as_of or since or narrowed or also):
        # A few rows of the latest list need nobody else's account.
        places = latest_ranks(view, pool, active_since, limit, only)
        accounts = pool.by_track(accounts_at(view, pool, "", {one.player for one in places}))
        place = {one: rank for one, rank in places.items() if accounts[one].rating is not None}
        last, wanted = max(places.values(), default=0), list(places)
        if active_since and then:
            field = latest_ranks(view, pool, active_since)
            then = {track: rating for track, rating in then.items() if track in field}
    else:
        accounts = _field(view, pool, as_of, since, active_since, club, category, roster, also)
        place = ranks({track: account.rating for track, account in accounts.items()})
        last = len(place) + 1
        wanted = [
            track
            for track in accounts
            if (only is None or track.player in only) and place.get(track, last) <= (limit or last)
        ]
        if narrowed or active_since:  # ranks are compared within the same field
            then = {track: rating for track, rating in then.items() if track in accounts}
    place_then = ranks(then)
    people = merged_identities(view, (track.player for track in wanted))
    clubs = clubs_on(view, people, as_of) if as_of else {}

    def row(track: Track) -> Standing:
        account, person, was = accounts[track], people[track.player], then.get(track)
        rating = decimal(pool, account.rating)
        moved = rating is not None and was is not None
        return Standing(
            rank=place.get(track),
            id=f"p{track.player}",
            name=person.shown,
            rating=rating,
            games=account.games,
            columns=pool.system.columns(account),
            ids=person.ids,
            club=clubs.get(track.player, person.club) or None,
            last_played=account.last or None,
            rank_change=place_then[track] - place[track] if moved else None,
            rating_change=rating - was if rating is not None and was is not None else None,
        )

    wanted.sort(
        key=lambda track: (place.get(track, last), people[track.player].shown.casefold(), track)
    )
    return [row(track) for track in wanted[:limit]]


def _field(
    view: View,
    pool: Pool,
    as_of: str,
    since: str,
    active_since: str,
    club: str,
    category: str,
    roster: str,
    also: Collection[Track],
) -> dict[Track, Account]:
    """Return the accounts of all who are on a list."""
    whole = {track.player: Account() for track in also} | accounts_at(view, pool, as_of)
    tracks = pool.by_track(_earned(view, pool, whole, since, as_of) if since else whole)
    accounts = {t: own for t, own in tracks.items() if own.last >= active_since or t in also}
    if club:
        members = of_club(view, whole, club, as_of)
        accounts = {track: one for track, one in accounts.items() if track.player in members}
    if category:
        members = find_category(view, category).members(as_of or today())
        accounts = {track: one for track, one in accounts.items() if track.player in members}
    if roster:
        key = _track_key(pool, whole, roster)
        accounts = {track: one for track, one in accounts.items() if track.key == key}
    return accounts


def _track_key(pool: Pool, accounts: Mapping[int, Account], roster: str) -> str:
    system = pool.system
    if not system.track_column:
        text = "A {system} pool has one rating for each player, and no list for a roster."
        raise Refused(Message("no-tracks", text, system=pool.system_name, field="roster"))
    known = {
        pool.track_columns(one)[system.track_column] for one in pool.by_track(accounts).values()
    }
    if system.track_key(roster) not in map(system.track_key, known):
        text, near = 'Nobody has a rating with "{name}".{near}', suggest(roster, known)
        raise Refused(Message("unknown-track", text, name=roster, near=near, field="roster"))
    return system.track_key(roster)


def _last_published(view: View, pool: Pool, as_of: str) -> dict[Track, Decimal | None]:
    """Return the ratings in the latest published list that is not after this day."""
    found = view.last_fact(f"lists:{pool.name}", ListPublished, as_of or END_OF_TIME)
    return {
        pool.track_in(row.player, row.words): Decimal(row.rating) if row.rating else None
        for row in (found[1].rows if found else ())
    }


def _earned(
    view: View, pool: Pool, accounts: Mapping[int, Account], since: str, until: str
) -> dict[int, Account]:
    """Return accounts that hold only what was earned between two days."""
    if pool.system.earned(Account(), ()) is None:
        raise Refused(
            Message(
                "no-seasons",
                "A {system} rating is not earned by the season: {action:season} shows each "
                "player's change, and {option:active_since} lists those who have played since a "
                "date.",
                system=pool.system_name,
                field="since",
            )
        )
    steps: dict[int, list[StoredStep]] = defaultdict(list)
    for player, step in steps_of(view, pool, accounts, since, until or END_OF_TIME):
        steps[player].append(step)
    earned = {player: pool.system.earned(accounts[player], own) for player, own in steps.items()}
    return {player: account for player, account in earned.items() if account}


def titles(view: View, pool: Pool, since: str, until: str, club: str = "") -> list[Title]:
    """Return the titles reached between two days.

    Those that came with an opening balance are left out: their pins were sent long ago.
    """
    accounts = accounts_at(view, pool, until)
    reached = [
        (player, honour)
        for player in sorted(of_club(view, accounts, club, until) if club else accounts)
        for honour in pool.system.honours(accounts[player])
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
