from dataclasses import replace
from fractions import Fraction

import pytest

from projections.core.words import render
from projections.matchpoints import check, l_rule, places, score_event, sheets
from tests.projections.matchpoints.evenings import RULES, evening, mitchell, result, traveller

PRINTED = {"1": {"place": "1"}, "2": {"place": "3"}, "3": {"place": "3"}, "4": {"place": "1"}}
"""The places that `traveller([450, 420])` gives."""


def placed(event):
    return {each.row.fields["entry"]: (each.group, each.place) for each in places(event, RULES)}


def findings(event):
    return [(each.cause, each.error, render(each.text, str)) for each in check(event, RULES)]


def shown(table):
    return [" ".join(render(cell, str) for cell in row).strip() for row in table.rows]


def test_a_bye_is_no_result_and_equal_percentages_share_a_place():
    results = [*traveller([450, 420, 400]), *traveller([450, 420], board=2)]
    ranking = score_event(evening(results), RULES).ranking
    assert [(each.entry, each.rank, each.percent) for each in ranking] == [
        ("6", 1, 100),
        ("1", 2, Fraction("93.75")),
        ("4", 3, Fraction("68.75")),
        ("3", 4, Fraction("31.25")),
        ("2", 5, Fraction("6.25")),
        ("5", 6, 0),
    ]
    assert [each.rank for each in score_event(evening(traveller([50, 50])), RULES).ranking] == [
        1
    ] * 4


def test_a_penalty_adds_to_the_points():
    event = evening(traveller([450, 420]), {"1": {"adjustment": "-0.5"}})
    first, second, *_ = score_event(event, RULES).ranking
    assert (first.entry, second.entry, second.points, second.percent) == ("4", "1", 1.5, 75)


def test_an_individual_credits_each_player_with_the_points_of_their_side():
    seats = ("north", "south", "east", "west")
    results = [
        {"board": "1", "score": score, **dict(zip(seats, players, strict=True))}
        for score, players in (("450", "1234"), ("420", "5678"))
    ]
    ranking = score_event(evening(results, form="individual"), RULES).ranking
    assert [each.entry for each in ranking if each.points == 2] == ["1", "2", "7", "8"]


@pytest.mark.parametrize(
    ("details", "groups"),
    [
        ({"movement": "mitchell"}, {"NS", "EW"}),
        ({}, {"NS", "EW"}),
        ({"movement": "other", "winners": "2"}, {"NS", "EW"}),
        ({"movement": "mitchell", "winners": "1"}, {""}),
        ({"movement": "barometer"}, {""}),
    ],
)
def test_a_mitchell_has_two_rankings_unless_it_says_one_winner(details, groups):
    assert {group for group, _ in placed(evening(mitchell(5, 5), **details)).values()} == groups


def test_an_arrow_switch_makes_one_ranking_and_one_table_sitting_wrong_does_not():
    def switched(which):
        results = [
            {**each, "ns": each["ew"], "ew": each["ns"]} if which(each) else each
            for each in mitchell(5, 5)
        ]
        event = evening(results, movement="mitchell")
        assert findings(event) == []
        return {group for group, _ in placed(event).values()}

    assert switched(lambda each: each["round"] == "5") == {""}
    assert switched(lambda each: each["round"] == each["board"] == "5") == {"NS", "EW"}


@pytest.mark.parametrize(
    ("revised", "details", "place"),
    [
        ((), {}, 1),
        (("entry",), {}, 1),
        (("result",), {}, 3),
        ((), {"ranking": "recomputed"}, 3),
        (("result",), {"ranking": "published"}, 1),
        (("result",), {"scoring": "imps"}, 1),
    ],
)
def test_the_published_ranking_decides_until_a_board_is_corrected(revised, details, place):
    event = evening(traveller([400, 420]), PRINTED, revised, **details)
    assert placed(event)["1"] == ("", place)
    assert "ranking" in {cause for cause, _, _ in findings(event)}


def test_a_recomputed_place_says_how_it_was_reached():
    basis = places(evening(traveller([400, 420]), PRINTED, ["result"]), RULES)[0].basis
    assert render(basis.text, str) == (
        "0 of 2 matchpoints is 0.00 %: place 3"
        " (recomputed from the boards; the published place was 1)"
    )


def test_a_published_ranking_is_counted_again_when_it_is_split_or_joined():
    split = placed(evening(traveller([450, 420]), PRINTED, winners="2"))
    assert split == {"1": ("NS", 1), "2": ("EW", 2), "3": ("NS", 2), "4": ("EW", 1)}
    lists = {
        "1": {"place": "1", "group": "NS", "percent": "52"},
        "2": {"place": "1", "group": "EW", "percent": "61"},
    }
    assert placed(evening([], lists, winners="1")) == {"1": ("", 2), "2": ("", 1)}


