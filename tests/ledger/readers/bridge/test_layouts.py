"""Bridge files as people and programs really lay them out."""

import pytest

from ledger.readers.parsing import limits
from tests.ledger.readers.bridge.bridge_files import EXAMPLES, fields, people, read, refusal, said

PBN = (EXAMPLES / "formats/ruter.pbn").read_text(encoding="utf-8")
DAY = {"date": "2025-03-14"}


def event_of(format_, text, **options):
    reading = read(format_, text, **DAY, **options)
    assert reading.problems == []
    [event] = reading.events
    return event


def names(event):
    return [[name for name, _ in entry] for entry in people(event)]


@pytest.mark.parametrize(
    ("header", "first", "second"),
    [
        ("score", "1100", "(620)"),
        ("score", "1 100", "620-"),
        ("score", "1,100", "−620"),
        ("+;-", "1100;", ";620"),
        ("plus;minus", "1100;", ";-620"),
        ("N/S +;N/S -", "1100;", ";620"),
        ("Score (+);Score (-)", "1100;-", "-;620"),
        ("NS poeng;ØV poeng", "1100;", ";620"),
        ("EW Score", "-1100", "620"),
        ("Score;NS points;EW points", "1100;2;0", "-620;0;2"),
        ("kontrakt;spillefører;stikk", "4sp x;V;6", "4hj;Ø;10"),
        ("contract;by;result", "4Sx;W;-4", "4H;E;="),
        ("contrat;déclarant;levées", "4Px;O;6", "4C;E;10"),
        ("contrat;déclarant;levées", "4Sx;O;6", "5C;E;12"),
        ("kontrakt;spillefører;stikk", "4Sx;V;6", "5K;Ø;12"),
        ("contract", "4SX W -4", "4H by E ="),
    ],
)
def test_the_ways_to_write_a_score(header, first, second):
    event = event_of("travellers", f"spill;NS;ØV;{header}\n4;1;2;{first}\n4;3;4;{second}\n")
    results = [(row["ns"], row["ew"], row["score"]) for row in fields(event, "result")]
    assert results == [("1", "2", "1100"), ("3", "4", "-620")]


def test_a_score_that_no_contract_gives_is_set_aside_and_its_pairs_are_not():
    text = "board,ns,ew,score,contract,declarer,tricks\n1,1,2,4200,4S,N,10\n1,3,4,-420,4S,N,10\n"
    impossible, other_side = read("travellers", text, **DAY).doubts
    assert impossible[2:] == ((2,), True, {"score": "420"}, False, {"board": "1", "score": "4200"})
    assert other_side[2:5] == ((3,), False, {"score": "420"})
    [doubt] = read("pbn", PBN.replace('"420"', '"4200"', 1)).doubts
    assert (doubt.sets_aside, doubt.message) == (True, "board 1: no contract gives 4200")


def test_a_contract_is_needed_only_where_there_is_no_score():
    reading = read("travellers", "board,ns,ew,contract,score\n1,1,2,4?,420\n1,3,4,4?,\n", **DAY)
    assert said(reading.problems).startswith('3: contract "4?" must be a contract')


def test_900_is_a_score_and_the_notice_names_the_column_for_the_code():
    reading = read("travellers", "board,ns,ew,score\n1,1,2,900\n", **DAY)
    assert fields(reading.events[0], "result")[0]["score"] == "900"
    assert 'code for M+/M+ it goes in a column "adjusted"' in said(reading.notices)


@pytest.mark.parametrize(
    ("written", "pair"),
    [
        *(
            (f"Eli Li{joint}Pål Bø", ["Eli Li", "Pål Bø"])
            for joint in ("/", " og ", " + ", "; ", ", ", "-")
        ),
        ("Eli & Pål Bø", ["Eli Bø", "Pål Bø"]),
        ("Eli and Pål van der Bø", ["Eli van der Bø", "Pål van der Bø"]),
        ("Bø, Eli & Pål", ["Bø, Eli", "Bø, Pål"]),
        ("Eli - Pål Bø", ["Eli", "Pål Bø"]),
        ("Gjest & Pål Bø", ["Pål Bø"]),
        ("Eli Li-Moe & Pål Bø", ["Eli Li-Moe", "Pål Bø"]),
    ],
)
def test_two_names_in_one_cell(written, pair):
    event = event_of("standings", f'boards,place,players\n24,1,"{written}"\n')
    assert (names(event), event.details["form"]) == ([pair], "pairs")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("boards,place,players\n24,1,Eli Li Pål Bø\n", "is not two names"),
        ("boards,place,player1,player2\n24,1,,Eli Li\n24,2,,Pål Bø\n", "a partner and no first"),
    ],
)
def test_half_a_pair_is_no_individual(text, words):
    reading = read("standings", text, **DAY)
    assert (reading.events, words in said(reading.problems)) == ([], True)


