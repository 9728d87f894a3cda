"""Other forms of a name: without its special letters, and with the endings of Czech cases."""

import re
from functools import lru_cache

from ledger.text.names import tidy

_SPELT_OUT = str.maketrans({"å": "aa", "ø": "oe", "ö": "oe", "ä": "ae", "ü": "ue"})

_ENDINGS = (
    ("a", "y e u ou ovi"),  # Věra, Žáková, Svoboda
    ("ka", "ce"),
    ("ie", "ii"),
    ("y", "eho emu em ym"),  # Veselý
    ("i", "iho imu im"),  # Jiří
    ("(?<![aeiouy])", "a e u em ovi"),
)
"""What a word ends in, once it has lost its accents, and what takes the place of that."""


def spelt_out(text: str) -> str:
    """A text as it is typed without Nordic and German letters: "Kåre" is "kaare"."""
    return text if text.isascii() else tidy(text).lower().translate(_SPELT_OUT)


@lru_cache(maxsize=256)
def declined(word: str) -> frozenset[str]:
    """The Czech cases of a word in lower case and without accents."""
    stems = {word, re.sub("e(?=[klc]$)", "", word)}  # Pavel and Hájek lose their e
    return frozenset(
        stem[: found.start()] + ending
        for stem in stems
        for last, endings in _ENDINGS
        if (found := re.search(f"{last}$", stem))
        for ending in endings.split()
    )


def forms(word: str) -> frozenset[str]:
    """Those, and the genitive in -s."""
    return declined(word) | {f"{word}s"}
