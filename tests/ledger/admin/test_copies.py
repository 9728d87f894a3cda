"""Export, restore and backup."""

import json
from pathlib import Path

import pytest

from ledger import Ledger
from tests.faults.rig import contents, execute, on_server, spring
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


# Lines: 1 the header, 2 to 7 the events, 8 to 11 the people, 12 the end.
DAMAGES = {
    "empty": ("is empty", lambda lines: []),
    "no export": (":1 is not", lambda lines: [b"date,white,black"]),
    "no header": (":1 is not the start", lambda lines: lines[1:]),
    "newer": ("upgrade the program", lambda lines: with_field(lines, 1, format=2)),
    "cut at a line": (":11 is the last line", lambda lines: lines[:-1]),
    "cut in a line": (":4 is not a line", lambda lines: [*lines[:3], lines[3][:50]]),
    "another encoding": (":9 is not a line", lambda x: [*x[:8], b'"\xf8"', *x[9:]]),
    "nested without end": (":2 is not a line", lambda lines: [lines[0], b"[" * 100_000]),
    "an event edited": ("position 3", lambda lines: with_field(lines, 4, body="{}")),
    "an event removed": ("position 3", lambda lines: lines[:3] + lines[4:]),
    "an event twice": ("position 3", lambda lines: lines[:4] + lines[3:]),
    "the last event removed": (":11 is damaged", lambda lines: lines[:6] + lines[7:]),
    "a number as text": (":3 is damaged", lambda lines: with_field(lines, 3, position="2")),
    "half a letter": (":3 is damaged", lambda lines: with_field(lines, 3, type="\ud800")),
    "a name edited": ("details of p1", lambda lines: with_field(lines, 8, details="{}")),
    "a person removed": ("details of p1", lambda lines: lines[:7] + lines[8:]),
    "a person twice": ("twice", lambda lines: lines[:8] + lines[7:]),
    "a person too late": ("position 7", lambda x: [*with_field(x, 8, position=9)[:8], *x[7:]]),
    "a huge key": (":8 is damaged", lambda lines: with_field(lines, 8, player=10**30)),
    "a NUL": (":8 is damaged", lambda lines: with_field(lines, 8, salt="\0")),
    "lines after the end": (":13 is damaged", lambda lines: lines + lines[1:]),
}


@pytest.fixture
def lines(folder):
    source = Ledger("source.db")
    source.import_files(spring())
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
