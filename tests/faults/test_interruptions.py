"""A write that fails, is killed or is interrupted leaves the ledger as before or as after."""

import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import contextmanager

import pytest
from sqlalchemy import Connection

from ledger import Ledger, Unavailable
from tests.faults.rig import (
    at_each_write,
    contents,
    execute,
    halt,
    halting_at,
    on_server,
    spring,
)

COMMANDS = {
    "import": "import summer.csv",
    "correction": "correct g1 result=0-1 --reason misread",
    "replay": "replay",
}


def failing_at(db, failing):
    def act(number, _statement):
        if number == failing:
            if on_server(db):
                from psycopg.errors import DiskFull

                raise DiskFull("could not extend file")
            error = sqlite3.OperationalError("database or disk is full")
            error.sqlite_errorname = "SQLITE_FULL"
            raise error

    return at_each_write(db, act)


def writes_of(db, ratings, line):
    statements = []
    with at_each_write(db, lambda _, statement: statements.append(statement)):
        ratings(f"{line} --dry-run")
    return [*statements, "COMMIT"]


@contextmanager
def halting_after_commit():
    commit = Connection.commit
    Connection.commit = lambda connection: commit(connection) or halt()
    yield


@pytest.mark.parametrize("command", [*COMMANDS, "erasure"])
def test_a_failure_at_each_write_stores_nothing(db, filled, ratings, command):
    line = COMMANDS.get(command, "player erase p1")
    before, writes = contents(db), writes_of(db, ratings, line)
    assert len(writes) > 8
    for number, statement in enumerate(writes, 1):
        with failing_at(db, number):
            assert "nothing was stored" in ratings.refused(line), statement
        assert contents(db) == before, statement
    ratings(line)
    assert filled.verify().decisions == (1 if command == "replay" else 2)


def test_a_failure_in_the_first_write_leaves_no_ledger(db, ratings, folder):
    line = f"import {spring()}"
    writes = writes_of(db, ratings, line)
    for number in [*range(1, len(writes), 4), len(writes)]:
        with failing_at(db, number):
            assert "nothing was stored" in ratings.refused(line)
        assert "There is no ledger" in ratings.refused("list")
        assert os.listdir(folder) == ["spring.csv"]  # noqa: PTH208


@pytest.mark.parametrize("command", COMMANDS)
def test_a_kill_leaves_the_ledger_as_before_or_as_after(db, filled, ratings, start, command):
    line, before = COMMANDS[command], contents(db)
    writes = len(writes_of(db, ratings, line))
    for moment in (2, writes // 3, 2 * writes // 3, writes):
        within = at_each_write(db, lambda number, _, moment=moment: number == moment and halt())
        assert start(db, line, within).halted().send(signal.SIGKILL).ended().code == -9
        assert contents(db) == before
    start(db, line, halting_after_commit()).halted().send(signal.SIGKILL).ended()
    assert filled.verify().decisions == (1 if command == "replay" else 2)
    assert ratings("void g2 --reason unplayed").err == ""


def test_a_killed_first_write_leaves_no_ledger_and_is_swept_up(db, ratings, start, folder):
    line = f"import {spring()}"
    start(db, line, halting_at(db, "COMMIT")).halted().send(signal.SIGKILL).ended()
    assert "There is no ledger" in ratings.refused("list")
    assert ratings.json(line)["added"] == 3
    assert not list(folder.glob(".*"))


def test_the_log_of_a_moved_ledger_is_not_played_into_a_new_one(file, shell, start):
    child = start(file, "import summer.csv", halting_after_commit())
    child.halted().send(signal.SIGKILL).ended()
    file.rename("moved.db")
    assert "ratings.db-wal holds the last writes" in shell.refused("import spring.csv")
    file.with_name("ratings.db-wal").rename("moved.db-wal")
    assert Ledger("moved.db").verify().games == 5


@pytest.mark.parametrize("moment", ["INSERT INTO ledger_events", "DELETE FROM view_acc", "COMMIT"])
def test_ctrl_c_says_so_and_stores_nothing(db, filled, start, moment):
    before = contents(db)
    child = start(db, "import summer.csv", halting_at(db, moment)).halted()
    code, out, err = child.send(signal.SIGINT, signal.SIGCONT).ended()
    assert (code, out, err.count("\n")) == (130, "", 1)
    assert err.startswith("Interrupted.")
    assert contents(db) == before


def test_ctrl_c_that_a_library_turns_into_another_error_is_still_ctrl_c(file, start):
    def act(*_):
        try:
            halt()
        except KeyboardInterrupt:
            raise ImportError("initialization failed") from None

    child = start(file, "replay", at_each_write(file, act)).halted()
    assert child.send(signal.SIGINT, signal.SIGCONT).ended().code == 130


def test_ctrl_c_while_the_program_loads_is_no_traceback():
    script = (
        "import signal, sys\n"
        "from cli.process import main\n"
        "sys.addaudithook(lambda event, given: event == 'import' and given[0] == 'typer'"
        " and signal.raise_signal(signal.SIGINT))\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "main()"
    )
    ended = subprocess.run([sys.executable, "-c", script, "--help"], capture_output=True, text=True)
    assert (ended.returncode, ended.stdout, ended.stderr.count("\n")) == (130, "", 1)


def test_a_connection_lost_in_a_write_stores_nothing(postgres_server, folder):
    db = postgres_server.new_database()
    ledger = Ledger(db)
    ledger.import_files(spring())
    before = contents(db)

    def act(_number, statement):
        if statement.startswith("DELETE FROM view_accounts"):
            others = "datname = current_database() AND pid <> pg_backend_pid()"
            execute(
                db, f"SELECT pg_terminate_backend(pid, 9000) FROM pg_stat_activity WHERE {others}"
            )

    with at_each_write(db, act), pytest.raises(Unavailable, match="server is running"):
        ledger.void("g1", reason="unplayed")
    assert contents(db) == before
