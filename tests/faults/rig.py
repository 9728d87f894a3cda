"""Real processes, faults at chosen SQL writes, and the database as any other tool reaches it."""

import os
import shlex
import signal
import sqlite3
import sys
import traceback
from contextlib import closing, contextmanager
from itertools import count

from sqlalchemy import Engine, event

from cli.process import main
from ledger.views import tables
from tests.support import Outcome, write

_KEPT = ["events", "personal", "texts", "originals", "secrets"]
TABLES = [*(f"ledger_{name}" for name in _KEPT), *tables.metadata.tables]
_WRITES = ("INSERT", "UPDATE", "DELETE", "CREATE", "DROP")


def spring():
    return write(
        "spring.csv",
        """
        date,event,player1,roster1,player2,roster2,score1,score2
        2024-03-01,Coupe,Inès Roseau,Orc,Jiří Rákos,Dwarf,2,1
        2024-03-01,Coupe,Åse Siv,Human,Otto Schilf,Skaven,0,0
        2024-04-05,Ligue,Inès Roseau,Orc,Åse Siv,Human,0,3
        """,
    )


def summer():
    return write(
        "summer.csv",
        """
        date,event,player1,roster1,player2,roster2,score1,score2
        2024-06-07,Open,Nora Junco,Orc,Jiří Rákos,Dwarf,1,0
        2024-07-05,Derby,Nora Junco,Orc,Åse Siv,Human,1,2
        """,
    )


def on_server(db):
    return str(db).startswith("postgresql:")


def connect(db):
    if not on_server(db):
        return closing(sqlite3.connect(db, isolation_level=None))
    import psycopg

    return psycopg.connect(db, autocommit=True)


def execute(db, statement, *values):
    with connect(db) as connection:
        text = statement.replace("?", "%s") if on_server(db) else statement
        cursor = connection.execute(text, *[values] * bool(values))
        return cursor.fetchall() if cursor.description else []


def contents(db):
    """Every row of the ledger and of its read models."""
    with connect(db) as connection:
        found = {name: connection.execute(f"SELECT * FROM {name}").fetchall() for name in TABLES}
    return {name: sorted(rows, key=repr) for name, rows in found.items()}


@contextmanager
def at_each_write(db, act):
    """Call `act(number, statement)` before each SQL write of this process, and each commit."""
    numbers = count(1)

    def before(_connection, _cursor, statement, *_):
        if statement.lstrip().startswith(_WRITES):
            act(next(numbers), statement.lstrip())

    def commit(_connection):
        act(next(numbers), "COMMIT")

    event.listen(Engine, "before_cursor_execute", before)
    event.listen(Engine, "commit", commit)
    try:
        yield
    finally:
        event.remove(Engine, "before_cursor_execute", before)
        event.remove(Engine, "commit", commit)


def halt():
    """Stand still until the parent, which `Child.halted` tells, sends a signal."""
    os.kill(os.getpid(), signal.SIGSTOP)


def halting_at(db, start):
    """For `Child`: halt before the first write that starts so."""
    once = [halt]

    def act(_number, statement):
        if statement.startswith(start) and once:
            once.pop()()

    return at_each_write(db, act)


class Child:
    """`ratings` in a process of its own, forked to save the second that its imports take.

    It runs inside the context manager `within`. `out` and `err` are descriptors to use in place
    of pipes to this process.
    """

    def __init__(self, db, line, within=None, *, out=None, err=None, encoding="utf-8"):
        (out_end, out_pipe), (err_end, err_pipe) = os.pipe(), os.pipe()
        self.pid = os.fork()
        if not self.pid:
            code = 99
            try:
                os.dup2(out or out_pipe, 1)
                os.dup2(err or err_pipe, 2)
                sys.stdout, sys.stderr = (os.fdopen(n, "w", encoding=encoding) for n in (1, 2))
                sys.argv = ["ratings", "--db", str(db), *shlex.split(line)]
                sys.unraisablehook = sys.__unraisablehook__
                signal.signal(signal.SIGINT, signal.default_int_handler)
                signal.signal(signal.SIGALRM, signal.SIG_DFL)
                signal.alarm(300)  # a hang becomes a failure
                if within:
                    within.__enter__()
                main()
            except SystemExit as ending:
                sys.stdout.flush()  # as the interpreter does on its way out
                code = ending.code
            except BaseException:
                traceback.print_exc()
                sys.stderr.flush()
            finally:
                os._exit(code)
        os.close(out_pipe)
        os.close(err_pipe)
        self.out, self.err = (
            os.fdopen(end, encoding=encoding, errors="replace") for end in (out_end, err_end)
        )

    def halted(self):
        _, status = os.waitpid(self.pid, os.WUNTRACED)
        if not os.WIFSTOPPED(status):
            self.pid = None
            raise AssertionError(f"ended without halting: {self.err.read()}")
        return self

    def send(self, *signals):
        for number in signals:
            os.kill(self.pid, number)
        return self

    def ended(self):
        with self.out, self.err:
            out, err = self.out.read(), self.err.read()
        code = os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])
        self.pid = None
        assert "Traceback" not in err, err
        return Outcome(code, out, err)
