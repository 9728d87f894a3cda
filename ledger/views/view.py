"""A ledger at one position: its pools, and which decisions and merges stand."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any, TypeVar

from sqlalchemy import Connection, select

from ledger.store.chain import ChainEntry
from ledger.store.facts import (
    Fact,
    OrdersGiven,
    PlayersErased,
    PlayersMerged,
    PoolCreated,
    RecordsSupplied,
    RulesSet,
)
from ledger.store.facts_findings import (
    DirectivesVoided,
    FindingsAnswered,
    FindingsRaised,
    MergeWithdrawn,
    RaisedFinding,
)
from ledger.store.facts_pools import PoolLinked, PoolPackageNoted
from ledger.store.spans import SpanSet
from ledger.store.sql import select_in
from ledger.store.stream import Stream
from ledger.views import tables
from ledger.views.pools import Pool as Pool
from projections.core.history import END_OF_TIME, Directive
from projections.core.timeline import RuleChange

F = TypeVar("F", bound=Fact)

Progress = Callable[[str, int, int], None]
"""Told what is being done, how much of it is done, and of how much (0 when not known)."""


class View:
    """A ledger at one position. `sql` holds its read models, or a past state's in memory."""

    def __init__(self, sql: Connection, stream: Stream, position: int, progress: Progress) -> None:
        self.sql = sql
        self.stream = stream
        self.position = position
        self.progress = progress
        self.last_rated_day = END_OF_TIME
        """A view in memory that is asked only about earlier days rates none after this one."""
        self.memo: dict[Any, Any] = {}
        """What other modules have worked out for this position, each under a key of its own."""
        self._supplied: dict[tuple[str, str], SpanSet] = {}

    def advance(self, position: int) -> None:
        """Forget what was worked out for the position before."""
        self.position = position
        self.memo.clear()
        self._supplied.clear()
        for name, member in vars(View).items():
            if isinstance(member, cached_property):
                vars(self).pop(name, None)

    def facts_for(
        self, subject: str, kind: type[F], since: str = "", until: str = END_OF_TIME
    ) -> list[tuple[ChainEntry, F]]:
        """The facts linked to a subject, reverted or not, in order of recording."""
        links = tables.links.c
        query = select(links.position).where(
            links.subject == subject, links.date >= since, links.date <= until
        )
        entries = self.stream.entries(self.sql.scalars(query))
        return [(entry, entry.fact) for entry in entries if isinstance(entry.fact, kind)]

    def facts_in_force(self, subject: str, kind: type[F]) -> list[tuple[ChainEntry, F]]:
        """As `facts_for`, without those of reverted decisions."""
        if (subject, kind) not in self.memo:
            found = self.facts_for(subject, kind)
            self.memo[subject, kind] = [
                one for one in found if one[0].decision not in self.reverted
            ]
        return list(self.memo[subject, kind])

    def last_fact(
        self, subject: str, kind: type[F], until: str = END_OF_TIME
    ) -> tuple[ChainEntry, F] | None:
        """The subject's fact in force with the latest date up to a day. No other is loaded."""
        links = tables.links.c
        query = select(links.position, links.decision)
        query = query.where(links.subject == subject, links.date <= until)
        rows = self.sql.execute(query.order_by(links.date.desc(), links.position.desc())).all()
        positions = [position for position, decision in rows if decision not in self.reverted]
        for entry in self.stream.entries(positions[:1]):
            if isinstance(entry.fact, kind):
                return entry, entry.fact
        return None

    def entries_for_each(self, subjects: Iterable[str]) -> dict[str, list[ChainEntry]]:
        """The entries linked to each subject, reverted or not, in order of recording."""
        links = tables.links.c
        query = select(links.subject, links.position).order_by(links.position)
        rows = list(select_in(self.sql, query, links.subject, subjects))
        entries = {entry.position: entry for entry in self.stream.entries(row[1] for row in rows)}
        found: dict[str, list[ChainEntry]] = defaultdict(list)
        for subject, position in rows:
            found[subject].append(entries[position])
        return found

    @cached_property
    def reverted(self) -> dict[int, int]:
        """Each decision that does not stand, and the standing one that reverts it."""
        decisions = tables.decisions.c
        query = select(decisions.id, decisions.undoes).where(decisions.undoes > 0)
        reverted: dict[int, int] = {}
        for decision, undoes in sorted(map(tuple, self.sql.execute(query)), reverse=True):
            if decision not in reverted:
                reverted[undoes] = decision
        return reverted

    @cached_property
    def pools(self) -> dict[str, Pool]:
        changes: dict[str, list[RuleChange]] = defaultdict(list)
        for _, rules in self.facts_in_force("rules", RulesSet):
            changes[rules.pool].append(RuleChange(rules.date, rules.values))
        noted = self.facts_for(PoolPackageNoted.NAME, PoolPackageNoted)
        packages = {fact.pool: fact.package for _, fact in noted}
        links = self.facts_for(PoolLinked.NAME, PoolLinked)
        linked = {f.pool: f.games_of for entry, f in links if entry.decision not in self.reverted}
        dropped = {fact.pool for _, fact in links} - linked.keys()
        pools: dict[str, Pool] = {}
        for _, made in self.facts_for("pools", PoolCreated):
            name = made.pool
            package, games_of = packages.get(name, ""), pools.get(linked.get(name, ""))
            pools[name] = Pool(
                name,
                made.system,
                made.edition,
                tuple(changes[name]),
                package,
                games_of,
                name in dropped,
            )
        return pools

    @cached_property
    def merges(self) -> list[tuple[ChainEntry, PlayersMerged]]:
        """The merges in force."""
        if made := self.facts_in_force("merges", PlayersMerged):
            withdrawals = self.facts_in_force(MergeWithdrawn.NAME, MergeWithdrawn)
            withdrawn = {fact.position for _, fact in withdrawals}
            return [pair for pair in made if pair[0].position not in withdrawn]
        return []

    @cached_property
    def merged(self) -> dict[int, int]:
        """Each key that is merged away, and the key that now stands for it."""
        into: dict[int, int] = {}

        def root(player: int) -> int:
            while player in into:
                player = into[player]
            return player

        for _, merge in self.merges:
            if root(merge.duplicate) != root(merge.keep):  # reverts can bring back a circle
                into[root(merge.duplicate)] = root(merge.keep)
        return {player: root(player) for player in into}

    def root(self, player: int) -> int:
        """The key that stands for a player once merges are followed."""
        return self.merged.get(player, player)

    def group(self, player: int) -> list[int]:
        """A player's own key, then those merged into it."""
        return [player, *sorted(key for key, root in self.merged.items() if root == player)]

    @cached_property
    def erased(self) -> set[int]:
        erasures = self.facts_for("erasures", PlayersErased)
        return {player for _, erasure in erasures for player in erasure.players}

    @cached_property
    def answered(self) -> set[str]:
        """The ids of the findings that the officer has answered."""
        answers = self.facts_in_force("answers", FindingsAnswered)
        return {finding for _, answer in answers for finding in answer.findings}

    @cached_property
    def unanswered(self) -> dict[str, RaisedFinding]:
        """The stored findings with no answer, by id. Some may have lapsed."""
        raised = self.facts_in_force("findings", FindingsRaised)
        found = (one for _, fact in raised for one in fact.findings)
        return {one.id: one for one in found if one.id not in self.answered}

    @cached_property
    def setting_aside(self) -> dict[int, list[RaisedFinding]]:
        """Those of them that set records aside, by the event that first stored the records."""
        found = defaultdict(list)
        for one in self.unanswered.values():
            for event in one.set_aside:
                found[event].append(one)
        return dict(found)

    def supplied(self, pool: str, what: str) -> SpanSet:
        """The games, rows or directives (`orders`) that an import in force supplied again."""
        if (pool, what) not in self._supplied:
            notes = self.facts_in_force(f"supplied:{pool}", RecordsSupplied)
            spans = (span for _, note in notes for span in getattr(note, what))
            self._supplied[pool, what] = SpanSet(spans)
        return self._supplied[pool, what]

    def directives_acting(self, pool: Pool, since: str, until: str) -> list[Directive]:
        """The directives that move a pool's ratings in that time, dated as they take effect."""
        timeline = pool.timeline
        last = timeline.period(until).last
        given = [
            one for name in pool.directive_sources for one in self.directives(name, since, last)
        ]
        acting = map(timeline.in_effect, sorted(given, key=lambda one: (one.date, one.id)))
        return [one for one in acting if since <= one.date <= until]

    def directives(
        self, pool: str, since: str = "", until: str = END_OF_TIME, *, with_set_aside: bool = False
    ) -> list[Directive]:
        """The directives in force, in order of recording."""
        voids = self.facts_in_force("voided directives", DirectivesVoided)
        left_out = {number for _, voided in voids for number in voided.directives}
        if not with_set_aside:
            left_out.update(number for one in self.unanswered.values() for number in one.directives)
        return [
            Directive(
                one.id,
                one.kind,
                given.date,
                self.root(one.player),
                one.fields,
                given.file,
                one.line,
            )
            for entry, given in self.facts_for(f"orders:{pool}", OrdersGiven, since, until)
            for one in given.orders
            if one.id not in left_out
            and (entry.decision not in self.reverted or one.id in self.supplied(pool, "orders"))
        ]
