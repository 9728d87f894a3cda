"""Published lists and pages."""

from collections.abc import Mapping
from pathlib import Path
from typing import TypeVar

from ledger import results
from ledger.api.arguments import File, pool_if_named
from ledger.api.base import LedgerBase
from ledger.command import Command, Intent
from ledger.store.facts_site import SiteSet
from ledger.views.lookup import Day, Moment, choose_pool, read_day
from ledger.views.view import View

Public = TypeVar("Public", list[results.Standing], list[results.Player], results.Explanation)


class PublishingMethods(LedgerBase):
    def publish(
        self,
        name: str,
        *,
        pool: str | None = None,
        as_of: Day | None = None,
        active_since: Day | None = None,
        reason: str = "",
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Published:
        """Fix a list as published, with the ledger's head hash."""
        from ledger.writes import publishing

        def work(command: Command) -> results.Published:
            chosen = choose_pool(command.pools, pool)
            return publishing.publish(
                command, chosen, name, read_day(as_of), read_day(active_since)
            )

        return self._write(work, Intent(reason, dry_run, expect))

    def publications(self, *, pool: str | None = None) -> list[results.Publication]:
        """The lists that were published."""
        from ledger.queries import publications

        return self._read(lambda view: publications.publications(view, pool_if_named(view, pool)))

    def published(
        self, name: str, *, pool: str | None = None, known_at: Moment | None = None
    ) -> list[results.PublishedStanding]:
        """A list as it was published, beside its revised form."""
        from ledger.queries import publications

        def work(view: View) -> list[results.PublishedStanding]:
            _, listed = publications.find_list(view, name, pool_if_named(view, pool))
            return publications.published(view, listed)

        return self._read(work, known_at)

    def site(
        self,
        folder: File,
        *,
        language: str = "en",
        title: str | None = None,
        pool: str | None = None,
        show_ids: bool | None = None,
        indexing: bool | None = None,
    ) -> results.SiteBuilt:
        """Write static pages for players. Files that it did not write are never touched."""
        from ledger.site.build import build, refuse_if_holding
        from ledger.site.pages import SiteOptions

        refuse_if_holding(Path(folder), self._session.database)
        options = SiteOptions(language, SiteSet(title=title, show_ids=show_ids, indexing=indexing))
        return self._read(
            lambda view: build(view, Path(folder), options, pool_if_named(view, pool))
        )

    def site_settings(self) -> dict[str, str]:
        """The site's `title`, and "yes" or "no" for `show_ids` and `indexing`."""
        from ledger.queries.site_settings import site_settings

        return self._read(site_settings).as_text()

    def set_site(
        self,
        settings: Mapping[str, object],
        *,
        reason: str = "",
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Written:
        """Change some of `site_settings`, for the static and the served site alike."""
        from ledger.writes import publishing

        return self._decide(
            lambda command: publishing.set_site(command, settings), Intent(reason, dry_run, expect)
        )

    def in_public(self, result: Public) -> Public:
        """The same ranking, players or explanation, with only what the site would show of it."""
        from ledger.queries.site_settings import site_settings
        from ledger.site.public_results import PublicResults

        def work(view: View) -> Public:
            public = PublicResults(view, site_settings(view).show_ids)
            return public.rows(result) if isinstance(result, list) else public.explanation(result)

        return self._read(work)

    def page(
        self,
        address: str,
        *,
        language: str = "en",
        title: str | None = None,
        pool: str | None = None,
        show_ids: bool | None = None,
        indexing: bool | None = None,
    ) -> results.Page | None:
        """Render the one file that the site has at an address, or return None if it has none."""
        from ledger.site.pages import ASSETS, Site, SiteOptions, asset

        if address in ASSETS:
            return asset(address)
        changes = SiteSet(title=title, show_ids=show_ids, indexing=indexing)
        options = SiteOptions(language, changes, served=True)
        return self._read(
            lambda view: Site(view, options, pool_if_named(view, pool)).page(
                address or "index.html"
            )
        )

    def frame(
        self,
        heading: str,
        *,
        language: str = "en",
        title: str | None = None,
        pool: str | None = None,
        menu: bool = True,
    ) -> results.Page:
        """Render an empty page in the site's look. Without its menu, it needs no ledger."""
        from ledger.site.pages import Site, SiteOptions, bare_frame

        options = SiteOptions(language, SiteSet(title=title), served=True)
        if not menu:
            return bare_frame(heading, options)
        return self._read(
            lambda view: Site(view, options).frame(heading, pool_if_named(view, pool))
        )
