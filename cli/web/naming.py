"""Plain words for what the ledger knows by an id: a pool, a player, an event, a game."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from cli.web.visit import Visit
from ledger import Ledger, Refused
from ledger.formatting import exact, result_of
from ledger.results import GameInfo, Player, PoolInfo

_IDS = re.compile(r"[cdegpqr][0-9]+(?:,? [cdegpqr][0-9]+)*")
_MOST_NAMED = 2


def pool_label(pool: PoolInfo) -> str:
    """Return a pool's name as the public pages write it."""
    return pool.name.upper() if pool.name == pool.system else pool.name


def system_title(visit: Visit, name: str) -> str:
    """Return a rating system's title, or "" if there is none of that name."""
    return next((visit.words.known(one.title) for one in Ledger.systems() if one.name == name), "")


def pool_title(visit: Visit, name: str) -> str:
    """Return a pool's name, or its system's title if it is named after that."""
    return system_title(visit, name) or name


def people(visit: Visit) -> Mapping[str, Player]:
    """Return everybody by id. Whoever is not an officer gets the names that the public sees."""

    def read() -> dict[str, Player]:
        everybody = visit.ledger.players()
        shown = everybody if visit.is_officer else _seen_by_players(visit, everybody)
        return {one.id: one for one in shown}

    return visit.remembered(("people", visit.is_officer), read) if visit.position else {}


def _seen_by_players(visit: Visit, everybody: list[Player]) -> list[Player]:
    """The site names nobody who has no results, yet an invited newcomer is someone's opponent."""
    named = visit.ledger.in_public(everybody)
    invited = {one.player for one in visit.ledger.access()} - {one.id for one in named}
    newcomers = (one for one in everybody if one.id in invited and not one.initials)
    return [*named, *(replace(one, ids=(), club=None, aliases=()) for one in newcomers)]


def player_name(visit: Visit, id: str | None) -> str:
    """Return the name by which this visitor knows somebody. A player knows their own."""
    if visit.user and id and id == visit.player:
        return visit.user.name
    known = people(visit).get(id or "")
    return known.name if known else id or ""


def typed_player(visit: Visit, field: str) -> str:
    """Return, for an officer, the whole name of whoever was typed into a field."""
    with suppress(Refused):
        return visit.ledger.players(visit.values.player(field))[0].name
    return visit.values[field]


def score(game: GameInfo) -> str:
    one, two = ("" if each is None else exact(each) for each in (game.score1, game.score2))
    return result_of(one, two, "").replace("-", "–")


def game_title(game: GameInfo) -> str:
    return " ".join(filter(None, [game.player1, score(game) or "–", game.player2]))


def named(visit: Visit, text: str) -> str:
    """Return, for an officer, what some ids stand for. Any other text is returned as it is."""
    if not _IDS.fullmatch(text):
        return text
    ids = text.replace(",", "").split()
    names = [name_of(visit, id) or id for id in ids[:_MOST_NAMED]]
    return ", ".join(names + ["…"] * bool(ids[_MOST_NAMED:]))


def name_of(visit: Visit, id: str) -> str:
    """Return, for an officer, what an id stands for; "" if nothing."""
    if id[0] in "gr":
        with suppress(Refused):
            record = visit.ledger.show_record(id).record
            if isinstance(record, GameInfo):
                return game_title(record)
            return " – ".join(record.players)
        return ""
    key = "names", id[0], visit.words.language
    return visit.remembered(key, lambda: _names(visit, id[0])).get(id, "")


def _names(visit: Visit, letter: str) -> dict[str, str]:
    _, ledger = visit.words, visit.ledger
    match letter:
        case "p":
            return {id: p.name for p in people(visit).values() for id in (p.id, *p.merged)}
        case "e":
            return {e.id: f"{e.name or _('Single games')}, {e.date}" for e in ledger.events()}
        case "c":
            return {one.id: one.name for one in ledger.competitions()}
        case "d":
            return {
                d.id: f"{_.term(d.type, 'decision')}, {d.recorded_at[:10]}" for d in ledger.log()
            }
    return {
        one.id: " – ".join(filter(None, [one.player_name, one.opponent_name]))
        for one in ledger.reports(closed=True)
    }
