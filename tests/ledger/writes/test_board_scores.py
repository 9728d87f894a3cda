"""A bridge result's score follows a correction of its contract."""

import pytest

from ledger import Refused

HEADER = "date,event,board,ns,ew,contract,declarer,tricks,score,north,south,east,west\n"


def corrected(ledger, line, fields, other="1NT,N,8,120"):
    rows = (
        f"2024-12-02,Adventspar,1,1,2,{line},Ada Mo,Bo Li,Cai Ek,Di Ås\n"
        f"2024-12-02,Adventspar,1,3,4,{other},Eli Os,Fia Ur,Gry By,Hal Øy\n"
    )
    ledger.import_files(("advent.csv", (HEADER + rows).encode()), system="nbf")
    row = next(one for one in ledger.show("e1").records if one.kind == "result")
    done = ledger.correct(row.id, fields, reason="by the slip")
    return ledger.show_record(row.id).record.fields["score"], "score stays" in str(done.warnings)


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
        ("4S,N,10,420", {"tricks": "+1"}, "450"),
        ("4S,N,10,420", {"tricks": "-1"}, "-50"),
        ("4S,N,9,-50", {"tricks": "="}, "420"),
        ("4S,N,10,420", {"contract": "6S", "tricks": "="}, "980"),
        ("4S,,10,620", {"declarer": "N"}, "620"),
        ("4S,N,10,620", {"declarer": "S"}, "620"),
        ("4S,N,10,620", {"tricks": 11}, "650"),
    ],
)
def test_the_score_follows_unless_it_is_given(local, line, fields, score):
    assert corrected(local, line, fields) == (score, False)


def test_the_other_results_of_a_board_show_its_vulnerability(local):
    assert corrected(local, "2S,N,8,110", {"tricks": 7}, "4S,N,10,620") == ("-100", False)


@pytest.mark.parametrize(
    ("line", "fields"),
    [
        ("4S,,10,420", {"contract": "4H"}),
        ("4S,N,,420", {"declarer": "S"}),
        ("4S,N,10,60/40", {"declarer": "S"}),
        ("4S,N,10,620", {"declarer": "E"}),
    ],
)
def test_a_score_that_cannot_be_worked_out_stays_with_a_warning(local, line, fields):
    assert corrected(local, line, fields) == (line.split(",")[-1], True)


@pytest.mark.parametrize(("line", "tricks"), [(",,,420", "+1"), ("4S,N,10,420", "+4")])
def test_overtricks_that_cannot_be_are_refused(local, line, tricks):
    with pytest.raises(Refused):
        corrected(local, line, {"tricks": tricks})
