"""Check a ledger's hash chain without the program: python check_chain.py FILE [HASH]

FILE is a ledger's .db file or an export, and HASH a hash that was kept elsewhere. This follows
docs/ledger-format.md, and needs nothing but Python.
"""

import json
import re
import sqlite3
import sys
import zlib
from contextlib import closing
from hashlib import sha256
from pathlib import Path
from urllib.parse import quote


def read_database(path):
    """Events as (position, type, decision, time, hash, body), personal details, and texts."""
    # With no log beside it the file is whole, and may be read even in a read-only folder.
    how = "mode=ro" if Path(f"{path}-wal").exists() else "immutable=1"
    where = quote(path.resolve().as_posix().removeprefix("/"), safe="/:")
    with closing(sqlite3.connect(f"file:///{where}?{how}", uri=True)) as db:
        db.execute("BEGIN")
        events = []
        for position, kind, state in db.execute(
            "SELECT originator_version, topic, CAST(state AS BLOB) FROM ledger_events ORDER BY 1"
        ):
            first_line, _, body = state.partition(b"\n")
            digest, _, rest = first_line.decode("ascii", "replace").partition(" ")
            decision, _, time = rest.partition(" ")
            events.append((position, kind, decision, time, digest, body))
        query = "SELECT player, position, salt, details FROM ledger_personal"
        people, texts = db.execute(query).fetchall(), []
        if db.execute("SELECT version FROM ledger_format").fetchone()[0] > 1:
            texts += db.execute("SELECT digest, salt, content FROM ledger_texts")
            for digest, salt, packed in db.execute("SELECT * FROM ledger_originals"):
                texts.append((digest, salt, zlib.decompress(packed).decode()))
        return events, people, texts


def read_export(path):
    lines = [json.loads(line) for line in path.read_bytes().splitlines() if line.strip()]
    events = [
        (e["position"], e["type"], e["decision"], e["recorded_at"], e["hash"], e["body"].encode())
        for e in lines
        if "body" in e
    ]
    people = [(p["player"], p["position"], p["salt"], p["details"]) for p in lines if "salt" in p]
    rows = [line[kind] for line in lines for kind in ("text", "originals") if kind in line]
    return events, people, [(row["digest"], row["salt"], row["content"]) for row in rows]


def fail(position, what):
    sys.exit(f"Damaged at position {position}: {what}")


def check_chain(events):
    previous, command, closed = "0" * 64, 0, True
    for expected, (position, kind, decision, time, digest, body) in enumerate(events, 1):
        if position != expected:
            fail(expected if isinstance(position, str) else min(position, expected), "out of turn")
        covered = f"{previous}\n{position}\n{kind}\n{decision}\n{time}\n".encode() + body
        if sha256(covered).hexdigest() != digest:
            fail(position, "the event does not match its hash")
        command += closed
        if str(decision) != str(command):
            fail(position, "its decision is out of order")
        previous, closed = digest, kind.startswith("decision.made.")
    if not closed:
        fail(len(events) + 1, "the last command has no end")
    return previous


def check_people(events, people):
    vouched, erased = {}, set()
    for position, kind, _, _, _, body in events:
        if kind == "people.noted.1":
            for player, digest in json.loads(body)["digests"].items():
                vouched[position, int(player)] = digest
        elif kind == "players.erased.1":
            erased.update(json.loads(body)["players"])
    expected = {key: digest for key, digest in vouched.items() if key[1] not in erased}
    held = {
        (position, player): sha256(f"{salt}\n{details}".encode()).hexdigest()
        for player, position, salt, details in people
    }
    for (position, player), _ in sorted(held.items() ^ expected.items()):
        fail(min(position, len(events) + 1), f"the details of p{player} are not vouched for")


def check_texts(events, texts):
    """Free texts and blocks of original rows."""
    vouched, erased = {}, set()
    for position, kind, _, _, _, body in events:
        digests = re.findall(r'\{"\$text":"([0-9a-f]{64})"\}', body.decode())
        if kind == "originals.kept.1":
            digests += [block["digest"] for block in json.loads(body)["blocks"]]
        elif kind == "texts.erased.1":
            erasure = json.loads(body)
            erased.update(erasure.get("texts", {}), erasure.get("originals", {}))
            digests += erasure.get("originals", {}).values()
        for digest in digests:
            vouched.setdefault(digest, position)
    held = {
        digest: sha256(f"{salt}\n{content}".encode()).hexdigest() for digest, salt, content in texts
    }
    for digest, position in vouched.items():
        if digest not in erased and held.pop(digest, None) != digest:
            fail(position, "a text that it vouches for is lost or changed")
    if held:
        fail(len(events) + 1, "a text is kept that no event vouches for")


def main(file, kept=None):
    path = Path(file)
    with path.open("rb") as opened:
        is_database = opened.read(15) == b"SQLite format 3"
    events, people, texts = read_database(path) if is_database else read_export(path)
    head = check_chain(events)
    check_people(events, people)
    check_texts(events, texts)
    if kept is not None and kept.lower() not in (event[4] for event in events):
        sys.exit(f"No event has the hash {kept}: the history was cut short or written anew.")
    print(f"The chain is whole up to position {len(events)}. Head hash: {head}")


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(*sys.argv[1:])
