"""Several commands on one ledger at once."""

import json
import shutil
import signal
import sqlite3
from pathlib import Path

import pytest
from sqlalchemy import Engine, event

from ledger import Ledger, Unavailable
from tests.faults.rig import connect, halting_at, on_server, spring, summer
from tests.support import listed


@pytest.mark.parametrize("exists", [True, False], ids=["a ledger", "no ledger yet"])
def test_eight_writers_lose_nothing_and_keep_one_chain(db, ledger, start, folder, exists):
    if exists:
        ledger.add_player("Ida First", system="tbn")
    lines = [f"record Home{n} Away{n} 1-0 --new --system tbn --format json" for n in range(8)]
    outcomes = [child.ended() for child in [start(db, line) for line in lines]]
    assert [outcome.code for outcome in outcomes] == [0] * 8, outcomes
    assert len({json.loads(outcome.out)["id"] for outcome in outcomes}) == 8
    assert sum("Created a new ledger" in outcome.err for outcome in outcomes) == (not exists)
    assert sorted(game.player1 for game in ledger.games()) == [f"Home{n}" for n in range(8)]
    assert ledger.verify().decisions == 8 + exists
    assert not list(folder.glob(".*"))


def test_two_that_import_one_file_store_it_once(db, filled, start):
    line = "import summer.csv --format json"
    first = start(db, line, halting_at(db, "COMMIT")).halted()
    second = start(db, line)
    assert second.err.readline().startswith("Waiting for another command")
    first.send(signal.SIGCONT)
    counts = [json.loads(child.ended().out) for child in (first, second)]
    assert [(one["added"], one["known"]) for one in counts] == [(2, 0), (0, 2)]
    assert filled.verify().games == 5


def test_the_loser_of_a_race_to_create_the_file_joins_the_winner(local, start, folder):
    file = folder / "ratings.db"
    slow = start(file, f"import {spring()} {summer()}", halting_at(file, "COMMIT")).halted()
    local.import_files("spring.csv")
    assert slow.send(signal.SIGCONT).ended().code == 0
    assert [(one.added, one.known) for one in local.imports()] == [(3, 0), (0, 3), (2, 0)]


def test_a_waiting_writer_can_give_up_or_be_interrupted(db, filled, ratings, start):
    holder = start(db, "import summer.csv", halting_at(db, "COMMIT")).halted()
    for seconds in (0, 0.3):
        assert "allow longer with --wait" in ratings.refused(f"--wait {seconds} replay")
    waiting = start(db, "void g1 --reason unplayed")
    assert waiting.err.readline().startswith("Waiting")
    assert waiting.send(signal.SIGINT).ended().code == 130
    assert holder.send(signal.SIGCONT).ended().code == 0
    assert filled.verify().games == 5


@pytest.mark.parametrize("line", ["import summer.csv", "replay"])
def test_a_reader_during_a_write_sees_the_state_before(db, filled, start, line):
    before, reader = listed(filled), Ledger(db, wait=0)
    writer = start(db, line, halting_at(db, "COMMIT")).halted()
    assert listed(reader) == before
    assert reader.verify().games == 3
    assert writer.send(signal.SIGCONT).ended().code == 0
    assert reader.verify().games == (3 if line == "replay" else 5)


def test_a_write_that_ends_during_a_read_does_not_reach_it(db, filled):
    files = ["summer.csv"]
    reader = Ledger(db, progress=lambda *_: files and filled.import_files(files.pop()))
    assert reader.verify().games == 3
    assert reader.verify().games == 5


def test_a_backup_is_of_one_moment_while_others_write(db, filled):
    head, written = filled.verify().hash, []

    def write_meanwhile(*_):
        written.append(filled.record("p1", "p2", "1-0", {"date": "2024-09-01"}))

    assert Ledger(db, progress=write_meanwhile).backup("copy.db").hash == head
    assert len(written) > 1
    assert Ledger("copy.db").verify().hash == head
    assert filled.verify().games == 3 + len(written)


def test_a_write_to_one_ledger_inside_anothers_lands_in_its_own(db, filled, request):
    server = on_server(db) and request.getfixturevalue("postgres_server")
    other, tasks = Ledger(server.new_database() if server else "other.db"), []

    def write_elsewhere(task, *_):
        tasks.append(task)
        other.add_player(f"Guest {len(tasks)}")

    Ledger(db, progress=write_elsewhere).import_files("summer.csv", dry_run=True)
    assert "Rating" in tasks  # by when the outer write has appended its events
    assert other.verify().decisions == len(tasks)
    assert filled.verify().decisions == 1


def test_a_write_inside_another_applications_transaction_lands_in_the_ledger(local):
    from eventsourcing_sqlalchemy.datastore import SQLAlchemyDatastore

    with SQLAlchemyDatastore(url="sqlite:///:memory:").transaction(commit=False):
        local.import_files(spring())
    assert local.verify().games == 3


@pytest.mark.parametrize("line", ["import summer.csv", "replay", "list", "explain p1", "verify"])
def test_a_command_leaves_one_file(file, start, folder, line):
    assert start(file, line).ended().code == 0
    assert [path.name for path in folder.glob("*.db*")] == ["ratings.db"]


def test_a_copy_of_the_file_alone_is_whole_even_while_another_program_has_it_open(file, local):
    with connect(file) as other:
        other.execute("SELECT count(*) FROM ledger_events").fetchall()
        local.import_files("summer.csv")
        shutil.copy(file, "copy.db")
    assert Ledger("copy.db").verify() == local.verify()


@pytest.mark.parametrize("how", [Path.replace, shutil.copyfile], ids=["renamed", "overwritten"])
def test_a_file_that_is_replaced_during_a_write_refuses_it(file, local, how):
    local.backup("synced.db")
    theirs = Ledger("synced.db").add_player("Ida").position

    def sync(task, *_):
        if task == "Rating" and not done:
            done.append(how(Path("synced.db"), file))

    done = []
    with pytest.raises(Unavailable, match="replaced or changed"):
        Ledger(file, progress=sync).import_files("summer.csv")
    assert local.verify().position == theirs
    assert local.import_files("summer.csv").added == 2


def test_no_writer_can_start_while_the_log_is_checkpointed(file, local):
    outcomes = []

    def try_to_write(connection, _cursor, statement, *_):
        if "wal_checkpoint" in statement:
            automatic = connection.connection.execute("PRAGMA wal_autocheckpoint").fetchone()
            with connect(file) as other:
                other.execute("PRAGMA busy_timeout = 0")
                with pytest.raises(sqlite3.OperationalError, match="locked"):
                    other.execute("BEGIN IMMEDIATE")
            outcomes.append(automatic)

    event.listen(Engine, "before_cursor_execute", try_to_write)
    try:
        local.import_files("summer.csv")
    finally:
        event.remove(Engine, "before_cursor_execute", try_to_write)
    assert outcomes == [(0,)]
