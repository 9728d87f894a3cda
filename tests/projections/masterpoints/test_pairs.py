"""Pairs and individuals, at every level."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.projections.masterpoints.federation import NBF, Federation, ranked

CHAMPIONSHIP = {"level": "district", "championship": "yes", "boards": 48}


def rated(rows, rules=None, **details):
    return Federation(**rules or {}).add(rows, **details).rate()


def in_groups(**sizes):
    return [row for name, size in sizes.items() for row in ranked(size, name.replace("_", " "))]


@pytest.mark.parametrize(
    ("sizes", "rows"),
    [
        ({"A": 48, "B": 42, "C": 38}, [58, 42, 31]),  # the regulation's own example
        ({"A": 10, "B": 10}, [12, 8]),
        ({"A": 10, "B1": 10, "B2": 10}, [12, 8, 8]),
        (dict.fromkeys("ABCD", 10), [13, 11, 9, 7]),
        (dict.fromkeys("ABCDEF", 10), [14, 12, 10, 8, 6, 6]),
        ({"NS": 3, "EW": 3}, [3, 3]),
        ({"A_NS": 10, "A_EW": 10, "B": 10}, [12, 12, 8]),
        ({"A1": 10, "A2": 10}, [10, 10]),
        ({"A": 10}, [10]),
    ],
)
def test_groups_go_into_the_table_with_their_factors(sizes, rows):
    federation = rated(in_groups(**sizes), boards=24)
    winners = [federation.points(f"{name.replace('_', ' ')}1") for name in sizes]
    assert winners == [f"{2 * row} 0 0" for row in rows]


def test_a_file_that_is_one_group_says_what_it_assumes():
    assumed = rated(ranked(10), boards=24, group="B")
    assert assumed.points("1") == "16 0 0"
    assert "assumes 2 groups" in assumed.warnings[0]
    stated = rated(ranked(10), boards=24, group="B", groups=3)
    assert (stated.points("1"), stated.warnings) == ("20 0 0", [])


@pytest.mark.parametrize(
    ("entries", "details", "points"),
    [
        (4, {"boards": 18}, "8 0 0"),
        (6, {"boards": 17, "novices": "yes"}, "6 0 0"),
        (6, {"boards": 18, "novices": "yes"}, "12 0 0"),
        (12, {"boards": 42, "level": "district"}, "0 12 0"),
        (12, {"boards": 41, "level": "district"}, "24 2 0"),
        (11, {"boards": 42, "level": "district"}, "22 1 0"),
        (12, {"boards": 20, "level": "district"}, "24 0 0"),
        (12, {"boards": 42, "table": "E2"}, "24 2 0"),
        (12, {"boards": 42, "level": "district", "selected_clubs": "yes"}, "24 0 0"),
        (11, CHAMPIONSHIP, "22 1 0"),  # only D1 counts adjusted entries; G needs E1's minimum
        (12, CHAMPIONSHIP | {"phase": "qualifying"}, "0 12 0"),
        (20, {"boards": 48, "level": "national"}, "0 0 4.4"),
        (36, {"boards": 59, "level": "national"}, "0 0 6.6"),
        (36, {"boards": 60, "level": "national"}, "0 0 9.6"),
        (36, {"boards": 60, "level": "national", "class": "women"}, "0 0 6.6"),
        (52, {"boards": 96, "level": "national"}, "0 0 14"),
        (52, {"boards": 96, "level": "national", "approval": "8-6-4-3-2-1"}, "0 0 18"),
        (47, {"boards": 96, "level": "national", "approval": "8-6-4-3-2-1"}, "0 0 15.5"),
        (99, {"boards": 100, "table": "M"}, "0 0 20.9"),
        (150, {"boards": 100, "table": "M"}, "0 0 30"),
        (250, {"boards": 100, "table": "M"}, "0 0 35"),
        (40, {"boards": 78, "table": "H-formula"}, "0 0 11.9"),
    ],
)
def test_what_the_winner_earns(entries, details, points):
    assert rated(ranked(entries), **details).points("1") == points


def test_novices_get_half_rounded_up():
    assert rated(ranked(4), boards=10, novices="yes").points("2") == "3 0 0"


def test_the_class_bonus_can_have_no_fallback():
    federation = rated(ranked(99), {"class_bonus_fallback": "none"}, boards=100, table="M")
    assert federation.points("1") == "0 0 14.9"


def test_a_national_individual_has_no_bonus():
    federation = rated(ranked(60, size=1), boards=100, level="national", form="individual")
    assert federation.points("1") == "0 0 9.5"


@pytest.mark.parametrize(
    ("in_a", "points"), [(19, ["0", "0"]), (20, ["6.4", "6.4"]), (24, ["9.9", "6.4"])]
)
def test_group_a_has_minimums_of_its_own_and_the_only_bonus(in_a, points):
    federation = rated(in_groups(A=in_a, B=30), boards=80, level="national")
    assert [federation.points(name).split()[2] for name in ("A1", "B1")] == points


@pytest.mark.parametrize(
    ("entries", "details", "reason"),
    [
        (3, {"boards": 24}, "needs 4 entries, and there were 3"),
        (8, {"boards": 17}, "needs 18 boards, and there were 17"),
        (8, {"boards": 9, "novices": "yes"}, "needs 10 boards"),
        (8, {}, "State boards=N"),
        (8, {"boards": 54, "evenings": 2}, "given for each evening"),
        (19, {"boards": 60, "level": "national"}, "state level=district"),
    ],
)
def test_a_missed_minimum_is_named_counted_and_warned_of(entries, details, reason):
    federation = rated(ranked(entries), **details)
    assert federation.points("1") == "0 0 0"
    assert reason in federation.explain("1")
    assert [reason in warning for warning in federation.warnings] == [True]
    assert list(federation.unrated.values()) == [entries]
    assert federation.steps[1][0][4:6] == (None, 0)


def tied_for_first(*tiebreaks):
    rows = ranked(16)
    for (_, _, fields), tiebreak in zip(rows, tiebreaks, strict=False):
        fields |= {"place": 1} | ({"tiebreak": tiebreak} if tiebreak else {})
    return rows


@pytest.mark.parametrize(
    ("tiebreaks", "best", "bonuses", "warned"),
    [
        ((5, 7, 6), "highest", [30, 60, 40], False),
        ((5, 7, 6), "lowest", [60, 30, 40], False),
        ((5, 5, 6), "highest", [40, 40, 60], True),
        ((5, 7, None), "highest", [60, 60, 60], True),
    ],
)
def test_a_tie_break_splits_the_bonus_and_not_the_table(tiebreaks, best, bonuses, warned):
    federation = rated(tied_for_first(*tiebreaks), {"tiebreak_best": best}, **CHAMPIONSHIP)
    assert [federation.points(name) for name in "123"] == [f"0 {24 + n} 0" for n in bonuses]
    assert bool(federation.warnings) == warned


@pytest.mark.parametrize(
    ("second", "earned"),
    [
        ({"date": "2017-06-30"}, 16),
        ({"date": "2016-10-03"}, 16),
        ({"date": "2017-07-01"}, 84),
        ({"date": "2017-01-01", "district": "Sør"}, 84),
        ({"date": "2017-01-01", "class": "mixed"}, 24),
    ],
)
def test_the_factor_and_the_bonus_come_once_a_season(second, earned):
    federation = Federation().add(ranked(16), name="First", **CHAMPIONSHIP)
    federation.add(ranked(16), **CHAMPIONSHIP, **second).rate()
    assert federation.points("1") == f"0 {84 + earned} 0"
    assert ("First (2016-10-03) has had it" in federation.explain("1")) == (earned == 16)


def test_the_groups_of_one_championship_may_be_an_event_each():
    federation = Federation()
    for group in "AB":
        federation.add(ranked(15, group), **CHAMPIONSHIP, groups=2)
    federation.rate()
    assert [federation.points(name) for name in ("A1", "B1")] == ["0 87 0", "0 18 0"]


@pytest.mark.parametrize(("boards", "points"), [(24, "32 0 0"), (12, "0 0 0")])
def test_a_running_total_earns_nothing_again(boards, points):
    federation = Federation().add(ranked(8), "2016-10-10", "Autumn  CUP", boards=2 * boards)
    for date in ("2016-10-03", "2016-10-10"):
        federation.add(ranked(8), date, parent="Autumn cup", boards=boards)
    assert federation.rate().points("1") == points
    assert "not again on the total" in federation.explain("1")
    assert federation.shared == '{"parents": {}}'


def test_the_sessions_of_a_district_event_are_awarded_once_on_all_their_boards():
    federation = Federation()
    for date in ("2016-10-03", "2016-10-04"):
        federation.add(ranked(12), date, parent="Weekend", boards=42, level="district")
    federation.add(ranked(12), "2016-10-04", "Weekend", level="district").rate()
    assert federation.points("1") == "0 13 0"  # 12 × 1.07


def test_a_handicap_event_counts_without_the_handicap():
    rows = ranked(4)
    assert "no places" in rated(rows, boards=24, handicap="yes").warnings[0]
    for _, _, fields in rows:
        fields["scratch_place"] = 5 - fields["place"]
    federation = rated(rows, boards=24, handicap="yes")
    assert [federation.points(name) for name in "14"] == ["0 0 0", "8 0 0"]


def test_a_corrected_board_decides_the_award_and_is_cited():
    results = [
        ("result", [], {"board": 1, "ns": 1, "ew": 2, "score": 100}),
        ("result", [], {"board": 1, "ns": 3, "ew": 4, "score": 420}),
    ]
    assert rated(ranked(4) + results, boards=24).points("3") == "0 0 0"
    federation = rated(ranked(4) + results, boards=24, revised=["result"])
    assert federation.points("3") == "8 0 0"
    assert "recomputed from the boards" in federation.explain("3")
    assert len(federation.workings("3")[0].records) == 6


def test_someone_merged_into_two_places_is_paid_for_the_better():
    rows = ranked(6)
    rows[0][1][:] = ["Twice", "Twice"]
    rows[1][1][0] = rows[5][1][0] = "Also"
    federation = rated(rows[::-1], boards=24)
    assert [federation.points(name) for name in ("Twice", "Also")] == ["12 0 0", "8 0 0"]
    assert federation.accounts["Also"].games == 1
    assert len(federation.warnings) == 2


def test_rules_act_from_their_date():
    federation = Federation().set({"B.row.4": "10 6"}, "2016-10-10")
    federation.add(ranked(4), "2016-10-09", boards=24).add(ranked(4), "2016-10-10", boards=24)
    assert federation.rate().points("1") == "18 0 0"


@pytest.mark.parametrize(("rounds", "advice"), [(13, ["from 14 to 28 rounds"]), (14, [])])
def test_the_rounds_of_a_swiss_are_only_advice(rounds, advice):
    federation = rated(ranked(70), level="national", boards=60, competition="swiss", rounds=rounds)
    findings = federation.findings()
    assert [(False, True)] * len(advice) == [(error, advice[0] in text) for error, text in findings]
    assert federation.points("1") == "0 0 13"


@pytest.mark.parametrize(
    ("details", "clause"),
    [
        ({"rounds": 50, "rounds_planned": 69}, "§3.3.6: the event stopped after 50 of 69"),
        ({"host_entries": 18}, "§3.3.4: 18 of 70 entries are from the host club"),
    ],
)
def test_a_national_event_that_misses_a_condition_waits_for_approval(details, clause):
    waiting = rated(ranked(70), level="national", boards=60, **details)
    [warning] = waiting.warnings
    assert (waiting.points("1"), clause in warning, "dispensation=yes" in warning) == (
        "0 0 0",
        True,
        True,
    )
    approved = rated(ranked(70), level="national", boards=60, dispensation="yes", **details)
    assert (approved.points("1"), approved.warnings) == ("0 0 13", [])


@pytest.mark.parametrize("details", [{"rounds": 51, "rounds_planned": 69}, {"host_entries": 17}])
def test_a_national_event_just_within_its_conditions_is_paid(details):
    assert rated(ranked(70), level="national", boards=60, **details).points("1") == "0 0 13"


@given(
    st.integers(1, 60),
    st.integers(1, 160),
    st.sampled_from(["auto", "E1", "E2", "F1", "C", "K", "L", "M", "H-formula", "P1", "P2"]),
    st.sampled_from(["yes", "no"]),
)
def test_a_better_place_never_earns_less(entries, boards, table, championship):
    federation = rated(
        ranked(entries, size=1), boards=boards, table=table, championship=championship
    )
    totals = [federation.total(str(place)) for place in range(1, entries + 1)]
    assert all(better >= worse for better, worse in pairwise(totals))


def test_pairs_have_the_sheets_of_matchpoints():
    federation = Federation().add(ranked(4), boards=24)
    [sheet] = NBF.sheets(federation.events[0], federation.timeline.rules(""))
    assert [row[0].text for row in sheet.rows] == [1, 2, 3, 4]


@pytest.mark.parametrize(("in_a", "total"), [(32, "14.7"), (36, "17.2"), (40, "19.6")])
def test_the_higher_bonuses_need_their_pairs_in_group_a(in_a, total):
    details = {"level": "national", "boards": 96, "approval": "10-8-6-4-3-2-1"}
    assert rated(in_groups(A=in_a, B=30), **details).points("A1") == f"0 0 {total}"