def test_a_sound_event_has_no_findings_even_where_its_program_broke_a_tie():
    assert findings(evening(traveller([450, 420]), PRINTED | {"4": {"place": "2"}})) == []


@pytest.mark.parametrize(
    ("event", "error", "words"),
    [
        (evening([*traveller([50, 100]), result(1, 1, 6, 50)]), True, "names number 1 twice"),
        (evening([result(1, 1, 1, 50), result(1, 3, 4, 50)]), True, "names number 1 twice"),
        (evening([*traveller([50, 100]), result(1, 5, 6, None)]), True, "a result needs"),
        (evening(traveller([50, -30]), revised=["result"]), False, "no bridge deal gives 30"),
        (evening([*traveller([50, 100]), *traveller([50], 2)]), False, "board 2 has one result"),
        (evening(traveller([50, 100]), {"9": {}}), False, "number 9 has no result"),
        (evening(traveller([50, 90, 100], fouled=[0])), False, "fewer than 4 results are fouled"),
        (evening([result(1, 1, 2, 50, adjusted=955)]), False, "50/50 counts in place of 50"),
        (evening([], PRINTED | {"2": {"place": "2"}}), False, "place 2 comes where 3 is due"),
        (evening(traveller([50, 100]), scoring="imps"), False, "give each entry its place"),
        (evening(mitchell(3, 3)), False, "winners=1 gives one ranking"),
    ],
)  # fmt: skip
def test_what_is_wrong_is_named(event, error, words):
    assert [grave for _, grave, text in findings(event) if words in text] == [error]
    assert sheets(event, RULES)


def test_a_voided_entry_is_not_ranked_and_its_results_still_count_for_the_others():
    event = evening(traveller([450, 420]))
    event = replace(event, rows=event.rows[1:])
    assert placed(event) == {"2": ("", 2), "3": ("", 2), "4": ("", 1)}
    assert "not among the entries" in findings(event)[0][2]


def test_the_l_rule_goes_one_left_and_two_up_and_skips_with_even_tables():
    assert [l_rule(3, n, 5, 5) for n in range(1, 6)] == [(3, 3), (2, 1), (1, 4), (5, 2), (4, 5)]
    assert [l_rule(1, n, 6, 5) for n in range(1, 6)] == [(1, 1), (6, 5), (5, 3), (4, 6), (3, 4)]


@pytest.mark.parametrize(("tables", "rounds"), [(5, 5), (7, 6), (6, 5), (8, 7), (8, 8), (12, 9)])
@pytest.mark.parametrize("with_rounds", [True, False])
def test_a_pair_number_that_breaks_a_declared_mitchell_is_pointed_out(tables, rounds, with_rounds):
    results = [
        {key: value for key, value in each.items() if with_rounds or key != "round"}
        for each in mitchell(tables, rounds)
    ]
    assert findings(evening(results, movement="mitchell")) == []
    results[0] = {**results[0], "ew": "23"}
    strays = [
        each for each in findings(evening(results, movement="mitchell")) if each[0] == "movement"
    ]
    assert strays == [
        ("movement", False, "board 1: 1 against 23 breaks the Mitchell; check the pair numbers")
    ]
    assert "movement" not in {each[0] for each in findings(evening(results, movement="howell"))}


def test_the_recap_of_a_mitchell_is_a_grid_with_round_one_on_its_diagonal():
    recap = sheets(evening(mitchell(3, 2), movement="mitchell"), RULES)[2]
    assert shown(recap) == [
        "21 2 0 0 × 0 4 4 1 100.00",
        "22 4 × 2 2 4 4 0 3 0.00",
        "23 6 0 × 2 2 4 2 2 50.00",
        "Total  0 2 4",
        "Place  3 2 1",
        "%  0.00 50.00 100.00",
    ]
    assert render(recap.notes[-1], str).endswith("add up to 6 and East-West to 6: control 6 each.")


def test_a_traveller_shows_how_far_artificial_scores_move_its_control():
    ranking, _, board = sheets(evening(traveller([450, "60/60"]), PRINTED), RULES)
    assert [render(head, str) for head in ranking.header][-2:] == ["%", "Published place"]
    assert shown(board) == ["r5 1 2 450 1 1", "r6 3 4 60/60 1.2 1.2"]
    assert render(board.notes[0], str) == (
        "North-South add up to 2.2: control 2, and +0.2 by artificial scores."
    )
