"""A bridge result's score follows a correction of its contract."""

import pytest

from ledger import Refused

HEADER = "date,event,board,ns,ew,contract,declarer,tricks,score,north,south,east,west\n"


def corrected(ledger, line, fields):
    rows = (
        f"2024-12-02,Adventspar,1,1,2,{line},Ada Mo,Bo Li,Cai Ek,Di Ås\n"
        "2024-12-02,Adventspar,1,3,4,1NT,N,8,120,Eli Os,Fia Ur,Gry By,Hal Øy\n"
    )
    ledger.import_files(("advent.csv", (HEADER + rows).encode()), system="nbf")
    row = next(one for one in ledger.show("e1").records if one.kind == "result")
    ledger.correct(row.id, fields, reason="by the slip")
    return ledger.show_record(row.id).record.fields["score"]


@pytest.mark.parametrize(
    ("line", "fields", "score"),
    [
        ("1NT,N,7,90", {"tricks": 9}, "150"),
        ("1NT,N,7,90", {"contract": "3NT"}, "-100"),
        ("1NT,N,7,90", {"declarer": "E"}, "-90"),
        ("1NT,N,7,90", {"contract": "pass"}, "0"),
        ("1NT,N,5,-100", {"tricks": 6}, "-50"),
        ("4S,N,10,420", {"board": 2}, "620"),
        ("4S,N,10,450", {"board": 2}, "450"),
        ("1NT,N,7,90", {"tricks": 9, "score": 90}, "90"),
        ("1NT,N,7,90", {"tricks": ""}, "90"),
        (",,,90", {"contract": "1NT"}, "90"),
    ],
)
def test_the_score_follows_unless_it_is_given(local, line, fields, score):
    assert corrected(local, line, fields) == score


@pytest.mark.parametrize("line", ["4S,,10,420", "4S,N,10,620", "4S,N,10,60/40"])
def test_a_score_that_cannot_be_worked_out_is_asked_for(local, line):
    with pytest.raises(Refused) as caught:
        corrected(local, line, {"tricks": 11})
    assert (caught.value.code, caught.value.field) == ("score-needed", "score")
