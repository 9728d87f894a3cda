"""Contracts, IMP pairs, sections and personal scorecards."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from projections.core.words import render
from projections.matchpoints import check, contracts, imps, score_event, scorecards, sheets
from tests.projections.matchpoints.evenings import RULES, evening, mitchell, result, traveller


@pytest.mark.parametrize(
    ("board", "bid", "seat", "tricks", "score"),
    [
        (1, "4S", "N", 10, 420),
        (1, "3 nt", "S", 9, 400),
        (2, "4♥", "N", 11, 650),
        (2, "4hj", "Ø", 11, -450),
        (3, "2Dx", "W", 9, -380),
        (4, "1NTXX", "N", 7, 760),
        (5, "6C", "S", 12, 1370),
        (8, "7G", "E", 13, -1520),
        (8, "4Sx", "E", 5, 1100),
        (13, "3NT", "N", 7, -200),
        (16, "5DXX", "W", 9, 1000),
        (17, "3NT", "W", 8, 50),
        (20, "Pass", "N", 0, 0),
    ],
)
def test_a_contract_scores_by_law_77_at_its_boards_vulnerability(board, bid, seat, tricks, score):
    fields = result(board, 1, 2, None, contract=bid, declarer=seat, tricks=tricks)
    assert contracts.score_of(fields) == score


def test_the_vulnerability_of_law_2():
    north, east = ([n for n in range(1, 17) if contracts.vulnerable(n, seat)] for seat in "NE")
    assert (north, east) == ([2, 4, 5, 7, 10, 12, 13, 15], [3, 4, 6, 7, 9, 10, 13, 16])


def test_the_edges_of_the_imp_scale():
    differences = (10, 20, 40, 50, 420, 430, -590, -600, 3990, 4000, 9000)
    assert list(map(imps.imps, differences)) == [0, 1, 1, 2, 9, 10, -11, -12, 23, 24, 24]


@given(st.lists(st.integers(-760, 760).map(lambda tens: 10 * tens), min_size=2, max_size=12))
def test_cross_imps_are_the_mean_against_each_other_table(scores):
    sums = [sum(imps.imps(own - other) for other in scores) for own in scores]
    assert imps.cross_imps(scores) == [Fraction(each, len(scores) - 1) for each in sums]


def won(scores, scoring):
    [board] = score_event(evening(traveller(scores), scoring=scoring), RULES).boards
    return [(line.ns_points, line.ew_points) for line in board.results]


def test_butler_leaves_the_extremes_out_of_its_datum():
    assert imps.datum([1430, 620, 650, 170, -100], 1) == 480
    assert won([1430, 620, 650, 170, -100], "butler") == [(n, -n) for n in (14, 4, 5, -7, -11)]
    assert won([420, 170], "butler") == [(3, -3), (-4, 4)]


def test_artificial_scores_by_imps():
    assert won([420, 420, "A+/A-", "50/60"], "cross-imps")[2:] == [(3, -3), (0, 3)]


def test_imp_pairs_are_ranked_by_their_imps_a_board():
    results = [*traveller([420, 170]), result(2, 1, 4, 420), result(2, 5, 2, 170)]
    event = evening(results, scoring="cross-imps", winners="1")
    ranking = [(each.entry, each.rank, each.points) for each in score_event(event, RULES).ranking]
    assert ranking[:1] == [("1", 1, 12)]
    assert ranking[-2:] == [("3", 4, -6), ("5", 4, -6)]


def two_rooms(**details):
    rounds = [((1, 2), (3, 4)), ((1, 3), (2, 4)), ((1, 4), (2, 3))]
    results = [
        result(board, ns + more, ew + more, score + 10 * more)
        for more in (0, 20)
        for board, tables in enumerate(rounds, 1)
        for (ns, ew), score in zip(tables, (420, 200), strict=True)
    ]
    return evening(results, **details)


def test_pairs_that_never_meet_are_named_and_can_be_scored_apart():
    [warning] = check(two_rooms(), RULES)
    assert "numbers 1-4 never meet numbers 21-24" in render(warning.text, str)
    assert check(two_rooms(sections="together"), RULES) == []
    ranking = score_event(two_rooms(sections="apart"), RULES).ranking
    assert [(each.entry, each.percent) for each in ranking if each.rank == 1] == [
        ("1", 100),
        ("21", 100),
    ]


def test_a_scorecard_shows_each_board_from_the_pairs_own_side():
    results = [
        result(1, 1, 2, 450, contract="4S", declarer="N", tricks=11),
        result(1, 3, 4, 420),
        result(2, 2, 3, "60/40"),
        result(2, 1, 4, 100),
    ]
    card = scorecards(evening(results), RULES)[2]
    assert [[render(cell, "p{}".format) for cell in row] for row in (card.header, *card.rows)] == [
        ["Board", "Seat", "Opponents", "Contract", "Score", "Points", "%"],
        ["1", "E-W", "p1", "4S N +1", "-450", "0", "0"],
        ["2", "N-S", "p3", "", "60 %", "1.2", "60"],
    ]


def test_the_sheets_of_a_large_mitchell_grow_as_its_results():
    def cells(tables):
        shown = sheets(evening(mitchell(tables, 5, 1000), movement="mitchell"), RULES)
        return sum(len(row) for sheet in shown for row in sheet.rows)

    assert cells(141) <= 4 * cells(37)
