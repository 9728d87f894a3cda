"""Reading samples that a test writes."""

from pathlib import Path
from tempfile import TemporaryDirectory

from ledger.readers.files import read_files
from ledger.readers.records import Options
from tests.support import ROOT

EXAMPLES = ROOT / "examples"
CASES = ROOT / "tests" / "cases"


def read_all(content, name="sample.csv", **options):
    with TemporaryDirectory() as folder:
        path = Path(folder, name)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_files([path], Options(**options)))


def read_one(content, name="sample.csv", **options):
    (reading,) = read_all(content, name, **options)
    return reading


def games_of(reading):
    return [game for event in reading.events for game in event.games]


def faults(reading):
    return [(problem.line, problem.cause) for problem in reading.problems]
