"""Ratings as decimals, and who moved between two states."""

from collections.abc import Iterable, Mapping
from decimal import Decimal

from ledger.results import Change, HonourChange
from ledger.views.people import PlayerNames
from ledger.views.view import Pool
from projections.core.book import Account

_NOBODY = Account()


def decimal(pool: Pool, units: int | None) -> Decimal | None:
    """A stored rating as the decimal that it stands for."""
    return None if units is None else Decimal(units).scaleb(-pool.system.places)


def moved(pool: Pool, before: int | None, after: int | None) -> Decimal | None:
    """The change between two stored ratings; None when a rating begins or ends."""
    origin = pool.system.origin
    before, after = (origin if rating is None else rating for rating in (before, after))
    return None if before is None or after is None else decimal(pool, after - before)


def change_of(
    pool: Pool, player: int, name: str, before: int | None, after: int | None, **columns: str
) -> Change:
    """One player's move, as a result."""
    return Change(
        pool=pool.name,
        id=f"p{player}",
        name=name,
        before=decimal(pool, before),
        after=decimal(pool, after),
        change=moved(pool, before, after),
        columns=columns,
    )


def _highest(pool: Pool, account: Account) -> str | None:
    held = pool.system.honours(account)
    return held[-1].name if held else None


def compare(
    states: Iterable[tuple[Pool, Mapping[int, Account], Mapping[int, Account]]], names: PlayerNames
) -> tuple[list[Change], list[HonourChange]]:
    """Who moves, furthest first, and whose class or title comes or goes."""
    changes, honours = [], []
    for pool, before, after in states:
        if pool.lack:
            continue
        pairs = {
            player: (before.get(player, _NOBODY), after.get(player, _NOBODY))
            for player in sorted(before.keys() | after.keys())
        }
        differing = {p: (old, new) for p, (old, new) in pairs.items() if old != new}
        names.load(differing)
        for player, (old, new) in differing.items():
            tracks_before, tracks_after = pool.system.tracks(old), pool.system.tracks(new)
            for key, track in {**tracks_before, **tracks_after}.items():
                was, now = (one.get(key, _NOBODY).rating for one in (tracks_before, tracks_after))
                if was != now and moved(pool, was, now) != 0:
                    columns = pool.track_columns(track)
                    changes.append(change_of(pool, player, names[player], was, now, **columns))
            if (had := _highest(pool, old)) != (has := _highest(pool, new)):
                honours.append(
                    HonourChange(
                        pool=pool.name, id=f"p{player}", name=names[player], before=had, after=has
                    )
                )
    changes.sort(
        key=lambda one: (
            one.pool,
            one.after is not None,
            -abs(one.change or Decimal()),
            -(one.after or 0),
        )
    )
    return changes, honours
