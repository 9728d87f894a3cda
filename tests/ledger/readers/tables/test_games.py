import pytest

from ledger.readers.records import GameRecord, Person
from tests.ledger.readers.reading import CASES, faults, games_of, read_one

HEADER = "date;player1;player2;result\n"


def case(name, **options):
    return read_one((CASES / "input" / f"{name}.csv").read_bytes(), **options)


def with_result(result):
    return read_one(f"{HEADER}2024-03-01;Eva;Ota;{result}\n")


@pytest.mark.parametrize(
    ("spellings", "meaning"),
    [
        ("1-0|1:0|1 – 0|1.0-0.0|1|won", ("1", "0", "")),
        ("½-½|½:½|0,5-0,5|.5-.5|1/2-1/2|1/2|½|=|Draw|remis|remíza", ("0.5", "0.5", "")),
        ("3-1|3 à 1|3 to 1", ("3", "1", "")),
        ("0-0", ("0", "0", "")),
        ("-1-2", ("-1", "2", "")),
        ("+/-|'+/-|+:-|+ - -|1F-0F|1-0 ff|1-0 (forfait)|1K-0K", ("1", "0", "forfeit")),
        ("-/+|0F-1F", ("0", "1", "forfeit")),
        ("-/-|- - -|0F-0F", ("0", "0", "forfeit")),
        ("1X-0F", ("1", "0", "forfeit")),
        ("0F-1X", ("0", "1", "forfeit")),
        ("1/2Z-1/2Z", ("0.5", "0.5", "forfeit")),
        ("2-0 (conceded)|2-0 concession", ("2", "0", "concession")),
        ("Eva|EVA|Eva wins", ("1", "0", "")),
        ("ota|Victoire de Ota|player 2", ("0", "1", "")),
        ("*|adjourned", ("", "", "unfinished")),
    ],
)
def test_results(spellings, meaning):
    for result in spellings.split("|"):
        assert [game[6:9] for game in games_of(with_result(result))] == [meaning], result


@pytest.mark.parametrize("result", ["", "-", "?", "-:-", "vs"])
def test_no_result_is_a_pending_fixture(result):
    reading = with_result(result)
    assert (reading.pending, reading.events, reading.problems) == (1, [], [])


@pytest.mark.parametrize(
    ("results", "said"),
    [
        ("02-Jan|Jan-00|2-janv.|2.led|2.1.|2024-01-02|02/01/2024|45293", "made a date"),
        ("01:00:00|02:01|2:01 AM", "made a time"),
        ("2|1-0 maybe|1-|#REF!", "not understood"),
    ],
)
def test_bad_results(results, said):
    for result in results.split("|"):
        (problem,) = with_result(result).problems
        assert said in problem.message, result


@pytest.mark.parametrize(
    ("cells", "meaning"),
    [
        (";2;1", ("2", "1", "")),
        ("2-1;2;1", ("2", "1", "")),
        ("W;2;1", ("2", "1", "")),
        ("draw;2;2", ("2", "2", "")),
        ("forfeit;2;0", ("2", "0", "forfeit")),
        (";+;-", ("1", "0", "forfeit")),
        ("1-2;2;1", None),
        ("L;2;1", None),
        ("+/-;0;2", None),
        (";2;", None),
        (";45293;1", None),
    ],
)
def test_result_and_scores_must_agree(cells, meaning):
    reading = read_one(f"date;player1;player2;result;score1;score2\n2024-03-01;Eva;Ota;{cells}\n")
    assert [game[6:9] for game in games_of(reading)] == ([meaning] if meaning else [])
    assert faults(reading) == ([] if meaning else [(2, "result")])


@pytest.mark.parametrize("cells", ["Eva;BYE;1-0", "Eva;;bye", "volno;Eva;0-1", "Eva;(exempt);1"])
def test_a_bye_has_no_opponent(cells):
    (game,) = games_of(read_one(f"{HEADER}2024-03-01;{cells}\n"))
    assert game[4:9] == (Person("Eva"), None, "1", "0", "bye")


@pytest.mark.parametrize("cells", ["Eva;", ";Ota", "Eva;?", "bye;bye", "Eva;#N/A"])
def test_a_blank_player_is_a_problem(cells):
    assert faults(read_one(f"{HEADER}2024-03-01;{cells};1-0\n")) == [(2, "player")]


