"""One pool as its pages need it, read on demand by the queries that the command line uses."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from sqlalchemy import select

from ledger import results
from ledger.queries import browsing, publications, ranking, rule_sets
from ledger.queries.explaining import Explainer
from ledger.site.people import Tokens, key_of
from ledger.site.privacy import Privacy
from ledger.store.facts import ListPublished
from ledger.views import tables
from ledger.views.accounts import events_of, latest_accounts, steps_of
from ledger.views.lookup import today
from ledger.views.view import Pool, View
from projections.core.book import Account, StoredStep
from projections.core.history import PLAYED, UNRATED, Event
from projections.core.words import Text
from projections.languages import translations


@dataclass(slots=True)
class Meetings:
    """One player's record against, or beside, another."""

    count: int = 0
    won: int = 0
    drawn: int = 0
    lost: int = 0
    last: str = ""


class PublicExplainer(Explainer):
    """Gives sentences and corrections as they may be published, with a token for each person."""

    def __init__(self, view: View, pool: Pool, language: str, privacy: Privacy) -> None:
        super().__init__(view, pool, translations(language, pool.system_name))
        self.names, self._privacy = Tokens(view), privacy

    def load(self, numbers: Iterable[int]) -> None:
        new = {number for number in numbers if number and number not in self.events}
        super().load(new)
        for by_record in (self.corrections[number] for number in new):
            by_record.update({n: self._privacy.corrections(own) for n, own in by_record.items()})

    def say(self, text: Text) -> str:
        return super().say(self._privacy.sentence(text))


class PoolPages:
    """`number` counts the ledger's pools in order of creation, and so never changes."""

    def __init__(
        self, view: View, pool: Pool, number: int, language: str, privacy: Privacy
    ) -> None:
        self.view, self.pool, self.number = view, pool, number
        self.label = privacy.text(pool.name.upper() if pool.name == pool.system_name else pool.name)
        self.explainer = PublicExplainer(view, pool, language, privacy)
        self._preloaded = False
        self._steps: dict[int, list[StoredStep]] = defaultdict(list)
        self._event_steps: dict[int, list[tuple[int, StoredStep]]] = defaultdict(list)
        self._counted: set[int] = set()
        self._opponents: dict[int, dict[int, Meetings]] = defaultdict(lambda: defaultdict(Meetings))
        self._partners: dict[int, dict[int, Meetings]] = defaultdict(lambda: defaultdict(Meetings))

    def preload(self) -> None:
        """Read the whole history in one pass, which is quicker when every page is wanted."""
        for player, step in steps_of(self.view, self.pool, self.accounts):
            self._steps[player].append(step)
            self._event_steps[step.event].append((player, step))
        self._count_meetings(self.event_numbers)
        self._preloaded = True

    def translated(self, text: str) -> str:
        """Return one of the system's own texts in the site's language."""
        return (self.explainer.translations or {}).get(text, text)

    @cached_property
    def ranking(self) -> list[results.Standing]:
        return ranking.ranking(self.view, self.pool)

    @cached_property
    def standings(self) -> dict[int, results.Standing]:
        return {key_of(row.id): row for row in self.ranking}

    @cached_property
    def ranked(self) -> int:
        """How many players have a rank."""
        return sum(row.rank is not None for row in self.ranking)

    @cached_property
    def accounts(self) -> dict[int, Account]:
        return latest_accounts(self.view, self.pool)

    @cached_property
    def events(self) -> dict[int, results.EventInfo]:
        """The events that stand, by date."""
        return {key_of(one.id): one for one in browsing.events(self.view, self.pool)}

    @cached_property
    def event_numbers(self) -> list[int]:
        """Of all its events, also those that no longer stand."""
        events = tables.events.c
        return sorted(self.view.sql.scalars(select(events.id).where(events.pool == self.pool.name)))

    @cached_property
    def rules(self) -> list[results.Rule]:
        return rule_sets.show(self.view, self.pool, today())

    @cached_property
    def publications(self) -> list[results.Publication]:
        return publications.publications(self.view, self.pool)

    @cached_property
    def published_lists(self) -> dict[int, ListPublished]:
        """By the decision that published each."""
        lists = publications.published_lists(self.view, self.pool)
        return {entry.decision: listed for entry, listed in lists}

    @property
    def last_published(self) -> results.Publication | None:
        """The list from which the ranking counts movement."""
        standing = [one for one in self.publications if not one.reverted_by]
        return max(reversed(standing), key=lambda one: one.as_of or "", default=None)

    def event(self, number: int) -> Event:
        self.explainer.load([number])
        return self.explainer.events[number]

    def corrections(self, event: int) -> list[results.Correction]:
        self.explainer.load([event])
        return [one for many in self.explainer.corrections[event].values() for one in many]

    def steps(self, players: Sequence[int]) -> list[list[StoredStep]]:
        """Return each of these players' steps."""
        if unread := [player for player in players if player not in self._steps]:
            for player, step in steps_of(self.view, self.pool, unread):
                self._steps[player].append(step)
        return [self._steps[player] for player in players]

    def event_steps(self, event: Event) -> list[tuple[int, StoredStep]]:
        """Return the steps that were taken in an event, each with its player."""
        if self._preloaded:
            return self._event_steps[event.id]
        first = next(iter(event.days), event.date)
        steps = steps_of(self.view, self.pool, event.players(), first, event.date)
        return [(player, step) for player, step in steps if step.event == event.id]

    def meetings(self, player: int) -> tuple[dict[int, Meetings], dict[int, Meetings]]:
        """Return a player's record against each opponent, and beside each partner."""
        if not self._preloaded:
            self._count_meetings(events_of(self.view, self.pool, player))
        return self._opponents[player], self._partners[player]

    def _count_meetings(self, numbers: Iterable[int]) -> None:
        new = set(numbers) - self._counted
        self.explainer.load(new)
        for number in new:
            self._count_games(self.explainer.events[number])
            self._count_entries(self.explainer.events[number])
        self._counted |= new

    def _count_games(self, event: Event) -> None:
        for game in event.games:
            if game.status in (PLAYED, UNRATED) and game.score1 and game.player2:
                lead = Decimal(game.score1) - Decimal(game.score2)
                sides = (game.player1, game.player2, lead), (game.player2, game.player1, -lead)
                for player, opponent, ahead in sides:
                    record = self._opponents[player][opponent]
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
                record = self._partners[player][partner]
                record.count += 1
                record.last = max(record.last, event.date)
