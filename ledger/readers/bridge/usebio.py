"""USEBIO, the XML in which British and Australian scoring programs report an event."""

from collections import Counter
from collections.abc import Iterator, Set

from ledger.readers.bridge.events import (
    SYSTEM,
    checked_fields,
    checked_value,
    count_boards,
    event_name,
)
from ledger.readers.bridge.people import known_people, person
from ledger.readers.parsing.cells import BadCell, quoted
from ledger.readers.parsing.dates import Dates
from ledger.readers.parsing.markup import Element, parse_xml, root_tag
from ledger.readers.reader import Reader
from ledger.readers.records import EventRecord, Problem, Reading, RowRecord, Unreadable
from ledger.readers.source import Source
from projections.core.messages import Message
from projections.matchpoints.fields import EW, NS

_KINDS = {
    "MP_PAIRS": ("pairs", "matchpoints"),
    "PAIRS": ("pairs", "matchpoints"),
    "BUTLER_PAIRS": ("pairs", "imps"),
    "CROSS_IMP": ("pairs", "imps"),
    "SWISS_PAIRS": ("pairs", "vp"),
    "INDIVIDUAL": ("individual", "matchpoints"),
}


def read(source: Source) -> Reading:
    reading = Reading(SYSTEM)
    events = parse_xml(source).findall("event")
    if not events:
        raise Unreadable(
            Message(
                "usebio-no-event",
                "this USEBIO file holds no EVENT: export it again with the results",
            )
        )
    for element in events:
        try:
            reading.events += list(_events(element, source, reading))
        except BadCell as fault:
            reading.problems.append(fault.at(element.line))
    reading.problems.sort()
    return reading


def _events(element: Element, source: Source, reading: Reading) -> Iterator[EventRecord]:
    """The event, or one for each section that is ranked on its own."""
    details = _details(element)
    date = Dates([], source.options, "dmy").read(element.text_of("date"), element.line).date
    name = event_name(source, element.text_of("event_description") or element.text_of("title"))
    # Compscore is the Australian federation's; the format itself names no issuer.
    issuer = "abf" if "compscore" in element.text_of("program_name").lower() else "usebio"
    sections = [each for each in element.iter("section") if each.find("participants")]
    parts = {name: element}
    if len(sections) > 1 and not element.find("participants"):
        parts = {
            f"{name} - Section {each.attributes.get('section_id', number)}": each
            for number, each in enumerate(sections, 1)
        }
    for title, part in parts.items():
        event = EventRecord(title, date=date, details=dict(details), line=part.line)
        event.rows += _entries(part, details, issuer, reading)
        if not event.rows:
            message = Message(
                "usebio-no-participants",
                "the event has no PARTICIPANTS: export it again with the results",
            )
            raise BadCell("ranking", message)
        if details["form"] == "pairs":
            event.rows += _results(part, {row.fields["entry"] for row in event.rows}, reading)
        count_boards(event, source)
        if boards := element.text_of("boards_played").lstrip("0"):
            event.details.setdefault("boards", boards)
        yield event


def _details(element: Element) -> dict[str, str]:
    kind = element.attributes.get("event_type", "")
    if kind.upper() not in _KINDS:
        message = Message(
            "usebio-event-type",
            "EVENT_TYPE {kind} is not read, only {known}: write the event in a standings file or "
            "a bridge event file",
            kind=quoted(kind),
            known=", ".join(_KINDS),
        )
        raise BadCell("form", message)
    if len(element.findall("session")) > 1:
        message = Message(
            "several-sessions",
            "the event has several sessions, each awarded on its own: export them one by one",
        )
        raise BadCell("layout", message)
    form, scoring = _KINDS[kind.upper()]
    method = element.text_of("board_scoring_method").upper()
    if scoring == "matchpoints" and method and "MATCH" not in method:
        scoring = "imps"
    winners = element.text_of("winner_type")
    return checked_fields(
        form=form, scoring=scoring, winners=winners if winners in ("1", "2") else ""
    )


def _entries(
    part: Element, details: dict[str, str], issuer: str, reading: Reading
) -> Iterator[RowRecord]:
    tag = "pair" if details["form"] == "pairs" else "player"
    participants = part.find("participants") or next(part.iter("participants"), None)
    entries = participants.findall(tag) if participants else []
    times = Counter(each.text_of(f"{tag}_number") for each in entries)
    for each in entries:
        number, direction = each.text_of(f"{tag}_number"), each.text_of("direction").upper()
        direction = direction or (number[-2:] if number.endswith((NS, EW)) else "")
        players = [
            person(player.text_of("player_name"), player.text_of("national_id_number"), issuer)
            for player in (each.findall("player") if tag == "pair" else [each])
        ]
        try:
            entry = checked_value("entry", number, f"{tag.upper()}_NUMBER")
            fields = checked_fields(
                entry=entry + direction if times[number] > 1 else entry,
                place=each.text_of("place").lstrip("0"),
                group=direction if details.get("winners") == "2" else "",
                points=each.text_of("total_score"),
                percent=each.text_of("percentage") if details["scoring"] == "matchpoints" else "",
            )
            yield RowRecord(each.line, "entry", known_people(*players), fields)
        except BadCell as fault:
            reading.problems.append(fault.at(each.line))


def _results(part: Element, entries: Set[str], reading: Reading) -> Iterator[RowRecord]:
    for board in part.iter("board"):
        for line in board.findall("traveller_line"):
            score = line.text_of("score")
            if not score and line.text_of("contract").upper().startswith("PASS"):
                score = "0"
            try:
                pairs = checked_fields(ns=_pair(line, NS, entries), ew=_pair(line, EW, entries))
                if score and pairs:
                    number = checked_value("board", board.text_of("board_number"))
                    fields = {"board": number, **pairs, "score": checked_value("score", score)}
                    yield RowRecord(line.line, "result", (), fields)
                elif score:
                    message = Message(
                        "usebio-no-pair", "the TRAVELLER_LINE names no pair: export the file again"
                    )
                    reading.problems.append(Problem(line.line, "pair", message))
            except BadCell as fault:
                reading.problems.append(fault.at(line.line))


def _pair(line: Element, direction: str, entries: Set[str]) -> str:
    """Where both directions use the same numbers, a line may leave the direction unsaid."""
    number = line.text_of(f"{direction.lower()}_pair_number").lstrip("0")
    return number + direction if number + direction in entries else number


READER = Reader(
    "usebio",
    "bridge results in USEBIO XML: pairs by matchpoints or IMPs, and individuals",
    lambda source: root_tag(source) == "usebio",
    read,
)
