"""Players."""

from collections.abc import Mapping, Sequence

from ledger import results
from ledger.api.arguments import NOTHING, Number
from ledger.api.base import LedgerBase
from ledger.command import Intent
from ledger.views.lookup import (
    Day,
    read_day,
)


class PlayersMethods(LedgerBase):
    def players(self, player: str | None = None) -> list[results.Player]:
        """Everybody, or those who go by this name or id."""
        from ledger.queries import people

        return self._read(lambda view: people.players(view, player))

    def duplicates(self) -> list[results.Duplicate]:
        """Pairs who may be one person."""
        from ledger.queries import duplicates

        return self._read(duplicates.likely_duplicates)

    def add_player(
        self,
        name: str,
        *,
        ids: Sequence[str] = (),
        club: str | None = None,
        rating: Number | None = None,
        date: Day | None = None,
        pool: str | None = None,
        system: str | None = None,
        namesake: bool = False,
        reason: str = "",
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.PlayerAdded:
        """A new person, seeded if a rating is given."""
        from ledger.writes import players

        seed = None if rating is None else str(rating)
        return self._write(
            lambda c: players.add(c, name, ids, club, seed, read_day(date), pool, system, namesake),
            Intent(reason, dry_run, expect),
            create=True,
        )

    def seed(
        self,
        player: str,
        rating: Number,
        fields: Mapping[str, object] = NOTHING,
        *,
        date: Day | None = None,
        pool: str | None = None,
        system: str | None = None,
        new: bool = False,
        reason: str = "",
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Written:
        """Set a rating at the start of a date; with none, before everything."""
        from ledger.writes import adjustments
        from ledger.writes.fields import normalize_fields

        stated = normalize_fields(fields) | {"rating": str(rating)}
        typed = adjustments.PlayerDirective("seed", player, read_day(date), stated)
        return self._decide(
            lambda c: adjustments.direct_player(c, typed, pool, system, new),
            Intent(reason, dry_run, expect),
            create=new,
        )

    def edit_player(
        self,
        player: str,
        *,
        ids: Sequence[str] = (),
        drop_ids: Sequence[str] = (),
        club: str | None = None,
        initials: bool | None = None,
        reason: str = "",
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Written:
        """Change ids, club, or whether pages show `initials` only. An id replaces its issuer's."""
        from ledger.writes import players

        return self._decide(
            lambda c: players.edit(c, player, ids, drop_ids, club, initials),
            Intent(reason, dry_run, expect),
        )

    def rename(
        self,
        player: str,
        name: str,
        *,
        reason: str = "",
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Written:
        """A new name. The old one stays as an alias."""
        from ledger.writes import players

        return self._decide(
            lambda c: players.rename(c, player, name), Intent(reason, dry_run, expect)
        )

    def alias(
        self,
        player: str,
        name: str,
        *,
        reason: str = "",
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Written:
        """Another spelling by which files may name a player."""
        from ledger.writes import players

        return self._decide(
            lambda c: players.alias(c, player, name), Intent(reason, dry_run, expect)
        )

    def merge(
        self,
        duplicate: str,
        keep: str,
        *,
        void_copies: bool = False,
        reason: str = "",
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Written:
        """Count two players as one. Games that both held are set aside, or voided if asked."""
        from ledger.writes import merging

        return self._decide(
            lambda c: merging.merge_with_copies(c, duplicate, keep, void_copies),
            Intent(reason, dry_run, expect),
        )

    def unmerge(
        self,
        duplicate: str,
        *,
        reason: str = "",
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Written:
        """Undo a merge, also for the games imported meanwhile."""
        from ledger.writes import merging

        return self._write(lambda c: merging.unmerge(c, duplicate), Intent(reason, dry_run, expect))

    def split(
        self,
        player: str,
        *,
        games: Sequence[str],
        name: str,
        reason: str = "",
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.PlayerAdded:
        """Give some games, entries or whole events to a new person: a namesake."""
        from ledger.writes import merging

        return self._write(
            lambda c: merging.split(c, player, games, name), Intent(reason, dry_run, expect)
        )
