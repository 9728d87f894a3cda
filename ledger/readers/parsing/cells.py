"""The text of one cell: cleaning it, comparing it, and saying that it is bad."""

import re
import unicodedata
from collections.abc import Callable
from typing import TypeVar

from ledger.readers.records import Problem
from projections.core.messages import as_message

K = TypeVar("K")
V = TypeVar("V")

_REMEMBERED = 200_000  # a column that seldom repeats must not be held twice
_FORMULA_GUARDS = ("'=", "'+", "'-", "'@")
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u200e\u200f\ufeff]")
_UNDECOMPOSED = str.maketrans({"ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "º": "", "°": ""})


class BadCell(Exception):
    """A value that spoils its row. The message quotes it and says the way out."""

    def __init__(self, cause: str, message: str) -> None:
        super().__init__(message)
        self.cause = cause
        self.message = as_message(cause, message)

    def at(self, line: int) -> Problem:
        return Problem(line, self.cause, self.message)


class Memo(dict[K, V]):
    """`memo[key]` works a value out once. Rows that repeat a cell then share one object."""

    def __init__(self, work: Callable[[K], V]) -> None:
        super().__init__()
        self._work = work

    def __missing__(self, key: K) -> V:
        if len(self) >= _REMEMBERED:
            self.clear()
        value = self[key] = self._work(key)
        return value


def clean(cell: str) -> str:
    """Without the padding, or the apostrophe that stops a spreadsheet from running a formula."""
    if not cell.isprintable():
        cell = _INVISIBLE.sub("", cell)
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", cell)
    cell = cell.strip()
    return cell[1:] if cell.startswith(_FORMULA_GUARDS) else cell


def normalize_word(text: str) -> str:
    """What is left to compare without case, accents, spacing and punctuation: "Bílý 1" is bily1."""
    plain = text.casefold()
    if not plain.isascii():
        plain = unicodedata.normalize("NFKD", plain.translate(_UNDECOMPOSED))
    return "".join(filter(str.isalnum, plain)) or text.strip()


def quoted(text: str) -> str:
    """A value as a message shows it: on one line, and not too long."""
    shown = "".join(letter if letter.isprintable() else " " for letter in text[:60])
    return f'"{shown}…"' if len(text) > 60 else f'"{shown}"'
