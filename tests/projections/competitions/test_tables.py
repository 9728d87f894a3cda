"""Tables, brackets and series against cases worked by hand."""

from fractions import Fraction

import pytest

from projections.competitions import series
from projections.competitions.bracket import bracket, is_knockout, progress
from projections.competitions.scheme import FIELDS, Scheme
from projections.competitions.stages import knockout_order
from projections.competitions.table import still_to_meet, table
from projections.competitions.tie_breaks import total
from projections.core.history import Game

NAMES = "-ABCDEFGH"  # "-" is nobody


def games(*rounds):
    """Read rounds such as "AB 2-1, CD 0-1 forfeit, E- 1-0 bye"."""
    found = []
    for number, text in enumerate(rounds, 1):
        for pair, score, *status in map(str.split, text.split(",")):
            sides = (*map(NAMES.index, pair), *score.replace("½", "0.5").split("-"))
            found.append(Game(len(found), "", "", number, *sides, " ".join(status), (), "", 0))
    return found


def scheme(**fields):
    return Scheme.of({name: FIELDS.get(name, str)(value) for name, value in fields.items()})


def order(places):
    return " ".join(f"{place.rank}{NAMES[place.record.player]}" for place in places)


def figures(places, name=None):
    return {
        NAMES[p.record.player]: total(p.tie_breaks[name]) if name else p.record.points
        for p in places
    }


# A, B and C have 6 points and beat each other in a ring. For and against: A 5-3, B 6-2, C 8-8.
RING = games("AB 1-0, CD 5-4", "BC 2-0, AD 2-0", "CA 3-2, BD 4-1")


@pytest.mark.parametrize(
    ("tiebreaks", "expected"),
    [
        ("none", "1A 1B 1C 4D"),
        ("wins", "1A 1B 1C 4D"),
        ("head-to-head", "1A 1B 1C 4D"),
        ("scored", "1C 2B 3A 4D"),
        ("difference", "1B 2A 3C 4D"),
        ("head-to-head, difference", "1B 2A 3C 4D"),
    ],
)
def test_ties_are_broken_as_the_officer_orders(tiebreaks, expected):
    assert order(table(RING, scheme(points="3-1-0", tiebreaks=tiebreaks))) == expected


def test_head_to_head_is_between_those_whom_earlier_tie_breaks_left_level():
    ring = games("AB 1-0, CD 3-0", "BC 2-0, AD 2-0", "CA 1-0, BD 3-0")  # A +2, B +4, C +2
    found = table(ring, scheme(points="3-1-0", tiebreaks="difference, head-to-head"))
    assert order(found) == "1B 2C 3A 4D"
    assert ["head_to_head" in place.tie_breaks for place in found] == [False, True, True, False]


def test_head_to_head_waits_until_all_who_are_level_have_met():
    played = games("AB 1-0, CD 1-0", "BD 1-0")
    assert order(table(played, scheme(tiebreaks="head-to-head"))) == "1A 1B 1C 4D"


def test_head_to_head_is_applied_again_to_those_whom_it_leaves_level():
    among = "AB 1-0, AC 1-0, DA 1-0, BC 1-0, BD 1-0, CD 1-0"  # A 2, B 2, C 1, D 1
    found = table(games(among, "CE 1-0, DE 1-0"), scheme(tiebreaks="head-to-head"))
    assert order(found) == "1A 2B 3C 4D 5E"


def test_buchholz_and_sonneborn_berger():
    played = games("AD 1-0, BE ½-½, CF 1-0", "AC ½-½, BD 1-0, EF 1-0", "AB 1-0, CE ½-½, DF 1-0")
    found = table(played, scheme(tiebreaks="buchholz, buchholz cut, Sonneborn-Berger"))
    assert order(found) == "1A 2C 3E 4B 5D 6F"
    for name, expected in {
        None: [2.5, 2, 2, 1.5, 1, 0],
        "buchholz": [4.5, 4.5, 3.5, 5.5, 4, 5],
        "buchholz_cut": [3.5, 4.5, 3.5, 4.5, 4, 4],
        "sonneborn_berger": [3.5, 2.25, 1.75, 2, 0, 0],
    }.items():
        assert list(figures(found, name).values()) == expected


def test_unplayed_rounds_count_in_a_swiss_as_against_an_equal():
    # D leaves after one round, so counts as 0 + ½ + ½ for B. Points: A 3, B 2, C 1, D 0.
    played = games("AC 1-0, BD 1-0", "AB 1-0, C- 1-0 bye", "BC 1-0 forfeit, A- 1-0 bye")
    found = table(played, scheme(kind="swiss", tiebreaks="buchholz, buchholz_cut"))
    assert figures(found, "buchholz") == {"A": 1 + 2 + 3, "B": 1 + 3 + 2, "C": 3 + 1 + 1, "D": 2}
    assert figures(found, "buchholz_cut") == {"A": 5, "B": 5, "C": 4, "D": 2}
    league = table(played, scheme(tiebreaks="buchholz"))
    assert figures(league, "buchholz") == {"A": 3, "B": 4, "C": 5, "D": 2}


