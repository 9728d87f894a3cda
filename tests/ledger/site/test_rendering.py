"""Any one page can be made alone, and the whole site costs no more than the ledger's size."""

import cProfile
import gc
import pstats
from pathlib import Path

import pytest
from jinja2 import BytecodeCache

from ledger import Ledger
from ledger.site.pages import Site
from tests.ledger.site.club import HOSTILE_TITLE, Page, contents
from tests.support import write


class Compiled(BytecodeCache):
    """Spares each new site the compiling of the templates."""

    def __init__(self):
        self.code = {}

    def load_bytecode(self, bucket):
        bucket.code = self.code.get(bucket.key)

    def dump_bytecode(self, bucket):
        self.code[bucket.key] = bucket.code


def with_site(ledger, work, **options):
    return ledger._read(lambda view: work(Site(view, **options)))


def test_a_page_made_alone_is_the_page_of_the_build(club):
    def compare(view):
        paths, compiled = Site(view).paths(), Compiled()
        for path in paths:
            site = Site(view, title=HOSTILE_TITLE)
            site._templates.bytecode_cache = compiled
            built = (club.site / path).read_text("utf-8").partition("\n")[2]
            assert site.render(path) == built, path
        return paths

    assert len(club.ledger._read(compare)) == len(contents(club.site)) - 1


def test_a_player_s_page_reads_only_their_own_events(club):
    def events_read(site):
        assert "Åse Blåmyr" in site.render("players/p17.html")
        return {name: len(pages.explainer.events) for name, pages in site._pools.items()}

    assert list(with_site(club.ledger, events_read).values()) == [0, 0, 5]


def test_an_address_that_the_site_lacks_gives_nothing(club):
    lacking = [
        *("", "players/p9999.html", "players/p01.html", "players/p17-rules.html", "lists/d1.html"),
        *("events/e9999.html", "pools/9.html", "pools/3-base.html", "assets/../pages.py"),
        *("players/p4.html", "events/e1.html", "pools/1.html", "lists/d5.html"),  # another pool's
        f"players/p{'9' * 5000}.html",
    ]

    def found(view):
        site = Site(view, pool=view.pools["nbf"])
        return [path for path in [*lacking, "pools/3.html"] if site.render(path) is not None]

    assert club.ledger._read(found) == ["pools/3.html"]


def test_pages_leave_no_reference_cycles_for_a_resting_collector(club):
    def garbage(site):
        pages = [path for path in site.paths() if path.startswith(("players", "events"))]
        for _ in range(2):  # the first round compiles the templates
            gc.collect()
            for path in pages:
                site.render(path)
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
            site = Site(view)
            profile.disable()
            for name in site._templates.list_templates():
                site._templates.get_template(name)
            profile.enable()
            site.preload()
            weight = sum(len(site.render(path)) for path in site.paths() if "assets" not in path)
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
