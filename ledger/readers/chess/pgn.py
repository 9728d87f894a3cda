"""Read Portable Game Notation: the tags and the closing result. Moves are not parsed."""

import re
import sys
from collections import defaultdict
from contextlib import suppress
from typing import NamedTuple

from ledger.readers.chess.fields import FIDE, SYSTEM, add_problem, chess_id, details, outside_rating
from ledger.readers.chess.pgn_doubts import Doubts
from ledger.readers.chess.pgn_text import GameText, Scanner
from ledger.readers.chess.time_controls import notices_on, read_clock
from ledger.readers.parsing import limits
from ledger.readers.parsing.cells import BadCell, Memo, quoted
from ledger.readers.parsing.dates import Dates, Moment, looks_like_date, read_time
from ledger.readers.parsing.game_results import GameResult, is_bye, read_result
from ledger.readers.parsing.people import person
from ledger.readers.reader import Reader
from ledger.readers.records import EventRecord, GameRecord, Notice, Person, Reading
from ledger.readers.source import Source
from ledger.readers.tables.grouping import Heading, group_events
from projections.core.history import BYE, FORFEIT, PLAYED, UNFINISHED
from projections.core.messages import Message, joined

_PLAYER_TAG = re.compile(r'(?:^|\])[ \t]*\[\s*(?:White|Black)\s*"(?!"\w)', re.MULTILINE | re.I)
_NO_EVENT = re.compile(
    r"[-?.\s]*|(rated|casual|unrated) ([\w-]+ ){0,3}game|(live|online|daily) chess( - .*)?"
    r"|let's play!?|(casual|friendly|computer|chess|local|new) (game|event)|import(ed)?( game)?",
    re.IGNORECASE,
)
_CHAPTER = re.compile(r"(round|game) [0-9.]+: .+ - .+", re.IGNORECASE)
_NO_NAME = re.compile(r"[-?.,\s]*|n\.? ?n\.?|anonymous|unknown", re.IGNORECASE)
_ROUND = re.compile(r"(?:[^\W\d]+\.? ?)?([0-9]{1,4})(?![0-9])")
_NOT_PLAYED = re.compile(
    r"unplayed|(?!.*time).*\b(forfeit|default|walkover|no.show|not show).*", re.IGNORECASE
)
_ISO_ORDER = re.compile(r"[0-9]{4}[./-][0-9]{2}[./-][0-9]{2}")
_DECISIVE = {"event", "date", "round", "white", "black", "result"} | {
    side + tag for side in ("white", "black") for tag in ("elo", "fideid")
}
_GAME_SIZE = limits.GAME_SIZE + 6 * limits.VALUE_SIZE  # with its ratings, tags and digest


class _Evidence(NamedTuple):
    """What a game's tags say of its event."""

    speed: str
    date_guessed: bool


