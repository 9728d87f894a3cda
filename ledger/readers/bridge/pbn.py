"""Portable Bridge Notation with result tables, as Ruter and Magic Contest export it."""

import re

from ledger.readers.bridge.events import SYSTEM, count_boards, mark_guests
from ledger.readers.bridge.pbn_event import describe_event
from ledger.readers.bridge.pbn_pairs import read_pairs
from ledger.readers.bridge.pbn_teams import read_teams
from ledger.readers.bridge.pbn_text import Pbn, parse
from ledger.readers.bridge.results import impossible_results
from ledger.readers.parsing import limits
from ledger.readers.reader import Reader
from ledger.readers.records import Notice, Reading, Unreadable
from ledger.readers.source import Source
from projections.core.messages import Message

# Chess's PGN has the same syntax and even a Board tag, but none of these.
_SIGN = re.compile(
    r'^[ \t]*(?:%[ \t]*PBN\b|\[(?:Deal|Dealer|Vulnerable|ScoreTable|TotalScoreTable)[ \t]+")',
    re.MULTILINE | re.IGNORECASE,
)


def read(source: Source) -> Reading:
    reading = Reading(SYSTEM)
    events = [pbn for pbn in parse(source, reading) if pbn.totals or pbn.scores]
    if not (events or reading.problems):
        message = Message(
            "pbn-no-results",
            "this PBN file holds no result tables: export it again with the results",
        )
        raise Unreadable(message, cause="result")
    for pbn in events:
        source.memory.spend(4 * limits.MESSAGE_SIZE, pbn.line)
        try:
            _read_event(pbn, source, reading)
        except Unreadable as fault:
            if len(events) == 1:
                raise
            reading.problems.append(fault.problem)
    reading.problems.sort()
    return reading


def _read_event(pbn: Pbn, source: Source, reading: Reading) -> None:
    found = describe_event(pbn, source, reading)
    event = found.event
    (read_teams if event.details["form"] == "teams" else read_pairs)(pbn, found, reading)
    count_boards(event, source)
    mark_guests(event)
    if (
        any(row.kind == "match" for row in event.rows)
        and "match_boards" not in source.options.fields
    ):
        message = Message(
            "match-length-unknown",
            "a match is awarded by its length, which the file lacks: pass {option:fields "
            "match_boards=N}",
        )
        reading.notices.append(Notice(0, message))
    if event.rows:
        reading.events.append(event)
        reading.doubts += impossible_results(event)


READER = Reader(
    "pbn",
    "bridge results in PBN, from Ruter and Magic Contest: pairs, individuals and teams",
    lambda source: bool(_SIGN.search(source.head)),
    read,
)
