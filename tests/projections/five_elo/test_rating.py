from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from itertools import combinations

import pytest

from projections.core.history import FORFEIT, SAME_PLAYER, UNFINISHED, UNRATED
from projections.core.system import Honour
from projections.five_elo.formulas import converted
from tests.projections.five_elo.club import DAY, SYSTEM, Club

LEVEL = dict.fromkeys("ABCDEF", 1800)


def test_the_norm_grows_ten_per_cent_for_85_points():
    club = Club({"A": 1885, "B": 1800})
    for _ in range(10):
        club.game("A", "B")
    assert club.rate().ratings("A", "B") == [1905, 1780]  # 5 × (10 − 6)
    assert {expected for _, expected in club.forecasts} == {Fraction(6, 10)}


@pytest.mark.parametrize(("kind", "gain"), [("", 3), ("match", 3), ("turnaj", 5)])
def test_two_players_are_a_match_unless_the_event_says_otherwise(kind, gain):
    club = Club(LEVEL)
    club.game("A", "B", kind=kind)
    assert club.rate().ratings("A", "B") == [1800 + gain, 1800 - gain]


@pytest.mark.parametrize(("clamp", "after"), [("false", 2476), ("true", 2480)])
def test_a_win_costs_points_beyond_the_scale_unless_clamped(clamp, after):
    club = Club({"A": 2480, "B": 1715}, clamp_norm=clamp)
    club.game("A", "B", kind="tournament")
    assert club.rate().ratings("A") == [after]
    assert club.forecasts[0][1] == Fraction(14, 10)
    assert any("even a win costs" in line for line in club.explain("A")) == (clamp == "false")


@pytest.mark.parametrize(
    ("result", "rating", "last"), [("0-1", 1810, "A"), ("½-½", 1790, "A"), ("½-½", 1800, "B")]
)
def test_the_last_player_is_found_by_points_then_rating_then_appearance(result, rating, last):
    club = Club({"A": rating, "B": 1800}).rate()
    club.game("A", "B", result)
    club.rate()
    assert [name for name in "AB" if any("U1" in line for line in club.explain(name))] == [last]


@pytest.mark.parametrize(
    ("clocks", "tenths", "both"),
    [("19", 10, (20, -10)), ("19", 5, (12, -2)), ("19", 0, (3, 7)), ("82", 10, (8, 3))],
)
def test_handicap_table(clocks, tenths, both):
    assert (converted(*clocks, 1, tenths), converted(*clocks[::-1], 1, 10 - tenths)) == both


@pytest.mark.parametrize("halves", range(2, 19))
def test_conversion_is_the_formula_of_the_regulation(halves):
    t, u = Decimal(halves) / 2, 10 - Decimal(halves) / 2
    for n in range(1, 13):
        for tenths in range(0, 10 * n + 1, 5):
            own = (u / t).sqrt() * tenths / 10
            other = (t / u).sqrt() * (n - Decimal(tenths) / 10)
            exact = round(own + (n - (own + other)) / 2, 15)
            assert converted(str(t), str(u), n, tenths) == (10 * exact).quantize(1, ROUND_HALF_UP)


def test_a_handicap_with_a_small_lead_warns_and_converts():
    club = Club({"A": 1885, "B": 1800})
    club.game("A", "B", minutes1=1, minutes2=9)
    assert club.rate().ratings("A") == [1892]  # 5 × (2 − 0.6)
    [(event, warning)] = club.warnings
    assert event == 1
    assert warning.startswith("A gave B a time handicap with a lead of 85")
    assert club.forecasts == []


@pytest.mark.parametrize(("single", "sizes"), [("", [12, 1]), ("ano", [13])])
def test_a_long_tournament_is_rated_in_blocks_unless_marked(single, sizes):
    club = Club(LEVEL)
    for _ in range(12):
        club.game("A", "B")
    club.game("A", "C", single_block=single)
    club.game("C", "D")
    club.rate()
    assert [len(club.working("A", n).records) for n in range(1, len(club.kinds("A")))] == sizes
    assert club.words(club.working("D").title) == ("" if single else "block 1 of 2")


def test_loose_games_of_a_pair_are_one_match_wherever_they_were_recorded():
    club = Club(LEVEL)
    first = club.game("A", "B", event="", batch=1)
    club.game("A", "C", "½-½", event="", batch=1)
    second = club.game("B", "A", "0-1", event="", batch=2)
    third = club.game("B", "A", event="", batch=3, status=FORFEIT)
    club.rate()
    assert club.kinds("A") == ["seed", "match", "match"]
    assert club.ratings("A", "B") == [1805, 1795]
    assert club.working("B").records == [first.id, second.id, third.id]
    assert club.explain("B").count("against A (1800): loss") == 2


def test_loose_games_that_say_tournament_form_one():
    club = Club(LEVEL)
    club.game("A", "B", event="", batch=1, kind="tournament")
    club.game("A", "C", event="", batch=2, kind="tournament")
    assert club.rate().kinds("A") == ["seed", "tournament"]
    assert club.ratings("A") == [1810]
    assert club.steps[club.keys["C"]][-1].event == 2


def test_events_go_by_last_day_then_time_then_recording():
    club = Club(LEVEL)
    club.game("A", "B", event="league", date="2024-02-01")
    club.game("C", "B", event="league", time="20:00:00")
    club.game("A", "D", event="second", time="18:00:00")
    club.game("A", "E", event="third", time="18:00:00")
    club.game("A", "F", event="first")
    steps = club.rate().steps[club.keys["A"]][1:]
    assert [(step.date, step.event) for step in steps] == [(DAY, 4), (DAY, 2), (DAY, 3), (DAY, 1)]
    assert club.account("A").last == DAY


