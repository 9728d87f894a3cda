"""One pool as its pages need it, read on demand by the queries that the command line uses."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from operator import attrgetter

from sqlalchemy import func, select

from ledger import results
from ledger.queries import browsing, publications, rule_sets
from ledger.queries.competition_tables import report
from ledger.queries.competitions import members
from ledger.queries.explaining import Explainer
from ledger.queries.ranking import ranking
from ledger.site.people import Tokens, key_of
from ledger.site.privacy import Privacy
from ledger.site.terms import TERMS
from ledger.site.words import Words
from ledger.store.facts import ListPublished
from ledger.store.facts_sources import GuessesNoted, SourcesRemembered
from ledger.store.spans import SpanSet
from ledger.views import tables
from ledger.views.accounts import events_of, latest_accounts, steps_of
from ledger.views.activity import active_from
from ledger.views.competitions import Competition, competitions_of
from ledger.views.findings import stored_findings
from ledger.views.lookup import today
from ledger.views.view import Pool, View
from ledger.views.words import Dictionary
from projections.core.book import NOT_RATED, SEED, START, Account, StoredStep
from projections.core.history import END_OF_TIME, Event, Game, Row
from projections.core.words import Text, TextTable
from projections.languages import translations

LARGE_POOL = 20_000
"""With more games than this, a player's page lists events, and fetches their steps on demand."""

