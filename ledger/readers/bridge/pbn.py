"""Portable Bridge Notation with result tables, as Ruter and Magic Contest export it."""

import re

from ledger.readers.bridge.events import SYSTEM, count_boards
from ledger.readers.bridge.pbn_event import describe_event
from ledger.readers.bridge.pbn_pairs import read_pairs
from ledger.readers.bridge.pbn_teams import read_teams
from ledger.readers.bridge.pbn_text import parse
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
    pbn = parse(source.text)
    reading = Reading(SYSTEM, problems=pbn.problems)
    if not (pbn.totals or pbn.scores):
        if reading.problems:
            return reading
        message = Message(
            "pbn-no-results",
            "this PBN file holds no result tables: export it again with the results",
        )
        raise Unreadable(message, cause="result")
    found = describe_event(pbn, source, reading)
    (read_teams if found.event.details["form"] == "teams" else read_pairs)(pbn, found, reading)
    count_boards(found.event, source)
    matches = any(row.kind == "match" for row in found.event.rows)
    if matches and "match_boards" not in source.options.fields:
        message = Message(
            "match-length-unknown",
            "a match is awarded by its length, which the file lacks: pass {option:fields "
            "match_boards=N}",
        )
        reading.notices.append(Notice(0, message))
    if found.event.rows:
        reading.events.append(found.event)
    reading.problems.sort()
    return reading


READER = Reader(
    "pbn",
    "bridge results in PBN, from Ruter and Magic Contest: pairs, individuals and teams",
    lambda source: bool(_SIGN.search(source.head)),
    read,
)
