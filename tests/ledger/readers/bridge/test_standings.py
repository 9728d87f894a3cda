import pytest

from ledger.readers.files import read_files
from ledger.readers.records import Options
from tests.ledger.readers.bridge.bridge_files import fields, people, read, refusal, said
from tests.support import ROOT

CASES = ROOT / "tests" / "cases"
HEADER = "date,event,boards,place,player1,player2\n"


def test_every_row_of_the_worked_standings_is_an_entry():
    [reading] = read_files([CASES / "bridge/standings.csv"], Options())
    assert (reading.format, reading.system, reading.problems) == ("standings", "nbf", [])
    assert sum(len(event.rows) for event in reading.events) == 422


def test_the_number_zero_joins_nobody():
    [reading] = read_files([CASES / "input/guests.csv"], Options())
    assert [pair[0] for pair in people(reading.events[0])[:2]] == [
        ("Åse Blåmyr", ""),
        ("Tove Ørnfjell", ""),
    ]
    assert people(reading.events[0])[0][1] == ("Kåre Havsøy", "nbf:5001")


def test_a_norwegian_sheet_with_both_names_in_one_column():
    text = (
        "Høstturnering\nPlass;Parnr;Navn;Retning;Prosent\n"
        "1.;1;Åse Blåmyr - Kåre Havsøy;N-S;61,5 %\n1=;1;Gro Tind & Gjest 2;Ø-V;58\n"
    )
    [event] = read(
        "standings", text, "2024/høst.csv", date="2024-09-02", fields={"boards": "24"}
    ).events
    assert (event.name, event.date) == ("høst", "2024-09-02")
    assert event.details == {"boards": "24", "form": "pairs"}
    assert fields(event, "entry") == [
        {"entry": "1NS", "place": "1", "group": "NS", "percent": "61.5"},
        {"entry": "1EW", "place": "1", "group": "EW", "percent": "58"},
    ]
    assert people(event) == [[("Åse Blåmyr", ""), ("Kåre Havsøy", "")], [("Gro Tind", "")]]


def test_one_name_and_date_is_one_event_and_without_partners_an_individual():
    text = HEADER + (
        "2024-09-02,Cup,24,1,Eli Li,\n2024-09-09,Cup,24,1,Eli Li,Pål Bø\n"
        "2024-09-02,cup.,24.0,2,Pål Bø,\n"
    )
    events = read("standings", text).events
    assert [(len(each.rows), each.details["form"]) for each in events] == [
        (2, "individual"),
        (1, "pairs"),
    ]


@pytest.mark.parametrize(
    ("row", "cause", "words"),
    [
        ("2024-09-02,Cup,24,first,Gro Ås,Unn Ås", "place", 'place "first" must be'),
        ("2024-09-02,Cup,24,,Gro Ås,Unn Ås", "place", "has no place"),
        ("2024-09-02,Cup,27,2,Gro Ås,Unn Ås", "boards", '"27" here and "24" earlier'),
        ("2024-09-02,Cup,many,2,Gro Ås,Unn Ås", "boards", 'boards "many" must be'),
        ("2024-09-02,Cup,24,2,,", "player", "names nobody"),
        (",Cup,24,2,Gro Ås,Unn Ås", "date", "--date"),
    ],
)
def test_a_bad_row_is_named_and_the_others_are_read(row, cause, words):
    reading = read("standings", f"{HEADER}2024-09-02,Cup,24,1,Eli Li,Pål Bø\n{row}\n")
    assert [(each.line, each.cause) for each in reading.problems] == [(3, cause)]
    assert words in said(reading.problems)
    assert [len(event.rows) for event in reading.events] == [1]


@pytest.mark.parametrize(
    ("header", "way_out"),
    [("date,place,player1,player2", "--set boards="), ("boards,place,player1,player2", "--date")],
)
def test_a_missing_column_names_the_option_that_supplies_it(header, way_out):
    assert way_out in refusal("standings", f"{header}\n24,1,Eli Li,Pål Bø\n")


def test_a_plain_ranking_list_is_not_taken_for_bridge():
    assert read("standings", "rank,name,rating\n1,Eli Li,1800\n") is None


@pytest.mark.parametrize(
    ("rows", "form", "sizes"),
    [
        ("1,Ravn,A a,B b|1,Ravn,C c,D d|2,Ugle,E e,F f|2,ugle,G g,H h", "teams", [4, 4]),
        ("1,Ravn,A a,|1,Ravn,B b,|1,Ravn,C c,|2,Ugle,E e,|2,Ugle,G g,", "teams", [3, 2]),
        ("1,Ravn,A a,B b|2,Ravn,C c,D d|3,Ugle,E e,F f|4,Ugle,G g,H h", "pairs", [2, 2, 2, 2]),
    ],
)
def test_the_rows_of_one_team_and_place_are_one_entry(rows, form, sizes):
    text = "place,team,player1,player2\n" + rows.replace("|", "\n")
    [event] = read("standings", text, date="2024-09-02", fields={"boards": "24"}).events
    assert (event.details["form"], list(map(len, people(event)))) == (form, sizes)


@pytest.mark.parametrize(("cells", "table"), [(("E2", ""), "E2"), (("1", "2"), None)])
def test_a_table_is_the_regulations_unless_it_is_a_number(cells, table):
    rows = (f"2024-09-02,Mandag,24,{n},A a{n},B b{n},{cell}\n" for n, cell in enumerate(cells, 1))
    [event] = read("standings", HEADER.replace("\n", ",table\n") + "".join(rows)).events
    assert event.details.get("table") == table