def test_unplayed_games_move_nobody_and_say_why():
    club = Club(LEVEL)
    club.game("A", None)
    club.game("A", "B", "0-0")
    club.game("A", "B", "-", status=UNFINISHED)
    club.game("A", "B", status=UNRATED)
    club.game("A", "A")
    odd = club.game("A", "A")
    club.recorded["Blitz", 0][-1] = odd._replace(status=SAME_PLAYER)
    club.game("A", "Z")
    club.rate()
    assert (club.ratings("A", "B"), club.account("A").games) == ([1800, 1800], 2)
    assert club.explain("A") == [
        "not rated: bye",
        "not rated: against B, forfeit",
        "not rated: against B, unfinished",
        "not rated: against B, reported as unrated",
        "not rated: both sides are the same person",
        "not rated: both sides are the same person",
        "not rated: against Z, who had no rating yet (1 of 20 games)",
    ]
    assert sum(club.unrated.values()) == 7
    assert club.unrated[1, "a player has no rating yet"] == 1


def test_outside_ratings_seed_only_until_the_first_a2():
    club = Club()
    club.game("A", "B", "½-½", rating1=1700, rating2=1700)
    club.order("a2", DAY)
    club.game("A", "C", event="later", date="2024-04-01", rating1=2000, rating2=1900)
    assert club.rate().ratings("A", "C") == [1700, None]
    assert club.explain("A", 0) == ["A1 seeded at 1700, the outside rating in the result file"]
    assert "the outside rating 1900 is not used" in club.explain("C")[-1]
    assert [event for event, _ in club.warnings] == [0]


def test_default_seed_yields_to_an_outside_rating_and_a_seed_always_applies():
    club = Club(default_seed=1500)
    club.game("A", "B", "½-½", rating1=1510)
    club.seed("A", 1900, "2024-04-01")
    assert club.rate().ratings("A", "B") == [1900, 1500]
    assert club.explain("A") == ["A1 seeded at 1900 in place of 1510"]


@pytest.mark.parametrize(
    ("opponents", "rating"),
    [
        ("ABCDE" * 4, 2225),
        ("A" * 10 + "BCDE" * 2 + "BC", 2225),
        ("A" * 11 + "BCDE" * 2 + "B", None),
        ("ABCD" * 5, None),
        (("ABCDE" * 4)[1:], None),
    ],
)
def test_a_newcomer_enters_after_enough_games_evenly_spread(opponents, rating):
    club = Club(LEVEL)
    for day, opponent in enumerate(opponents, 1):
        club.game("N", opponent, event="", date=f"2024-03-{day:02}", batch=day)
    assert club.rate().ratings("N", "A") == [rating, 1800]
    assert club.kinds("N")[-1] == ("entry" if rating else "provisional")
    assert bool(SYSTEM.outlook(club.account("N"), club.rules)) == (rating is None)


def drifted(**rules):
    """The example of the A2: one of 20 players, seeded at 1500, stands at 1800."""
    club = Club({"X": 1500} | {f"P{n}": 1500 for n in range(19)}, k_tournament=60, **rules)
    for n in range(10):
        club.game("X", f"P{n}")
    return club


@pytest.mark.parametrize(("direction", "shift"), [("restore", 15), ("deduct", -15)])
def test_a2_shares_out_what_outliers_took_and_only_once(direction, shift):
    club = drifted(a2_direction=direction)
    club.order("a2", DAY)
    club.order("a2", "2024-06-01")
    assert club.rate().ratings("X", "P0", "P18") == [1800 + shift, 1470 + shift, 1500 + shift]
    assert club.kinds("X").count("a2") == 1
    assert f"A2 the baseline moves from 1500 to {1800 + shift}" in club.explain("X")
    assert "A2 X stands at 1800 from a baseline of 1500: +300" in club.explain("P0")


def test_a_shift_by_hand_moves_baselines_too():
    club = drifted()
    club.order("a2", DAY, shift=-200)
    [table] = SYSTEM.diagnosis(club.rate().book, club.rules)
    assert club.cells(table)[1:] == [["X", "1600", "1300", "+300"]]
    assert club.words(table.notes[-1]) == "An A2 today would move every rating by +15."


def double_round_robin(club, names, **more):
    for one, two in [*combinations(names, 2)] * 2:
        club.game(one, two, "½-½", **more)
    return club.rate()


def test_a_class_is_the_highest_reached_and_is_kept():
    club = Club(LEVEL)
    club.seed("A", 1200, "2024-04-01")
    double_round_robin(club, "ABCDEF")
    assert SYSTEM.honours(club.account("A")) == [Honour("2.vt", DAY, 1)]
    assert SYSTEM.columns(club.account("A")) == {"class": "2.vt"}
    assert club.explain("B")[-1].startswith("S2 class 2.vt earned")


@pytest.mark.parametrize(
    ("names", "rules", "why"),
    [
        ("ABCDE", {}, "S1 class 2.vt missed on one condition, rated games: 8, needed 10"),
        ("ABCDEF", {"class_players": 7}, "players with rated games: 6, needed 7"),
    ],
)
def test_a_narrow_miss_is_explained(names, rules, why):
    club = double_round_robin(Club(LEVEL, **rules), names)
    assert SYSTEM.honours(club.account("A")) == []
    assert club.explain("A")[-1].endswith(why)


def test_a_match_earns_no_class():
    club = double_round_robin(Club(LEVEL), "ABCDEF", kind="match")
    assert SYSTEM.columns(club.account("A")) == {"class": None}
