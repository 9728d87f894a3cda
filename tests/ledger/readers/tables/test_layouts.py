"""Games files as people lay them out."""

import pytest

from tests.ledger.readers.reading import faults, games_of, read_all, read_one

DAY = "2025-03-14"


def sheet(header, *rows, **options):
    return read_one("\n".join([f"Date,{header}", *(f"{DAY},{row}" for row in rows)]), **options)


def told(reading):
    return [
        f"{g.player1.name} {g.score1}-{g.score2} {g.player2 and g.player2.name} {g.status}".strip()
        for g in games_of(reading)
    ]


def doubted(reading):
    return [(doubt.kind, doubt.lines, doubt.sets_aside) for doubt in reading.doubts]


@pytest.mark.parametrize(
    ("header", "row", "game"),
    [
        ("Away,Race,TD,Home,Race,TD", "Eva,Orc,3,Ota,Norse,0", "Ota 0-3 Eva"),
        ("Away,Score,Home", "Eva,3-0,Ota", "Ota 0-3 Eva"),
        ("Winner,Loser", "Eva,Ota", "Eva 1-0 Ota"),
        ("Loser,Winner,Score", "Ota,Eva,3-1", "Eva 3-1 Ota"),
        ("Vainqueur,Perdant,TD vainqueur,TD perdant", "Eva,Ota,2,0", "Eva 2-0 Ota"),
        ("Winner,Loser,Draw", "Eva,Ota,yes", "Eva 0.5-0.5 Ota"),
        ("Winner,Loser,Result", "Eva,Ota,½-½", "Eva 0.5-0.5 Ota"),
        ("White,Black,Winner", "Eva Kos,Ota Vrba,Vrba", "Eva Kos 0-1 Ota Vrba"),
        ("White,Black,Winner", "Eva,Ota,black", "Eva 0-1 Ota"),
        ("White,Black,Winner", "Eva,Ota,draw", "Eva 0.5-0.5 Ota"),
        ("White,Black,Result", "Eva,Ota,White wins", "Eva 1-0 Ota"),
        ("White,Black,Result", "Eva,Ota,B", "Eva 0-1 Ota"),
        ("Blancs,Noirs,Résultat", "Eva,Victoire,Victoire", "Eva 0-1 Victoire"),
        ("Home,Away,Result", "Eva,Ota,A", "Eva 0-1 Ota"),
        ("Coach 1,Coach 2,Score,Winner", "Eva,Ota,0-2,Ota", "Eva 0-2 Ota"),
        ("Player,Opponent,Colour,Result", "Eva,Ota,Black,W", "Ota 0-1 Eva"),
        (
            "Surname 1,Name 1,Surname 2,Name 2,Result",
            "Kos,Eva,Vrba,Ota,1-0",
            "Eva Kos 1-0 Ota Vrba",
        ),
        ("White,Black,Result,Rated", "Eva,Ota,1-0,FALSE", "Eva 1-0 Ota unrated"),
        ("White,Black,Result,Rated", "Eva,Ota,1-0,rated", "Eva 1-0 Ota"),
        ("White,Black,Result,Friendly", "Eva,Ota,1-0,x", "Eva 1-0 Ota unrated"),
        ("White,Black,Result", "Eva,not paired,0", "Eva 0-1 None bye"),
        ("Coach 1,Coach 2,Score", "<b>Eva</b>&nbsp;,Ota,1-0", "Eva 1-0 Ota"),
        ("Coach 1,Coach 2,Score,Status", "Eva,Ota,2-0,conceded", "Eva 2-0 Ota concession"),
        ("Coach 1,Score 1,TD 1,Coach 2,Score 2,TD 2", "Eva,3,2,Ota,0,1", "Eva 2-1 Ota"),
        ("Coach 1,Coach 2,Result,Score", "Eva,Ota,Loss,1-3", "Eva 1-3 Ota"),
        ("Player,Opponent,W/L,TD", "Eva,Ota,W,3-0", "Eva 3-0 Ota"),
        ("Coach 1,Coach 2,Score", "**Eva**,Ota,1-0", "Eva 1-0 Ota"),
        ("Coach 1,Score,,Coach 2", "Eva,1,3,Ota", "Eva 1-3 Ota"),
        ("White,Result,,,Black", "Eva,½,:,½,Ota", "Eva 0.5-0.5 Ota"),
        ("White,Black,White points,Black points", "Eva,Ota,0,1", "Eva 0-1 Ota"),
        ("White,Black,Result", "Eva (1975),Ota (2004),1-0", "Eva (1975) 1-0 Ota (2004)"),
        ("White,Black,Result,Notes", "Eva,Ota,1-0,time forfeit", "Eva 1-0 Ota"),
        ("White,Black,Result,Team", "Eva,Ota,1-0,Friendly Giants", "Eva 1-0 Ota"),
    ],
)
def test_a_row_tells_its_game(header, row, game):
    reading = sheet(header, row)
    assert (told(reading), reading.problems, reading.doubts) == ([game], [], [])


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("White,Black,Winner", "Eva,Ota,Ida"),
        ("White,Black,Winner", "Eva Kos,Ota Kos,Kos"),
        ("White,Black,Winner", "Eva,Ann White,White"),
        ("Coach 1,Coach 2,Score,Winner", "Eva,Ota,2-0,Ota"),
        ("Winner,Loser,Score", "Eva,Ota,0-2"),
        ("White,Black,Result,Rated", "Eva,Ota,1-0,perhaps"),
    ],
)
def test_a_result_that_the_row_does_not_settle_is_bad(header, row):
    assert faults(sheet(header, row)) == [(2, "result")]


