"""The rating systems, by name. Each is loaded when a pool first needs it."""

from functools import cache
from pkgutil import resolve_name
from typing import Any

from projections.core.system import System

SYSTEMS = {
    "5elo": "projections.five_elo:FiveElo",
    "tbn": "projections.tbn:Tbn",
    "nbf": "projections.masterpoints:Nbf",
}


@cache
def system_named(name: str) -> System[Any]:
    system: System[Any] = resolve_name(SYSTEMS[name])()
    return system
