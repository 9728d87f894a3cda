"""Bridge."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from ledger import results
from ledger.api.arguments import NOTHING, File, Number, reading_options
from ledger.api.base import LedgerBase
from ledger.command import Intent
from ledger.queries import (
    scoring,
)
from ledger.session import translate_rule_errors
from ledger.views.lookup import (
    Day,
    read_day,
    today,
)
from ledger.writes import (
    adjustments,
)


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
        fields = {"kind": kind, "points": str(points)} | ({"opening": "yes"} if opening else {})
        when = read_day(date) or ("" if opening else today())
        typed = adjustments.PlayerDirective("grant", player, when, fields)
        return self._decide(
            lambda c: adjustments.direct_player(c, typed, pool, None, new),
            Intent(reason, dry_run, expect),
            create=new,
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
        """Matchpoint a file without storing it."""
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
