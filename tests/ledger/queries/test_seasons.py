"""A season's list, categories, who is active, proposals, and games for scripts."""

import datetime

import pytest

from ledger import Refused
from tests.support import EXAMPLES, listed, write

GAMES = """
    date,event,player1,player2,result,status
    2022-10-01,Old,Al,Di,1-0,
    2023-10-01,Autumn,Al,Bo,0-1,
    2024-02-01,Winter,Bo,Cy,1-1,
    2024-02-02,Winter,Al,Cy,2-0,forfeit
    2024-03-31,Spring,Cy,Al,3-0,concession
    """


@pytest.fixture
def league(local):
    local.import_files(write("games.csv", GAMES), system="tbn")
    return local


def test_a_season_has_each_players_change_and_results(league):
    league.seed("Al", 60, date="2024-03-01")
    league.set_pool({"season_start": "09-01"})
    season = league.season()
    assert (season.since, season.until) == ("2023-09-01", "2024-08-31")
    results = {row.name: (row.games, row.won, row.drawn, row.lost) for row in season.rows}
    assert results == {"Al": (2, 0, 0, 2), "Bo": (2, 1, 1, 0), "Cy": (2, 1, 1, 0)}
    assert [row.start for row in season.rows] == [41, 40, 40]
    assert {row.name: row.start + row.change for row in season.rows}.items() < listed(
        league
    ).items()
    al = season.rows[0]
    assert (al.name, al.change > 0, al.gained < 0) == ("Al", True, True)
    assert [row.name for row in season.rows if row.most_improved] == ["Cy"]
    earlier = league.season(until="2023-08-31").rows
    assert [(row.rank, row.name, row.change) for row in earlier] == [(1, "Al", 1), (2, "Di", -1)]


def test_a_bridge_season_counts_events_and_starts_from_nothing(local):
    local.import_files(EXAMPLES / "bridge/autumn.csv")
    rows = local.season(since="2000-01-01").rows
    assert {row.name: (row.start, row.change, row.games) for row in rows} == {
        row.name: (0, row.rating, row.games) for row in local.ranking()
    }


def comings_and_goings(written):
    return {one.name: one.listed for one in written.list_changes}


def test_lists_follow_the_setting_for_who_is_active(league):
    everybody = listed(league)
    assert comings_and_goings(league.set_pool({"active_months": 12})) == {"Di": False}
    assert set(listed(league)) == {"Al", "Bo", "Cy"}
    assert listed(league, everybody=True) == listed(league, active_since="2020-01-01") == everybody
    assert "Di" in listed(league, as_of="2023-09-30")
    assert "Di" not in listed(league, as_of="2023-10-01")
    league.publish("Spring")
    assert [(r.rank, r.revised_rank) for r in league.published("Spring")] == [
        (1, 1),
        (2, 2),
        (3, 3),
    ]
    assert comings_and_goings(league.set_pool({"active_months": "none"})) == {"Di": True}


def test_any_write_names_those_whom_it_makes_idle_or_active(league, shell):
    league.set_pool({"active_months": 12})
    later = league.record("Al", "Di", "1-0", {"date": "2026-01-10"})
    assert [(one.name, one.listed, one.cause) for one in later.list_changes] == [
        ("Di", True, "played on 2026-01-10"),
        ("Bo", False, "no game from 2025-01-11 on"),
        ("Cy", False, "no game from 2025-01-11 on"),
    ]
    assert set(listed(league)) == {"Al", "Di"}
    same_day = league.record("Al", "Bo", "1-0", {"date": "2026-01-10"}, dry_run=True)
    assert comings_and_goings(same_day) == {"Bo": True}
    said = shell(f"revert {later.id} --reason x").out
    assert "Off the list in tbn:\n  Di: no game from" in said
    assert "On the list again in tbn:\n  Bo: played on" in said


def test_a_newcomer_to_master_points_is_not_said_to_be_back(shell):
    assert "On the list again" not in shell("import", EXAMPLES / "bridge" / "evening.csv").out


def test_a_category_has_its_own_list_on_each_day(league):
    league.add_to_category("Junior", "Al", "Bo")
    league.add_to_category("junior", "Cy", from_date="2024-03-01", until="2024-12-31")
    league.remove_from_category("junior", "Al", from_date="2024-01-01", until="2024-06-30")
    assert [(one.name, one.start, one.end) for one in league.categories()] == [
        ("Al", None, "2023-12-31"),
        ("Al", "2024-07-01", None),
        ("Bo", None, None),
        ("Cy", "2024-03-01", "2024-12-31"),
    ]
    for day, names in (("2024-02-29", {"Bo"}), ("2024-03-01", {"Bo", "Cy"}), (None, {"Al", "Bo"})):
        rows = league.ranking(category="junior", as_of=day)
        assert ({row.name for row in rows}, rows[-1].rank) == (names, len(names))
    with pytest.raises(Refused, match="Did you mean Junior"):
        league.ranking(category="juniors")
    with pytest.raises(Refused, match="already"):
        league.add_to_category("junior", "Bo")


