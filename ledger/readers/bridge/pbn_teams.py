"""The ranking, matches and line-ups of a team event in PBN."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction

from ledger.readers.bridge.events import checked_fields, checked_value
from ledger.readers.bridge.pbn_event import PbnEvent
from ledger.readers.bridge.pbn_text import Cells, Pbn
from ledger.readers.bridge.people import known_people, person
from ledger.readers.parsing.cells import BadCell, quoted
from ledger.readers.records import Person, Reading, RowRecord, Unreadable
from projections.core.exact import plain
from projections.core.messages import Message

WHOLE_MATCH = "200"
"""The segment of MatchDetails that sums up the others."""


def read_teams(pbn: Pbn, about: PbnEvent, reading: Reading) -> None:
    if not pbn.totals:
        message = Message(
            "pbn-no-teams",
            "there is no TotalScoreTable, so no team is named: export it with the totals",
        )
        raise Unreadable(message, pbn.line, "ranking")
    if about.running and not any(row.cells["sessionrank"] for row in pbn.totals):
        message = Message(
            "running-totals-only",
            "the teams are ranked only on their running total, which would be awarded again each "
            "session: write the event in a bridge event file",
        )
        raise Unreadable(message, pbn.line, "ranking")
    rows = about.event.rows
    for line, _, cells in pbn.totals:
        try:
            rows.append(_team(line, cells, about))
        except BadCell as fault:
            reading.problems.append(fault.at(line))
    if pbn.scores:
        about.event.details["finished"] = "yes"
    seen = set()
    for line, _, cells in pbn.scores:
        written = tuple(cells.values())
        if not (cells["teamid_home"] and cells["teamid_away"]) or written in seen:
            continue
        seen.add(written)
        try:
            match = list(_match(line, cells, about.issuer))
        except BadCell as fault:
            reading.problems.append(fault.at(line))
        else:
            rows += match
            reading.pending += not match
            if not match:
                about.event.details["finished"] = "no"


def _team(line: int, cells: Cells, about: PbnEvent) -> RowRecord:
    if cells["rosterdetails"]:
        people = [_member(part, about.issuer) for part in cells["rosterdetails"].split("|")]
    else:
        people = [person(name) for name in cells["roster"].split(" - ")]
    rank, scope = ("sessionrank", "session") if about.running else ("rank", "total")
    fields = checked_fields(
        place=cells[rank],
        team=cells["teamname"],
        points=cells[f"{scope}scorevp"] or cells[f"{scope}scoreimp"],
    )
    entry = checked_value("entry", cells["teamid"], "TeamId")
    return RowRecord(line, "entry", known_people(*people), {"entry": entry, **fields})


def _member(written: str, issuer: str) -> Person | None:
    """Read "number,surname,forename"."""
    number, _, name = written.partition(",")
    surname, _, forename = name.partition(",")
    return person(f"{forename} {surname}", number, issuer)


def _match(line: int, cells: Cells, issuer: str) -> Iterator[RowRecord]:
    """The match and its line-ups; nothing if it has not been played."""
    home, away = (
        checked_value("entry", cells["teamid_home"]),
        checked_value("entry", cells["teamid_away"]),
    )
    result = _imps(cells["matchdetails"]) | {
        side: checked_value("points", cells[side], side)
        for side in ("vp_home", "vp_away")
        if cells[side]
    }
    if not result:
        return
    match = f"{cells['round']}:{home}-{away}".lstrip(":")
    fields = {**checked_fields(match=match, round=cells["round"], home=home, away=away), **result}
    yield RowRecord(line, "match", (), fields)
    for entry, side in ((home, "home"), (away, "away")):
        for halves, players in _line_ups(cells[f"lineupdetails_{side}"], issuer).items():
            fields = {"match": match, "entry": entry, "halves": halves}
            yield RowRecord(line, "lineup", tuple(players), fields)


def _imps(details: str) -> dict[str, str]:
    """Read the IMPs of both teams from "segment,IMPs,IMPs|…"."""
    segments = [part.split(",") for part in details.split("|") if part]
    if any(len(segment) < 3 for segment in segments):
        message = Message(
            "pbn-match-details",
            "MatchDetails {details} must be segment,IMPs,IMPs: export the file again",
            details=quoted(details),
        )
        raise BadCell("result", message)
    segments = [segment for segment in segments if segment[1].strip("- ")]
    counted = [segment for segment in segments if segment[0] == WHOLE_MATCH] or segments
    return {
        side: plain(sum(Fraction(checked_value("points", each[at], "IMPs")) for each in counted))
        for at, side in enumerate(("imps_home", "imps_away"), 1)
        if counted
    }


def _line_ups(details: str, issuer: str) -> dict[str, list[Person]]:
    """Read "segment,room,seat,number,surname,forename|…" as players by half-matches played."""
    sat: dict[Person, set[str]] = defaultdict(set)
    segments = set()
    for part in filter(None, details.split("|")):
        segment, *seat = part.split(",", 3)
        segments.add(segment)
        if len(seat) == 3 and (player := _member(seat[2], issuer)):
            sat[player].add(segment)
    by_halves = defaultdict(list)
    for player, played in sat.items():
        by_halves[plain(Fraction(2 * len(played), len(segments)), 4)].append(player)
    return by_halves
