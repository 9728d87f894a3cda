"""Pools and their rules."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from ledger import results
from ledger.api.arguments import NOTHING, File
from ledger.api.base import LedgerBase
from ledger.command import Command, Intent
from ledger.views.lookup import (
    Day,
    Moment,
    choose_pool,
    read_day,
    today,
)
from ledger.views.view import View
from projections.core.timeline import RuleChange


class RulesMethods(LedgerBase):
    def pools(self, *, known_at: Moment | None = None) -> list[results.PoolInfo]:
        """The pools, each with its system and size."""
        from ledger.queries import browsing

        return self._read(browsing.pools, known_at)

    @staticmethod
    def systems() -> list[results.SystemInfo]:
        """The rating systems, built in and installed."""
        from ledger.queries import systems

        return systems.systems()

    def add_pool(
        self,
        name: str,
        *,
        system: str | None = None,
        games_of: str | None = None,
        reason: str = "",
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Written:
        """Start a pool. With `games_of`, it rates that pool's games by its own rules."""
        from ledger.writes.pools import add_pool

        return self._decide(
            lambda command: add_pool(command, name, system, games_of),
            Intent(reason, dry_run, expect),
            create=not games_of,
        )

    def rules(
        self, *, pool: str | None = None, as_of: Day | None = None, known_at: Moment | None = None
    ) -> list[results.Rule]:
        """Each parameter's value on a day (default: today), its clause and its history."""
        from ledger.queries import rule_sets

        date = read_day(as_of) or today()
        return self._read(lambda v: rule_sets.show(v, choose_pool(v.pools, pool), date), known_at)

    def set_rules(
        self,
        values: Mapping[str, object],
        *,
        reason: str,
        from_date: Day | None = None,
        pool: str | None = None,
        system: str | None = None,
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Written:
        """Change parameters from the start of a date; with none, from the start."""
        from ledger.queries import rule_sets
        from ledger.writes import rules as rule_changes

        def work(command: Command) -> results.Written:
            chosen, date = command.pool(pool, system), read_day(from_date)
            change = RuleChange(date, rule_sets.checked_values(chosen, date, values))
            return command.close(*rule_changes.set_rules(command, chosen, [change]))

        return self._write(work, Intent(reason, dry_run, expect), create=bool(system))

    def load_rules(
        self,
        file: File,
        *,
        reason: str,
        from_date: Day | None = None,
        pool: str | None = None,
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Written:
        """Set whatever a TOML rule set says that the pool's rules do not already."""
        from ledger.writes import rules as rule_changes

        document = rule_changes.read_toml(Path(file))

        def work(command: Command) -> results.Written:
            chosen = command.pool(pool, document.get("system"))
            changes = rule_changes.changes_in(document, str(file), chosen, read_day(from_date))
            return command.close(*rule_changes.set_rules(command, chosen, changes))

        return self._write(work, Intent(reason, dry_run, expect), create=True)

    def save_rules(self, file: File, *, pool: str | None = None) -> None:
        """Write the pool's rules, with their dated changes, as TOML."""
        from ledger.admin.files import write_output
        from ledger.queries import rule_sets

        text = self._read(lambda view: rule_sets.to_toml(choose_pool(view.pools, pool)))
        write_output(Path(file), text.encode())

    def evaluate(
        self,
        proposal: Mapping[str, object] = NOTHING,
        *,
        pool: str | None = None,
        since: Day | None = None,
        as_of: Day | None = None,
        known_at: Moment | None = None,
        elo_k: int = 32,
        against: str | Sequence[str] = (),
    ) -> results.Evaluation:
        """How well the ratings predicted the games.

        A `proposal`, and the systems named in `against`, are tried on the same games.
        """
        from ledger.queries import evaluating

        rivals = [against] if isinstance(against, str) else against

        def work(view: View) -> results.Evaluation:
            any_games = any(each.system.rates_games for each in view.pools.values())
            chosen = choose_pool(view.pools, pool, needs="games" if any_games else "")
            return evaluating.evaluate(
                view, chosen, proposal, rivals, read_day(since), read_day(as_of), elo_k
            )

        return self._read(work, known_at)

    def health(
        self,
        *,
        pool: str | None = None,
        as_of: Day | None = None,
        known_at: Moment | None = None,
        idle_months: int = 12,
        every: str | None = None,
    ) -> results.Health:
        """The active players' total and mean for `every` month or year, and what moved them."""
        from ledger.queries import health

        def work(view: View) -> results.Health:
            chosen = choose_pool(view.pools, pool)
            return health.health(view, chosen, read_day(as_of), idle_months, every or "")

        return self._read(work, known_at)

    def newcomers(
        self,
        *,
        pool: str | None = None,
        as_of: Day | None = None,
        known_at: Moment | None = None,
        min_games: int = 5,
    ) -> list[results.Newcomer]:
        """Who waits for a first rating, with a proposed seed for those who have `min_games`."""
        from ledger.queries import newcomers

        def work(view: View) -> list[results.Newcomer]:
            return newcomers.newcomers(
                view, choose_pool(view.pools, pool), read_day(as_of), min_games
            )

        return self._read(work, known_at)
