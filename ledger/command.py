"""One write: the events that it gathers, stored as one decision together with their effect."""

from collections.abc import Collection, Mapping
from datetime import UTC, datetime
from typing import NamedTuple

from ledger.errors import Refused
from ledger.results import Written
from ledger.store import schema
from ledger.store.chain import ChainEntry, chain_fact, decode
from ledger.store.facts import DecisionMade, Fact, ListPublished, PeopleNoted, PoolCreated
from ledger.store.personal import Note, PersonalRow
from ledger.store.sql import insert
from ledger.text.names import tidy
from ledger.views import upkeep
from ledger.views.changes import compare
from ledger.views.lookup import choose_pool, timestamp
from ledger.views.people import PlayerNames
from ledger.views.update import ViewUpdate, update_views
from ledger.views.view import Pool, View
from projections.core.messages import Message
from projections.core.words import render


class Intent(NamedTuple):
    """What every write is told besides its own arguments."""

    reason: str = ""
    dry_run: bool = False
    expect: int | None = None  # the position that its preview saw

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


class Command:
    def __init__(self, view: View, by: str, intent: Intent) -> None:
        self.view = view
        self.by, self.reason, self.dry_run = tidy(by), tidy(intent.reason), intent.dry_run
        self.head = view.stream.head()
        intent.check_position(self.head.position)
        self.decision = self.head.decision + 1
        self.pools = dict(view.pools)
        self.warnings: list[str] = []
        self.update = ViewUpdate(set(), [])
        last = decode(self.head).fact if self.head.position else None
        self._numbers = dict(last.numbers) if isinstance(last, DecisionMade) else {}
        self._facts: list[Fact] = []
        self._personal: list[PersonalRow] = []

    def needs_reason(self) -> None:
        if not self.reason:
            raise Refused("Say why, with --reason: it is kept with the decision.")

    def number(self, letter: str, count: int = 1) -> int:
        """The first of so many new ids."""
        self._numbers[letter] = self._numbers.get(letter, 0) + count
        return self._numbers[letter] - count + 1

    def add(self, fact: Fact) -> ChainEntry:
        """The entry serves for folding; its time and hash come when the command closes."""
        self._facts.append(fact)
        return ChainEntry(self.head.position + len(self._facts), self.decision, "", "", fact)

    def note(self, notes: Mapping[int, Note], *, lasting: bool) -> None:
        if notes:
            position = self.head.position + len(self._facts) + 1
            rows = [PersonalRow.of(player, position, note) for player, note in notes.items()]
            self._personal += rows
            self.add(PeopleNoted(digests={r.player: r.digest() for r in rows}, lasting=lasting))

    def pool(self, name: str | None, system: str | None, *, needs: str = "") -> Pool:
        """The pool meant, which is created if it is new."""
        pool = choose_pool(self.pools, name, system, needs=needs, create=True)
        if pool.name not in self.pools:
            if self.pools:  # a slip in a pool's name must not pass unseen
                self.warnings.append(f"This starts the pool {pool.name}.")
            self.pools[pool.name] = pool
            self.add(PoolCreated(pool=pool.name, system=pool.system_name, edition=pool.edition))
        return pool

    def close(
        self,
        kind: str,
        summary: str,
        subject: str = "",
        *,
        undoes: int | None = None,
        events: Collection[int] | None = None,
    ) -> Written:
        """Store and rate. The rules' warnings are passed on for `events`, or for those touched."""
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
        view = self.view
        self.update = update_views(view, self._store())
        upkeep.stamp_views(view)
        names = PlayerNames(view)
        changes, honours = compare(((r.pool, r.before, r.after) for r in self.update.pools), names)
        about = self.update.events if events is None else events
        for rerated in self.update.pools:
            self.warnings += [
                f"e{event}  " * bool(event) + render(text, names.__getitem__)
                for event, text in rerated.warnings
                if event in about
            ]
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
            dry_run=self.dry_run,
        )

    def _store(self) -> list[ChainEntry]:
        from ledger.store.append import StreamWriter  # slow to import, and only writes need it

        now = max(timestamp(datetime.now(UTC)), self.head.recorded_at)
        links, entries, link = [], [], self.head
        for fact in self._facts:
            link = chain_fact(fact, link, self.decision, now)
            links.append(link)
            entry = ChainEntry(link.position, self.decision, now, link.hash, fact)
            entries.append(self.view.stream.remember(entry))
        StreamWriter(self.view.sql).append(links)
        insert(self.view.sql, schema.personal, self._personal)
        return entries

    def _warn_of_published_lists(self, pools_moved: Collection[str]) -> None:
        for pool in sorted(pools_moved):
            for entry, listed in self.view.facts_in_force(f"lists:{pool}", ListPublished)[-1:]:
                if self.update.dates[pool] <= listed.as_of and entry.decision != self.decision:
                    self.warnings.append(
                        f'The list "{listed.name}" was published before this; '
                        f'`ratings list --published "{listed.name}"` shows it beside its revision.'
                    )
