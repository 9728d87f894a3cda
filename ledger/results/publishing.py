"""Published lists and pages: what these methods return."""

from collections.abc import Sequence
from decimal import Decimal

from ledger.results.base import Result
from ledger.results.correcting import Written
from ledger.results.ratings import Standing

__all__ = ["Publication", "Published", "PublishedStanding", "SiteBuilt"]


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
