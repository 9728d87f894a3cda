"""A pool: one rating list, with its system, its rules through time, and whose games it rates."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from ledger.errors import Refused
from ledger.text.names import title_key
from projections.core.book import Account
from projections.core.borrowing import borrowed
from projections.core.history import Event
from projections.core.messages import Message
from projections.core.missing import MissingSystem
from projections.core.system import RuleViolation, System
from projections.core.timeline import EDITION, RuleChange, Timeline
from projections.systems import SystemUnavailable, system_named, system_names, takes_files_of


class Track(NamedTuple):
    """One row of a list: a player, and which of their ratings, where they have several."""

    player: int
    key: str = ""


@dataclass(frozen=True)
class Pool:
    """One rating list."""

    name: str
    system_name: str
    edition: str
    changes: tuple[RuleChange, ...] = ()
    package: str = ""  # that added its system
    games_of: "Pool | None" = None
    dropped: bool = False  # a second list whose start was reverted

    @cached_property
    def system(self) -> System[Any]:
        """Its rules; or, if they are not installed, a stand-in that rates nobody."""
        editions = {self.edition, *(c.values.get(EDITION, self.edition) for c in self.changes)}
        if self.games_of and (lack := self.games_of.lack):
            return MissingSystem(editions, lack)
        try:
            system = system_named(self.system_name)
        except SystemUnavailable as error:
            broken = error.message.code == "system-broken"
            return MissingSystem(editions, error.message if broken else self._not_installed())
        known = editions <= system.editions.keys()
        return system if known else MissingSystem(editions, self._not_installed(newer=True))

    def _not_installed(self, newer: bool = False) -> Message:
        values = {"pool": self.name, "system": self.system_name}
        if self.package and not newer:
            template = (
                'The pool "{pool}" is rated by {system}, which is not installed: install the '
                "package {package}. Its games are safe, and the other pools work."
            )
            return Message("system-missing", template, package=self.package, **values)
        template = 'The pool "{pool}" uses rules from a newer version of {package}: upgrade it.'
        return Message("newer-rules", template, package=self.package or "ratings-ledger", **values)

    @property
    def lack(self) -> Message | None:
        """What must be installed before the pool can be used, if anything."""
        return self.system.lack if isinstance(self.system, MissingSystem) else None

    @cached_property
    def timeline(self) -> Timeline:
        return Timeline(self.system, self.edition, self.changes)

    @property
    def home(self) -> "Pool":
        """The pool under which its games are stored."""
        return self.games_of or self

    @property
    def directive_sources(self) -> list[str]:
        """The pools whose seeds and corrections it follows. Another system's would not fit."""
        shared = self.games_of and self.games_of.system_name == self.system_name
        return [self.home.name, self.name] if shared else [self.name]

    def check_takes_games(self) -> None:
        """Raise Refused if games cannot be stored here, since it rates another pool's, or did."""
        if self.dropped:
            template = 'The second list "{pool}" was dropped: name another with {option:pool}.'
            raise Refused(Message("pool-dropped", template, pool=self.name))
        if self.games_of:
            template = (
                'The pool "{pool}" rates the games of "{home}": give {option:pool {home}}, '
                "and they reach both lists."
            )
            raise Refused(Message("games-elsewhere", template, pool=self.name, home=self.home.name))

    def as_rated(self, event: Event) -> Event:
        """Return an event of `home` as this pool's rules read it."""
        if not self.games_of or self.lack:
            return event
        return borrowed(event, self.games_of.system, self.timeline)

    def by_track(self, accounts: Mapping[int, Account]) -> dict[Track, Account]:
        """Return the rows of the list that these players' accounts make."""
        tracks = self.system.tracks
        return {
            Track(player, key): own
            for player, account in accounts.items()
            for key, own in tracks(account).items()
        }

    def track_in(self, player: int, columns: Mapping[str, object]) -> Track:
        """Return the row of the list that has these columns."""
        return Track(
            player, self.system.track_key(str(columns.get(self.system.track_column) or ""))
        )

    def track_columns(self, account: Account) -> dict[str, str]:
        """Return the column that tells a track's account from the player's others, if any."""
        column = self.system.track_column
        return {column: str(self.system.columns(account)[column] or "")} if column else {}


def first_days_to_rate(pools: Iterable[Pool], touched: Mapping[str, str]) -> dict[str, str]:
    """Return, by pool, the day from which to rate again after changes on these first days."""
    return {
        pool.name: pool.timeline.first_affected(min(dates))
        for pool in pools
        if (dates := [touched[name] for name in {pool.name, pool.home.name} & touched.keys()])
    }


def system_for_file(
    pools: Iterable[Pool], name: str | None, asked: str | None, implied: str
) -> str | None:
    """Return the system of the pool that a file goes to, or None if nothing says which.

    That is the one asked for, or that of the pool named, or else the one that the file's format
    implies. Raises RuleViolation if the file is of another game.
    """
    named = next((one for one in pools if name and title_key(one.name) == title_key(name)), None)
    system = (asked or "").casefold() or (named.system_name if named else implied)
    if (
        implied not in ("", system)
        and system in system_names()
        and not takes_files_of(system_named(system), implied)
    ):
        template = "this is a file for {theirs}, not {ours}: leave out {option:system}"
        if not asked:
            template = (
                "this is a file for {theirs}, not {ours}: name another pool with {option:pool}"
            )
        raise RuleViolation(
            "system", Message("other-system", template, theirs=implied, ours=system)
        )
    return system or None
