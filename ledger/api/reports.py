"""Results that players report, games that they dispute, and the officer's rulings."""

from collections.abc import Mapping

from ledger import results
from ledger.api.arguments import NOTHING, pool_if_named
from ledger.api.base import LedgerBase
from ledger.command import Intent
from ledger.views.lookup import choose_pool, find_player
from ledger.views.view import View


class ReportsMethods(LedgerBase):
    def reports(
        self,
        *,
        player: str | None = None,
        seen_by: str | None = None,
        pool: str | None = None,
        closed: bool = False,
    ) -> list[results.Report]:
        """The open reports and disputes, or all of them, oldest first.

        A player, `seen_by`, is given only their own, and no note that another wrote.
        """
        from ledger.queries import reports

        def work(view: View) -> list[results.Report]:
            chosen = pool_if_named(view, pool)
            about, viewer = (
                None if text is None else find_player(view, text, chosen)
                for text in (player, seen_by)
            )
            return reports.list_reports(view, chosen, about, viewer, closed)

        return self._read(work)

    def report(
        self,
        player: str,
        opponent: str,
        result: str,
        fields: Mapping[str, object] = NOTHING,
        *,
        pool: str | None = None,
        note: str = "",
        again: bool = False,
        reason: str = "",
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Reported:
        """A player's own result, from their side. It moves no rating until it counts.

        If the opponent has reported that game, this confirms or contests their report.
        """
        from ledger.writes import reporting

        return self._write(
            lambda c: reporting.report_result(
                c, (player, opponent), {**fields, "result": result}, pool, note, again
            ),
            Intent(reason, dry_run, expect),
        )

    def confirm(
        self,
        id: str,
        player: str,
        *,
        reason: str = "",
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Reported:
        """The opponent agrees with a reported result."""
        from ledger.writes import reporting

        return self._write(
            lambda c: reporting.confirm(c, id, player), Intent(reason, dry_run, expect)
        )

    def contest(
        self,
        id: str,
        player: str,
        *,
        note: str = "",
        reason: str = "",
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Reported:
        """The opponent disagrees with a reported result, which then waits for an officer."""
        from ledger.writes import reporting

        return self._write(
            lambda c: reporting.contest(c, id, player, note), Intent(reason, dry_run, expect)
        )

    def withdraw(
        self,
        id: str,
        player: str,
        *,
        reason: str = "",
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Reported:
        """Its writer takes an open report or dispute back."""
        from ledger.writes import reporting

        return self._write(
            lambda c: reporting.withdraw(c, id, player), Intent(reason, dry_run, expect)
        )

    def dispute(
        self,
        game: str,
        player: str,
        *,
        note: str,
        reason: str = "",
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Reported:
        """A player says that a stored game of theirs is wrong. It counts meanwhile."""
        from ledger.writes import reporting

        return self._write(
            lambda c: reporting.dispute(c, game, player, note), Intent(reason, dry_run, expect)
        )

    def accept(
        self,
        id: str,
        fields: Mapping[str, object] = NOTHING,
        *,
        void: bool = False,
        again: bool = False,
        reason: str = "",
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Reported:
        """Count a result, with `fields` over it; or correct a disputed game by them, or void it."""
        from ledger.writes import rulings

        return self._write(
            lambda c: rulings.accept(c, id, fields, void, again), Intent(reason, dry_run, expect)
        )

    def decline(
        self,
        id: str,
        *,
        reason: str = "",
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Reported:
        """Close a report or a dispute, and change no game. The players see the reason."""
        from ledger.writes import rulings

        return self._write(lambda c: rulings.decline(c, id), Intent(reason, dry_run, expect))

    def reporting(self, *, pool: str | None = None) -> results.Reporting:
        """When a reported result counts in a pool."""
        from ledger.queries import reports

        def work(view: View) -> results.Reporting:
            chosen = choose_pool(view.pools, pool, needs="games")
            return results.Reporting(pool=chosen.name, counts=reports.when_counted(view, chosen))

        return self._read(work)

    def set_reporting(
        self,
        counts: str,
        *,
        pool: str | None = None,
        reason: str = "",
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Written:
        """Let reported results count once "confirmed" by the opponent, or once "accepted"."""
        from ledger.writes import rulings

        return self._decide(
            lambda c: rulings.set_reporting(c, counts, pool), Intent(reason, dry_run, expect)
        )
