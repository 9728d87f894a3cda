"""A fact as it is stored: its bytes, and the hash that ties it to the one before."""

import json
import re
import sys
from collections.abc import Iterable, Iterator
from hashlib import sha256
from typing import NamedTuple

from pydantic import ValidationError

from ledger.errors import Damaged, Unavailable
from ledger.store.facts import UPCASTS, DecisionMade, Fact
from ledger.store.registry import FACTS
from projections.core.messages import Message

GENESIS = "0" * 64
_ENVELOPE = re.compile(rb"([0-9a-f]{64}) ([1-9][0-9]{0,17}) ([0-9T:.-]{26}Z)")


class ChainLink(NamedTuple):
    position: int
    name: str
    decision: int
    recorded_at: str
    hash: str
    body: bytes

    def state(self) -> bytes:
        return f"{self.hash} {self.decision} {self.recorded_at}\n".encode() + self.body

    def digest(self, previous: str) -> str:
        head = f"{previous}\n{self.position}\n{self.name}\n{self.decision}\n{self.recorded_at}\n"
        return sha256(head.encode() + self.body).hexdigest()


START = ChainLink(0, DecisionMade.NAME, 0, "", GENESIS, b"")
"""The head of an empty ledger."""


class ChainEntry(NamedTuple):
    """A stored fact, decoded."""

    position: int
    decision: int
    recorded_at: str
    hash: str
    fact: Fact


MISSING = Message("event-missing", "the event is missing")
CHANGED = Message("event-changed", "the event does not match its hash, so it was edited or moved")


def damaged_at(position: int, what: Message) -> Damaged:
    return Damaged(
        Message(
            what.code,
            "The ledger is damaged at position {position}: {what}. "
            "Go back to a backup or an export.",
            position=position,
            what=what,
        ),
        position,
    )


def next_link(
    previous: ChainLink, name: str, decision: int, recorded_at: str, body: bytes
) -> ChainLink:
    link = ChainLink(previous.position + 1, name, decision, recorded_at, "", body)
    return link._replace(hash=link.digest(previous.hash))


def unpack(position: int, name: str, state: bytes | str) -> ChainLink:
    """Never raises, though SQLite lets a tool put a value of any type into any column."""
    position = position if isinstance(position, int) else sys.maxsize
    head, _, body = (state if isinstance(state, bytes) else str(state).encode()).partition(b"\n")
    if not (envelope := _ENVELOPE.fullmatch(head)):
        return ChainLink(position, str(name), 0, "", "", body)  # no hash will match it
    digest, decision, recorded_at = map(bytes.decode, envelope.groups())
    return ChainLink(position, str(name), int(decision), recorded_at, digest, body)


def decode(link: ChainLink) -> ChainEntry:
    """Read a link whose body has its free texts in it, as `Stream.read` makes it."""
    name, body = link.name, link.body
    try:
        while name in UPCASTS:
            name, step = UPCASTS[name]
            body = json.dumps(step(json.loads(body))).encode()
        if name not in FACTS:
            raise Unavailable(
                Message(
                    "newer-format",
                    'The ledger holds a kind of event, "{name}", from a newer version of '
                    "ratings-ledger: upgrade the program.",
                    name=name,
                )
            )
        fact = FACTS[name].model_validate_json(body, strict=True)
    except (ValidationError, json.JSONDecodeError):
        what = Message("event-unreadable", "the event cannot be read")
        raise damaged_at(link.position, what) from None
    return ChainEntry(link.position, link.decision, link.recorded_at, link.hash, fact)


def check_links(links: Iterable[ChainLink], previous: ChainLink = START) -> Iterator[ChainLink]:
    """Pass links on while they form a chain of whole commands. Raises Damaged where it breaks."""
    for link in links:
        position = previous.position + 1
        if link.position > position:
            raise damaged_at(position, MISSING)
        if link.position < position:
            raise damaged_at(link.position, Message("event-inserted", "an event was inserted"))
        if link.hash != link.digest(previous.hash):
            raise damaged_at(position, CHANGED)
        if link.decision != previous.decision + _closes(previous):
            what = Message("event-astray", "it does not belong to the command around it")
            raise damaged_at(position, what)
        yield link
        previous = link
    if not _closes(previous):
        what = Message("event-missing", "the end of the last command is missing")
        raise damaged_at(previous.position + 1, what)


def _closes(link: ChainLink) -> bool:
    return link.name.startswith("decision.made.")
