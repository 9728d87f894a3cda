"""USEBIO, the XML in which British and Australian scoring programs report an event."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set

from ledger.readers.bridge.events import (
    SYSTEM,
    checked_fields,
    checked_value,
    count_boards,
    event_name,
    imp_method,
    mark_guests,
    places_add_up,
)
from ledger.readers.bridge.results import contract_fields, impossible_results
from ledger.readers.bridge.usebio_elements import as_written, participants, players_of
from ledger.readers.bridge.usebio_teams import read_teams, team_details
from ledger.readers.parsing import limits
from ledger.readers.parsing.cells import BadCell, quoted
from ledger.readers.parsing.dates import Dates
from ledger.readers.parsing.markup import Element, parse_xml, root_tag
from ledger.readers.reader import Reader
from ledger.readers.records import EventRecord, Problem, Reading, RowRecord, Unreadable
from ledger.readers.source import Source
from projections.core.messages import Message
from projections.matchpoints.fields import EW, NS

_ROWS = ("pair", "player", "team", "match", "traveller_line", "section")
_TEAMS = ("TEAMS", "TEAMS_OF_FOUR", "MULTIPLE_TEAMS", "SWISS_TEAMS", "POINT_A_BOARD", "PAB_TEAMS")
_KINDS = {
    **dict.fromkeys(("MP_PAIRS", "PAIRS"), ("pairs", "matchpoints")),
    **dict.fromkeys(("BUTLER_PAIRS", "BUTLER", "CROSS_IMP", "CROSS_IMPS"), ("pairs", "imps")),
    **dict.fromkeys(("SWISS_PAIRS", "AGGREGATE"), ("pairs", "vp")),
    "INDIVIDUAL": ("individual", "matchpoints"),
    **dict.fromkeys(_TEAMS, ("teams", "vp")),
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
        rows = sum(1 for tag in _ROWS for _ in element.iter(tag))
        source.memory.spend((1 + rows) * (limits.ROW_SIZE + limits.MESSAGE_SIZE), element.line)
        try:
            reading.events += list(_events(element, source, reading))
        except BadCell as fault:
            reading.problems.append(fault.at(element.line))
    if events[0].line == events[-1].line == max(reading.originals, default=0):
        reading.originals.clear()  # the file is all one line, which tells no row from another
    reading.problems.sort()
    return reading


def _events(element: Element, source: Source, reading: Reading) -> Iterator[EventRecord]:
    """The event, or one for each section that is ranked on its own."""
    details = _details(element)
    date = Dates([], source.options, "dmy").read(element.text_of("date"), element.line).date
    name = event_name(source, element.text_of("event_description") or element.text_of("title"))
    # Compscore is the Australian federation's; the format itself names no issuer.
    issuer = "abf" if "compscore" in element.text_of("program_name").lower() else "usebio"
    sections = {
        each.attributes.get("section_id") or str(number): each
        for number, each in enumerate(element.iter("section"), 1)
        if each.find("participants")
    }
    if len(sections) < 2 or element.find("participants"):
        sections = {"": element}
    rows = {key: _rows(part, details, issuer, reading) for key, part in sections.items()}
    if len(rows) > 1 and _one_ranking(rows.values()):
        rows, sections = {"": _joined(rows)}, {"": element}
    for key, own in rows.items():
        title = f"{name} - Section {key}" if key else name
        event = EventRecord(title, [], own, date, dict(details), sections[key].line)
        count_boards(event, source)
        if boards := element.text_of("boards_played").lstrip("0"):
            event.details.setdefault("boards", boards)
        mark_guests(event)
        reading.doubts += impossible_results(event)
        yield event


def _rows(part: Element, details: dict[str, str], issuer: str, reading: Reading) -> list[RowRecord]:
    if details["form"] == "teams":
        rows = read_teams(part, details, issuer, reading)
    else:
        rows = list(_entries(part, details, issuer, reading))
    if not rows:
        message = Message(
            "usebio-no-participants",
            "the event has no PARTICIPANTS: export it again with the results",
        )
        raise BadCell("ranking", message)
    if details["form"] == "pairs":
        rows += _results(part, {row.fields["entry"] for row in rows}, reading)
    return rows


def _one_ranking(sections: Iterable[Sequence[RowRecord]]) -> bool:
    """Whether the places run through all the sections, and do not start again in each."""
    placed = [
        (at, row) for at, rows in enumerate(sections) for row in rows if "place" in row.fields
    ]
    places = {n: int(row.fields["place"]) for n, (_, row) in enumerate(placed)}
    across = {n: row.fields.get("group", "") for n, (_, row) in enumerate(placed)}
    within = {n: f"{at} {across[n]}" for n, (at, _) in enumerate(placed)}
    return places_add_up(places, across) and not places_add_up(places, within)


def _joined(sections: Mapping[str, Sequence[RowRecord]]) -> list[RowRecord]:
    """The rows of all sections. Where they use the same numbers, each gets its section's letter."""
    rows = [(key, row) for key, own in sections.items() for row in own]
    numbers = [row.fields["entry"] for _, row in rows if row.kind == "entry"]
    if len(set(numbers)) == len(numbers):
        return [row for _, row in rows]
    labels = ("entry", "ns", "ew", "home", "away", "winner", "match")
    return [
        row._replace(fields={f: f"{key}:{v}" if f in labels else v for f, v in row.fields.items()})
        for key, row in rows
    ]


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
    form, scoring = _KINDS[kind.upper()]
    # A team event's sessions are its earlier and later matches, if it has one list for them all.
    one_list = form == "teams" and len(list(element.iter("participants"))) == 1
    if len(element.findall("session")) > 1 and not one_list:
        message = Message(
            "several-sessions",
            "the event has several sessions, each awarded on its own: export them one by one",
        )
        raise BadCell("layout", message)
    method = element.text_of("board_scoring_method").upper()
    if form == "teams":
        return team_details(element, kind.upper())
    if scoring == "imps" or (scoring == "matchpoints" and method and "MATCH" not in method):
        scoring = imp_method(f"{kind} {method}")
    winners = element.text_of("winner_type")
    return checked_fields(
        form=form, scoring=scoring, winners=winners if winners in ("1", "2") else ""
    )


def _entries(
    part: Element, details: dict[str, str], issuer: str, reading: Reading
) -> Iterator[RowRecord]:
    tag = "pair" if details["form"] == "pairs" else "player"
    entries = participants(part, tag)
    times = Counter(each.text_of(f"{tag}_number") for each in entries)
    for each in entries:
        number, direction = each.text_of(f"{tag}_number"), each.text_of("direction").upper()
        direction = direction or (number[-2:] if number.endswith((NS, EW)) else "")
        players = players_of(each.findall("player") if tag == "pair" else [each], issuer)
        try:
            entry = checked_value("entry", number, f"{tag.upper()}_NUMBER")
            fields = checked_fields(
                entry=entry + direction if times[number] > 1 else entry,
                place=each.text_of("place").lstrip("0"),
                group=direction if details.get("winners") == "2" else "",
                points=each.text_of("total_score"),
                percent=each.text_of("percentage") if details["scoring"] == "matchpoints" else "",
            )
            reading.originals[each.line] = as_written(each)
            yield RowRecord(each.line, "entry", players, fields)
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
                    fields |= contract_fields(
                        *map(line.text_of, ("contract", "played_by", "tricks"))
                    )
                    reading.originals[line.line] = as_written(line)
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
    "bridge results in USEBIO XML: pairs, individuals and teams",
    lambda source: root_tag(source) == "usebio",
    read,
)
