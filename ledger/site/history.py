"""One pool's events, games and steps: read for one page on demand, or for all pages at once."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from operator import attrgetter

from sqlalchemy import func, select

from ledger import results
from ledger.queries.explaining import Explainer
from ledger.site.people import Tokens
from ledger.site.privacy import Privacy
from ledger.store.facts_sources import GuessesNoted, SourcesRemembered
from ledger.store.spans import SpanSet
from ledger.views import tables
from ledger.views.accounts import events_of, latest_accounts, steps_in_months, steps_of
from ledger.views.view import Pool, View
from projections.core.book import NOT_RATED, SEED, START, Account, StoredStep
from projections.core.columns import GameColumns
from projections.core.history import Event, Game, Row
from projections.core.words import Text, TextTable
from projections.languages import translations

_DATE = attrgetter("date")
_OPENINGS = (START, SEED)
"""The steps that give a first rating on the way into an event, and hold none of its games."""
_PLAIN_COLUMNS = [name for name in Game._fields if name != "details"]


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


class PoolHistory:
    def __init__(self, explainer: PublicExplainer) -> None:
        self.explainer, self.view, self.pool = explainer, explainer.view, explainer.pool
        self.preloaded = False
        self._accounts: dict[int, Account] = {}
        self._steps: dict[int, list[StoredStep]] = defaultdict(list)
        self._event_steps: dict[int, list[tuple[int, StoredStep]]] = defaultdict(list)
        self._games: dict[int, list[tuple[Event, Game]]] = defaultdict(list)
        self._entries: dict[int, list[tuple[Event, Row]]] = defaultdict(list)
        self._scorecards: dict[int, Mapping[int, TextTable]] = {}

    def preload(self) -> None:
        """Read the whole history in one pass, which is quicker when every page is wanted."""
        self._accounts = latest_accounts(self.view, self.pool)
        for player, step in steps_of(self.view, self.pool, self._accounts):
            self._steps[player].append(step)
            self._event_steps[step.event].append((player, step))
        for event in self.events(self.event_numbers):
            for game in event.games:
                for player in {game.player1, game.player2}:
                    self._games[player].append((event, game))
            for row in self._entries_in(event):
                for player in set(row.players):
                    self._entries[player].append((event, row))
        self.preloaded = True

    # Its events

    @cached_property
    def event_numbers(self) -> list[int]:
        """Of all its events, also those that no longer stand."""
        events = tables.events.c
        return sorted(
            self.view.sql.scalars(select(events.id).where(events.pool == self.pool.home.name))
        )

    def event(self, number: int) -> Event:
        self.explainer.load([number])
        return self.explainer.events[number]

    def corrections(self, event: int) -> list[results.Correction]:
        self.explainer.load([event])
        return [one for many in self.explainer.corrections[event].values() for one in many]

    def event_steps(self, event: Event) -> list[tuple[int, StoredStep]]:
        """Return the steps that were taken in an event, each with its player."""
        if self.preloaded:
            return self._event_steps[event.id]
        first = next(iter(event.days), event.date)
        steps = steps_of(self.view, self.pool, event.players(), first, event.date)
        return [(player, step) for player, step in steps if step.event == event.id]

    def scorecards(self, number: int) -> Mapping[int, TextTable]:
        if number not in self._scorecards:
            event = self.event(number)
            rules = self.pool.timeline.rules(event.date)
            self._scorecards[number] = self.pool.system.scorecards(event, rules)
        return self._scorecards[number]

    def events(self, numbers: Iterable[int]) -> list[Event]:
        """Load these events, and return them by date."""
        wanted = sorted(numbers)
        self.explainer.load(wanted)
        return sorted(map(self.explainer.events.__getitem__, wanted), key=_DATE)

    def _entries_in(self, event: Event) -> Iterable[Row]:
        return (row for row in event.rows if row.kind == self.pool.system.counted_row)

    def states_colours(self, game: Game) -> bool:
        """Return whether the first player had White. A crosstable may seat them either way."""
        guessed, stated = self._sides
        return game.id in stated or game.id not in guessed

    @cached_property
    def _sides(self) -> tuple[SpanSet, SpanSet]:
        """The games whose sides were guessed, and those of them that were stated later."""
        view, spans, links = self.view, tables.spans.c, tables.links.c
        noted = [fact for _, fact in view.facts_for(GuessesNoted.NAME, GuessesNoted)]
        guessed = [span for fact in noted for span in fact.guessed.get("sides", ())]
        # Format 1 noted no guesses, and remembered no sources.
        later = select(func.min(links.decision)).where(links.subject == SourcesRemembered.NAME)
        unknown = select(spans.first, spans.last).where(spans.format == "crosstable")
        if first := view.sql.scalar(later):
            unknown = unknown.where(spans.decision < first)
        guessed += view.sql.execute(unknown).tuples()
        return SpanSet(guessed), SpanSet(s for fact in noted for s in fact.stated.get("sides", ()))

    # Its players

    def accounts(self, players: Iterable[int]) -> Mapping[int, Account]:
        """Return the latest accounts of at least these players."""
        return self._accounts if self.preloaded else latest_accounts(self.view, self.pool, players)

    def steps(self, players: Sequence[int]) -> list[list[StoredStep]]:
        """Return each of these players' steps."""
        if unread := [player for player in players if player not in self._steps]:
            for player, step in steps_of(self.view, self.pool, unread):
                self._steps[player].append(step)
        return [self._steps[player] for player in players]

    def games_of(self, player: int) -> list[tuple[Event, Game]]:
        if self.preloaded:
            return self._games[player]
        events = self.events(events_of(self.view, self.pool, player))
        return [(event, game) for event in events for game in _own(event.games, player)]

    def entries_of(self, player: int) -> list[tuple[Event, Row]]:
        if self.preloaded or not self.pool.system.counted_row:
            return self._entries[player]
        events = self.events(events_of(self.view, self.pool, player))
        return [(e, row) for e in events for row in self._entries_in(e) if player in row.players]

    def ratings_before(self, games: Sequence[tuple[int, Event, Game]]) -> list[int | None]:
        """Return the rating with which each of these players went into a game of theirs."""
        steps = self._steps
        if not self.preloaded:
            months: dict[str, set[int]] = defaultdict(set)  # in which a game may have been rated
            for player, event, game in games:
                for day in event.days:
                    if day >= game.date:
                        months[day[:7]].add(player)
            steps = steps_in_months(self.view, self.pool, months)
        return [
            step.before if (step := step_of(steps[player], event, game)) else None
            for player, event, game in games
        ]


def _own(games: Sequence[Game], player: int) -> Sequence[Game]:
    """Pick a player's games. Going by column spares making a record of each of the others."""
    if not games:
        return []
    columns = GameColumns.of(games)
    seats = enumerate(zip(columns.player1, columns.player2, strict=True))
    own = [index for index, both in seats if player in both]
    picked = {name: [getattr(columns, name)[n] for n in own] for name in _PLAIN_COLUMNS}
    details = [tuple(column[n] for n in own) for column in columns.details]
    return GameColumns(**picked, details=details)


def step_of(steps: Sequence[StoredStep], event: Event, game: Game) -> StoredStep | None:
    """Return the one of a player's steps that names a game, or else the first that can hold it."""
    first, end = (
        bisect_left(steps, game.date, key=_DATE),
        bisect_right(steps, event.date, key=_DATE),
    )
    near = steps[first:end]
    for step in near[::-1]:
        if step.record == game.id and step.event and step.kind not in _OPENINGS:
            return step
    # One step can rate a day's loose games that were recorded apart, and names only the first.
    near = [step for step in near if step.event == event.id or (step.event and not event.name)]
    rating = [step for step in near if step.kind not in (*_OPENINGS, NOT_RATED)]
    return (rating or near)[0] if near else None
