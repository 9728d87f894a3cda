"""Running one piece of work on a ledger: a read on a snapshot, a write in a transaction."""

import getpass
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

from sqlalchemy import Connection

from ledger.command import Command, Intent
from ledger.errors import LedgerError, Refused, Unavailable, ViewsDamaged
from ledger.results import Change, HonourChange, Verified, Written
from ledger.store.opening import open_database
from ledger.store.proof import verify_chain
from ledger.store.stream import Stream
from ledger.text.wording import counted
from ledger.views import upkeep, verifying
from ledger.views.lookup import Moment, position_at
from ledger.views.view import Progress, View
from projections.core.messages import Message, fragment, joined, listing
from projections.core.system import RuleViolation

T = TypeVar("T")


@contextmanager
def translate_rule_errors() -> Iterator[None]:
    """Turn the rules' objections into refusals."""
    try:
        yield
    except RuleViolation as error:
        ended = error.message.endswith((".", "?", '"', "`"))
        raise Refused(error.message if ended else error.message.within("{message}.")) from None


def _login() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return "unknown"


class Session:
    """A database, the author of the writes to it, and whom to tell of progress."""

    def __init__(
        self,
        db: str | os.PathLike[str],
        by: str | None,
        wait: float,
        notify: Callable[[str], None],
        progress: Progress,
    ) -> None:
        self.database = open_database(db, wait, notify)
        self.by, self.notify, self.progress = by or _login(), notify, progress

    def raw(self, work: Callable[[Connection], T]) -> T:
        """Work on a snapshot that needs no read models."""
        with translate_rule_errors(), self.database.reading() as sql:
            return work(sql)

    def verify(self, head: str | None) -> Verified:
        self.raw(self.database.check_storage)
        with suppress(upkeep.Outdated):
            return self.raw(lambda sql: verifying.verify(sql, self.progress, head))
        stored = self._update_views()
        return self.raw(lambda sql: verifying.verify(sql, self.progress, head, stored))

    def read(self, work: Callable[[View], T], known_at: Moment | None = None) -> T:
        """Run a query on a snapshot, as the ledger is or as it was known at a moment."""

        def at_moment(view: View) -> T:
            position = view.position if known_at is None else position_at(view, known_at)
            if position == view.position:
                return work(view)
            with upkeep.in_memory(view.stream, position, self.progress) as past:
                return work(past)

        def anew(sql: Connection) -> T:
            stream = Stream(sql)
            with upkeep.in_memory(stream, stream.head().position, self.progress) as view:
                return at_moment(view)

        with self._telling_damage():
            for upgrade in (False, True):
                if not upgrade or self._update_views():
                    with suppress(upkeep.Outdated):
                        return self.raw(
                            lambda sql: at_moment(upkeep.current_view(sql, self.progress))
                        )
            return self.raw(anew)

    def write(
        self,
        work: Callable[[Command], T],
        intent: Intent,
        *,
        create: bool = False,
    ) -> T:
        """Run a write under the lock, whole or not at all. `create` lets it start a ledger."""

        def in_transaction(sql: Connection) -> T:
            return work(Command(self._current_view(sql, notices), self.by, intent))

        notices: list[str] = []
        with self._telling_damage():
            result = self.transact(in_transaction, intent.dry_run, create=create)
        for notice in notices:
            self.notify(notice)
        return result

    def transact(
        self, work: Callable[[Connection], T], dry_run: bool, *, create: bool = False
    ) -> T:
        """A dry run is the same write, rolled back."""
        with translate_rule_errors():
            return self.database.write(work, commit=not dry_run, create=create)

    @contextmanager
    def _telling_damage(self) -> Iterator[None]:
        """A wrong value in a table can make any code fail in any way. So before an unforeseen
        error is passed on, the ledger is verified, and any damage is told in its place."""
        try:
            yield
        except (Refused, Unavailable, ViewsDamaged):
            raise
        except Exception:
            with suppress(Unavailable, upkeep.Outdated):
                self.raw(self.database.check_storage)
                self.raw(lambda sql: verifying.verify(sql, lambda *_: None, None))
            raise

    def update_views_if_sound(self) -> None:
        """Rate again what another release rated, unless anything at all stands in the way."""
        with suppress(LedgerError):
            try:
                self.raw(lambda sql: upkeep.current_view(sql, self.progress))
            except upkeep.Outdated:
                self._update_views()

    def _update_views(self) -> bool:
        """Bring another release's read models up to date, if the ledger can be written."""
        notices: list[str] = []
        try:
            self.transact(lambda sql: self._current_view(sql, notices), dry_run=False)
        except Unavailable:  # an old copy in a read-only place is still worth reading
            self.raw(lambda sql: verify_chain(Stream(sql)))  # but a newer one is not
            self.notify(
                Message(
                    "rated-in-memory",
                    "This ledger was rated by another release and cannot be written here, so its "
                    "stored ratings are passed over, and worked out anew.",
                )
            )
            return False
        for notice in notices:
            self.notify(notice)
        return True

    def _current_view(self, sql: Connection, notices: list[str]) -> View:
        """What it adds to `notices` is true only once the transaction has ended well."""
        with suppress(upkeep.Outdated):
            return upkeep.current_view(sql, self.progress)
        rebuilt = upkeep.rebuild(sql, self.progress)
        notices.append(_rated_again(rebuilt))
        return rebuilt.view


def _rated_again(rebuilt: upkeep.Rebuilt) -> Message:
    lines = [
        Message(
            "rated-again",
            "This release rates or indexes differently, so all was rated again. {outcome}",
            outcome=listing(rebuilt.warnings, " ")
            or fragment("{players} moved.", players=counted(len(rebuilt.changes), "player")),
        )
    ]
    moves: list[Change | HonourChange] = [*rebuilt.changes, *rebuilt.honours]
    for one in moves:
        before, after = ("-" if value is None else value for value in (one.before, one.after))
        move = f"  {one.pool}  {one.id}  {one.name}  {before} → {after}"
        lines.append(Message("moved", "{move}", move=move))
    return joined(*lines, separator="\n")


def replay(sql: Connection, progress: Progress, dry_run: bool) -> Written:
    """Rebuild the read models, and report it as a write."""
    view, changes, honours, warnings = upkeep.rebuild(sql, progress)
    return Written(
        id=f"d{view.stream.head().decision}",
        base=view.position,
        position=view.position,
        changes=changes,
        honours=honours,
        summary=f"Rebuilt every rating from the ledger's {counted(view.position, 'event')}.",
        rated_again=0,
        warnings=warnings,
        dry_run=dry_run,
    )
