"""Ids, ratings, event names and bad rows, as every chess format needs them."""

import re
from pathlib import PurePosixPath

from ledger.readers.parsing import limits
from ledger.readers.parsing.people import read_id
from ledger.readers.records import Options, Problem, Reading
from ledger.readers.source import Source

SYSTEM = "5elo"
FIDE = "fide"
LOCAL = "local"

_MOST_PROBLEMS = 50_000
_SETTABLE = ("kind", "single_block", "minutes1", "minutes2")
_RATING = re.compile(r"0*([0-9]{1,4})(?:[.,]0)? ?[A-Z*]?")
_THOUSANDS = re.compile(r"(?<=^[1-3])[\s,.'](?=[0-9]{3}$)")
_NO_RATING = re.compile(r"[-–—?.*0 ]*|unr(ated|\.)?|none|n/?a|new", re.IGNORECASE)


def chess_id(text: str, issuer: str) -> str:
    """Return the id with its issuer; "" for a placeholder. Raises BadCell.

    Federations put their own numbers where FIDE's belong. Those too small to be FIDE's show it.
    """
    number = read_id(text)
    if not number or re.fullmatch("9{6,}", number):
        return ""
    if issuer == FIDE and not re.fullmatch("[0-9]{6,}", number):
        issuer = LOCAL
    return f"{issuer}:{number}" if issuer and ":" not in number else number


def outside_rating(text: str) -> str:
    """Return a rating, or "" for none. What is no rating stays, for the rules to refuse."""
    if _NO_RATING.fullmatch(text):
        return ""
    match = _RATING.fullmatch(_THOUSANDS.sub("", text))
    return match[1] if match else text


def details(rating1: str, rating2: str, options: Options) -> tuple[tuple[str, str], ...]:
    """Return a game's outside ratings, and what the officer sets for all games."""
    found = [("rating1", rating1), ("rating2", rating2)]
    found += [(field, options.fields.get(field, "")) for field in _SETTABLE]
    return tuple(pair for pair in found if pair[1])


def unnamed_event(source: Source) -> str:
    """Return the name of an event whose file gives none."""
    stem = PurePosixPath(source.name.removesuffix(".gz")).stem
    return source.options.fields.get("event") or stem or "Tournament"


def add_problem(reading: Reading, problem: Problem) -> None:
    """Report a bad row. Raises Unreadable for a file that consists of them."""
    if len(reading.problems) >= _MOST_PROBLEMS:
        way_out = "check that this is the right file"
        raise limits.exceeded(
            "the number of bad rows", f"{_MOST_PROBLEMS:,}", way_out, problem.line
        )
    reading.problems.append(problem)
