"""Running a version of the program as a process, and measuring what that costs."""

import compileall
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Self

ROOT = Path(__file__).parent.parent
PACKAGES = ("cli", "ledger", "projections")


class Failed(Exception):
    """A command of this program ended with an error."""

    def __init__(self, program: "Program", text: str) -> None:
        super().__init__(text)
        self.program = program


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float


@dataclass
class Program:
    """One version of the source, and a folder for its ledgers."""

    source: Path
    folder: Path

    def __post_init__(self) -> None:
        self.folder.mkdir(parents=True)
        for package in PACKAGES:  # as an installation would
            compileall.compile_dir(self.source / package, quiet=1)

    @classmethod
    def at_commit(cls, commit: str, folder: Path) -> Self:
        """Unpack an earlier commit. It runs on the libraries that are installed now."""
        source = folder / "source"
        source.mkdir(parents=True)
        archive = subprocess.run(
            ["git", "archive", commit, *PACKAGES], cwd=ROOT, stdout=subprocess.PIPE
        )
        if archive.returncode:
            raise SystemExit(f"There is no commit {commit} to run.")
        subprocess.run(["tar", "-x"], cwd=source, input=archive.stdout, check=True)
        return cls(source, folder / "ledgers")

    def python(self, *arguments: object) -> Cost:
        """Run Python on this version's source. What it prints goes to the file `output`."""
        command = [sys.executable, "-P", *map(str, arguments)]
        environment = os.environ | {"PYTHONPATH": str(self.source)}
        with (self.folder / "output").open("wb") as output, tempfile.TemporaryFile() as errors:
            start = time.perf_counter()
            process = subprocess.Popen(
                command,
                cwd=self.folder,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=errors,
            )
            _, process.returncode, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - start
            if process.returncode:
                errors.seek(0)
                raise Failed(self, f"{' '.join(command)} failed:\n{errors.read().decode()}")
        unit = 1 << (20 if sys.platform == "darwin" else 10)
        return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / unit)

    def ratings(self, db: str, *arguments: object) -> Cost:
        return self.python("-m", "cli", "--db", db, *arguments)

    def query(self, db: str, *arguments: object) -> Any:
        """Return a command's JSON. Only a process will do, since the version may be another."""
        self.ratings(db, *arguments, "--format", "json")
        return json.loads((self.folder / "output").read_bytes())

    def import_anew(self, db: str, files: Sequence[Path], *options: object) -> Cost:
        (self.folder / db).unlink(missing_ok=True)
        return self.ratings(db, "import", *files, *options)
