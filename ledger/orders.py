"""Seeds, grants and A2 corrections."""

from collections.abc import Mapping
from typing import NamedTuple

from ledger.command import Command
from ledger.errors import Refused
from ledger.events import GivenOrder, OrdersGiven
from ledger.lookup import candidates
from ledger.results import Written
from ledger.typed import named_player
from ledger.views.accounts import first_months, latest
from ledger.views.people import Names
from ledger.views.view import Pool
from projections.history import NOBODY
from projections.systems import SYSTEMS, system_named


class ForPlayer(NamedTuple):
    kind: str
    player: str
    date: str
    fields: Mapping[str, str]


def pool_for_order(
    command: Command, kind: str, name: str | None, system: str | None, player: str = ""
) -> Pool:
    """Unless one is named: the only pool that takes such an order and knows the player."""
    view = command.view
    if not name and not system:
        fitting = {pool.name for pool in view.pools.values() if kind in pool.system.orders}
        keys = candidates(view, player) if player and len(fitting) > 1 else []
        fitting = fitting & {p for k in keys for p in first_months(view, view.root(k))} or fitting
        name = fitting.pop() if len(fitting) == 1 else None
        takers = [one for one in SYSTEMS if not name and kind in system_named(one).orders]
        system = takers[0] if len(takers) == 1 else None
    return command.pool(name, system)


def give(
    command: Command, pool: Pool, kind: str, date: str, player: int, fields: Mapping[str, str]
) -> None:
    stored = pool.system.check_order(kind, fields, pool.timeline.rules(date))
    order = GivenOrder(
        id=command.number("o"), kind=kind, player=player, fields=stored, line=command.decision
    )
    command.add(OrdersGiven(pool=pool.name, date=date, file="", orders=(order,)))
    if kind == "seed" and not date:
        accounts = latest(command.view, pool, [command.view.root(player)])
        if any(account.games for account in accounts.values()):
            command.warnings.append(
                "A seed with no date acts before all of this player's games, so their past "
                "changes: give --date if it should act only from a day."
            )


def order_for_player(
    command: Command, order: ForPlayer, pool_name: str | None, system: str | None, new: bool
) -> Written:
    kind, player, date, fields = order
    pool = pool_for_order(command, kind, pool_name, system, player)
    key = named_player(command, pool, player, new=new)
    if key == NOBODY:
        raise Refused(f'"{player}" is not a player\'s name.')
    name = Names(command.view)[key] if candidates(command.view, player) else player
    give(command, pool, kind, date, key, fields)
    when = f"on {date}" if date else "before everything"
    return command.close(kind, f"Recorded a {kind} for {name}, {when}.", f"p{key}")


def order_a2(command: Command, date: str, shift: int | None, pool_name: str | None) -> Written:
    if not date:
        raise Refused("An A2 correction needs its date.")
    pool = pool_for_order(command, "a2", pool_name, None)
    if pool.name not in command.view.pools:
        raise Refused("No pool of this ledger takes an A2 correction: see `ratings pools`.")
    give(command, pool, "a2", date, NOBODY, {} if shift is None else {"shift": str(shift)})
    return command.close("a2", f"Ordered an A2 correction at the end of {date}.", date, events={0})
