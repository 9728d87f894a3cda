"""What `verify` catches, and what the database itself refuses."""

import sqlite3
from pathlib import Path

import pytest

from ledger import Damaged
from tests.faults.forging import links, rehashed, renumbered, store, stranger, unguard
from tests.faults.rig import contents, execute, on_server, summer
from tests.support import listed

# Positions: 1 the pool, 2 and 3 people, 4 a game, 5 the end of d1; 6 and 7 people, 8 a game,
# 9 the end of d2; 10 a game, 11 the end of d3.
LONG_AGO = "2001-01-01T00:00:00.000000Z"


def changed(chain, position, /, **fields):
    return [link._replace(**fields) if link.position == position else link for link in chain]


def edited(chain, position, old, new):
    assert old in chain[position - 1].body
    return changed(chain, position, body=chain[position - 1].body.replace(old, new))


def result_changed(chain):
    return edited(chain, 4, b'"score1":["0"', b'"score1":["4"')


DAMAGES = {
    "a result edited": (4, result_changed),
    "a decision's type edited": (5, lambda c: edited(c, 5, b"record", b"import")),
    "the last event edited": (11, lambda c: edited(c, 11, b"record", b"import")),
    "a space added": (1, lambda c: edited(c, 1, b",", b", ")),
    "a body of garbage": (4, lambda c: changed(c, 4, body=b"\xff\x00")),
    "a type edited": (5, lambda c: changed(c, 5, name="rules.set.1")),
    "a type that is unknown": (5, lambda c: changed(c, 5, name="files.imported.9")),
    "a time edited": (1, lambda c: changed(c, 1, recorded_at=LONG_AGO)),
    "a decision edited": (7, lambda c: changed(c, 7, decision=1)),
    "a decision respelt": (7, lambda c: changed(c, 7, decision="+2")),
    "a hash edited": (4, lambda c: changed(c, 4, hash="f" * 64)),
    "a hash lost": (11, lambda c: changed(c, 11, hash="")),
    "two edits": (4, lambda c: changed(result_changed(c), 9, hash="")),
    "an edit with its own hash mended": (5, lambda c: rehashed(result_changed(c))[:4] + c[4:]),
    "the first removed": (1, lambda c: c[1:]),
    "one removed": (4, lambda c: c[:3] + c[4:]),
    "one removed and the gap closed": (4, lambda c: renumbered(c[:3] + c[4:])),
    "one inserted": (5, lambda c: renumbered([*c[:4], c[3], *c[4:]])),
    "one inserted before all": (0, lambda c: [c[0]._replace(position=0), *c]),
    "one added at the end": (12, lambda c: renumbered([*c, c[-1]])),
    "two swapped": (8, lambda c: renumbered([*c[:7], c[8], c[7], *c[9:]])),
    "a tail cut inside a command": (9, lambda c: c[:8]),
    "a tail cut between commands": (6, lambda c: c[:5]),
    "given to another command and hashed anew": (7, lambda c: rehashed(changed(c, 7, decision=1))),
}
BESIDE = {
    "a name edited": (3, "UPDATE ledger_personal SET details = replace(details, 'Otto', 'Udo')"),
    "details of garbage": (7, "UPDATE ledger_personal SET details = '[' WHERE player = 4"),
    "a salt edited": (2, "UPDATE ledger_personal SET salt = 'ab' WHERE player = 1"),
    "a person removed": (7, "DELETE FROM ledger_personal WHERE player = 4"),
    "a row given to another": (7, "UPDATE ledger_personal SET player = 1 WHERE player = 4"),
    "a row added": (4, "INSERT INTO ledger_personal VALUES (1, 4, 'ab', '{}')"),
    "an event renamed": (8, "UPDATE ledger_texts SET content = replace(content, 'Derby', 'Cup')"),
    "an author edited": (5, "UPDATE ledger_texts SET content = replace(content, 'offi', 'pa')"),
    "a reason removed": (11, "DELETE FROM ledger_texts WHERE content = '\"late\"'"),
    "a text's salt edited": (11, "UPDATE ledger_texts SET salt = '' WHERE content = '\"late\"'"),
}


@pytest.fixture
def filled(ledger):
    day = {"date": "2024-03-01"}
    ledger.record("Inès Roseau", "Otto Schilf", "0-3", day, system="tbn", new=True)
    ledger.record("Åse Siv", "Nora Junco", "1-0", {**day, "event": "Derby"}, new=True)
    ledger.record("Inès Roseau", "Åse Siv", "2-1", {"date": "2024-04-05"}, reason="late")
    return ledger


@pytest.fixture
def chain(db, filled):
    unguard(db)
    return links(db)


def first_bad_position(db, ledger):
    with pytest.raises(Damaged) as caught:
        ledger.verify()
    position = caught.value.position
    assert f"at position {position}:" in str(caught.value)
    assert on_server(db) or f"at position {position}:" in stranger(db)
    return position


