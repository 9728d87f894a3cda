"""One write: the facts that it gathers, stored as one decision together with their effect."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from datetime import UTC, datetime
from itertools import islice
from typing import NamedTuple

from ledger.errors import Refused, at
from ledger.results import Finding, Written
from ledger.store.chain import ChainEntry
from ledger.store.facts import DecisionMade, Fact, ListPublished, PeopleNoted, PoolCreated
from ledger.store.facts_findings import FindingsRaised
from ledger.store.facts_pools import PoolPackageNoted
from ledger.store.personal import Note, PersonalRow
from ledger.text.names import tidy
from ledger.views import upkeep
from ledger.views.activity import active_from
from ledger.views.changes import compare
from ledger.views.findings import to_stored
from ledger.views.invariants import brought_about
from ledger.views.lookup import choose_pool, timestamp
from ledger.views.people import PlayerNames
from ledger.views.reasons import activity_changes, directive_working, list_changes
from ledger.views.update import Touched, ViewUpdate, index_entries, rate_touched
from ledger.views.view import Pool, View
from projections.core.messages import Message, fragment, from_working, joined

_OBSTACLES_SHOWN = 5


class Intent(NamedTuple):
    """What every write is told besides its own arguments."""

    reason: str = ""
    dry_run: bool = False
    expect: int | None = None  # the position that its preview saw
    last_steps: "Callable[[Command], None] | None" = None  # taken just before the decision ends

    def check_position(self, position: int) -> None:
        """Refuse unless the ledger stands where it was expected to."""
        if self.expect is not None and self.expect != position:
            raise Refused(
                Message(
                    "ledger-moved",
                    "Nothing was stored: the ledger stands at position {position}, and not at "
                    "{expected}. Look at the preview again, then give {option:expect {position}}.",
                    position=position,
                    expected=self.expect,
                )
            )


class Staged(NamedTuple):
    """A decision whose facts are gathered: the arguments of `Command.close`."""

    kind: str
    summary: str
    subject: str = ""  # what it is about, in ids
    events: Collection[int] | None = None  # whose warnings to pass on; None is those it touches


class Command:
    """One decision in the making. It runs inside the transaction that stores it."""

    def __init__(self, view: View, by: str, intent: Intent) -> None:
        self.view = view
        self.by, self.reason, self.dry_run = tidy(by), tidy(intent.reason), intent.dry_run
        self.head = view.stream.head()
        intent.check_position(self.head.position)
        self.decision = self.head.decision + 1
        self.pools = dict(view.pools)
        self.warnings: list[str] = []
        self.findings: list[Finding] = []
        self.answered: list[Finding] = []
        self._last_steps = intent.last_steps
        self.update = ViewUpdate(set(), [])
        last = view.stream.entries([self.head.position])[0].fact if self.head.position else None
        self._numbers = dict(last.numbers) if isinstance(last, DecisionMade) else {}
        self._now = timestamp(datetime.now(UTC))
        self._position = self.head.position  # of the last fact stored
        self._facts: list[Fact] = []
        self._personal: list[PersonalRow] = []
        self._touched = Touched()
        self._active_from = {name: active_from(view, pool) for name, pool in self.pools.items()}

    def needs_reason(self) -> None:
        if not self.reason:
            raise Refused(
                Message("no-reason", "Say why, with {option:reason}: it is kept with the decision.")
            )

    def number(self, letter: str, count: int = 1) -> int:
        """Give out so many new ids, and return the first."""
        self._numbers[letter] = self._numbers.get(letter, 0) + count
        return self._numbers[letter] - count + 1

    def add(self, fact: Fact) -> ChainEntry:
        """Gather a fact. The entry has its position; its time and hash come when it is stored."""
        self._facts.append(fact)
        return ChainEntry(self._position + len(self._facts), self.decision, "", "", fact)

    def note(self, notes: Mapping[int, Note], *, lasting: bool) -> None:
        """Gather people's details. Those that are `lasting` outlive a revert."""
        if notes:
            position = self._position + len(self._facts) + 1
            rows = [PersonalRow.of(player, position, note) for player, note in notes.items()]
            self._personal += rows
            self.add(PeopleNoted(digests={r.player: r.digest() for r in rows}, lasting=lasting))

    def pool(self, name: str | None, system: str | None, *, needs: str = "") -> Pool:
        """Find the pool meant, and create it if it is new."""
        pool = choose_pool(self.pools, name, system, needs=needs, create=True)
        if needs == "games":
            pool.check_takes_games()
        if pool.name not in self.pools:
            if self.pools:  # a slip in a pool's name must not pass unseen
                self.warnings.append(
                    Message("new-pool", "This starts the pool {pool}.", pool=pool.name)
                )
            self.pools[pool.name] = pool
            self.add(PoolCreated(pool=pool.name, system=pool.system_name, edition=pool.edition))
            if pool.package:
                self.add(PoolPackageNoted(pool=pool.name, package=pool.package))
        return pool

    def raise_findings(self, findings: Iterable[Finding]) -> list[Finding]:
        """Store findings, and set their records aside. Returns those that had no answer yet."""
        unanswered = {one.id: one for one in findings if one.id not in self.view.answered}
        if new := [one for one in unanswered.values() if one.id not in self.view.unanswered]:
            self.flush()
            self.add(FindingsRaised(findings=tuple(to_stored(self.view, one) for one in new)))
        self.findings += unanswered.values()
        return list(unanswered.values())

    def tell_findings(self, findings: Iterable[Finding]) -> None:
        """Report what a check found. It finds them again, so only set-asides are stored."""
        found = list(findings)
        self.raise_findings(one for one in found if one.set_aside)
        self.findings += (one for one in found if not one.set_aside)

    def flush(self) -> None:
        """Store the facts gathered so far, so that the view shows them. `close` rates them."""
        if self._facts:
            index_entries(self.view, self._store(), self._touched)
            self.pools = dict(self.view.pools)

    def close(
        self,
        kind: str,
        summary: str,
        subject: str = "",
        events: Collection[int] | None = None,
        *,
        undoes: int | None = None,
    ) -> Written:
        """End the decision: store it, check the invariants on what it leaves, and rate.

        The rules' warnings are passed on for `events`, or else for those that it touches.
        """
        if self._last_steps:
            self.flush()
            self._last_steps(self)
        self.add(
            DecisionMade(
                type=kind,
                by=self.by,
                reason=self.reason,
                subject=subject,
                undoes=undoes,
                numbers=self._numbers,
            )
        )
        self.flush()
        view = self.view
        self._refuse_if_impossible()
        self.update = rate_touched(view, self._touched)
        upkeep.stamp_views(view)
        names = PlayerNames(view)
        changes, honours = compare(((r.pool, r.before, r.after) for r in self.update.pools), names)
        self._pass_on_warnings(self.update.events if events is None else events, names)
        self._warn_of_published_lists({change.pool for change in changes})
        return Written(
            id=f"d{self.decision}",
            base=self.head.position,
            position=view.position,
            changes=changes,
            honours=honours,
            summary=summary,
            rated_again=sum(rerated.events for rerated in self.update.pools),
            warnings=self.warnings,
            findings=self.findings,
            answered=self.answered,
            list_changes=[
                *list_changes(view, self.update.pools, names),
                *activity_changes(view, self._active_from, self.update.pools, names),
            ],
            working=list(directive_working(view, self._touched.facts, names)),
            dry_run=self.dry_run,
        )

    def _store(self) -> list[ChainEntry]:
        entries = self.view.stream.append(self._facts, self._personal, self.decision, self._now)
        self._position, self._facts, self._personal = entries[-1].position, [], []
        return entries

    def _refuse_if_impossible(self) -> None:
        for pool in self._touched.dates:
            self.view.pools[pool].timeline.check()
        if broken := list(islice(brought_about(self.view, self._touched), _OBSTACLES_SHOWN)):
            raise Refused(
                joined(*broken).within("Nothing was stored, since this would follow. {message}")
            )

    def _pass_on_warnings(self, about: Collection[int], names: PlayerNames) -> None:
        """Say each of the rules' warnings once, after the events that it is about."""
        places: dict[Message, list[str]] = defaultdict(list)
        for rerated in self.update.pools:
            for event, text in (pair for pair in rerated.warnings if pair[0] in about):
                warning = from_working("rules", text, names.__getitem__)
                places[warning] += [f"e{event}"] if event else []
        for warning, ids in places.items():
            place = ", ".join(ids[:3])
            if ids[3:]:
                place = fragment("{some} and {count:,} more", some=place, count=len(ids) - 3)
            self.warnings.append(at(place, warning) if ids else warning)

    def _warn_of_published_lists(self, pools_moved: Collection[str]) -> None:
        for pool in sorted(pools_moved):
            if last := self.view.last_fact(f"lists:{pool}", ListPublished):
                entry, listed = last
                if self.update.dates[pool] <= listed.as_of and entry.decision != self.decision:
                    self.warnings.append(
                        Message(
                            "published-before",
                            'The list "{name}" was published before this; '
                            '{action:published "{name}"} shows it beside its revision.',
                            name=listed.name,
                        )
                    )
