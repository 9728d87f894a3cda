"""All that a ledger holds and cannot work out again: checked on its way out, and on its way in."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from sqlalchemy import Connection, select

from ledger.errors import Damaged
from ledger.store import schema
from ledger.store.chain import ChainLink, check_links
from ledger.store.facts import FORMAT
from ledger.store.originals import store_blocks, stored_blocks
from ledger.store.personal import PersonalRow
from ledger.store.proof import verify_chain, verify_side_tables, vouched_originals
from ledger.store.reratings import Rerating, load_reratings, store_reratings
from ledger.store.sql import insert
from ledger.store.stream import Stream
from ledger.store.texts import TextRow
from ledger.views import upkeep
from projections.core.messages import Message, fragment


@dataclass
class Contents:
    format: int
    links: list[ChainLink] = field(default_factory=list)
    personal: list[PersonalRow] = field(default_factory=list)
    texts: list[TextRow] = field(default_factory=list)
    originals: list[TextRow] = field(default_factory=list)
    reratings: list[Rerating] = field(default_factory=list)
    secrets: list[tuple[str, ...]] = field(default_factory=list)


def _checked_originals(sql: Connection) -> dict[str, int]:
    stream = Stream(sql)
    entries = verify_chain(stream)
    upkeep.refuse_if_cut(sql, len(entries))
    verify_side_tables(stream, entries)
    return vouched_originals(entries)


def load_contents(sql: Connection) -> Contents:
    """Raises Damaged, so that a copy of a damaged ledger never takes the place of a sound one."""
    originals, stream = _checked_originals(sql), Stream(sql)
    found = Contents(stream.format, list(stream.links()), stream.personal())
    found.reratings = load_reratings(sql)
    if stream.has_side_tables:
        found.texts = sorted(map(TextRow._make, sql.execute(select(schema.texts))))
        found.originals = list(stored_blocks(sql, originals))
        found.secrets = list(map(tuple, sql.execute(select(schema.secrets))))
    return found


def store_contents(sql: Connection, contents: Contents) -> None:
    """Fill an empty ledger, all but its read models. Raises Damaged."""
    _refuse_doubles([(row.player, row.position) for row in contents.personal])
    _refuse_doubles([row.digest for row in (*contents.texts, *contents.originals)])
    stream = Stream(sql)
    if contents.format == FORMAT:
        stream.upgrade()
    stream.link_store.append(check_links(contents.links))
    insert(sql, schema.personal, contents.personal)
    insert(sql, schema.texts, contents.texts)
    store_blocks(sql, contents.originals)
    insert(sql, schema.secrets, contents.secrets)
    store_reratings(sql, contents.reratings)
    _checked_originals(sql)


def _refuse_doubles(keys: Sequence[object]) -> None:
    if len(set(keys)) < len(keys):
        what = fragment("it holds someone's details, or a text, twice")
        raise Damaged(Message("row-twice", "The ledger is damaged: {what}.", what=what))
