"""Whatever --db names, a ledger opens or one clear sentence says why not."""

import gc
import random
import sqlite3
import sys
from pathlib import Path, PureWindowsPath
from urllib.parse import quote

import pytest

from ledger import Ledger
from ledger.store import sqlite
from tests.faults.rig import at_each_write, contents, execute, spring
from tests.postgres import PASSWORD
from tests.support import CommandLine, write


def refusal(db, line="list"):
    (message,) = CommandLine("--db", str(db)).refused(line).splitlines()
    return message


def test_reading_a_ledger_that_does_not_exist_creates_nothing(ratings, folder):
    for line in ("list", "verify", "replay", "backup copy.db", "export out", "void g1 --reason x"):
        assert "There is no ledger" in ratings.refused(line)
    assert list(folder.iterdir()) == []


def test_a_file_that_is_no_ledger_is_left_alone(folder):
    execute("members.db", "CREATE TABLE members (name)")
    for path in (spring(), write("short", "notes"), Path("members.db")):
        before = path.read_bytes()
        for line in ("list", "player add Ida"):
            assert "is not a ratings ledger" in refusal(path, line)
        assert path.read_bytes() == before
    assert "is not a ratings ledger" in refusal(folder, "player add Ida")


def test_paths_that_cannot_hold_a_ledger(folder):
    Path("loop").symlink_to("loop")
    assert "does not exist: create it" in refusal("absent/r.db", "player add Ida")
    assert "does not exist: create it" in refusal("~no-such-user/r.db", "player add Ida")
    assert "File name too long" in refusal("x" * 300, "player add Ida")
    assert "There is no ledger" in refusal("loop")


@pytest.mark.parametrize("name", ["klub ?#%41 ř.db", "[a]*.db", "sqlite:///url.db", "empty.db"])
def test_any_name_can_be_a_ledger(folder, name):
    write("empty.db", "")
    ratings = CommandLine("--db", name)
    ratings("import", spring())
    assert ratings.json("verify")["games"] == 3
    assert Path(name.removeprefix("sqlite:///")).stat().st_size


def test_a_file_cut_short_or_overwritten_is_damage(file, shell):
    whole = file.read_bytes()
    for damaged in (whole[: len(whole) // 2], whole[:4096] + b"\xff" * (len(whole) - 4096)):
        file.write_bytes(damaged)
        for line in ("list", "verify", "import summer.csv"):
            assert "go back to a backup" in shell.refused(line)


@pytest.mark.parametrize(
    "table", ["ledger_format", "ledger_events", "ledger_personal", "ledger_texts"]
)
def test_a_lost_table_of_the_ledger_itself_is_damage(db, filled, ratings, table):
    execute(db, f"DROP TABLE {table}")
    for line in ("verify", "replay", "import summer.csv"):
        assert "go back to a backup" in ratings.refused(line)


def test_a_wrong_password_or_database(postgres_server):
    message = refusal(postgres_server.url("postgres", password="guessed-3"))
    assert "did not accept the user and password" in message
    assert "guessed-3" not in message
    assert 'database "passwords" does not exist' in refusal(postgres_server.url("passwords"))


def test_a_server_that_is_down(folder):
    message = refusal(f"postgresql://officer:{PASSWORD}@{quote(str(folder), safe='')}/club")
    assert "that the server is running" in message
    assert PASSWORD not in message


def test_a_missing_driver(folder, monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    assert "needs a driver" in refusal(f"postgresql:///club?host={folder}")


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://officer:SECRET@SECRET@{host}/club",
        "postgresql://officer:SECRET/SECRET@{host}/club",
        "postgresql://officer:SECRET%zz@{host}/club",
        "postgresql://officer:SECRET?x=SECRET@{host}/club",
        "postgresql://officer:SECRET#SECRET@{host}/club",
        "postgresql://{host}/club?password=SECRET",
        "postgresql://{host}/club?pasword=SECRET",
        "postgres://officer:SECRET@{host}/club?sslmode=never",
        "postgresql+psycopg://officer:SECRET@{host}/club",
        "postgresql:/officer:SECRET@{host}/club",
        "postgresql//officer:SECRET@{host}/club",
        "mysql://officer:SECRET@{host}/club",
        "host={host} password=SECRET",
    ],
)
def test_no_slip_in_a_url_shows_the_password(folder, url, monkeypatch):
    import psycopg

    connect, host = psycopg.connect, str(folder)
    # However a slip is read, the only place tried is this empty folder.
    monkeypatch.setattr(psycopg, "connect", lambda **given: connect(**given | {"host": host}))
    assert "SECRET" not in refusal(url.format(host=quote(host, safe="")), "player add Ida")
    assert list(folder.iterdir()) == []


def test_the_password_is_neither_printed_nor_stored(postgres_server, folder):
    db = postgres_server.new_database()
    ratings = CommandLine("--db", db)
    lines = ["list", f"import {spring()} --reason {db}", "log", "export out", f"import {db}", db]
    said = "".join(repr(ratings.attempt(line)) for line in lines)
    assert "Created a new ledger at postgresql://officer@" in said
    assert PASSWORD not in said + repr(contents(db)) + Path("out").read_text(encoding="utf-8")


def test_a_database_that_cannot_hold_every_letter(postgres_server, folder):
    create = "CREATE DATABASE western ENCODING LATIN1 LOCALE 'C' TEMPLATE template0"
    execute(postgres_server.url("postgres"), create)
    assert "encoding is UTF8" in refusal(postgres_server.url("western"), f"import {spring()}")


def test_ledgers_in_schemas_of_one_database_keep_apart(postgres_server, folder):
    db = postgres_server.new_database()
    for schema, name in (("chess", "Ida"), ("bridge", "Ola")):
        execute(db, f"CREATE SCHEMA {schema}")
        ratings = CommandLine("--db", f"{db}?options=-csearch_path%3D{schema}")
        ratings(f"player add {name}")
        assert ratings.json("verify")["decisions"] == 1


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (r"\\nas\klubb 1\r#.db", "file:////nas/klubb%201/r%23.db?mode=rw"),
        (r"Z:\šach\r.db", "file:///Z:/%C5%A1ach/r.db?mode=rw"),
    ],
)
def test_a_windows_path_names_no_host_to_sqlite(path, uri):
    assert sqlite.file_uri(PureWindowsPath(path)) == uri


