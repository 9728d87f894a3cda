"""Players who are nobody, and players who are one person."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence

from ledger.queries.checks.pool_copy import PoolCopy, id_of, source_of
from ledger.queries.duplicates import ids_differ, without_figures
from ledger.readers.parsing.game_results import is_bye
from ledger.results import Finding
from ledger.text.likeness import alike_pairs, normalize
from ledger.text.names import name_key
from ledger.text.wording import counted
from ledger.views.accounts import first_months
from ledger.views.amendments import Record, players_of
from ledger.views.findings import finding, step
from projections.core.history import BYE, NOBODY, SET_ASIDE, Game
from projections.core.messages import Message

_PLACEHOLDER = re.compile(
    r"(n ?n|n a|tb[acd]|x{2,}|none|null|unknown|dummy|not paired|unpaired|forfeit|absent|total"
    r"|player|opponent|name|white|black|inconnu|ukjent|neznamy)( ?\d*)"
)
_CLUB = re.compile(
    r"\b(chess club|bridge ?club|(sjakk?|skak|schach|schack|bridge) ?(klubb?|club|verein)"
    r"|(club|cercle) d ?echecs|sachovy (klub|oddil))\b"
)
_NICKNAME = re.compile(r"[a-z][^ ,]*|(?=.*[a-z])[^ ,]+?[A-Z\d_][^ ,]*")
_CROWD = 500


def _records_of(copy: PoolCopy, player: int) -> list[Record]:
    events = copy.events_with(player)
    return [record for event in events for record in event.records if player in players_of(record)]


def _asked_players(copy: PoolCopy) -> list[int]:
    wanted = set(copy.wanted)
    return sorted(key for key, events in copy.events_of.items() if not wanted.isdisjoint(events))


def no_person(copy: PoolCopy) -> Iterator[Finding]:
    """Those with no federation's id who are named as a bye, a club, a placeholder or a number."""
    clubs = {name_key(club) for club in {one.club for one in copy.people.values()} if club}
    for player in _asked_players(copy):
        person = copy.person(player)
        if person.ids or person.erased or not (what := _taken_for(person.name, clubs)):
            continue
        others = _names_beside(copy, player)
        could_be_nickname = what.code != "named-bye" and any(map(str.isalnum, person.name))
        if could_be_nickname and _are_nicknames(others):
            continue
        if what.code == "named-club" and _are_clubs(others, clubs):
            continue
        records = _records_of(copy, player)
        games = [g for g in records if isinstance(g, Game) and g.status not in (BYE, SET_ASIDE)]
        if games:
            text = what.within(
                '"{name}" (p{player}), with {games}, {message}.',
                name=person.name,
                player=player,
                games=counted(len(games), "game"),
            )
            ids = list(map(id_of, games))
            doubt = finding(
                "not-a-player",
                text,
                [f"p{player}"],
                repair=[step("void", *ids)],
                sources=map(source_of, games[:3]),
            )
            yield copy.setting_aside(doubt, games)
            del copy.events_of[player]


def _names_beside(copy: PoolCopy, player: int) -> list[str]:
    """The others in a player's events."""
    events = copy.events_with(player)
    return [copy.name(key) for key in set().union(*map(copy.players, events)) - {player}]


def _are_clubs(names: Collection[str], clubs: Collection[str]) -> bool:
    """Whether clubs are who plays here, as in a league of teams."""
    return 2 * sum(bool(_taken_for(name, clubs)) for name in names) > len(names)


def _are_nicknames(names: Collection[str]) -> bool:
    """Whether people here go by nicknames, of which "19" is as good as any."""
    return sum(bool(_NICKNAME.fullmatch(name[:50])) for name in names) > max(1, len(names) / 5)


def _taken_for(name: str, clubs: Collection[str]) -> Message | None:
    words = normalize(name)
    if is_bye(re.sub(r"[\W\d]+$", "", name)):
        return Message("named-bye", "is a bye")
    if not words or _PLACEHOLDER.fullmatch(words):
        return Message("named-placeholder", "is a placeholder")
    if not any(map(str.isalpha, words)):
        return Message("named-number", "is a number")
    is_club = name_key(name) in clubs or _CLUB.search(words)
    return Message("named-club", "is a club") if is_club else None


