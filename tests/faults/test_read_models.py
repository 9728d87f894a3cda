"""Read models that are lost, damaged, or from another release."""

import pytest

from ledger import Ledger
from ledger.store.stream import Stream
from ledger.views import tables
from ledger.views.accounts import account_from, packed
from ledger.views.reratings import reratings
from ledger.views.upkeep import stamp_views
from ledger.views.view import View
from projections.systems import SYSTEMS, system_named
from tests.faults.rig import contents, execute, on_server
from tests.support import EXAMPLES, listed

NAMES = list(tables.metadata.tables)
COMMANDS = ["list", "explain p1", "show e1", "correct g3 result=1-0 --reason misread --dry-run"]
NOTICED = {
    "every table dropped": [f"DROP TABLE {name}" for name in NAMES],
    "every table emptied": [f"DELETE FROM {name}" for name in NAMES],
    "the seal dropped": ["DROP TABLE view_seal"],
    "the standings dropped": ["DROP TABLE view_standings"],
    "a column renamed": ["ALTER TABLE view_standings RENAME COLUMN rating TO elo"],
    "a person deleted": ["DELETE FROM view_people WHERE player = 1"],
    "a month deleted": ["DELETE FROM view_accounts WHERE month = '2024-03'"],
    "a link deleted": ["DELETE FROM view_links WHERE subject = 'e1'"],
    "a rating raised": ["UPDATE view_standings SET rating = rating + 5 WHERE player = 1"],
    "links that lead nowhere": ["UPDATE view_links SET position = position + 90"],
}
WRONG = {
    "steps of garbage": [("UPDATE view_accounts SET steps = ?", b"\xff\x00")],
    "steps of another shape": [("UPDATE view_accounts SET steps = ?", packed({1: [[1], 2]}))],
    "state of garbage": [("UPDATE view_standings SET extra = ?", b"\xff\x00")],
    "state of another shape": [("UPDATE view_standings SET extra = ?", packed([7]))],
    "accounts of nobody": [("UPDATE view_accounts SET accounts = ?", packed({}))],
    "no count of games": ["UPDATE view_standings SET games = NULL"],
    "no dates": ["UPDATE view_events SET first = 'spring', last = NULL"],
    "no ids": ["UPDATE view_people SET ids = NULL"],
    "another name": ["UPDATE view_people SET name = 'Somebody' WHERE player = 2"],
    "links to other events": ["UPDATE view_links SET position = 1 WHERE subject = 'e1'"],
    "spans of other events": ["UPDATE view_spans SET event = 77"],
    "a revert that never was": ["UPDATE view_decisions SET undoes = 1"],
}
OF_SQLITE = {
    "text for numbers": ["UPDATE view_standings SET rating = 'high', player = 'p' || player"],
    "bytes for text": ["UPDATE view_standings SET last = CAST(x'fffe' AS TEXT)"],
    "bytes in the seal": ["UPDATE view_seal SET fingerprint = CAST(x'fffe' AS TEXT)"],
}
OF_POSTGRES = {
    "a column's type": ["ALTER TABLE view_standings ALTER COLUMN rating TYPE text"],
}


def test_damage_is_told_plainly_and_replay_mends_it(db, filled, ratings):
    sound = contents(db)
    # A wrong value meets the same code on both databases, so the server gets a sample of those.
    sample = dict(list(WRONG.items())[::4])
    damages = NOTICED | (sample | OF_POSTGRES if on_server(db) else WRONG | OF_SQLITE)
    for name, statements in damages.items():
        for statement in statements:
            execute(db, *([statement] if isinstance(statement, str) else statement))
        for line in COMMANDS[:1] if name in NOTICED and on_server(db) else COMMANDS:
            code, _, err = ratings.attempt(line)
            # Only `verify` compares every value: others may not notice, but they never crash.
            assert code in ((1,) if name in NOTICED else (0, 1)), (name, line)
            if name in NOTICED or "damaged" in err:
                assert "`ratings replay` rebuilds them" in err, (name, line)
        assert "`ratings replay` rebuilds them" in ratings.refused("verify"), name
        ratings("replay")
        assert contents(db) == sound, name


@pytest.mark.parametrize("files", ["chess/players chess/spring", "bridge/autumn"])
def test_replay_mends_rule_state_of_another_shape(local, shell, files):
    local.import_files(*(EXAMPLES / f"{name}.csv" for name in files.split()))
    sound = contents("ratings.db")
    for garbage in ([], "x", None):
        (held,) = execute("ratings.db", "SELECT max(extra) FROM view_standings")[0]
        state = dict.fromkeys(account_from(0, 0, "", held).extra, garbage)
        execute("ratings.db", "UPDATE view_standings SET extra = ?", packed(state))
        assert shell.attempt("list").code in (0, 1)
        local.replay()
        assert contents("ratings.db") == sound


