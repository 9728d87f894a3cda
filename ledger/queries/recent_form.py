"""Whose latest results are further from what their rating expected than luck would take them."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from math import sqrt
from typing import NamedTuple

from ledger.text.numbers import figure
from ledger.views.changes import decimal
from ledger.views.view import Pool
from projections.core.book import Account
from projections.core.exact import fixed, plain, signed
from projections.core.games import score_of
from projections.core.history import Game
from projections.core.periods import days_after
from projections.core.words import Text, TextTable, Who

_LATEST, _FEWEST, _NAMED = 40, 10, 20
_STANDARD_ERRORS = 2.5
"""Luck takes about one rightly rated player in eighty this far."""
_LEAST_DOUBT = 0.05
"""No game is taken as more certain than this, or a single upset would name a player."""


class LatestGames(NamedTuple):
    """A player's latest rated games, added up."""

    player: int
    games: int
    expected: float
    scored: float
    standard_errors: float


class RecentForm:
    """Each player's latest rated games, as (expected, scored)."""

    def __init__(self) -> None:
        self._games: dict[int, deque[tuple[float, float]]] = defaultdict(
            lambda: deque(maxlen=_LATEST)
        )

    def add(self, forecasts: Iterable[tuple[Game, Fraction | float]]) -> None:
        """Take the next games in the order of history."""
        for game, forecast in forecasts:
            expected, scored = min(max(float(forecast), 0), 1), score_of(game)
            self._games[game.player1].append((expected, scored))
            self._games[game.player2].append((1 - expected, 1 - scored))

    def _form(self, player: int) -> LatestGames:
        games = self._games[player]
        expected, scored = map(sum, zip(*games, strict=True))
        variance = sum(max(share * (1 - share), _LEAST_DOUBT) for share, _ in games)
        return LatestGames(
            player, len(games), expected, scored, abs(scored - expected) / sqrt(variance)
        )

    def tables(
        self, accounts: Mapping[int, Account], pool: Pool, idle_days: int
    ) -> Iterator[TextTable]:
        """Yield the table of such players, if there are any among those who still play."""
        known = [player for player, games in self._games.items() if len(games) >= _FEWEST]
        last = max(account.last for account in accounts.values())
        forms = (
            self._form(one) for one in known if accounts[one].last >= days_after(last, -idle_days)
        )
        far = [form for form in forms if form.standard_errors >= _STANDARD_ERRORS]
        far.sort(key=lambda form: (-form.standard_errors, form.player))
        rows: list[list[Text]] = [
            [
                Who(form.player),
                ""
                if pool.system.track_column
                else figure(decimal(pool, accounts[form.player].rating)),
                form.games,
                fixed(form.expected, 1),
                plain(form.scored),
                signed(form.scored - form.expected, 1),
            ]
            for form in far[:_NAMED]
        ]
        notes = [f"Each player's latest rated games, up to {_LATEST}. A new seed would catch up."]
        if len(far) > _NAMED:
            notes.append(f"These are the furthest of {len(far):,}.")
        if rows:
            header = ["Player", "Rating", "Games", "Expected", "Scored", "Difference"]
            yield TextTable("Results that have left the rating far behind", header, rows, notes)
