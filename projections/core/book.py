"""The state that rules work on: an account for each player, and the steps that made it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

from projections.core.history import Game
from projections.core.words import Text

SEED = "seed"
"""The kind of step, and of directive, that gives a player a rating from outside the pool."""
START = "start"
"""The kind of step that gives a new player the rules' own first rating, before their first game."""
NOT_RATED = "unrated"
"""The kind of step that only says why a game moved nothing."""


class StoredStep(NamedTuple):
    """One move of a rating. Its working is made on demand, from it and the event."""

    date: str
    kind: str
    event: int  # 0 for a directive
    record: int  # the game, row or directive whose file and line are the step's source
    before: int | None
    after: int | None
    facts: Any  # the few numbers that the working needs and the event lacks; plain JSON values


StepFields = tuple[str, str, int, int, int | None, int | None, Any]
"""A `StoredStep`, or the same as a bare tuple, which is quicker to make."""


@dataclass(slots=True)
class Account:
    """All that a system remembers of one player. It changes only together with a new step."""

    rating: int | None = None  # in units of 10 ** -places; None while provisional
    games: int = 0
    last: str = ""  # the day last played
    extra: dict[str, Any] = field(default_factory=dict)  # the system's own; plain JSON values
    steps: list[StepFields] = field(default_factory=list)  # since the book was last closed


class Book(dict[int, Account]):
    """`book[player]` is that player's account, opened on first use.

    The dictionary holds only the accounts used since `close`, so that saving a month costs as
    much as that month's play, however many players the pool has.
    """

    def __init__(self) -> None:
        super().__init__()
        self.accounts: dict[int, Account] = {}
        self.shared: dict[str, Any] = {}
        """State of the whole pool, as plain JSON values. It is saved each month: keep it small."""
        self.warnings: list[tuple[int, Text]] = []
        """(event, what the officer should know), shown when that event is written."""
        self.unrated: Counter[tuple[int, str]] = Counter()
        """(event, reason): how many of its games or entries moved nobody."""
        self.forecasts: list[tuple[Game, Fraction | float]] | None = None
        """When a list, each rated game is added with the score expected of player 1."""

    def __missing__(self, player: int) -> Account:
        account = self.accounts.get(player)
        if account is None:
            account = self.accounts[player] = Account()
        self[player] = account
        return account

    def close(self) -> Iterator[tuple[int, Account, list[StepFields]]]:
        """Hand over the accounts that took steps since the last close, with those steps.

        They go by key: the order of their opening depends on where the rating resumed.
        """
        for player in sorted(self):
            account = self[player]
            if account.steps:
                steps, account.steps = account.steps, []
                yield player, account, steps
        self.clear()
