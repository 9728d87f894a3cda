import pytest

from tests.ledger.readers.bridge.bridge_files import EXAMPLES, fields, people, read, refusal, said

TAGS = '[Event "Cup"]\n[Site "Tindvåg, Norge"]\n[Date "2024.03.18"]\n[Board "1"]\n'
TOTALS = '[TotalScoreTable "Rank;PairId;Names;MemberID1;MemberID2"]\n'
SCORES = (
    '[ScoreTable "PairId_NS;PairId_EW;Contract;Score_NS;Score_EW;'
    'MP_NS;MP_EW;Percentage_NS;Percentage_EW"]\n'
)
ONE_PAIR = TOTALS + '1 1 "Eli Li - Pål Bø" "1" "2"\n'


def meta(**values):
    return "".join(f'% <META name={key} content="{value}">\n' for key, value in values.items())


def event_of(text, **options):
    reading = read("pbn", text, **options)
    assert reading.problems == []
    return reading.events[0]


def test_the_example():
    event = event_of((EXAMPLES / "formats/ruter.pbn").read_text(encoding="utf-8"))
    assert (event.name, event.date) == ("Sommerbridge", "2024-07-15")
    assert event.details == {"form": "pairs", "scoring": "matchpoints", "boards": "5"}
    assert fields(event, "entry")[0] == {
        "entry": "1",
        "place": "1",
        "points": "16.5",
        "percent": "82.5",
    }
    assert fields(event, "result")[7] == {
        "board": "3",
        "round": "3",
        "ns": "4",
        "ew": "2",
        "score": "A+/A-",
    }


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ('"Eli Li - Pål Bø" "0041" "+51"', [("Eli Li", "nbf:41"), ("Pål Bø", "")]),
        ('"+ - Pål Bø" "+" "0"', [("Pål Bø", "")]),
        ('"777 - Pål Bø" "777" -', [("Pål Bø", "")]),
        ('"Pål Bø" - "42"', [("Pål Bø", "nbf:42")]),
        ('"Eli Li - Ås - Pål Bø" "41" "42"', [("Eli Li - Ås", "nbf:41"), ("Pål Bø", "nbf:42")]),
    ],
)
def test_names_and_member_numbers(cells, expected):
    assert people(event_of(f"{TAGS}{TOTALS}1 1 {cells}\n")) == [expected]


@pytest.mark.parametrize(("site", "member"), [("Åbo, Finland", "sbl:1"), ("Elsewhere", "pbn:1")])
def test_only_a_norwegian_file_gives_norwegian_numbers(site, member):
    assert people(event_of(TAGS.replace("Tindvåg, Norge", site) + ONE_PAIR))[0][0][1] == member


@pytest.mark.parametrize(
    ("cells", "scores"),
    [
        ('4S - "420" - - - -', ["-420"]),
        ('Pass "0" - - - - -', ["0"]),
        ('- "A=" "A+" - - - -', ["50/A+"]),
        ('- "A=" "+0" - - - -', ["50/+0"]),
        ('6DX - "800>a" - - 60 60', ["60/60"]),
        ('- "Bye" "Bye" - - - -', []),
        ("- - - - - - -", []),
    ],
)
def test_what_a_row_scores(cells, scores):
    event = event_of(f"{TAGS}{ONE_PAIR}{SCORES}1 2 {cells} ; a remark {{\n{{ another\n1 2 }}\n")
    assert [each["score"] for each in fields(event, "result")] == scores


def test_a_penalty_row_is_no_result():
    event = event_of(f'{TAGS}{ONE_PAIR}{SCORES}1 2 - "Pen" "Pen" -4.5 0 - -\n')
    assert (fields(event, "entry")[0]["adjustment"], fields(event, "result")) == ("-4.5", [])


@pytest.mark.parametrize(
    ("session", "option", "date"),
    [
        (1, "", "2024-03-04"),
        (2, "", "2024-03-11"),
        (2, "2024-03-12", "2024-03-12"),
        (3, "", "2024-03-18"),
    ],
)
def test_each_session_has_its_own_name_and_day(session, option, date):
    text = meta(CRSession=session, CRSessionCount=3) + TAGS + '[EventDate "2024.03.04"]\n'
    event = event_of(f'{text}{ONE_PAIR}{SCORES}1 2 4S "420" - - - - -\n', date=option)
    assert (event.name, event.date) == (f"Cup - Session {session}", date)
    assert ("place" in fields(event, "entry")[0]) == (session == 1)


