"""The site in Chromium, opened from disk and from a web server."""

import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urljoin

import pytest

from ledger.site import pools, rankings
from projections.languages import LANGUAGES
from tests.ledger.site.club import (
    HOSTILE_EVENT,
    HOSTILE_NAME,
    HOSTILE_POOL,
    HOSTILE_REASON,
    HOSTILE_TITLE,
    built,
    chess,
)
from tests.support import write

EACH_KIND = [
    "index.html",
    "log/index.html",
    "lists/d5.html",
    *(f"pools/{name}.html" for name in ("1", "3", "1-events", "1-lists", "3-rules")),
    *(f"players/p{key}.html" for key in (1, 2, 14, 17)),
    *(f"events/e{number}.html" for number in (3, 4, 7, 13, 14)),
]


def names(page):
    return page.locator(".listing tbody tr:visible th").all_inner_texts()


def test_search_ignores_case_accents_and_order(visit):
    page = visit("pools/3.html")
    everybody, search = names(page), page.get_by_role("searchbox")
    search.fill("HAVSOY, kare")
    assert names(page) == ["Kåre Havsøy"]
    assert page.get_by_role("status").inner_text() == f"1 of {len(everybody)}"
    search.fill("nobody")
    assert names(page) == []
    assert page.get_by_text("Nothing matches.").is_visible()
    search.fill("")
    assert names(page) == everybody


def test_sorting_by_figures_and_names(visit, club):
    page, rows = visit("pools/1.html"), club.ledger.ranking(pool="5elo")
    page.get_by_role("button", name="Games").click()
    assert names(page) == [row.name for row in sorted(rows, key=lambda row: -row.games)]
    assert page.locator("[aria-sort=descending]").text_content() == "Games"
    for sign in (-1, 1):  # those without a figure stay last either way
        page.get_by_role("button", name="+/−").click()
        order = sorted(rows, key=lambda r: (not r.rating_change, sign * (r.rating_change or 0)))
        assert names(page) == [row.name for row in order]
    page.get_by_role("button", name="Name").click()
    assert names(page)[-3:] == ["Radim Beneš", "Šárka Holubová", "Tomáš Řezníček"]


def test_a_long_ranking_is_cut_but_searched_whole(visit, local, folder):
    rows = "".join(f"Player {number},{2000 - number}\n" for number in range(1, 261))
    games = "date,white,black,result\n2024-03-01,Player 251,Player 252,½-½\n"
    players = write("players.csv", "name,rating\n" + rows)
    local.import_files(players, write("games.csv", games), system="5elo")
    top = built(local, folder)
    page = visit("index.html", top)
    assert len(names(page)) == 250
    page.get_by_role("searchbox").fill("player 259")
    assert names(page) == ["Player 259"]
    page.get_by_role("searchbox").fill("")
    page.get_by_text("Show all").click()
    assert len(names(page)) == 260
    assert page.locator(":focus").inner_text() == "Player 251"
    assert len(names(visit("index.html", top, java_script_enabled=False))) == 260


def test_by_keyboard_from_the_ranking_to_the_working(visit):
    page = visit("pools/1.html")

    def tab_to(text):
        for _ in range(40):
            page.keyboard.press("Tab")
            if page.evaluate("t => document.activeElement.outerHTML.includes(t)", text):
                return
        pytest.fail(f"Tab never reaches {text}")

    tab_to("Skip to the content")
    page.keyboard.press("Enter")
    tab_to("Find a player")
    page.keyboard.type("dvorakova")
    page.keyboard.press("Tab")  # the table's frame
    tab_to("Eva Dvořáková")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    working = page.get_by_text("norm, from the games").first
    assert not working.is_visible()
    tab_to("Spring championship")
    page.keyboard.press("Enter")
    assert working.is_visible()


def test_without_javascript_steps_open_and_no_dead_control_shows(visit):
    page = visit("pools/1.html", java_script_enabled=False)
    assert len(names(page)) == 10
    assert page.locator("input:visible, button:visible").count() == 0
    page.get_by_role("link", name="Jana Veselá").click()
    reason = page.locator(".step q", has_text=HOSTILE_REASON)
    page.locator("summary", has_text="2024-03-22").wait_for()
    assert not reason.is_visible()
    page.locator("summary", has_text="2024-03-22").click()
    assert reason.is_visible()


def test_a_change_in_an_event_leads_to_its_open_step(visit):
    page = visit("events/e1.html")
    with page.expect_navigation():
        page.get_by_role("link", name="-31").click()
    assert "1840 → 1809" in page.locator(".step[open]").inner_text()


def test_a_merged_player_s_address_leads_on(visit):
    page = visit("players/p15.html")
    page.wait_for_url("**/p9.html")
    assert page.locator("h1").inner_text() == "Radim Beneš"


def test_hostile_text_stays_text(visit):
    page = visit("players/p2.html")
    assert page.title() == f"{HOSTILE_NAME} · {HOSTILE_TITLE}"
    assert page.locator("h1").inner_text() == HOSTILE_NAME
    assert HOSTILE_EVENT in page.locator(".career").inner_text()
    assert HOSTILE_POOL in page.locator(".masthead nav").inner_text()
    page.goto(urljoin(page.url, "../pools/1.html"))
    assert HOSTILE_NAME in names(page)
    page.goto(urljoin(page.url, "../log/index.html"))
    assert HOSTILE_REASON in page.locator("q").all_inner_texts()


