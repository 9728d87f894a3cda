"""A reader counts what it keeps, so that it refuses a file before memory runs out."""

import gzip
import tracemalloc

import pytest

from ledger.readers.parsing import limits
from tests.ledger.readers.reading import read_all
from tests.ledger.readers.test_files import zipped

ALLOWED = 2 * limits.MB
BUFFERS = limits.MB  # a piece that is being decoded, and the rows in hand
GAMES = "date,player1,player2,result\n"
NAF = (
    "date,tournament_id,match_id,tournament_name,"
    "home_coach,home_race,home_score,away_coach,away_race,away_score\n"
)


def rows(header, row, count=20_000):
    return (header + "".join(f"{row.format(n)}\n" for n in range(count))).encode()


SHAPES = {
    "short rows": lambda: rows(GAMES, "45000,a,b,1"),
    "new people": lambda: rows(GAMES, "45000,a{0},b{0},1"),
    "new events": lambda: rows(f"event,{GAMES}", "e{0},45000,a,b,1"),
    "bad rows": lambda: rows(GAMES, "45000,a,b,{0}?{0}"),
    "notes": lambda: rows(GAMES, "note {0},,,"),
    "players": lambda: rows("name,rating\n", "a{0},{0}"),
    "matches": lambda: rows(NAF, "2020-01-01,1,{0},t,a,Orc,1,b,Orc,0"),
    "tournaments": lambda: rows(NAF, "2020-01-01,{0},{0},t{0},a{0},Orc,1,b,Orc,0"),
    "elements": lambda: rows("<nafReport>", "<game/>") + b"</nafReport>",
    "a zip": lambda: zipped(dict.fromkeys("abcdefgh", rows(GAMES, "45000,a,b,1", 2500))),
    "a gzip": lambda: gzip.compress(b"\n" * 3 * ALLOWED),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_a_file_is_refused_before_it_takes_more_than_is_allowed(monkeypatch, shape):
    data = SHAPES[shape]()
    read_all(rows(f"note,{GAMES}", "x,1 May 2020,a,b,1", 1))  # loads the readers and their words
    monkeypatch.setattr(limits, "READING_MEMORY", ALLOWED)
    monkeypatch.setattr("ledger.readers.parsing.archives._PIECE", ALLOWED // 20)
    tracemalloc.start()
    try:
        readings = read_all(data)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert "limit" in [problem.cause for one in readings for problem in one.problems]
    assert peak < ALLOWED + BUFFERS


@pytest.mark.parametrize("allowed", range(20_000, 60_000, 4_000))
def test_no_member_of_an_archive_is_dropped_without_a_word(monkeypatch, allowed):
    monkeypatch.setattr(limits, "READING_MEMORY", allowed)
    readings = read_all(zipped({f"{n}.csv": rows(GAMES, "45000,a,b,1", 30) for n in range(20)}))
    assert len(readings) == 20 or readings[-1].problems
