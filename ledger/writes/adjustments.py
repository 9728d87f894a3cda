"""Seeds, grants and A2 corrections."""

from collections.abc import Mapping
from typing import NamedTuple

from ledger.command import Command
from ledger.errors import Refused
from ledger.results import Written
from ledger.store.facts import GivenOrder, OrdersGiven
from ledger.views.accounts import latest_accounts
from ledger.views.lookup import candidates, choose_pool, pool_of_players
from ledger.views.people import PlayerNames
from ledger.views.view import Pool
from ledger.writes.fields import named_player
from projections.core.history import NOBODY


class ForPlayer(NamedTuple):
    kind: str
    player: str
    date: str
    fields: Mapping[str, str]


def give(
    command: Command, pool: Pool, kind: str, date: str, player: int, fields: Mapping[str, str]
) -> None:
    stored = pool.system.check_directive(kind, fields, pool.timeline.rules(date))
    order = GivenOrder(
        id=command.number("o"), kind=kind, player=player, fields=stored, line=command.decision
    )
    command.add(OrdersGiven(pool=pool.name, date=date, file="", orders=(order,)))
    if kind == "seed" and not date:
        accounts = latest_accounts(command.view, pool, [command.view.root(player)])
        if any(account.games for account in accounts.values()):
            command.warnings.append(
                "A seed with no date acts before all of this player's games, so their past "
                "changes: give --date if it should act only from a day."
            )


def order_for_player(
    command: Command, order: ForPlayer, pool_name: str | None, system: str | None, new: bool
) -> Written:
    kind, player, date, fields = order
    if not pool_name and not system:
        pool_name = pool_of_players(command.view, kind, player)
    pool = command.pool(pool_name, system, needs=kind)
    key = named_player(command, pool, player, new=new)
    if key == NOBODY:
        raise Refused(f'"{player}" is not a player\'s name.')
    name = PlayerNames(command.view)[key] if candidates(command.view, player) else player
    give(command, pool, kind, date, key, fields)
    when = f"on {date}" if date else "before everything"
    what = ", ".join(f"{field} {value}" for field, value in fields.items())
    return command.close(kind, f"Recorded a {kind} for {name}, {when}: {what}.", f"p{key}")


def order_a2(command: Command, date: str, shift: int | None, pool_name: str | None) -> Written:
    if not date:
        raise Refused("An A2 correction needs its date.")
    pool = choose_pool(command.pools, pool_name, needs="a2")
    for order in command.view.directives(pool.name, date, date):
        if order.kind == "a2":
            command.warnings.append(f"d{order.line} ordered an A2 for that day too: both act.")
    give(command, pool, "a2", date, NOBODY, {} if shift is None else {"shift": str(shift)})
    return command.close("a2", f"Ordered an A2 correction at the end of {date}.", date, events={0})
