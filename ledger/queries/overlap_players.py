"""Which player of one list of games is which player of another: by name, then by games."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ledger.text.likeness import normalize, why_alike
from projections.core.history import NOBODY, RATEABLE, UNRATED, Game

Namer = Callable[[int], str]

NUMBERED = re.compile(r"(?<=.{16}) \([0-9]+\)$")
"""How a reader tells apart two people whose names a page has cut to the same."""
_SHORTEST_CUT = 6
"""Letters. No program cuts a name to fewer."""
_SURE_CUT = 12
"""A name that was cut after so many letters is hardly anyone else's."""
_MOST = 0.75
_PLAYED = (*RATEABLE, UNRATED)
_NAMES_KEPT = 1 << 14


def was_played(game: Game) -> bool:
    return game.status in _PLAYED


def seats(games: Iterable[Game]) -> set[tuple[int, int]]:
    """Each round and player of these games."""
    return {(game.round, key) for game in games for key in (game.player1, game.player2) if key}


@lru_cache(_NAMES_KEPT)
def _letters(name: str) -> str:
    """A name's letters and digits, in the order in which they are written."""
    return normalize(name.replace(",", " ")).replace(" ", "")


def is_cut(short: str, full: str) -> bool:
    """Whether one name is the other with its end cut off."""
    start, whole = _letters(NUMBERED.sub("", short)), _letters(full)
    if not (_SHORTEST_CUT <= len(start) < len(whole) and whole.startswith(start)):
        return False
    return not (start[-1].isdigit() and whole[len(start)].isdigit())  # "Guest 1", "Guest 12"


def is_shortened(short: str, full: str) -> bool:
    """Whether one name is the other cut off, or only some of its words, as a first name is."""
    if NUMBERED.search(full):
        return False
    some, all_ = (set(normalize(name).split()) for name in (NUMBERED.sub("", short), full))
    fewer = bool(some) and some < all_ and all(map(str.isalpha, all_))
    return fewer or is_cut(short, full) or (some == all_ and bool(NUMBERED.search(short)))


def names_the_same(one: str, other: str) -> bool:
    """Whether two names differ only by accents, order, or a cut that leaves much of them."""
    short, full = sorted((one, other), key=len)
    same_words = sorted(normalize(short).split()) == sorted(normalize(full).split())
    return same_words or (len(short) >= _SURE_CUT and is_cut(short, full))


@lru_cache(_NAMES_KEPT)
def names_alike(one: str, other: str) -> bool:
    cut = is_cut(one, other) or is_cut(other, one)
    return bool(why_alike(one, other)) or cut or is_shortened(*sorted((one, other), key=len))


class _Outing(NamedTuple):
    """A played game, as one of its players saw it."""

    opponent: int
    round: int
    scores: tuple[str, str]
    marks: bool  # it has a round or details, and so is not easily taken for another game


def _outings(games: Sequence[Game]) -> dict[int, list[_Outing]]:
    found: dict[int, list[_Outing]] = defaultdict(list)
    for game in games:
        if was_played(game):
            marks = bool(game.round) or any(game.details)
            one, two = game.player1, game.player2
            found[one].append(_Outing(two, game.round, (game.score1, game.score2), marks))
            found[two].append(_Outing(one, game.round, (game.score2, game.score1), marks))
    return found


def _people(games: Sequence[Game]) -> set[int]:
    return {key for game in games for key in (game.player1, game.player2)} - {NOBODY}


def line_up(ours: Sequence[Game], theirs: Sequence[Game], name: Namer) -> dict[int, int]:
    """For players who are only in our games, the one who stands for them in theirs."""
    mine, others = _people(ours), _people(theirs)
    if mine <= others or others <= mine:
        return {}
    alike = set(_alike_names(mine - others, others - mine, name))
    lined = {key: key for key in mine & others} | _unrivalled(dict.fromkeys(alike, 1))
    our_outings, their_outings = _outings(ours), _outings(theirs)
    while found := _unrivalled(_votes(our_outings, their_outings, lined, alike)):
        lined |= found
    return {key: other for key, other in lined.items() if key != other}


@lru_cache(_NAMES_KEPT)
def name_marks(name: str) -> frozenset[str]:
    """A name's words, start and end. Alike names share one of them."""
    letters = _letters(name)
    return frozenset((*normalize(name).split(), letters[:4], letters[-4:]))


def _alike_names(
    ours: Collection[int], theirs: Collection[int], name: Namer
) -> Iterator[tuple[int, int]]:
    index = defaultdict(list)
    for other in theirs:
        for mark in name_marks(name(other)):
            index[mark].append(other)
    for key in ours:
        for other in {other for mark in name_marks(name(key)) for other in index.get(mark, ())}:
            if names_alike(name(key), name(other)):
                yield key, other


def _unrivalled(scores: dict[tuple[int, int], int]) -> dict[int, int]:
    """The pairs that score higher than every other pair of either of their two players."""
    of_ours, of_theirs = defaultdict(list), defaultdict(list)
    for (key, other), score in scores.items():
        of_ours[key].append(score)
        of_theirs[other].append(score)
    return {
        key: other
        for (key, other), score in scores.items()
        if sum(rival >= score for rival in (*of_ours[key], *of_theirs[other])) == 2
    }


def _votes(
    ours: dict[int, list[_Outing]],
    theirs: dict[int, list[_Outing]],
    lined: dict[int, int],
    alike: Collection[tuple[int, int]],
) -> dict[tuple[int, int], int]:
    """For two players not yet lined up, in how many games they could stand for each other."""
    taken = set(lined.values())
    their_rounds = {outing.round for outings in theirs.values() for outing in outings}
    scores = {}
    for key in ours.keys() - lined.keys():
        telling = [
            outing
            for outing in ours[key]
            if outing.opponent in lined
            and (not outing.round or not their_rounds.isdisjoint((0, outing.round)))
        ]
        votes = Counter(
            other
            for outing in telling
            for other in {
                met.opponent
                for met in theirs.get(lined[outing.opponent], ())
                if met.opponent not in taken
                and met.scores[::-1] == outing.scores
                and (met.round == outing.round or not met.round or not outing.round)
            }
        )
        needed = max(2 if all(outing.marks for outing in telling) else 3, _MOST * len(telling))
        for other, count in votes.items():
            if (key, other) in alike or count >= needed:
                scores[key, other] = count + ((key, other) in alike)
    return scores
