"""Rule parameters: dated data that cite their clause, and the ways to read their values."""

import difflib
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import NamedTuple

from projections.core.exact import number, plain

Check = Callable[[str], str]
"""Gives a value in its one stored spelling, or raises ValueError("must be …")."""

_YES = {"yes", "y", "true", "1", "x", "ano", "oui", "vrai", "ja", "sann", "pravda"}
_NO = {"no", "n", "false", "0", "ne", "non", "faux", "nei", "usann", "nepravda"}


class Parameter(NamedTuple):
    key: str
    default: str
    clause: str
    meaning: str
    check: Check


def decimal(low: Fraction | int, high: Fraction | int, places: int = 6) -> Check:
    """A number within bounds, with at most so many decimals."""
    kind = f"a number with at most {places} decimals" if places else "a whole number"
    complaint = f"must be {kind} from {plain(low)} to {plain(high)}"

    def check(text: str) -> str:
        try:
            value = number(text)
        except ValueError:
            raise ValueError(complaint) from None
        if not low <= value <= high or (value * 10**places).denominator != 1:
            raise ValueError(complaint)
        return plain(value, places)

    return check


def whole(low: int, high: int) -> Check:
    return decimal(low, high, places=0)


def choice(*words: str) -> Check:
    def check(text: str) -> str:
        for word in words:
            if word.casefold() == text.strip().casefold():
                return word
        raise ValueError("must be one of " + ", ".join(words))

    return check


def yes_no(text: str) -> str:
    """ "yes" or "no", from any of the regulations' languages."""
    word = text.strip().casefold()
    if word not in _YES and word not in _NO:
        raise ValueError("must be yes or no")
    return "yes" if word in _YES else "no"


def true_false(text: str) -> str:
    """A switch among the rules."""
    try:
        return "true" if yes_no(text) == "yes" else "false"
    except ValueError:
        raise ValueError("must be true or false") from None


def or_none(inner: Check) -> Check:
    def check(text: str) -> str:
        if text.strip().casefold() in ("", "none"):
            return "none"
        try:
            return inner(text)
        except ValueError as error:
            raise ValueError(f"{error}, or none") from None

    return check


def suggest(word: str, known: Iterable[str]) -> str:
    """The nearest known names as a sentence with a leading space, or "" when none is near."""
    by_folded = {name.casefold(): name for name in known}
    near = difflib.get_close_matches(word.casefold()[:100], by_folded, n=3, cutoff=0.55)
    return f" Did you mean {' or '.join(by_folded[name] for name in near)}?" if near else ""