@pytest.mark.parametrize(
    ("game", "fields", "points", "played"),
    [
        ("AB 2-0 concession", {}, {"A": 3, "B": 1}, 1),
        ("AB 2-0 concession", {"concession": "-1", "forfeit": "-5"}, {"A": 3, "B": -1}, 1),
        ("AB 0-2 forfeit", {"concession": "-1", "forfeit": "0"}, {"A": 0, "B": 3}, 1),
        ("AB 0-0 forfeit", {"forfeit": "0"}, {"A": 0, "B": 0}, 1),
        ("AB 0-0", {"forfeit": "0"}, {"A": 2, "B": 2}, 1),
        ("AB 1-0 unrated", {}, {"A": 3, "B": 1}, 1),
        ("A- 1-0 bye", {}, {"A": 3}, 0),
        ("A- ½-0 bye", {}, {"A": 2}, 0),
        ("A- - bye", {}, {"A": 0}, 0),
        ("A- - bye", {"bye": "1,5"}, {"A": 1.5}, 0),
    ],
)
def test_games_that_were_not_played_out(game, fields, points, played):
    found = table(games(game), scheme(points="3-2-1", **fields))
    assert (figures(found), len(found[0].record.games)) == (points, played)


def test_undecided_games_are_left_out_and_still_to_play():
    played, groups = games("AB - unfinished, AC 1-0 set aside"), dict.fromkeys((1, 2, 3), "")
    assert table(played, scheme()) == []
    assert len(still_to_meet(played, scheme(), groups)) == 3


def test_each_group_has_its_own_ranks_and_meetings():
    groups = {1: "North", 2: "North", 3: "South", 4: "South", 5: "South"}
    played, twice = games("AB 0-1, CD 1-0", "BA 1-0, AC 1-0"), scheme(meetings="2")
    assert order(table(played, twice, groups)) == "1B 2A 1C 2D 2E"
    left = [("South", 3, 4, 1), ("South", 3, 5, 2), ("South", 4, 5, 2)]
    assert still_to_meet(played, twice, groups) == left


def test_a_penalty_moves_a_rank_and_no_opponents_tie_break():
    found = table(games("AB 1-0"), scheme(tiebreaks="buchholz"), bonuses={1: Fraction(-2)})
    assert (order(found), figures(found, "buchholz")["B"]) == ("1B 2A", 1)


@pytest.mark.parametrize(
    ("field", "typed", "stored"),
    [
        ("points", "1 – ½ – 0", "1-0.5-0"),
        ("points", "3/1/-1", "3-1--1"),
        ("points", "2-1,5-0", "2-1.5-0"),
        ("tiebreaks", "Head to head; WINS", "head_to_head, wins"),
    ],
)
def test_fields_are_read_as_people_type_them(field, typed, stored):
    assert FIELDS[field](typed) == FIELDS[field](stored) == stored


@pytest.mark.parametrize(
    ("field", "typed"),
    [("points", "3-0"), ("points", "0-1-3"), ("points", "a-b-c"), ("tiebreaks", "luck")],
)
def test_other_values_are_refused(field, typed):
    with pytest.raises(ValueError, match="must"):
        FIELDS[field](typed)


def test_stages_are_known_in_four_languages():
    stages = [
        ["Round of 32", "16e de finale", "Seizièmes de finale"],
        ["Last 16", "Huitième de finale", "1/8 de finale", "Osmifinále", "Åttedelsfinale"],
        ["Quarter-final", "Quarts de finale", "1/4 finale", "Čtvrtfinále", "Kvartfinale"],
        ["Semi-finals", "Demi-finale", "Semifinále", "Semifinale", "1/2 finale"],
        ["Third place", "Petite finale", "O 3. místo", "Bronsefinale"],
        ["Final", "FINALE", "Finále"],
    ]
    found = [{knockout_order(name) for name in names} for names in stages]
    assert found == [{-32}, {-16}, {-8}, {-4}, {-3}, {-2}]
    assert {knockout_order(name) for name in ("3", "8e", "Round 16", "Poule A", "")} == {None}


@pytest.mark.parametrize(
    ("stage", "fields", "any_named", "expected"),
    [
        ("Final", {}, True, True),
        ("Retour", {}, True, False),
        ("barrage", {"stages": "Barrage, Final"}, True, True),
        ("Barrage", {"kind": "cup"}, True, True),
        ("Poule A", {"kind": "cup"}, True, False),
        ("", {"kind": "cup"}, True, False),
        ("", {"kind": "cup"}, False, True),
    ],
)
def test_which_games_are_for_the_bracket(stage, fields, any_named, expected):
    assert is_knockout(stage, scheme(**fields), any_named=any_named) == expected


def ties(found):
    return [(t.depth, NAMES[t.player1] + NAMES[t.player2], NAMES[t.winner]) for t in found]


