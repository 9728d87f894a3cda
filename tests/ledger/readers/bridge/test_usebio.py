import pytest

from tests.ledger.readers.bridge.bridge_files import EXAMPLES, fields, people, read, said


def usebio(body, kind="MP_PAIRS"):
    head = "<EVENT_DESCRIPTION>Cup</EVENT_DESCRIPTION><DATE>03/04/2024</DATE>"
    return read("usebio", f'<USEBIO><EVENT EVENT_TYPE="{kind}">{head}{body}</EVENT></USEBIO>')


def participants(*directions, name="Ada Lea", number="0071"):
    player = f"<PLAYER_NAME>{name}</PLAYER_NAME><NATIONAL_ID_NUMBER>{number}</NATIONAL_ID_NUMBER>"
    pairs = "".join(
        f"<PAIR><PAIR_NUMBER>1</PAIR_NUMBER><DIRECTION>{direction}</DIRECTION><PLACE>1=</PLACE>"
        f"<PLAYER>{player}</PLAYER></PAIR>"
        for direction in directions
    )
    return f"<PARTICIPANTS>{pairs}</PARTICIPANTS>"


def test_the_example():
    [event] = read("usebio", (EXAMPLES / "formats/usebio.xml").read_text(encoding="utf-8")).events
    assert (event.name, event.date) == ("Visitors' Pairs", "2024-08-12")
    assert event.details == {
        "form": "pairs",
        "scoring": "matchpoints",
        "winners": "1",
        "boards": "5",
    }
    assert fields(event, "result")[7] == {"board": "3", "ns": "4", "ew": "2", "score": "60/40"}


def test_two_winners_with_the_same_numbers_in_both_directions():
    board = (
        "<BOARD><BOARD_NUMBER>1</BOARD_NUMBER><TRAVELLER_LINE><NS_PAIR_NUMBER>1</NS_PAIR_NUMBER>"
        "<EW_PAIR_NUMBER>1</EW_PAIR_NUMBER><CONTRACT>PASS</CONTRACT></TRAVELLER_LINE></BOARD>"
    )
    [event] = usebio("<WINNER_TYPE>2</WINNER_TYPE>" + participants("NS", "EW") + board).events
    assert fields(event, "entry")[1] == {"entry": "1EW", "place": "1", "group": "EW"}
    assert fields(event, "result") == [
        {"board": "1", "ns": "1NS", "ew": "1EW", "score": "0", "contract": "pass"}
    ]
    assert people(event)[0] == [("Ada Lea", "usebio:71")]


def test_the_director_is_nobody():
    assert people(usebio(participants("", name="DIRECTOR PLAYING", number="1")).events[0]) == [[]]


def test_sections_that_are_ranked_apart_are_events_of_their_own():
    sections = "".join(f'<SECTION SECTION_ID="{n}">{participants("")}</SECTION>' for n in "AB")
    events = usebio(f"<SESSION>{sections}</SESSION>").events
    assert [event.name for event in events] == ["Cup - Section A", "Cup - Section B"]


@pytest.mark.parametrize(
    ("body", "kind", "words"),
    [
        (participants(""), "RUBBER", 'EVENT_TYPE "RUBBER" is not read'),
        ("", "MP_PAIRS", "no PARTICIPANTS"),
        (participants("") + "<SESSION/><SESSION/>", "MP_PAIRS", "several sessions"),
    ],
)
def test_an_event_that_cannot_be_read_says_why(body, kind, words):
    reading = usebio(body, kind)
    assert reading.events == []
    assert words in said(reading.problems)
