"""Usage: python -m benchmarks [--runs N] [HISTORY ...]. Prints Markdown tables."""

import argparse
import compileall
import json
import os
import platform
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from benchmarks import histories

ROOT = Path(__file__).parent.parent
OWN_COLUMNS = ("player1", "player2", "score1", "score2")
NAF_COLUMNS = ("home_coach", "away_coach", "home_score", "away_score")
GENERATED = {
    "tbn": ("tbn", histories.blood_bowl, 165_000),
    "5elo": ("5elo", histories.chess, 165_000),
    "tbn-x10": ("tbn", histories.blood_bowl, 1_650_000),
    "5elo-x10": ("5elo", histories.chess, 1_650_000),
    "bridge": ("nbf", histories.bridge, 10_000),
}
SHORT = ("naf", "tbn", "5elo")
DEMO = {"tbn": "bloodbowl/league.csv", "5elo": "chess/players.csv chess/spring.csv"}
DEMO["nbf"] = "bridge/autumn.csv bridge/evening.csv"


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def timed(*arguments):
    start = time.perf_counter()
    with tempfile.TemporaryFile() as errors:
        command = [sys.executable, *map(str, arguments)]
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            errors.seek(0)
            raise SystemExit(f"{arguments} failed:\n{errors.read().decode()}")
    unit = 1 << (20 if sys.platform == "darwin" else 10)
    return Cost(time.perf_counter() - start, usage.ru_maxrss / unit)


def median(costs):
    return Cost(*map(statistics.median, zip(*costs, strict=True)))


def ratings(db, *arguments):
    return timed("-m", "cli", "--db", db, *arguments)


def query(db, *arguments):
    """In a process of its own, since a child's peak memory starts from its parent's size."""
    command = [sys.executable, "-m", "cli", "--db", str(db), *arguments, "--format", "json"]
    return json.loads(subprocess.run(command, check=True, capture_output=True).stdout)


def everyday(db):
    """The commands of an ordinary week, each as a function of the run's number."""
    events = query(db, "events")
    month = events[-1]["date"][:7]
    event = [event for event in events if event["date"][:7] < month][-1]
    records = query(db, "show", event["id"])["records"]
    record = next(record for record in records if record.get("played") or "fields" in record)
    player = record.get("player1") or record["players"][0]
    commands = {"list": lambda run: ["list"], "explain": lambda run: ["explain", player]}
    if "player1" in record:
        pair = player, record["player2"]
        commands["record"] = lambda run: ["record", *pair, "1-0", f"date={events[-1]['date']}"]
        values = ["result=1-0", "result=0-1"][:: -1 if record["score1"] > record["score2"] else 1]
    else:
        record = records[-1]
        values = [f"{'score' if record['kind'] == 'result' else 'tiebreak'}={n}" for n in (90, 120)]
    commands["correct"] = lambda run: ["correct", record["id"], values[run % 2], "--reason", "x"]
    return commands


def measure(name, folder, runs):
    if name == "naf":
        system, columns = "tbn", NAF_COLUMNS
        file = Path(os.environ["RATINGS_CORPUS"], "bloodbowl", "matches-2003-2016.csv.gz")
    else:
        (system, generate, size), columns = GENERATED[name], OWN_COLUMNS
        file = folder / "history.csv"
        generate(file, size)
    db, demo = folder / "ledger.db", folder / "demo.db"
    costs = {"script": [], "import": [], "replay": []}
    # In turn, so that a busy moment falls on all alike; short runs feel one most, so get more.
    for _ in range(runs * 3 if name in SHORT else runs):
        db.unlink(missing_ok=True)
        if system != "nbf":
            costs["script"].append(timed(ROOT / "benchmarks/yardstick.py", file, *columns))
        costs["import"].append(ratings(db, "import", file, "--system", system, "--skip-bad"))
        costs["replay"].append(ratings(db, "replay"))
    size = db.stat().st_size / (1 << 20)
    files = [ROOT / "examples" / example for example in DEMO[system].split()]
    ratings(demo, "import", *files, "--system", system)
    ours, demos, small = everyday(db), everyday(demo), {}
    for command in ours:
        both = [
            (ratings(db, *ours[command](run)), ratings(demo, *demos[command](run)))
            for run in range(2 * runs + 1)
        ]
        small[command] = tuple(median(side).seconds for side in zip(*both, strict=True))
    return costs, size, small


def ratio(ours, script):
    """The ratio of the medians, then the least and the greatest of single turns."""
    if not script:
        return ""
    turns = [one.seconds / other.seconds for one, other in zip(ours, script, strict=True)]
    return (
        f"{median(ours).seconds / median(script).seconds:.2f} ({min(turns):.2f}–{max(turns):.2f})"
    )


def report(found):
    print("| history | script | import | × script | replay | × script | peak MB | ledger MB |")
    print("|---|---|---|---|---|---|---|---|")
    for name, (costs, size, _) in found.items():
        script, imported, replayed = (
            costs["script"],
            median(costs["import"]),
            median(costs["replay"]),
        )
        cells = [
            f"{median(script).seconds:.1f} s" if script else "",
            f"{imported.seconds:.1f} s",
            ratio(costs["import"], script),
            f"{replayed.seconds:.1f} s",
            ratio(costs["replay"], script),
            f"{imported.megabytes:.0f}, {replayed.megabytes:.0f}",
        ]
        print(f"| {name} | {' | '.join(cells)} | {size:.0f} |")
    print()
    for name, (costs, _, _) in found.items():
        if name.endswith("-x10") and (base := found.get(name.removesuffix("-x10"))):
            growth = (
                median(costs[key]).seconds / median(base[0][key]).seconds
                for key in ("import", "replay")
            )
            print("{}: import takes {:.1f} times as long, replay {:.1f}.".format(name, *growth))
    commands = ("list", "explain", "record", "correct")
    print(f"\n| history | {' | '.join(commands)} |\n|---|---|---|---|---|")
    for name, (_, _, small) in found.items():
        pairs = (small.get(command) for command in commands)
        cells = (f"{pair[0]:.2f} s, {pair[0] / pair[1]:.1f} ×" if pair else "" for pair in pairs)
        print(f"| {name} | {' | '.join(cells)} |")


def main():
    names = ["naf"] * bool(os.environ.get("RATINGS_CORPUS")) + list(GENERATED)
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("histories", nargs="*", metavar="|".join(names))
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    if unknown := set(options.histories) - set(names):
        parser.error(f"no such history: {', '.join(unknown)} (naf needs RATINGS_CORPUS)")
    for package in ("cli", "ledger", "projections"):  # as an installation would
        compileall.compile_dir(ROOT / package, quiet=1)
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    found = {}
    for name in options.histories or names:
        print(f"{name}…", file=sys.stderr)
        with tempfile.TemporaryDirectory() as folder:
            found[name] = measure(name, Path(folder), options.runs)
    report(found)


main()