@pytest.mark.parametrize(
    ("columns", "cells", "expected"),
    [
        (
            "NrBoards;NrBoardsSession;SessionRank;SessionPercentage",
            "48 24 3 51.5",
            {"place": "3", "percent": "51.5"},
        ),
        ("NrBoards;RankWithoutHcp", "24 2", {"place": "2", "handicap_place": "1"}),
    ],
)
def test_neither_a_running_total_nor_a_handicap_is_read(columns, cells, expected):
    table = (
        f'[TotalScoreTable "Rank;PairId;Names;TotalPercentage;{columns}"]\n1 1 "Eli" 60 {cells}\n'
    )
    event = event_of(TAGS + table)
    assert (fields(event, "entry"), event.details["boards"]) == ([{"entry": "1", **expected}], "24")


def test_a_tie_break_leaves_the_place_shared():
    table = '[TotalScoreTable "Rank;PairId;Names;TotalScoreMP;Tiebreak"]\n'
    table += '1 1 "Eli" 9 "2"\n2 2 "Pål" 9 "0"\n'
    entries = fields(event_of(TAGS + table), "entry")
    assert [(each["place"], each["tiebreak"]) for each in entries] == [("1", "2"), ("1", "0")]


def test_two_first_places_and_two_second_are_a_mitchell():
    totals = "".join(f'{(n + 1) // 2} {n} "Eli" - -\n' for n in range(1, 5))
    event = event_of(
        f'{TAGS}{TOTALS}{totals}{SCORES}1 4 4S "420" - - - - -\n3 2 4S "400" - - - - -\n'
    )
    assert [each["group"] for each in fields(event, "entry")] == ["NS", "EW", "NS", "EW"]


def test_teams_with_matches_and_line_ups():
    reading = read(
        "pbn",
        TAGS + '[TotalScoreTable "Rank;TeamId;TotalScoreVP;TeamName;RosterDetails"]\n'
        '1 1 14.5 "Måke" "41,Li,Eli|+7,Bø,Pål"\n2 2 5.5 "Tjeld" -\n'
        '[ScoreTable "Round;TeamId_Home;TeamId_Away;MatchDetails;VP_Home;VP_Away;'
        'LineupDetails_Home"]\n'
        '1 1 2 "1,20,3|2,5,9|200,25,12" 14.5 5.5 '
        '"1,O,N,41,Li,Eli|2,O,N,41,Li,Eli|2,O,S,+7,Bø,Pål"\n'
        "2 2 1 - - - -\n",
    )
    [event] = reading.events
    assert (event.details, reading.pending) == (
        {"form": "teams", "scoring": "vp", "finished": "no"},
        1,
    )
    assert people(event) == [[("Eli Li", "nbf:41"), ("Pål Bø", "")], []]
    assert fields(event, "match") == [
        {"match": "1:1-2", "round": "1", "home": "1", "away": "2"}
        | {"imps_home": "25", "imps_away": "12", "vp_home": "14.5", "vp_away": "5.5"}
    ]
    line_ups = [(row.players[0].name, row.fields["halves"]) for row in event.rows[3:]]
    assert "--set match_boards=" in said(reading.notices)
    assert line_ups == [("Eli Li", "2"), ("Pål Bø", "1")]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (TAGS + '[Dealer "N"]\n', "no result tables"),
        (TAGS + '[Scoring "IMP"]\n' + SCORES + '1 2 4S "420" - - - - -\n', "no ranking"),
        (TAGS + ONE_PAIR + TOTALS + '1 2 "Gro" - -\n', "a second ranking"),
        (TAGS + ONE_PAIR + '[ScoreTable "PairId_NS;Pa', "not whole"),
        (TAGS + ONE_PAIR + "{ open", "never closes"),
        (TAGS.replace("2024.03.18", "????.??.??") + ONE_PAIR, "--date"),
    ],
)
def test_a_file_that_cannot_be_trusted_is_refused_with_its_reason(text, words):
    assert words in refusal("pbn", text)


def test_a_row_that_is_cut_short_is_named():
    assert "8: the row has 3 cells" in said(read("pbn", f"{TAGS}{ONE_PAIR}{SCORES}1 2 4S").problems)


def test_chess_is_not_taken_for_bridge():
    assert read("pbn", '[Event "Blitz"]\n[Board "1"]\n[White "Eli"]\n\n1. e4 1-0\n') is None
