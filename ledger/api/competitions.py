"""Leagues, cups and series."""

from collections.abc import Mapping

from ledger import results
from ledger.api.arguments import NOTHING, Number, pool_if_named
from ledger.api.base import LedgerBase
from ledger.command import Intent
from ledger.errors import Refused
from ledger.views.lookup import Day, Moment, find_player, read_day
from ledger.views.view import View
from projections.core.messages import Message


class CompetitionsMethods(LedgerBase):
    def add_competition(
        self,
        name: str,
        fields: Mapping[str, object] = NOTHING,
        *,
        pool: str | None = None,
        system: str | None = None,
        reason: str = "",
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Written:
        """Add a league, cup or series. Events of its name belong to it."""
        from ledger.writes import competitions as writes

        intent = Intent(reason, dry_run, expect)
        return self._decide(
            lambda c: writes.add(c, name, fields, pool, system), intent, create=True
        )

    def edit_competition(
        self,
        name: str,
        fields: Mapping[str, object],
        *,
        pool: str | None = None,
        reason: str = "",
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Written:
        """Change a competition's fields, and rate its games again."""
        from ledger.writes import competitions as writes

        intent = Intent(reason, dry_run, expect)
        return self._decide(lambda command: writes.edit(command, name, fields, pool), intent)

    def enter(
        self,
        name: str,
        player: str,
        fields: Mapping[str, object] = NOTHING,
        *,
        new: bool = False,
        pool: str | None = None,
        reason: str = "",
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Written:
        """Enter a player in a competition, or correct their entry."""
        from ledger.writes import competitions as writes

        intent = Intent(reason, dry_run, expect)
        return self._decide(lambda c: writes.enter(c, name, player, fields, pool, new), intent)

    def include_events(
        self,
        name: str,
        *events: str,
        pool: str | None = None,
        reason: str = "",
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Written:
        """Put stored events into a competition, whatever their names and dates."""
        from ledger.writes import competitions as writes

        intent = Intent(reason, dry_run, expect)
        return self._decide(lambda c: writes.place_events(c, name, events, pool, out=False), intent)

    def exclude_events(
        self,
        name: str,
        *events: str,
        pool: str | None = None,
        reason: str = "",
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Written:
        """Take events out of a competition. They are still rated."""
        from ledger.writes import competitions as writes

        intent = Intent(reason, dry_run, expect)
        return self._decide(lambda c: writes.place_events(c, name, events, pool, out=True), intent)

    def adjust_points(
        self,
        name: str,
        player: str,
        points: Number,
        *,
        date: Day | None = None,
        pool: str | None = None,
        reason: str = "",
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Written:
        """Give bonus points in a competition's table, or below 0 a penalty. No rating moves."""
        from ledger.writes import competitions as writes

        return self._decide(
            lambda c: writes.adjust(c, name, player, str(points), read_day(date), pool),
            Intent(reason, dry_run, expect),
        )

    def competitions(
        self, *, pool: str | None = None, known_at: Moment | None = None
    ) -> list[results.CompetitionInfo]:
        """The leagues, cups and series."""
        from ledger.queries.competitions import competitions

        return self._read(lambda view: competitions(view, pool_if_named(view, pool)), known_at)

    def competition(
        self,
        name: str,
        *,
        pool: str | None = None,
        as_of: Day | None = None,
        known_at: Moment | None = None,
    ) -> results.CompetitionReport:
        """One competition: its table with the working, its bracket, and who has still to meet."""
        from ledger.queries import competition_tables
        from ledger.queries.competitions import find_competition

        def work(view: View) -> results.CompetitionReport:
            number = find_competition(view, name, pool).id
            return competition_tables.report(view, number, read_day(as_of))

        return self._read(work, known_at)

    def competition_table(
        self,
        name: str,
        *,
        pool: str | None = None,
        as_of: Day | None = None,
        known_at: Moment | None = None,
    ) -> list[results.TableRow]:
        """A competition's standings."""
        rows = self.competition(name, pool=pool, as_of=as_of, known_at=known_at).table
        return [row.bare() for row in rows]

    def explain_table(
        self,
        name: str,
        player: str,
        *,
        pool: str | None = None,
        as_of: Day | None = None,
        known_at: Moment | None = None,
    ) -> results.TableWorking:
        """How each figure of a player's row in a competition's table was reached."""
        from ledger.queries import competition_tables
        from ledger.queries.competitions import find_competition

        def work(view: View) -> results.TableWorking:
            found = find_competition(view, name, pool)
            own = f"p{find_player(view, player, view.pools[found.pool])}"
            for row in competition_tables.report(view, found.id, read_day(as_of)).table:
                if row.id == own:
                    return row
            text = '{player} is not entered in "{name}": see {action:enter}.'
            raise Refused(Message("not-entered", text, player=player, name=found.name))

        return self._read(work, known_at)