ROWS = ["1,1,A Li & B Li,60\n2,2,C Li & D Li,40\n", "1,1,E Li & F Li,55\n2,2,G Li & H Li,45\n"]
HEADER = "Pos,Pair,Players,Score %\n"


@pytest.mark.parametrize(
    ("text", "groups", "doubts"),
    [
        (f"North / South\n{HEADER}{ROWS[0]}\nEast / West\n{HEADER}{ROWS[1]}", ["NS", "EW"], 0),
        (f"{HEADER}Pulje A\n{ROWS[0]}B-pulje\n{ROWS[1]}", ["A", "B"], 0),
        (f"{HEADER}{ROWS[0]}{ROWS[1]}", ["A1", "A2"], 1),
    ],
)
def test_places_that_start_again_are_another_group(text, groups, doubts):
    reading = read("standings", text, **DAY, fields={"boards": "24"})
    entries = fields(reading.events[0], "entry")
    assert ([entries[0]["group"], entries[3]["group"]], len(reading.doubts)) == (groups, doubts)
    assert (entries[2]["percent"], len({entry["entry"] for entry in entries})) == ("55", 4)


@pytest.mark.parametrize(
    "text",
    [
        "boards,place,lag,"
        + ",".join(f"spiller {n}" for n in range(1, 7))
        + "\n24,1,Ravn,A a,B b,C c,D d,E e,\n",
        'boards,place,team,players\n24,1,Ravn,"A a, B b, C c, D d & E e"\n',
    ],
)
def test_standings_of_teams(text):
    event = event_of("standings", text)
    assert (event.details["form"], names(event)) == ("teams", [["A a", "B b", "C c", "D d", "E e"]])
    assert fields(event, "entry") == [{"team": "Ravn", "entry": "Ravn", "place": "1"}]


def test_a_player_without_a_number_is_a_guest_only_where_others_have_one():
    text = "boards,place,player1,id1,player2,id2\n24,1,Eli Li,-,Pål Bø,{}\n"
    assert fields(event_of("standings", text.format(7)), "entry")[0]["guests"] == "1"
    assert "guests" not in fields(event_of("standings", text.format("")), "entry")[0]


@pytest.mark.parametrize(
    ("written", "points"),
    [("1 204,5", "1204.5"), ("1,204.5", "1204.5"), ("(80)", "-80"), ("n/a", None)],
)
def test_totals_numbers_and_names_as_a_spreadsheet_shows_them(written, points):
    text = "boards;place;players;id1;id2;points\n"
    text += f"24;1;<b>Eli Li</b><br>Pål Bø;10 341;2.000;{written}\n"
    event = event_of("standings", text + "24;2;Gro Ek & Jon Os;3;4;12\n")
    assert people(event)[0] == [("Eli Li", "10341"), ("Pål Bø", "2000")]
    assert fields(event, "entry")[0].get("points") == points


def board_last(text):
    games = [game.strip().split("\n") for game in text.split("\n\n")]
    return "\n\n".join("\n".join(sorted(g, key=lambda line: "[Board" in line)) for g in games)


@pytest.mark.parametrize(
    "changed",
    [
        PBN.replace('"450"', "^450", 1),
        PBN.replace('"420"      -\n', '"420"      - ', 1),
        PBN.replace(' "420"', '\n"420"', 1),
        PBN.replace("TotalScoreMP", "TotalMP").replace("yr - K", "yr;K"),
        PBN.replace("\n\n", "\n"),
        board_last(PBN),
    ],
)
def test_what_the_pbn_standard_allows_reads_the_same(changed):
    ours, usual = event_of("pbn", changed), event_of("pbn", PBN)
    assert changed != PBN
    assert [row[1:] for row in ours.rows] == [row[1:] for row in usual.rows]


def test_an_unknown_pbn_score_is_asked_about():
    reading = read("pbn", PBN.replace('"450"', "?", 1))
    assert [doubt.kind for doubt in reading.doubts] == ["unused-line"]
    assert (reading.columns["Score_NS"], reading.columns["Table"]) == ("ns_score", "")


@pytest.mark.parametrize("change", [("Sommerbridge", "Kveldsbridge"), ("2024.07.15", "2024.07.22")])
def test_a_pbn_file_with_two_events(change):
    first, second = read("pbn", f"{PBN}\n{PBN.replace(*change)}").events
    assert (first.name, first.date) != (second.name, second.date)
    assert [row[1:] for row in first.rows] == [row[1:] for row in second.rows]


def test_the_days_of_one_ranked_pbn_event_stay_one():
    first, rest = PBN.split("\n\n", 1)
    event = event_of("pbn", f"{first}\n\n{rest.replace('2024.07.15', '2024.07.16')}")
    assert (event.date, len(fields(event, "result"))) == ("2024-07-16", 15)


def test_only_a_ruter_category_that_is_not_the_ordinary_one_is_kept():
    meta = '% <META name=CRCategoryID content="{}">\n'
    found = [event_of("pbn", meta.format(n) + PBN).details.get("category") for n in (1, 3)]
    assert found == [None, "3"]


