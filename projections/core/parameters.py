"""Rule parameters: dated data that cite their clause, and the ways to read their values."""

import datetime
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from projections.core.exact import number, plain
from projections.core.messages import did_you_mean, fragment, reason_of

Check = Callable[[str], str]
"""Gives a value in its one stored spelling, or raises ValueError("must be …")."""

_YES = {"yes", "y", "true", "1", "x", "ano", "oui", "vrai", "ja", "sann", "pravda"}
_NO = {"no", "n", "false", "0", "ne", "non", "faux", "nei", "usann", "nepravda"}


class Parameter(NamedTuple):
    """One value of the rules that an officer can set."""

    key: str
    default: str
    clause: str
    meaning: str
    check: Check


def decimal(low: Fraction | int, high: Fraction | int, places: int = 6) -> Check:
    """Return the check of a number within bounds, with at most so many decimals."""
    template = (
        "must be a number with at most {places} decimals from {low} to {high}"
        if places
        else "must be a whole number from {low} to {high}"
    )
    complaint = fragment(template, places=places, low=plain(low), high=plain(high))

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
    """Return the check of a whole number within bounds."""
    return decimal(low, high, places=0)


def rounded(low: Fraction | int, high: Fraction | int, places: int) -> Check:
    """Return the check of a number within bounds, which rounds it to so many decimals."""
    within = decimal(low, high, places)

    def check(text: str) -> str:
        with suppress(ValueError):
            text = plain(number(text), places)
        return within(text)

    return check


def iso_date(text: str) -> str:
    """Return a day, which must be written as 2024-03-31."""
    try:
        return str(datetime.date.fromisoformat(text.strip()))
    except ValueError:
        raise ValueError(fragment("must be a date such as 2024-03-31")) from None


@dataclass(frozen=True)
class Choice:
    """The check of one of some words, in any case. A form can offer them."""

    words: tuple[str, ...]
    synonyms: Mapping[str, str] = field(default_factory=dict, hash=False)  # in lower case

    def __call__(self, text: str) -> str:
        given = text.strip().casefold()
        for word in self.words:
            if word.casefold() == self.synonyms.get(given, given):
                return word
        raise ValueError(fragment("must be one of {words}", words=", ".join(self.words)))


def choice(*words: str) -> Check:
    """Return the check of one of these words, in any case."""
    return Choice(words)


def yes_no(text: str) -> str:
    """Return "yes" or "no", from any of the regulations' languages."""
    word = text.strip().casefold()
    if word not in _YES and word not in _NO:
        raise ValueError(fragment("must be yes or no"))
    return "yes" if word in _YES else "no"


def true_false(text: str) -> str:
    """Return "true" or "false": the check of a parameter that is a switch."""
    try:
        return "true" if yes_no(text) == "yes" else "false"
    except ValueError:
        raise ValueError(fragment("must be true or false")) from None


def or_none(inner: Check) -> Check:
    """Return a check that also takes "none"."""

    def check(text: str) -> str:
        if text.strip().casefold() in ("", "none"):
            return "none"
        try:
            return inner(text)
        except ValueError as error:
            raise ValueError(fragment("{must}, or none", must=reason_of(error))) from None

    return check


def suggest(word: str, known: Iterable[str], likeness: int = 55) -> str:
    """Return the nearest known names as a sentence with a leading space, or "" if none is near.

    `likeness` is how alike they must be, in per cent.
    """
    from rapidfuzz import fuzz, process  # slow to import, and only a refusal needs it

    names = sorted(set(known))
    near = process.extract(
        word[:100], names, scorer=fuzz.ratio, processor=str.casefold, limit=3, score_cutoff=likeness
    )
    return did_you_mean([name for name, _, _ in near])
