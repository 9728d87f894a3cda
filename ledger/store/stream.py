"""Reading and appending facts."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from sqlalchemy import Connection, func, select

from ledger.store import schema
from ledger.store.chain import (
    CHANGED,
    MISSING,
    START,
    ChainEntry,
    ChainLink,
    damaged_at,
    decode,
    next_link,
    unpack,
)
from ledger.store.facts import FORMAT, Fact
from ledger.store.facts_erasure import TextsErased
from ledger.store.personal import PersonalRow
from ledger.store.schema import events, personal
from ledger.store.sql import batches, insert, select_by_keys, select_in
from ledger.store.texts import Texts

if TYPE_CHECKING:
    from ledger.store.event_store import LinkStore

_POSITION = events.c.originator_version

_EARLIER = events.alias().c
_HASH_BEFORE = (
    select(func.substr(_EARLIER.state, 1, len(START.hash)))
    .where(_EARLIER.originator_version == _POSITION - 1)
    .scalar_subquery()
)


class Stream:
    """The chain as one transaction sees it. A fact is decoded once."""

    def __init__(self, sql: Connection) -> None:
        self.sql = sql
        self._entries: dict[int, ChainEntry] = {}

    @cached_property
    def format(self) -> int:
        return int(self.sql.execute(select(schema.version)).scalar_one())

    @property
    def has_side_tables(self) -> bool:
        """Format 1 has none for texts, original rows or secrets."""
        return self.format > 1

    def upgrade(self) -> None:
        """Make the ledger one of this release's format. What it holds stays as it is."""
        if self.format < FORMAT:
            schema.upgrade(self.sql)
            self.format = FORMAT

    @cached_property
    def link_store(self) -> "LinkStore":
        from ledger.store.event_store import LinkStore

        return LinkStore(self.sql)

    @cached_property
    def erasures(self) -> list[TextsErased]:
        """All of them, whatever position is looked at: the past has no more than the present."""
        query = select(_POSITION).where(events.c.topic == TextsErased.NAME)
        positions = self.sql.scalars(query).all() if self.has_side_tables else []
        facts = (decode(link).fact for link in sorted(self.links_at(positions)))
        return [fact for fact in facts if isinstance(fact, TextsErased)]

    @cached_property
    def texts(self) -> Texts:
        return Texts(self.sql, self.erasures)

    def head(self) -> ChainLink:
        row = self.sql.execute(select(events).order_by(_POSITION.desc()).limit(1)).first()
        head = unpack(*row) if row else START
        if not head.hash:
            raise damaged_at(head.position, CHANGED)
        return head

    def links(self, after: int = 0, upto: int | None = None) -> Iterator[ChainLink]:
        """Stored links in order, unchecked and undecoded."""
        # Reading it all has no lower bound, so as to meet a forged position 0.
        return self.link_store.read(after or None, upto)

    def links_at(self, positions: Iterable[int]) -> Iterator[ChainLink]:
        """Each is held against its hash, so that no answer rests on an edited fact."""
        for *row, before in select_in(self.sql, select(events, _HASH_BEFORE), _POSITION, positions):
            link = unpack(*row)
            previous = before.decode("latin-1") if isinstance(before, bytes) else before
            if link.hash != link.digest(previous or START.hash):
                raise damaged_at(link.position, CHANGED)
            yield link

    def read(self, links: Iterable[ChainLink]) -> list[ChainEntry]:
        """Decode links that have been checked, with their free texts."""
        positions = []
        for batch in batches(links, 500):
            positions += [link.position for link in batch]
            if unread := [link for link in batch if link.position not in self._entries]:
                decoded = map(decode, self.texts.put_back(unread))
                self._entries.update((entry.position, entry) for entry in decoded)
        return [self._entries[position] for position in positions]

    def entries(self, positions: Iterable[int]) -> list[ChainEntry]:
        """The facts at these positions, in order."""
        wanted = sorted(set(positions))
        if missing := [position for position in wanted if position not in self._entries]:
            self.read(self.links_at(missing))
        try:
            return [self._entries[position] for position in wanted]
        except KeyError as error:
            raise damaged_at(error.args[0], MISSING) from None

    def append(
        self,
        facts: Sequence[Fact],
        details: Sequence[PersonalRow],
        decision: int,
        recorded_at: str,
    ) -> list[ChainEntry]:
        """Add facts to the chain, and store the personal details that they vouch for."""
        self.upgrade()
        link, links, entries = self.head(), [], []
        for fact, body in zip(facts, self.texts.take_out(facts), strict=True):
            link = next_link(link, fact.NAME, decision, recorded_at, body)
            links.append(link)
            entries.append(ChainEntry(link.position, decision, recorded_at, link.hash, fact))
        self.link_store.append(links)
        insert(self.sql, personal, details)
        self._entries.update((entry.position, entry) for entry in entries)
        return entries

    def personal(self, players: Iterable[int] | None = None) -> list[PersonalRow]:
        query = select(personal).order_by(personal.c.player, personal.c.position)
        return list(
            map(PersonalRow._make, select_by_keys(self.sql, query, personal.c.player, players))
        )
