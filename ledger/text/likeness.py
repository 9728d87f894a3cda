"""Which names may be one person's. Nothing here decides that they are."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache
from itertools import combinations

from ledger.text.names import name_key
from projections.core.messages import fragment

_PLAIN = str.maketrans(
    {"ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "\u0131": "i"}
)
_WORD = re.compile(r"[^\W_]+")
_TYPO_LENGTH = 8
"""Shorter names, nicknames above all, differ by one letter without being one person's."""
_NAMES_KEPT = 1 << 14
_CROWD = 12
"""A key that more people share than this says nothing of any two of them."""


@lru_cache(_NAMES_KEPT)
def normalize(name: str) -> str:
    """Reduce a name to its words, without case, accents or punctuation."""
    key = name_key(name)
    if not key.isascii():
        decomposed = unicodedata.normalize("NFKD", key.translate(_PLAIN))
        key = "".join(c for c in decomposed if not unicodedata.combining(c))
    return " ".join(_WORD.findall(key))


def why_alike(first: str, second: str) -> str | None:
    """Why two names may be one person's, in a few words; None if nothing suggests it."""
    from rapidfuzz.distance import OSA  # slow to load, and few commands compare names

    one, two = normalize(first), normalize(second)
    if not one or not two:
        return None
    if one.replace(" ", "") == two.replace(" ", ""):
        return fragment("accents or punctuation")
    words, others = one.split(), two.split()
    if sorted(words) == sorted(others):
        return fragment("order of names")
    if re.findall(r"\d+", one) != re.findall(r"\d+", two):
        return None
    if min(len(words), len(others)) > 1:
        if _shortened(words, others) or _shortened(others, words):
            return fragment("initials or a shortened name")
        if any(len(word) == 1 for word in words + others):
            return None  # "J. Novák" and "P. Novák" are one letter apart too
    if min(len(one), len(two)) >= _TYPO_LENGTH and OSA.distance(one, two, score_cutoff=1) <= 1:
        return fragment("one letter")
    return None


def _shortened(short: list[str], full: list[str]) -> bool:
    """Each word of the one starts a word of the other, and some whole word is in both."""
    left = list(full)
    for word in sorted(short, key=len, reverse=True):
        match = word if word in left else next((w for w in left if w.startswith(word)), None)
        if match is None:
            return False
        left.remove(match)
    return any(len(word) > 1 and word in full for word in short)


def related(first: str, second: str) -> bool:
    """A looser test, for two names that share an id: could one be a spelling of the other?"""
    from rapidfuzz.distance import OSA

    one, two = normalize(first), normalize(second)
    if not one or not two or why_alike(first, second):
        return True
    words, others = set(one.split()), set(two.split())
    return words <= others or others <= words or OSA.normalized_similarity(one, two) >= 0.75


def _keys(name: str) -> Iterator[str]:
    """Keys of which alike names share one, so that everybody need not be compared with all."""
    text = normalize(name)
    words = text.split()
    yield text.replace(" ", "")
    if len(words) > 1:
        yield " ".join(sorted(words))
        yield f"{words[0][0]}.{words[-1]}"
        yield f"{words[-1][0]}.{words[0]}"
    if len(text) >= _TYPO_LENGTH:
        yield text
        yield from (text[:i] + text[i + 1 :] for i, c in enumerate(text) if not c.isdigit())


def alike_pairs(
    names: Mapping[int, str], involving: Collection[int] | None = None
) -> list[tuple[int, int, str]]:
    """Pairs of players whose names are alike, and why."""
    first: dict[int, int] = {}
    shared: dict[int, set[int]] = defaultdict(set)
    for player, name in names.items():
        for key in map(hash, _keys(name[:100])):
            if (earlier := first.setdefault(key, player)) != player:
                shared[key].update((earlier, player))
    pairs = {
        pair
        for players in shared.values()
        if len(players) <= _CROWD
        for pair in combinations(sorted(players), 2)
        if involving is None or pair[0] in involving or pair[1] in involving
    }
    reasons = ((one, two, why_alike(names[one], names[two])) for one, two in sorted(pairs))
    return [(one, two, why) for one, two, why in reasons if why]
