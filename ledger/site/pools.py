"""One pool as its pages need it, read once by the functions that the command line uses."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

from sqlalchemy import select

from ledger import results
from ledger.queries import browsing, publications, ranking, rule_sets
from ledger.queries.explaining import Explainer
from ledger.site.people import key_of, token
from ledger.store.facts import ListPublished
from ledger.views import tables
from ledger.views.accounts import latest_accounts, steps_of
from ledger.views.lookup import today
from ledger.views.view import Pool, View
from projections.core.book import StoredStep
from projections.core.history import PLAYED, UNRATED, Event


@dataclass(slots=True)
class Meetings:
    """One player's record against, or beside, another."""

    count: int = 0
    won: int = 0
    drawn: int = 0
    lost: int = 0
    last: str = ""


class PoolPages:
    """`number` counts the ledger's pools in order of creation, and so never changes."""

    def __init__(self, view: View, pool: Pool, translations: Mapping[str, str]) -> None:
        self.view, self.pool = view, pool
        self.number = list(view.pools).index(pool.name) + 1
        self.label = pool.name.upper() if pool.name == pool.system_name else pool.name
        self.info = next(one for one in browsing.pools(view) if one.name == pool.name)
        self.ranking = ranking.ranking(view, pool)
        self.standings = {key_of(row.id): row for row in self.ranking}
        self.ranked = sum(row.rank is not None for row in self.ranking)
        self.accounts = latest_accounts(view, pool)
        self.events = {key_of(one.id): one for one in browsing.events(view, pool)}
        self.rules = rule_sets.show(view, pool, today())
        self.publications = publications.publications(view, pool)
        self.lists = {
            f"d{entry.decision}": listed
            for entry, listed in view.facts_for(f"lists:{pool.name}", ListPublished)
        }
        ever = select(tables.events.c.id).where(tables.events.c.pool == pool.name)
        self.numbers = sorted(view.sql.scalars(ever))
        """Of all its events, also those that no longer stand."""
        self.explainer = Explainer(view, pool, translations)
        self.steps: dict[int, list[StoredStep]] = defaultdict(list)
        self.event_steps: dict[int, list[tuple[int, StoredStep]]] = defaultdict(list)
        self.opponents: dict[int, dict[int, Meetings]] = defaultdict(lambda: defaultdict(Meetings))
        self.partners: dict[int, dict[int, Meetings]] = defaultdict(lambda: defaultdict(Meetings))

    def load(self, everybody: Mapping[int, object]) -> None:
        """Read the whole history. From here on the explainer names people by their tokens."""
        self.explainer.names.update({key: token(key) for key in everybody})
        self.explainer.load(self.numbers)
        for player, step in steps_of(self.view, self.pool, self.accounts):
            self.steps[player].append(step)
            self.event_steps[step.event].append((player, step))
        for event in self.explainer.events.values():
            self._count_games(event)
            self._count_entries(event)

    @property
    def last_published(self) -> results.Publication | None:
        """The list from which the ranking counts movement."""
        standing = [one for one in self.publications if not one.reverted_by]
        return max(reversed(standing), key=lambda one: one.as_of or "", default=None)

    def corrections(self, event: int) -> list[results.Correction]:
        return [one for many in self.explainer.corrections[event].values() for one in many]

    def _count_games(self, event: Event) -> None:
        for game in event.games:
            if game.status in (PLAYED, UNRATED) and game.score1 and game.player2:
                lead = Decimal(game.score1) - Decimal(game.score2)
                sides = (game.player1, game.player2, lead), (game.player2, game.player1, -lead)
                for player, opponent, ahead in sides:
                    record = self.opponents[player][opponent]
                    record.count += 1
                    record.won += ahead > 0
                    record.drawn += ahead == 0
                    record.lost += ahead < 0
                    record.last = max(record.last, game.date)

    def _count_entries(self, event: Event) -> None:
        entries = (row.players for row in event.rows if row.kind == self.pool.system.counted_row)
        pairs = {(one, other) for entry in entries for one in entry for other in entry}
        for player, partner in pairs:
            if player != partner:
                record = self.partners[player][partner]
                record.count += 1
                record.last = max(record.last, event.date)
