"""When a team event has ended, and what it pays until then."""

from itertools import combinations

import pytest

from projections.core.words import render
from tests.projections.masterpoints.federation import NBF, Federation, match, ranked, teams

WON = {"vp_home": 15, "vp_away": 5}


def unplaced(count):
    return [(kind, players, {"entry": fields["entry"]}) for kind, players, fields in teams(count)]


def rounds(count, played, first=1):
    """Rounds of a round robin, in which the lower number always wins."""
    found = []
    for round_ in range(first, first + played):
        circle = [1, *(2 + (round_ + n) % (count - 1) for n in range(count - 1))]
        pairs = (sorted((circle[n], circle[-1 - n])) for n in range(count // 2))
        found += (match(home, away, round=round_, **WON) for home, away in pairs)
    return found


def rated(rows, **details):
    return Federation().add(rows, **{"match_boards": 24, **details}).rate()


@pytest.mark.parametrize(
    ("entries", "played", "details", "points"),
    [
        (unplaced, 1, {"table": "D3"}, "0 4 0"),  # and neither D7 nor club points
        (unplaced, 2, {"table": "D3", "finished": "yes"}, "0 8 0"),
        (unplaced, 6, {"table": "D3"}, "0 24 0"),
        (unplaced, 7, {"table": "D3"}, "0 40 0"),
        (unplaced, 7, {"table": "D3", "rounds_planned": 14}, "0 28 0"),
        (unplaced, 2, {"table": "D3", "ended": "yes"}, "0 20 0"),
        (teams, 2, {"table": "D3"}, "0 8 0"),  # the table after two rounds
        (teams, 2, {"table": "D3", "boards": 168}, "0 20 0"),  # not all matches are recorded
        (teams, 5, {"table": "D3"}, "0 32 0"),
        (unplaced, 2, {"table": "D5"}, "0 8 0"),
        (unplaced, 2, {"table": "D5", "rounds_planned": 2}, "0 20 0"),
        (unplaced, 3, {"table": "D5"}, "0 24 0"),
        (unplaced, 3, {"level": "district"}, "0 24 0"),
        (unplaced, 3, {"level": "district", "evenings": 3}, "0 12 0"),
        (unplaced, 2, {"table": "A1", "evenings": 2}, "32 0 0"),
        (unplaced, 2, {"table": "J", "division": 1}, "0 0 6"),
        (unplaced, 1, {"table": "A2"}, "24 0 0"),  # paid each evening
    ],
)
def test_a_bonus_comes_after_the_end_as_a1_and_d1_say(entries, played, details, points):
    assert rated(entries(8) + rounds(8, played), **details).points("1") == points


def test_the_warning_says_what_is_missing_and_how_to_go_on():
    [warning] = rated(unplaced(8) + rounds(8, 2), table="D3").warnings
    assert "1 has met 2 of 7 other teams" in warning
    assert "ended=yes" in warning


def test_a_second_half_that_has_begun_is_not_the_end():
    again = [match(2, 1, **WON)]
    federation = rated(unplaced(8) + rounds(8, 7) + again, table="D3")
    assert federation.points("1") == "0 28 0"


def test_the_days_of_a_league_pay_one_bonus_with_their_parent():
    federation, details = Federation(), {"table": "D3", "match_boards": 24}
    federation.add(unplaced(8) + rounds(8, 4), "2016-10-03", parent="League", **details)
    federation.add(unplaced(8), "2016-10-04", "League", **details)  # the table so far
    federation.add(unplaced(8) + rounds(8, 3, 5), "2016-10-10", parent="League", **details)
    federation.add(unplaced(8), "2016-10-11", "League", **details).rate()
    assert federation.points("1") == "0 40 0"
    assert federation.explain("1").count("Place 1: 12 district points") == 1


def cup(*results):
    return [match(home, away, round=n, date=f"2016-09-0{n}") for n, home, away in results]


QUARTERS = [(1, 1, 8), (1, 2, 7), (1, 3, 6), (1, 4, 5), (2, 1, 4), (2, 2, 3)]


@pytest.mark.parametrize(
    ("last_round", "points"),
    [
        ([], [32, 32, 16, 16]),
        ([(3, 2, 1)], [32 + 20, 48 + 35, 16, 16]),
        ([(3, 2, 1), (3, 4, 3)], [32 + 20, 48 + 35, 16, 32 + 5]),
    ],
)
def test_a_cups_final_settles_the_exact_places_that_a1_needs(last_round, points):
    federation = rated(unplaced(8) + cup(*QUARTERS, *last_round), table="A1", competition="cup")
    assert [federation.points(name) for name in "1234"] == [f"{each} 0 0" for each in points]


def circle_of_three():
    imps = {(1, 2): (30, 10), (2, 3): (60, 40), (3, 1): (90, 70)}
    imps |= {(1, 4): (80, 5), (2, 4): (90, 15), (3, 4): (100, 25)}
    return [
        match(*pair, imps_home=won, imps_away=lost, **WON) for pair, (won, lost) in imps.items()
    ]


def test_section_3_splits_the_bonus_of_tied_teams_by_imp_quotient():
    federation = rated(unplaced(4) + circle_of_three(), table="J", division=1)
    assert [federation.points(name) for name in "213"] == ["0 0 34", "0 0 22", "0 0 18"]
    assert "the IMP quotient 160/85 makes it place 1" in federation.explain("2")


def test_the_quotient_counts_earlier_evenings():
    matches, details = circle_of_three(), {"table": "J", "division": 1, "match_boards": 24}
    federation = Federation().add(unplaced(4) + matches[:3], parent="League", **details)
    federation.add(unplaced(4) + matches[3:], "2016-10-10", "League", **details).rate()
    assert "the IMP quotient 230/155 makes it place 3" in federation.explain("3")


def test_a_recorded_tie_break_wins_and_a_match_without_imps_leaves_the_tie():
    rows = unplaced(4)
    for number, (_, _, fields) in enumerate(rows):
        fields["tiebreak"] = number
    assert rated(rows + circle_of_three(), table="J", division=1).points("3") == "0 0 34"
    matches = [*circle_of_three()[:5], match(3, 4, **WON)]
    assert rated(unplaced(4) + matches, table="J", division=1).points("3") == "0 0 34"


def test_d6_pays_a_match_between_two_towns():
    assert rated([*teams(2), match(1, 2)], table="D6").points("1") == "0 8 0"


def test_a2_needs_two_boards_a_match_also_when_no_match_is_recorded():
    assert rated(teams(20), table="A2", boards=19, match_boards=1).points("1") == "0 0 0"


def test_a_championship_below_e1s_minimum_neither_earns_nor_uses_up_table_g():
    details = {"level": "district", "championship": "yes"}
    federation = Federation().add(ranked(4, "A"), boards=12, **details)
    federation.add(ranked(12), "2016-11-05", boards=42, **details).rate()
    assert [federation.points(name) for name in ("A1", "1")] == ["0 0 0", "0 78 0"]


def test_the_coupons_of_d2_and_the_bonus_on_its_own():
    matches = [match(*pair, boards=24 if 2 in pair else 8) for pair in combinations(range(1, 5), 2)]
    federation = rated(teams(4) + matches, table="D3")
    steps = [(1, step) for step in federation.steps[1]]
    [sheet] = NBF.award_sheets(federation.events[0], steps, federation.timeline.rules(""))
    assert [" | ".join(render(cell, str) for cell in row[1:]) for row in sheet.rows] == [
        "D2 | Match 1-2 | 4 district points (KP)",
        "D2 | Matches on 2016-10-03 | 4 district points (KP)",
        "A2 | Place | 12 club points",
        "D7 | Place | 1 district points (KP)",
    ]


@pytest.mark.parametrize(
    ("entries", "played", "details", "warned"),
    [
        (teams, 5, {"table": "D3"}, True),
        (teams, 7, {"table": "D3"}, False),
        (teams, 5, {"table": "D3", "rounds_planned": 5}, False),
        (teams, 3, {"level": "district"}, False),  # a day's event with its final list
        (unplaced, 3, {"level": "district"}, True),
        (unplaced, 3, {"table": "D5"}, False),
    ],
)
def test_an_end_that_is_only_assumed_is_said(entries, played, details, warned):
    warnings = rated(entries(8) + rounds(8, played), **details).warnings
    assert any(f"has met {played} of 7 other teams" in one for one in warnings) == warned


@pytest.mark.parametrize(("played", "points"), [(3, "0 0 12"), (7, "0 0 56")])
def test_the_bonus_of_table_i_waits_for_the_end_of_the_final(played, points):
    assert rated(unplaced(8) + rounds(8, played), table="I", phase="final").points("1") == points


def test_the_qualification_of_table_n_gives_no_final_places():
    federation = rated(unplaced(10) + rounds(10, 9), table="N")
    assert federation.points("1") == "0 0 5.4"  # 9 matches × 1.6 × 1.5 / 4
    assert "no final is recorded" in federation.explain("1")


@pytest.mark.parametrize(
    ("listed", "fields", "points"),
    [
        (2, {"round": 1}, [16, 0]),
        (2, {"round": 3}, [16 + 35, 20]),
        (8, {"round": 3}, [16 + 35, 20]),
        (8, {"round": 1, "phase": "final"}, [16 + 35, 20]),
    ],
)
def test_one_match_of_a_cup_earns_the_bonus_of_a1_only_if_it_is_the_final(listed, fields, points):
    details = {"table": "A1", "competition": "cup", "entries": 8, "evenings": 3}
    federation = rated([*unplaced(listed), match(1, 2, **fields)], **details)
    assert [federation.points(name) for name in "12"] == [f"{each} 0 0" for each in points]
