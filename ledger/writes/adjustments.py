"""Directives: seeds, grants and A2 corrections."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ledger.command import Command, Staged
from ledger.errors import Refused
from ledger.queries.repeats import repeated_directives
from ledger.results import Finding
from ledger.store.facts import GivenOrder, OrdersGiven
from ledger.views.accounts import latest_accounts
from ledger.views.lookup import choose_pool, pool_of_players
from ledger.views.people import PlayerNames
from ledger.views.view import Pool
from ledger.writes.fields import named_player, only_known
from ledger.writes.repeating import ask_about_repeat
from projections.core.history import NOBODY
from projections.core.messages import Message


class PlayerDirective(NamedTuple):
    """A seed or a grant, as the officer typed it."""

    kind: str
    player: str
    date: str
    fields: Mapping[str, str]


def add_directive(
    command: Command, pool: Pool, kind: str, date: str, player: int, fields: Mapping[str, str]
) -> int:
    """Gather a directive that the pool's rules accept, and return its number."""
    stored = pool.system.check_directive(kind, fields, pool.timeline.rules(date))
    directive = GivenOrder(
        id=command.number("o"), kind=kind, player=player, fields=stored, line=command.decision
    )
    command.add(OrdersGiven(pool=pool.name, date=date, file="", orders=(directive,)))
    if kind == "seed" and not date:
        accounts = latest_accounts(command.view, pool, [command.view.root(player)])
        if any(account.games for account in accounts.values()):
            command.warnings.append(
                Message(
                    "undated-seed",
                    "A seed with no date acts before all of this player's games, so their past "
                    "changes: give {option:date} if it should act only from a day.",
                )
            )
    return directive.id


def direct_player(
    command: Command, typed: PlayerDirective, pool_name: str | None, system: str | None, new: bool
) -> Staged:
    """Seed a player, or grant them points."""
    kind, player, date, fields = typed
    if not pool_name and not system:
        pool_name = pool_of_players(command.view, kind, player)
    pool = command.pool(pool_name, system, needs=kind)
    if kind == "seed":
        only_known(fields, ["rating", *pool.system.seed_fields], "A seed")
    key = named_player(command, pool, player, new=new)
    if key == NOBODY:
        raise Refused(
            Message("not-a-name", '"{text}" is not a player\'s name.', text=player, field="player")
        )
    own = f"o{add_directive(command, pool, kind, date, key, fields)}"
    if kind == "grant":  # equal coupons are common, so both count
        command.tell_findings(one for one in _repeats(command, pool, date) if own in one.records)
    name = PlayerNames(command.view)[key]
    when = f"on {date}" if date else "before everything"
    what = ", ".join(f"{field} {value}" for field, value in fields.items())
    return Staged(kind, f"Recorded a {kind} for {name}, {when}: {what}.", f"p{key}")


def order_a2(
    command: Command, date: str, shift: int | str | None, pool_name: str | None, again: bool = False
) -> Staged:
    """Order an A2 correction. A second on one day is set aside, unless it is meant `again`."""
    if not date:
        raise Refused(Message("no-date", "An A2 correction needs its date.", field="date"))
    pool = choose_pool(command.pools, pool_name, needs="a2")
    fields = {} if shift is None else {"shift": str(shift)}
    own = f"o{add_directive(command, pool, 'a2', date, NOBODY, fields)}"
    ask_about_repeat(command, _repeats(command, pool, date), own, again)
    summary = f"Ordered an A2 correction at the end of {date}."
    if any(own in one.set_aside for one in command.findings):
        summary += " It is set aside, and moves nobody."
    return Staged("a2", summary, date, events={0})


def _repeats(command: Command, pool: Pool, date: str) -> Iterator[Finding]:
    command.flush()
    view = command.view
    return repeated_directives(
        view.directives(pool.name, date, date), PlayerNames(view).__getitem__
    )
