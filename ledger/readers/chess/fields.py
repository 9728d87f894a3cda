"""Ids, ratings and event names, as every chess format needs them."""

import re
from pathlib import PurePosixPath

from ledger.readers.parsing.people import read_id
from ledger.readers.records import Options
from ledger.readers.source import Source

SYSTEM = "5elo"
FIDE = "fide"
LOCAL = "local"

_SETTABLE = ("kind", "single_block", "minutes1", "minutes2")
_RATING = re.compile(r"0*([0-9]{1,4})(?:[.,]0)? ?[A-Z*]?")
_THOUSANDS = re.compile(r"(?<=^[1-3])[\s,.'](?=[0-9]{3}$)")
_NO_RATING = re.compile(r"[-–—?.*0 ]*|unr(ated|\.)?|none|n/?a|new", re.IGNORECASE)


def chess_id(text: str, issuer: str) -> str:
    """The id with its issuer; "" for a placeholder. Raises BadCell.

    Federations put their own numbers where FIDE's belong. Those too small to be FIDE's show it.
    """
    number = read_id(text)
    if not number or re.fullmatch("9{6,}", number):
        return ""
    if issuer == FIDE and not re.fullmatch("[0-9]{6,}", number):
        issuer = LOCAL
    return f"{issuer}:{number}" if issuer and ":" not in number else number


def outside_rating(text: str) -> str:
    """ "" for the ways of writing none. What is no rating stays, for the rules to refuse."""
    if _NO_RATING.fullmatch(text):
        return ""
    match = _RATING.fullmatch(_THOUSANDS.sub("", text))
    return match[1] if match else text


def details(rating1: str, rating2: str, options: Options) -> tuple[tuple[str, str], ...]:
    """A game's outside ratings, and what the officer sets for all games."""
    found = [("rating1", rating1), ("rating2", rating2)]
    found += [(field, options.fields.get(field, "")) for field in _SETTABLE]
    return tuple(pair for pair in found if pair[1])


def unnamed_event(source: Source) -> str:
    """The name of an event whose file gives none."""
    stem = PurePosixPath(source.name.removesuffix(".gz")).stem
    return source.options.fields.get("event") or stem or "Tournament"
