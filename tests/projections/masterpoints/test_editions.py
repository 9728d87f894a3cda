"""The later editions, the club schemes, and who counts as a member."""

import pytest

from projections.core.timeline import RuleChange
from projections.masterpoints import awards
from tests.projections.masterpoints.federation import NBF, Federation, match, ranked, teams


def under(edition, **values):
    federation = Federation()
    federation.changes.append(RuleChange("", {"edition": edition}))
    return federation.set(values)


@pytest.mark.parametrize(
    ("rows", "details", "by_edition"),
    [
        (ranked(28), {"level": "national", "boards": 60}, ["0 0 5.8", "0 0 7.8", "0 0 7.8"]),
        (ranked(12), {"level": "national", "boards": 48}, ["0 0 0", "0 0 1.8", "0 0 1.8"]),
        (ranked(11), {"level": "national", "boards": 48}, ["0 0 0", "0 0 0", "0 0 0"]),
        (teams(16), {"table": "J", "division": 4}, ["0 0 4", "0 0 6", "0 0 6"]),
        (ranked(250), {"boards": 24}, ["500 0 0", "500 0 0", "480 0 0"]),
        (ranked(10), {"boards": 6, "course": "yes"}, ["0 0 0", "0 0 0", "7 0 0"]),
        (ranked(10), {"boards": 5, "course": "yes"}, ["0 0 0", "0 0 0", "0 0 0"]),
        (ranked(13), {"level": "district", "boards": 34}, ["26 2 0", "26 2 0", "0 7 0"]),
        (ranked(13), {"level": "district", "boards": 33}, ["26 2 0", "26 2 0", "26 2 0"]),
        (teams(3), {"table": "H-nordic"}, ["0 0 50", "0 0 50", "0 0 25"]),
    ],
)
def test_what_the_winner_earns_in_2015_2018_and_2022(rows, details, by_edition):
    found = [under(edition).add(rows, **details).rate().points("1") for edition in NBF.editions]
    assert found == by_edition


def test_from_2022_half_district_points_are_rounded_at_the_end():
    drawn = [match(1, other, vp_home=10, vp_away=10) for other in (2, 3)]
    details = {"table": "D3", "match_boards": 16, "finished": "no"}
    found = [under(e).add(teams(4) + drawn, **details).rate().points("1") for e in ("2018", "2022")]
    assert found == ["0 4 0", "0 3 0"]


def test_from_2022_the_highest_titles_need_more_national_points():
    def title(edition):
        federation = under(edition).grant("1", 999).grant("1", 20_000, "district").rate()
        return NBF.columns(federation.accounts["1"])["title"]

    assert [title("2018"), title("2022")] == ["Superstormester", "Stormester"]


@pytest.mark.parametrize(("edition", "points"), [("2015", [8, 5, 0, 0]), ("2018", [8, 5, 3, 4])])
def test_from_2018_a_handicap_evening_pays_the_better_of_two_places(edition, points):
    rows = ranked(4)
    for _, _, fields in rows:
        fields["scratch_place"], fields["place"] = fields["place"], 5 - fields["place"]
    federation = under(edition).add(rows, boards=24, handicap="yes").rate()
    assert [federation.points(name) for name in "1234"] == [f"{each} 0 0" for each in points]


@pytest.mark.parametrize(
    ("edition", "date", "named"),
    [
        ("2015", "2018-08-31", []),
        ("2015", "2018-09-01", ["2018"]),
        ("2015", "2022-10-01", ["2022"]),
        ("2018", "2022-09-30", []),
        ("2018", "2022-10-01", ["2022"]),
        ("2022", "2025-01-06", []),
    ],
)
def test_an_event_under_a_later_edition_gets_one_warning(edition, date, named):
    warnings = under(edition).add(ranked(4), date, boards=24).rate().warnings
    assert [warning.split()[3] for warning in warnings] == named


def test_a_pool_starts_on_2015_and_can_stay_there_in_peace():
    assert NBF.new_edition() == "2015"
    assert (
        Federation(replaced_on="none").add(ranked(4), "2025-01-06", boards=24).rate().warnings == []
    )
    assert ["Partial" in NBF.edition_parameter(e).meaning for e in NBF.editions] == [
        False,
        True,
        True,
    ]


def test_poenghosten_pays_e1_in_place_of_club_points_from_six_pairs():
    federation = Federation().add(ranked(20), boards=27, table="Poenghøsten").rate()
    assert [federation.points(name) for name in "123456"] == [
        f"0 {n} 0" for n in (20, 13, 9, 6, 4, 0)
    ]
    assert Federation().add(ranked(5), boards=27, table="poenghost").rate().points("1") == "10 0 0"


def test_a_second_poenghost_in_a_half_season_is_a_warning():
    federation = Federation()
    for date in ("2016-07-01", "2016-12-31", "2017-01-01"):
        federation.add(ranked(6), date, table="poenghost")
    [warning] = federation.rate().warnings
    assert ("(2016-07-01) was one" in warning, federation.points("1")) == (True, "0 18 0")


def test_an_evening_that_is_called_poenghosten_is_asked_about():
    [(error, text)] = Federation().add(ranked(6), name="Poenghøsten 2016", boards=24).findings()
    assert (error, "table=poenghost" in text) == (False, True)


@pytest.mark.parametrize(
    ("meant", "details", "points"),
    [
        ("none", {}, "24 0 0"),
        ("E2", {}, "24 2 0"),
        ("krets", {}, "24 2 0"),
        ("poenghost", {}, "0 12 0"),
        ("E2", {"level": "club"}, "24 0 0"),
    ],
)
def test_a_category_means_what_the_officer_says_unless_the_event_says_more(meant, details, points):
    federation = Federation().set({"category.3": meant})
    federation.add(ranked(12), boards=24, category=3, **details).rate()
    assert (federation.points("1"), federation.findings()) == (points, [])


@pytest.mark.parametrize(("members_only", "guest"), [("false", "8 0 0"), ("true", "0 0 0")])
def test_a_pool_can_pay_members_only(members_only, guest):
    rows = ranked(4)
    rows[0][2]["guests"] = "1"
    federation = Federation(members_only=members_only).add(rows, boards=24).rate()
    assert [federation.points(name) for name in ("1", "1b")] == [guest, "8 0 0"]


def test_an_opening_total_replaces_earlier_points_and_says_which():
    federation = (
        Federation().add(ranked(4), "2016-01-04", boards=24).grant("1", 2, date="2016-02-01")
    )
    federation.grant("1", "12.5", "total", "2016-07-01", opening="yes").add(
        ranked(4), boards=24
    ).rate()
    assert (str(federation.total("1")), federation.points("1")) == ("12.580000", "8 0 2")
    assert federation.warnings == [
        "the opening balance of 1 on 2016-07-01 replaces 8 club points won on 2016-01-04"
    ]
    assert "12.5 master points of unstated kind, in place of 8 club" in federation.explain("1")


def test_balances_by_kind_replace_a_total():
    federation = Federation().grant("1", "12.5", "total", opening="yes")
    federation.grant("1", 250, "club", "2016-07-01", opening="yes")
    federation.grant("1", 100, "district", "2016-07-01", opening="yes").rate()
    assert str(federation.total("1")) == "12.500000"


def test_explaining_every_player_pays_the_event_out_once(monkeypatch):
    federation, calls = Federation().add(ranked(30), boards=24).rate(), []
    original = awards.Payout.__init__
    monkeypatch.setattr(awards.Payout, "__init__", lambda *given: calls.append(original(*given)))
    assert all(map(federation.explain, federation.people))
    assert len(calls) == 1
