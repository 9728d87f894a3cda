"""Ratings and their working."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from ledger import results
from ledger.api.arguments import NOTHING, File
from ledger.api.base import LedgerBase
from ledger.errors import Refused
from ledger.views.lookup import (
    Day,
    Moment,
    choose_pool,
    player_in_pool,
    read_day,
)
from ledger.views.view import View
from projections.core.history import END_OF_TIME
from projections.core.messages import Message


class RatingsMethods(LedgerBase):
    def ranking(
        self,
        *,
        pool: str | None = None,
        as_of: Day | None = None,
        known_at: Moment | None = None,
        since: Day | None = None,
        active_since: Day | None = None,
        club: str | None = None,
        category: str | None = None,
        roster: str | None = None,
        everybody: bool = False,
        proposal: Mapping[str, object] = NOTHING,
    ) -> list[results.Standing]:
        """The list. With `since`, only the master points earned from that day on.

        `everybody` includes those who are not active, and `proposal` holds rule values to try.
        """
        from ledger.queries import ranking
        from ledger.queries.proposals import under

        query = partial(
            ranking.ranking,
            as_of=read_day(as_of),
            since=read_day(since),
            active_since=read_day(active_since),
            club=club or "",
            category=category or "",
            roster=roster or "",
            everybody=everybody,
        )

        def work(view: View) -> list[results.Standing]:
            if not view.pools:
                return []
            return under(proposal, view, choose_pool(view.pools, pool), query)

        return self._read(work, known_at)

    def explain(
        self,
        player: str,
        *,
        pool: str | None = None,
        event: str | None = None,
        as_of: Day | None = None,
        known_at: Moment | None = None,
        since: str | None = None,
        last: int | None = None,
        roster: str | None = None,
        proposal: Mapping[str, object] = NOTHING,
    ) -> results.Explanation:
        """How a rating was reached: every step, or the `last` few. `since` is a published list."""
        from ledger.queries import explaining
        from ledger.queries.proposals import under

        if proposal and since:
            text = "A published list has its own rules: give {option:since} or {option:proposal}."
            raise Refused(Message("proposal-since", text))

        def work(view: View) -> results.Explanation:
            key, chosen = player_in_pool(view, player, pool)
            query = partial(
                explaining.explain,
                player=key,
                as_of=read_day(as_of),
                event=event,
                last=last,
                since=since,
                roster=roster,
            )
            return under(proposal, view, chosen, query)

        return self._read(work, known_at)

    def history(
        self,
        player: str,
        *,
        pool: str | None = None,
        as_of: Day | None = None,
        known_at: Moment | None = None,
        roster: str | None = None,
    ) -> list[results.Point]:
        """A rating over time."""
        from ledger.queries import explaining

        def work(view: View) -> list[results.Point]:
            key, chosen = player_in_pool(view, player, pool)
            return explaining.history(view, chosen, key, read_day(as_of), roster)

        return self._read(work, known_at)

    def titles(
        self,
        *,
        pool: str | None = None,
        since: Day | None = None,
        as_of: Day | None = None,
        known_at: Moment | None = None,
        until: Day | None = None,
        club: str | None = None,
        handed_over: bool = False,
    ) -> list[results.Title]:
        """The titles or classes reached between two days: who is owed a pin."""
        from ledger.queries import ranking
        from ledger.queries.members import still_owed

        last = min(filter(None, map(read_day, (as_of, until))), default="")

        def work(view: View) -> list[results.Title]:
            with_titles = {name: one for name, one in view.pools.items() if one.system.honour}
            chosen = choose_pool(view.pools if pool else with_titles or view.pools, pool)
            found = ranking.titles(view, chosen, read_day(since), last, club or "")
            day = read_day(as_of) or END_OF_TIME
            return found if handed_over else still_owed(view, chosen, found, day)

        return self._read(work, known_at)

    def diff(self, start: Moment | None = None, end: Moment | None = None) -> results.Diff:
        """Who moved: by default since the last published list, or else by the last decision."""
        from ledger.queries import diff

        return self._read(lambda view: diff.diff(view, start, end))

    @staticmethod
    def write_spreadsheet(rows: Sequence[object], file: File) -> None:
        """Write a list of results as .csv or .xlsx, in which all text stays text."""
        from ledger.admin.spreadsheets import write_spreadsheet

        write_spreadsheet(rows, Path(file))
