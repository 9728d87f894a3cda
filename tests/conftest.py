import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from ledger import Ledger
from tests import postgres
from tests.support import CommandLine, lacking

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def corpus():
    folder = os.environ.get("RATINGS_CORPUS")
    if not folder or not Path(folder).is_dir():
        lacking("the corpus of real files: set RATINGS_CORPUS")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def postgres_server():
    with postgres.server() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def db(request, tmp_path):
    """Where a ledger can be made, on each database in turn."""
    if request.param == "sqlite":
        return str(tmp_path / "ratings.db")
    return request.getfixturevalue("postgres_server").new_database()


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty working folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("RATINGS_DB", raising=False)
    return tmp_path


@pytest.fixture
def ledger(db, folder):
    """The facade, on each database in turn."""
    return Ledger(db, by="officer")


@pytest.fixture
def local(folder):
    """The facade on SQLite alone, for what does not depend on the database."""
    return Ledger(folder / "ratings.db", by="officer")


@pytest.fixture
def ratings(db, folder):
    """The command line, on each database in turn."""
    return CommandLine("--db", db)


@pytest.fixture
def shell(folder):
    """The command line as it comes: `ratings.db` in the working folder."""
    return CommandLine()
