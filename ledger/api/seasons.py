"""Seasons, categories, and who is active."""

from collections.abc import Mapping

from ledger import results
from ledger.api.base import LedgerBase
from ledger.command import Intent
from ledger.views.activity import settings_of
from ledger.views.lookup import Day, Moment, choose_pool, read_day
from ledger.views.view import View


class SeasonsMethods(LedgerBase):
    def season(
        self,
        *,
        since: Day | None = None,
        until: Day | None = None,
        pool: str | None = None,
        club: str | None = None,
        category: str | None = None,
        known_at: Moment | None = None,
    ) -> results.Season:
        """Each player's change and results between two days: by default, in the current season."""
        from ledger.queries.seasons import season

        days = read_day(since), read_day(until)

        def work(view: View) -> results.Season:
            return season(view, choose_pool(view.pools, pool), *days, club or "", category or "")

        return self._read(work, known_at)

    def pool_settings(
        self, *, pool: str | None = None, known_at: Moment | None = None
    ) -> dict[str, str]:
        """A pool's `active_months` and `season_start`."""
        return self._read(lambda view: settings_of(view, choose_pool(view.pools, pool)), known_at)

    def set_pool(
        self,
        settings: Mapping[str, object],
        *,
        pool: str | None = None,
        reason: str = "",
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Written:
        """Say for how many months a player stays on the list, or when a season starts."""
        from ledger.writes.seasons import set_pool

        return self._decide(lambda c: set_pool(c, settings, pool), Intent(reason, dry_run, expect))

    def categories(
        self, category: str | None = None, *, known_at: Moment | None = None
    ) -> list[results.CategoryMember]:
        """Who is in a category, or in any, and when."""
        from ledger.queries.categories import category_members

        return self._read(lambda view: category_members(view, category), known_at)

    def add_to_category(
        self,
        category: str,
        *players: str,
        from_date: Day | None = None,
        until: Day | None = None,
        reason: str = "",
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Written:
        """Put players into a category, such as junior: for ever, or between two days."""
        from ledger.writes.seasons import set_category

        days, intent = (read_day(from_date), read_day(until)), Intent(reason, dry_run, expect)
        return self._decide(
            lambda c: set_category(c, category, players, *days, member=True), intent
        )

    def remove_from_category(
        self,
        category: str,
        *players: str,
        from_date: Day | None = None,
        until: Day | None = None,
        reason: str = "",
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Written:
        """Take players out of a category: altogether, or between two days."""
        from ledger.writes.seasons import set_category

        days, intent = (read_day(from_date), read_day(until)), Intent(reason, dry_run, expect)
        return self._decide(
            lambda c: set_category(c, category, players, *days, member=False), intent
        )
