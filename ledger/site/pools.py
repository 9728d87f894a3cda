"""One pool as its pages need it, read on demand by the queries that the command line uses."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from operator import itemgetter

from sqlalchemy import func, select

from ledger import results
from ledger.queries import browsing, publications, rule_sets
from ledger.queries.competition_tables import report
from ledger.queries.competitions import members
from ledger.queries.ranking import ranking
from ledger.site.history import PoolHistory, PublicExplainer
from ledger.site.people import key_of
from ledger.site.privacy import Privacy
from ledger.site.terms import TERMS
from ledger.site.words import Words
from ledger.store.facts import ListPublished
from ledger.views import tables
from ledger.views.accounts import list_rows
from ledger.views.activity import active_from
from ledger.views.competitions import Competition, competitions_of
from ledger.views.findings import stored_findings
from ledger.views.lookup import today
from ledger.views.view import Pool, View
from ledger.views.words import Dictionary
from projections.core.history import Event

LARGE_POOL = 20_000
"""With more games than this, a player's page lists events, and fetches their steps on demand."""

_CHESS_FORMATS = ("pgn", "trf", "crosstable", "pairings", "player-cards")
_KEY_PART = re.compile(r"[0-9][-0-9]*|[^-.]+")


class PoolPages:
    """`number` counts the ledger's pools in order of creation, and so never changes."""

    def __init__(self, view: View, pool: Pool, number: int, words: Words, privacy: Privacy) -> None:
        self.view, self.pool, self.number = view, pool, number
        self.words, self.privacy = words, privacy
        self.hosts_events = privacy.hosts[pool.home.name] == pool.name
        self.label = privacy.text(pool.name.upper() if pool.name == pool.system_name else pool.name)
        self.explainer = PublicExplainer(view, pool, words.language, privacy)
        self.history = PoolHistory(self.explainer)
        self._reports: dict[int, results.CompetitionReport] = {}
        self._rosters: dict[str, str] = {}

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
        return events, int(games or 0) - sum(self.games_set_aside.values()), last or ""

    @cached_property
    def games_set_aside(self) -> dict[str, int]:
        """By event, how many of its stored games no count includes."""
        return {f"e{one.id}": len(one.set_aside) for one in self.events_with_set_aside if one.games}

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
        return (
            self._all_standings[player]
            if self.history.preloaded
            else self._standings([player])[player]
        )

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
    def tracks(self) -> dict[str, str]:
        """Where a player can have several ratings, the name of each kind, by its key."""
        if not self.pool.system.track_column:
            return {}
        table = tables.tracks.c
        query = select(table.key, func.min(table.name)).where(table.pool == self.pool.name)
        named = self.view.sql.execute(query.where(table.name != "").group_by(table.key))
        return dict(sorted(named.tuples(), key=itemgetter(1)))

    @cached_property
    def ranked(self) -> int:
        """How many rows have a rank."""
        table = list_rows(self.pool).c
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
        if self.history.preloaded:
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
    def events_with_set_aside(self) -> list[Event]:
        homes = self.view.setting_aside.keys()
        if not homes or not any(
            one.set_aside for one in stored_findings(self.view, self.pool.home.name)
        ):
            return []
        own = self.history.events(homes & set(self.history.event_numbers))
        return [one for one in own if one.set_aside]
