"""Competitions, the further lists of a pool, and the columns of the other systems."""

import re
from pathlib import Path

import pytest

from tests.ledger.site.club import Page, broken_links, chess, number, served


@pytest.mark.parametrize("name", ["Ligue des Marais", "Trophée", "Mandagsbridge"])
def test_the_table_is_the_command_line_s(league, name):
    report = league.ledger.competition(name)
    rows = league.page(f"competitions/{report.id}.html").rows("Standings")
    assert len(rows) == len(report.table) > 3
    for row, one in zip(rows, report.table, strict=True):
        assert row["Name"].startswith(one.name)
        assert (number(row["Rank"]), number(row["Points"])) == (one.rank, one.points)


def test_a_league_has_its_results_penalties_and_who_has_still_to_play(league):
    text = league.page("competitions/c1.html").text
    assert "2024-02-06 · Round 1 Inès Fougère Wood Elf 2-1 Gaël Bruyère Dwarf" in text
    assert re.search(r"penalty points Théo Genêt -2 \S+ pozdě", text)
    assert "Still to play Inès Fougère – Théo Genêt" in text


def test_a_cup_has_its_bracket(league):
    page = league.page("competitions/c2.html")
    assert "Léa Mélèze 0 Gaël Bruyère 1 Final Inès Fougère 0 Gaël Bruyère 3" in page.text
    winners = re.findall(r'class="winner"><span><a[^>]*>(\w+)', page.source)
    assert winners == ["Inès", "Gaël", "Gaël"]


def test_a_series_shows_each_evening_and_which_do_not_count(league):
    row = league.page("competitions/c3.html").rows("Standings")[0]
    counted = [number(row[str(evening)]) for evening in range(1, 6)]
    assert (counted.count(None), sum(filter(None, counted))) == (2, number(row["Points"]))


def test_a_player_and_an_event_lead_to_their_competitions(league):
    assert "Trophée 2 3 Ligue des Marais 1 10" in league.page("players/p11.html").text
    assert "../competitions/c1.html" in league.page("events/e7.html").source
    assert "pools/1-competitions" not in league.page("pools/1.html").source


def test_the_season_s_list(league):
    shown = league.page("pools/1-season.html").rows("Ranking")
    given = league.ledger.season(pool="5elo").rows
    assert [number(row["From play"]) for row in shown] == [row.gained for row in given]
    assert [row["Name"] for row in shown if "most gained" in row["Name"]] == [
        "Ota Král most gained"
    ]


def test_a_category_s_list_and_a_roster_s(league):
    def names(address):
        return [row["Name"] for row in league.page(address).rows("Ranking")]

    assert names("pools/1-category-1.html") == ["Jana Veselá", "Ota Král"]
    assert not (league.site / "pools/2-category-1.html").exists()
    assert names("pools/5-roster-woodelf.html") == ["Théo Genêt"]
    assert len(names("pools/5.html")) == 3


def test_the_deviation_is_a_band_around_the_line(league):
    plot = league.page("players/p1.html").source.partition('class="band" points="')[2]
    band, line = (
        [float(point.split(",")[1]) for point in points.split()]
        for points in (plot.partition('"')[0], re.search(r'<polyline points="(.*?)"', plot)[1])
    )
    upper, lower = band[: len(line)], band[: len(line) - 1 : -1]
    assert all(
        top < y < bottom for top, y, bottom in zip(upper[1:], line[1:], lower[1:], strict=True)
    )


def test_those_no_longer_active_keep_their_page_and_are_on_the_list_of_everybody(local):
    chess(local).record("Petr Malý", "Ota Král", "1-0", {"date": "2025-06-01"})
    local.set_pool({"active_months": 6})
    assert len(served(local, "index.html").rows("Ranking")) == 2
    assert len(served(local, "pools/1-everybody.html").rows("Ranking")) == 10
    assert (
        "Rank 1 / 2"
        in served(local, "players/p2.html").text + served(local, "players/p10.html").text
    )
    assert re.search(r"Rating \d+ Games", served(local, "players/p1.html").text)
    published = local.publish("Summer")
    assert [row.revised_rank for row in local.published("Summer")] == [1, 2]
    assert "Nothing recorded since" in served(local, f"lists/{published.id}.html").text


@pytest.mark.parametrize("only", [None, "second"])
def test_a_pool_that_rates_another_s_games_leads_to_their_events(local, only):
    chess(local).add_pool("second", system="elo", games_of="5elo")
    local.correct("g31", {"result": "½-½"}, reason="misread")
    local.site("site", pool=only)
    assert broken_links(Path("site")) == []
    assert len(list(Path("site/events").iterdir())) == len(local.events(pool="5elo"))
    assert "misread" in Page(Path("site/log/index.html")).text
    assert "In all 41" in Page(Path("site/players/p1.html")).text.rpartition("second")[2]


def test_a_cup_shows_who_is_through_to_a_stage_that_has_no_game_yet(local):
    local.add_competition("Cup", {"kind": "cup"}, system="elo")
    for one, two in (("Ana", "Ben"), ("Cid", "Dot")):
        local.record(one, two, "1-0", {"competition": "Cup", "stage": "Semi-final"}, new=True)
    assert "Still to play Ana Cid Standings" in served(local, "competitions/c1.html").text
    local.record("Ana", "Cid", "1-0", {"competition": "Cup", "stage": "Final"})
    assert "Still to play" not in served(local, "competitions/c1.html").text
