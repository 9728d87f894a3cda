"""Starting a pool."""

from ledger.command import Command, Staged
from ledger.errors import Refused
from ledger.queries.systems import fields_lacking, rival_of
from ledger.store.facts_pools import PoolLinked
from ledger.text.names import tidy, title_key
from ledger.views.lookup import choose_pool
from ledger.views.view import Pool
from projections.core.messages import Message, as_message


def add_pool(command: Command, name: str, system: str | None, games_of: str | None) -> Staged:
    """Start a pool: an empty one, or one that rates another's games by its own rules."""
    name = tidy(name)
    home = choose_pool(command.pools, games_of).home if games_of else None
    if not (system := system or (home.system_name if home else None)):
        raise Refused(
            Message(
                "no-system",
                "Say by which rules, with {option:system}: {action:systems} lists them.",
            )
        )
    _refuse_if_taken(command, name)
    if home:
        rival_of(home, system)
    pool = command.pool(name, system)
    command.warnings[:] = [w for w in command.warnings if as_message("", w).code != "new-pool"]
    summary = f"Started the pool {pool.name}, rated by {pool.system_name}"
    if not home:
        return Staged("pool", f"{summary}.", pool.name)
    command.add(PoolLinked(pool=pool.name, games_of=home.name))
    command.flush()
    _warn_of_differences(command, command.pools[pool.name])
    return Staged("pool", f"{summary}, on the games of {home.name}.", pool.name, events=())


def _refuse_if_taken(command: Command, name: str) -> None:
    if not title_key(name) or any(title_key(name) == title_key(one) for one in command.pools):
        template = (
            'A pool needs a name of its own, and "{name}" is taken or empty: see {action:pools}.'
        )
        raise Refused(Message("name-taken", template, name=name, field="name"))


def _warn_of_differences(command: Command, pool: Pool) -> None:
    """Say what the new pool does not get from the one whose games it rates."""
    home, names = pool.home, {"pool": pool.name, "home": pool.home.name}
    if lacking := fields_lacking(pool):
        command.warnings.append(lacking)
    if home.name not in pool.directive_sources and command.view.directives(home.name):
        template = (
            'The seeds of "{home}" are for another system, and do not hold here. To give this pool '
            "its own, import a players file with {option:pool {pool}}."
        )
        command.warnings.append(Message("other-seeds", template, **names))
    elif home.name in pool.directive_sources and (home.changes or home.edition != pool.edition):
        template = (
            'It has the default rules, and "{home}" has changed some. To start from those, use '
            "{action:save_rules} on it, and {action:load_rules} on this one."
        )
        command.warnings.append(Message("other-rules", template, **names))
