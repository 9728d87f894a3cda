"""Rows as their files had them, beside the chain."""

import zlib

import pytest

from ledger import Ledger
from ledger.command import Intent
from ledger.store.originals import StoredRows
from ledger.views.originals import FileRows, keep_originals, originals_of, with_originals
from tests.faults.forging import stranger
from tests.faults.rig import execute, on_server

ROWS = {"g1": "I. V.;Ola;1-0;", "g2": "Ola;Per;0-1;seen by Vexmoor", "g3": "Per;Ola;1-1;Åse"}


def keep(ledger, rows, version="v1"):
    def work(command):
        numbers, lines = [int(record[1:]) for record in rows], list(range(2, len(rows) + 2))
        block = StoredRows("home;away;result;note", "g", numbers, lines, list(rows.values()))
        file = FileRows("club.csv", "club", version, block)
        command.add(keep_originals(command.view, [file]))
        return command.close("import", "")

    ledger._write(work, Intent())


def kept(ledger):
    found = ledger._read(lambda view: originals_of(view, ROWS))
    return {record: versions[-1].text for record, versions in found.items()}


@pytest.fixture
def club(ledger):
    for game in (("Ida Vexmoor", "Ola", "1-0"), ("Ola", "Per", "0-1"), ("Per", "Ola", "1-1")):
        ledger.record(*game, system="tbn", new=True)
    keep(ledger, ROWS)
    return ledger


def test_each_version_of_a_row_is_kept_and_copied(club):
    keep(club, {"g3": "Per;Ola;2-1;"}, "v2")
    club.export("out.jsonl")
    club.backup("copy.db")
    Ledger("new.db").restore("out.jsonl")
    for one in (club, Ledger("copy.db"), Ledger("new.db")):
        versions = one._read(lambda view: originals_of(view, ["g3", "r3"]))
        assert [(row.sha256, row.line, row.text) for row in versions.pop("g3")] == [
            ("v1", 4, ROWS["g3"]),
            ("v2", 2, "Per;Ola;2-1;"),
        ]
        assert versions == {}
    assert list(club._read(lambda view: with_originals(view, "g"))) == [1, 2, 3]


def test_erasure_drops_a_persons_own_rows_and_those_that_name_them(club):
    assert club.erase("Ida Vexmoor").rows == 2
    assert kept(club) == {"g3": ROWS["g3"]}
    club.export("out.jsonl")
    assert stranger("out.jsonl") is None
    club.erase("Per")
    assert kept(club) == {}
    assert club.verify().games == 3


def test_an_edited_row_is_damage(db, club, ratings):
    ((packed,),) = execute(db, "SELECT content FROM ledger_originals")
    edited = zlib.compress(zlib.decompress(packed).replace(b"1-0", b"0-1"))
    for content in (b"junk", edited):
        execute(db, "UPDATE ledger_originals SET content = ?", content)
        for line in ("verify", "backup copy.db"):
            assert "original rows that it vouches for" in ratings.refused(line)
    assert on_server(db) or "lost or changed" in stranger(db)
