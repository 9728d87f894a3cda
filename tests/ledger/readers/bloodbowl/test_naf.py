import csv

import pytest

from ledger.readers.files import read_files
from ledger.readers.records import Options, Person
from tests.ledger.readers.reading import EXAMPLES, faults, games_of, read_one


def sample(name):
    return (EXAMPLES / "formats" / f"naf-{name}").read_text(encoding="utf-8")


def test_matches_go_by_number_and_the_variant_sets_the_weight():
    reading = read_one(sample("matches.csv"))
    assert (reading.format, reading.system, reading.notices) == ("naf-csv", "tbn", [])
    assert [[game.line for game in event.games] for event in reading.events] == [
        [2],
        [3],
        [6, 7, 5, 4],
    ]
    assert [[value for _, value in event.games[0].details[2:]] for event in reading.events] == [
        ["open", "yes"],
        ["online", "no"],
        ["open", "no"],
    ]


def test_tournaments_of_one_name_stay_apart():
    assert len(read_one(sample("matches.csv").replace("Wire Cup", "Bramble Bowl")).events) == 3
    next_year = sample("numbered.csv").replace("2022 13:00", "2023 13:00")
    assert [len(event.games) for event in read_one(next_year).events] == [2, 2]


def test_set_gives_only_what_the_layout_does_not_say():
    fields = {"importance": "cup", "variant": "yes"}
    online = dict(games_of(read_one(sample("matches.csv"), fields=fields))[1].details)
    silent = dict(games_of(read_one(sample("numbered.csv"), fields=fields))[0].details)
    assert (online["importance"], online["variant"]) == ("online", "no")
    assert (silent["importance"], silent["variant"]) == ("cup", "yes")


def test_null_is_no_name_and_0_no_number():
    first = games_of(read_one(sample("numbered.csv")))[0]
    assert first[:6] == (
        5,
        "2022-05-14",
        "10:00:00",
        0,
        ("Thistle", "naf:501", ""),
        Person("", "naf:509"),
    )
    assert faults(read_one(sample("numbered.csv").replace("509", "0"))) == [
        (3, "player"),
        (5, "player"),
    ]


def test_two_sides_make_one_game_with_accents_mended():
    garbled = sample("sides.csv").encode().decode("latin-1")
    (event,) = read_one(garbled).events
    assert (event.name, len(event.games)) == ("Open des Fougères", 2)
    game = event.games[0]
    assert (game.date, game.player2.name, game.score1, game.score2) == (
        "2021-06-19",
        "Écureuil",
        "2",
        "1",
    )
    assert [value for _, value in game.details] == ["Wood Elf", "Orc", "open", "no"]


def test_sides_that_disagree_are_problems():
    reading = read_one(sample("sides.csv").replace("L,2,1", "L,3,1"))
    assert faults(reading) == [(2, "layout"), (5, "layout")]


def test_a_games_file_with_the_same_columns_is_not_the_archive():
    header = "date,event,event_id,match,player1,roster1,score1,player2,roster2,score2\n"
    assert read_one(header + "2024-03-01,Cup,e1,1,Eva,Orc,1,Ota,Orc,0\n").format == "games"


def test_a_report_is_named_after_its_file_unless_set():
    (event,) = read_one(sample("report.xml"), "Fen Bowl.naf.xml").events
    assert event.name == "Fen Bowl"
    players = Person("Thistle", "naf:501"), Person("Frostbeard", "naf:502")
    details = ("roster1", "Wood Elves"), ("roster2", "Norse"), ("importance", "open")
    assert event.games[0] == (9, "2020-02-15", "10:00:00", 0, *players, "2", "1", "", details)
    assert read_one(sample("report.xml"), fields={"event": "Cup"}).events[0].name == "Cup"


def test_an_unknown_roster_drops_both():
    reading = read_one(sample("report.xml").replace("Norse", "Unknown"))
    assert [len(game.details) for game in games_of(reading)] == [1, 1, 3]
    assert "without tiers" in reading.notices[0].message


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("</nafReport>", "</NAFREPORT>"),
        ("xmlns:blo", "xmlns"),
        ("<nafReport", '<!DOCTYPE nafReport SYSTEM "absent/naf.dtd"><nafReport'),
        ("<touchDowns>2", "<touchDowns> 2 "),
        ("<number>501</number><touchDowns>", "<touchDowns>"),
    ],
)
def test_dialects_of_the_report_read_alike(old, new):
    report = sample("report.xml")
    assert old in report
    assert read_one(report.replace(old, new)).events == read_one(report).events


@pytest.mark.parametrize(
    ("old", "new", "line", "said"),
    [
        ("<nafReport", '<!DOCTYPE x [<!ENTITY a "b">]><nafReport', 2, "entities"),
        ("</coaches>", "</coach>", 8, "broken"),
        ("<touchDowns>2", "<touchDowns>two", 9, '"two"'),
    ],
)
def test_a_bad_report_cites_its_line(old, new, line, said):
    (problem,) = read_one(sample("report.xml").replace(old, new)).problems
    assert problem.line == line
    assert said in problem.message


def test_the_corpus_file_by_file(corpus):
    folder = corpus / "bloodbowl"
    expected = list(csv.DictReader((folder / "expected.csv").read_text("utf-8").splitlines()))
    assert expected
    for row in expected:
        (reading,) = read_files([folder / row["file"]], Options())
        games = games_of(reading)
        refused_later = sum(g.player1 == g.player2 or "-" in g.score1 + g.score2 for g in games)
        sides = {side for game in games for side in game[4:6]}
        dates = sorted({game.date for game in games}) or [""]
        by_number, rows_a_game = row["layout"] == "numbered", 2 if row["layout"] == "sides" else 1
        found = {
            "games": len(games) + len(reading.problems),
            "bad_rows": (refused_later + len(reading.problems)) * rows_a_game,
            "coaches": len({side.id if by_number else side.name for side in sides}),
            "first_date": dates[0],
            "last_date": dates[-1],
        }
        if not games:
            del found["coaches"]  # those listed without a game are not read
        assert {key: str(value) for key, value in found.items()}.items() <= row.items()
