"""After an erasure, no byte of the person's names and ids is in the files."""

from pathlib import Path

from ledger import Ledger
from tests.faults.rig import connect, execute, on_server
from tests.support import write

SECRETS = ["Quixby", "Zzyzx", "Xanthippe", "Wyvernclub", "7766554433"]


def traces(*paths):
    found = b"".join(Path(path).read_bytes() for path in paths).lower()
    return [secret for secret in SECRETS if secret.lower().encode() in found]


def files(db, request):
    if not on_server(db):
        return [path for path in Path().iterdir() if "ratings.db" in path.name]
    execute(db, "CHECKPOINT")
    query = "SELECT pg_relation_filepath(oid) FROM pg_class WHERE relname ~ '^(view|ledger)_'"
    data = request.getfixturevalue("postgres_server").folder / "data"
    return [data / name for (name,) in execute(db, query) if name]


def record_them(ledger):
    others = [f"2024-02-{n % 28 + 1:02},Home {n},,Away {n},1-0\n" for n in range(150)]
    own = "2024-01-05,Quixby Tall,7766554433,Home 1,1-0\n2024-01-06,Zzyzx Tall,,Home 2,0-1\n"
    bad = "2024-01-07,Quixby Tall,7766554433,Quixby Tall,1-0\n"
    write("games.csv", "date,player1,id1,player2,result\n" + own + bad + "".join(others))
    ledger.import_files("games.csv", system="tbn", skip_bad=True)
    ledger.edit_player("Quixby Tall", club="Wyvernclub")
    ledger.rename("Quixby Tall", "Xanthippe Tall")
    ledger.correct("g5", {"player1": "Xanthippe Tall"}, reason="misread")
    ledger.merge("Zzyzx Tall", "Xanthippe Tall")
    ledger.publish("winter")
    ledger.replay()


def test_no_byte_is_left_in_the_ledger_or_in_what_it_gives_out(db, ledger, ratings, request):
    record_them(ledger)
    assert traces(*files(db, request)) == SECRETS
    assert ratings("player erase 'Xanthippe Tall'").err == ""
    assert traces(*files(db, request)) == []
    assert ledger.import_files("games.csv", skip_bad=True).added == 0
    ledger.export("out.jsonl")
    ledger.backup("copy.db")
    lines = ["list", "games", "show e1", "list --published winter"]
    shown = [ratings(f"{line} --known-at d6 --format json").out for line in lines]
    assert all("(erased p1)" in text for text in shown)
    shown += [ratings(line).out for line in ("log", "imports --format json", "diff --from d1")]
    assert traces("out.jsonl", "copy.db", write("shown", "".join(shown)), *files(db, request)) == []
    assert ledger.verify().games == 152


def test_the_log_is_emptied_while_another_program_has_the_file_open(local, request):
    local.add_player("Ida")
    with connect("ratings.db") as other:
        other.execute("SELECT count(*) FROM ledger_events").fetchall()
        record_them(local)
        assert traces("ratings.db-wal") == SECRETS
        local.erase("Xanthippe Tall")
        assert traces(*files("ratings.db", request)) == []


def test_a_reader_that_holds_up_the_scrubbing_is_told_of(db, ledger, request):
    record_them(ledger)
    notices = []
    impatient = Ledger(db, wait=0, notify=notices.append)
    with connect(db) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT count(*) FROM view_people").fetchall()
        impatient.erase("Xanthippe Tall")
    impatient.erase("p1")
    (notice,) = notices
    assert "erase the player again by their id" in notice
    assert traces(*files(db, request)) == []


def test_details_put_back_after_an_erasure_are_damage(file, shell):
    (row,) = execute(file, "SELECT * FROM ledger_personal WHERE player = 1")
    shell("player erase p1")
    execute(file, "INSERT INTO ledger_personal VALUES (?, ?, ?, ?)", *row)
    assert "the details of p1" in shell.refused("verify")
