from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from tests.chromium import chromium
from tests.ledger.site.club import HOSTILE_TITLE, Page, everything, league_and_more
from tests.support import CommandLine

LEFT_THE_PAGE = "net::ERR_ABORTED"


@pytest.fixture(scope="session")
def club(tmp_path_factory):
    """One ledger and its site, which no test changes."""
    home = tmp_path_factory.mktemp("club")
    db, site = str(home / "ratings.db"), home / "site"
    ledger = everything(db)
    ledger.site(site, title=HOSTILE_TITLE)
    return SimpleNamespace(
        ledger=ledger,
        site=site,
        ratings=CommandLine("--db", db),
        page=lambda name: Page(site / name),
    )


@pytest.fixture(scope="session")
def league(tmp_path_factory):
    """A second, with competitions and the other systems."""
    home = tmp_path_factory.mktemp("league")
    ledger, site = league_and_more(str(home / "ratings.db")), home / "site"
    ledger.site(site)
    return SimpleNamespace(ledger=ledger, site=site, page=lambda name: Page(site / name))


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def visit(browser, club):
    """Opens a page. The test fails on any error, dialog, or request that leaves the site."""
    faults = []

    def open_page(name, top="", **options):
        top = top or f"{club.site.as_uri()}/"
        page = stack.enter_context(browser.new_context(**options)).new_page()
        page.set_default_timeout(15_000)
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", faults.append)
        page.on("requestfailed", lambda r: r.failure == LEFT_THE_PAGE or faults.append(r.url))
        page.on("request", lambda r: r.url.startswith(top) or faults.append(r.url))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.goto(top + name)
        return page

    with ExitStack() as stack:
        yield open_page
    assert faults == []