class _Games:
    def __init__(self, source: Source) -> None:
        self._reading = Reading(SYSTEM)
        self._source = source
        column = (game.tags.get("date", "") for game in Scanner().games(source.open()))
        self._dates = Dates(column, source.options)
        self._people: Memo[tuple[str, str], Person | None] = Memo(self._person)
        self._results = Memo(read_result)
        self._whole_dates = Memo(looks_like_date)
        self._byes = Memo(is_bye)
        self._clocks = Memo(read_clock)
        self._days: dict[Heading, list[GameRecord]] = defaultdict(list)
        self._evidence: dict[int, _Evidence] = {}  # by line
        self._doubts = Doubts()
        self._controls: dict[str, int] = {}
        self._remarks: dict[Message, int] = {}

    def read(self) -> Reading:
        reading = self._reading
        for game in Scanner().games(self._source.open()):
            try:
                self._add(game)
            except BadCell as bad:
                add_problem(reading, bad.at(game.line))
                self._source.memory.spend(limits.MESSAGE_SIZE + 8 * len(bad.message), game.line)
            reading.notices += game.notices
            self._source.memory.spend(limits.MESSAGE_SIZE * len(game.notices), game.line)
        reading.events = group_events(self._days)
        for event in reading.events:
            event.games.sort(key=lambda game: (game.date, game.round, game.time))
            self._describe(event)
        reading.doubts = self._doubts.found()
        reading.notices += [Notice(line, message) for message, line in self._remarks.items()]
        reading.notices += [*self._dates.notices, *notices_on(self._controls)]
        reading.notices.sort()
        return reading

    def _add(self, game: GameText) -> None:
        """Raises BadCell, with everything that the game lacks."""
        tags = game.tags
        faults = [BadCell("layout", fault) for fault in (*game.faults, *_conflicts(game))]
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
            first_few = (fault.message for fault in faults[:5])
            raise BadCell(faults[0].cause, joined(*first_few, separator="; "))
        one, two = sides
        rating1, rating2 = (outside_rating(tags.get(tag, "")) for tag in ("whiteelo", "blackelo"))
        if one is None:
            one, two, rating1, result = two, None, rating2, result.turned()
        assert one is not None
        if two is None:
            result, rating2 = GameResult(result.score1 or "0", "0", BYE), ""
        number = int(match[1]) if (match := _ROUND.match(tags.get("round", ""))) else 0
        scores = result.score1, result.score2
        stated = details(rating1, rating2, self._source.options)
        heading = Heading(self._event(game, number), "", date)
        size = _GAME_SIZE if heading in self._days else _GAME_SIZE + limits.EVENT_SIZE
        self._days[heading].append(
            GameRecord(game.line, date, time, number, one, two, *scores, result.status, stated)
        )
        if two and self._doubts.check(game, placed=bool(number or time)):
            size += limits.MESSAGE_SIZE
        self._keep_evidence(game, size)

    def _keep_evidence(self, game: GameText, size: int) -> None:
        tags, line = game.tags, game.line
        original = "\n".join(game.written_tags)
        self._source.memory.spend(size + 2 * sys.getsizeof(original), line)
        # In a file without line ends, a line does not tell which game is meant.
        self._reading.originals[line] = "" if line in self._evidence else original
        control = tags.get("timecontrol", "")
        self._controls.setdefault(control, line)
        clock = self._clocks[control]
        # Vega, known by its empty SourceDate, dates a game by the day on which it wrote the file.
        written_later = tags.get("sourcedate") == "" and tags.get("date") != tags.get("eventdate")
        guessed = written_later or self._date_tag(game) == "eventdate"
        self._evidence[line] = _Evidence(clock.speed() if clock else "", guessed)

    def _describe(self, event: EventRecord) -> None:
        """Give the event what its games agree on."""
        evidence = {self._evidence[game.line] for game in event.games}
        speeds = {each.speed for each in evidence} - {""}
        event.speed = speeds.pop() if len(speeds) == 1 else ""
        if all(each.date_guessed for each in evidence):
            event.guessed.add("date")

    def _person(self, tags: tuple[str, str]) -> Person | None:
        name, number = tags
        self._source.memory.spend(limits.PERSON_SIZE + 2 * sys.getsizeof(name + number))
        return person("" if _NO_NAME.fullmatch(name) else name, chess_id(number, FIDE))

    def _sides(self, tags: dict[str, str]) -> list[Person | None]:
        """None stands for the missing side of a bye."""
        sides: list[Person | None] = []
        for side in ("white", "black"):
            name = tags.get(side, "")
            found = self._people[name, tags.get(side + "fideid", "")]
            if self._byes[name] and None not in sides:
                found = None
            elif found is None or self._byes[name]:
                message = Message(
                    "no-player",
                    "{tag} {name} names no player: fill the name in",
                    tag=side.title(),
                    name=quoted(name),
                )
                raise BadCell("player", message)
            sides.append(found)
        return sides

    def _first_day(self, game: GameText) -> str:
        written = game.tags.get("eventdate", "")
        if _ISO_ORDER.fullmatch(written) and self._whole_dates[written]:
            return self._dates.read(written).date
        return ""

    def _date_tag(self, game: GameText) -> str:
        """Return the tag that dates the game. The event's first day is the last resort."""
        written = game.tags.get("date", "")
        if written and "?" not in written:
            return "date"
        if self._whole_dates[game.tags.get("utcdate", "")]:
            return "utcdate"
        known_part = written.partition("?")[0].replace(".", "-")
        first_day = "" if self._source.options.date else self._first_day(game)
        return "eventdate" if first_day and first_day.startswith(known_part) else "date"

    def _moment(self, game: GameText) -> Moment:
        written = game.tags.get(self._date_tag(game), "")
        date = self._dates.read(written, game.line).date
        time = game.tags.get("utctime" if written == game.tags.get("utcdate", "") else "time", "")
        with suppress(BadCell):  # "??:??:??" and its like: a game needs no time
            return Moment(date, read_time(time))
        return Moment(date, "")

    def _result(self, game: GameText, *, bye: bool) -> GameResult:
        result = self._written_result(game) or (GameResult("", "", BYE) if bye else None)
        if result is None:
            message = Message(
                "no-result", 'the game has no result: add one, such as [Result "1-0"]'
            )
            raise BadCell("result", message)
        if result.status == BYE and not bye:
            return result._replace(status=FORFEIT)
        if result.status != PLAYED:
            return result
        endings = () if game.moves else (game.tags.get("termination", "")[:100], game.remark)
        is_absence = any(map(_NOT_PLAYED.fullmatch, endings))
        if endings and endings[0].lower().endswith("abandoned"):
            message = Message(
                "abandoned",
                'a game that was "abandoned" without a move is a forfeit, and not rated',
            )
            self._remarks.setdefault(message, game.line)
        elif not is_absence and not result.score1 == result.score2 == "0":
            return result
        return result._replace(status=FORFEIT)

    def _written_result(self, game: GameText) -> GameResult | None:
        """Return what the tag and the end of the moves say together. Raises BadCell."""
        written = game.tags.get("result", "")
        if len(game.closings) > 1:
            message = Message(
                "two-closing-results",
                "the moves end twice, with {first} and {second}: "
                "remove one, or give each game tags",
                first=quoted(game.closings[0]),
                second=quoted(game.closings[1]),
            )
            raise BadCell("result", message)
        closing = game.closings[0] if game.closings else ""
        tagged, closed = self._results[written], self._results[closing]
        both = tagged and closed and closed.status != UNFINISHED
        if both and _scores(tagged) != _scores(closed):
            message = Message(
                "results-differ",
                "Result is {tag}, but the moves end {closing}",
                tag=quoted(written),
                closing=quoted(closing),
            )
            if tagged and tagged.status != UNFINISHED:
                raise BadCell("result", message.within("{message}: correct one"))
            game.notices.append(Notice(game.line, message.within("{message}, as taken")))
            return closed
        if tagged and game.moves and not closing and not game.moves[-1].endswith(written):
            message = Message(
                "no-closing-result",
                "the moves have no closing result; Result says {tag}",
                tag=quoted(written),
            )
            game.notices.append(Notice(game.line, message))
        return tagged or closed

    def _event(self, game: GameText, number: int) -> str:
        name = game.tags.get("event", "")
        if _NO_EVENT.fullmatch(name) or _CHAPTER.fullmatch(name[:200]):
            name = game.tags.get("broadcastname") or self._source.options.fields.get("event", "")
        if number and not name:
            message = Message(
                "round-without-event",
                "games with a round but no event name are rated as matches: "
                "if they are a tournament, pass {option:fields event=NAME}",
            )
            self._remarks.setdefault(message, game.line)
        return name


def _scores(result: GameResult | None) -> tuple[str, str] | None:
    return (result.score1, result.score2) if result else None


def _conflicts(game: GameText) -> list[Message]:
    """Return the repeated tags that spoil the game. Any other becomes a notice."""
    conflicts = []
    for name, first, again in game.repeated:
        message = Message(
            "tag-twice",
            "the tag {name} is given twice, as {first} and {again}",
            name=name[:60],
            first=quoted(first),
            again=quoted(again),
        )
        if first != again and name.lower() in _DECISIVE:
            conflicts.append(message.within("{message}: remove one"))
        else:
            game.notices.append(Notice(game.line, message))
    return conflicts


def recognise(source: Source) -> bool:
    return not source.head.lstrip().startswith("<") and bool(_PLAYER_TAG.search(source.head))


def read(source: Source) -> Reading:
    return _Games(source).read()


READER = Reader("pgn", "chess: Portable Game Notation, its tags and results", recognise, read)
