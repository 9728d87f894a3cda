from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from projections.matchpoints import ENTRY_FIELDS, RESULT_FIELDS, read_rules, score_event
from projections.matchpoints.scores import possible_scores
from tests.projections.matchpoints.evenings import RULES, evening, result, traveller


def column(results, side="ns", rules=RULES, board=0):
    scored = score_event(evening(results), rules).boards[board].results
    return [getattr(each, f"{side}_points") for each in scored]


def exact(text):
    return [Fraction(part) for part in text.split()]


@pytest.mark.parametrize(
    ("scores", "fouled", "points", "control"),
    [
        ([100, -400, -300, 110, -100], (), "6 0 2 8 4", 20),
        ([100, -300, -300, 100, -100, -100], (), "9 1 1 9 5 5", 30),
        ([120, 170, 170, 120, "50/50", 120], (), "2.6 8.6 8.6 2.6 5 2.6", 30),
        ([120, 140, 170, 170, -50, -50, -50, -100], (4, 5, 6, 7), "1 5 11 11 9 9 9 1", 56),
    ],
)
def test_the_examples_of_the_regulation(scores, fouled, points, control):
    [board] = score_event(evening(traveller(scores, fouled=fouled)), RULES).boards
    assert [each.ns_points for each in board.results] == exact(points)
    assert [board.top - each.ew_points for each in board.results] == exact(points)
    assert (board.top, board.control) == (2 * len(scores) - 2, control)


@pytest.mark.parametrize(
    ("field", "written", "stored"),
    [
        ("score", "+420", "420"),
        ("score", "−50", "-50"),
        ("score", "420,0", "420"),
        ("score", "Pass", "0"),
        ("score", "900", "900"),
        ("score", "940", "940"),
        ("score", "944", "40/40"),
        ("score", "955", "50/50"),
        ("score", "966", "60/60"),
        ("score", "965", "60/50"),
        ("score", "964", "60/40"),
        ("score", "+0/+0", "0"),
        ("score", "+420/-450", "+420/-450"),
        ("adjusted", "900", "A+/A+"),
        ("adjusted", "940", "40/A+"),
        ("adjusted", "A6040", "60/40"),
        ("adjusted", "60 % - 40 %", "60/40"),
        ("adjusted", "m+/M−", "A+/A-"),
        ("adjusted", "A=/ave+", "50/A+"),
        ("adjusted", "A+", "A+/A+"),
        ("adjusted", "None", "none"),
    ],
)
def test_a_score_has_one_stored_spelling(field, written, stored):
    assert RESULT_FIELDS[field](written) == stored


@pytest.mark.parametrize(
    ("field", "written"),
    [("score", "425"), ("score", "-955"), ("score", "8000"), ("score", ""), ("score", "4S="),
     ("adjusted", "420"), ("adjusted", "60/140"), ("adjusted", "60/"), ("adjusted", "1/2/3")],
)  # fmt: skip
def test_what_is_no_score_is_refused(field, written):
    with pytest.raises(ValueError, match="must be"):
        RESULT_FIELDS[field](written)


@given(st.text("0123456789AMNSEW+-=/%., ", max_size=8))
def test_every_check_refuses_or_gives_what_it_would_give_again(text):
    for check in (*RESULT_FIELDS.values(), *ENTRY_FIELDS.values()):
        try:
            stored = check(text)
        except ValueError:
            continue
        assert check(stored) == stored


def test_the_possible_scores_are_those_of_the_laws():
    assert {0, 50, 70, 420, 900, 940, 1430, 2220, 2980, 3160, 3500, 7600} <= possible_scores()
    assert not {10, 20, 30, 40, 60, 220, 2990, 7500} & possible_scores()


def test_an_adjustment_stands_over_the_score_until_it_is_withdrawn():
    rest = traveller([100, 110, 120])[1:]
    assert column([result(1, 1, 2, 600, adjusted="944"), *rest])[0] == Fraction("1.6")
    assert column([result(1, 1, 2, 600, adjusted="none"), *rest])[0] == 4


@pytest.mark.parametrize(
    ("first_board", "mark", "share"),
    [(420, "A+", "1"), (50, "A+", "0.6"), (420, "60", "0.6"),
     (50, "A-", "0"), (420, "A-", "0.4"), (50, "40", "0.4")],
)  # fmt: skip
def test_average_plus_and_minus_follow_the_pairs_real_results(first_board, mark, share):
    results = [
        *traveller([first_board, 100, 110]),
        *traveller([f"{mark}/50", 100, 110], board=2),
        *traveller(["50/50", 100, 110], board=3),
    ]
    assert column(results, board=1)[0] == 4 * Fraction(share)


def test_too_few_fouled_results_become_average_plus():
    results = traveller([120, 140, 170, -50, -100], fouled=(3, 4))
    assert column(results) == exact("2/3 4 22/3 4.8 4.8")
    assert column(results, "ew")[3:] == exact("4.8 4.8")
    assert column(results, rules=read_rules({"fouled_minimum": "2"}))[3:] == exact("6.5 1.5")


def test_a_short_board_is_scaled_up_unless_tops_are_left_unequal():
    results = [*traveller([100, 110, 120, 130]), *traveller([100, 110, "60/40"], board=2)]
    assert column(results, board=1) == exact("1 5 3.6")
    unequal = read_rules({"equalise_tops": "false"})
    assert column(results, rules=unequal, board=1) == exact("0.5 3.5 2.4")


def test_a_score_assigned_to_one_side_is_compared_in_both_directions():
    results = traveller(["+0/A+", 100, -100])
    assert column(results) == exact("2 4 0")
    assert column(results, "ew") == exact("2.4 0 4")


def test_a_split_score_ranks_each_side_on_its_own():
    results = traveller(["+420/-450", 430, 440])
    assert (column(results), column(results, "ew")) == ([0, 2, 4], [0, 4, 2])


SCORES = st.sampled_from([-620, -100, 0, 50, 420, 420, 450, "50/50", "A+/A-", "60/60", "+0/A+"])


@given(
    st.lists(st.lists(st.tuples(SCORES, st.booleans()), min_size=1, max_size=10), max_size=4),
    st.sampled_from(["true", "false"]),
)
def test_each_board_adds_up_to_its_control(travellers, equalise):
    results = [
        fields
        for board, lines in enumerate(travellers, 1)
        for fields in traveller(
            [score for score, _ in lines], board, [at for at, line in enumerate(lines) if line[1]]
        )
    ]
    scoring = score_event(evening(results), read_rules({"equalise_tops": equalise}))
    for board in scoring.boards:
        assert sum(each.ns_points for each in board.results) == board.control + board.ns_offset
        assert sum(each.ew_points for each in board.results) == board.control + board.ew_offset
        assert all(0 <= each.ns_points <= board.top for each in board.results)
        if not any(each.marks.ns_mark or each.marks.ew_mark for each in board.results):
            assert board.ns_offset == board.ew_offset == 0
    on_boards = sum(r.ns_points + r.ew_points for board in scoring.boards for r in board.results)
    assert sum(each.points for each in scoring.ranking) == on_boards
