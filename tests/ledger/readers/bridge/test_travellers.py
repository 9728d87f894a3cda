import pytest

from ledger.readers.records import Unreadable
from tests.ledger.readers.bridge.bridge_files import EXAMPLES, fields, people, refusal, said
from tests.ledger.readers.bridge.bridge_files import read as read_as


def read(text, **options):
    return read_as("travellers", text, date="2024-03-04", **options)


def seats(event):
    return [(each.get("ns"), each.get("ew")) for each in fields(event, "result")]


def test_the_example_evening():
    reading = read((EXAMPLES / "bridge/evening.csv").read_text(encoding="utf-8"))
    [event] = reading.events
    assert (event.name, event.date, reading.problems, reading.notices) == (
        "Mandagsbridge",
        "2024-11-04",
        [],
        [],
    )
    assert event.details == {"movement": "mitchell", "form": "pairs", "boards": "20"}
    assert people(event)[0] == [("Åse Blåmyr", ""), ("Kåre Havsøy", "")]
    assert (len(fields(event, "entry")), len(fields(event, "result"))) == (10, 100)


@pytest.mark.parametrize(
    ("cells", "score"),
    [
        ("420,,", "420"),
        (",420,", "-420"),
        ("0,420,", "-420"),
        ("-,50,", "-50"),
        ("-50,50,", "-50"),
        ("0,0,", "0"),
        ("pass,pass,", "0"),
        (",965,", "60/50"),
        ("900,,", "900"),
        ("60%,40%,", "60/40"),
        ("A+,A-,", "A+/A-"),
        ("420,,900", "A+/A+"),
    ],
)
def test_a_score_in_two_columns(cells, score):
    [event] = read(f"board,ns,ew,ns_score,ew_score,adjusted\n1,1,2,{cells}\n").events
    assert fields(event, "result") == [{"board": "1", "ns": "1", "ew": "2", "score": score}]


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("1,3,4,60,40", "both sides score"),
        ("1,3,4,A+,", "ns_score and ew_score"),
        ("1,3,4,425,", 'ns_score "425" must be a bridge score'),
        ("1,Eli Li,4,420,", "names go under north"),
        ("1,3,,420,", "ew is empty"),
        ("x,3,4,420,", 'board "x"'),
    ],
)
def test_a_bad_row_is_named_and_the_others_are_read(row, words):
    reading = read(f"Donne,NS,EO,Score NS,Score EO\n1,1,2,420,\n{row}\n")
    assert said(reading.problems).startswith("3: ")
    assert words in said(reading.problems)
    assert seats(reading.events[0]) == [("1", "2")]


def test_a_bye_is_no_result_but_may_name_the_pair():
    reading = read(
        "board,ns,ew,score,north,south\n1,3,bye,0,Eli Li,Pål Bø\n1,5,-,,,\n1,1,2,,,\n2,3,-,420,,\n"
    )
    [event] = reading.events
    assert (seats(event), people(event)) == ([("3", None)], [[("Eli Li", ""), ("Pål Bø", "")]])
    [doubt] = reading.doubts
    assert (doubt.kind, "left out: line 4;" in doubt.message) == ("unused-line", True)
    assert "3: pair 5 has no score on any board" in said(reading.notices)


def test_a_substitute_is_left_out_with_a_notice_and_penalties_add_up():
    reading = read(
        "board,ns,ew,score,north,south,ns_adjustment\n"
        "1,1,2,50,Eli Li,Gro Ås,-1\n2,1,2,50,Eli Li,Pål Bø,\n3,1,2,50,Pål Bø,Eli Li,-0.5\n"
    )
    assert people(reading.events[0])[0] == [("Eli Li", ""), ("Pål Bø", "")]
    assert fields(reading.events[0], "entry")[0] == {"entry": "1", "adjustment": "-1.5"}
    assert "Gro Ås" in said(reading.notices)


def test_the_same_numbers_in_both_directions_are_two_pairs_and_one_slip_is_not():
    [event] = read("board,ns,ew,score\n1,1,1,50\n1,3,2,50\n1,2,3,50\n").events
    assert seats(event) == [("1NS", "1EW"), ("3NS", "2EW"), ("2NS", "3EW")]
    assert event.details["winners"] == "2"
    [event] = read("board,ns,ew,score\n1,1,2,50\n1,3,1,50\n").events
    assert seats(event) == [("1", "2"), ("3", "1")]


def test_the_l_rule_fills_in_the_pairs_of_a_declared_mitchell_only():
    text = "board,round,start,score\n1,1,1,50\n1,2,,50\n1,3,,50\n3,1,3,50\n3,2,3,50\n"
    [event] = read(text, fields={"movement": "mitchell"}).events
    assert seats(event) == [
        ("1NS", "1EW"), ("3NS", "2EW"), ("2NS", "3EW"), ("3NS", "3EW"), ("2NS", "1EW"),
    ]  # fmt: skip
    howell = {"date": "2024-03-04", "fields": {"movement": "howell"}}
    assert "--set movement=mitchell" in refusal("travellers", text, **howell)
    with pytest.raises(Unreadable, match="starts at two tables"):
        read(text + "3,3,2,50\n", fields={"movement": "mitchell"})


def test_an_individual_keeps_names_out_of_its_results():
    [event] = read(
        "board,north,south,east,west,score\n1,Unn,Eli,Gro,Pål,50\n2,Unn,Gro,Eli,Pål,50\n"
    ).events
    assert event.details == {"form": "individual", "boards": "2"}
    assert people(event) == [[(name, "")] for name in ("Eli", "Gro", "Pål", "Unn")]
    assert fields(event, "result")[1] == {
        "board": "2", "north": "4", "south": "2", "east": "1", "west": "3", "score": "50",
    }  # fmt: skip
