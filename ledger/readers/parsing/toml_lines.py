"""Read TOML with line numbers. `tomllib` reads the values but keeps no positions."""

import re
import tomllib
from decimal import Decimal
from functools import lru_cache
from typing import Any

from ledger.readers.records import Unreadable
from projections.core.messages import Message, fragment

Path = tuple[str | int, ...]

_TOKEN = re.compile(
    r'''"""(?:[^"\\]|\\.|"(?!""))*+"{3,5}|"(?:[^"\\]|\\.)*+"'''
    r"""|'''.*?'{3,5}|'[^']*'"""
    r"""|\#[^\n]*|[\n\[\]{}=,]|[^\s\[\]{}=,\#"']+""",
    re.DOTALL,
)
_POSITION = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)$")


def load(text: str) -> tuple[dict[str, Any], dict[Path, int]]:
    """Return the document, and the line of each table, key and item. Raises Unreadable."""
    try:
        return tomllib.loads(text, parse_float=Decimal), _LineFinder(text).found
    except RecursionError:
        message = Message("toml-depth", "brackets are nested too deeply: check that each is closed")
        raise Unreadable(message) from None
    except ValueError as error:
        position = _POSITION.search(str(error))
        lines = text.rstrip("\n").split("\n")
        line = min(int(position[1] or len(lines)), len(lines)) if position else 0
        cause = _POSITION.sub("", str(error))[:200]
        message = Message(
            "not-toml",
            "this is not TOML ({reason}): {way_out}",
            reason=cause,
            way_out=_advice(cause, lines[line - 1]),
        )
        raise Unreadable(message, line) from None


def _advice(cause: str, line: str) -> str:
    if re.search("[“”„«»‘’]", line):
        return fragment('use straight quotes ("), not the curly ones of a word processor')
    if "\N{NO-BREAK SPACE}" in line:
        return fragment("the line has a no-break space: type it again with plain spaces")
    if line.startswith("```"):
        return fragment("remove the lines of ``` that were copied with it")
    if "overwrite" in cause or "twice" in cause or "Duplicate" in cause:
        return fragment("give each key once, and start each new event, entry or match with [[…]]")
    if re.search(r"= *[0-9]+,[0-9]", line):
        return fragment("write decimals with a point")
    return fragment(
        'write text in "quotes", dates as 2024-03-31, and commas between the items of a list'
    )


@lru_cache(maxsize=256)
def _key(written: str) -> Path:
    parts: list[str] = []
    table: Any = tomllib.loads(f"{written} = 0")
    while table:
        [(part, table)] = table.items()
        parts.append(part)
    return tuple(parts)


class _LineFinder:
    """Finds the line of everything in a document that `tomllib` has accepted."""

    def __init__(self, text: str) -> None:
        self.found: dict[Path, int] = {}
        self._repeats: dict[Path, int] = {}
        self._tokens: list[tuple[str, int]] = []
        line = 1
        for token in _TOKEN.findall(text + "\n"):
            if token[0] != "#":
                self._tokens.append((token, line))
            line += token.count("\n")
        self._tokens.reverse()
        table: Path = ()
        while self._next_after("\n"):
            if self._tokens[-1][0] == "[":
                table = self._header()
            else:
                self._pair(table)

    def _next_after(self, *skipped: str) -> str:
        while self._tokens and self._tokens[-1][0] in skipped:
            self._tokens.pop()
        return self._tokens[-1][0] if self._tokens else ""

    def _until(self, *ends: str) -> str:
        taken = []
        while self._tokens[-1][0] not in ends:
            taken.append(self._tokens.pop()[0])
        return " ".join(taken)

    def _header(self) -> Path:
        line = self._tokens.pop()[1]
        repeated = self._tokens[-1][0] == "["
        self._next_after("[")
        parts, path = _key(self._until("]")), Path()
        for index, part in enumerate(parts, 1):
            path += (part,)
            self.found.setdefault(path, line)
            if repeated and index == len(parts):
                self._repeats[path] = self._repeats.get(path, -1) + 1
            if path in self._repeats:
                path += (self._repeats[path],)
                self.found.setdefault(path, line)
        self._next_after("]")
        return path

    def _pair(self, path: Path) -> None:
        line = self._tokens[-1][1]
        for part in _key(self._until("=")):
            path += (part,)
            self.found.setdefault(path, line)
        self._tokens.pop()
        self._value(path)

    def _value(self, path: Path) -> None:
        opening, line = self._tokens.pop()
        self.found.setdefault(path, line)
        if opening not in ("[", "{"):
            self._until("\n", ",", "]", "}")
            return
        index = 0
        while self._next_after("\n", ",") not in ("]", "}"):
            if opening == "[":
                self._value((*path, index))
            else:
                self._pair(path)
            index += 1
        self._tokens.pop()
