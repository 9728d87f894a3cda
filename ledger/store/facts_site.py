"""The stored form of the site's settings."""

from ledger.store.facts import Fact, FreeText


class SiteSet(Fact):
    """What the public pages are called and what they show. A field that is absent stays."""

    NAME = "site.set.1"
    title: FreeText | None = None
    show_ids: bool | None = None
    indexing: bool | None = None
