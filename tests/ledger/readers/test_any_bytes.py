"""Whatever a file holds, it gives a result or a clear error."""

import gzip
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger.readers.parsing.cells import BadCell
from ledger.readers.parsing.dates import Dates, read_time
from ledger.readers.parsing.decimals import Decimals
from ledger.readers.parsing.game_results import read_result
from ledger.readers.records import Options, Unreadable
from ledger.readers.registry import readers
from ledger.readers.source import Source
from projections.core.history import STATUSES
from tests.ledger.readers.reading import CASES, EXAMPLES, games_of, read_all
from tests.ledger.readers.test_files import GAMES, zipped

SAMPLES = {
    **{path.name: path.read_bytes() for path in sorted(EXAMPLES.glob("formats/naf-*"))},
    **{
        name: (CASES / "input" / name).read_bytes()
        for name in ("czech-sheet.csv", "french-sheet.csv", "unplayed.csv")
    },
    "players": b"name;id;rating;date;1.2.2024\nEva;naf:7;1 800,5;13.3.2024;1,850\n",
    "zip": zipped({"a.csv": GAMES}),
    "gzip": gzip.compress(GAMES, mtime=0),
}
PIECES = [*'0129-–:/.,;"<>½²٣*+= \n\0é', "12", "31", "2024", "9" * 30, "mar", "pm", "bye", "F"]
cells = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)


@st.composite
def mutated(draw, sample):
    data = bytearray(sample)
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(data)))
        data[at : at + draw(st.integers(0, 8))] = draw(
            st.binary(max_size=3) | cells.map(str.encode)
        )
    return bytes(data)


def check(data):
    readings = read_all(data)
    assert readings
    for reading in readings:
        assert reading.format or reading.problems or reading.notices
        assert [problem for problem in reading.problems if problem.cause == "reader"] == []
        for game in games_of(reading):
            assert game.status in STATUSES
            assert game.player1.name or game.player1.id
            assert (game.player2 is None) == (game.status == "bye")


@given(st.binary(max_size=300))
def test_any_bytes(data):
    check(data)


@pytest.mark.parametrize("name", SAMPLES)
@settings(max_examples=30)
@given(data=st.data())
def test_damaged_samples(name, data):
    check(data.draw(mutated(SAMPLES[name])))


@settings(max_examples=300)
@given(cells, cells)
def test_any_cell_is_a_value_or_a_bad_cell(text, other):
    with suppress(BadCell, Unreadable):
        assert len(Dates([other], Options()).read(text).date) == 10
    with suppress(BadCell):
        assert len(read_time(text)) in (0, 8)
    with suppress(BadCell):
        assert not Decimals([other]).read(text, "rating").strip("-.0123456789")
    for row in ((text,), ("", text, other)):
        with suppress(BadCell):
            result = read_result(*row)
            assert result is None or not "".join(result[:2]).strip("-.0123456789")


def test_no_two_readers_take_one_example():
    paths = [*EXAMPLES.rglob("*.*"), *CASES.rglob("*.csv")]
    known = readers()
    sources = [Source(path.name, path.read_bytes()) for path in paths]
    takers = {s.name: [reader.name for reader in known if reader.recognise(s)] for s in sources}
    assert takers["league.csv"] == ["games"]
    assert {name: names for name, names in takers.items() if len(names) > 1} == {}
