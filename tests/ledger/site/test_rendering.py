"""Any one page can be made alone, and the whole site costs no more than the ledger's size."""

import cProfile
import gc
import pstats
import re
from functools import partial
from pathlib import Path

import pytest

from ledger import Ledger
from ledger.queries.ranking import ranking
from ledger.site.folder import MANIFEST
from ledger.site.pages import Site, SiteOptions
from tests.ledger.site.club import HOSTILE_TITLE, Page, chess, contents
from tests.support import EXAMPLES, write


def with_site(ledger, work):
    return ledger._read(lambda view: work(Site(view, SiteOptions())))


def test_a_page_made_alone_is_the_page_of_the_build(club):
    addresses = contents(club.site).keys() - {MANIFEST}
    assert len(addresses) > 70
    for address in addresses:
        built = (club.site / address).read_text("utf-8").partition("\n")[2]
        served = club.ledger.page(address, title=HOSTILE_TITLE).filled()
        served = re.sub(r'<ul class="own-games">.*?</ul>', "", served)  # only a server's links
        assert served == re.sub(r'<meta http-equiv="Content-Security-Policy".*\n', "", built)


@pytest.mark.parametrize(
    ("address", "about"),
    [
        ("", ("home", None, None, "Overview")),
        ("pools/1.html", ("ranking", "5elo", None, "Ranking · 5ELO")),
        ("players/p4.html", ("player", "5elo", "p4", "Eva Dvořáková")),
        ("events/e1.html", ("event", "5elo", "e1", "Friday blitz · 2024-03-08")),
        ("lists/d5.html", ("list", "5elo", "d5", "<i>Easter</i> · 5ELO")),
        ("assets/site.css", ("file", None, None, "")),
    ],
)
def test_a_page_says_what_it_is_about(club, address, about):
    page = club.ledger.page(address)
    assert (page.kind, page.pool, page.id, page.title) == about


def test_a_server_puts_its_own_parts_into_a_page(club):
    def beside(address):
        asked = []
        club.ledger.page(address).filled(beside=lambda id: asked.append(id) or "")
        return set(asked)

    html = club.ledger.page("events/e1.html").filled(head="<h/>", navigation="<n/>", actions="<a/>")
    assert re.search(r"<h/>\s*</head>.*<n/></nav>.*</h1>.*<a/>.*Crosstable", html, re.DOTALL)
    assert beside("events/e1.html") == {game.id for game in club.ledger.show("e1").records}
    assert beside("log/index.html") == {decision.id for decision in club.ledger.log()}
    assert "rule:k_match" in beside("pools/1-rules.html")


def test_no_text_of_a_user_s_opens_a_slot(local):
    chess(local).rename("p1", "<!--slot actions-->")
    assert local.page("players/p1.html").filled(actions="<button>").count("<button>") == 1


def test_a_frame_and_the_assets_need_no_ledger(folder, club):
    nothing = Ledger("none.db")
    html = nothing.frame("Welcome", language="nb", menu=False).filled(main="<h1>Hei</h1>")
    assert re.search(r'<title>Welcome · Rankinglister.*"/assets/site.css".*Hei', html, re.DOTALL)
    assert nothing.page("assets/site.js").media_type == "text/javascript"
    assert list(folder.iterdir()) == []
    assert 'href="/pools/3-rules.html"' in club.ledger.frame("Import", pool="nbf").filled()


def test_pages_have_no_inline_script_or_style(club):
    for path in club.site.rglob("*.html"):
        for tag, attributes in Page(path).elements:
            assert tag != "style"
            assert tag != "script" or "src" in attributes
            assert [name for name in attributes if re.fullmatch("style|on.+", name)] == []


def test_a_player_s_page_reads_only_their_own_events(club):
    def events_read(site):
        assert "Åse Blåmyr" in site.page("players/p17.html").text
        return {name: len(pages.explainer.events) for name, pages in site._pools.items()}

    assert list(with_site(club.ledger, events_read).values()) == [0, 0, 5]


def test_an_address_that_the_site_lacks_gives_nothing(club):
    lacking = [
        *("pools/3-all.html", "pools/3-rest.js", "players/p17-steps.js", "events/e13.js"),
        *("players/p9999.html", "players/p01.html", "players/p17-rules.html", "lists/d1.html"),
        *("events/e9999.html", "pools/9.html", "pools/3-base.html", "assets/../pages.py"),
        *("players/p4.html", "events/e1.html", "pools/1.html", "lists/d5.html"),  # another pool's
        f"players/p{'9' * 5000}.html",
    ]

    found = [path for path in [*lacking, "pools/3.html"] if club.ledger.page(path, pool="nbf")]
    assert found == ["pools/3.html"]