def figures_in_name(copy: PoolCopy) -> Iterator[Finding]:
    """Names that took in the rating, title or number from the cells beside them."""
    known: dict[str, int] = {}
    for player in _asked_players(copy):
        person = copy.person(player)
        if person.ids or (name := without_figures(person.name)) == person.name:
            continue
        known = known or {name_key(one.name): key for key, one in copy.people.items()}
        keep = copy.root(known.setdefault(name_key(name), player))
        if keep != player and copy.shown_to_be_two(player, keep):
            continue  # the figures tell two namesakes apart
        text = Message(
            "figures-in-name",
            '"{written}" (p{player}) is {name}, with figures that are no part of a name.',
            written=person.name,
            player=player,
            name=name,
        )
        own, sources = f"p{player}", map(source_of, _records_of(copy, player)[:1])
        repair = step("rename", own, name) if keep == player else _merge(player, keep)
        yield finding("misread-name", text, [own], repair=[repair], sources=sources)
        if keep != player:
            copy.merge(player, keep)


def same_person(copy: PoolCopy) -> Iterator[Finding]:
    """Pairs whose names are alike, and whom neither ids nor games show to be two people."""
    names = {key: one.name for key, one in copy.people.items() if key not in copy.merged}
    pairs = [
        (one, two, why)
        for one, two, why in alike_pairs(names, set(_asked_players(copy)))
        if not ids_differ(copy.person(one), copy.person(two))
        and all(key in copy.events_of or first_months(copy.view, key) for key in (one, two))
        and not _alike_by_chance(copy, one, two)
        and not copy.shown_to_be_two(one, two)
    ]
    rivals = Counter(key for one, two, _ in pairs for key in (one, two))
    for one, two, why in pairs:
        duplicate, keep = sorted((one, two), key=lambda key: _worth(copy, key))
        text = Message(
            "same-person",
            "{duplicate} and {keep} may be one person ({why}).",
            duplicate=str(copy.person(duplicate)),
            keep=str(copy.person(keep)),
            why=why,
        )
        sure = rivals[duplicate] == 1 and _only_spelling_left(copy, duplicate, keep)
        yield finding(
            "same-person",
            text,
            [f"p{duplicate}", f"p{keep}"],
            repair=[_merge(duplicate, keep)] if sure else [],
            sources=map(source_of, _records_of(copy, duplicate)[:1]),
        )
        if sure:
            copy.merged[duplicate] = keep


def _alike_by_chance(copy: PoolCopy, one: int, two: int) -> bool:
    """Among thousands, strangers choose alike nicknames. One person's two spellings share a foe."""
    if len(copy.people) < _CROWD or all(re.search("[ ,]", copy.name(key)) for key in (one, two)):
        return False
    ours, theirs = _met_by(copy, one), _met_by(copy, two)
    return bool(ours and theirs) and not ours & theirs - {NOBODY}


def _met_by(copy: PoolCopy, player: int) -> set[int]:
    """Everyone in a player's games and rows, the player too."""
    met: set[int] = set()
    for event in copy.events_with(player):
        seated: Iterable[Sequence[int]] = (row.players for row in event.rows)
        if event.games:
            games = copy.columns(event)
            seated = zip(games.player1, games.player2, strict=True)
        met.update(*(keys for keys in seated if player in keys))
    return met


def _only_spelling_left(copy: PoolCopy, duplicate: int, keep: int) -> bool:
    """Whether nothing tells the duplicate from the others who are to be merged into `keep`."""
    others = [key for key, into in copy.merged.items() if into == keep and key in copy.events_of]
    return not any(copy.shown_to_be_two(duplicate, other) for other in others)


def _merge(duplicate: int, keep: int) -> str:
    return step("merge", f"p{duplicate}", f"p{keep}")


def _worth(copy: PoolCopy, player: int) -> tuple[bool, bool, int, int]:
    """The spelling to keep has an id, has no initials, and is in more events."""
    person = copy.person(player)
    spelt_out = all(len(word) > 1 for word in normalize(person.name).split())
    return bool(person.ids), spelt_out, len(copy.events_of.get(player, ())), -player
