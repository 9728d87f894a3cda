"""Export, restore and backup."""

import json
import os
import signal
from pathlib import Path

import pytest

from ledger import Ledger
from tests.faults.rig import contents, execute, halting_at, on_server
from tests.support import CommandLine, listed, write


def test_a_ledger_moves_between_the_databases_with_equal_hashes(file, local, postgres_server):
    local.correct("g1", {"result": "0-1"}, reason='a line\u2028separator, a \\ and a "')
    local.erase("p4")
    local.export("out.jsonl")
    shared, home = Ledger(postgres_server.new_database()), Ledger("home.db")
    shared.restore("out.jsonl")
    assert shared.verify() == local.verify()
    assert shared.explain("p1") == local.explain("p1")
    shared.import_files("summer.csv")
    shared.export("back.jsonl")
    home.restore("back.jsonl")
    shared.backup("backup.db")
    assert home.verify() == shared.verify() == Ledger("backup.db").verify()
    assert home.log() == shared.log()
    assert home.ranking() == shared.ranking()


def with_field(lines, number, **fields):
    changed = json.dumps(json.loads(lines[number - 1]) | fields).encode()
    return [*lines[: number - 1], changed, *lines[number:]]


# Lines: 1 the header, 2 to 6 the events, 7 and 8 the people, 9 and 10 texts, 11 the end.
DAMAGES = {
    "empty": ("is empty", lambda lines: []),
    "no export": (":1 is not", lambda lines: [b"date,white,black"]),
    "no header": (":1 is not the start", lambda lines: lines[1:]),
    "newer": ("upgrade the program", lambda lines: with_field(lines, 1, format=3)),
    "cut at a line": (":10 is the last line", lambda lines: lines[:-1]),
    "cut in a line": (":4 is not a line", lambda lines: [*lines[:3], lines[3][:50]]),
    "another encoding": (":9 is not a line", lambda x: [*x[:8], b'"\xf8"', *x[9:]]),
    "nested without end": (":2 is not a line", lambda lines: [lines[0], b"[" * 100_000]),
    "an event edited": ("position 3", lambda lines: with_field(lines, 4, body="{}")),
    "an event removed": ("position 3", lambda lines: lines[:3] + lines[4:]),
    "an event twice": ("position 3", lambda lines: lines[:4] + lines[3:]),
    "the last event removed": (":10 is damaged", lambda lines: lines[:5] + lines[6:]),
    "a number as text": (":3 is damaged", lambda lines: with_field(lines, 3, position="2")),
    "half a letter": (":3 is damaged", lambda lines: with_field(lines, 3, type="\ud800")),
    "a name edited": ("details of p2", lambda lines: with_field(lines, 8, details="{}")),
    "a person removed": ("details of p2", lambda lines: lines[:7] + lines[8:]),
    "a person twice": ("twice", lambda lines: lines[:8] + lines[7:]),
    "a person too late": ("position 6", lambda x: [*with_field(x, 8, position=9)[:8], *x[7:]]),
    "a text edited": ("a text", lambda x: [line.replace(b"Coupe", b"Derby") for line in x]),
    "a text removed": ("a text", lambda lines: lines[:8] + lines[9:]),
    "a text twice": ("twice", lambda lines: lines[:9] + lines[8:]),
    "texts in format 1": (":9 is damaged", lambda lines: with_field(lines, 1, format=1)),
    "a huge key": (":8 is damaged", lambda lines: with_field(lines, 8, player=10**30)),
    "a NUL": (":8 is damaged", lambda lines: with_field(lines, 8, salt="\0")),
    "lines after the end": (":12 is damaged", lambda lines: lines + lines[1:]),
}


@pytest.fixture
def lines(folder):
    source = Ledger("source.db")
    source.record("Ida", "Ola", "1-0", {"event": "Coupe"}, system="tbn", new=True)
    source.export("out.jsonl")
    return Path("out.jsonl").read_bytes().splitlines()


def test_a_damaged_export_restores_nothing(ratings, lines):
    for name, (message, damage) in DAMAGES.items():
        Path("bad.jsonl").write_bytes(b"\n".join(damage(lines)))
        assert message in ratings.refused("restore bad.jsonl"), name
    assert "cannot be read" in ratings.refused("restore absent.jsonl")
    ratings("restore out.jsonl --dry-run")
    assert "There is no ledger" in ratings.refused("list")


def test_an_export_that_went_through_a_windows_editor_restores(local, lines):
    Path("saved.jsonl").write_bytes(b"\xef\xbb\xbf" + b"\r\n".join([*lines, b"", b""]))
    assert local.restore("saved.jsonl").warnings == []
    assert local.verify() == Ledger("source.db").verify()


def test_a_restore_does_not_claim_that_nobody_moved(file, shell):
    shell("backup copy.db")
    shell("import summer.csv")
    assert "moved" not in shell("restore copy.db --replace").out


def test_restore_refuses_a_ledger_that_is_not_empty(db, filled, ratings):
    filled.export("out.jsonl")
    before = contents(db)
    assert "not empty" in ratings.refused("restore out.jsonl")
    assert contents(db) == before


def test_copies_need_no_read_models(db, filled):
    before = listed(filled)
    execute(db, "DROP TABLE view_standings")
    assert filled.export("out.jsonl").hash == filled.backup("copy.db").hash
    assert listed(Ledger("copy.db")) == before


