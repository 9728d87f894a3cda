"""Check a ledger's hash chain without the program: python check_chain.py FILE [HASH]

FILE is a ledger's .db file or an export, and HASH a hash that was kept elsewhere. This follows
docs/ledger-format.md, and needs nothing but Python.
"""

import json
import sqlite3
import sys
from contextlib import closing
from hashlib import sha256
from pathlib import Path


def read_database(path):
    """Events as (position, type, decision, time, hash, body), and the rows of personal details."""
    # With no log beside it the file is whole, and may be read even in a read-only folder.
    how = "mode=ro" if Path(f"{path}-wal").exists() else "immutable=1"
    with closing(sqlite3.connect(f"{path.resolve().as_uri()}?{how}", uri=True)) as db:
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
        return events, db.execute(query).fetchall()


def read_export(path):
    lines = [json.loads(line) for line in path.read_bytes().splitlines() if line.strip()]
    events = [
        (e["position"], e["type"], e["decision"], e["recorded_at"], e["hash"], e["body"].encode())
        for e in lines
        if "body" in e
    ]
    people = [(p["player"], p["position"], p["salt"], p["details"]) for p in lines if "salt" in p]
    return events, people


def fail(position, what):
    sys.exit(f"Damaged at position {position}: {what}")


def check_chain(events):
    previous, last_time, command, closed = "0" * 64, "", 0, True
    for expected, (position, kind, decision, time, digest, body) in enumerate(events, 1):
        if position != expected:
            fail(expected if isinstance(position, str) else min(position, expected), "out of turn")
        covered = f"{previous}\n{position}\n{kind}\n{decision}\n{time}\n".encode() + body
        if sha256(covered).hexdigest() != digest:
            fail(position, "the event does not match its hash")
        command += closed
        if time < last_time or str(decision) != str(command):
            fail(position, "its time or its decision is out of order")
        previous, last_time, closed = digest, time, kind.startswith("decision.made.")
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


def main(file, kept=None):
    path = Path(file)
    with path.open("rb") as opened:
        is_database = opened.read(15) == b"SQLite format 3"
    events, people = read_database(path) if is_database else read_export(path)
    head = check_chain(events)
    check_people(events, people)
    if kept is not None and kept.lower() not in (event[4] for event in events):
        sys.exit(f"No event has the hash {kept}: the history was cut short or written anew.")
    print(f"The chain is whole up to position {len(events)}. Head hash: {head}")


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(*sys.argv[1:])