def test_each_kind_of_page_is_served_clean_and_fits_a_phone(visit, club):
    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    handler = partial(Quiet, directory=club.site.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            top = f"http://127.0.0.1:{server.server_port}/site/"
            page = visit("", top, viewport={"width": 340, "height": 700}, color_scheme="dark")
            for name in EACH_KIND:
                page.goto(top + name)
                page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
                assert page.evaluate("document.documentElement.scrollWidth") == 340, name
                assert page.locator("body :is(script, img, u, [onload])").count() == 0, name
        finally:
            server.shutdown()


def test_dark_on_screen_and_black_on_white_in_print(visit):
    page = visit("events/e13.html", color_scheme="dark")
    paper = "getComputedStyle(document.body).backgroundColor"
    assert page.evaluate(paper) == "rgb(17, 23, 22)"
    page.emulate_media(media="print")
    assert page.evaluate(paper) == "rgb(255, 255, 255)"
    assert page.locator("nav:visible").count() == 0


PHONE = {"viewport": {"width": 360, "height": 740}}
FURTHER_KINDS = [
    *(f"pools/{name}.html" for name in ("1-season", "2-competitions", "5")),
    *(f"competitions/c{number}.html" for number in (1, 2, 3)),
    "players/p11.html",
]


@pytest.mark.parametrize("screen", [{}, {**PHONE, "color_scheme": "dark"}], ids=["desk", "phone"])
def test_axe_finds_nothing_serious_on_any_kind_of_page(visit, club, league, screen):
    from axe_playwright_python.sync_playwright import Axe

    axe, found = Axe(), []
    for site, addresses in ((club.site, EACH_KIND), (league.site, FURTHER_KINDS)):
        top = f"{site.as_uri()}/"
        page = visit(addresses[0], top, **screen)
        for address in addresses:
            page.goto(top + address)
            page.evaluate("document.querySelector('.step')?.setAttribute('open', '')")
            assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), address
            options = {"resultTypes": ["violations"], "preload": False}
            found += [
                (address, one["id"], one["nodes"][0]["html"][:200])
                for one in axe.run(page, options=options).response["violations"]
                if one["impact"] in ("serious", "critical")
            ]
    assert found == []


MUST_SHOW = {
    "events/e1.html": "td.key",  # a crosstable's points
    "events/e7.html": ".games tbody tr:not(.when) td",  # a match's result
    "events/e8.html": ".sheet tbody td:last-child",  # touchdowns
    "events/e13.html": "td.award",
    "events/e14.html": "td.award",  # of teams
    "lists/d5.html": "td.why small",
    "pools/1.html": "td.rating",
}
OVERFLOWING = """() => [...document.querySelectorAll("section > .scroll, thead th:not(.move)")]
  .filter(one => !one.querySelector(".grid") && one.scrollWidth > one.clientWidth)
  .map(one => one.ariaLabel || one.innerText)"""


@pytest.mark.parametrize("language", LANGUAGES)
def test_on_a_phone_the_result_and_points_show_without_scrolling(visit, club, tmp_path, language):
    club.ledger.site(tmp_path / "site", language=language)
    top = f"{(tmp_path / 'site').as_uri()}/"
    page = visit("index.html", top, **PHONE)
    for address, cell in MUST_SHOW.items():
        page.goto(top + address)
        box = page.locator(cell).first.bounding_box()
        assert 0 < box["x"] < box["x"] + box["width"] <= 360, address
        assert page.evaluate(OVERFLOWING) == [], address


def test_on_a_phone_the_club_stands_under_the_name(visit):
    name = visit("pools/1.html", **PHONE).locator("tbody th").first
    assert "Lipová Lhota" in name.evaluate("cell => getComputedStyle(cell, '::after').content")


def test_on_a_phone_a_link_at_the_top_leads_to_an_opponent_s_games(visit):
    page = visit("players/p4.html", **PHONE)
    link = page.get_by_role("link", name="Head to head")
    assert link.bounding_box()["y"] < 740
    link.click()
    count = page.locator(".met tbody button").first
    count.click()
    games = page.locator(".opened a")
    assert games.count() == int(count.inner_text()) > 1
    assert re.fullmatch(r"2024-05-\d\d \S+-\S+ Spring championship", games.first.inner_text())
    games.first.click()
    page.locator(".step[open]", has_text="Spring championship").wait_for()


def test_the_home_page_finds_a_player_by_another_spelling(visit):
    page = visit("index.html")
    assert names(page) == []
    for typed, name in (("blaamyr", "Åse Blåmyr"), ("petr maly", HOSTILE_NAME)):
        page.get_by_role("searchbox").fill(typed)
        page.locator(".finder").get_by_role("link", name=name).wait_for()
        assert names(page) == [name]
    with page.expect_navigation():
        page.locator(".finder a").click()
    assert page.locator("h1").inner_text() == HOSTILE_NAME


def test_a_large_pool_s_pages_fetch_their_rest_when_it_is_wanted(visit, local, folder, monkeypatch):
    monkeypatch.setattr(pools, "LARGE_POOL", 10)
    monkeypatch.setattr(rankings, "MOST_ROWS", 5)
    monkeypatch.setattr(rankings, "FIRST_ROWS", 3)
    top, everybody = built(chess(local), folder), [row.name for row in local.ranking()]
    page = visit("index.html", top)
    assert names(page) == everybody[:3]
    page.get_by_role("searchbox").fill(everybody[-1])
    with page.expect_navigation():
        page.get_by_role("link", name=everybody[-1]).click()
    assert page.locator(".step dd").count() == 0
    page.locator("summary", has_text="Friday blitz").first.click()
    page.locator("[data-for] dd").first.wait_for()
    page = visit("pools/1.html", top, java_script_enabled=False)
    page.get_by_text("The whole list on one page").click()
    page.wait_for_url("**/1-all.html")
    assert names(page) == everybody