def test_pages_leave_no_reference_cycles_for_a_resting_collector(club):
    def garbage(site):
        site.preload()
        pages = [path for path in site.addresses() if path.startswith(("players", "events"))]
        for _ in range(2):  # the first round compiles the templates
            gc.collect()
            for path in pages:
                site.page(path)
        return gc.collect() / len(pages)

    gc.disable()
    try:
        assert with_site(club.ledger, garbage) < 20
    finally:
        gc.enable()


def one_event(ledger, pairs):
    rows = (f"2024-09-02,Open,27,{n},North {n},South {n}\n" for n in range(1, pairs + 1))
    header = "date,event,boards,place,player1,player2\n"
    ledger.import_files(write("open.csv", header + "".join(rows)), system="nbf")


def many_pools(ledger, pools):
    for n in range(pools):
        games = f"date,event,coach1,coach2,result\n2024-03-01,Cup,Home {n},Away {n},1-0\n"
        ledger.import_files(write(f"cup{n}.csv", games), system="tbn", pool=f"pool {n}")


def cost(grow, size):
    """The calls that rendering every page takes once the templates are compiled, and the bytes."""
    ledger = Ledger(f"{size}.db")
    grow(ledger, size)

    def render_all(view):
        with cProfile.Profile() as profile:
            site = Site(view, SiteOptions())
            site.preload()
            weight = sum(
                len(site.page(path).text) for path in site.addresses() if "assets" not in path
            )
        return pstats.Stats(profile).total_calls, weight

    ledger.site(f"site{size}")  # so that nothing is imported or cached for the first time below
    return ledger._read(render_all)


@pytest.mark.parametrize("grow", [one_event, many_pools])
def test_four_times_the_ledger_costs_no_more_than_four_times_as_much(folder, grow):
    small, large = cost(grow, 10), cost(grow, 40)
    assert large[0] < 4.2 * small[0]
    assert large[1] < 4.2 * small[1]


def test_of_many_pools_the_home_page_leads_to_each(local):
    many_pools(local, 9)
    local.site("site")
    assert all(f'"pools/{n}.html"' in Page(Path("site/index.html")).source for n in range(1, 10))
    assert "Overview pool 0 Corrections" in Page(Path("site/players/p1.html")).text


@pytest.mark.parametrize("active", [False, True])
def test_a_few_rows_of_a_ranking_are_those_of_the_whole(local, active):
    chess(local).publish("Easter", as_of="2024-03-31")
    local.seed("Twin", local.ranking()[2].rating, new=True)
    local.record("Ana", "Ben", "1-0", {"date": "2024-06-01"}, new=True)

    def compare(view):
        listed = partial(ranking, view, view.pools["5elo"], active_since="2024-05-01" * active)
        whole = listed()
        assert (whole[-1].rank, whole[3].rank == 3) == (None, not active)
        assert all(listed(limit=n) == whole[:n] for n in range(1, len(whole) + 2))
        assert all(listed(only=[int(row.id[1:])]) == [row] for row in whole)

    local._read(compare)


def test_so_are_a_few_where_a_coach_has_a_rating_for_each_roster(local):
    local.import_files(EXAMPLES / "bloodbowl/league.csv", system="naf")
    fields = {"date": "2024-01-05", "roster1": "Norse", "roster2": "Ogre"}
    local.record("Inès Fougère", "Théo Genêt", "1-0", fields)
    local.revert(local.record("Inès Fougère", "Léa Mélèze", "0-1", fields).id, reason="a slip")

    def compare(view):
        listed = partial(ranking, view, view.pools["naf"])
        whole = listed()
        assert len(whole) > len({row.id for row in whole})
        assert all(listed(limit=n) == whole[:n] for n in range(1, len(whole) + 2))
        assert listed(only=[1]) == [row for row in whole if row.id == "p1"]

    local._read(compare)
    local.verify()


def test_a_server_can_put_a_link_beside_each_game_of_a_block(club):
    html = club.ledger.page("players/p4.html").filled(beside=lambda id: f"[{id}]")
    played = [one for one in club.ledger.games(player="p4", pool="5elo") if one.played]
    assert [one.id for one in played if f"[{one.id}]" not in html] == []
