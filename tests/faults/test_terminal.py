"""Output that has nowhere to go, terminals of every kind, and the process's surroundings."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from tests.support import EXAMPLES, ROOT, write


@pytest.fixture
def closed_pipe():
    reading, writing = os.pipe()
    os.close(reading)
    yield writing
    os.close(writing)


@pytest.fixture
def full_device():
    if not Path("/dev/full").exists():
        pytest.skip("needs /dev/full")
    with Path("/dev/full").open("w") as device:
        yield device.fileno()


@pytest.mark.parametrize("line", ["list", "explain p1 --format json", "games --format csv"])
def test_a_closed_pipe_ends_quietly(file, start, closed_pipe, line):
    assert start(file, line, out=closed_pipe).ended() == (0, "", "")


def test_a_closed_pipe_neither_stops_a_write_nor_hides_a_refusal(file, local, start, closed_pipe):
    closed = {"out": closed_pipe, "err": closed_pipe}
    assert start(file, "import summer.csv", **closed).ended().code == 0
    assert local.verify().games == 5
    assert start(file, "void g99 --reason unplayed", **closed).ended().code == 1
    assert start(file, "--help", out=closed_pipe).ended().err == ""


@pytest.mark.parametrize("line", ["list", "--help", "import summer.csv"])
def test_output_to_a_full_disk_is_an_error(file, start, full_device, line):
    code, _, err = start(file, line, out=full_device).ended()
    assert (code, err.count("\n")) == (1, 1)
    assert err.startswith("The output cannot be written: No space left")
    assert ("was carried out" in err) == (line != "--help")


def test_a_command_started_with_no_output_works(file, local, start):
    @contextmanager
    def no_streams():
        streams = sys.stdout, sys.stderr  # noqa: F841 (kept open)
        sys.stdout = sys.stderr = None
        yield

    assert start(file, "import summer.csv", no_streams()).ended().code == 0
    assert local.verify().games == 5


@pytest.mark.parametrize(
    ("encoding", "names"),
    [("ascii", ["Jiri Rakos", "Ase Siv"]), ("cp1252", ["Jirí Rákos", "Åse Siv"])],
)
def test_a_terminal_gets_substitutes_for_what_it_cannot_show(file, start, encoding, names):
    def run(line):
        return start(file, line, encoding=encoding).ended()

    moved = run("correct g1 result=0-1 --reason misread").out
    assert all(text in moved for text in [*names, "->"])
    for line in ("explain p2", "history p2", "show e1", "rules show", "record --help"):
        code, out, _ = run(line)
        assert (code, "?" in out, "\ufffd" in out) == (0, False, False), out
    assert "Rehor ??" in run("explain 'Řehoř 李明'").err


def test_data_is_utf8_whatever_the_terminal(file, start):
    with Path("out.json").open("w") as out:
        start(file, "list --format json", out=out.fileno(), encoding="ascii").ended()
    assert "Jiří Rákos" in [row["name"] for row in json.loads(Path("out.json").read_bytes())]


@pytest.mark.parametrize("encoding", ["utf-8", "ascii"])
def test_progress_shows_on_a_terminal_and_is_cleared(file, start, monkeypatch, encoding):
    monkeypatch.setenv("TERM", "xterm")
    ours, theirs = os.openpty()
    child = start(file, "import summer.csv --format json", err=theirs, encoding=encoding)
    os.close(theirs)
    shown = b""
    with suppress(OSError), os.fdopen(ours, "rb", buffering=0) as screen:  # EIO is its end
        while part := screen.read(4096):
            shown += part
    code, out, _ = child.ended()
    assert (code, json.loads(out)["added"]) == (0, 2)
    assert b"Rating" in shown
    assert b"Traceback" not in shown
    assert shown.rindex(b"\x1b[?25h") > shown.rindex(b"\x1b[?25l")  # the cursor is back
    assert shown.endswith(b"\x1b[2K")  # and the line is empty


def test_no_progress_goes_to_a_pipe(file, start):
    assert start(file, "verify").ended().err == ""


def test_bytes_that_are_no_text_can_be_in_any_argument(db, filled, ratings):
    name = os.fsdecode(b"l\xe9to.csv")
    write(name, Path("summer.csv").read_text(encoding="utf-8"))
    assert ratings.json(f"import {name} --by {name} --reason {name}x")["added"] == 2
    assert filled.verify().games == 5


def python(code, *arguments, **environment):
    environment = {**os.environ, "PYTHONPATH": str(ROOT), **environment}
    command = [sys.executable, "-c", code, *map(str, arguments)]
    return subprocess.Popen(command, env=environment, stdout=subprocess.PIPE)


def test_help_loads_no_database_library():
    code = """
import sys
from cli.main import run
assert run(["--help"]) == run(["import", "--help"]) == run(["player", "merge", "--help"]) == 0
print("loaded:", *sorted({name.partition(".")[0] for name in sys.modules}))
"""
    loaded = set(python(code).communicate()[0].decode().partition("loaded:")[2].split())
    assert "typer" in loaded
    assert loaded & {"sqlalchemy", "eventsourcing", "sqlite3", "psycopg"} == set()


def test_any_hash_seed_locale_and_time_zone_give_the_same_lists(folder):
    code = """
import locale, sys
from contextlib import suppress
from cli.main import run
with suppress(locale.Error):
    locale.setlocale(locale.LC_ALL, "")
db, *files = sys.argv[1:]
def ratings(*words):
    assert run(["--db", db, *words, "--format", "json"]) == 0
ratings("import", *files[:2], "--system", "5elo")
ratings("import", files[2])
ratings("import", *files[3:])
players = {"5elo": "Jana Vesel\\xe1", "tbn": "L\\xe9a M\\xe9l\\xe8ze", "nbf": "Liv Myrull"}
for pool, player in players.items():
    ratings("list", "--pool", pool)
    ratings("events", "--pool", pool)
    ratings("explain", player)
"""
    names = "chess/players chess/spring bloodbowl/league bridge/autumn bridge/evening"
    files = [EXAMPLES / f"{name}.csv" for name in names.split()]
    plain = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    runs = [
        python(code, "a.db", *files, PYTHONHASHSEED="1", TZ="EAST-14", LC_ALL="C.UTF-8"),
        python(code, "b.db", *files, PYTHONHASHSEED="2", TZ="WEST+12", **plain),
    ]
    one, other = (run.communicate()[0] for run in runs)
    assert [run.returncode for run in runs] == [0, 0]
    assert one.count(b"\n") == 12
    assert one == other
