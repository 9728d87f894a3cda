"""What tests of the whole product share."""

import io
import json
import os
import shlex
import textwrap
from contextlib import redirect_stderr, redirect_stdout
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

import pytest

from cli.main import run

ROOT = Path(__file__).parent.parent
CASES = ROOT / "tests" / "cases"
EXAMPLES = ROOT / "examples"


def lacking(what):
    """Skip for want of something optional, except in CI, where everything must be there."""
    if os.environ.get("CI"):
        pytest.fail(f"CI needs {what}")
    pytest.skip(f"needs {what}")


def write(name, text):
    """A file in the working folder, from an indented string."""
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
    return path


def listed(ledger, **options):
    """The ranking as {name: rating}."""
    return {row.name: row.rating for row in ledger.ranking(**options)}


class Outcome(NamedTuple):
    code: int
    out: str
    err: str


class CommandLine:
    """Runs `ratings` in this process. A command is a line as typed, then any paths."""

    def __init__(self, *before):
        self.before = before

    def attempt(self, line, *paths):
        out, err = io.StringIO(), io.StringIO()
        with redirect_stdout(out), redirect_stderr(err):
            code = run([*self.before, *shlex.split(line), *map(str, paths)])
        return Outcome(code, out.getvalue(), err.getvalue())

    def __call__(self, line, *paths):
        outcome = self.attempt(line, *paths)
        assert outcome.code == 0, outcome.err
        return outcome

    def json(self, line, *paths):
        return json.loads(self(f"{line} --format json", *paths).out, parse_float=Decimal)

    def refused(self, line, *paths):
        """The message of a command that must end with exit code 1."""
        outcome = self.attempt(line, *paths)
        assert outcome.code == 1, outcome
        return outcome.err
