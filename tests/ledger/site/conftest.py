from types import SimpleNamespace

import pytest

from tests.ledger.site.club import HOSTILE_TITLE, Page, everything, league_and_more
from tests.support import CommandLine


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
