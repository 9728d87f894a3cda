"""The whole ledger out and in again: export, restore and backup."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from sqlalchemy import Connection

from ledger.admin.files import refuse_unless_replaceable, replacing
from ledger.errors import Damaged, LedgerError, Refused, Unavailable
from ledger.results import Copied
from ledger.store import schema
from ledger.store.chain import ChainLink, check_links
from ledger.store.drafts import sweep_drafts
from ledger.store.facts import FORMAT
from ledger.store.personal import PersonalRow
from ledger.store.proof import refuse_stray_details, verify_chain
from ledger.store.sql import insert
from ledger.store.sqlite import Sqlite
from ledger.store.stream import Stream
from ledger.views import upkeep
from ledger.views.view import Progress

_KIND = "ratings-ledger"
_EVENT = {
    "position": int,
    "type": str,
    "decision": int,
    "recorded_at": str,
    "hash": str,
    "body": str,
}
_PERSONAL = {"player": int, "position": int, "salt": str, "details": str}
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def _whole(sql: Connection) -> Stream:
    """The stream, checked: a copy of a damaged one must not take the place of a sound one."""
    stream = Stream(sql)
    position = len(verify_chain(stream))
    upkeep.refuse_if_cut(sql, position)
    refuse_stray_details(stream, position)
    return Stream(sql)  # without the decoded events, for memory


def export(sql: Connection, path: Path) -> Copied:
    """An event's body goes out as a string, so that no JSON library can respell its bytes."""
    stream = _whole(sql)
    head = stream.head()
    refuse_unless_replaceable(path, f'{{"export": "{_KIND}"'.encode(), "an export")

    def lines() -> Iterator[dict[str, Any]]:
        yield {"export": _KIND, "format": FORMAT}
        for link in stream.links():
            yield dict(zip(_EVENT, (*link[:-1], link.body.decode()), strict=True))
        yield from (row._asdict() for row in stream.personal())
        yield {"end": head.position, "hash": head.hash}

    with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(json.dumps(line, ensure_ascii=False) + "\n" for line in lines())
    sweep_drafts(path)
    return Copied(file=str(path), position=head.position, hash=head.hash)


def restore(sql: Connection, path: Path) -> None:
    """Fill the stream. The read models are the caller's to rebuild."""
    if position := Stream(sql).head().position:
        raise Refused(
            f"This ledger is not empty (it has {position} events): restore into a new one, "
            "named with --db."
        )
    personal: list[PersonalRow] = []
    try:
        _fill(sql, _read_export(path, personal), personal)
        _whole(sql)
    except Damaged as error:
        cause = str(error).partition(". ")[0].replace("The ledger", str(path), 1)
        raise Refused(f"Nothing was restored. {cause}. Use another copy.") from None


def _fill(sql: Connection, links: Iterable[ChainLink], personal: list[PersonalRow]) -> None:
    from ledger.store.append import StreamWriter  # slow to import, and only writes need it

    StreamWriter(sql).append(check_links(links))
    if len({(row.player, row.position) for row in personal}) < len(personal):
        raise Damaged("The ledger holds someone's details twice")
    insert(sql, schema.personal, personal)


def _storable(value: int | str) -> bool:
    return 0 < value < 2**63 if isinstance(value, int) else not _UNSTORABLE.search(value)


def _shaped(line: Any, shape: dict[str, type]) -> list[Any] | None:
    fits = isinstance(line, dict) and line.keys() == shape.keys()
    if fits and all(
        type(line[key]) is kind and _storable(line[key]) for key, kind in shape.items()
    ):
        return [line[key] for key in shape]
    return None


def _read_export(path: Path, personal: list[PersonalRow]) -> Iterator[ChainLink]:
    def unfit(number: int, what: str) -> Refused:
        return Refused(f"Nothing was restored: {path}:{number} {what}.")

    end: dict[str, Any] = {"end": 0, "hash": "0" * 64}
    number, ended = 0, False
    try:
        with path.open("rb") as file:
            for number, text in enumerate(file, 1):
                line = json.loads(text.decode("utf-8-sig")) if text.strip() else None
                if number == 1:
                    header = _shaped(line, {"export": str, "format": int})
                    if not header or header[0] != _KIND:
                        raise unfit(1, "is not the start of a file from `ratings export`")
                    if header[1] > FORMAT:
                        raise Unavailable(f"{path} is from a newer version: upgrade the program.")
                elif not text.strip():
                    continue
                elif not ended and (event := _shaped(line, _EVENT)):
                    link = ChainLink._make([*event[:-1], event[-1].encode()])
                    end = {"end": link.position, "hash": link.hash}
                    yield link
                elif not ended and (row := _shaped(line, _PERSONAL)):
                    personal.append(PersonalRow(*row))
                elif not ended and line == end:
                    ended = True
                else:
                    raise unfit(number, "is damaged, or lines before it are missing")
    except OSError as error:
        raise Refused(f"{path} cannot be read: {error.strerror}.") from None
    except (ValueError, RecursionError):
        raise unfit(number, "is not a line of a file from `ratings export`") from None
    if not number:
        raise Refused(f"Nothing was restored: {path} is empty.")
    if not ended:
        raise unfit(number, "is the last line, and the file is cut short")


def backup(sql: Connection, path: Path, progress: Progress) -> Copied:
    """A SQLite ledger with the same events, whichever database this one is in."""
    progress("Checking the chain", 0, 0)
    stream = _whole(sql)
    refuse_unless_replaceable(path, b"SQLite format 3", "a ledger")

    def fill(new: Connection) -> None:
        _fill(new, stream.links(), stream.personal())
        upkeep.rebuild(new, progress)

    with replacing(path) as draft:
        _refuse_unless_older(path, stream)
        copy = Sqlite(draft, 0, lambda _: None)
        copy.label = str(path)
        copy.write(fill, commit=True, create=True)
    sweep_drafts(path)
    head = stream.head()
    return Copied(file=str(path), position=head.position, hash=head.hash)


def _refuse_unless_older(path: Path, stream: Stream) -> None:
    """A backup replaces only an earlier state of the same ledger, and so loses no event."""
    if Path(f"{path.resolve()}-wal").exists():
        raise Refused(f"{path} is a ledger in use: name another file.")
    if not path.exists() or not path.stat().st_size:
        return
    try:
        with Sqlite(path, 0, lambda _: None).reading() as sql:
            theirs = Stream(sql).head()
    except LedgerError:
        raise Refused(f"{path} exists and is not a ledger: name another file.") from None
    if theirs.position and list(stream.links(theirs.position - 1, theirs.position)) != [theirs]:
        raise Refused(f"{path} holds events that this ledger does not: name another file.")