def test_results_in_points_are_not_taken_for_wins_and_losses():
    reading = sheet("White,Black,Result", "Eva,Ota,2", "Ida,Ota,1")
    assert (reading.unreadable, games_of(reading)) == (True, [])


@pytest.mark.parametrize(
    ("header", "row", "kind", "sets_aside"),
    [
        ("Away,Home,Score", "Eva,Ota,3-0", "whose-score", True),
        ("Player,Opponent,Colour,Result", "Eva,Ota,Black,1-0", "whose-score", True),
        ("White,Black,Result,Notes", "Eva,Ota,1-0,Casual", "marked-row", True),
        ("White,Black,Result,set_aside", "Eva,Ota,1-0,yes", "marked-row", True),
        ("White,Black,Result", "Eva - Ota 1-0,,", "unused-line", False),
    ],
)
def test_a_row_in_doubt_is_asked_about(header, row, kind, sets_aside):
    assert doubted(sheet(header, row)) == [(kind, (2,), sets_aside)]


def test_what_the_officer_maps_is_in_no_doubt():
    headers = {"Away": "player1", "Home": "player2", "Notes": "ignore"}
    reading = sheet("Away,Home,Score,Notes", "Eva,Ota,3-0,casual", headers=headers)
    assert (told(reading), reading.doubts, reading.notices) == (["Eva 3-0 Ota"], [], [])


def test_a_second_table_is_not_passed_over():
    beside = sheet("White,Black,Result,White,Black,Result", "Eva,Ota,1-0,Ida,Jan,0-1")
    assert doubted(beside) == [("unused-column", (), False)]
    below = read_one(f"Date,White,Black,Result\n{DAY},Eva,Ota,1-0\nDate,Black,White,Result\n")
    assert (below.unreadable, faults(below)) == (True, [(3, "layout")])


def test_a_column_must_hold_what_its_header_says():
    reading = sheet("Coach,TD,CAS,Coach,TD,CAS,NAF 1", "Eva,2,5,Ota,1,0,150.25")
    (game,) = games_of(reading)
    assert (game.time, game.player1.id) == ("", "")
    assert list(reading.columns.values()) == [
        *("date", "player1", "score1", "", "player2", "score2", "", "")
    ]
    (game,) = games_of(sheet("Čas,White,White FIDE,Black,Result", "19,Eva,1850,Ota,1-0"))
    assert (game.time, game.player1.id) == ("19:00:00", "")


def test_a_french_form():
    reading = read_one(
        "Horodateur,Adresse,Coach 1,Équipe 1,Coach 2,Équipe 2,Score,Type\n"
        "14/03/2025 21:05:00,eva@example.org,Eva,Orques,Ota,Nains,2-1,Match de coupe\n"
    )
    (game,) = games_of(reading)
    assert (game.date, reading.date_order, reading.system) == (DAY, "dmy", "tbn")
    assert [value for _, value in game.details] == ["Orques", "Nains", "Match de coupe"]
    assert reading.original(2) == "14/03/2025 21:05:00,…,Eva,Orques,Ota,Nains,2-1,Match de coupe"


