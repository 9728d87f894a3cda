"""A published list beside what it would say now, with the cause of each difference."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from ledger import results
from ledger.queries import publications
from ledger.site.figures import as_listed
from ledger.site.people import key_of
from ledger.site.pools import PoolPages
from ledger.store.facts import ListPublished
from ledger.views.rating import accounts_at


class RowRevision(NamedTuple):
    """Why one row differs. The revisions and `by_release` add up to it, but for rounding."""

    revisions: Sequence[results.Revision]
    with_amounts: bool  # not where a player has several ratings: a revision may be of another
    by_release: Decimal  # no decision accounts for it: another release rates differently
    also_listed: Sequence[results.PublishedStanding]  # the rows since merged into this one


class RevisedList(NamedTuple):
    rows: Sequence[results.PublishedStanding]
    differences: Sequence[RowRevision | None]  # for each row
    newcomers: Sequence[tuple[int, Sequence[results.Revision]]]  # rated since, as of its day

    @property
    def revised(self) -> int:
        return sum(as_listed(row.rating) != as_listed(row.revised_rating) for row in self.rows)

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
            differences.append(_difference(pages, row, own, others))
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
    pages: PoolPages,
    row: results.PublishedStanding,
    revisions: Sequence[results.Revision],
    also_listed: Sequence[results.PublishedStanding],
) -> RowRevision | None:
    one_rating = not pages.pool.system.track_column
    change = Decimal((row.revised_rating or 0) - (row.rating or 0))
    if not one_rating:
        revisions = revisions if change else []
    rest = change - _sum(revisions) if one_rating or not revisions else Decimal()
    if row.revised_rating is None:  # they left the list, and not by a release
        rest = Decimal()
    telling = _telling(revisions, pages.view.reverted)
    if not one_rating:
        telling = list({one.id: one for one in telling}.values())
    if revisions and not telling and as_listed(row.revised_rating) != as_listed(row.rating):
        telling = [max(revisions, key=lambda one: abs(one.change))]
    if not (telling or as_listed(rest) or also_listed):
        return None
    return RowRevision(telling, one_rating, as_listed(rest), also_listed)


def _telling(
    revisions: Sequence[results.Revision], reverted: Mapping[int, int]
) -> list[results.Revision]:
    """Leave out what is too small to show, and a decision and its revert if they cancel out."""

    def pair(one: results.Revision) -> int:
        return reverted.get(key_of(one.id), key_of(one.id))

    net: dict[int, Decimal] = defaultdict(Decimal)
    for one in revisions:
        net[pair(one)] += one.change
    return [one for one in revisions if as_listed(one.change) and as_listed(net[pair(one)])]


def _sum(revisions: Sequence[results.Revision]) -> Decimal:
    return sum((one.change for one in revisions), Decimal())
