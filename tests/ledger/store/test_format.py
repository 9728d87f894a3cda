"""Every released format must open, verify, replay and take a write for ever."""

import json
import shutil
import subprocess
import sys
from collections import defaultdict
from functools import cached_property

import pytest

from ledger import Ledger
from ledger.store import facts as events
from ledger.store.registry import FACTS
from tests.faults.forging import links, rehashed, store, stranger, unguard
from tests.faults.rig import execute
from tests.fixtures.make import FIXTURES, figures, schemas
from tests.support import EXAMPLES, ROOT, listed


class Fixture:
    def __init__(self, number):
        self.folder = FIXTURES / f"format-{number}"
        self.export = self.folder / "ledger.jsonl"

    def read(self, name):
        return json.loads((self.folder / name).read_bytes())

    @cached_property
    def lines(self):
        return [json.loads(line) for line in self.export.read_bytes().splitlines()]


FIRST, LATEST = Fixture(1), Fixture(events.FORMAT)


@pytest.fixture(params=range(1, events.FORMAT + 1))
def released(request):
    return Fixture(request.param)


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


def test_the_facts_have_the_schemas_that_were_frozen(released):
    """Defaults are part of them: a field at its default is not stored."""
    frozen = released.read("schema.json")
    assert {name: schemas()[name] for name in frozen} == frozen


def test_the_latest_fixture_holds_every_kind_of_fact():
    assert {line["type"] for line in LATEST.lines if "body" in line} == set(FACTS)


def test_the_first_fixture_holds_every_field_of_its_format():
    seen = defaultdict(set)
    for line in FIRST.lines:
        seen[line.get("type")].update(held(json.loads(line.get("body", "{}"))))
    for name, schema in FIRST.read("schema.json").items():
        assert set(fields(schema, schema.get("$defs"))) - seen[name] == set(), name


def test_the_manual_describes_every_event_and_field():
    text = (ROOT / "docs" / "ledger-format.md").read_text(encoding="utf-8")
    for name, schema in schemas().items():
        words = {name, *(path[-1] for path in fields(schema, schema.get("$defs")))}
        assert {word for word in words if f"`{word}`" not in text} == set()


def test_the_file_opens_verifies_replays_and_takes_a_write(released, folder):
    ledger, expected = (
        Ledger(shutil.copy(released.folder / "ledger.db", folder)),
        released.read("expected.json"),
    )
    assert ledger.verify().hash == expected["head"]
    assert ledger.replay().changes == []
    assert figures(ledger) == expected["figures"]
    ledger.export("again.jsonl")
    assert (folder / "again.jsonl").read_bytes() == released.export.read_bytes()
    assert execute("ledger.db", "SELECT * FROM ledger_format") == [(released.lines[0]["format"],)]
    assert ledger.record("p1", "p2", "1-0", {"date": "2024-07-01"}, pool="5elo").changes
    assert ledger.verify(head=expected["head"]).head_position == released.lines[-1]["end"]
    assert execute("ledger.db", "SELECT * FROM ledger_format") == [(events.FORMAT,)]


def test_the_export_restores_on_postgresql_with_the_same_figures(released, postgres_server):
    ledger, expected = Ledger(postgres_server.new_database()), released.read("expected.json")
    ledger.restore(released.export)
    assert figures(ledger, 3) == {name: rows[:3] for name, rows in expected["figures"].items()}
    assert ledger.void("g5", reason="unplayed").changes
    assert ledger.verify(head=expected["head"]).head_position == released.lines[-1]["end"]


@pytest.mark.parametrize("name", ["ledger.db", "ledger.jsonl"])
def test_a_stranger_checks_the_chain_with_the_standard_library(released, name):
    script = [sys.executable, "-I", "-S", EXAMPLES / "check_chain.py"]
    arguments = [released.folder / name, released.lines[9]["hash"]]
    done = subprocess.run([*script, *arguments], capture_output=True, check=True)
    assert released.read("expected.json")["head"] in done.stdout.decode()


@pytest.mark.parametrize("words", [b"read upside down", b"best painted", b"Sylvestres du Nord,"])
def test_the_stranger_finds_an_edit_in_an_export(folder, words):
    assert words in LATEST.export.read_bytes()
    (folder / "edited").write_bytes(LATEST.export.read_bytes().replace(words, b"by decree"))
    assert "Damaged at position" in stranger("edited")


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
