"""A league's own words."""

from collections.abc import Mapping

from ledger import results
from ledger.api.base import LedgerBase
from ledger.command import Intent
from ledger.views.lookup import Moment, choose_pool
from ledger.views.view import View


class WordsMethods(LedgerBase):
    def word(
        self,
        word: str,
        meaning: Mapping[str, object],
        *,
        pool: str | None = None,
        system: str | None = None,
        reason: str = "",
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Written:
        """Say what a word of the files means, such as `{"roster": "Wood Elf"}`."""
        from ledger.writes.words import define

        return self._decide(
            lambda command: define(command, command.pool(pool, system), word, meaning),
            Intent(reason, dry_run, expect),
            create=bool(system),
        )

    def words(
        self, *, pool: str | None = None, known_at: Moment | None = None
    ) -> list[results.Word]:
        """The words that have been given a meaning, in one pool or in all."""
        from ledger.views.words import definitions

        def listed(view: View) -> list[results.Word]:
            pools = [choose_pool(view.pools, pool).name] if pool else view.pools
            return [
                results.Word(
                    word=one.word,
                    pool=name,
                    field=kind,
                    meaning=value or "played",
                    decision=f"d{decision}",
                )
                for name in pools
                for _, (decision, one) in sorted(definitions(view, name).items())
                for kind, value in one.meaning.items()
            ]

        return self._read(listed, known_at)
