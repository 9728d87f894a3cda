"""Running one piece of work on a ledger: a read on a snapshot, a write in a transaction."""

import gc
import getpass
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from sqlalchemy import Connection

from ledger.changes import compare
from ledger.command import Command
from ledger.errors import Refused, Unavailable
from ledger.lookup import Moment, position_at
from ledger.results import Written
from ledger.store.database import database
from ledger.store.log import Log
from ledger.views import upkeep
from ledger.views.people import Names
from ledger.views.view import Progress, View
from ledger.wording import counted
from projections.system import Unfit

T = TypeVar("T")

_MOVES_TOLD = 20


@contextmanager
def working() -> Iterator[None]:
    """Rules' objections become refusals. The cycle collector rests meanwhile: millions of
    records that hold no cycles would have it take longer than the work itself."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    except Unfit as error:
        text = str(error)
        raise Refused(text if text.endswith((".", "?", '"')) else f"{text}.") from None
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
        self.database = database(db, wait, notify)
        self.by, self.notify, self.progress = by or _login(), notify, progress

    def raw(self, work: Callable[[Connection], T]) -> T:
        """Work that opens the read models itself, if it needs them."""
        with working():
            try:
                with self.database.reading() as sql:
                    return work(sql)
            except upkeep.Outdated:
                self.database.write(self._current, commit=True, create=False)
            with self.database.reading() as sql:
                return work(sql)

    def read(self, work: Callable[[View], T], known_at: Moment | None = None) -> T:
        def at_moment(view: View) -> T:
            position = view.position if known_at is None else position_at(view, known_at)
            if position == view.position:
                return work(view)
            with upkeep.in_memory(view.log, position, self.progress) as past:
                return work(past)

        with working(), self.database.reading() as sql:
            try:
                return at_moment(upkeep.current(sql, self.progress))
            except upkeep.Outdated:
                pass
        try:
            self.database.write(self._current, commit=True, create=False)
        except Unavailable:  # an old copy in a read-only place is still worth reading
            self.notify("This ledger is from another release and cannot be written: rating anew.")
        with working(), self.database.reading() as sql:
            try:
                return at_moment(upkeep.current(sql, self.progress))
            except upkeep.Outdated:
                log = Log(sql)
                with upkeep.in_memory(log, log.head().position, self.progress) as view:
                    return at_moment(view)

    def write(
        self,
        work: Callable[[Command], T],
        reason: str = "",
        dry_run: bool = False,
        *,
        create: bool = False,
    ) -> T:
        def in_transaction(sql: Connection) -> T:
            return work(Command(self._current(sql), self.by, reason, dry_run))

        return self.transact(in_transaction, dry_run, create=create)

    def transact(
        self, work: Callable[[Connection], T], dry_run: bool, *, create: bool = False
    ) -> T:
        """A dry run is the same write, rolled back."""
        with working():
            return self.database.write(work, commit=not dry_run, create=create)

    def _current(self, sql: Connection) -> View:
        try:
            return upkeep.current(sql, self.progress)
        except upkeep.Outdated:
            view, report = self.rebuild(sql, dry_run=False)
        moves = [f"\n  {one.name}  {one.before} → {one.after}" for one in report.changes]
        self.notify(
            "This release rates or indexes differently, so the ledger was rated again: "
            f"{counted(len(moves), 'player')} moved.{''.join(moves[:_MOVES_TOLD])}"
            + "\n  …"
            * (len(moves) > _MOVES_TOLD)
        )
        return view

    def rebuild(self, sql: Connection, dry_run: bool) -> tuple[View, Written]:
        view, update = upkeep.rebuild(sql, self.progress)
        changes, honours = compare(((r.pool, r.before, r.after) for r in update.pools), Names(view))
        return view, Written(
            id=f"d{view.log.head().decision}",
            position=view.position,
            changes=changes,
            honours=honours,
            summary=f"Rebuilt every rating from the ledger's {counted(view.position, 'event')}.",
            rated_again=0,
            warnings=[],
            dry_run=dry_run,
        )
