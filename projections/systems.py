"""The rating systems by name: those built in, and those that other packages add.

Each is loaded when a pool first needs it.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from pkgutil import resolve_name
from typing import Any, NamedTuple

from projections.core.messages import Message
from projections.core.system import System

ENTRY_POINTS = "ratings_ledger.systems"

SYSTEMS = {
    "5elo": "projections.five_elo:FiveElo",
    "tbn": "projections.tbn:Tbn",
    "nbf": "projections.masterpoints:Nbf",
    "elo": "projections.elo:Elo",
    "glicko2": "projections.glicko2:Glicko2",
    "fide": "projections.fide:Fide",
    "naf": "projections.naf:Naf",
}
"""The built-in ones. No other package can take these names."""


class PlugIn(NamedTuple):
    target: str  # "module:Class"
    package: str  # the name under which it is installed


class SystemUnavailable(Exception):
    """A system that is not installed, or that does not load."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


@cache
def plug_ins() -> Mapping[str, PlugIn]:
    """Return what the installed packages offer, by name."""
    from importlib.metadata import entry_points  # slow, and a built-in system needs none

    return {
        entry.name.casefold(): PlugIn(entry.value, entry.dist.name if entry.dist else entry.module)
        for entry in sorted(entry_points(group=ENTRY_POINTS), key=lambda entry: entry.name)
        if entry.name.casefold() not in SYSTEMS
    }


def system_names() -> list[str]:
    """Return the name of every system, the built-in ones first."""
    return [*SYSTEMS, *plug_ins()]


def package_for(name: str) -> str:
    """Return the package that adds a system, or "" for one that is built in."""
    return "" if name in SYSTEMS else plug_ins()[name].package


@cache
def system_named(name: str) -> System[Any]:
    """Return a system. Raises SystemUnavailable."""
    if name in SYSTEMS:
        system: System[Any] = resolve_name(SYSTEMS[name])()
        return system
    if name not in plug_ins():
        raise SystemUnavailable(
            Message(
                "no-such-system",
                'There is no system "{system}": choose {systems}.',
                system=name,
                systems=", ".join(system_names()),
                field="system",
            )
        )
    return _load(name, plug_ins()[name])


def _load(name: str, plug_in: PlugIn) -> System[Any]:
    try:
        system = resolve_name(plug_in.target)()
        if not isinstance(system, System) or system.name != name:
            raise TypeError(f'{plug_in.target} is not a System with the name "{name}"')
        system.rules({one.key: one.default for one in system.editions[system.new_edition()]})
        for needed in ("title", "places", "shown_places"):
            getattr(system, needed)
    except Exception as error:
        raise SystemUnavailable(
            Message(
                "system-broken",
                'The system "{system}" does not load ({cause}): mend, upgrade or reinstall the '
                "package {package}.",
                system=name,
                cause=repr(error),
                package=plug_in.package,
            )
        ) from error
    return system


def all_systems() -> Iterator[System[Any]]:
    """Load every system that can be loaded."""
    for name in system_names():
        with suppress(SystemUnavailable):
            yield system_named(name)


def known_game_fields() -> tuple[str, ...]:
    """Return every field that a game may state, under any system."""
    return tuple(dict.fromkeys(field for one in all_systems() for field in one.game_fields))


def known_seed_fields() -> tuple[str, ...]:
    """Return every field that a seed may state besides its rating, under any system."""
    return tuple(dict.fromkeys(field for one in all_systems() for field in one.seed_fields))


def takes_files_of(system: System[Any], implied: str) -> bool:
    """Return whether a system can be fed a file whose format implies the system `implied`."""
    if implied in ("", system.name):
        return True
    return not system.own_files_only and system.rates_games == system_named(implied).rates_games
