"""Clean the text of one cell, compare it, and say that it is bad."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TypeVar

from ledger.readers.parsing.workbook_process import UNCALCULATED
from ledger.readers.records import Problem
from projections.core.messages import Message, as_message

K = TypeVar("K")
V = TypeVar("V")

_REMEMBERED = 100_000  # a column that seldom repeats must not be held twice
_FORMULA_GUARDS = ("'=", "'+", "'-", "'@")
_INVISIBLE = re.compile(
    r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\ufeff]"
)
_UNDECOMPOSED = str.maketrans({"ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "º": "", "°": ""})
_LONGEST_HEADER = 100
_FORMULA_ERROR = re.compile(
    r"#(?:[A-ZÀ-Ž_/0.]{3,20}[!?]|N/A|NV|I/T|NENÍ_K_DISPOZICI|DĚLENÍ_NULOU|#{2,}"
    r"|GETTING_DATA)|(?:Err|Chyba|Feil|Fehler) ?:5\d\d"
)  # in any language; a row of # is a column too narrow for its value; Err:502 is LibreOffice's
_SIGNS_OF_FAULT = (re.compile(rb"#[^ 0-9]"), re.compile(rb":5\d\d"))  # and not "Cup #3"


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
    """Remove padding, and the apostrophe that stops a spreadsheet from running a formula."""
    if not cell.isprintable():
        cell = _INVISIBLE.sub("", cell)
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", cell)
    cell = cell.strip()
    return cell[1:] if cell.startswith(_FORMULA_GUARDS) else cell


def normalize_word(text: str) -> str:
    """Remove case, accents, spacing and punctuation, for comparing: "Bílý 1" is bily1."""
    plain = text.casefold()
    if not plain.isascii():
        plain = unicodedata.normalize("NFKD", plain.translate(_UNDECOMPOSED))
    return "".join(filter(str.isalnum, plain)) or text.strip()


def header_word(title: str) -> str:
    """Return a header as it is compared; "" for a cell that is too long to be one."""
    return _remembered_word(title) if len(title) < _LONGEST_HEADER else ""


_remembered_word = lru_cache(maxsize=16_384)(normalize_word)


def may_hold_formula_fault(data: bytes) -> bool:
    """Look quickly through many cells at once."""
    return any(sign.search(data) for sign in _SIGNS_OF_FAULT)


def formula_fault(column: str, text: str) -> Message | None:
    """Say what is wrong with a cell whose formula gave no value; None for any other cell."""
    if text == UNCALCULATED:
        return Message(
            "formula-not-calculated",
            "{column} is a formula that was never calculated: "
            "open the workbook in a spreadsheet, have it recalculate, and save it",
            column=column,
        )
    if _FORMULA_ERROR.fullmatch(text):
        return Message(
            "formula-error",
            "{column} {text} is not understood: it is a spreadsheet's error; mend the cell",
            column=column,
            text=quoted(text),
        )
    return None


def listed(titles: Sequence[str]) -> str:
    """Quote several values for a message."""
    return ", ".join(map(quoted, titles[:25])) + (", …" if len(titles) > 25 else "")


def quoted(text: str) -> str:
    """Return a value as a message shows it: on one line, and not too long."""
    shown = "".join(letter if letter.isprintable() else " " for letter in text[:60])
    return f'"{shown}…"' if len(text) > 60 else f'"{shown}"'
