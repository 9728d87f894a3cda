"""Whatever a file holds, a reader gives a reading or says why not."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger.readers.chess import crosstable, pairings, pgn, trf
from ledger.readers.records import Options, Unreadable
from ledger.readers.source import Source
from projections.core.history import BYE, STATUSES
from tests.ledger.readers.chess.samples import games, sample

SAMPLES = {
    "october.pgn": pgn,
    "summer.trf": trf,
    "swiss.csv": crosstable,
    "round-robin.txt": crosstable,
    "round-robin.html": crosstable,
    "pairings.html": pairings,
}
SIGNS = [*'[]{}()"\n\t ,;:*+-=½²٣019wb<>?./', "<td>", "<![", "<pre>", "1-0", "\n001 ", "GM", ""]
INSERTS = st.binary(max_size=6) | st.sampled_from(SIGNS).map(str.encode)
EDITS = st.lists(st.tuples(st.integers(0, 10_000), st.integers(0, 8), INSERTS), max_size=6)


@pytest.mark.parametrize("name", SAMPLES)
@settings(max_examples=150)
@given(edits=EDITS, noise=st.binary(max_size=100))
def test_damaged_files(name, edits, noise):
    data = sample(name).encode()
    for place, length, insert in edits:
        at = place % len(data)
        data = data[:at] + insert + data[at + length :]
    for content in (data, noise):
        source = Source(name, content, Options(date="2024-01-05"))
        if not SAMPLES[name].recognise(source):
            continue
        try:
            reading = SAMPLES[name].read(source)
        except Unreadable as fault:
            complaints = [fault.problem]
        else:
            complaints = reading.problems
            for game in games(reading):
                assert game.status in STATUSES
                assert (game.player2 is None) == (game.status == BYE)
                assert len(game.date) == 10 or reading.events[0].date_problem
        assert all(each.message and each.cause for each in complaints)
