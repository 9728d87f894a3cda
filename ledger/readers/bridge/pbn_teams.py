"""The ranking, matches and line-ups of a team event in PBN."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction

from ledger.readers.bridge.events import given, stored
from ledger.readers.bridge.pbn_contest import Contest
from ledger.readers.bridge.pbn_text import Cells, Pbn
from ledger.readers.bridge.people import named, person
from ledger.readers.parsing.cells import BadCell, quoted
from ledger.readers.records import Person, Reading, RowRecord, Unreadable
from projections.core.exact import plain

WHOLE_MATCH = "200"
"""The segment of MatchDetails that sums up the others."""


def read_teams(pbn: Pbn, contest: Contest, reading: Reading) -> None:
    if not pbn.totals:
        message = "there is no TotalScoreTable, so no team is named: export it with the totals"
        raise Unreadable(message, pbn.line, "ranking")
    if contest.running and not any(row.cells["sessionrank"] for row in pbn.totals):
        message = (
            "the teams are ranked only on their running total, which would be awarded again "
            "each session: write the event in a bridge event file"
        )
        raise Unreadable(message, pbn.line, "ranking")
    rows = contest.event.rows
    for line, _, cells in pbn.totals:
        try:
            rows.append(_team(line, cells, contest))
        except BadCell as fault:
            reading.problems.append(fault.at(line))
    seen = set()
    for line, _, cells in pbn.scores:
        written = tuple(cells.values())
        if not (cells["teamid_home"] and cells["teamid_away"]) or written in seen:
            continue
        seen.add(written)
        try:
            match = list(_match(line, cells, contest.issuer))
        except BadCell as fault:
            reading.problems.append(fault.at(line))
        else:
            rows += match
            reading.pending += not match


def _team(line: int, cells: Cells, contest: Contest) -> RowRecord:
    if cells["rosterdetails"]:
        people = [_member(part, contest.issuer) for part in cells["rosterdetails"].split("|")]
    else:
        people = [person(name) for name in cells["roster"].split(" - ")]
    rank, scope = ("sessionrank", "session") if contest.running else ("rank", "total")
    fields = given(
        place=cells[rank],
        team=cells["teamname"],
        points=cells[f"{scope}scorevp"] or cells[f"{scope}scoreimp"],
    )
    entry = stored("entry", cells["teamid"], "TeamId")
    return RowRecord(line, "entry", named(*people), {"entry": entry, **fields})


def _member(written: str, issuer: str) -> Person | None:
    """From "number,surname,forename"."""
    number, _, name = written.partition(",")
    surname, _, forename = name.partition(",")
    return person(f"{forename} {surname}", number, issuer)


def _match(line: int, cells: Cells, issuer: str) -> Iterator[RowRecord]:
    """The match and its line-ups; nothing if it has not been played."""
    home, away = stored("entry", cells["teamid_home"]), stored("entry", cells["teamid_away"])
    result = _imps(cells["matchdetails"]) | {
        side: stored("points", cells[side], side) for side in ("vp_home", "vp_away") if cells[side]
    }
    if not result:
        return
    match = f"{cells['round']}:{home}-{away}".lstrip(":")
    fields = {**given(match=match, round=cells["round"], home=home, away=away), **result}
    yield RowRecord(line, "match", (), fields)
    for entry, side in ((home, "home"), (away, "away")):
        for halves, players in _line_ups(cells[f"lineupdetails_{side}"], issuer).items():
            fields = {"match": match, "entry": entry, "halves": halves}
            yield RowRecord(line, "lineup", tuple(players), fields)


def _imps(details: str) -> dict[str, str]:
    """From "segment,IMPs,IMPs|…"."""
    segments = [part.split(",") for part in details.split("|") if part]
    if any(len(segment) < 3 for segment in segments):
        message = f"MatchDetails {quoted(details)} must be segment,IMPs,IMPs: export the file again"
        raise BadCell("result", message)
    segments = [segment for segment in segments if segment[1].strip("- ")]
    counted = [segment for segment in segments if segment[0] == WHOLE_MATCH] or segments
    return {
        side: plain(sum(Fraction(stored("points", each[at], "IMPs")) for each in counted))
        for at, side in enumerate(("imps_home", "imps_away"), 1)
        if counted
    }


def _line_ups(details: str, issuer: str) -> dict[str, list[Person]]:
    """From "segment,room,seat,number,surname,forename|…": the players by half-matches played."""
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