def test_details_are_tidied():
    reading = sheet(
        "Coach,Elo,Roster,Coach,Roster,Score,Round", 'Eva,"1,610",Tiers 1,Ota,T3,1-0,Last 16'
    )
    (game,) = games_of(reading)
    assert (game.round, dict(game.details)) == (
        0,
        {"tier1": "Tiers 1", "tier2": "T3", "stage": "Last 16"},
    )
    (game,) = games_of(sheet("White,White Elo,Black,Result", 'Eva,"1,610",Ota,1-0'))
    assert game.details == (("rating1", "1610"),)


@pytest.mark.parametrize("given", ["", "2020-01-01"])
@pytest.mark.parametrize(
    "headings",
    [
        ("Round 1 on 2025/03/14", "Round 2 on 2025/03/21"),
        ("1. kolo (14. 3. 2025)", "2. kolo (21. 3. 2025)"),
        ("Ronde 1,vendredi 14 mars 2025", "21/03/2025 – Ronde 2"),
    ],
)
def test_headings_give_rounds_and_dates(headings, given):
    table = "{}\nBo.,White,Result,Black\n1,Eva,1 - 0,Ota\n"
    reading = read_one("".join(map(table.format, headings)), date=given)
    assert [(g.round, g.date) for g in games_of(reading)] == [(1, DAY), (2, "2025-03-21")]
    assert (reading.problems, reading.pending) == ([], 0)


def test_the_officers_date_beats_a_titles():
    text = "Date: 2025-03-14\nWhite,Black,Result\nEva,Ota,1-0\n"
    assert games_of(read_one(text))[0].date == DAY
    assert games_of(read_one(text, date="2020-01-01"))[0].date == "2020-01-01"


def test_a_game_told_by_both_sides_is_one():
    header = "Round,Player,Race,Opponent,Result"
    rows = ["1,Eva,Orc,Ota,W", "1,Ota,Norse,Eva,L", "1,Ida,Orc,Jan,D", "1,Jan,Orc,Ida,D"]
    reading = sheet(header, *rows, "2,Eva,Orc,Ida,W", "2,Ida,Orc,Eva,W")
    assert told(reading) == ["Eva 1-0 Ota", "Ida 0.5-0.5 Jan"]
    assert dict(games_of(reading)[0].details) == {"roster1": "Orc", "roster2": "Norse"}
    assert faults(reading) == [(6, "result"), (7, "result")]
    lone = sheet(header, *rows[:3], "2,Eva,Orc,Ida,W", "3,Eva,Orc,Jan,W")
    assert doubted(lone) == [("repeated-game", (3,), True)]
    assert len(told(sheet("White,Black,Result", "Eva,Ota,1-0", "Ota,Eva,0-1"))) == 2


@pytest.mark.parametrize(
    ("rows", "sizes"),
    [
        ("03-01,,1,Eva,Ota|03-08,,2,Eva,Ida|03-15,,1,Ida,Jan|03-22,,3,Eva,Jan", [4]),
        ("03-01,,1,Eva,Ota|03-08,,2,Eva,Ida|11-15,,1,Ida,Jan", [2, 1]),
        ("03-01,23:50,,Eva,Ota|03-02,00:05,,Eva,Ida|03-02,00:30,,Ota,Ida", [3]),
        ("03-01,19:00,,Eva,Ota|03-02,19:00,,Eva,Ida", [1, 1]),
    ],
)
def test_a_postponed_game_or_midnight_starts_no_other_event(rows, sizes):
    body = "".join(f"2025-{row},1-0,Cup\n" for row in rows.split("|"))
    reading = read_one("date,time,round,player1,player2,result,event\n" + body)
    assert [len(event.games) for event in reading.events] == sizes


def test_an_event_named_in_its_first_row_only_is_asked_about():
    reading = sheet("Event,Round,White,Black,Result", "Cup,1,Eva,Ota,1-0", ",1,Ida,Jan,0-1")
    assert [(doubt.lines, doubt.correction) for doubt in reading.doubts] == [
        ((3,), {"event": "Cup"})
    ]


