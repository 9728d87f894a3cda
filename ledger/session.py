"""Running one piece of work on a ledger: a read on a snapshot, a write in a transaction."""

import gc
import getpass
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

from sqlalchemy import Connection

from ledger.admin import verifying
from ledger.command import Command, Intent
from ledger.errors import Refused, Unavailable, ViewsDamaged
from ledger.results import Change, HonourChange, Verified, Written
from ledger.store.database import open_database
from ledger.store.proof import verify_chain
from ledger.store.stream import Stream
from ledger.text.wording import counted
from ledger.views import upkeep
from ledger.views.lookup import Moment, position_at
from ledger.views.view import Progress, View
from projections.core.system import RuleViolation

T = TypeVar("T")


@contextmanager
def translate_rule_errors() -> Iterator[None]:
    """Rules' objections become refusals. The cycle collector rests meanwhile: millions of
    records that hold no cycles would have it take longer than the work itself."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    except RuleViolation as error:
        ended = error.message.endswith((".", "?", '"', "`"))
        raise Refused(error.message if ended else error.message.within("{message}.")) from None
    finally:
        if collecting:
            gc.enable()


def _login() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return "unknown"


class Session:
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
        with suppress(upkeep.Outdated):
            return self.raw(lambda sql: verifying.verify(sql, self.progress, head))
        stored = self._upgrade()
        return self.raw(lambda sql: verifying.verify(sql, self.progress, head, stored))

    def read(self, work: Callable[[View], T], known_at: Moment | None = None) -> T:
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

        with self._diagnosed():
            for upgrade in (False, True):
                if not upgrade or self._upgrade():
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
        def in_transaction(sql: Connection) -> T:
            return work(Command(self._current(sql, notices), self.by, intent))

        notices: list[str] = []
        with self._diagnosed():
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
    def _diagnosed(self) -> Iterator[None]:
        """A wrong value in a table can make any code fail in any way. So before an unforeseen
        error is passed on, the ledger is verified, and any damage is told in its place."""
        try:
            yield
        except (Refused, Unavailable, ViewsDamaged):
            raise
        except Exception:
            with suppress(Unavailable, upkeep.Outdated):
                self.raw(lambda sql: verifying.verify(sql, lambda *_: None, None))
            raise

    def _upgrade(self) -> bool:
        """Bring another release's read models up to date, if the ledger can be written."""
        notices: list[str] = []
        try:
            self.transact(lambda sql: self._current(sql, notices), dry_run=False)
        except Unavailable:  # an old copy in a read-only place is still worth reading
            self.raw(lambda sql: verify_chain(Stream(sql)))  # but a newer one is not
            self.notify(
                "This ledger was rated by another release and cannot be written here, so its "
                "stored ratings are passed over, and worked out anew."
            )
            return False
        for notice in notices:
            self.notify(notice)
        return True

    def _current(self, sql: Connection, notices: list[str]) -> View:
        """What it adds to `notices` is true only once the transaction has ended well."""
        with suppress(upkeep.Outdated):
            return upkeep.current_view(sql, self.progress)
        view, changes, honours, warnings = upkeep.rebuild(sql, self.progress)
        outcome = " ".join(warnings) or f"{counted(len(changes), 'player')} moved."
        lines = [f"This release rates or indexes differently, so all was rated again. {outcome}"]
        # In full, since the old figures are gone after this.
        moves: list[Change | HonourChange] = [*changes, *honours]
        for one in moves:
            before, after = ("-" if value is None else value for value in (one.before, one.after))
            lines.append(f"  {one.pool}  {one.id}  {one.name}  {before} → {after}")
        notices.append("\n".join(lines))
        return view

    def rebuild(self, sql: Connection, dry_run: bool) -> tuple[View, Written]:
        view, changes, honours, warnings = upkeep.rebuild(sql, self.progress)
        return view, Written(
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
