"""The return to the federation: master points by member and event, less what was sent before."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from ledger.errors import Refused
from ledger.queries.members import club_histories
from ledger.results import AwardRow
from ledger.store.facts_awards import AwardsReported
from ledger.text.names import issuer_of, title_key
from ledger.views.accounts import latest_accounts, steps_of
from ledger.views.club_history import ClubHistory
from ledger.views.history import event_names
from ledger.views.lookup import choose_pool
from ledger.views.people import merged_identities
from ledger.views.view import Pool, View
from projections.core.book import Account
from projections.core.history import END_OF_TIME
from projections.core.messages import Message
from projections.core.parameters import suggest

_KINDS = ("club_points", "district_points", "national_points")


class ReturnPeriod(NamedTuple):
    since: str
    until: str

    def holds(self, date: str) -> bool:
        return self.since <= date <= self.until


class Due(NamedTuple):
    """What one player's award in one event has still to be reported as."""

    date: str
    event: int
    player: int
    points: tuple[Decimal, ...]
    correction: bool


def pool_of_awards(pools: Mapping[str, Pool], name: str | None) -> Pool:
    """The pool meant, which must be one of master points."""
    pool = choose_pool(pools, name, needs="grant")
    if "grant" not in pool.system.directives:
        message = Message(
            "no-awards", "The pool {pool} gives no master points.", pool=pool.name, field="pool"
        )
        raise Refused(message)
    return pool


def period_of(since: str, until: str) -> ReturnPeriod:
    if until and until < since:
        message = Message(
            "period-backwards",
            "The period ends on {until}, before it starts on {since}.",
            since=since,
            until=until,
            field="until",
        )
        raise Refused(message)
    return ReturnPeriod(since, until or END_OF_TIME)


def due(view: View, pool: Pool, period: ReturnPeriod, club: str, whole: bool = False) -> list[Due]:
    """The period's awards that are not reported, and what has changed in earlier returns.

    `whole` gives the period as it stands, whatever was reported.
    """
    facts = () if whole else view.facts_in_force(AwardsReported.NAME, AwardsReported)
    returns = [sent for _, sent in facts if sent.pool == pool.name]
    sums: dict[tuple[int, int], list[Decimal]] = defaultdict(lambda: [Decimal()] * len(_KINDS))
    dates: dict[int, str] = {}

    def add(event: int, date: str, player: int, points: Iterable[Decimal]) -> None:
        dates[event] = date
        sums[event, player] = [a + b for a, b in zip(sums[event, player], points, strict=True)]

    for one in (one for sent in returns for one in sent.awards):
        add(one.event, one.date, view.root(one.player), (-Decimal(each) for each in one.points))
    sent_before = set(sums)
    # An event whose date was corrected may have left its period, and is still the same award.
    span = ReturnPeriod("", END_OF_TIME) if returns else period
    accounts = latest_accounts(view, pool)
    for player, step in steps_of(view, pool, accounts, *span):
        if step.event and step.after != (step.before or 0):
            earned = pool.system.columns(pool.system.earned(Account(), [step]) or Account())
            add(step.event, step.date, player, (Decimal(earned[kind] or 0) for kind in _KINDS))
    clubs = club_histories(view, {*accounts, *(player for _, player in sums)})
    if club:
        _check_club(club, clubs.values())
    reported = [(ReturnPeriod(sent.since, sent.until), title_key(sent.club)) for sent in returns]
    found = []
    for (event, player), points in sums.items():
        if not any(points):
            continue
        date = dates[event]
        holding = ("", title_key(clubs[player].on(date)))  # the returns that it belongs in
        late = (event, player) in sent_before or any(
            days.holds(date) and of_club in holding for days, of_club in reported
        )
        if title_key(club) in holding and (period.holds(date) or (late and date <= period.until)):
            found.append(Due(date, event, player, tuple(points), late))
    return found


def _check_club(club: str, histories: Iterable[ClubHistory]) -> None:
    """Refuse a club that nobody has ever been of."""
    known = {history.on(day) for history in histories for day in history.noted}
    if title_key(club) not in map(title_key, known):
        message = Message(
            "unknown-club",
            'Nobody on the list is of the club "{club}".{near}',
            club=club,
            near=suggest(club, known),
            field="club",
        )
        raise Refused(message)


def award_rows(view: View, pool: Pool, found: Sequence[Due]) -> list[AwardRow]:
    """The return's rows, by member and then by date."""
    people = merged_identities(view, (one.player for one in found))
    names = event_names(view, (one.event for one in found))
    clubs = club_histories(view, people)

    def row(one: Due) -> AwardRow:
        person = people[one.player]
        numbers = (id_ for id_ in person.ids if issuer_of(id_) == pool.system.issuer)
        club_points, district_points, national_points = map(_plain, one.points)
        return AwardRow(
            date=one.date,
            event=names.get(one.event) or f"e{one.event}",
            event_id=f"e{one.event}",
            id=f"p{one.player}",
            ids=person.ids,
            number=next(numbers, "").partition(":")[2] or None,
            name=person.shown,
            club=clubs[one.player].on(one.date) or None,
            club_points=club_points,
            district_points=district_points,
            national_points=national_points,
            correction=one.correction,
        )

    def order(one: Due) -> tuple[str, int, str, int]:
        return people[one.player].shown.casefold(), one.player, one.date, one.event

    return [row(one) for one in sorted(found, key=order)]


def _plain(points: Decimal) -> Decimal:
    return Decimal(f"{points.normalize():f}")
