"""Checking all that cannot be rebuilt: the chain, and what it vouches for in other tables."""

from collections.abc import Iterable, Iterator, Sequence

from sqlalchemy import Table, select

from ledger.store import schema
from ledger.store.chain import MISSING, ChainEntry, check_links, damaged_at
from ledger.store.facts import PeopleNoted, PlayersErased
from ledger.store.facts_erasure import OriginalsKept, TextsErased
from ledger.store.originals import stored_block
from ledger.store.sql import delete_in
from ledger.store.stream import Stream
from projections.core.messages import Message


def verify_chain(stream: Stream) -> list[ChainEntry]:
    """Every fact in order, with the texts and details checked. Raises Damaged at the first fault.

    The stream must not have been appended to.
    """
    links = list(check_links(stream.links()))
    if stream.head().position > len(links):
        raise damaged_at(len(links) + 1, MISSING)
    entries = stream.read(links)
    _verify_details(stream, entries)
    return entries


def _verify_details(stream: Stream, entries: Sequence[ChainEntry]) -> None:
    vouched: dict[tuple[int, int], str] = {}
    erased: set[int] = set()
    for position, _, _, _, fact in entries:
        if isinstance(fact, PeopleNoted):
            vouched.update({(position, player): digest for player, digest in fact.digests.items()})
        elif isinstance(fact, PlayersErased):
            erased.update(fact.players)
    expected = {key: digest for key, digest in vouched.items() if key[1] not in erased}
    held = {(row.position, row.player): row.digest() for row in stream.personal()}
    if wrong := {key for key, _ in held.items() ^ expected.items()}:
        # SQLite lets any value into any column.
        position, player = min((at if isinstance(at, int) else 0, str(key)) for at, key in wrong)
        if position <= len(entries):
            what = Message(
                "details-changed",
                "the details of p{player} are not those that it vouches for",
                player=player,
            )
            raise damaged_at(position, what)


def vouched_originals(entries: Iterable[ChainEntry]) -> dict[str, int]:
    """The digest of each block of original rows, and the position that vouches for it."""
    vouched: dict[str, int] = {}
    for entry in entries:
        if isinstance(entry.fact, OriginalsKept):
            vouched.update((block.digest, entry.position) for block in entry.fact.blocks)
        elif isinstance(entry.fact, TextsErased):
            for old, new in entry.fact.originals.items():
                vouched.pop(old, None)
                vouched[new] = entry.position
    return vouched


def verify_side_tables(stream: Stream, entries: Sequence[ChainEntry]) -> None:
    """After `verify_chain`: the original rows are whole, and nothing else is kept."""
    for digest, position in vouched_originals(entries).items():
        stored_block(stream.sql, digest, position)
    later = select(schema.personal.c.player).where(schema.personal.c.position > len(entries))
    if stream.sql.scalar(later.limit(1)) or any(strays for _, strays in _strays(stream, entries)):
        what = Message(
            "stray-rows",
            "something is kept that no event vouches for, so events from there on may be missing",
        )
        raise damaged_at(len(entries) + 1, what)


def drop_strays(stream: Stream, entries: Sequence[ChainEntry]) -> None:
    """After `verify_chain`: delete what only events that are lost vouched for."""
    stream.sql.execute(schema.personal.delete().where(schema.personal.c.position > len(entries)))
    for table, strays in _strays(stream, entries):
        delete_in(stream.sql, table.c.digest, strays)


def _strays(stream: Stream, entries: Sequence[ChainEntry]) -> Iterator[tuple[Table, set[str]]]:
    if stream.has_side_tables:
        vouched = {schema.texts: stream.texts.in_use, schema.originals: vouched_originals(entries)}
        for table, digests in vouched.items():
            yield table, set(stream.sql.scalars(select(table.c.digest))).difference(digests)
