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


def change_of(pool: Pool, player: int, name: str, before: int | None, after: int | None) -> Change:
    """One player's move, as a result."""
    return Change(
        pool=pool.name,
        id=f"p{player}",
        name=name,
        before=decimal(pool, before),
        after=decimal(pool, after),
        change=moved(pool, before, after),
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
        pairs = {
            player: (before.get(player, _NOBODY), after.get(player, _NOBODY))
            for player in sorted(before.keys() | after.keys())
        }
        differing = {p: (old, new) for p, (old, new) in pairs.items() if old != new}
        names.load(differing)
        for player, (old, new) in differing.items():
            if old.rating != new.rating and moved(pool, old.rating, new.rating) != 0:
                changes.append(change_of(pool, player, names[player], old.rating, new.rating))
            if (had := _highest(pool, old)) != (has := _highest(pool, new)):
                honours.append(
                    HonourChange(
                        pool=pool.name, id=f"p{player}", name=names[player], before=had, after=has
                    )
                )
    changes.sort(key=lambda one: (one.pool, -abs(one.change or Decimal()), -(one.after or 0)))
    return changes, honours
