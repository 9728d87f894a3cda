"""Changing the stored events behind the program's back, as the database's owner could."""

import runpy

from ledger.store.chain import START, unpack
from tests.faults.rig import execute, on_server
from tests.support import EXAMPLES


def unguard(db):
    if on_server(db):
        execute(db, "ALTER TABLE ledger_events DISABLE TRIGGER ALL")
    else:
        for (name,) in execute(db, "SELECT name FROM sqlite_master WHERE type = 'trigger'"):
            execute(db, f"DROP TRIGGER {name}")


def links(db):
    rows = execute(db, "SELECT originator_version, topic, state FROM ledger_events ORDER BY 1")
    return [unpack(*row) for row in rows]


def store(db, wanted):
    """Make these the ledger's events."""
    (stream,) = execute(db, "SELECT originator_id FROM ledger_events LIMIT 1")[0]
    execute(db, "DELETE FROM ledger_events")
    insert = "INSERT INTO ledger_events (originator_id, originator_version, topic, state) VALUES "
    values = [
        value for link in wanted for value in (stream, link.position, link.name, link.state())
    ]
    execute(db, insert + ", ".join(["(?, ?, ?, ?)"] * len(wanted)), *values)


def renumbered(wanted):
    return [link._replace(position=position) for position, link in enumerate(wanted, 1)]


def rehashed(wanted):
    chain = [START]
    for link in renumbered(wanted):
        chain.append(link._replace(hash=link.digest(chain[-1].hash)))
    return chain[1:]


def stranger(*arguments):
    """The complaint of the script that checks a chain without the program, if it has one."""
    try:
        runpy.run_path(str(EXAMPLES / "check_chain.py"))["main"](*map(str, arguments))
    except SystemExit as ending:
        return ending.code
    return None
