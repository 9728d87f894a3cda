"""Suggesting players who may be one person, and finding what shows two to be two."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from ledger.results import Duplicate, Finding
from ledger.text.likeness import alike_pairs
from ledger.text.names import issuer_of
from ledger.views.accounts import events_of, first_months
from ledger.views.history import load_events
from ledger.views.people import Identity, PlayerNames, identities
from ledger.views.view import Pool, View
from projections.core.history import RATEABLE, Event, Game
from projections.core.messages import fragment

_FIGURES = re.compile(r"^\d+\.? +(?=\D)|(?: +(?:\(?\d+\)?|-|W?[GIFC]M))* +\(?(?:\d{3,4}|- \d+)\)?$")


def without_figures(name: str) -> str:
    """A name of two words or more, without a number before it or a rating after it."""
    bare = _FIGURES.sub("", name) if len(name) < 200 else name
    return bare if " " in bare or "," in bare else name


def events_of_group(view: View, pool: Pool, player: int) -> set[int]:
    """The events in which a player may appear, also while a merge is not yet rated."""
    return set().union(*(events_of(view, pool, key) for key in view.group(player)))


def meetings(view: View, one: int, two: int, but_for: Collection[int] = ()) -> list[str]:
    """The records that show two players to be two people, in any pool but for some events."""
    met: list[str] = []
    for name in {pool for key in view.group(one) for pool in first_months(view, key)}:
        pool = view.pools[name]
        shared = events_of_group(view, pool, one) & events_of_group(view, pool, two)
        for event in load_events(view, sorted(n for n in shared if n not in but_for)):
            met += meetings_in(event, one, two, pool.system.counted_row)
    return met


def meetings_in(event: Event, one: int, two: int, counted_row: str) -> Iterator[str]:
    """Where two players met, both had an entry, or played different games in one round."""
    rounds: dict[int, dict[int, list[Game]]] = {one: defaultdict(list), two: defaultdict(list)}
    for game in event.games:
        sides = {game.player1, game.player2}
        if sides == {one, two}:
            yield f"g{game.id} ({game.date})"
        elif game.round and game.status in RATEABLE and event.name:
            for player in sides & rounds.keys():
                rounds[player][game.round].append(game)
    for number in sorted(rounds[one].keys() & rounds[two].keys()):
        ours, theirs = rounds[one][number], rounds[two][number]
        if ours[0].date == theirs[0].date and not _may_be_copies(ours, one, theirs, two):
            yield fragment(
                "g{one} and g{other} (both in round {round})",
                one=ours[0].id,
                other=theirs[0].id,
                round=number,
            )
    entered = (row.players for row in event.rows if row.kind == counted_row)
    if {one, two} <= {player for players in entered for player in players}:
        yield f"e{event.id} ({event.date})"


def _may_be_copies(ours: Iterable[Game], one: int, theirs: Iterable[Game], two: int) -> bool:
    seen = {seen_by(game, one) for game in ours}
    return any(seen_by(game, two) in seen for game in theirs)


def seen_by(game: Game, player: int) -> tuple[int, str, str]:
    """A game's opponent, and the score for and against, as one of its players saw it."""
    if game.player1 == player:
        return game.player2, game.score1, game.score2
    return game.player1, game.score2, game.score1


def copies_between(view: View, one: int, two: int) -> list[tuple[Game, Game]]:
    """Pairs of games, one of each player, that would be one game if the two were one person."""
    pairs = []
    for name in first_months(view, one).keys() & first_months(view, two).keys():
        games = {}
        for player in (one, two):
            events = load_events(view, sorted(events_of_group(view, view.pools[name], player)))
            games[player] = [
                game
                for event in events
                for game in event.games
                if game.status in RATEABLE and player in (game.player1, game.player2)
            ]
        free = defaultdict(list)
        for game in games[two]:
            free[game.date, seen_by(game, two)].append(game)
        for game in games[one]:
            alike = free[game.date, seen_by(game, one)]
            fitting = (other for other in alike if _same_slot(game, other))
            if twin := next(fitting, None):
                alike.remove(twin)
                pairs.append((game, twin))
    return pairs


def _same_slot(game: Game, other: Game) -> bool:
    slots = ((game.round, other.round), (game.time, other.time))
    return all(ours == theirs or not ours or not theirs for ours, theirs in slots)


def ids_differ(one: Identity, two: Identity) -> bool:
    """Whether one issuer has given the two different ids."""
    shared = set(map(issuer_of, one.ids)) & set(map(issuer_of, two.ids))
    return bool(shared) and set(one.ids).isdisjoint(two.ids)


def likely_duplicates(view: View) -> list[Duplicate]:
    """Pairs whose names are alike, and whom nothing shows to be two people."""
    people = identities(view)
    names = {key: one.name for key, one in people.items() if key not in view.merged}
    return [
        Duplicate(id1=f"p{one}", name1=names[one], id2=f"p{two}", name2=names[two], why=why)
        for one, two, why in sorted(alike_pairs(names), key=lambda pair: pair[2] == "one letter")
        if not ids_differ(people[one], people[two]) and not meetings(view, one, two)
    ]


def as_duplicates(view: View, findings: Iterable[Finding]) -> list[Duplicate]:
    """The pairs that some findings take for one person, with the older player first."""
    alike = [one for one in findings if one.text.code == "same-person"]
    alike.sort(key=lambda one: one.text.values["why"] == "one letter")
    pairs = [sorted(int(id_[1:]) for id_ in one.records) for one in alike]
    names = PlayerNames(view, (key for pair in pairs for key in pair))
    whys = (str(one.text.values["why"]) for one in alike)
    return [
        Duplicate(id1=f"p{one}", name1=names[one], id2=f"p{two}", name2=names[two], why=why)
        for (one, two), why in zip(pairs, whys, strict=True)
    ]