def test_sqlite_opens_a_path_that_starts_like_a_share(file):
    with sqlite.connect(sqlite.file_uri(Path(f"/{file}"))) as sql:
        assert sql.exec_driver_sql("SELECT version FROM ledger_format").scalar() == 2


def test_a_bit_flipped_in_an_index_is_told_and_a_backup_mends_it(file, local, shell):
    (page,) = execute(file, "SELECT rootpage FROM sqlite_master WHERE name LIKE '%by_date'")[0]
    data = bytearray(file.read_bytes())
    data[data.index(b"2024-04-05", (page - 1) * 16384) + 3] ^= 1
    file.write_bytes(data)
    assert "is damaged (row" in shell.refused("verify")
    shell("backup copy.db")
    assert Ledger("copy.db").verify().games == 3


def test_a_bad_byte_in_the_schema_never_ends_in_a_traceback(file, shell):
    whole, chance = file.read_bytes(), random.Random(13)
    statements = [
        row[0].encode() for row in execute(file, "SELECT sql FROM sqlite_master") if row[0]
    ]
    told = 0
    for statement in statements:
        data = bytearray(whole)
        data[whole.index(statement) + chance.randrange(len(statement))] = chance.choice(
            b"\xff\x80x("
        )
        for line in ("verify", "list", "void g1 --reason unplayed"):
            file.write_bytes(data)
            code, _, err = shell.attempt(line)
            assert code == 0 or "damaged" in err, (statement, line, err)
            told += code
    assert told > len(statements)


@pytest.fixture
def few_variables(monkeypatch):
    """Makes SQLite take only so many variables in a statement, as it did before 3.32."""
    real = sqlite3.connect

    def limit(most):
        def connect(*arguments, **options):
            connection = real(*arguments, **options)
            connection.setlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER, most)
            return connection

        monkeypatch.setattr(sqlite3, "connect", connect)

    return limit


def test_an_old_sqlite_works_or_is_named(shell, few_variables):
    rows = "".join(f"2024-03-01,Home {n},Away {n},1-0\n" for n in range(600))
    write("games.csv", "date,player1,player2,result\n" + rows)
    few_variables(999)
    for line in ("import games.csv --system tbn", "list", "verify", "player erase p1"):
        shell(line)
    few_variables(20)
    assert "needs SQLite 3.32 or later" in shell.refused("replay")


def test_a_server_error_that_says_nothing_of_the_data_is_not_damage(postgres_server, folder):
    from psycopg.errors import DuplicatePreparedStatement

    def fail(*_):
        raise DuplicatePreparedStatement("prepared statement already exists")

    db = postgres_server.new_database()
    with at_each_write(db, fail):
        assert "could not do that" in refusal(db, "player add Ida")


def test_nothing_outlives_a_transaction_on_the_server_as_a_pooler_needs(postgres_server, folder):
    from sqlalchemy import Engine, event

    left = []

    def look(connection):
        driver = connection.connection.driver_connection
        driver.commit()
        left.extend(driver.execute("SELECT name FROM pg_prepared_statements"))
        left.extend(set(driver.execute("SHOW lock_timeout")) - {("0",)})

    ledger = Ledger(postgres_server.new_database())
    event.listen(Engine, "commit", look)
    try:
        ledger.import_files(spring())
        ledger.erase("p1")
    finally:
        event.remove(Engine, "commit", look)
    assert left == []


def test_the_library_leaves_the_cycle_collector_alone(folder):
    seen = set()
    gc.enable()
    Ledger(progress=lambda *_: seen.add(gc.isenabled())).import_files(spring())
    assert seen == {True}
