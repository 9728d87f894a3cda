"""What the title of an event says."""

import re
from functools import lru_cache

from ledger.text.likeness import normalize

_SPEEDS = {
    "blitz": r"blitz\w*|\w+blitz|lightning|bleskov\w+|blesk|lyn|lynsjakk\w*|relampago",
    "rapid": r"rapid[euo]?|rapides|rapidplay|allegro|quickplay|hurtig|hurtigsjakk\w*"
    r"|schnellschach\w*",
    "classical": r"classical|classique|standardplay|longplay|langsjakk\w*|vazn\w+",
}
_SHORTEST = 8
"""Shorter titles differ by a letter without being one event's."""
_SERIAL = re.compile(r"\d+|\b(?:[a-z]|[ivx]+)\b")


@lru_cache(maxsize=1024)
def _words(title: str) -> str:
    return normalize(title.replace(",", " "))


def speed_of(title: str) -> str:
    """Return blitz, rapid or classical if a title names that speed and no other, or else ""."""
    words = _words(title)
    named = [speed for speed, pattern in _SPEEDS.items() if re.search(rf"\b(?:{pattern})\b", words)]
    return named[0] if len(named) == 1 else ""


def a_typo_apart(first: str, second: str) -> bool:
    """Whether two titles differ by a slip. "Group A" and "Group B", or two years, do not."""
    from rapidfuzz.distance import OSA  # slow to load, and few commands compare titles

    one, two = _words(first), _words(second)
    if one.replace(" ", "") == two.replace(" ", ""):
        return bool(one)
    if min(len(one), len(two)) < _SHORTEST or _SERIAL.findall(one) != _SERIAL.findall(two):
        return False
    return OSA.distance(one, two, score_cutoff=1) <= 1
