"""Portable Game Notation: the tags and the closing result. Moves are not parsed."""

import re
from collections import defaultdict
from contextlib import suppress
from hashlib import sha256

from ledger.readers.chess.fields import FIDE, SYSTEM, chess_id, details, outside_rating
from ledger.readers.chess.pgn_text import GameText, Scanner
from ledger.readers.chess.time_controls import doubts
from ledger.readers.parsing.cells import BadCell, Memo, normalize_word, quoted
from ledger.readers.parsing.dates import Dates, looks_like_date, read_time
from ledger.readers.parsing.game_results import GameResult, is_bye, read_result
from ledger.readers.parsing.people import person
from ledger.readers.reader import Reader
from ledger.readers.records import GameRecord, Notice, Person, Reading
from ledger.readers.source import Source
from ledger.readers.tables.grouping import Heading, group_events
from projections.core.history import BYE, FORFEIT, PLAYED, UNFINISHED

_PLAYER_TAG = re.compile(r'(?:^|\])[ \t]*\[\s*(?:White|Black)\s*"(?!"\w)', re.MULTILINE | re.I)
_NO_EVENT = re.compile(
    r"[-?.\s]*|(rated|casual|unrated) ([\w-]+ ){0,3}game|(live|online|daily) chess( - .*)?"
    r"|let's play!?|(casual|friendly|computer|chess|local|new) (game|event)|import(ed)?( game)?",
    re.IGNORECASE,
)
_CHAPTER = re.compile(r"(round|game) [0-9.]+: .+ - .+", re.IGNORECASE)
_NO_NAME = re.compile(r"[-?.,\s]*|n\.? ?n\.?|anonymous|unknown", re.IGNORECASE)
_ROUND = re.compile(r"(?:[^\W\d]+\.? ?)?([0-9]{1,4})(?![0-9])")
_NOT_PLAYED = re.compile(r"unplayed|(?!.*time).*\b(forfeit|default|walkover).*", re.IGNORECASE)
_ORTHODOX = ("", "standard", "normal", "chess", "fromposition")
_DECISIVE = {"event", "date", "round", "white", "black", "result"} | {
    side + tag for side in ("white", "black") for tag in ("elo", "fideid")
}
_LONG_GAME = 20
"""Words of moves beyond which two equal games are no coincidence."""


