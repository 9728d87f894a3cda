"""Entering and correcting results."""

from collections.abc import Mapping

from ledger import results
from ledger.api.arguments import NOTHING
from ledger.api.base import LedgerBase
from ledger.command import Command, Intent
from ledger.views.lookup import (
    Day,
    read_day,
)


class CorrectingMethods(LedgerBase):
    def record(
        self,
        player1: str,
        player2: str,
        result: str,
        fields: Mapping[str, object] = NOTHING,
        *,
        pool: str | None = None,
        system: str | None = None,
        new: bool = False,
        again: bool = False,
        reason: str = "",
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Recorded:
        """One game, today's unless `fields` has a date. An unknown name needs `new`.

        One that equals a stored game is set aside, unless it was played `again`.
        """
        from ledger.writes import games

        def work(command: Command) -> results.Recorded:
            names = player1, player2
            added = games.add_game(command, names, result, fields, pool, system, new, again)
            return games.close_with_game(command, added)

        return self._write(work, Intent(reason, dry_run, expect), create=True)

    def a2(
        self,
        date: Day,
        *,
        shift: int | None = None,
        again: bool = False,
        pool: str | None = None,
        reason: str = "",
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Written:
        """Order 5ELO's A2 correction at the end of a date. A second that day needs `again`."""
        from ledger.writes import adjustments

        return self._decide(
            lambda c: adjustments.order_a2(c, read_day(date), shift, pool, again),
            Intent(reason, dry_run, expect),
        )

    def correct(
        self,
        id: str,
        fields: Mapping[str, object],
        *,
        reason: str,
        new: bool = False,
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Written:
        """Amend a game, board result, entry or event."""
        from ledger.writes import corrections

        return self._decide(
            lambda c: corrections.correct(c, id, fields, new), Intent(reason, dry_run, expect)
        )

    def void(
        self,
        id: str,
        *,
        reason: str,
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Written:
        """Withdraw a game, board result, entry or event."""
        from ledger.writes import voiding

        return self._decide(lambda c: voiding.void(c, id), Intent(reason, dry_run, expect))

    def revert(
        self,
        id: str,
        *,
        reason: str,
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Written:
        """Undo any decision but an erasure."""
        from ledger.writes import reverting

        return self._write(lambda c: reverting.revert(c, id), Intent(reason, dry_run, expect))