def test_a_slip_in_the_name_destroys_no_other_file(db, filled, ratings, folder):
    Ledger("other.db").add_player("Ida")
    execute("members.db", "CREATE TABLE members (name)")
    Path("folder").mkdir()
    names = ["spring.csv", "other.db", "members.db", *[db] * (not on_server(db))]
    before = [Path(name).read_bytes() for name in names]
    for command in ("backup", "export"):
        for name in names:
            assert "name another file" in ratings.refused(command, name), (command, name)
        assert "is not a file" in ratings.refused(f"{command} folder")
        assert "No such file or directory" in ratings.refused(f"{command} absent/copy")
    assert [Path(name).read_bytes() for name in names] == before


def test_an_old_backup_is_not_written_over_the_ledger(file, local):
    local.backup("old.db")
    local.import_files("summer.csv")
    message = CommandLine("--db", "old.db").refused("backup ratings.db")
    assert "holds events that this ledger does not" in message
    assert local.backup("old.db").hash == Ledger("old.db").verify().hash


@pytest.mark.parametrize("command", ["backup", "export"])
def test_a_copy_that_was_kept_private_stays_so(file, shell, command):
    write("copy", "").chmod(0o600)
    shell(f"{command} copy")
    assert Path("copy").stat().st_mode & 0o777 == 0o600
    assert Path("copy").stat().st_size


def mode(name):
    return Path(name).stat().st_mode & 0o777


@pytest.mark.parametrize("command", ["backup", "export"])
def test_a_ledger_is_private_and_no_copy_is_more_open(file, shell, command):
    write("old", "").chmod(0o644)
    for name in ("new", "old"):
        shell(command, name)
    shell("--db restored.db restore new")
    assert [mode(name) for name in (file, "new", "old", "restored.db")] == [0o600] * 4
    file.chmod(0o640)
    Path("old").chmod(0o666)
    shell(command, "old")
    assert mode("old") == 0o640


def test_an_export_replaces_only_an_earlier_one_of_its_ledger(file, local, shell):
    local.backup("old.db")
    local.export("out.jsonl")
    local.import_files("summer.csv")
    assert local.export("out.jsonl").hash == local.verify().hash
    Ledger("other.db").add_player("Ida")
    kept = Path("out.jsonl").read_bytes()
    for db in ("old.db", "other.db"):
        assert "holds events that this ledger" in shell.refused(f"--db {db} export out.jsonl")
    assert Path("out.jsonl").read_bytes() == kept


def test_a_backup_restores_with_its_secrets_and_an_export_without(file, local, db):
    execute(file, "INSERT INTO ledger_secrets VALUES ('link', '1', 'https://sheet.example/k3y')")
    local.backup("copy.db")
    local.export("out.jsonl")
    target = db if on_server(db) else "new.db"
    Ledger(target).restore("copy.db")
    assert Ledger(target).verify() == local.verify()
    assert contents(target)["ledger_secrets"] == contents(file)["ledger_secrets"]
    assert b"k3y" not in Path("out.jsonl").read_bytes()


def test_a_damaged_backup_restores_nothing(file, local, shell):
    local.backup("copy.db")
    execute("copy.db", "DELETE FROM ledger_personal WHERE player = 2")
    before = contents(file)
    assert "copy.db is damaged at position" in shell.refused("restore copy.db --replace")
    assert contents(file) == before


@pytest.mark.parametrize("state", ["sound", "damaged", "deleted"])
def test_a_backup_is_restored_beside_the_log_of_a_crash(file, local, shell, start, state):
    head = local.backup("copy.db").hash
    local.import_files("summer.csv")
    crash = start(file, "player add Ida", halting_at(file, "COMMIT")).halted()
    crash.send(signal.SIGKILL).ended()
    assert Path("ratings.db-wal").exists()
    if state == "deleted":
        file.unlink()
    elif state == "damaged":
        os.truncate(file, 20_000)
    shell("restore copy.db --replace --dry-run")
    assert not list(Path().glob("*replaced*"))
    said = shell(f"restore copy.db {'' if state == 'deleted' else '--replace'}").err
    assert "kept as" in said
    assert local.verify().hash == head
    assert state != "sound" or Ledger("ratings.replaced-1.db").verify().games == 5


def test_a_damaged_ledger_is_replaced_only_when_asked(file, local, shell):
    local.backup("copy.db")
    os.truncate(file, 20_000)
    assert "--replace" in shell.refused("restore copy.db")


@pytest.mark.parametrize("name", ["g.csv", "g.xlsx"])
def test_an_output_file_is_replaced_only_as_it_was_written(file, local, shell, name):
    shell("games --output", name)
    first = Path(name).read_bytes()
    local.import_files("summer.csv")
    shell("games --output", name)
    assert Path(name).read_bytes() != first
    edited = Path(name).read_bytes() + b"g9,2024-09-01\n"
    Path(name).write_bytes(edited)
    assert "may hold your work" in shell.refused("games --output", name)
    assert Path(name).read_bytes() == edited


def test_a_control_character_in_a_files_name_is_never_passed_on(file, shell):
    name = "a\x1b]0;b\x07\x9b.csv"
    Path("summer.csv").rename(name)
    said = [shell("import", name), shell("export", f"{name}.jsonl"), shell.attempt("log", name)]
    for line in ("imports", "log", "games", "explain p5", "show e3"):
        said += [shell(f"{line} --format {style}") for style in ("table", "csv", "json")]
    shell("games --output out.csv")
    shown = "".join(one.out + one.err for one in said) + Path("out.csv").read_text("utf-8")
    assert "a?]0;b??.csv" in shown
    assert set(shown) & set("\x1b\x07\x9b") == set()
