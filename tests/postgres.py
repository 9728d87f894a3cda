"""A real PostgreSQL server of the tests' own, in a temporary folder and on a socket in it."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from urllib.parse import quote

from tests.support import lacking

PASSWORD = "kept-secret-7"


def _binaries():
    on_path = shutil.which("pg_ctl")
    found = [Path(on_path).parent] if on_path else Path("/usr/lib/postgresql").glob("*/bin")
    return max((folder for folder in found if (folder / "initdb").exists()), default=None)


class Server:
    def __init__(self, folder):
        self.folder = folder
        self._numbers = count(1)

    def url(self, database, password=PASSWORD):
        return f"postgresql://officer:{password}@{quote(str(self.folder), safe='')}/{database}"

    def new_database(self):
        import psycopg

        name = f"ledger{next(self._numbers)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)


@contextmanager
def server():
    binaries = _binaries()
    if not binaries:
        lacking("the PostgreSQL server's programs (initdb, pg_ctl)")
    with tempfile.TemporaryDirectory(prefix="ratings-pg-") as name:
        folder, user = Path(name), None
        (folder / "password").write_text(PASSWORD)
        if hasattr(os, "geteuid") and os.geteuid() == 0:  # the server will not run as root
            user = "nobody"
            shutil.chown(folder, user)

        def run(program, *arguments):
            command = [binaries / program, "-D", folder / "data", *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, capture_output=True)

        run("initdb", *("-U", "officer", "-A", "password", "--pwfile", "password"), "-NE", "UTF8")
        settings = f"-c listen_addresses= -c fsync=off -k {folder}"
        run("pg_ctl", "start", "-w", "-l", folder / "log", "-o", settings)
        try:
            yield Server(folder)
        finally:
            run("pg_ctl", "stop", "-m", "immediate")
