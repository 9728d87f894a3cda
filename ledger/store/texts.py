"""Free text, kept beside the chain.

A fact is stored with `{"$text":"DIGEST"}` in the place of each of its free texts, and the text
in a table under that digest. Reading puts it back, or the stand-in that an erasure gave it.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from hashlib import sha256
from operator import getitem
from secrets import token_hex
from typing import Any, NamedTuple

from msgspec.json import encode
from sqlalchemy import Connection, select

from ledger.store import schema
from ledger.store.chain import ChainLink, damaged_at
from ledger.store.facts import Fact
from ledger.store.facts_erasure import JsonPath, TextsErased, WithheldText
from ledger.store.sql import insert, select_in
from projections.core.messages import Message

REFERENCE = "$text"

_REFERENCES = re.compile(rb'\{"\$text":"([0-9a-f]{64})"\}')
_STAND_IN = re.compile(r"\(erased t[0-9]+\)")
_LABEL = re.compile(r"(?=.*[0-9]).{1,4}")
"""A pair's number, say, which names nobody and would take twenty times the room."""


def stand_in(number: int) -> str:
    return f"(erased t{number})"


def is_erased(text: str) -> bool:
    """Whether a free text is the stand-in for one that was erased."""
    return bool(_STAND_IN.fullmatch(text))


def holds_stand_in(text: str) -> bool:
    """Whether a text is a stand-in, or was made of one."""
    return bool(_STAND_IN.search(text))


def salted_digest(salt: str, text: str) -> str:
    """Once the text and its salt are gone, no guess can be tried against this."""
    return sha256(f"{salt}\n{text}".encode()).hexdigest()


class TextRow(NamedTuple):
    """A row of `ledger_texts`, or of `ledger_originals` once unpacked."""

    digest: str
    salt: str
    content: str  # JSON

    @classmethod
    def of(cls, value: object) -> "TextRow":
        salt, content = token_hex(16), encode(value).decode()
        return cls(salted_digest(salt, content), salt, content)

    def is_whole(self) -> bool:
        return self.digest == salted_digest(self.salt, self.content)


class Texts:
    """The free texts as one transaction sees them."""

    def __init__(self, sql: Connection, erasures: Iterable[TextsErased]) -> None:
        self._sql = sql
        self._digests: dict[str, str] = {}  # of the texts that this transaction stored
        self._contents: dict[bytes, bytes] = {}
        self._withheld: dict[int, list[WithheldText]] = defaultdict(list)
        self.in_use: set[str] = set()
        """The digests of the rows that the bodies read so far refer to."""
        for erasure in erasures:
            for digest, number in erasure.texts.items():
                self._contents[digest.encode()] = json.dumps(stand_in(number)).encode()
            for one in erasure.withheld:
                self._withheld[one.position].append(one)

    def take_out(self, facts: Iterable[Fact]) -> list[bytes]:
        """Store the facts' free texts, and return the bodies that refer to them."""
        rows: list[TextRow] = []

        def refer(text: str) -> object:
            if not text or _LABEL.fullmatch(text):
                return text
            if text not in self._digests:
                rows.append(TextRow.of(text))
                self._digests[text] = rows[-1].digest
            return {REFERENCE: self._digests[text]}

        bodies = [f.model_dump_json(exclude_defaults=True, context=refer).encode() for f in facts]
        insert(self._sql, schema.texts, sorted(rows))
        return bodies

    def put_back(self, links: Sequence[ChainLink]) -> Iterator[ChainLink]:
        """The links with their texts in their bodies. Raises Damaged if one is lost or changed."""
        split = [_REFERENCES.split(link.body) for link in links]
        self._load({digest for parts in split for digest in parts[1::2]} - self._contents.keys())
        for link, parts in zip(links, split, strict=True):
            try:
                parts[1::2] = [self._contents[digest] for digest in parts[1::2]]
                body = b"".join(parts)
                if link.position in self._withheld:
                    body = _withholding(body, self._withheld[link.position])
            except (LookupError, TypeError, ValueError):
                what = Message("text-changed", "a text that it vouches for is lost or changed")
                raise damaged_at(link.position, what) from None
            yield link._replace(body=body)

    def _load(self, digests: set[bytes]) -> None:
        wanted = (digest.decode() for digest in digests)
        for row in select_in(self._sql, select(schema.texts), schema.texts.c.digest, wanted):
            if (text := TextRow(*row)).is_whole():
                self._contents[text.digest.encode()] = text.content.encode()
                self.in_use.add(text.digest)


def _withholding(body: bytes, withheld: Iterable[WithheldText]) -> bytes:
    tree = json.loads(body)
    for one in withheld:
        value_at(tree, one.path[:-1])[one.path[-1]] = stand_in(one.number)
    return json.dumps(tree).encode()


def value_at(tree: Any, path: JsonPath) -> Any:
    return reduce(getitem, path, tree)


def free_texts(fact: Fact) -> set[str]:
    found: set[str] = set()
    fact.model_dump_json(exclude_defaults=True, context=found.add)
    return found - {""}


def placed_texts(fact: Fact) -> Iterator[tuple[JsonPath, str]]:
    """Each free text of a fact, with its place in the body."""

    def walk(value: object, path: JsonPath) -> Iterator[tuple[JsonPath, str]]:
        if isinstance(value, dict) and REFERENCE in value:
            yield path, value[REFERENCE]
        elif isinstance(value, dict | list):
            for key, item in value.items() if isinstance(value, dict) else enumerate(value):
                if isinstance(item, dict | list):
                    yield from walk(item, (*path, key))

    marked = fact.model_dump(mode="json", exclude_defaults=True, context=lambda t: {REFERENCE: t})
    return walk(marked, ())
