"""Checking all that cannot be rebuilt: the chain, and the personal details that it vouches for."""

from sqlalchemy import select

from ledger.store.chain import ChainEntry, check_links, damaged_at, decode
from ledger.store.facts import PeopleNoted, PlayersErased
from ledger.store.schema import personal
from ledger.store.stream import Stream


def verify_chain(stream: Stream) -> list[ChainEntry]:
    """Every event, in order. Raises Damaged at the first bad position."""
    entries = [stream.remember(decode(link)) for link in check_links(stream.links())]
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
            raise damaged_at(
                position, f"the details of p{player} are not those that it vouches for"
            )
    return entries


def refuse_stray_details(stream: Stream, position: int) -> None:
    """Details that belong after the last event show that the ledger was once longer."""
    if stream.sql.scalar(select(personal.c.player).where(personal.c.position > position).limit(1)):
        raise damaged_at(position + 1, "the events from there on are missing")
