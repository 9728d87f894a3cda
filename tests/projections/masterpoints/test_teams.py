"""Team matches, line-ups, stages and what parts hand on to their parent."""

from itertools import combinations

import pytest

from tests.projections.masterpoints.federation import EXAMPLES, NBF, Federation, match, teams


def rated(rows, **details):
    return Federation().add(rows, **details).rate()


def lineup(label, team, players, halves=2):
    return "lineup", players, {"match": label, "entry": team, "halves": halves}


def points(federation, *names):
    return [federation.points(name) for name in names]


@pytest.mark.parametrize(
    ("result", "shares"),
    [
        ({"vp_home": 12, "vp_away": 8}, (8, 0)),
        ({"vp_home": "11,99", "vp_away": 8.01}, (4, 4)),
        ({"vp_home": 5, "vp_away": 5}, (4, 4)),
        ({"vp_home": 7, "vp_away": 9}, (0, 8)),
        ({"imps_home": 5, "imps_away": 0}, (4, 4)),  # 11.70 VP on 12 boards
        ({"imps_home": 10, "imps_away": 16}, (0, 8)),  # 12.01
        ({"imps_home": 300, "imps_away": 0}, (8, 0)),
        ({"imps_home": 30, "imps_away": 0, "vp_home": 10, "vp_away": 10}, (4, 4)),
    ],
)
def test_a_match_is_won_drawn_or_lost_by_its_vp(result, shares):
    federation = rated([*teams(2), match(1, 2, boards=12, **result)], table="A1")
    assert points(federation, "1", "2") == [f"{share} 0 0" for share in shares]


def test_a_level_knock_out_match_asks_for_its_winner():
    rows = [*teams(2), match(1, 2, boards=12, imps_home=9, imps_away=9)]
    federation = rated(rows, table="A1", competition="cup")
    assert points(federation, "1", "2") == ["0 0 0"] * 2
    assert "state winner=" in federation.warnings[0]


def test_a_match_of_unknown_length_says_what_to_state():
    federation = rated([*teams(4), match(1, 2)], table="A1", parent="Series")
    assert federation.points("1") == "0 0 0"
    assert "state match_boards=N" in federation.warnings[0]


@pytest.mark.parametrize(
    ("group", "boards", "share"), [("A", 24, 20), ("B", 24, 16), ("D", 24, 12), ("D", 3, 0)]
)
def test_club_groups_play_for_different_stakes(group, boards, share):
    rows = [*teams(2), match(1, 2, boards=boards)]
    assert rated(rows, table="A1", group=group, groups=4).points("1") == f"{share} 0 0"


@pytest.mark.parametrize(("opponents", "bonus"), [(4, 0), (5, 60)])
def test_a_series_bonus_needs_five_opponents_in_a_field_of_seven(opponents, bonus):
    played = [match(1, other, winner=other) for other in range(2, 2 + opponents)]
    federation = rated(teams(7) + played, table="A1", evenings=4, match_boards=24)
    assert federation.points("1") == f"{bonus} 0 0"


def test_a_cup_bonus_needs_an_exact_place():
    rows = teams(8)
    rows[3][2]["place"] = 3
    federation = rated(rows, table="A1", competition="cup", evenings=3)
    assert points(federation, "2", "3", "4") == ["20 0 0", "0 0 0", "0 0 0"]


def test_four_evenings_of_a2_add_the_long_bonus_for_those_who_came():
    federation = Federation()
    for day in range(1, 5):
        rows = teams(4)
        rows[0][1][3] = "Once" if day == 1 else "1d"
        federation.add(rows, f"2016-10-0{day}", table="A2", parent="Winter", boards=24)
    final = teams(4)
    final[0][1].append("Once")
    federation.add(final, "2016-10-04", "Winter", table="A2").rate()
    assert points(federation, "1", "1d", "Once") == ["78 0 0", "66 0 0", "12 0 0"]
    assert "played 2 of 8 half-matches" in federation.explain("Once")


@pytest.mark.parametrize(
    ("boards", "share"), [(4, 0), (5, 1), (6, 1), (7, 2), (15, 2), (16, 3), (39, 5), (40, 6)]
)
def test_a_district_match_by_its_length(boards, share):
    federation = rated([*teams(4), match(1, 2, boards=boards)], level="district", parent="Series")
    assert federation.points("1") == f"0 {share} 0"


@pytest.mark.parametrize(
    ("boards", "second_day", "total"),
    [(6, "2016-10-03", 1), (6, "2016-10-02", 2), (16, "2016-10-03", 4)],
)
def test_halves_round_up_on_each_coupon(boards, second_day, total):
    draw = {"vp_home": 10, "vp_away": 10, "boards": boards}
    rows = [*teams(4), match(1, 2, **draw), match(1, 3, date=second_day, **draw)]
    assert rated(rows, level="district", parent="Series").points("1") == f"0 {total} 0"