def test_ids_are_tidied_and_make_a_person_of_any_name():
    text = "date;coach 1;NAF 1;coach 2;id2;result\n2024-03-01;Eva;9 524;Bye;FIDE:12.0;1-0\n"
    first, second = games_of(read_one(text + "2024-03-01;Eva;0;;p7;1-0\n"))
    assert first[4:6] == (Person("Eva", "naf:9524"), Person("Bye", "fide:12"))
    assert second[4:6] == (Person("Eva"), Person("", "p7"))


@pytest.mark.parametrize(
    ("rows", "lines"),
    [
        ("01 Blitz 1|01 blitz 2|08 Blitz 1|08 Blitz 2", [[2, 3], [4, 5]]),
        ("01 Cup 1|08 Cup 2|15 Cup 3", [[2, 3, 4]]),
        ("15 Cup 3|01 Open 1|01 Cup 1|08 Cup R2", [[2, 4, 5], [3]]),
        ("01 Cup 1|02 Cup 2|21 Cup 1|22 Cup 2", [[2, 3], [4, 5]]),
        ("01 Cup 1|02 Cup Demi-finale|09 Cup Finale|20 Cup Demi-finale", [[2, 3, 4], [5]]),
        ("01 Cup |08 Cup ", [[2], [3]]),
        ("01  1|02  2|01  1", [[2, 4], [3]]),
    ],
)
def test_rows_are_grouped_into_events(rows, lines):
    body = "".join(f"2024-03-{row.replace(' ', ',')},Eva,Ota,1-0\n" for row in rows.split("|"))
    reading = read_one("date,event,round,player1,player2,result\n" + body)
    assert [[game.line for game in event.games] for event in reading.events] == lines


def test_the_ledgers_export_reads_back():
    reading = read_one(
        "id,date,time,event,event_id,round,player1,id1,player2,id2,score1,score2,played,status,"
        "source,kind\n"
        "g1,2024-03-01,18:30:00,Cup,e31,2,'=1+1,fide:7,Ota,,0.5,0.5,true,,a.csv:2,match\n"
        "g2,2024-03-01,,Cup,e4,0,Eva,,,,1,0,false,bye,a.csv:3,\n"
        "g3,2024-03-09,,Cup,e31,1,Eva,,Ota,,,,false,unfinished,a.csv:4,\n"
        "g4,2024-03-09,,Cup,e31,,Eva,,Ota,,1,0,false,forfeit,a.csv:5,\n"
        "g5,2024-03-09,,Cup,e31,,Eva,,Ota,,1,0,false,unrated,a.csv:6,\n"
    )
    assert (reading.problems, reading.notices) == ([], [])
    assert [[game.status for game in event.games] for event in reading.events] == [
        ["bye"],
        ["", "unfinished", "forfeit", "unrated"],
    ]
    players = Person("=1+1", "fide:7"), Person("Ota")
    assert reading.events[1].games[0] == GameRecord(
        2, "2024-03-01", "18:30:00", 2, *players, "0.5", "0.5", "", (("kind", "match"),)
    )


def test_options_supply_what_the_file_lacks():
    text = "Coach,Roster,Coach,Roster,Score,Importance\nEva,Orc,Ota,Norse,2-1,\n"
    assert read_one(text).problems[0].message.code == "no-date-column"
    (event,) = read_one(text, date="2024-03-01", fields={"event": "X", "importance": "cup"}).events
    assert (event.name, event.games[0].date) == ("X", "2024-03-01")
    assert dict(event.games[0].details) == {
        "roster1": "Orc",
        "roster2": "Norse",
        "importance": "cup",
    }


def test_headings_between_rows_are_noted_and_not_counted():
    reading = read_one(f"{HEADER}Juniors\n2024-03-01;Eva;Ota;1-0\n")
    assert (len(games_of(reading)), reading.pending, reading.problems) == (1, 0, [])
    assert [notice.line for notice in reading.notices] == [2]


@pytest.mark.parametrize(
    "text",
    [
        "date,boards,place,player1,player2,score\n2024-03-01,24,1,Eva,Ota,61.5\n",
        "The columns are\ndate, player1, player2, result\nand nothing else.\n",
    ],
)
def test_standings_and_prose_are_not_games(text):
    assert read_one(text).format != "games"


