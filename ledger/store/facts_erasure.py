"""The stored form of files' original rows, and of what an erasure clears besides details."""

from ledger.store.facts import Fact, FreeText, Frozen, Spans

JsonPath = tuple[str | int, ...]
"""The keys and indexes that lead to a value in a fact's body."""


class OriginalsBlock(Frozen):
    digest: str
    file: FreeText
    source: FreeText
    sha256: str  # of the whole file, and so its version
    records: dict[str, Spans]  # by the letter of their ids


class OriginalsKept(Fact):
    """Vouches for blocks of rows as their files had them, which are kept beside the chain."""

    NAME = "originals.kept.1"
    blocks: tuple[OriginalsBlock, ...]


class WithheldText(Frozen):
    """Free text that stands in a body itself, as all did in format 1, and so cannot be removed."""

    position: int
    path: JsonPath
    number: int


class TextsErased(Fact):
    """Each text gives way to a numbered stand-in, wherever it is read."""

    NAME = "texts.erased.1"
    texts: dict[str, int] = {}  # by digest
    withheld: tuple[WithheldText, ...] = ()
    originals: dict[str, str] = {}  # a block's digest, and that of what is left of it
    rule_words: tuple[str, ...] = ()  # they stay in the names of rules, and the site hides them
