"""Published lists and pages: what these methods return."""

import re
from collections.abc import Callable, Sequence
from decimal import Decimal

from ledger.results.base import Result
from ledger.results.correcting import Written
from ledger.results.ratings import Standing

__all__ = ["Page", "Publication", "Published", "PublishedStanding", "SiteBuilt"]


class PublishedStanding(Standing):
    revised_rank: int | None
    revised_rating: Decimal | None


class Publication(Result):
    name: str
    pool: str
    as_of: str | None
    id: str
    position: int
    recorded_at: str
    head: str
    players: int
    reverted_by: str | None


class SiteBuilt(Result):
    folder: str
    index: str  # the page to open
    language: str
    files: int
    written: int  # the others had not changed
    removed: Sequence[str]
    position: int
    hash: str


class Published(Written):
    name: str
    head: str


class Page(Result):
    """One file of the site, for a server."""

    address: str
    media_type: str
    text: str
    title: str
    kind: str  # such as ranking, player or event; "file" for what is not HTML
    pool: str | None
    id: str | None  # of its player, event, published list or competition

    def filled(
        self,
        *,
        head: str = "",
        navigation: str = "",
        actions: str = "",
        main: str = "",
        beside: Callable[[str], str] = lambda id: "",
    ) -> str:
        """Return the text with a server's own HTML in it, which is not escaped.

        `beside` is asked about each record, decision and rule shown: "g12", "d7", "rule:start".
        """
        from html import unescape  # its tables would slow every command's start

        named = {"head": head, "navigation": navigation, "actions": actions, "main": main}
        return re.sub(
            r"<!--slot (.+?)-->",
            lambda slot: named[slot[1]] if slot[1] in named else beside(unescape(slot[1])),
            self.text,
        )