@pytest.mark.parametrize(("in_b", "shares"), [(8, (6, 5, 4)), (7, (4, 4, 4))])
def test_each_level_above_the_lowest_adds_if_it_has_eight_teams(in_b, shares):
    rows = teams(8, "A") + teams(in_b, "B") + teams(4, "C")
    rows += [match(f"{group}1", f"{group}2", boards=24) for group in "ABC"]
    federation = rated(rows, level="district", parent="Series")
    assert points(federation, "A1", "B1", "C1") == [f"0 {share} 0" for share in shares]


@pytest.mark.parametrize(("going_on", "share"), [(4, 5), (5, 4)])
def test_a_later_stage_knows_how_many_played_in_the_groups_before(going_on, share):
    common = {"table": "D3", "parent": "Series", "match_boards": 24}
    federation = Federation()
    for group in ("A1", "A2"):
        federation.add([*teams(4, group), match(f"{group}1", f"{group}2")], **common)
    federation.add([*teams(going_on), match(1, 2)], "2016-11-01", stage=2, **common).rate()
    assert federation.points("1") == f"0 {share} 0"
    assert f"(8 → {going_on})" in federation.explain("1")


def test_stages_can_be_stated_when_they_are_not_recorded():
    rows, common = [*teams(4), match(1, 2, boards=24)], {"table": "D5", "parent": "S", "stage": 3}
    assert "stage_teams" in rated(rows, **common).warnings[0]
    assert rated(rows, stage_teams="16, 8, 4", **common).points("1") == "0 6 0"


def test_with_a_repechage_the_rise_starts_in_the_third_round():
    rows = [*teams(8), match(1, 2, round=2), match(3, 4, round=3)]
    rows += [match(5, 6, round=2, consolation="yes")]
    federation = rated(rows, table="D4", parent="Cup", match_boards=24)
    assert points(federation, "1", "3", "5") == ["0 4 0", "0 5 0", "0 4 0"]


def test_a_match_is_paid_by_the_district_or_by_the_club_and_not_both():
    details = {"level": "district", "table": "A1", "match_boards": 24}
    assert rated([*teams(4), match(3, 4)], **details).points("3") == "0 4 0"
    assert rated([*teams(3), match(3, 2)], **details).points("3") == "16 0 0"


def test_the_league_rounds_up_the_sum_of_all_its_weekends():
    federation = Federation()
    for date in ("2016-10-01", "2016-11-01", "2016-12-01", "2017-01-01"):
        rows = [*teams(6), match(1, 2, vp_home=10, vp_away=10, boards=21)]
        federation.add(rows, date, table="J", division=4, parent="League")
    assert federation.rate().points("1") == "0 0 1.45"  # 4 × 0.3625, not 4 × 0.37
    assert "0.73 was given before" in federation.explain("1")


@pytest.mark.parametrize(
    ("division", "entries", "total"),
    [(1, 12, "31"), (2, 12, "16.4"), (3, 12, "8.8"), (4, 5, "1"), (4, 7, "4"), (4, 10, "5")],
)
def test_the_league_by_division(division, entries, total):
    federation = rated([*teams(entries), match(1, 2, boards=32)], table="J", division=division)
    assert federation.points("1") == f"0 0 {total}"


def test_an_early_round_of_the_club_teams_has_no_bonus_whatever_its_places():
    assert rated([*teams(2), match(1, 2, round=3)], table="I").points("1") == "0 0 2"


def test_the_cap_holds_over_all_the_parts():
    federation = Federation()
    rows = [*teams(2), match(1, 2, phase="final")]
    federation.add(rows, "2016-10-01", table="N", parent="Open", entries=120)
    federation.add(teams(2), "2016-10-02", "Open", table="N", entries=120, boards=200).rate()
    assert federation.points("1") == "0 0 35"
    assert "would give 37" in federation.explain("1")


def test_an_unfinished_event_pays_for_matches_only():
    rows = [*teams(10), match(1, 2, boards=24)]
    assert rated(rows, level="national", finished="no").points("1") == "0 0 0.4"
    assert rated(rows, level="district", finished="no").points("1") == "0 4 0"


def test_a_missing_guest_does_not_raise_the_shares_of_the_others():
    rows = [*teams(2), match(1, 2, boards=24), lineup("1-2", 1, ["1", "1b", "Stand-in"])]
    federation = rated(rows, table="A1")
    assert points(federation, "1", "Stand-in", "1c") == ["16 0 0", "16 0 0", "0 0 0"]
    assert (
        federation.steps[federation.people["Stand-in"]][0].record == federation.events[0].rows[0].id
    )


def test_one_person_in_two_seats_is_paid_for_one():
    rows = [*teams(4), match(1, 2, round=1), match(3, 4, round=1)]
    rows[2][1][0] = rows[1][1][0] = "1"
    rows += [lineup("1-2", 1, ["1", "1b", "1c"]), lineup("1-2", 1, ["1"])]
    assert rated(rows, table="A1", match_boards=24).points("1") == "16 0 0"


