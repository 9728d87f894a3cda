"""Take a player's name out of a cell that also holds a number, title, rating, club or mark."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from ledger.readers.chess.rows import TITLES
from ledger.readers.parsing.cells import normalize_word

VEGA_NAME_LENGTH = 20

_FOOTNOTE = re.compile(r"^\*+ ?| ?\*+\)?$")
_WITHDRAWN = re.compile(r" ?\(W\)$")
_NUMBER_FIRST = re.compile(r"[0-9]{1,4}[.)]? (?=\D)")
_RATING_LAST = re.compile(r"(.*?\D)(?: ?[(\[] ?([0-9]{1,4}) ?[)\]]| ([0-9]{3,4}|0))")
_BRACKETS = re.compile(r"(.*\S) ?\(([^()]*)\)")
_PART_OF_NAME = re.compile(r"jr|sr|jun|sen|junior|senior|ml|st|i+|[0-9]+")
_MARKS = ("w", "g", "ohne", "gast", "guest", "host")  # withdrawn, guest, no club
BIRTH_YEARS = range(1930, 2031)
_LONGEST = 200


class NameCell(NamedTuple):
    name: str
    club: str = ""
    rating: str = ""


def read_names(cells: Iterable[str], *, clubs: bool) -> dict[str, NameCell]:
    """Take apart all the name cells of a table, since only together they show what is a name.

    A number is taken off where most cells have one. With `clubs`, words in brackets are a club.
    Whatever tells two players apart stays in their names.
    """
    texts = {cell: _FOOTNOTE.sub("", cell[:_LONGEST]) for cell in cells}
    half = len(texts) / 2
    if sum(1 for text in texts.values() if _NUMBER_FIRST.match(text)) > half:
        texts = {cell: _without_number(text) for cell, text in texts.items()}
    rated = {cell: match for cell, text in texts.items() if (match := _RATING_LAST.fullmatch(text))}
    ratings = {cell: match[2] or match[3] for cell, match in rated.items()}
    numbers = [int(rating) for rating in ratings.values()]
    if sum(number >= 500 for number in numbers) <= half or set(numbers) <= set(BIRTH_YEARS):
        ratings = {}
    found = {}
    for cell, text in texts.items():
        name, club = _name_and_club(rated[cell][1] if cell in ratings else text, clubs=clubs)
        found[cell] = NameCell(name, club, ratings.get(cell, ""))
    bearers = Counter(name for name, _ in {(found[cell].name, texts[cell]) for cell in texts})
    return {
        cell: each if bearers[each.name] == 1 else NameCell(_WITHDRAWN.sub("", texts[cell]))
        for cell, each in found.items()
    }


def may_be_cut(cells: Iterable[str]) -> bool:
    """Whether a page of Vega's is one of those that cut long names."""
    return max(map(len, cells), default=0) in range(VEGA_NAME_LENGTH - 1, VEGA_NAME_LENGTH + 1)


def tell_apart(names: dict[int, str]) -> dict[int, str]:
    """Add the players' numbers to names that cutting has made equal."""
    bearers = Counter(names.values())
    return {n: f"{name} ({n})" if bearers[name] > 1 and name else name for n, name in names.items()}


def _without_number(text: str) -> str:
    number = _NUMBER_FIRST.match(text)
    return text[number.end() :] if number else text


def _name_and_club(text: str, *, clubs: bool) -> tuple[str, str]:
    name, club = _WITHDRAWN.sub("", text.strip()), ""
    match = _BRACKETS.fullmatch(name) if clubs else None
    if match and not _PART_OF_NAME.fullmatch(normalize_word(match[2])):
        name, club = match[1], "" if normalize_word(match[2]) in _MARKS else match[2]
    before, _, after = name.rpartition(",")
    if before and (after.strip() in TITLES or not after):
        name = before
    before, _, after = name.partition(" ")
    return after if after and before in TITLES else name, club