def test_verify_names_the_first_bad_position_of_each_damage(db, filled, chain):
    for name, (position, damage) in DAMAGES.items():
        store(db, damage(chain))
        assert first_bad_position(db, filled) == position, name
    store(db, chain)
    assert filled.verify().hash == chain[-1].hash


def test_verify_names_the_event_that_vouches_for_a_changed_row(db, filled, chain):
    rows = {name: contents(db)[name] for name in ("ledger_personal", "ledger_texts")}
    for name, (position, statement) in BESIDE.items():
        execute(db, statement)
        assert first_bad_position(db, filled) == position, name
        with pytest.raises(Damaged):
            filled.replay()
        for table, held in rows.items():
            execute(db, f"DELETE FROM {table}")
            for row in held:
                execute(db, f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", *row)
    assert filled.verify().position == 11


def test_a_text_that_no_event_vouches_for_is_told_of_and_dropped(db, filled):
    execute(db, "INSERT INTO ledger_texts VALUES ('ab', 'cd', '\"Ida\"')")
    assert first_bad_position(db, filled) == 12
    filled.replay()
    assert filled.verify().position == 11


@pytest.mark.parametrize(
    "change",
    ["state = 7", "state = 'text'", "topic = x'ff'", "originator_version = 'x'"],
)
def test_a_value_of_another_type_is_damage_too(file, shell, change):
    unguard(file)
    execute(file, f"UPDATE ledger_events SET {change} WHERE originator_version = 3")
    for line in ("verify", "replay", "explain p1", "export out.jsonl"):
        assert "damaged at position 3" in shell.refused(line)


def test_a_damaged_ledger_is_not_explained_replayed_or_copied(db, filled, ratings, chain):
    ratings("backup copy.db")
    older = Path("copy.db").read_bytes()
    store(db, result_changed(chain))
    for line in ("explain p1", "replay", "backup copy.db", "export out.jsonl"):
        assert "damaged at position 4" in ratings.refused(line)
    assert Path("copy.db").read_bytes() == older


def test_only_a_hash_kept_elsewhere_exposes_a_rewritten_chain(db, filled, ratings, chain):
    before = listed(filled)
    store(db, rehashed(result_changed(chain)))
    filled.replay()
    assert listed(filled) != before
    assert filled.verify(head=chain[1].hash).head_position == 2
    for kept in (chain[3].hash, chain[-1].hash):
        assert "cut short or written anew" in ratings.refused(f"verify --head {kept[:12]}")
        assert on_server(db) or "cut short or written anew" in stranger(db, kept)


def test_a_cut_tail_stops_every_command_until_the_loss_is_accepted(db, filled, ratings, chain):
    store(db, chain[:5])
    for line in ("list", "player add Ida", "export out.jsonl"):
        assert "from there to 11 are missing" in ratings.refused(line)
    assert "6 to 11 are missing" in ratings("replay").err
    assert filled.verify().position == 5
    assert "cut short" in ratings.refused(f"verify --head {chain[-1].hash}")
    assert filled.import_files(summer()).added == 2
    assert filled.verify().games == 3


def test_a_forged_chain_that_makes_no_history_is_damage(db, ratings, chain):
    store(db, rehashed(edited(chain, 4, b'"pool":"tbn"', b'"pool":"none"')))
    for line in ("verify", "replay", "explain p1"):
        assert "no ratings can be worked out" in ratings.refused(line)


def test_a_hash_that_is_too_short_to_mean_anything_is_refused(file, shell):
    for text in ("abc", "''", "g" * 64):
        assert "at least the first 12" in shell.refused(f"verify --head {text}")


def test_the_database_refuses_to_change_or_delete_an_event(db, filled):
    before = contents(db)
    statements = ["UPDATE ledger_events SET topic = 'x'", "DELETE FROM ledger_events"]
    if on_server(db):
        from psycopg import Error

        statements.append("TRUNCATE ledger_events")
    else:
        Error = sqlite3.Error
        statements.append("INSERT OR REPLACE INTO ledger_events SELECT * FROM ledger_events")
    for statement in statements:
        with pytest.raises(Error, match="never changed or deleted"):
            execute(db, statement)
    assert contents(db) == before


def test_a_clock_that_was_once_ahead_stamps_no_later_write(db, filled, chain):
    future = "2999-01-01T00:00:00.000000Z"
    store(db, rehashed([link._replace(recorded_at=future) for link in chain]))
    filled.replay()
    filled.add_player("Ida")
    assert filled.log()[-1].recorded_at < future
    assert filled.verify().decisions == 4
    assert on_server(db) or stranger(db) is None


def test_the_printed_hash_covers_the_published_list(db, filled, ratings):
    printed = filled.publish("spring").head
    chain = links(db)
    unguard(db)
    store(db, rehashed(edited(chain, 12, b'"rank":1', b'"rank":9')))
    filled.replay()
    filled.export("forged.jsonl")
    ratings("--db forged.db restore forged.jsonl")
    assert "written anew" in ratings.refused(f"--db forged.db verify --head {printed}")
