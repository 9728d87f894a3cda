"""A command loads and builds what it needs, and behaves as if it had all."""

import subprocess
import sys
from pathlib import Path

import pytest
from typer.main import get_command

from cli.main import application

WHOLE = get_command(application())


@pytest.mark.parametrize("name", WHOLE.commands)
def test_each_command_is_found_in_its_own_topic(name):
    found = get_command(application(name)).commands
    assert name in found
    assert len(found) < len(WHOLE.commands)


def test_a_mistyped_command_is_compared_with_all():
    assert list(get_command(application("lsit")).commands) == list(WHOLE.commands)


def test_opening_a_ledger_loads_no_write_and_no_query():
    code = "import sys; from ledger import Ledger; print(*sys.modules)"
    root = Path(__file__).parents[2]
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=root, text=True).split()
    assert "ledger.session" in loaded
    assert {"ledger.writes", "ledger.queries", "ledger.importing"}.isdisjoint(loaded)
