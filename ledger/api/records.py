"""What is recorded."""

from ledger import results
from ledger.api.arguments import pool_if_named
from ledger.api.base import LedgerBase
from ledger.views.history import load_amended
from ledger.views.lookup import (
    Day,
    Moment,
    choose_pool,
    find_event,
    find_events,
    player_in_pool,
    read_day,
)
from ledger.views.view import View


class RecordsMethods(LedgerBase):
    def events(
        self,
        *,
        pool: str | None = None,
        as_of: Day | None = None,
        known_at: Moment | None = None,
        since: Day | None = None,
        until: Day | None = None,
        club: str | None = None,
    ) -> list[results.EventInfo]:
        """The tournaments, matches and evenings that stand: all, or a period's or a club's."""
        from ledger.queries import browsing

        days = min(filter(None, map(read_day, (as_of, until))), default=""), read_day(since)
        return self._read(
            lambda v: browsing.events(v, pool_if_named(v, pool), *days, club or ""), known_at
        )

    def games(
        self,
        *,
        pool: str | None = None,
        player: str | None = None,
        event: str | None = None,
        as_of: Day | None = None,
        known_at: Moment | None = None,
    ) -> list[results.GameInfo]:
        """The games that stand, in the order of history."""
        from ledger.queries import games

        def work(view: View) -> list[results.GameInfo]:
            if not view.pools:
                return []
            numbers = find_events(view, event, pool_if_named(view, pool)) if event else None
            name = pool or (load_amended(view, numbers[-1]).pool.name if numbers else None)
            key, chosen = (
                player_in_pool(view, player, name)
                if player
                else (
                    None,
                    choose_pool(view.pools, name, needs="games" if len(view.pools) > 1 else ""),
                )
            )
            return games.games(view, chosen, key, numbers, read_day(as_of))

        return self._read(work, known_at)

    def show(
        self, event: str, *, pool: str | None = None, known_at: Moment | None = None
    ) -> results.EventReport:
        """One event: its crosstable or recap sheet, its records, changes and awards."""
        from ledger.queries import browsing

        def work(view: View) -> results.EventReport:
            number = find_event(view, event, pool_if_named(view, pool))
            return browsing.show(view, load_amended(view, number).pool, number)

        return self._read(work, known_at)

    def show_record(self, record: str, *, known_at: Moment | None = None) -> results.RecordReport:
        """One game or bridge row by its id, with its original row and each later change."""
        from ledger.queries import evidence

        return self._read(lambda view: evidence.show_record(view, record), known_at)
