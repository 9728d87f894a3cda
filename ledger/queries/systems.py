"""The rating systems that are installed, and how one of them would rate another's games."""

from ledger.errors import Refused
from ledger.results import SystemInfo
from ledger.views.pools import Pool
from projections.core.messages import Message
from projections.systems import SystemUnavailable, package_for, system_named, system_names


def systems() -> list[SystemInfo]:
    """List the systems, the built-in ones first. One that does not load says why."""
    found = []
    for name in system_names():
        try:
            title, problem = system_named(name).title, None
        except SystemUnavailable as error:
            title, problem = "", error.message
        found.append(
            SystemInfo(name=name, title=title, package=package_for(name) or None, problem=problem)
        )
    return found


def rival_of(pool: Pool, system_name: str) -> Pool:
    """Return a pool, which is not stored, that rates this one's games by a system's defaults."""
    try:
        system = system_named(system_name.strip().casefold())
    except SystemUnavailable as error:
        raise Refused(error.message) from None
    for one in (system, pool.home.system):
        if not one.rates_games and system is not pool.home.system:
            template = "{system} rates no games, so it shares none with another system."
            raise Refused(Message("no-games", template, system=one.name, field="system"))
    return Pool("", system.name, system.new_edition(), games_of=pool.home)


def fields_lacking(pool: Pool) -> Message | None:
    """Return a warning of what a pool's rules read of a game, and the pool of its games drops."""
    lacking = [one for one in pool.system.game_fields if one not in pool.home.system.game_fields]
    if not lacking:
        return None
    return Message(
        "fields-lacking",
        'The games of "{home}" are stored without {fields}, so {system} takes those as not given.',
        home=pool.home.name,
        fields=", ".join(lacking),
        system=pool.system_name,
    )
