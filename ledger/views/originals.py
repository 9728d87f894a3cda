"""Each record's row as its file had it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from ledger.store import schema
from ledger.store.facts_erasure import OriginalsBlock, OriginalsKept
from ledger.store.originals import StoredRows, pack_block, store_blocks, stored_block, unpack_block
from ledger.store.spans import SpanSet
from ledger.store.sql import delete_in
from ledger.store.texts import TextRow
from ledger.views.view import View

_ROWS_IN_A_BLOCK = 1000


class FileRows(NamedTuple):
    """Rows of one version of a file."""

    file: str
    source: str
    sha256: str
    rows: StoredRows


class Original(NamedTuple):
    """A record's row in one version of a file."""

    decision: int
    file: str
    source: str
    sha256: str
    header: str
    line: int
    text: str


def keep_originals(view: View, files: Iterable[FileRows]) -> OriginalsKept:
    """Store the rows. The caller must add the fact that is returned, which vouches for them."""
    blocks: list[OriginalsBlock] = []

    def packed() -> Iterator[TextRow]:
        for file, source, version, rows in files:
            for start in range(0, len(rows.records), _ROWS_IN_A_BLOCK):
                row = pack_block(part := rows.part(start, start + _ROWS_IN_A_BLOCK))
                spans = {part.letter: SpanSet.of(part.records).spans}
                blocks.append(
                    OriginalsBlock(
                        digest=row.digest, file=file, source=source, sha256=version, records=spans
                    )
                )
                yield row

    view.stream.upgrade()
    store_blocks(view.stream.sql, packed())
    return OriginalsKept(blocks=tuple(blocks))


def _blocks(view: View) -> Iterator[tuple[int, int, OriginalsBlock]]:
    """Each block with its position and decision. A reverted import's records may still stand."""
    for entry, kept in view.facts_for(OriginalsKept.NAME, OriginalsKept):
        yield from ((entry.position, entry.decision, block) for block in kept.blocks)


def _load(view: View, block: OriginalsBlock, position: int) -> TextRow:
    digest = block.digest
    for erasure in view.stream.erasures:
        digest = erasure.originals.get(digest, digest)
    return stored_block(view.stream.sql, digest, position)


def with_originals(view: View, letter: str) -> SpanSet:
    """The games (g), rows (r) or directives (o) whose rows were kept, even if erased since."""
    return SpanSet(span for _, _, block in _blocks(view) for span in block.records.get(letter, ()))


def originals_of(view: View, records: Iterable[str]) -> dict[str, list[Original]]:
    """The rows that are kept of these records, oldest first, whether their import stands or not."""
    wanted, found = set(records), defaultdict(list)
    numbers = {x: SpanSet.of(int(one[1:]) for one in wanted if one[0] == x) for x in "gro"}
    for position, decision, block in _blocks(view):
        if any(numbers[x].meets(*span) for x, spans in block.records.items() for span in spans):
            header, letter, *columns = unpack_block(_load(view, block, position))
            about = (decision, block.file, block.source, block.sha256, header)
            for number, line, text in zip(*columns, strict=True):
                if (record := f"{letter}{number}") in wanted:
                    found[record].append(Original(*about, line, text))
    return dict(found)


def drop_originals(
    view: View, records: set[str], names_them: Callable[[str], bool]
) -> tuple[dict[str, str], int]:
    """Drop the rows of these records, and any that name someone.

    Returns the old and new digest of each block that changed, and the number of rows dropped.
    """
    replaced, dropped = {}, 0
    for position, _, block in _blocks(view):
        stored = _load(view, block, position)
        old = unpack_block(stored)
        rows = zip(old.records, old.rows, strict=True)
        new = old.only([f"{old.letter}{n}" not in records and not names_them(t) for n, t in rows])
        new = new._replace(header="") if names_them(old.header) else new
        if new != old:
            store_blocks(view.stream.sql, [packed := pack_block(new)])
            replaced[stored.digest] = packed.digest
            dropped += len(old.rows) - len(new.rows)
    delete_in(view.stream.sql, schema.originals.c.digest, replaced)
    return replaced, dropped
