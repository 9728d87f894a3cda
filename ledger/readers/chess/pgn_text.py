"""Divide PGN text into games: tags, and as much of the moves as finds the closing result."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ledger.readers.parsing import limits
from ledger.readers.parsing.cells import clean, quoted
from ledger.readers.records import Notice
from ledger.text.wording import counted
from projections.core.messages import Message, one_of

# A value as the standard escapes it, or else with bare quotation marks inside.
_TAG = re.compile(r'\[\s*(\w+)\s*"([^"\\]*+(?:\\.[^"\\]*+){0,999}+|.{0,2000}?)"\s*\]')
_RESULT = r"1-0|0-1|1/2-1/2|½-½|1/2-0|0-1/2|\*"
_MARK = re.compile(rf"[\[{{;()]|(?<![^\s)}}])(?:{_RESULT})(?![^\s\[{{\ufeff])")
_ESCAPE = re.compile(r'\\([\\"])')
_OPENERS = ("event", "site", "date", "round")
_LONGEST_GAME = 2 * limits.MB
_MOST_TAGS = 1000


class RepeatedTag(NamedTuple):
    name: str
    first: str
    again: str


@dataclass
class GameText:
    line: int
    tags: dict[str, str] = field(default_factory=dict)  # by name in lower case
    written_tags: list[str] = field(default_factory=list)
    repeated: list[RepeatedTag] = field(default_factory=list)
    moves: list[str] = field(default_factory=list)  # of the main line, a piece at a time
    remark: str = ""  # the start of a comment before any move
    closings: list[str] = field(default_factory=list)  # result tokens
    faults: list[Message] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    size: int = 0  # characters kept


class Scanner:
    """Follows comments and variations from line to line."""

    def __init__(self) -> None:
        self._game: GameText | None = None
        self._finished: GameText | None = None
        self._comment = 0  # the line on which an open comment began
        self._depth = 0  # of variations
        self._gap = False  # a blank line since the last tag

    def games(self, lines: Iterable[str]) -> Iterator[GameText]:
        """Yield each game. Raises Unreadable for one of absurd length."""
        for line, text in enumerate(lines, 1):
            text = text.strip().strip("\ufeff\x1a")
            if not text:
                self._gap = True
            elif self._comment or not text.startswith("%"):
                yield from self._scan(line, text)
        self._close_comment()
        if self._game:
            yield self._game

    def _scan(self, line: int, text: str) -> Iterator[GameText]:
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
            if mark[0] == "{" and self._game and not self._game.moves:
                self._game.remark = text[at : at + 100].partition("}")[0].strip()
            if mark[0] != "[":
                self._sign(line, mark[0])
            elif self._finished:
                yield self._finished
                self._finished = None

    def _move(self, text: str) -> None:
        if self._game and not self._depth and (text := text.strip(" \t\ufeff")):
            self._game.moves.append(text)
            _grow(self._game, text)

    def _sign(self, line: int, sign: str) -> None:
        if self._game is None:
            return
        if sign == "{":
            self._comment, self._gap = line, False
        elif sign in "()":
            self._depth = max(self._depth + (1 if sign == "(" else -1), 0)
        elif not self._depth:
            self._game.closings.append(sign)
            _grow(self._game, sign)

    def _bracket(self, line: int, text: str, at: int) -> int:
        """Take the tag that starts here. Return where to go on."""
        if tag := _TAG.match(text, at):
            name, value = tag[1].lower(), tag[2]
            value = clean(_ESCAPE.sub(r"\1", value) if "\\" in value else value)
            game = self._game_for(line, name)
            if name in game.tags:
                game.repeated.append(RepeatedTag(tag[1], game.tags[name], value))
            game.tags.setdefault(name, value)
            game.written_tags.append(tag[0])
            _grow(game, tag[0])
            return tag.end()
        if not at and (name_only := re.match(r"\[\s*(\w+)", text)) and (self._game or '"' in text):
            fault = Message(
                "not-a-tag",
                '{text} on line {line} is not a tag: write it as [Name "value"]',
                text=quoted(text),
                line=line,
            )
            game = self._game_for(line, name_only[1].lower())
            game.faults.append(fault)
            _grow(game, fault)
            return len(text)
        return text.find("]", at) + 1 or len(text)

    def _game_for(self, line: int, name: str) -> GameText:
        game = self._game
        if game is None or self._begins_another(game, name):
            self._finished = game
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
        if self._comment and self._game:
            message = Message(
                "open-comment",
                'a comment opens here with "{{" and never closes; it ends with its game',
            )
            self._game.notices.append(Notice(self._comment, message))
        self._comment = 0


def _grow(game: GameText, text: str) -> None:
    game.size += len(text)
    if game.size > _LONGEST_GAME or len(game.written_tags) + len(game.faults) > _MOST_TAGS:
        limit = one_of([limits.megabytes(_LONGEST_GAME), counted(_MOST_TAGS, "tag")])
        raise limits.exceeded("this game", limit, "check that the file is PGN", game.line)