def test_a_stand_in_is_paid_for_another_team_in_another_round():
    rows = [*teams(4), match(1, 2, round=1), match(3, 4, round=2), lineup("3-4", 3, ["1"])]
    assert rated(rows, table="A1", match_boards=24).points("1") == "32 0 0"


def test_a_voided_team_earns_nothing_and_its_opponents_keep_their_win():
    rows = [*teams(2)[:1], match(1, 2, boards=24), lineup("1-2", 2, ["Gone"])]
    federation = rated(rows, table="A1")
    assert points(federation, "1", "Gone") == ["16 0 0", "0 0 0"]
    assert "not among the entries" in federation.explain("Gone")


def test_places_stand_after_a_corrected_match_until_they_are_recomputed():
    rows = [*teams(4), *(match(*two, vp_home=5, vp_away=15) for two in combinations("1234", 2))]
    details = {"table": "A2", "match_boards": 8, "revised": ["match"]}
    standing = rated(rows, **details)
    assert points(standing, "1", "4") == ["12 0 0", "0 0 0"]
    assert "ranking=recomputed" in standing.warnings[0]
    assert points(rated(rows, ranking="recomputed", **details), "1", "4") == ["0 0 0", "12 0 0"]


def test_a_parent_warns_of_repeated_matches_and_of_players_left_off_its_list():
    played = match(1, 2, boards=24, vp_home=15, vp_away=5)
    federation = Federation().add([*teams(4), played], "2016-10-01", table="A1", parent="Series")
    final = teams(4)
    final[0][1].remove("1d")
    federation.add([*final, played], "2016-10-02", "Series", table="A1").rate()
    assert "is paid again" in federation.warnings[0]
    assert federation.warnings[1].startswith("1d played for 1")


@pytest.mark.parametrize(
    ("rows", "details", "error", "message"),
    [
        ([match(1, 9)], {}, True, '"9" is not among the entries'),
        ([match(1, 1)], {}, True, "two different teams"),
        ([match(1, 2), match(1, 2)], {}, True, "a label of its own"),
        ([match(1, 2, winner=3)], {}, True, "one of its two teams"),
        ([match(1, 2, vp_home=12)], {}, True, "both vp_home and vp_away"),
        ([match(1, 2, date="2017-01-01")], {}, True, "after the event's last day"),
        ([match(1, 2, vp_home=16, vp_away=14)], {}, False, "over 20 VP"),
        ([match(1, 2), lineup("1-2", 3, ["3"])], {}, False, "does not count"),
        ([match(1, 2), lineup("1-2", 1, list("abcde"))], {}, False, "10 half-matches, not 8"),
        ([match(1, 2), lineup("1-2", 1, ["1", "1"])], {}, False, "more than the whole match"),
        ([], {"table": "J", "level": "club", "form": "teams"}, True, "is for level=national"),
        ([], {"form": "teams", "name": "Cup", "parent": "cup"}, True, "its own parent"),
        ([], {"form": "teams", "championship": "yes"}, False, "state level=district"),
    ],
)
def test_what_is_wrong_with_an_event_is_found(rows, details, error, message):
    [finding] = Federation().add(teams(4) + rows, **details).findings()
    assert (finding[0], message in finding[1]) == (error, True)


def test_the_sheets_show_the_ranking_and_who_sat():
    federation = Federation().read(EXAMPLES / "D2.toml")
    ranking, matches = NBF.sheets(federation.events[0], federation.timeline.rules(""))
    assert [row[1] for row in ranking.rows[:4]] == ["Ravn", "Terne", "Lom", "Ugle"]
    assert "Atle Reservik (1/2)" in federation.words(matches.rows[0][3])
    assert federation.words(matches.rows[1][6]) == "25–20 IMP, 11.70–8.30 VP"


@pytest.mark.parametrize(
    ("entries", "total"),
    [(17, "7.4"), (18, "10.5"), (20, "11.8"), (24, "14.4"), (30, "17.3"), (40, "20.8")],
)
def test_an_approved_national_event_gets_the_best_bonus_that_its_field_meets(entries, total):
    federation = rated(
        teams(entries), form="teams", level="national", boards=96, approval="10-8-6-4-3-2-1"
    )
    assert federation.points("1") == f"0 0 {total}"


@pytest.mark.parametrize(("entries", "total"), [(49, "18.2"), (50, "20.3"), (75, "26.1")])
def test_the_bonus_of_the_other_classes(entries, total):
    assert rated(teams(1), table="O", entries=entries, boards=96).points("1") == f"0 0 {total}"


@pytest.mark.parametrize(
    ("within", "first", "second"),
    [
        ("open", 50, 20),
        ("women", 25, 10),
        ("u25", 25, 10),
        ("girls", 15, 5),
        ("u15", 10, 3),
        ("mixed", 0, 0),
    ],
)
def test_the_nordic_classes(within, first, second):
    federation = rated(teams(3), table="H-nordic", **{"class": within})
    assert points(federation, "1", "2", "3") == [f"0 0 {award}" for award in (first, second, 0)]
