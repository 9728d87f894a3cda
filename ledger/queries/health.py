"""A pool's total and mean over time, and what moved them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from ledger import results
from ledger.errors import Refused
from ledger.queries.recent_form import RecentForm
from ledger.text.wording import render_sheet
from ledger.views.lookup import today
from ledger.views.people import PlayerNames
from ledger.views.pools import Track
from ledger.views.rating import RatingRun, months, months_from
from ledger.views.view import Pool, View
from projections.core.book import StoredStep
from projections.core.exact import fixed
from projections.core.history import END_OF_TIME, NOBODY
from projections.core.messages import Message, fragment

CAUSES = ("entries", "seeds", "play", "shifts", "leavers", "returns")
_DAYS_IN_MONTH = 31
_MOST_MONTHS = 24
"""A longer history is shown by the year."""


class Flows(NamedTuple):
    """What each cause did to the active players in a month or year."""

    period: str
    points: Counter[str]
    heads: Counter[str]  # players who came, or with a minus went
    listed: int  # everybody rated at its end, leavers too
    listed_total: int


class Census:
    """Who is active, a month at a time."""

    def __init__(self, pool: Pool, idle_months: int) -> None:
        self.system, self.idle_months = pool.system, idle_months
        self.ratings: dict[Track, int] = {}
        self.total = 0
        self.month = 0  # counted from the first with a date
        self.leaves: dict[Track, int] = {}
        """Each active player, and the month at whose start they leave unless they play."""
        self._due: dict[int, list[Track]] = defaultdict(list)
        self._points: Counter[str] = Counter()
        self._heads: Counter[str] = Counter()

    def _add(self, cause: str, points: int, heads: int = 0) -> None:
        self._points[cause] += points
        self._heads[cause] += heads

    def next_month(self) -> None:
        """Begin a month, at whose start the idle leave."""
        self.month += 1
        for player in self._due.pop(self.month, ()):
            if self.leaves.get(player) == self.month:
                del self.leaves[player]
                self._add("leavers", -self.ratings[player], -1)

    def count(self, player: Track, step: StoredStep, shifts: Collection[str]) -> None:
        """Put one step down to its cause. `shifts` are the kinds that move the whole pool."""
        kind, before, after = step.kind, step.before, step.after
        if after is None:
            if before is not None:
                self._strike_off(player)
            return
        change = after - (before or 0)
        self.ratings[player] = after
        self.total += change
        if kind in shifts:
            self._add("shifts", change if player in self.leaves else 0)
            return
        cause = "seeds" if not step.event or kind in self.system.directives else "play"
        if before is None:
            self._add("entries" if cause == "play" else cause, after, 1)
        else:
            if player not in self.leaves:
                self._add("returns", before, 1)
            self._add(cause, change)
        # What has no date counts as the day before the first month.
        leaves = self.month + self.idle_months + 1
        if self.leaves.get(player) != leaves:
            self.leaves[player] = leaves
            self._due[leaves].append(player)

    def _strike_off(self, player: Track) -> None:
        """Take back a first rating that later games of its period have undone."""
        rating = self.ratings.pop(player)
        self.total -= rating
        if self.leaves.pop(player, None):
            self._add("entries", -rating, -1)

    def close(self, period: str) -> Flows:
        """Return the flows since the last close, and start anew."""
        flows = Flows(period, self._points, self._heads, len(self.ratings), self.total)
        self._points, self._heads = Counter(), Counter()
        return flows


def _monthly(run: RatingRun, as_of: str, idle_months: int, form: RecentForm) -> Iterator[Flows]:
    """Rate the history, and yield the flows of each month, those without play too."""
    census, last = Census(run.pool, idle_months), ""

    def pass_to(month: str) -> Iterator[Flows]:
        for name in list(months_from(last, month))[1:] if last else ():
            census.next_month()
            if name < month:
                yield census.close(name)

    for month in months(run.view, run.pool, "", as_of or END_OF_TIME):
        yield from pass_to(month.name)
        if month.name and not last:
            census.next_month()
        run.book.forecasts = []
        run.play(month, as_of or END_OF_TIME)
        form.add(run.book.forecasts)
        shifts = {directive.kind for directive in month.directives if directive.player == NOBODY}
        for player, _, steps in run.book.close():
            for step in map(StoredStep._make, steps):
                census.count(Track(player, run.pool.system.track_of(step)), step, shifts)
        yield census.close(month.name)
        last = month.name
    if last and last < as_of[:7]:
        yield from pass_to(as_of[:7])
        yield census.close(as_of[:7])


def _yearly(monthly: Sequence[Flows]) -> Iterator[Flows]:
    for year, group in groupby(monthly, lambda flows: flows.period[:4]):
        points: Counter[str] = Counter()
        heads: Counter[str] = Counter()
        for flows in group:
            points.update(flows.points)
            heads.update(flows.heads)
        yield flows._replace(period=year, points=points, heads=heads)


def _rows(pool: Pool, periods: Sequence[Flows]) -> Iterator[results.HealthPeriod]:
    places = pool.system.places

    def points(units: int) -> Decimal:
        return Decimal(units).scaleb(-places)

    def mean(units: Fraction | int, among: int) -> Decimal | None:
        return Decimal(fixed(Fraction(units, among * 10**places), 2)) if among else None

    players = total = 0
    for period, moved, heads, listed, listed_total in periods:
        was = Fraction(total, players) if players else None
        players, total = players + heads.total(), total + moved.total()
        # Someone who comes or goes moves the mean by their distance from it.
        on_mean = {
            cause: None if was is None else mean(moved[cause] - heads[cause] * was, players)
            for cause in CAUSES
        }
        yield results.HealthPeriod(
            period=period or "start",
            players=players,
            total=points(total),
            mean=mean(total, players),
            joined=heads["entries"] + heads["seeds"],
            left=-heads["leavers"],
            returned=heads["returns"],
            listed=listed,
            listed_total=points(listed_total),
            listed_mean=mean(listed_total, listed),
            columns={cause: points(moved[cause]) for cause in CAUSES}
            | {f"mean_{cause}": change for cause, change in on_mean.items()},
        )


def health(view: View, pool: Pool, as_of: str, idle_months: int, every: str) -> results.Health:
    """Return the active players' total and mean by period, with the system's own diagnosis."""
    if every not in ("", "month", "year"):
        raise Refused(
            Message("bad-period", '{option:every} is month or year, not "{every}".', every=every)
        )
    if idle_months < 1:
        raise Refused(
            Message(
                "bad-idle-months",
                "{option:idle_months} must be at least 1, not {months}.",
                months=idle_months,
            )
        )
    run = RatingRun(view, pool, "")
    form, day = RecentForm(), as_of and pool.timeline.list_day(as_of)
    periods = list(_monthly(run, day, idle_months, form))
    if not (periods and periods[-1].listed):
        way = fragment("Try a later date.") if as_of else pool.system.getting_started
        when = fragment(" on {date}", date=as_of) if as_of else fragment(" yet")
        nobody = Message(
            "nobody-rated",
            'Nobody in the pool "{pool}" has a rating{when}.',
            pool=pool.name,
            when=when,
        )
        raise Refused(nobody.within("{message} {way}", way=way) if way else nobody)
    dated = sum(bool(flows.period) for flows in periods)
    if every == "year" or (not every and dated > _MOST_MONTHS):
        periods = list(_yearly(periods))
    names = PlayerNames(view)
    tables = [
        *form.tables(run.book.accounts, pool, _DAYS_IN_MONTH * idle_months),
        *pool.system.diagnosis(run.book, pool.timeline.rules(as_of or today())),
    ]
    return results.Health(
        pool=pool.name,
        idle_months=idle_months,
        periods=list(_rows(pool, periods)),
        diagnosis=[render_sheet(table, names.__getitem__) for table in tables],
    )
