"""Dividing PGN text into games: tags, and as much of the moves as finds the closing result."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from ledger.readers.parsing.cells import clean, quoted
from ledger.readers.records import Notice

_TAG = re.compile(r'\[\s*(\w+)\s*"(.{0,2000}?)"\s*\]')
_MARK = re.compile(r"[\[{;()]|(?<![^\s)}])(?:1-0|0-1|1/2-1/2|½-½|\*)(?![^\s\[{\ufeff])")
_ESCAPE = re.compile(r'\\([\\"])')
_OPENERS = ("event", "site", "date", "round")


@dataclass
class GameText:
    line: int
    tags: dict[str, str] = field(default_factory=dict)  # by name in lower case
    repeated: list[tuple[str, str, str]] = field(default_factory=list)  # name, first, again
    moves: list[str] = field(default_factory=list)  # of the main line, a piece at a time
    closings: list[str] = field(default_factory=list)  # result tokens
    faults: list[str] = field(default_factory=list)


class Scanner:
    def __init__(self, notices: list[Notice]) -> None:
        self._notices = notices
        self._game: GameText | None = None
        self._finished: list[GameText] = []
        self._comment = 0  # the line on which an open comment began
        self._depth = 0  # of variations
        self._gap = False  # a blank line since the last tag

    def games(self, lines: Iterable[str]) -> Iterator[GameText]:
        for line, text in enumerate(lines, 1):
            text = text.strip().strip("\ufeff\x1a")
            if not text:
                self._gap = True
            elif self._comment or not text.startswith("%"):
                self._scan(line, text)
                yield from self._finished
                self._finished.clear()
        self._close_comment()
        if self._game:
            yield self._game

    def _scan(self, line: int, text: str) -> None:
        if self._comment and (tag := _TAG.fullmatch(text)) and (self._gap or tag[1] == "Event"):
            self._close_comment()
        at = 0
        while at < len(text):
            if self._comment:
                at = text.find("}", at) + 1
                if not at:
                    self._gap = False
                    return
                self._comment = 0
            mark = _MARK.search(text, at)
            self._move(text[at : mark.start()] if mark else text[at:])
            if not mark or mark[0] == ";":
                return
            at = self._bracket(line, text, mark.start()) if mark[0] == "[" else mark.end()
            if mark[0] != "[":
                self._sign(line, mark[0])

    def _move(self, text: str) -> None:
        if self._game and not self._depth and (text := text.strip(" \t\ufeff")):
            self._game.moves.append(text)

    def _sign(self, line: int, sign: str) -> None:
        if self._game is None:
            return
        if sign == "{":
            self._comment, self._gap = line, False
        elif sign in "()":
            self._depth = max(self._depth + (1 if sign == "(" else -1), 0)
        elif not self._depth:
            self._game.closings.append(sign)

    def _bracket(self, line: int, text: str, at: int) -> int:
        """Take the tag that starts here. Gives where to go on."""
        if tag := _TAG.match(text, at):
            name, value = tag[1].lower(), tag[2]
            value = clean(_ESCAPE.sub(r"\1", value) if "\\" in value else value)
            game = self._game_for(line, name)
            if name in game.tags:
                game.repeated.append((tag[1], game.tags[name], value))
            game.tags.setdefault(name, value)
            return tag.end()
        if not at and (name_only := re.match(r"\[\s*(\w+)", text)) and (self._game or '"' in text):
            fault = f'{quoted(text)} on line {line} is not a tag: write it as [Name "value"]'
            self._game_for(line, name_only[1].lower()).faults.append(fault)
            return len(text)
        return text.find("]", at) + 1 or len(text)

    def _game_for(self, line: int, name: str) -> GameText:
        game = self._game
        if game is None or self._begins_another(game, name):
            if game:
                self._finished.append(game)
            game = self._game = GameText(line)
        self._depth, self._gap = 0, False
        return game

    def _begins_another(self, game: GameText, name: str) -> bool:
        """Broadcasts have no moves, so there the tags alone must show where a game ends."""
        if game.moves or game.closings:
            return True
        if "white" not in game.tags or "black" not in game.tags:
            return self._gap and name in game.tags
        if self._gap:
            return name in game.tags or (name in _OPENERS and "result" in game.tags)
        return name == next(iter(game.tags))

    def _close_comment(self) -> None:
        if self._comment:
            message = 'a comment opens here with "{" and never closes; it ends with its game'
            self._notices.append(Notice(self._comment, message))
            self._comment = 0
