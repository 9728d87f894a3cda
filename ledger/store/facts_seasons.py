"""The stored form of what shapes a pool's lists without moving a rating."""

from ledger.store.facts import Fact, FreeText


class PoolSettingsSet(Fact):
    NAME = "pool.settings.set.1"
    pool: str
    values: dict[str, str]  # only those that change


class CategorySet(Fact):
    """From `start` to `end`, these players are in a category, or are not."""

    NAME = "category.set.1"
    category: FreeText
    players: tuple[int, ...]
    start: str = ""
    end: str = ""
    member: bool = True
