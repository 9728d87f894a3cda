"""The whole ledger out and in again: backup, export and restore."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from sqlalchemy import Connection

from ledger.admin import exports
from ledger.admin.contents import Contents, load_contents, store_contents
from ledger.admin.files import first_bytes, refusal, refuse_unless_replaceable, replacing
from ledger.command import Intent
from ledger.errors import Damaged, LedgerError, Refused
from ledger.results import Copied, Written
from ledger.session import Session, replay
from ledger.store.chain import START
from ledger.store.drafts import sweep_drafts
from ledger.store.sqlite import Sqlite
from ledger.store.stream import Stream
from ledger.views import upkeep
from projections.core.messages import Message, fragment

T = TypeVar("T")

_SQLITE = b"SQLite format 3"


def _quiet(path: Path) -> Sqlite:
    return Sqlite(path, 0, lambda _: None)


def _contents(session: Session) -> Contents:
    def load(sql: Connection) -> Contents:
        session.progress("Checking the chain", 0, 0)
        return load_contents(sql)

    session.update_views_if_sound()  # so that the copy knows whom this release moved
    return session.raw(load)


def _copied(path: Path, contents: Contents) -> Copied:
    sweep_drafts(path)
    head = contents.links[-1] if contents.links else START
    return Copied(file=str(path), position=head.position, hash=head.hash)


def _refuse_unless_earlier(path: Path, its_head: str | None, contents: Contents) -> None:
    """A copy replaces only an earlier state of the same ledger, and so loses no event."""
    if its_head not in {START.hash, *(link.hash for link in contents.links)}:
        template = "{file} holds events that this ledger does not: name another file."
        raise refusal("other-ledger", template, path)


def export(session: Session, path: Path) -> Copied:
    """Write the ledger as JSON Lines."""
    contents = _contents(session)
    refuse_unless_replaceable(path, exports.FIRST_BYTES, fragment("an export"))
    with replacing(path, session.database.mode()) as draft:
        if first_bytes(path, 1):
            _refuse_unless_earlier(path, exports.last_hash(path), contents)
        with draft.open("w", encoding="utf-8", newline="\n") as file:
            file.writelines(exports.export_lines(contents))
    return _copied(path, contents)


def backup(session: Session, path: Path) -> Copied:
    """Write a SQLite ledger with the same contents, whichever database this one is in."""
    contents = _contents(session)
    refuse_unless_replaceable(path, _SQLITE, fragment("a ledger"))

    def fill(new: Connection) -> None:
        store_contents(new, contents)
        upkeep.rebuild(new, session.progress)

    with replacing(path, session.database.mode()) as draft:
        _refuse_unless_earlier(path, _head_of_backup(path, session), contents)
        copy = _quiet(draft)
        copy.label = str(path)
        copy.write(fill, commit=True, create=True)
    return _copied(path, contents)


def _head_of_backup(path: Path, session: Session) -> str:
    old = _quiet(path)
    if old.log.exists() or old.label == session.database.label:
        raise refusal("in-use", "{file} is a ledger in use: name another file.", path)
    if not first_bytes(path, 1):
        return START.hash
    try:
        with old.reading() as sql:
            return Stream(sql).head().hash
    except LedgerError:
        template = "{file} exists and is not a ledger: name another file."
        raise refusal("file-exists", template, path) from None


def restore(session: Session, path: Path, intent: Intent, replace_ledger: bool) -> Written:
    """Fill a new ledger from a backup or an export. One that is replaced is kept beside it."""
    contents = _blaming(path, lambda: _read_copy(path))

    def fill(sql: Connection) -> Written:
        _refuse_unless_empty(Stream(sql).head().position, intent)
        _blaming(path, lambda: store_contents(sql, contents))
        summary = Message(
            "restored",
            "Restored {file}. The head hash is {hash}.",
            file=str(path),
            hash=Stream(sql).head().hash,
        )
        return replace(replay(sql, session.progress, intent.dry_run), base=0, summary=summary)

    database = session.database
    if isinstance(database, Sqlite) and (replace_ledger or not database.path.exists()):
        if intent.expect is not None and database.path.exists():
            intent.check_position(session.raw(lambda sql: Stream(sql).head().position))
            intent = intent._replace(expect=None)
        return database.start_anew(fill, commit=not intent.dry_run, keep_old=replace_ledger)
    try:
        return session.transact(fill, intent.dry_run, create=True)
    except Damaged:
        raise Refused(_NOT_EMPTY) from None


_NOT_EMPTY = Message(
    "not-empty",
    "This ledger is not empty: restore into a new one, named with {option:db}. A ledger in a file "
    "can also be set aside for the copy, with {option:replace}.",
)


def _refuse_unless_empty(position: int, intent: Intent) -> None:
    intent.check_position(position)
    if position:
        raise Refused(_NOT_EMPTY)


def _read_copy(path: Path) -> Contents:
    if first_bytes(path, len(_SQLITE)) != _SQLITE:
        return exports.read_export(path)
    with _quiet(path).reading() as sql:
        return load_contents(sql)


def _blaming(path: Path, step: Callable[[], T]) -> T:
    """Take a step whose damage is that of the copy, and not of the ledger."""
    try:
        return step()
    except Damaged as error:
        raise refusal(
            "copy-damaged",
            "Nothing was restored: {file} is damaged{where} ({what}). Use another copy.",
            path,
            where=""
            if error.position is None
            else fragment(" at position {position}", position=error.position),
            what=error.values.get("what")
            or error.values.get("cause")
            or fragment("its end is missing"),
        ) from None
