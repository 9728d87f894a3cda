"""A pool's lists of today: the ranking itself, and those of a part of its players."""

import re
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from typing import Any

from ledger import results
from ledger.queries.categories import categories
from ledger.queries.pool_settings import current_season
from ledger.queries.ranking import ranking
from ledger.queries.seasons import season
from ledger.site.people import key_of
from ledger.site.plot import sparkline
from ledger.site.pools import PoolPages
from ledger.views.lookup import today

MOST_ROWS = 500
"""Of a longer list, a page holds `FIRST_ROWS`, and fetches the rest to search or sort them."""
FIRST_ROWS = 250
_SPARK_POINTS = 12

Rows = Sequence[results.Standing | results.SeasonStanding]


class Ranking:
    """One list. `address` is its page's, without the ending; `load` takes a limit, or None."""

    def __init__(
        self,
        pages: PoolPages,
        slug: str,
        title: str,
        about: str,
        load: Callable[[int | None], Rows],
    ) -> None:
        self.pool, self.slug, self.title, self._load = pages, slug, title, load
        self.about, self.is_season = about, slug == "season"
        self.is_roster = slug.startswith("roster-")
        self.address = f"pools/{pages.number}-{slug}".rstrip("-")

    @cached_property
    def _top(self) -> Rows:
        return self._load(MOST_ROWS + 1)

    @property
    def is_cut(self) -> bool:
        return len(self._top) > MOST_ROWS

    @property
    def first_rows(self) -> Rows:
        return self._top[:FIRST_ROWS] if self.is_cut else self._top

    @cached_property
    def rows(self) -> Rows:
        return self._load(None) if self.is_cut else self._top

    @property
    def sparklines(self) -> dict[str, str]:
        """The line of each player's latest steps. A long list goes without, for its weight."""
        if self.is_cut or self.slug or self.pool.tracks:
            return {}
        steps = self.pool.history.steps([key_of(row.id) for row in self.rows])
        return {
            row.id: sparkline([s.after for s in own if s.after is not None][-_SPARK_POINTS:])
            for row, own in zip(self.rows, steps, strict=True)
        }


def rankings(pages: PoolPages) -> dict[str, Ranking]:
    """Return a pool's lists by their slug, which for the ranking itself is ""."""
    _, view, pool = pages.words.gettext, pages.view, pages.pool

    def listed(slug: str, title: str, about: str = "", **options: Any) -> Ranking:
        return Ranking(pages, slug, title, about, lambda n: ranking(view, pool, limit=n, **options))

    active = _("Those who have played since {date}.").format(date=pages.active_from)
    found = [listed("", _("Ranking"), active if pages.active_from else "")]
    if pages.active_from:
        found.append(listed("everybody", _("Everybody"), everybody=True))
    first, last = current_season(view, pool)
    years = first[:4] if first[:4] == last[:4] else f"{first[:4]}/{last[2:4]}"
    title = _("Season {years}").format(years=years)
    about = _("Those who have played since {date}.").format(date=first)
    rows = cache(lambda: season(view, pool).rows)
    found.append(Ranking(pages, "season", title, about, lambda limit: rows()[:limit]))
    for number, one in enumerate(categories(view).values(), 1):
        members = one.members(today())
        if not members.isdisjoint(pages.history.accounts(members)):
            title = pages.privacy.text(one.name)
            found.append(listed(f"category-{number}", title, category=one.name))
    for number, (key, name) in enumerate(pages.tracks.items(), 1):
        slug = _slug(key) if pages.privacy.without_erased(name) == name else number
        found.append(listed(f"roster-{slug}", pages.privacy.text(name), roster=name))
    return {one.slug: one for one in found}


def _slug(name: str) -> str:
    """Return a name in letters that are safe in an address."""
    return re.sub(r"[^a-z0-9]", lambda c: "-" if c[0] == " " else f"{ord(c[0]):x}", name.lower())[
        :80
    ]