def test_a_bracket_adds_up_legs_and_sends_on_whoever_plays_on():
    stages = ["Final", "Semi-final", "semi final", "Semi-final", "Third place"]
    played = games("BD 0-1", "AB 1-0", "BA 3-1", "CD 1-1", "AC 0-2")
    found = bracket(list(zip(stages, played, strict=True)), scheme(kind="cup"))
    assert ties(found) == [(1, "AB", "B"), (1, "CD", "D"), (2, "AC", "C"), (3, "BD", "D")]
    assert (found[0].score1, found[0].score2) == (2, 3)
    assert order(table(played, scheme(), reached=progress(found))) == "1D 2B 3C 4A"


def test_a_cup_with_neither_stages_nor_rounds_goes_by_who_has_played():
    played = games("AB 1-1, AB 1-0, CD 0-1, E- 1-0 bye, AD 1-0, AE 2-2")
    found = bracket([("", game._replace(round=0)) for game in played], scheme(kind="cup"))
    first = [(1, "AB", "A"), (1, "CD", "D"), (1, "E-", "E")]
    assert ties(found) == [*first, (2, "AD", "A"), (3, "AE", "-")]


EVENINGS = ["AB 1-0, AC 1-0, BC ½-½", "AB 0-1", "AB ½-½, AC 0-1, BC 0-1"]


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({}, [(1, "A", 2.5), (1, "C", 2.5), (3, "B", 2)]),
        ({"best": "1"}, [(1, "A", 2), (1, "C", 2), (3, "B", 1)]),
        ({"best": "2", "score": "percent"}, [(1, "A", 125), (1, "B", 125), (1, "C", 125)]),
        ({"places": "10-5"}, [(1, "A", 17.5), (2, "B", 15), (3, "C", 12.5)]),
        ({"places": "10-5", "best": "2"}, [(1, "A", 15), (2, "B", 12.5), (2, "C", 12.5)]),
    ],
)
def test_a_series_adds_up_the_best_evenings(fields, expected):
    rules = scheme(kind="series", **fields)
    finished = [
        finish
        for event, evening in enumerate(EVENINGS)
        for finish in series.finishes(event, table(games(evening), rules), rules)
    ]
    found = [(one.rank, NAMES[one.player], one.points) for one in series.totals(finished, rules)]
    assert sorted(found) == expected


@pytest.mark.parametrize(
    ("order", "names"),
    [
        (-16, "Last 16 (2nd leg); 8e de finale 7; 1/8 finale retour; Round of 16 - 3"),
        (-8, "Quart de finale 3; QF2; 1/4 de finale n°2; Čtvrtfinále – odveta; Kvartfinale 4"),
        (-4, "Semi-final 1, first leg; Demi-finale aller; 2e demi-finale; Semifinále, 1. zápas"),
        (-4, "Semifinale 2. kamp; Semifinale returkamp; Play-off semi-final B; 1/2 finale 1"),
        (-3, "Match pour la 3e place; Third place match; Kamp om 3. plass"),
        (-2, "Final replay; Finale, match retour; Final game 2"),
        (None, "Final 4; Final round; Poule finale; Journée 2 retour; 2; Barrage 1"),
    ],
)
def test_the_number_of_a_tie_or_a_leg_leaves_its_stage_the_same(order, names):
    assert {name for name in names.split("; ") if knockout_order(name) != order} == set()


def test_a_leagues_play_offs_are_not_in_its_table():
    play_offs = ["Barrage", "Baráž 2", "Sluttspill", "League play-off", "Consolation final"]
    others = ["Final round", "Journée finale", "Poule finale", "Play-off group A", "Matchs retour"]
    others += ["Round 3 (final)", "Final night", "Final A", "Quarter 2"]
    found = [name for name in play_offs + others if is_knockout(name, scheme(), any_named=True)]
    assert found == play_offs


@pytest.mark.parametrize(
    ("stages", "names"),
    [
        ("Semi 1 leg 1; Semi 2; Semi 1 leg 2; Final", ["Semi", "Final"]),
        ("Barrage 1 aller; Barrage 2; Barrage 1 retour; Finale", ["Barrage", "Finale"]),
        ("Barrage 1 aller; Barrage 1; Barrage 1 retour; Barrage 2", ["Barrage 1", "Barrage 2"]),
        ("Play-off; Play-off; Play-off; Play-off", ["Play-off", "Play-off"]),
    ],
)
def test_ties_and_legs_make_one_stage_until_somebody_plays_on(stages, names):
    played = [game._replace(round=0) for game in games("AB 3-0, CD 1-0, BA 1-0, CA 1-0")]
    found = bracket(list(zip(stages.split("; "), played, strict=True)), scheme(kind="cup"))
    assert ties(found) == [(1, "AB", "A"), (1, "CD", "C"), (2, "CA", "C")]
    assert [tie.stage for tie in found[1:]] == names


@pytest.mark.parametrize("stages", [["", "", ""], ["Aller", "Retour", "Aller"]])
def test_two_legs_in_two_rounds_are_one_tie(stages):
    played = games("AB 3-0", "BA 1-0", "AC 0-1")
    found = bracket(list(zip(stages, played, strict=True)), scheme(kind="cup"))
    assert ties(found) == [(1, "AB", "A"), (2, "AC", "C")]
