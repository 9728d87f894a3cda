"""Grants, opening balances, titles and seasons."""

import pytest

from projections.core.system import Honour, RuleViolation
from tests.projections.masterpoints.federation import NBF, Federation, ranked


def title(federation, name="1"):
    return NBF.columns(federation.accounts[name])["title"]


def outlook(federation):
    lines = NBF.outlook(federation.accounts["1"], federation.timeline.rules(""))
    return [federation.words(line.text) for line in lines]


@pytest.mark.parametrize(
    ("club", "national", "expected"),
    [
        ("299.9999", 0, None),
        (300, 0, "Kløvermester"),
        (300_000, 149, "Sparmester m/stjerne"),  # the ladder stops at Grandmester
        (35_000, 150, "Grandmester"),
        (300_000, 399, "Grandmester"),
        (210_000, 400, "Superstormester"),
    ],
)
def test_titles_are_a_ladder(club, national, expected):
    federation = Federation().grant("1", club, "club").grant("1", national, opening="yes").rate()
    assert title(federation) == expected


def test_a_title_keeps_its_date_and_event_and_an_opening_balance_owes_no_pin():
    federation = Federation().grant("1", "14.95", opening="yes").add(ranked(4), boards=24).rate()
    assert NBF.honours(federation.accounts["1"]) == [
        Honour("Kløvermester", "", 0, owed=False),
        Honour("Rutermester", "2016-10-03", federation.events[0].id),
    ]
    assert federation.explain("1").endswith("§5 New title: Rutermester")
    assert outlook(federation) == ["Rutermester m/stjerne needs 30 master points: 14.97 more."]


def test_an_opening_balance_replaces_only_its_kind_and_only_what_came_before():
    federation = Federation().grant("1", 400, "club", "2016-01-01").grant("1", 5, "district")
    federation.grant("1", 100, "club", "2016-10-03", opening="yes").add(ranked(4), boards=24).rate()
    assert (federation.points("1"), title(federation)) == ("108 5 0", None)
    assert "100 club points, in place of 400 club points" in federation.explain("1")


def test_a_season_counts_events_and_grants_and_no_opening_balance():
    federation = Federation().add(ranked(4), "2015-10-01", boards=24).add(ranked(5), boards=24)
    federation.grant("1", 20, date="2016-08-01", opening="yes").grant("1", 1, date="2016-09-01")
    account = federation.rate().accounts["1"]
    season = NBF.earned(account, federation.steps[1][1:])
    assert (season.rating, season.games) == (1_100_000, 1)
    assert list(NBF.columns(season).values()) == [10, 0, 1, "Rutermester"]


def test_the_outlook_names_the_national_points_that_are_lacking():
    federation = Federation().grant("1", 5000, "district").grant("1", "100,5").rate()
    assert outlook(federation) == ["Grandmester needs 150 national points (FP): 49.5 more."]
    assert outlook(Federation().grant("1", 2500).rate()) == [
        "Superstormester is the highest title."
    ]


@pytest.mark.parametrize(
    ("kind", "fields", "message"),
    [
        ("grant", {"kind": "total", "points": "30"}, "only an opening balance"),
        ("a2", {}, "belongs to 5elo"),
        ("grant", {"points": "3"}, "one of club, district, national"),
        ("grant", {"kind": "club", "points": "-3"}, "from 0 to"),
        ("grant", {"kind": "club", "points": "0"}, "revert it"),
        ("grant", {"kind": "club", "point": "3"}, "Did you mean points"),
    ],
)
def test_directives_that_are_refused_name_the_way_out(kind, fields, message):
    with pytest.raises(RuleViolation, match=message):
        NBF.check_directive(kind, fields, None)


def test_a_grant_is_stored_in_one_spelling():
    fields = {"kind": "Krets", "points": "1,50", "opening": "nei"}
    assert NBF.check_directive("grant", fields, None) == {"kind": "district", "points": "1.5"}