def test_a_file_without_a_header_is_told_so(tmp_path):
    text = "2025-03-14,ada,boris,1\n2025-03-21,cleo,ada,.5\n"
    (problem,) = read_one(text).problems
    assert "the file has no header" in problem.message
    assert len(games_of(read_one(f"{problem.message.values['example']}\n{text}"))) == 2


def test_a_row_is_kept_as_it_was_written():
    row = f'{DAY}; Eva ;Ota;1-0;"a;b\nc"'
    (reading,) = read_all(f"Cup\r\ndate;white;black;result;notes\r\n{row}\r\n")
    assert (reading.header, reading.original(3)) == ("date;white;black;result;notes", row)


@pytest.mark.parametrize(
    ("row", "field", "values"),
    [
        ("Eva (1900),Ota [1610]", "rating", ("1900", "1610")),
        ("Eva (Orc),Ota (Nains)", "roster", ("Orc", "Nains")),
    ],
)
def test_a_rating_or_roster_is_taken_out_of_a_name(row, field, values):
    reading = sheet("Home,Away,Result", f"{row},1-0")
    assert told(reading) == ["Eva 1-0 Ota"]
    assert dict(games_of(reading)[0].details) == {f"{field}1": values[0], f"{field}2": values[1]}
    kept = sheet("Home,Away,Result", f"{row},1-0", headers={"Home": "player1", "Away": "player2"})
    assert games_of(kept)[0].player1.name == row.split(",")[0]


def test_a_header_may_take_two_rows():
    reading = read_one(
        f"Date,White,,Black,,Result\n,Name,Elo,Name,Elo,\n{DAY},Eva,1800,Ota,1700,1-0"
    )
    assert (told(reading), reading.pending, reading.system) == (["Eva 1-0 Ota"], 0, "5elo")
    assert dict(games_of(reading)[0].details) == {"rating1": "1800", "rating2": "1700"}


@pytest.mark.parametrize(
    ("title", "plain", "marked", "status"),
    [
        ("Notes", "no forfeit", "won by forfeit", "forfeit"),
        ("Comment", "", "Ota did not show up", "forfeit"),
        ("Forfeit?", "no", "yes", "forfeit"),
        ("Cancelled", "FALSE", "TRUE", "unrated"),
        ("Rated game?", "Y", "N", "unrated"),
    ],
)
def test_a_note_or_a_tick_sets_its_game_aside(title, plain, marked, status):
    reading = sheet(f"White,Black,Result,{title}", f"Al,Bo,1-0,{plain}", f"Eva,Ota,1-0,{marked}")
    assert doubted(reading) == [("marked-row", (3,), True)]
    assert reading.doubts[0].correction == {"status": status}
    assert "Ota" not in reading.doubts[0].message


def test_a_heading_marks_the_games_down_to_the_next():
    rows = ["Date,White,Black,Result", "Friendlies", f"{DAY},Al,Bo,1-0", "Cup", f"{DAY},Cy,Di,1-0"]
    assert doubted(read_one("\n".join(rows))) == [("marked-row", (3,), True)]


def test_a_round_that_stands_once_holds_for_the_rows_under_it():
    rows = "1,Al,Bo,1-0", ",Cy,Di,1-0", "2,Al,Cy,1-0", ",Bo,Di,1-0"
    assert [g.round for g in games_of(sheet("Round,White,Black,Result", *rows))] == [1, 1, 2, 2]


def test_words_under_no_header_beside_the_names_are_asked_about():
    reading = sheet("White,,Black,,Result", "Kos,Eva,Vrba,Ota,1-0")
    assert doubted(reading) == [("unused-column", (), False)]


def test_a_date_in_three_columns_is_not_replaced_by_the_given_one():
    reading = read_one("Year,Month,Day,White,Black,Result\n2024,1,2,Eva,Ota,1-0", date=DAY)
    assert faults(reading) == [(1, "date")]


def test_a_column_of_variants_is_known_by_its_values():
    reading = sheet("Coach 1,Coach 2,Score,Format", "Eva,Ota,1-0,Sevens", "Al,Bo,1-0,Classic")
    assert reading.columns["Format"] == "variant"
