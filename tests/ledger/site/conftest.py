from types import SimpleNamespace

import pytest

from tests.ledger.site.club import HOSTILE_TITLE, Page, everything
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