def test_events_and_titles_by_period_and_club(league):
    league.edit_player("Bo", club="Rats")

    def names(**options):
        return [event.name for event in league.events(**options)]

    assert names(since="2023-10-01", until="2024-02-01") == ["Autumn", "Winter"]
    assert names(club="rats", since="2024-01-01") == ["Winter"]
    league.import_files(
        EXAMPLES / "chess/players.csv", EXAMPLES / "chess/spring.csv", system="5elo"
    )
    titles = league.titles()
    assert league.titles(until=titles[0].date) == [t for t in titles if t.date == titles[0].date]
    league.edit_player(titles[0].id, club="Owls")
    assert {title.id for title in league.titles(club="Owls")} == {titles[0].id}


def test_a_proposal_shows_what_the_rule_would_give_and_stores_nothing(league):
    league.set_rules({"start": 45}, from_date="2024-01-01", reason="x")
    before, proposal = listed(league), {"start": 50, "big_win": 3}
    tried = league.ranking(proposal=proposal), league.explain("Cy", proposal=proposal)
    assert (listed(league), len(league.log())) == (before, 2)
    league.revert("d2", reason="x")
    league.set_rules(proposal, reason="x")
    assert (league.ranking(), league.explain("Cy")) == tried
    assert listed(league) != before


def test_a_game_has_its_players_ids_and_the_ratings_around_it(league):
    first, second, _, forfeit, _ = league.games()
    assert (first.ledger_id1, first.ledger_id2) == ("p1", "p2")
    assert (first.before1, first.after1, first.before2, first.after2) == (40, 41, 40, 39)
    assert (second.before1, forfeit.before1) == (41, None)
    assert league.show("Autumn").records == league.games(player="Bo")[:1] == [second]


def test_games_that_are_rated_as_a_block_have_no_ratings_of_their_own(local):
    for name in ("Al", "Bo"):
        local.add_player(name, rating=1500, system="5elo")
    for date, result in (("2024-01-01", "1-0"), ("2024-01-02", "1-0"), ("2024-01-02", "½-½")):
        local.record("Al", "Bo", result, {"date": date})
    assert [game.before1 for game in local.games()] == [1500, None, None]
    assert [game.before1 for game in local.games(event="e2")] == [None]


def test_a_club_cannot_be_joined_in_the_future(league):
    later = datetime.date.today() + datetime.timedelta(days=90)
    league.member("Al", "North", since="2024-01-01")
    with pytest.raises(Refused, match="in the future"):
        league.member("Al", "South", since=later)
    players = f"name,club,rating,date\nAl,South,50,{later}\nBo,South,50,2024-01-01"
    league.import_files(write("players.csv", players), skip_bad=True)
    assert [row.name for row in league.ranking(club="North")] == ["Al"]


def test_games_of_an_event_that_is_rated_later_count_on_their_own_day(local):
    players = "name,rating,date\nAl,1800,2024-01-01\nBo,1600,2024-01-01\nCy,1500,2024-01-01"
    games = """
        date,event,round,white,black,result
        2024-12-13,Winter,1,Al,Bo,0-1
        2024-12-13,Winter,1,Cy,Di,1-0
        2025-01-10,Winter,2,Cy,Al,0-1
        """
    local.import_files(write("players.csv", players), write("games.csv", games), system="5elo")
    before, after = (local.season(until=day).rows for day in ("2024-12-31", "2025-12-31"))
    assert {row.name: (row.games, row.won, row.change or 0) for row in before} == {
        "Al": (1, 0, 0),
        "Bo": (1, 1, 0),
        "Cy": (1, 1, 0),
        "Di": (1, 0, 0),
    }
    assert {row.name: row.games for row in after} == {"Al": 1, "Bo": 0, "Cy": 1, "Di": 0}
    assert [row.name for row in after if row.most_improved] == ["Bo"]
    local.set_pool({"active_months": 3})
    on_list = {row.name: row.last_played for row in local.ranking(as_of="2025-01-05")}
    assert on_list == dict.fromkeys(("Al", "Bo", "Cy"), "2024-12-13")
    assert local.ranking(as_of="2024-12-12") == []
