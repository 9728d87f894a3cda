"""Reading the stream."""

from collections.abc import Iterable, Iterator

from sqlalchemy import Connection, select

from ledger.store.chain import START, Entry, Link, broken, decode, unpack
from ledger.store.personal import PersonalRow
from ledger.store.schema import events, personal
from ledger.store.sql import among

_POSITION = events.c.originator_version
_PAGE = 500


class Log:
    """The stream as one transaction sees it."""

    def __init__(self, sql: Connection) -> None:
        self.sql = sql
        self._read: dict[int, Entry] = {}

    def head(self) -> Link:
        row = self.sql.execute(select(events).order_by(_POSITION.desc()).limit(1)).first()
        return unpack(*row) if row else START

    def links(self, after: int = 0, upto: int | None = None) -> Iterator[Link]:
        """Stored events in order, undecoded, a page at a time."""
        query = select(events).order_by(_POSITION)
        if upto is not None:
            query = query.where(upto >= _POSITION)
        # The first page has no lower bound when reading it all, to meet a forged position 0.
        page = query.where(after < _POSITION) if after else query
        while rows := self.sql.execute(page.limit(_PAGE)).all():
            yield from (unpack(*row) for row in rows)
            page = query.where(rows[-1][0] < _POSITION)

    def remember(self, entry: Entry) -> Entry:
        self._read[entry.position] = entry
        return entry

    def entries(self, positions: Iterable[int]) -> list[Entry]:
        wanted = sorted(set(positions))
        if missing := [position for position in wanted if position not in self._read]:
            for row in among(self.sql, select(events), _POSITION, missing):
                self.remember(decode(unpack(*row)))
        try:
            return [self._read[position] for position in wanted]
        except KeyError as error:
            raise broken(error.args[0], "the event is missing") from None

    def personal(self, players: Iterable[int] | None = None) -> list[PersonalRow]:
        query = select(personal).order_by(personal.c.player, personal.c.position)
        if players is None:
            return [PersonalRow(*row) for row in self.sql.execute(query)]
        return [PersonalRow(*row) for row in among(self.sql, query, personal.c.player, players)]