def test_replay_says_whose_stored_rating_was_wrong(db, filled):
    right = listed(filled)["Inès Roseau"]
    execute(db, "UPDATE view_standings SET rating = rating + 5 WHERE player = 1")
    assert [(one.name, one.after) for one in filled.replay().changes] == [("Inès Roseau", right)]
    execute(db, "DROP TABLE view_standings")
    assert "no telling who moved" in filled.replay().warnings[0]


def test_a_fault_of_the_program_is_not_blamed_on_the_tables(db, filled):
    def fault(*_):
        raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        Ledger(db, progress=fault).import_files("summer.csv")


@pytest.mark.parametrize("line", ["list", "verify", "player add Ida"])
def test_a_release_that_fixes_a_formula_rebuilds_and_says_who_moved(
    db, filled, ratings, monkeypatch, line
):
    right, system = listed(filled), system_named("tbn")
    for player, error in ((1, "+ 500"), (2, "- 500")):  # as the old formula had them
        execute(db, f"UPDATE view_standings SET rating = rating {error} WHERE player = {player}")
    monkeypatch.setattr(type(system), "version", system.version + 1)
    first, *moves = ratings(line).err.splitlines()
    assert first.endswith("all was rated again. 2 players moved.")
    assert sorted(move.split()[1] for move in moves) == ["p1", "p2"]
    assert f"→ {right['Inès Roseau']}" in "".join(moves)
    assert ratings("verify").err == ""
    assert listed(filled) == right


@pytest.mark.parametrize("line", ["backup first.db", "replay"])
def test_who_a_release_moved_is_recorded_and_copied(db, filled, ratings, monkeypatch, line):
    system, head = system_named("tbn"), filled.verify()
    old = system.version
    ((right,),) = execute(db, "SELECT rating FROM view_standings WHERE player = 1")
    execute(db, "UPDATE view_standings SET rating = rating + 500 WHERE player = 1")
    filled._session.transact(
        lambda sql: stamp_views(View(sql, Stream(sql), head.position, print)), False
    )
    monkeypatch.setattr(type(system), "version", old + 1)
    ratings(line)
    assert line == "replay" or Ledger("first.db")._read(reratings)
    filled.replay()
    filled.export("out.jsonl")
    filled.backup("copy.db")
    Ledger("new.db").restore("out.jsonl")
    for ledger in (filled, Ledger("copy.db"), Ledger("new.db")):
        (one,) = ledger._read(reratings)
        assert (one.position, one.before, one.after) == (
            head.position,
            f"tbn {old}",
            f"tbn {old + 1}",
        )
        assert one.moves == {1: (right + 500, right)}
        assert ledger.verify() == head


def test_copies_keep_all_of_a_pool_whose_system_is_not_installed(db, filled, monkeypatch):
    right, head = listed(filled), filled.verify().hash
    with monkeypatch.context() as patch:
        patch.delitem(SYSTEMS, "tbn")
        system_named.cache_clear()
        assert filled.backup("copy.db").hash == filled.export("out.jsonl").hash == head
    Ledger("new.db").restore("out.jsonl")
    for copy in (Ledger("copy.db"), Ledger("new.db")):
        assert listed(copy) == right
        assert copy._read(reratings) == []
        assert copy.verify().hash == head


def test_a_refused_write_does_not_claim_to_have_rated_again(filled, ratings, monkeypatch):
    monkeypatch.setattr(tables, "LAYOUT", tables.LAYOUT + 1)
    assert "rated again" not in ratings.refused("void g99 --reason unplayed")
    assert "rated again. 0 players moved" in ratings("list").err


def test_a_release_with_other_tables_makes_them_anew(db, filled, ratings, monkeypatch):
    right = listed(filled)
    execute(db, "DROP TABLE view_spans")
    execute(db, "ALTER TABLE view_people ADD COLUMN nickname text")
    execute(db, "CREATE UNIQUE INDEX view_names_once ON view_decisions (author)")
    monkeypatch.setattr(tables, "LAYOUT", tables.LAYOUT + 1)
    assert "rated again" in ratings("list").err
    assert listed(filled) == right
    filled.import_files("summer.csv")
    assert filled.verify().games == 5
