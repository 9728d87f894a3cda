"""Rows of standings that go together: the rankings of several groups, and the rows of one team."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import accumulate, pairwise

from ledger.readers.bridge.events import places_add_up
from ledger.readers.parsing.cells import normalize_word
from ledger.readers.records import Doubt, Reading, RowRecord
from projections.core.messages import Message
from projections.matchpoints.fields import EW, NS

_DIRECTIONS = {
    **dict.fromkeys(("ns", "northsouth", "nordsyd", "nordsor", "nordsud", "severjih"), NS),
    **dict.fromkeys(("ew", "ov", "eo", "eastwest", "ostvest", "estouest", "vychodzapad"), EW),
}
_GROUP = "group|gruppe|pulje|groupe|skupina"
_HEADING = re.compile(
    rf"(?:(?:{_GROUP})([a-z][0-9]?)|([a-z][0-9]?)(?:{_GROUP})n?)?"
    rf"({'|'.join(_DIRECTIONS)})?(?:pairs|par|paires|ranking|results)?"
)


def group_heading(cells: Iterable[str]) -> str:
    """The group that a row of one cell announces, as "East / West" or "Pulje B" do; else ""."""
    filled = [cell for cell in cells if cell]
    match = _HEADING.fullmatch(normalize_word(filled[0][:50])) if len(filled) == 1 else None
    if not match:
        return ""
    return f"{(match[1] or match[2] or '').upper()} {_DIRECTIONS.get(match[3], '')}".strip()


def split_rankings(entries: list[RowRecord], reading: Reading) -> list[RowRecord]:
    """Where the places start again from 1 with no group named, make each list a group."""
    places = dict(enumerate(int(row.fields["place"]) for row in entries))
    if any("group" in row.fields for row in entries) or places_add_up(places, {}):
        return entries
    restarts = (later == 1 < earlier for earlier, later in pairwise(places.values()))
    lists = list(accumulate(restarts, initial=1))
    groups = {at: f"A{number}" for at, number in enumerate(lists)}
    if not 1 < lists[-1] < 10 or not places_add_up(places, groups):
        return entries
    second = entries[lists.index(2)].line
    message = Message(
        "places-start-again",
        "the places start again at line {line}, so these are {count} rankings of equal strength, "
        "as in a Mitchell; for groups by strength add a column group, and for separate events a "
        "column event",
        line=second,
        count=lists[-1],
    )
    reading.doubts.append(Doubt("groups", message, (second,)))
    return [
        row._replace(fields={**row.fields, "group": groups[at]}) for at, row in enumerate(entries)
    ]


def one_row_a_team(entries: list[RowRecord]) -> list[RowRecord] | None:
    """Join the rows of a list that gives each pair or player of a team a row; None for any other.

    Pairs that only share a club have places of their own, and so stay apart.
    """
    teams: dict[tuple[str, str], list[RowRecord]] = defaultdict(list)
    for row in entries:
        teams[row.fields.get("group", ""), row.fields.get("team", "").casefold()].append(row)
    if not all(
        name and len(rows) > 1 and len({row.fields["place"] for row in rows}) == 1
        for (_, name), rows in teams.items()
    ):
        return None
    return [
        rows[0]._replace(players=tuple(player for row in rows for player in row.players))
        for rows in teams.values()
    ]
