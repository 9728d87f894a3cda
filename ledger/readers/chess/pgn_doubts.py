"""Find the games of a PGN file that may not belong in a rating list, and set them aside."""

import re
from hashlib import blake2b

from ledger.readers.chess.pgn_text import GameText
from ledger.readers.parsing.cells import normalize_word, quoted
from ledger.readers.records import Doubt
from projections.core.history import UNRATED
from projections.core.messages import Message

_ORTHODOX = ("", "standard", "normal", "chess", "fromposition")
_START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"
_CASUAL = re.compile(
    r"\b(casual|unrated|not rated|non-rated)\b|^friendly ([\w-]+ ){0,3}(game|event)$", re.IGNORECASE
)
_YES, _NO = ("true", "yes", "1"), ("false", "no", "0")
_MOVE = re.compile(r"[A-Za-z][\w=-]+")
_IDENTITY = ("event", "date", "utcdate", "round", "time", "utctime", "white", "black", "result")
_LONG_GAME = 14
"""Half-moves from which two equal games are no coincidence."""


class Doubts:
    """Collects the doubts of one file. Games that are in doubt for one reason share a doubt."""

    def __init__(self) -> None:
        self._first_lines: dict[bytes, int] = {}
        self._copies: list[Doubt] = []
        self._lines: dict[Message, list[int]] = {}

    def check(self, game: GameText, *, placed: bool) -> bool:
        """Return whether the game is in doubt. It is `placed` if it has a round or a time."""
        if first := self._copy_of(game, placed):
            message = Message(
                "repeated-game",
                "{white} against {black} repeats the game on line {line}",
                white=quoted(game.tags.get("white", "")),
                black=quoted(game.tags.get("black", "")),
                line=first,
            )
            self._copies.append(Doubt("repeated-game", message, (game.line,), True, void=True))
            return True
        if reason := _why_not_rated(game.tags):
            self._lines.setdefault(reason, []).append(game.line)
        return reason is not None

    def found(self) -> list[Doubt]:
        return self._copies + [
            Doubt(message.code, message, tuple(lines), True, {"status": UNRATED})
            for message, lines in self._lines.items()
        ]

    def _copy_of(self, game: GameText, placed: bool) -> int:
        moves = _MOVE.findall(" ".join(game.moves))
        if not placed and len(moves) < _LONG_GAME:
            return 0
        identity = ascii(([game.tags.get(tag) for tag in _IDENTITY], moves))
        digest = blake2b(identity.encode(), digest_size=16).digest()
        first = self._first_lines.setdefault(digest, game.line)
        return first if first != game.line else 0


def _why_not_rated(tags: dict[str, str]) -> Message | None:
    if normalize_word(variant := tags.get("variant", "")) not in _ORTHODOX:
        return Message("variant", "the variant {name} is not ordinary chess", name=quoted(variant))
    if (tags.get("fen") or _START).partition(" ")[0] != _START:
        return Message("variant", "play did not begin from the standard start (tag FEN)")
    if _CASUAL.search(event := tags.get("event", "")):
        return Message("casual-game", "the event {name} marks games as casual", name=quoted(event))
    if tags.get("rated", "").lower() in _NO:
        return Message("casual-game", "the tag Rated marks games as casual")
    if _CASUAL.search(tags.get("mode", "")):
        return Message("casual-game", "the tag Mode marks games as casual")
    clocks = {tags.get(side + "timecontrol") for side in ("white", "black")}
    if len(clocks) > 1 and all(clocks):
        return Message("unequal-clocks", "White and Black have different time controls")
    white, black = (tags.get(side + "berserk", "").lower() in _YES for side in ("white", "black"))
    if white != black:
        return Message(
            "berserk", "one player went berserk and halved the clock: clocks were unequal"
        )
    return None
