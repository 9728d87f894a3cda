"""What is stored of a pool besides its creation."""

from ledger.store.facts import Fact


class PoolPackageNoted(Fact):
    """The package that added a pool's system, to be named when it is not installed."""

    NAME = "pool.package.1"
    pool: str
    package: str


class PoolLinked(Fact):
    """The pool rates the games of another, and has none of its own."""

    NAME = "pool.linked.1"
    pool: str
    games_of: str
