"""Read a round, from its cell or from a line over its rows: "Round 2 on 2025/03/21"."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ledger.readers.parsing.dates import looks_like_date
from ledger.readers.records import GameRecord
from projections.competitions.stages import is_group_stage, is_play_off, knockout_order

_ROUND_WORD = r"(?:round|rd|ronde|ronda|runde|kolo|tour|journ[ée]e|match ?day)"
_ROUND = re.compile(
    rf"\b{_ROUND_WORD}\.? ?(?:n[o°º]\.? ?|#)?([0-9]{{1,3}})(?![0-9]|[./-][0-9])"
    rf"|^([0-9]{{1,3}})(?:\.|st|nd|rd|th|[eè]re|[eè]me|e)? ?{_ROUND_WORD}\b",
    re.IGNORECASE,
)
_ROUND_NUMBER = re.compile(r"[^\d/]{0,12}(\d{1,6})(?:[.,]\d+)?[^\d/]{0,12}")
"""3, "R3", "3. kolo", and PGN's "3.1" for round 3 on board 1."""
_DATE_LABEL = re.compile(r"(?:date|datum|dato|fecha)\W*", re.IGNORECASE)
_LONGEST = 120
_WORDS_OF_A_DATE = 5


class Section(NamedTuple):
    """What the headings so far say of the rows under them."""

    round: str = ""
    date: str = ""  # as written
    is_rounds_own: bool = False  # the date is of this round, and not of those after it


def round_number(text: str) -> int:
    """Return the round in a cell; 0 for a stage, or anything else."""
    number = _ROUND_NUMBER.fullmatch(text)
    is_named = is_stage(text) and (is_play_off(text) or is_group_stage(text))
    return int(number[1]) if number and not is_named else 0


def is_stage(text: str) -> bool:
    return sum(map(str.isalpha, text)) > 1 or knockout_order(text) is not None


def fill_rounds_down(games: list[GameRecord]) -> None:
    """Give a round that stands only in its first row, as a merged cell does in CSV, to the rest."""
    stated = [game.round for game in games if game.round]
    is_once_each = stated == sorted(set(stated)) and 2 * len(stated) <= len(games)
    if len(stated) > 1 and games[0].round and is_once_each:
        for at, game in enumerate(games):
            games[at] = game._replace(round=game.round or games[at - 1].round)


def under(cells: Sequence[str], before: Section) -> Section | None:
    """Return what holds under a row, or None if the row is no heading of a round or a day."""
    text = " ".join(filter(None, cells))
    if len(text) > _LONGEST:
        return None
    if round_ := _ROUND.search(text):
        number, date = round_[1] or round_[2], _date_in(text[round_.end() :])
        if date := date or _date_in(text[: round_.start()]):
            return Section(number, date, is_rounds_own=True)
        return Section(number, "" if before.is_rounds_own else before.date)
    label = _DATE_LABEL.match(text)
    date = text[label.end() :] if label else text
    return Section(before.round, date) if _is_date(date) else None


def _date_in(text: str) -> str:
    """Return the longest run of words that is a date."""
    words = text.split()
    runs = (
        " ".join(words[start : start + length]).strip("()[],:-–— ")
        for length in range(_WORDS_OF_A_DATE, 0, -1)
        for start in range(len(words) - length + 1)
    )
    return next(filter(_is_date, runs), "")


def _is_date(text: str) -> bool:
    return not text.isdecimal() and looks_like_date(text)
