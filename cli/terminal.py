"""Writing to a terminal, whatever it can show and whatever the text holds."""

import codecs
import io
import re
import sys
import time
import unicodedata
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_SUBSTITUTES = {
    **{"→": "->", "−": "-", "–": "-", "—": "-", "×": "x", "½": "1/2", "…": "...", "√": "sqrt"},
    **{"≥": ">=", "≤": "<=", "▲": "^", "▼": "v", "•": "*", "│": "|", "§": "S", "·": "."},
    **{"ø": "o", "Ø": "O", "æ": "ae", "Æ": "AE", "ł": "l", "ß": "ss", "œ": "oe"},
}
_PATIENCE = 0.7
"""Seconds of work before a progress bar is worth its flicker."""


def _substitute(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    letters = [
        _SUBSTITUTES.get(letter) or unicodedata.normalize("NFKD", letter)[0]
        for letter in error.object[error.start : error.end]
    ]
    return "".join(letter if letter.isascii() else "?" for letter in letters), error.end


def prepare() -> None:
    codecs.register_error("substitute", _substitute)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="substitute")


def out(text: str = "") -> None:
    """For people. A file's text cannot move the cursor or retitle the window."""
    end_progress()
    sys.stdout.write(_CONTROLS.sub("?", text) + "\n")


def err(text: str) -> None:
    end_progress()
    sys.stdout.flush()
    sys.stderr.write(_CONTROLS.sub("?", text) + "\n")


def data(text: str) -> None:
    """For programs: UTF-8, whatever the terminal is."""
    end_progress()
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8", errors="replace", newline="")
    sys.stdout.write(text)


class _Bar:
    shown: "Progress | None" = None
    began = 0.0


def progress(task: str, done: int, total: int) -> None:
    if not sys.stderr.isatty():
        return
    if _Bar.shown is None:
        _Bar.began = _Bar.began or time.monotonic()
        if total and time.monotonic() - _Bar.began < _PATIENCE:
            return
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

        columns = (TextColumn("{task.description}", markup=False), BarColumn(), TimeElapsedColumn())
        _Bar.shown = Progress(*columns, console=Console(stderr=True), transient=True)
        _Bar.shown.add_task("", total=None)
        _Bar.shown.start()
    current = _Bar.shown.tasks[0]
    current.description, current.completed = _CONTROLS.sub("?", task), done
    current.total = total or None


def end_progress() -> None:
    if _Bar.shown is not None:
        _Bar.shown.stop()
    _Bar.shown, _Bar.began = None, 0.0
