"""Writing to a terminal, whatever it can show and whatever the text holds."""

import codecs
import errno
import io
import os
import re
import sys
import time
import unicodedata
from typing import TYPE_CHECKING, TextIO

if TYPE_CHECKING:
    from rich.progress import Progress

INTERRUPTED = "Interrupted. A write is stored whole or not at all: see `ratings log`."

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_SUBSTITUTES = {
    **{"→": "->", "−": "-", "–": "-", "—": "-", "×": "x", "½": "1/2", "…": "...", "√": "sqrt"},
    **{"≥": ">=", "≤": "<=", "▲": "^", "▼": "v", "•": "*", "│": "|", "§": "S", "·": "."},
    **{"ø": "o", "Ø": "O", "æ": "ae", "Æ": "AE", "ł": "l", "ß": "ss", "œ": "oe"},
    **{"Ł": "L", "Œ": "OE", "đ": "d", "Đ": "D", "ð": "d", "þ": "th", "⁄": "/", "÷": "/"},
    **{"‘": "'", "’": "'", "“": "'", "”": "'", "„": "'", "«": "'", "»": "'", "±": "+/-"},
}
_ASCII = "seven_bit"
_PATIENCE = 0.7
"""Seconds of work before a progress bar is worth its flicker."""


def _plain(letter: str) -> str:
    parts = (
        part for part in unicodedata.normalize("NFKD", letter) if not unicodedata.combining(part)
    )
    plain = "".join(_SUBSTITUTES.get(part, part) for part in parts)
    return _SUBSTITUTES.get(letter) or (plain if plain.isascii() else "?")


def _substitute(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return "".join(map(_plain, error.object[error.start : error.end])), error.end


def _ascii_renamed(name: str) -> codecs.CodecInfo | None:
    if name != _ASCII:
        return None
    plain = codecs.lookup("ascii")
    return codecs.CodecInfo(
        plain.encode,
        plain.decode,
        incrementalencoder=plain.incrementalencoder,
        incrementaldecoder=plain.incrementaldecoder,
        name=name,
    )


def prepare() -> None:
    codecs.register_error("substitute", _substitute)
    codecs.register(_ascii_renamed)
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # started with it closed
            setattr(sys, name, io.StringIO())
        elif isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            # Typer takes plain ASCII for a mistake, and would send its help as UTF-8.
            plain = codecs.lookup(stream.encoding).name == "ascii"
            stream.reconfigure(encoding=_ASCII if plain else None, errors="substitute")


class _Output:
    failure: OSError | None = None


def give_up(stream: TextIO, error: OSError) -> None:
    """Let the rest of a stream go nowhere. Python would try again on its way out, and complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    closed_pipe = error.errno in (errno.EPIPE, errno.EINVAL)  # the second is Windows's word
    if stream is sys.stdout and not closed_pipe:
        _Output.failure = error


def _write(stream: TextIO, text: str) -> None:
    """Output that has nowhere to go neither stops a command nor hides how it ended."""
    try:
        stream.write(text)
        stream.flush()
    except OSError as error:
        give_up(stream, error)


def finish() -> OSError | None:
    """Why the output is incomplete, unless that is because its reader had had enough."""
    _write(sys.stdout, "")
    _write(sys.stderr, "")
    return _Output.failure


def out(text: str = "") -> None:
    """For people. A file's text cannot move the cursor or retitle the window."""
    end_progress()
    _write(sys.stdout, _CONTROLS.sub("?", text) + "\n")


def err(text: str) -> None:
    end_progress()
    _write(sys.stderr, _CONTROLS.sub("?", text) + "\n")


def data(text: str) -> None:
    """For programs: UTF-8, whatever the terminal is."""
    end_progress()
    if sys.stdout.isatty():
        text = _CONTROLS.sub("?", text.replace("\r\n", "\n"))
    elif isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace", newline="")
    _write(sys.stdout, text)


def is_interactive() -> bool:
    """Whether a person is there to answer a question."""
    return bool(sys.stdin) and sys.stdin.isatty() and sys.stderr.isatty()


def confirm(question: str) -> bool:
    """Ask a person for yes or no. Anything but yes is no."""
    end_progress()
    _write(sys.stderr, f"{_CONTROLS.sub('?', question)} [y/N] ")
    return sys.stdin.readline().strip().casefold() in ("y", "yes")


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
