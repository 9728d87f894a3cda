"""However a bridge file is damaged, it gives a clear error, or rows that can be scored."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger.readers.records import Unreadable
from projections import matchpoints
from projections.core.history import Event, Row
from tests.ledger.readers.bridge.bridge_files import EXAMPLES, read

TEAMS = """[Date "2024.03.18"]
[TotalScoreTable "Rank;TeamId;TotalScoreVP;RosterDetails"]
1 1 14.5 "41,Li,Eli|+7,Bø,Pål"
[ScoreTable "Round;TeamId_Home;TeamId_Away;MatchDetails;VP_Home;LineupDetails_Home"]
1 1 2 "1,20,3|200,25,12" 14.5 "1,O,N,41,Li,Eli|2,O,S,+7,Bø,Pål"
"""
BY_ROUND = "date,movement,board,round,start,ns_score,ew_score\n" + "".join(
    f"2024-03-04,mitchell,{board},{round_},{board},,50\n" for board in (1, 2) for round_ in (1, 2)
)


def example(name, lines=None):
    return "\n".join((EXAMPLES / name).read_text(encoding="utf-8").splitlines()[:lines])


SAMPLES = [
    ("standings", example("bridge/autumn.csv", 6)),
    ("travellers", example("bridge/evening.csv", 12)),
    ("travellers", BY_ROUND),
    ("pbn", example("formats/ruter.pbn", 30)),
    ("pbn", TEAMS),
    ("usebio", example("formats/usebio.xml")),
]
ODD = ["", "-", "0", "²", "٣", "9" * 5000, "1", "2", "A+", "bye", "Pen", "1>a", '"', "\n", "{", ","]
CHANGES = st.lists(
    st.tuples(st.integers(0, 10_000), st.sampled_from(ODD) | st.text(max_size=4)), max_size=4
)


@pytest.mark.parametrize(("format_", "sample"), SAMPLES, ids=[name for name, _ in SAMPLES])
@given(changes=CHANGES)
def test_damage_never_crashes_a_reader_or_the_scoring(format_, sample, changes):
    pieces = re.split(r"(\d+)", sample)
    for at, text in changes:
        pieces[at % len(pieces)] = text
    try:
        reading = read(format_, "".join(pieces))
    except Unreadable:
        assert changes
        return
    assert changes or reading.events
    checks = {"entry": matchpoints.ENTRY_FIELDS, "result": matchpoints.RESULT_FIELDS}
    rules = matchpoints.read_rules({})
    for record in reading.events if reading else ():
        rows = [
            Row(at, row.kind, (), row.fields, "", row.line) for at, row in enumerate(record.rows)
        ]
        for row in rows:
            for field, value in row.fields.items():
                assert checks.get(row.kind, {}).get(field, str)(value) == value != ""
        event = Event(1, record.name, record.date, rows=rows, details=record.details)
        matchpoints.check(event, rules)
        matchpoints.sheets(event, rules)
        assert len(matchpoints.places(event, rules)) == sum(row.kind == "entry" for row in rows)
