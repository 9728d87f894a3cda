import os
import signal

import pytest

from tests.faults.rig import Child, spring, summer


@pytest.fixture
def start(folder):
    """Starts children, and ends any that a failed test leaves."""
    if not hasattr(os, "fork"):
        pytest.skip("needs fork")
    started = []

    def child(*arguments, **options):
        started.append(Child(*arguments, **options))
        return started[-1]

    yield child
    for one in started:
        if one.pid:
            one.send(signal.SIGKILL).ended()


@pytest.fixture
def filled(ledger):
    """Three games recorded on each database in turn, and two more waiting in summer.csv."""
    ledger.import_files(spring())
    summer()
    return ledger


@pytest.fixture
def file(local, folder):
    """The path of such a ledger on SQLite."""
    local.import_files(spring())
    summer()
    return folder / "ratings.db"
