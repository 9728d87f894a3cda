"""The pool and the players that a screen is about."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from urllib.parse import urlencode

from starlette.exceptions import HTTPException

from cli.web.forms import FormInput, Link
from cli.web.naming import people, pool_label
from cli.web.rendering import address
from cli.web.visit import Visit
from ledger import Refused
from ledger.results import Player, PoolInfo

_LETTERS = str.maketrans({"ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d"})
_NEW = "new:"
_LARGE = 5_000


def chosen_pool(visit: Visit, takes: str = "") -> PoolInfo:
    """Return the pool that the address names, or else the first that takes what is needed."""
    _, pools = visit.words, visit.pools_taking(takes) if takes else visit.pools
    for pool in pools:
        if visit.values["pool"] in ("", pool.name):
            return pool
    raise HTTPException(409, _("There is no rating list that takes this."))


def is_large(visit: Visit) -> bool:
    """Whether work on the whole history takes long enough to run in a process of its own."""
    return sum(pool.games for pool in visit.pools) > _LARGE


def pool_links(visit: Visit, takes: str = "", kept: Mapping[str, str] = {}) -> list[Link]:
    """Return links to the same screen for each pool, with the values that are `kept`."""
    chosen, path = chosen_pool(visit, takes), visit.request.url.path
    path += f"?{urlencode(kept)}" if kept else ""
    pools = visit.pools_taking(takes) if takes else visit.pools
    return [Link(pool_label(one), address(path, pool=one.name), one == chosen) for one in pools]


def pool_choices(pools: Sequence[PoolInfo]) -> list[tuple[str, str]]:
    """Return the choices of a field that takes a pool with results of its own."""
    return [(pool.name, pool_label(pool)) for pool in pools if not pool.games_of]


def pool_page(visit: Visit, name: str | None, tab: str = "") -> str:
    """Return the address of a pool's public page."""
    pools = visit.remembered("pools", visit.ledger.pools) if visit.position else []
    numbers = {pool.name: number for number, pool in enumerate(pools, 1)}
    return f"/pools/{numbers[name]}{tab and '-'}{tab}.html" if name in numbers else "/"


def folded(text: str) -> str:
    """Return a text without case, accents and punctuation."""
    letters = unicodedata.normalize("NFKD", text.casefold()).translate(_LETTERS)
    return " ".join(re.sub(r"[^\w\s]", "", letters).split())


def search_people(visit: Visit, text: str) -> list[Player]:
    """Return those who have each word in a name or number. First come those who start so."""

    def index() -> list[tuple[str, Player]]:
        spelt = (
            (" ".join(map(folded, [one.name, *one.aliases, *one.ids, one.id])), one)
            for one in people(visit).values()
        )
        return sorted(((f" {key}", one) for key, one in spelt), key=lambda pair: pair[0])

    words = folded(text).split()
    everybody = visit.remembered(("people's index", visit.is_officer), index)
    found = [(key, one) for key, one in everybody if all(word in key for word in words)]
    found.sort(key=lambda pair: not all(f" {word}" in pair[0] for word in words))
    return [one for _, one in found]


def new_player_ticks(visit: Visit, names: Sequence[str]) -> list[FormInput]:
    """Return a tick for each name that was typed into these fields and that nobody has."""
    _ = visit.words
    return [
        FormInput(_NEW + name, "tick", label=_("New player: {name}", name=name))
        for name in _unknown(visit, names)
    ]


def takes_new_players(visit: Visit, names: Sequence[str]) -> bool:
    """Return whether to make new players. Each needs its own tick, so that a typo makes none."""
    unknown = _unknown(visit, names)
    unticked = [error for name, error in unknown.items() if not visit.values.ticked(_NEW + name)]
    if 0 < len(unticked) < len(unknown):
        raise unticked[0]
    return bool(unknown) and not unticked


def _unknown(visit: Visit, names: Sequence[str]) -> dict[str, Refused]:
    unknown = {}
    for name in filter(None, map(visit.values.player, names)) if visit.is_post else ():
        try:
            visit.ledger.players(name)
        except Refused as error:
            if error.code == "no-such-player":
                unknown[name] = error
    return unknown
