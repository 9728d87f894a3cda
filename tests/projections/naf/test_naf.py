from decimal import Decimal as D

import pytest

from ledger import Refused
from tests.projections.playing import import_rows, working

GAME = "date,event,player1,roster1,player2,roster2,result"


def ratings(ledger, **options):
    return {(row.name, row.columns["roster"]): row.rating for row in ledger.ranking(**options)}


@pytest.fixture
def league(local):
    games = (
        "2024-01-06,Winter,Zoé,Orcs,Loïc,Dwarves,2-0",  # two coaches: K = round(2√2) = 3
        "2024-02-03,Thaw,Zoé,Skaven,Loïc,Nains,0-1",
        "2024-03-02,Spring,Anne,Orques,Loïc,Norse,1-1",
    )
    import_rows(local, "naf", GAME, *games)
    return local


def test_a_coach_has_a_rating_for_each_roster(league):
    assert ratings(league) == {
        ("Zoé", "Orcs"): D("151.50"),
        ("Loïc", "Dwarves"): D("150.02"),
        ("Anne", "Orques"): 150,
        ("Loïc", "Norse"): 150,
        ("Zoé", "Skaven"): D("148.48"),
    }
    assert [(row.rank, row.name) for row in league.ranking(roster="orc")] == [
        (1, "Zoé"),
        (2, "Anne"),
    ]
    assert league.explain("Zoé", roster="Orc").rating == D("151.50")
    assert [point.rating for point in league.history("Loïc", roster="Dwarf")] == [
        D("148.5"),
        D("150.02"),
    ]
    assert league.health().periods[-1].listed == 5
    assert league.verify().games == 3


def test_a_write_names_the_rosters_that_moved(league):
    league.publish("Spring list")
    changes = league.correct("g1", {"result": "0-2"}, reason="upside down").changes
    moved = {(one.name, one.columns["roster"]): one.change for one in changes}
    assert moved == {
        ("Zoé", "Orcs"): -3,
        ("Loïc", "Dwarves"): D("2.96"),
        ("Zoé", "Skaven"): D("0.04"),
    }
    revised = {
        (row.name, row.columns["roster"]): row.revised_rating
        for row in league.published("Spring list")
    }
    assert revised == ratings(league)
    assert league.explain("Zoé", roster="Orcs", since="Spring list").since.revised == -3


@pytest.mark.parametrize(
    ("header", "cells", "rating"),
    [
        ("entrants", "25", "155"),
        ("entrants", "200", "155.5"),
        ("major", "yes", "157.5"),
        ("team_rating1,team_rating2", "100,170", "152.73"),  # the odds are ten to one
        ("team_rating1,team_rating2", "110,", "151.5"),
        ("team_rating1,team_rating2", "110,32767", "153"),
        ("variant", "Sevens", None),
        ("importance", "online", None),
    ],
)
def test_what_sets_a_games_weight(local, header, cells, rating):
    import_rows(local, "naf", f"{GAME},{header}", f"2024-01-06,Winter,Zoé,Orc,Loïc,Orc,2-0,{cells}")
    assert local.explain("Zoé").rating == (rating and D(rating))


def test_a_game_without_rosters_says_why_it_is_not_rated(league):
    league.record("Zoé", "Loïc", "1-0", {"date": "2024-04-01"})
    assert working(league, "Zoé") == ["not rated: against Loïc, a roster is not known"]
    assert league.verify().games == 4


def test_an_unknown_roster_makes_no_rating_until_it_is_added(league):
    game = "Zoé", "Loïc", "1-0", {"date": "2024-04-01", "roster1": "Moles", "roster2": "Orc"}
    with pytest.raises(Refused, match=r"roster\.Moles=yes"):
        league.record(*game)
    league.set_rules({"roster.moles": "yes"}, reason="house roster")
    league.record(*game)
    assert ratings(league)["Zoé", "Moles"] == D("151.5")


def test_a_seed_is_for_one_roster(league):
    with pytest.raises(Refused, match="give the seed its roster"):
        league.seed("Zoé", 170)
    seeds = "Zoé,Orques,2024-05-01,170", "Zoé,Ogres,2024-05-01,120"
    import_rows(league, "naf", "name,roster,date,rating", *seeds)
    own = {roster: one for (name, roster), one in ratings(league).items() if name == "Zoé"}
    assert own == {"Orcs": 170, "Skaven": D("148.48"), "Ogres": 120}


def test_a_days_loose_games_are_one_event_however_they_were_recorded(local):
    for one, two in (("Zoé", "Loïc"), ("Anne", "Paul")):
        fields = {"date": "2024-04-01", "roster1": "Orc", "roster2": "Orc"}
        local.record(one, two, "1-0", fields, system="naf", new=True)
    assert set(ratings(local).values()) == {152, 148}  # four coaches: K = 4
