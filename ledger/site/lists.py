"""A published list beside what it would say now, with the cause of each difference."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from ledger import results
from ledger.queries import publications
from ledger.site.people import key_of
from ledger.site.pools import PoolPages
from ledger.store.facts import ListPublished
from ledger.views.rating import accounts_at


class Difference(NamedTuple):
    """Why one row differs. The revisions and `by_release` add up to the difference."""

    revisions: Sequence[results.Revision]
    with_amounts: bool  # not where a player has several ratings: a revision may be of another
    by_release: Decimal  # no decision accounts for it: another release rates differently
    also_listed: Sequence[results.PublishedStanding]  # the rows since merged into this one


class RevisedList(NamedTuple):
    rows: Sequence[results.PublishedStanding]
    differences: Sequence[Difference | None]  # for each row
    newcomers: Sequence[tuple[int, Sequence[results.Revision]]]  # rated since, as of its day

    @property
    def revised(self) -> int:
        return sum(row.rating != row.revised_rating for row in self.rows)

    @property
    def moved(self) -> bool:
        return any(self.differences) or any(row.rank != row.revised_rank for row in self.rows)

    @property
    def causes(self) -> set[str]:
        own = [one.revisions for one in self.differences if one]
        return {one.id for many in (*own, *(n[1] for n in self.newcomers)) for one in many}


def revised_list(
    pages: PoolPages, listed: ListPublished, revisions: Mapping[int, Sequence[results.Revision]]
) -> RevisedList:
    view, pool = pages.view, pages.pool
    published = publications.published(view, listed)
    tracks = [pool.track_in(view.root(key_of(row.id)), row.columns) for row in published]
    alike = defaultdict(list)
    for track, row in zip(tracks, published, strict=True):
        alike[track].append(row)
    rows, differences = [], []
    for track, row in zip(tracks, published, strict=True):
        same = alike[track]
        if row is next((one for one in same if one.id == f"p{track.player}"), same[0]):
            rows.append(row)
            others = [one for one in same if one is not row]
            own = revisions.get(key_of(row.id), [])
            differences.append(_difference(row, own, others, not pool.system.track_column))
    was_listed = {track.player for track in tracks}
    unlisted = revisions.keys() - was_listed
    now = accounts_at(view, pool, listed.as_of, unlisted) if unlisted and listed.as_of else {}
    newcomers = [
        (key, revisions[key])
        for key in sorted(unlisted & now.keys())
        if now[key].rating is not None and now[key].last >= listed.active_since
    ]
    return RevisedList(rows, differences, newcomers)


def _difference(
    row: results.PublishedStanding,
    revisions: Sequence[results.Revision],
    also_listed: Sequence[results.PublishedStanding],
    one_rating: bool,
) -> Difference | None:
    change = Decimal((row.revised_rating or 0) - (row.rating or 0))
    if not one_rating:
        revisions = revisions if change else []
    rest = change - _sum(revisions) if one_rating or not revisions else Decimal()
    if row.revised_rating is None:  # they left the list, and not by a release
        rest = Decimal()
    if not (revisions or rest or also_listed):
        return None
    return Difference(revisions, one_rating, rest, also_listed)


def _sum(revisions: Sequence[results.Revision]) -> Decimal:
    return sum((one.change for one in revisions), Decimal())
