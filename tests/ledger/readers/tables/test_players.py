import pytest

from ledger.readers.records import Person
from tests.ledger.readers.reading import faults, read_one


def test_a_players_file():
    reading = read_one(
        "Medlemmer\nNavn;NBF nr;Klubb;Dato;Klubbpoeng;Kretspoeng\n"
        "Åse Blåmyr;5001;Bodø BK;15.01.2024;1 200,50;\nTove Ørn;0;;;;3\n;;Bodø BK;;1;\n"
    )
    assert reading.players == [
        (3, Person("Åse Blåmyr", "nbf:5001", "Bodø BK"), "2024-01-15", {"club_points": "1200.5"}),
        (4, Person("Tove Ørn"), "", {"district_points": "3"}),
    ]
    assert faults(reading) == [(5, "player")]


def test_the_ledgers_list_reads_without_notices():
    reading = read_one("rank,id,name,rating,games,class\n1,p7,Eva,40.125,9,2.vt\n,p8,Ota,,3,\n")
    assert [(record.person.id, record.values) for record in reading.players] == [
        ("p7", {"rating": "40.125"}),
        ("p8", {}),
    ]
    assert not reading.notices


@pytest.mark.parametrize(
    "text",
    [
        "Last name,First name\nSýček,Ota\n",
        "Příjmení,Jméno\nSýček,Ota\n",
        "Nom,Prénom\nSýček,Ota\n",
        "name,surname\nOta Sýček,Sýček\n",
        "name\nOta Sýček\n",
    ],
)
def test_a_name_in_one_column_or_two(text):
    assert [record.person.name for record in read_one(text).players] == ["Ota Sýček"]


@pytest.mark.parametrize(
    ("cells", "first"),
    [
        ("1850,0", "1850"),
        ("1.850,5", "1850.5"),
        ("1,850.5", "1850.5"),
        ("1,234,567", "1234567"),
        ("0,125", "0.125"),
        ("40,125|39,5", "40.125"),
        ("1,850|1,712.5", "1850"),
        ("1,850|1,712", "1850"),
        ("1.850|900", "1850"),
        ("1,850|12,5", "1.85"),
        ("40,125|39,125", None),
    ],
)
def test_the_column_settles_the_decimal_sign(cells, first):
    reading = read_one("name;rating\n" + "".join(f"Eva;{cell}\n" for cell in cells.split("|")))
    if first:
        assert reading.players[0].values == {"rating": first}
    else:
        assert "ambiguous" in reading.problems[0].message


def test_a_wide_list_gives_a_record_for_each_dated_cell():
    reading = read_one("Name,01/02/2024,Elo 15/08/2024\nEva,1800,1812\nOta,-,1700\n")
    assert [(r.person.name, r.date, r.values["rating"]) for r in reading.players] == [
        ("Eva", "2024-02-01", "1800"),
        ("Eva", "2024-08-15", "1812"),
        ("Ota", "2024-08-15", "1700"),
    ]
    assert not reading.notices


@pytest.mark.parametrize(
    "text",
    [
        "No,Name,Rating,1,2,Pts\n1,Eva,1800,X,1,1\n2,Ota,1700,0,X,0\n",
        "No,Name,Rtg,1.Rd,2.Rd\n1,Eva,1800,2w1,3b0\n",
        "Name,Rating,,,\nEva,1800,X,1,½\n",
        "player,points won\nEva,5\n",
        "Rank,Name,Pts\n1,Eva,5\n",
        "date,event,boards,place,name\n2024-03-01,Mandag,24,1,Eva\n",
        "date,player,rating,opponent\n2024-03-01,Eva,1800,Ota\n",
        "board,ns,ew,score\n1,1,2,420\n",
        '[[player]]\nname = "Eva"\n',
    ],
)
def test_results_are_not_taken_for_a_list_of_players(text):
    assert read_one(text).format != "players"


def test_a_ledgers_own_list_is_set_aside_unless_it_is_dated():
    text = "rank,id,name,rating,games\n1,p7,Eva,1850,9\n"
    (doubt,) = read_one(text).doubts
    assert (doubt.kind, doubt.lines, doubt.sets_aside) == ("own-list", (2,), True)
    assert not read_one(text, date="2024-01-01").doubts


def test_a_members_list_gives_no_evidence_but_its_ratings():
    reading = read_one("Spillernr.;Navn;Hovedklubb;Født;MP\n501;Åse Ørn;Bodø BK;1.2.1960;12,5\n")
    assert reading.players == [(2, Person("Åse Ørn", "nbf:501", "Bodø BK"), "", {"rating": "12.5"})]
    assert (reading.system, reading.original(2)) == ("nbf", "501;Åse Ørn;Bodø BK;;12,5")


@pytest.mark.parametrize("nothing", ["NaN", "null", "n/a", "-", "0"])
def test_a_programs_word_for_nothing_is_no_id(nothing):
    reading = read_one(f"Name,FIDE ID,Rating\nEva,9900001,1900\nOta,{nothing},1800\n")
    assert [one.person.id for one in reading.players] == ["fide:9900001", ""]


def test_ratings_under_a_federations_name_are_no_ids():
    reading = read_one("Name,FIDE\nEva,1900\nOta,1900\n")
    assert [(one.person.id, one.values) for one in reading.players] == [
        ("", {"rating": "1900"})
    ] * 2


def test_a_members_list_is_read_quietly_and_keeps_no_addresses():
    reading = read_one("Spillernr.;Navn;HCP;MP;E-post\n101;Kari Lund;12,5;30;kari@example.org\n")
    assert (reading.notices, reading.original(2)) == ([], "101;Kari Lund;12,5;30")


@pytest.mark.parametrize(
    "text",
    [
        "Coach,Eva,Ota,Ida\nEva,x,2-1,1-1\nOta,1-2,x,3-0\nIda,1-1,0-3,x",
        "Game,Date,Coach,Race,TD\n1,2025-01-02,Eva,Orc,2\n1,2025-01-02,Ota,Dwarf,1",
    ],
)
def test_results_in_an_unknown_layout_are_refused_and_not_read_as_a_list(text):
    reading = read_one(text)
    assert (reading.players, len(reading.problems)) == ([], 1)