_CHESS_FORMATS = ("pgn", "trf", "crosstable", "pairings", "player-cards")
_KEY_PART = re.compile(r"[0-9][-0-9]*|[^-.]+")
_DATE = attrgetter("date")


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

    def __init__(self, view: View, pool: Pool, number: int, words: Words, privacy: Privacy) -> None:
        self.view, self.pool, self.number = view, pool, number
        self.words, self.privacy = words, privacy
        self.hosts_events = privacy.hosts[pool.home.name] == pool.name
        self.label = privacy.text(pool.name.upper() if pool.name == pool.system_name else pool.name)
        self._preloaded = False
        self._rosters: dict[str, str] = {}
        self._accounts: dict[int, Account] = {}
        self._reports: dict[int, results.CompetitionReport] = {}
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
        for event in self._loaded(self.event_numbers):
            for game in event.games:
                for player in {game.player1, game.player2}:
                    self._games[player].append((event, game))
            for row in self._entries_in(event):
                for player in set(row.players):
                    self._entries[player].append((event, row))
        self._preloaded = True

    @cached_property
    def explainer(self) -> PublicExplainer:
        return PublicExplainer(self.view, self.pool, self.words.language, self.privacy)

    def translated(self, text: str) -> str:
        """Return one of the system's own texts in the site's language."""
        return (self.explainer.translations or {}).get(text, text)

    def event_name(self, name: str | None) -> str:
        _ = self.words.gettext
        return self.privacy.text(name) or _("Single games")

    def rule_name(self, rule: results.Rule) -> str:
        """Return what a rule means. Where others mean the same, its key tells which it is."""
        meaning, alike = (
            self.translated(rule.meaning),
            self._keys_by_meaning[rule.meaning, rule.clause],
        )
        own = [
            self.words.term(word, "value")
            for word in _KEY_PART.findall(rule.key)
            if (word in TERMS["value"] or not word.islower()) and not all(word in k for k in alike)
        ]
        return f"{meaning}: {' '.join(own)}" if own else meaning

    @cached_property
    def _keys_by_meaning(self) -> dict[tuple[str, str], list[list[str]]]:
        found = defaultdict(list)
        for rule in self.rules:
            found[rule.meaning, rule.clause].append(_KEY_PART.findall(rule.key))
        return found

    # What kind of pool it is

    @property
    def piles_up(self) -> bool:
        """Whether it counts master points, which are earned and never lost."""
        return self.pool.system.origin is not None

    @property
    def has_rosters(self) -> bool:
        return "roster1" in self.pool.system.game_fields

    @cached_property
    def is_chess(self) -> bool:
        """Whether its rules are chess's, or its games came from a file that only chess has."""
        spans = tables.spans.c
        read = select(spans.event).where(
            spans.pool == self.pool.home.name, spans.format.in_(_CHESS_FORMATS)
        )
        return self.pool.system.issuer == "fide" or bool(self.view.sql.scalar(read.limit(1)))

    @cached_property
    def _dictionary(self) -> Dictionary:
        return Dictionary(None, self.pool)

    def roster(self, spelling: str) -> str:
        """Return the rules' name for a roster, however a file spelt it."""
        if spelling not in self._rosters:
            known = self._dictionary.meaning_in_rules("roster1", spelling)
            self._rosters[spelling] = known or self.privacy.text(spelling)
        return self._rosters[spelling]

    @cached_property
    def totals(self) -> tuple[int, int, str]:
        """Its number of events, of games or entries, and its last day."""
        table = tables.events.c
        query = select(func.count(), func.sum(table.size), func.max(table.last))
        query = query.where(table.pool == self.pool.home.name, table.size > 0)
        events, games, last = self.view.sql.execute(query).one()
        return events, int(games or 0), last or ""

    @cached_property
    def players(self) -> int:
        table = tables.standings.c
        return self.view.sql.scalar(select(func.count()).where(table.pool == self.pool.name)) or 0

    @property
    def is_large(self) -> bool:
        return self.totals[1] > LARGE_POOL

    # Its lists

    def standings(self, player: int) -> list[results.Standing]:
        """Return a player's rows, best first. One who is no longer active has no rank."""
        return self._all_standings[player] if self._preloaded else self._standings([player])[player]

    @cached_property
    def _all_standings(self) -> dict[int, list[results.Standing]]:
        return self._standings(None)

    def _standings(self, only: list[int] | None) -> dict[int, list[results.Standing]]:
        rows, found = ranking(self.view, self.pool, only=only), defaultdict(list)
        if self.active_from:
            rows += (
                replace(row, rank=None)
                for row in ranking(self.view, self.pool, only=only, everybody=True)
                if (row.last_played or "") < self.active_from
            )
        for row in rows:
            found[key_of(row.id)].append(row)
        return found

    @cached_property
    def active_from(self) -> str:
        return active_from(self.view, self.pool)

    @cached_property
    def tracks(self) -> list[Account]:
        """Each rating of each player, where they can have several."""
        if not self.pool.system.track_column:
            return []
        return list(self.pool.by_track(latest_accounts(self.view, self.pool)).values())

    @cached_property
    def ranked(self) -> int:
        """How many rows have a rank."""
        if self.tracks:
            return sum(t.rating is not None and t.last >= self.active_from for t in self.tracks)
        table = tables.standings.c
        query = select(func.count(table.rating)).where(table.pool == self.pool.name)
        return self.view.sql.scalar(query.where(table.last >= self.active_from)) or 0

    @cached_property
    def rules(self) -> list[results.Rule]:
        return rule_sets.show(self.view, self.pool, today())

    @cached_property
    def publications(self) -> list[results.Publication]:
        return publications.publications(self.view, self.pool)

    @cached_property
    def last_published(self) -> tuple[str, str] | None:
        """The id and name of the list from which the ranking counts movement."""
        found = self.view.last_fact(f"lists:{self.pool.name}", ListPublished)
        return found and (f"d{found[0].decision}", self.privacy.text(found[1].name))

    def revisions(self, decision: int) -> Mapping[int, Sequence[results.Revision]]:
        """Return, by player, what each later decision did to the day of a published list."""
        if self._preloaded:
            return self._all_revisions[decision]
        return publications.revisions(self.view, self.pool, only=decision)[decision]

    @cached_property
    def _all_revisions(self) -> dict[int, dict[int, list[results.Revision]]]:
        return publications.revisions(self.view, self.pool)

    # Its competitions

    @cached_property
    def competitions(self) -> dict[int, Competition]:
        known = competitions_of(self.view).by_id
        return {number: one for number, one in known.items() if one.pool == self.pool.name}

    @cached_property
    def competition_events(self) -> dict[int, list[int]]:
        return members(self.view, self.pool) if self.competitions else {}

    def competition_report(self, number: int) -> results.CompetitionReport:
        if number not in self._reports:
            self._reports[number] = report(self.view, number)
        return self._reports[number]

    # Its events

    @cached_property
    def events(self) -> dict[int, results.EventInfo]:
        """The events that stand, by date."""
        return {key_of(one.id): one for one in browsing.events(self.view, self.pool.home)}

    @cached_property
    def event_numbers(self) -> list[int]:
        """Of all its events, also those that no longer stand."""
        events = tables.events.c
        return sorted(
            self.view.sql.scalars(select(events.id).where(events.pool == self.pool.home.name))
        )

    @cached_property
    def events_with_set_aside(self) -> list[Event]:
        homes = self.view.setting_aside.keys()
        if not homes or not any(
            one.set_aside for one in stored_findings(self.view, self.pool.home.name)
        ):
            return []
        return [one for one in self._loaded(homes & set(self.event_numbers)) if one.set_aside]

    def event(self, number: int) -> Event:
        self.explainer.load([number])
        return self.explainer.events[number]

    def corrections(self, event: int) -> list[results.Correction]:
        self.explainer.load([event])
        return [one for many in self.explainer.corrections[event].values() for one in many]

    def event_steps(self, event: Event) -> list[tuple[int, StoredStep]]:
        """Return the steps that were taken in an event, each with its player."""
        if self._preloaded:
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

    def _loaded(self, numbers: Iterable[int]) -> list[Event]:
        """Load these events, and return them by date."""
        wanted = sorted(numbers)
        self.explainer.load(wanted)
        return sorted(map(self.explainer.events.__getitem__, wanted), key=_DATE)

    def _entries_in(self, event: Event) -> Iterable[Row]:
        return (row for row in event.rows if row.kind == self.pool.system.counted_row)

    # Its players

    def accounts(self, players: Iterable[int]) -> Mapping[int, Account]:
        """Return the latest accounts of at least these players."""
        return self._accounts if self._preloaded else latest_accounts(self.view, self.pool, players)

    def steps(self, players: Sequence[int]) -> list[list[StoredStep]]:
        """Return each of these players' steps."""
        if unread := [player for player in players if player not in self._steps]:
            for player, step in steps_of(self.view, self.pool, unread):
                self._steps[player].append(step)
        return [self._steps[player] for player in players]

    def games_of(self, player: int) -> list[tuple[Event, Game]]:
        if self._preloaded:
            return self._games[player]
        events = self._loaded(events_of(self.view, self.pool, player))
        return [(e, g) for e in events for g in e.games if player in (g.player1, g.player2)]

    def entries_of(self, player: int) -> list[tuple[Event, Row]]:
        if self._preloaded or not self.pool.system.counted_row:
            return self._entries[player]
        events = self._loaded(events_of(self.view, self.pool, player))
        return [(e, row) for e in events for row in self._entries_in(e) if player in row.players]

    def ratings_before(self, games: Sequence[tuple[int, Event, Game]]) -> list[int | None]:
        """Return the rating with which each of these players went into a game of theirs."""
        steps = self._steps if self._preloaded else self._steps_around(games)
        return [
            step.before if (step := step_of(steps[player], event, game)) else None
            for player, event, game in games
        ]

    def _steps_around(
        self, games: Sequence[tuple[int, Event, Game]]
    ) -> dict[int, list[StoredStep]]:
        """Read the players' steps in just the months in which their games may have been rated."""
        wanted: dict[str, set[int]] = defaultdict(set)
        for player, event, game in games:
            for day in event.days:
                if day >= game.date:
                    wanted[day[:7]].add(player)
        found: dict[int, list[StoredStep]] = defaultdict(list)
        for month, players in sorted(wanted.items()):
            for player, step in steps_of(self.view, self.pool, players, month, month + END_OF_TIME):
                found[player].append(step)
        return found


def step_of(steps: Sequence[StoredStep], event: Event, game: Game) -> StoredStep | None:
    """Return the one of a player's steps that names a game, or else the first that can hold it."""
    first, end = (
        bisect_left(steps, game.date, key=_DATE),
        bisect_right(steps, event.date, key=_DATE),
    )
    # One step can rate a day's loose games that were recorded apart, and names only the first.
    near = [s for s in steps[first:end] if s.event == event.id or (s.event and not event.name)]
    near = [step for step in near if step.kind not in (START, SEED)] or near
    naming = [step for step in near if step.record == game.id]
    rating = (step for step in near if step.kind != NOT_RATED)
    return naming[-1] if naming else next(rating, near[0] if near else None)
