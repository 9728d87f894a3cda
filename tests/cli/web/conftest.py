import shutil
from types import SimpleNamespace

import pytest

from ledger import Ledger
from tests.cli.web.support import Browser, application, fill_club


@pytest.fixture(scope="session")
def club_file(tmp_path_factory):
    db = tmp_path_factory.mktemp("served") / "ratings.db"
    return db, fill_club(db)


@pytest.fixture
def club(club_file, tmp_path):
    """A copy of the club's ledger, and a browser for each kind of visitor."""
    original, facts = club_file
    db = shutil.copy(original, tmp_path)
    app = application(db)
    browsers = {who: Browser(app, session) for who, session in facts.sessions.items()}
    return SimpleNamespace(
        db=db, app=app, ledger=Ledger(db, by="Eva"), nobody=Browser(app), **browsers, **vars(facts)
    )


@pytest.fixture
def newcomer(ledger, db):
    """The officer of a ledger that holds nothing yet, on each database in turn."""
    browser = Browser(application(db))
    browser.sign_in(ledger.own_link())
    return browser
