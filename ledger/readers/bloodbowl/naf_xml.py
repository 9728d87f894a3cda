"""Read the report of one tournament, as organisers' programs write it for the NAF."""

from pathlib import PurePosixPath

from ledger.readers.bloodbowl import naf
from ledger.readers.parsing import limits
from ledger.readers.parsing.cells import BadCell
from ledger.readers.parsing.dates import Dates
from ledger.readers.parsing.game_results import read_score
from ledger.readers.parsing.markup import Element, parse_xml, root_tag
from ledger.readers.reader import Reader
from ledger.readers.records import EventRecord, GameRecord, Notice, Person, Reading
from ledger.readers.source import Source
from projections.core.history import PLAYED
from projections.core.messages import Message

_Coaches = dict[str, tuple[Person, str]]
"""Each listed coach and their roster, under their id and under their name."""


def read(source: Source) -> Reading:
    root = parse_xml(source)
    reading = Reading(system=naf.SYSTEM)
    coaches = _coaches(root)
    elements = list(root.iter("game"))
    dates = Dates((game.text_of("timestamp") for game in elements), source.options)
    source.memory.spend(len(elements) * limits.MESSAGE_SIZE)
    games = []
    for element in elements:
        try:
            if game := _game(element, coaches, dates, source):
                games.append(game)
            else:
                reading.pending += 1
        except BadCell as bad:
            reading.problems.append(bad.at(element.line))
    if games:
        stem = PurePosixPath(source.name.removesuffix(".gz")).stem.removesuffix(".naf")
        name = source.options.fields.get("event", "")
        guessed = set() if name else {"name"}
        reading.events.append(EventRecord(name or stem, games, line=root.line, guessed=guessed))
    if len({element.line for element in elements}) == len(elements):
        reading.originals = {element.line: _as_written(element) for element in elements}
    if not elements:
        reading.notices.append(Notice(0, Message("no-games", "the report holds no games")))
    reading.notices += dates.notices
    reading.date_order = dates.order
    naf.note_missing_rosters(reading)
    return reading


def _as_written(element: Element) -> str:
    inner = "".join(map(_as_written, element.children))
    return f"<{element.tag}>{element.text}{inner}</{element.tag}>"


def _coaches(root: Element) -> _Coaches:
    found: _Coaches = {}
    namesakes = set()
    for element in root.iter("coach"):
        try:
            coach = _named(element)
        except BadCell:
            continue  # it spoils only the games that it plays, where it is reported
        name = coach.name.casefold()
        if found.get(name, (coach,))[0] != coach:
            namesakes.add(name)
        found[coach.id] = found[name] = coach, element.text_of("team")
    return {key: entry for key, entry in found.items() if key and key not in namesakes}


def _named(element: Element) -> Person:
    return naf.coach(element.text_of("name"), element.text_of("number"))


def _game(game: Element, coaches: _Coaches, dates: Dates, source: Source) -> GameRecord | None:
    sides = game.findall("playerrecord")
    if len(sides) != 2:
        message = Message(
            "not-two-sides",
            "a game needs two playerRecord elements and this has {count}: correct it",
            count=len(sides),
        )
        raise BadCell("layout", message)
    touchdowns = [side.text_of("touchdowns") for side in sides]
    if not any(touchdowns):
        return None
    score1, score2 = map(read_score, touchdowns)
    (first, roster1), (second, roster2) = (_side(side, coaches) for side in sides)
    date, time = dates.read(game.text_of("timestamp"), game.line)
    details = naf.details(roster1, roster2, "", source.options.fields)
    details += naf.team_ratings(*(side.text_of("teamrating") for side in sides))
    return GameRecord(game.line, date, time, 0, first, second, score1, score2, PLAYED, details)


def _side(record: Element, coaches: _Coaches) -> tuple[Person, str]:
    coach = _named(record)
    listed, roster = coaches.get(coach.id) or coaches.get(coach.name.casefold(), (coach, ""))
    if coach.id and listed.id not in ("", coach.id):
        listed, roster = coach, ""  # a namesake
    return Person(coach.name or listed.name, coach.id or listed.id), roster


READER = Reader(
    "naf-xml",
    "A Blood Bowl tournament's report to the NAF",
    lambda source: root_tag(source) == "nafreport",
    read,
)