class _Games:
    def __init__(self, source: Source) -> None:
        self.reading = Reading(SYSTEM)
        self._source = source
        column = (game.tags.get("date", "") for game in Scanner([]).games(source.open()))
        self._dates = Dates(column, source.options)
        self._people: Memo[tuple[str, str], Person | None] = Memo(_person)
        self._results = Memo(read_result)
        self._whole_dates = Memo(looks_like_date)
        self._days: dict[Heading, list[GameRecord]] = defaultdict(list)
        self._seen: dict[bytes, int] = {}
        self._controls: dict[str, int] = {}
        self._remarks: dict[str, int] = {}

    def add(self, game: GameText) -> None:
        """Raises BadCell, with everything that the game lacks."""
        tags = game.tags
        faults = [BadCell("layout", fault) for fault in game.faults]
        faults += self._repeats(game)
        sides: list[Person | None] = []
        try:
            sides = self._sides(tags)
        except BadCell as bad:
            faults.append(bad)
        try:
            date, time = self._moment(game)
            result = self._result(game, bye=None in sides)
        except BadCell as bad:
            faults.append(bad)
        if faults:
            raise BadCell(faults[0].cause, "; ".join(map(str, faults)))
        ratings = [outside_rating(tags.get(tag, "")) for tag in ("whiteelo", "blackelo")]
        scores = [result.score1, result.score2]
        if sides[0] is None:
            sides, ratings, scores = sides[::-1], ratings[::-1], scores[::-1]
        one, two = sides
        assert one is not None
        if two is None:
            scores, ratings[1] = [scores[0] or "0", "0"], ""
        number = int(match[1]) if (match := _ROUND.match(tags.get("round", ""))) else 0
        self._check_copy(game, placed=bool(number or time))
        status = result.status if two else BYE
        stated = details(ratings[0], ratings[1], self._source.options)
        self._days[Heading(self._event(game, number), "", date)].append(
            GameRecord(
                game.line, date, time, number, one, two, scores[0], scores[1], status, stated
            )
        )
        self._controls.setdefault(tags.get("timecontrol", ""), game.line)
        if normalize_word(variant := tags.get("variant", "")) not in _ORTHODOX:
            self._remark(game, f"games of the variant {quoted(variant)} are rated like any other")

    def finish(self) -> Reading:
        reading = self.reading
        reading.events = group_events(self._days)
        for event in reading.events:
            event.games.sort(key=lambda game: (game.date, game.round, game.time))
        reading.notices += [Notice(line, message) for message, line in self._remarks.items()]
        reading.notices += [*self._dates.notices, *doubts(self._controls)]
        reading.notices.sort()
        return reading

    def _notice(self, game: GameText, message: str) -> None:
        self.reading.notices.append(Notice(game.line, message))

    def _remark(self, game: GameText, message: str) -> None:
        """A notice that is given once for the file."""
        self._remarks.setdefault(message, game.line)

    def _repeats(self, game: GameText) -> list[BadCell]:
        faults = []
        for name, first, again in game.repeated:
            message = f"the tag {name} is given twice, as {quoted(first)} and {quoted(again)}"
            if first != again and name.lower() in _DECISIVE:
                faults.append(BadCell("layout", f"{message}: remove one"))
            else:
                self._notice(game, message)
        return faults

    def _check_copy(self, game: GameText, *, placed: bool) -> None:
        moves = " ".join(game.moves).replace(".", ". ").split()
        long = len(moves) > _LONG_GAME
        if not (long or placed):
            return
        digest = sha256(ascii((sorted(game.tags.items()), moves)).encode()).digest()
        first = self._seen.setdefault(digest, game.line)
        if first != game.line:
            players = " against ".join(quoted(game.tags[side]) for side in ("white", "black"))
            message = f"{players} repeats the game on line {first}"
            if long:
                raise BadCell("duplicate", f"{message}, move for move: remove one")
            self._notice(game, f"{message}; both count, so remove one if it is a copy")

    def _sides(self, tags: dict[str, str]) -> list[Person | None]:
        """None stands for the missing side of a bye."""
        sides: list[Person | None] = []
        for side in ("white", "black"):
            name = tags.get(side, "")
            found = self._people[name, tags.get(side + "fideid", "")]
            if is_bye(name) and None not in sides:
                found = None
            elif found is None or is_bye(name):
                message = f"{side.title()} {quoted(name)} names no player: fill the name in"
                raise BadCell("player", message)
            sides.append(found)
        return sides

    def _moment(self, game: GameText) -> tuple[str, str]:
        written, utc = game.tags.get("date", ""), game.tags.get("utcdate", "")
        if not self._whole_dates[written] and "?" in (written or "?") and self._whole_dates[utc]:
            written = utc
        date = self._dates.read(written, game.line).date
        with suppress(BadCell):  # "??:??:??" and its like: a game needs no time
            return date, read_time(game.tags.get("utctime" if written == utc else "time", ""))
        return date, ""

    def _result(self, game: GameText, *, bye: bool) -> GameResult:
        written = game.tags.get("result", "")
        if len(game.closings) > 1:
            closings = " and ".join(map(quoted, game.closings[:2]))
            message = f"the moves end twice, with {closings}: remove one, or give each game tags"
            raise BadCell("result", message)
        closing = game.closings[0] if game.closings else ""
        tagged, closed = self._results[written], self._results[closing]
        if closed and closed.status != UNFINISHED:
            if tagged and tagged.status == UNFINISHED:
                self._notice(game, f'Result is "*", but the moves end {quoted(closing)}, as taken')
                tagged = None
            elif tagged and tagged[:2] != closed[:2]:
                message = f"Result is {quoted(written)}, but the moves end {quoted(closing)}"
                raise BadCell("result", f"{message}: correct one")
        result = tagged or closed or (GameResult("", "", BYE) if bye else None)
        if result is None:
            raise BadCell("result", 'the game has no result: add one, such as [Result "1-0"]')
        if result.status == BYE and not bye:
            return result._replace(status=FORFEIT)
        if game.moves and not closing and not game.moves[-1].endswith(written or "*"):
            self._notice(game, f"the moves have no closing result; Result says {quoted(written)}")
        unplayed = _NOT_PLAYED.fullmatch(game.tags.get("termination", "")[:100]) and not game.moves
        if result.status == PLAYED and (unplayed or result[:2] == ("0", "0")):
            return result._replace(status=FORFEIT)
        return result

    def _event(self, game: GameText, number: int) -> str:
        name = game.tags.get("event", "")
        if _NO_EVENT.fullmatch(name) or _CHAPTER.fullmatch(name[:200]):
            name = game.tags.get("broadcastname") or self._source.options.fields.get("event", "")
        if number and not name:
            message = (
                "games with a round but no event name are rated as matches: "
                'if they are a tournament, pass --set "event=its name"'
            )
            self._remark(game, message)
        return name


def _person(tags: tuple[str, str]) -> Person | None:
    name, number = tags
    return person("" if _NO_NAME.fullmatch(name) else name, chess_id(number, FIDE))


def recognise(source: Source) -> bool:
    return bool(_PLAYER_TAG.search(source.head)) and not source.head.lstrip().startswith("<")


def read(source: Source) -> Reading:
    games = _Games(source)
    for game in Scanner(games.reading.notices).games(source.open()):
        try:
            games.add(game)
        except BadCell as bad:
            games.reading.problems.append(bad.at(game.line))
    return games.finish()


READER = Reader("pgn", "chess: Portable Game Notation, its tags and results", recognise, read)
