"""Bridge."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from ledger import results
from ledger.api.arguments import NOTHING, File, Number, reading_options
from ledger.api.base import LedgerBase
from ledger.command import Intent
from ledger.session import translate_rule_errors
from ledger.views.lookup import (
    Day,
    Moment,
    read_day,
    today,
)
from ledger.views.view import View


class BridgeMethods(LedgerBase):
    def grant(
        self,
        player: str,
        points: Number,
        *,
        kind: str,
        date: Day | None = None,
        opening: bool = False,
        pool: str | None = None,
        new: bool = False,
        reason: str = "",
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Written:
        """Coupons or foreign points, today's unless dated; or an opening balance."""
        from ledger.writes import adjustments

        fields = {"kind": kind, "points": str(points)} | ({"opening": "yes"} if opening else {})
        when = read_day(date) or ("" if opening else today())
        typed = adjustments.PlayerDirective("grant", player, when, fields)
        return self._decide(
            # Event 0 stands for the directives, whose warning says what a balance replaces.
            lambda c: adjustments.direct_player(c, typed, pool, None, new)._replace(
                events={0} if opening else None
            ),
            Intent(reason, dry_run, expect),
            create=new,
        )

    def awards(
        self,
        *,
        since: Day | None = None,
        until: Day | None = None,
        club: str | None = None,
        whole: bool = False,
        pool: str | None = None,
        known_at: Moment | None = None,
    ) -> list[results.AwardRow]:
        """A period's master points by member and event, and the corrections to earlier returns.

        What was reported already is left out, unless the `whole` period is asked for.
        """
        from ledger.queries import awards

        def work(view: View) -> list[results.AwardRow]:
            chosen = awards.pool_of_awards(view.pools, pool)
            period = awards.period_of(read_day(since), read_day(until))
            return awards.award_rows(
                view, chosen, awards.due(view, chosen, period, club or "", whole)
            )

        return self._read(work, known_at)

    def awards_reported(
        self,
        *,
        since: Day | None = None,
        until: Day | None = None,
        club: str | None = None,
        pool: str | None = None,
        reason: str = "",
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Written:
        """Record that what `awards` gives for these arguments was sent to the federation."""
        from ledger.queries import awards
        from ledger.writes import members

        period = awards.period_of(read_day(since), min(read_day(until) or today(), today()))
        return self._decide(
            lambda c: members.report_awards(c, period, club or "", pool),
            Intent(reason, dry_run, expect),
        )

    def pin(
        self,
        player: str,
        *,
        title: str | None = None,
        date: Day | None = None,
        pool: str | None = None,
        reason: str = "",
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Written:
        """Record that a player got the pin for a title, or all those that they were owed."""
        from ledger.writes import members

        return self._decide(
            lambda c: members.hand_over_pins(
                c, player, title or "", read_day(date) or today(), pool
            ),
            Intent(reason, dry_run, expect),
        )

    def member(
        self,
        player: str,
        club: str,
        *,
        since: Day | None = None,
        reason: str = "",
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Written:
        """Record that a player belongs to a club from a day, today's unless dated. "" is none."""
        from ledger.writes import members

        return self._decide(
            lambda c: members.join_club(c, player, club, read_day(since) or today()),
            Intent(reason, dry_run, expect),
        )

    @staticmethod
    def score(
        file: File,
        *,
        date: Day | None = None,
        fields: Mapping[str, object] = NOTHING,
        rules: Mapping[str, str] = NOTHING,
        headers: Mapping[str, str] = NOTHING,
        encoding: str | None = None,
    ) -> results.Scored:
        """Score the boards of a file without storing it."""
        from ledger.queries import scoring

        with translate_rule_errors():
            return scoring.score_file(
                Path(file), reading_options(date, None, encoding, headers, fields), rules
            )

    @staticmethod
    def scale(
        table: str, entries: int | Iterable[int], *, boards: int | None = None
    ) -> list[results.ScaleRow]:
        """A master-point table's awards, for each number of entries."""
        from projections.masterpoints import scale

        counts: Iterator[int] = iter([entries] if isinstance(entries, int) else entries)
        with translate_rule_errors():
            return [results.ScaleRow(entries=n, awards=scale(table, n, boards)) for n in counts]
