"""Reading the stream."""

from collections.abc import Iterable, Iterator

from sqlalchemy import Connection, func, select

from ledger.store.chain import START, ChainEntry, ChainLink, damaged_at, decode, unpack
from ledger.store.personal import PersonalRow
from ledger.store.schema import events, personal
from ledger.store.sql import select_by_keys, select_in

_POSITION = events.c.originator_version
_PAGE = 500

_EARLIER = events.alias().c
_HASH_BEFORE = (
    select(func.substr(_EARLIER.state, 1, len(START.hash)))
    .where(_EARLIER.originator_version == _POSITION - 1)
    .scalar_subquery()
)


class Stream:
    """The stream as one transaction sees it."""

    def __init__(self, sql: Connection) -> None:
        self.sql = sql
        self._read: dict[int, ChainEntry] = {}

    def head(self) -> ChainLink:
        row = self.sql.execute(select(events).order_by(_POSITION.desc()).limit(1)).first()
        head = unpack(*row) if row else START
        if not head.hash:
            raise damaged_at(head.position, "the event has lost its hash")
        return head

    def links(self, after: int = 0, upto: int | None = None) -> Iterator[ChainLink]:
        """Stored events in order, undecoded, a page at a time."""
        query = select(events).order_by(_POSITION)
        if upto is not None:
            query = query.where(upto >= _POSITION)
        # The first page has no lower bound when reading it all, to meet a forged position 0.
        page = query.where(after < _POSITION) if after else query
        while rows := self.sql.execute(page.limit(_PAGE)).all():
            yield from (unpack(*row) for row in rows)
            page = query.where(rows[-1][0] < _POSITION)

    def remember(self, entry: ChainEntry) -> ChainEntry:
        self._read[entry.position] = entry
        return entry

    def entries(self, positions: Iterable[int]) -> list[ChainEntry]:
        """Each is held against its hash, so that no answer rests on an edited event."""
        wanted = sorted(set(positions))
        if missing := [position for position in wanted if position not in self._read]:
            for *row, before in select_in(
                self.sql, select(events, _HASH_BEFORE), _POSITION, missing
            ):
                link = unpack(*row)
                previous = before.decode("latin-1") if isinstance(before, bytes) else before
                if link.hash != link.digest(previous or START.hash):
                    raise damaged_at(link.position, "the event does not match its hash")
                self.remember(decode(link))
        try:
            return [self._read[position] for position in wanted]
        except KeyError as error:
            raise damaged_at(error.args[0], "the event is missing") from None

    def personal(self, players: Iterable[int] | None = None) -> list[PersonalRow]:
        query = select(personal).order_by(personal.c.player, personal.c.position)
        return list(
            map(PersonalRow._make, select_by_keys(self.sql, query, personal.c.player, players))
        )