def test_the_czech_sheet():
    reading = case("czech-sheet")
    assert (reading.system, reading.encoding) == ("5elo", "windows-1250")
    assert ["Křemen" in notice.message for notice in reading.notices] == [True]
    players = Person("Luděk Jeřáb"), Person("Šárka Křemen")
    ratings = ("rating1", "1970"), ("rating2", "1800")
    assert games_of(reading) == [(2, "2024-03-13", "", 0, *players, "0.5", "0.5", "", ratings)]


def test_the_french_sheet():
    reading = case("french-sheet")
    assert (reading.system, reading.encoding) == ("tbn", "windows-1252")
    assert ["Cèdre" in notice.message for notice in reading.notices] == [True]
    first, second = games_of(reading)
    assert (first.line, first.date, first.player2.name) == (4, "2024-03-01", "Loïc Cèdre")
    assert (second.player2.name, dict(second.details)["importance"]) == ("Maëlle Lavande", "Ligue")


def test_the_other_input_cases():
    assert [game.status for game in games_of(case("unplayed"))] == ["", "", "forfeit", "bye"]
    assert [game[6:8] for game in games_of(case("nil-nil"))] == [("0", "0")]
    assert [len(event.games) for event in case("twice-in-a-day").events] == [2]
    assert [game.date for game in games_of(case("late-first"))] == ["2024-03-08", "2024-03-01"]
    assert [game.player1.id for game in games_of(case("namesakes"))] == ["naf:101", "naf:202"]
    assert games_of(case("same-coach"))[1].player2.name == "zoé roseau"
    assert faults(case("score-became-date")) == [(3, "result")]
    assert case("either-date-order").problems[0].message.field == "date_order"
    assert games_of(case("either-date-order", date_order="dmy"))[0].date == "2024-04-03"


def test_odd_rows_far_down_a_long_file_keep_their_lines():
    rows = dict.fromkeys(range(2, 1200), "2024-03-01;Eva;Ota;1-0;5")
    rows |= {
        257: "2024-03-01;Eva;Ota;1-maybe-0;5",
        258: "2024-03-01;Eva;Ota;1-0;5;stray",
        259: "2024-03-01;Ida;Ota;0-1",
        700: "Total;;;698;",
        701: "date;player1;player2;result;rating1",
    }
    rows |= dict.fromkeys(range(740, 1100), "")
    reading = read_one("\n".join(["date;player1;player2;result;rating1", *rows.values()]))
    assert faults(reading) == [(257, "result"), (258, "layout")]
    games = {game.line: game for game in games_of(reading)}
    assert rows.keys() - games.keys() == {257, 258, 700, 701, *range(740, 1100)}
    assert (games[259].player1.name, games[259].details) == ("Ida", ())
    assert games[260].details == games[1199].details == (("rating1", "5"),)


@pytest.mark.parametrize("note", ["Drew", "won on tie-break", "draw offer declined"])
def test_a_note_that_only_mentions_a_draw_leaves_the_win(note):
    reading = read_one(f"Date,Winner,Loser,Notes\n2024-03-01,Eva,Ota,{note}\n")
    assert ([game.score1 for game in games_of(reading)], reading.doubts) == (["1"], [])


def test_a_game_from_both_sides_with_its_colours_is_one():
    rows = ["Ota,Eva,B,0", "Eva,Ota,W,1", "Ota,Eva,W,0"]
    text = "\n2024-03-01,".join(["Date,Player,Opponent,Colour,Result", *rows])
    games = games_of(read_one(text))
    assert [(game.player1.name, game.score1) for game in games] == [("Eva", "1"), ("Ota", "0")]


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("Winner,Loser,Notes", "Eva,Ota,a draw"),
        ("White,Black,Result,Graded?", "Eva,Ota,1-0,N"),
        ("White,Black,Result,Type", "Eva,Ota,1-0,Non-rated"),
    ],
)
def test_a_mark_in_an_unknown_column_sets_its_game_aside(header, cells):
    (doubt,) = read_one(f"Date,{header}\n2024-03-01,{cells}\n").doubts
    assert (doubt.kind, doubt.lines, doubt.sets_aside) == ("marked-row", (2,), True)