def tags(**values):
    return "".join(f"<{tag.upper()}>{value}</{tag.upper()}>" for tag, value in values.items())


def usebio(kind, body):
    return f'<USEBIO><EVENT EVENT_TYPE="{kind}">{tags(date="14/03/2025")}{body}</EVENT></USEBIO>'


def test_usebio_sections_with_one_ranking_are_one_event():
    def section(key, *places):
        pairs = "".join(tags(pair=tags(pair_number=n, place=p)) for n, p in enumerate(places, 1))
        line = tags(ns_pair_number=1, ew_pair_number=2, score=420)
        board = tags(board=tags(board_number=1, traveller_line=line))
        return f'<SECTION SECTION_ID="{key}">{tags(participants=pairs)}{board}</SECTION>'

    event = event_of(
        "usebio", usebio("PAIRS", tags(session=section("A", 1, 3) + section("B", 2, 4)))
    )
    assert [row["entry"] for row in fields(event, "entry")] == ["A:1", "A:2", "B:1", "B:2"]
    assert [row["ns"] for row in fields(event, "result")] == ["A:1", "B:1"]


def team(number, pairs):
    def pair(n):
        players = "".join(
            tags(player=tags(player_name=f"{side} {'abc'[n]}{number}")) for side in "XY"
        )
        return tags(pair=tags(pair_number=f"{number}-{n}") + players)

    return f'<TEAM TEAM_ID="{number}">{tags(place=number)}{"".join(map(pair, range(pairs)))}</TEAM>'


def teams_file(kind, head, ours, theirs):
    def board(third):
        seats = (("1-0", "2-1"), ("2-0", f"1-{third}"))
        lines = (
            tags(traveller_line=tags(ns_pair_number=ns, ew_pair_number=ew)) for ns, ew in seats
        )
        return tags(board="".join(lines))

    def match(one, other, *scores):
        own = tags(round_number=1, team=one, opposing_team=other, team_score=scores[0])
        return tags(match=own + tags(opposing_team_score=scores[1]) + board(1) + board(2))

    matches = match(1, 2, ours, theirs) + match(2, 1, theirs, ours)
    return usebio(kind, head + tags(participants=team(1, 3) + team(2, 2)) + matches)


@pytest.mark.parametrize(
    ("kind", "head", "scores", "result"),
    [
        (
            "SWISS_TEAMS",
            tags(match_scoring_method="VPS"),
            (14, 6),
            {"vp_home": "14", "vp_away": "6"},
        ),
        ("TEAMS", tags(match_scoring_method="VPS"), (21, 9), {"vp_home": "14", "vp_away": "6"}),
        (
            "TEAMS_OF_FOUR",
            tags(board_scoring_method="IMPS"),
            (-7, 7),
            {"imps_home": "0", "imps_away": "7"},
        ),
        ("TEAMS", tags(board_scoring_method="PAB"), (1.5, 0.5), {"vp_home": "15", "vp_away": "5"}),
    ],
)
def test_usebio_teams_with_their_matches_and_line_ups(kind, head, scores, result):
    event = event_of("usebio", teams_file(kind, head, *scores))
    assert [len(players) for players in people(event)] == [6, 4]
    assert fields(event, "match") == [
        {"match": "1:1-2", "round": "1", "home": "1", "away": "2", "boards": "2", **result}
    ]
    line_ups = [
        (len(row.players), row.fields["halves"]) for row in event.rows if row.kind == "lineup"
    ]
    assert line_ups == [(2, "2"), (4, "1")]


def test_usebio_teams_that_meet_again_in_a_second_session():
    def session(first):
        match = tags(team=1, opposing_team=2, start_board_number=first, end_board_number=first + 7)
        return tags(session=tags(match=match + tags(team_score=12, opposing_team_score=8)))

    text = usebio("TEAMS", tags(participants=team(1, 2) + team(2, 2)) + session(1) + session(9))
    matches = fields(event_of("usebio", text), "match")
    assert [(row["match"], row["boards"]) for row in matches] == [("1-2", "8"), ("1-2/2", "8")]


@pytest.mark.parametrize(
    ("format_", "text"),
    [
        ("pbn", PBN + '[ScoreTable "PairId_NS"]\n' + "1 " * 2000),
        ("pbn", PBN + '[Board "1"]\n' * 1000),
        ("travellers", "board,ns,ew,score\n" + "1,1,2,420\n" * 1000),
        ("standings", "boards,place,player1\n" + "24,1,Eli\n" * 500),
        ("event file", "[[event]]\nentry = [" + "{}," * 2000 + "]"),
    ],
)
def test_a_file_that_would_take_too_much_memory_is_refused(format_, text, monkeypatch):
    monkeypatch.setattr(limits, "READING_MEMORY", limits.MB)
    assert "the memory needed to read the file" in refusal(format_, text, **DAY)
