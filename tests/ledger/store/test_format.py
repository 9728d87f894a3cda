"""Format 1 must open, verify, replay and take a write for ever."""

import json
import shutil
import subprocess
import sys
from collections import defaultdict

import pytest

from ledger import Ledger
from ledger.store import facts as events
from ledger.store.personal import Note
from ledger.store.registry import FACTS
from tests.faults.forging import links, rehashed, store, stranger, unguard
from tests.faults.rig import execute
from tests.fixtures.make import FOLDER, figures
from tests.support import EXAMPLES, ROOT, listed

EXPECTED = json.loads((FOLDER / "expected.json").read_bytes())
PINNED = json.loads((FOLDER / "schema.json").read_bytes())
EXPORT = FOLDER / "ledger.jsonl"
LINES = [json.loads(line) for line in EXPORT.read_bytes().splitlines()]


def fields(schema, definitions):
    """The path of each field in a schema."""
    if "$ref" in schema:
        schema = definitions[schema["$ref"].rpartition("/")[2]]
    for inner in [*schema.get("anyOf", ()), *([schema["items"]] if "items" in schema else ())]:
        yield from fields(inner, definitions)
    for name, inner in schema.get("properties", {}).items():
        yield (name,)
        yield from ((name, *rest) for rest in fields(inner, definitions))


def held(value):
    """The path of each field in a body."""
    for inner in value if isinstance(value, list) else ():
        yield from held(inner)
    for name, inner in value.items() if isinstance(value, dict) else ():
        yield (name,)
        yield from ((name, *rest) for rest in held(inner))


def test_every_released_event_reads_as_it_was_stored():
    for line in LINES:
        if "body" in line:
            fact = FACTS[line["type"]].model_validate_json(line["body"], strict=True)
            assert fact.model_dump_json(exclude_defaults=True) == line["body"]


def test_the_fixture_holds_every_kind_of_event_and_every_field():
    seen = defaultdict(set)
    for line in LINES:
        if "body" in line or "details" in line:
            seen[line.get("type")].update(held(json.loads(line.get("body") or line["details"])))
    for name, schema in PINNED.items():
        assert set(fields(schema, schema.get("$defs"))) - seen[name] == set(), name
    assert seen[None] == {(field,) for field in vars(Note())} - {("initials",), ("clubs",)}


def test_the_manual_describes_every_event_and_field():
    text = (ROOT / "docs" / "ledger-format.md").read_text(encoding="utf-8")
    for name, schema in PINNED.items():
        words = {name, *(path[-1] for path in fields(schema, schema.get("$defs")))}
        assert {word for word in words if f"`{word}`" not in text} == set()


def test_the_file_opens_verifies_replays_and_takes_a_write(folder):
    ledger = Ledger(shutil.copy(FOLDER / "ledger.db", folder))
    assert ledger.verify().hash == EXPECTED["head"]
    assert ledger.replay().changes == []
    assert figures(ledger) == EXPECTED["figures"]
    ledger.export("again.jsonl")
    assert (folder / "again.jsonl").read_bytes().splitlines()[
        1:
    ] == EXPORT.read_bytes().splitlines()[1:]
    assert ledger.record("p1", "p2", "1-0", {"date": "2024-07-01"}, pool="5elo").changes
    assert ledger.verify(head=EXPECTED["head"]).head_position == LINES[-1]["end"]


def test_the_export_restores_on_postgresql_with_the_same_figures(postgres_server):
    ledger = Ledger(postgres_server.new_database())
    ledger.restore(EXPORT)
    assert figures(ledger, 3) == {name: rows[:3] for name, rows in EXPECTED["figures"].items()}
    assert ledger.void("g5", reason="unplayed").changes
    assert ledger.verify(head=EXPECTED["head"]).head_position == LINES[-1]["end"]


@pytest.mark.parametrize("name", ["ledger.db", "ledger.jsonl"])
def test_a_stranger_checks_the_chain_with_the_standard_library(name):
    script = [sys.executable, "-I", "-S", EXAMPLES / "check_chain.py"]
    done = subprocess.run(
        [*script, FOLDER / name, LINES[9]["hash"]], capture_output=True, check=True
    )
    assert EXPECTED["head"] in done.stdout.decode()


def test_the_stranger_finds_an_edit_in_an_export(folder):
    (folder / "edited").write_bytes(EXPORT.read_bytes().replace(b"read upside down", b"by decree"))
    position = next(line["position"] for line in LINES if "upside" in line.get("body", ""))
    assert f"at position {position}:" in stranger("edited")


def test_a_newer_format_asks_for_an_upgrade(db, filled, ratings):
    execute(db, "UPDATE ledger_format SET version = version + 1")
    for line in ("list", "verify", "replay", "import summer.csv", "export out.jsonl"):
        assert "upgrade the program" in ratings.refused(line)


@pytest.mark.parametrize("layout", ["the same", "another"])
def test_an_unknown_event_asks_for_an_upgrade(db, filled, ratings, layout):
    chain = links(db)
    unguard(db)
    news = chain[-1]._replace(name="os:system", decision=2)
    store(db, rehashed([*chain, news, chain[-1]._replace(decision=2)]))
    if layout == "another":
        execute(db, "UPDATE view_seal SET versions = 'layout 99'")
    for line in ("list", "verify", "replay", "import summer.csv"):
        (message,) = ratings.refused(line).splitlines()
        assert '"os:system", from a newer version' in message


def test_old_events_are_upcast_when_read_and_keep_their_bytes(file, local, monkeypatch):
    class PoolCreated(events.PoolCreated):
        NAME = "pool.created.3"
        country: str

    before, head = listed(local), local.verify().hash
    steps = {
        "pool.created.1": ("pool.created.2", lambda body: {**body, "land": "FR"}),
        "pool.created.2": (
            "pool.created.3",
            lambda body: {"country": body.pop("land"), **body, "pool": "upcast"},
        ),
        "tournament.recorded.1": ("tournament.recorded.2", lambda body: {**body, "pool": "upcast"}),
    }
    for name, step in steps.items():
        monkeypatch.setitem(events.UPCASTS, name, step)
    monkeypatch.setitem(FACTS, "pool.created.3", PoolCreated)
    monkeypatch.setitem(FACTS, "tournament.recorded.2", events.TournamentRecorded)
    local.replay()
    assert listed(local, pool="upcast") == before
    assert local.verify().hash == head
