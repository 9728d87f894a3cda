"""A full disk, and files that may not be written."""

import os
import shutil
import signal
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from ledger import Ledger
from ledger.views import tables
from tests.faults.rig import contents, execute, halting_at, spring
from tests.support import ROOT, CommandLine, write

resource = pytest.importorskip("resource")
NOBODY = 65534


@contextmanager
def room(size):
    """No file can be written beyond this size."""
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
    yield


@contextmanager
def unprivileged():
    if os.geteuid() == 0:  # to whom nothing is read-only
        os.setgroups([])
        os.setgid(NOBODY)
        os.setuid(NOBODY)
    yield


def season():
    rows = [f"2024-{n % 12 + 1:02}-09,Home {n},Away {n},1-0\n" for n in range(300)]
    return write("season.csv", "date,player1,player2,result\n" + "".join(rows))


@pytest.fixture
def shelf(file, shell):
    """A copy of the ledger where any user may look. All that the commands load is loaded first,
    since the program itself may be where that user may not."""
    for line in ("list", "verify", "explain p1", "backup b.db", "export e", "replay"):
        shell(line)
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o777)
        yield Path(shutil.copy(file, name))


@pytest.mark.parametrize("size", [0, 20_000, 60_000])
def test_a_full_disk_stores_nothing(file, local, start, size):
    before = contents(file)
    code, _, err = start(file, f"import {season()}", room(size)).ended()
    assert code == 1
    assert "is full or failing, and nothing was stored" in err
    assert contents(file) == before
    assert local.import_files("season.csv").added == 300


def test_a_disk_that_fills_after_the_commit_says_where_the_write_is(file, local, start):
    local.import_files(season())
    write("more.csv", Path("season.csv").read_text().replace("2024", "2025").replace(" ", " x"))
    shutil.copy(file, "trial.db")
    Ledger("trial.db").import_files("more.csv")
    code, _, err = start(file, "import more.csv", room(os.stat("trial.db").st_size - 8192)).ended()  # noqa: PTH116
    assert (code, "The write is stored, but partly in" in err) == (0, True), err
    assert local.verify().games == 603


def test_a_full_disk_leaves_no_new_ledger(start, folder):
    code, _, err = start("new.db", f"import {spring()}", room(20_000)).ended()
    assert (code, "is full" in err) == (1, True)
    assert [path.name for path in folder.iterdir()] == ["spring.csv"]


def test_a_ledger_on_a_full_disk_can_be_read(file, shell, start):
    assert start(file, "list", room(0)).ended() == (0, shell("list").out, "")


@pytest.mark.parametrize("command", ["backup", "export"])
def test_a_copy_that_fails_half_way_leaves_the_older_one(
    db, filled, ratings, start, folder, command
):
    ratings(f"{command} copies")
    older = Path("copies").read_bytes()
    filled.import_files(season())
    code, _, err = start(db, f"{command} copies", room(40_000)).ended()
    assert (code, str(Path("copies")) in err) == (1, True), err
    assert Path("copies").read_bytes() == older
    assert not list(folder.glob(".*"))


def test_a_killed_backup_leaves_the_older_one_and_is_swept_up(db, filled, start, folder):
    older = filled.backup("copy.db").hash
    filled.import_files("summer.csv")
    start(db, "backup copy.db", halting_at(db, "COMMIT")).halted().send(signal.SIGKILL).ended()
    assert Ledger("copy.db").verify().hash == older
    assert filled.backup("copy.db").hash != older
    assert not list(folder.glob(".*"))


@pytest.mark.parametrize(
    ("file_mode", "folder_mode"), [(0o444, 0o777), (0o666, 0o555), (0o444, 0o555)]
)
def test_a_read_only_ledger_is_read_and_not_written(shelf, shell, start, file_mode, folder_mode):
    shelf.chmod(file_mode)
    shelf.parent.chmod(folder_mode)
    for line in ("list", "verify", "explain p1 --known-at d1"):
        assert start(shelf, line, unprivileged()).ended() == (0, shell(line).out, "")
    code, _, err = start(shelf, "void g1 --reason unplayed", unprivileged()).ended()
    assert (code, "is read-only, and nothing was stored" in err) == (1, True), err
    assert list(shelf.parent.iterdir()) == [shelf]


def test_a_read_only_ledger_of_another_release_is_rated_in_memory(shelf, shell, start, monkeypatch):
    expected = {line: shell(line).out for line in ("list", "verify")}
    shelf.chmod(0o444)
    monkeypatch.setattr(tables, "LAYOUT", tables.LAYOUT + 1)
    for line, text in expected.items():
        code, out, err = start(shelf, line, unprivileged()).ended()
        assert (code, out, "worked out anew" in err) == (0, text, True), err


def test_a_read_only_ledger_of_format_1_is_read_checked_and_copied(shelf, shell, start):
    released = ROOT / "tests/fixtures/format-1"
    lines = ("list --pool nbf", "check", "verify")
    writable = CommandLine("--db", shutil.copy(released / "ledger.db", "writable.db"))
    expected = {line: writable.attempt(line)[:2] for line in lines}
    shutil.copyfile(released / "ledger.db", shelf)
    shelf.chmod(0o444)
    for line, outcome in expected.items():
        assert start(shelf, line, unprivileged()).ended()[:2] == outcome
    copy = shelf.with_name("copy.jsonl")
    assert start(shelf, f"export {copy}", unprivileged()).ended().code == 0
    assert copy.read_bytes() == (released / "ledger.jsonl").read_bytes()
    assert shelf.read_bytes() == (released / "ledger.db").read_bytes()


def test_what_may_not_be_reached_is_named(shelf, start):
    def refusal(db, line):
        code, _, err = start(db, line, unprivileged()).ended()
        assert code == 1
        return err

    shelf.chmod(0o444)
    shelf.parent.chmod(0o555)
    assert "read-only" in refusal(shelf.with_name("new.db"), "player add Ida")
    for command in ("backup", "export"):
        assert "Permission denied" in refusal(shelf, f"{command} {shelf.with_name('copy')}")
    shelf.chmod(0o000)
    assert "no permission to read" in refusal(shelf, "list")
    shelf.parent.chmod(0o000)
    assert "cannot be reached: Permission denied" in refusal(shelf, "list")


def test_a_read_with_no_lock_notices_a_write_by_another_user(shelf, start):
    shelf.chmod(0o444)
    reader = start(shelf, "verify", both(unprivileged(), halting_at(shelf, "CREATE"))).halted()
    shelf.chmod(0o644)
    Ledger(shelf).import_files("summer.csv")
    assert "changed while it was being read" in reader.send(signal.SIGCONT).ended().err


@contextmanager
def both(one, other):
    with one, other:
        yield


def test_a_server_user_who_may_only_read_is_told_so(postgres_server, folder):
    db = postgres_server.new_database()
    Ledger(db).import_files(spring())
    execute(db, "CREATE USER auditor PASSWORD 'looking-9'")
    execute(db, "GRANT SELECT ON ALL TABLES IN SCHEMA public TO auditor")
    auditor = CommandLine("--db", f"postgresql://auditor:looking-9@{db.partition('@')[2]}")
    assert auditor.json("verify")["games"] == 3
    assert auditor.json("backup copy.db")["hash"] == Ledger(db).verify().hash
    assert "lacks the right" in auditor.refused("void g1 --reason unplayed")
