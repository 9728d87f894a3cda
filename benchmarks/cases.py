"""What is timed, and beside what."""

import os
import shutil
import sys
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from benchmarks import club_site, histories
from benchmarks.processes import ROOT, Cost, Program

GAMES = 165_000
_CHESS_SYSTEMS = ("5elo", "elo", "glicko2")
_GENERATORS = {"tbn": histories.blood_bowl} | dict.fromkeys(_CHESS_SYSTEMS, histories.chess)
_OWN_COLUMNS = ("player1", "player2", "score1", "score2")
_DEMO = {
    "tbn": ["bloodbowl/league.csv"],
    **{system: ["chess/players.csv", "chess/spring.csv"] for system in _CHESS_SYSTEMS},
    "nbf": ["bridge/autumn.csv", "bridge/evening.csv"],
}

Scale = Callable[[int], int]
"""Gives the size to use for a case's full size."""


class Job(NamedTuple):
    name: str
    run: Callable[[], Cost]
    beside: str = ""  # the job that it is compared with
    shown: bool = True  # False for one that is only there to be compared with


Case = Callable[[Program, Scale], Iterator[Job]]


def _script(program: Program, file: Path, columns: tuple[str, ...] = _OWN_COLUMNS) -> Job:
    run = partial(program.python, ROOT / "benchmarks/yardstick.py", file, *columns)
    return Job("the script", run, shown=False)


def _generated(program: Program, system: str, games: int) -> Path:
    file = program.folder / f"{system}-{games}.csv"
    _GENERATORS[system](file, games)
    return file


def _everyday_commands(program: Program, db: str) -> dict[str, list[str]]:
    """Return the commands of an ordinary week. `correct` amends the month before the last."""
    events = program.query(db, "events")
    last_day = events[-1]["date"]
    event = [event for event in events if event["date"][:7] < last_day[:7]][-1]
    records = program.query(db, "show", event["id"])["records"]
    record = next(record for record in records if record.get("played") or "fields" in record)
    player = record.get("player1") or record["players"][0]
    commands = {"list": ["list"], "explain": ["explain", player]}
    if "player1" in record:
        commands["record"] = ["record", player, record["player2"], "1-0", f"date={last_day}"]
        change = "result=0-1" if record["score1"] > record["score2"] else "result=1-0"
    else:
        record = records[-1]
        change = "score=90" if record["kind"] == "result" else "tiebreak=90"
    return commands | {"correct": ["correct", record["id"], change, "--reason", "x"]}


def _history(program: Program, file: Path, system: str, beside: str) -> Iterator[Job]:
    """Import and replay a file, then run ordinary commands beside the same on the demo's ledger."""
    examples = [ROOT / "examples" / name for name in _DEMO[system]]
    commands = cache(partial(_everyday_commands, program))

    def everyday(db: str, name: str) -> Cost:
        return program.ratings(db, *commands(db)[name])

    def import_anew(db: str, *files: Path) -> Cost:
        return program.import_anew(db, files, "--system", system, "--skip-bad")

    yield Job("import", partial(import_anew, "big.db", file), beside)
    yield Job("replay", partial(program.ratings, "big.db", "replay"), beside)
    yield Job("the demo's import", partial(import_anew, "demo.db", *examples), shown=False)
    for name in ("list", "explain", "record", "correct"):
        if (name, system) != ("record", "nbf"):
            yield Job(name, partial(everyday, "big.db", name), f"the demo's {name}")
            yield Job(f"the demo's {name}", partial(everyday, "demo.db", name), shown=False)


def naf(program: Program, scale: Scale) -> Iterator[Job]:
    file = Path(os.environ["RATINGS_CORPUS"], "bloodbowl/matches-2003-2016.csv.gz").resolve()
    yield _script(program, file, ("home_coach", "away_coach", "home_score", "away_score"))
    yield from _history(program, file, "tbn", "the script")


def games(system: str, program: Program, scale: Scale) -> Iterator[Job]:
    file = _generated(program, system, scale(GAMES))
    yield _script(program, file)
    yield from _history(program, file, system, "the script")


def glicko2(program: Program, scale: Scale) -> Iterator[Job]:
    file = _generated(program, "glicko2", scale(GAMES))
    run = partial(program.import_anew, "elo.db", [file], "--system", "elo")
    yield Job("elo's import", run, shown=False)
    yield Job("elo's replay", partial(program.ratings, "elo.db", "replay"), shown=False)
    for job in _history(program, file, "glicko2", ""):
        yield job._replace(beside=job.beside or f"elo's {job.name}")


def ten_times_the_games(system: str, program: Program, scale: Scale) -> Iterator[Job]:
    small = [_generated(program, system, scale(GAMES))]
    run = partial(program.import_anew, "small.db", small, "--system", system)
    yield Job("a tenth's import", run, shown=False)
    yield Job("a tenth's replay", partial(program.ratings, "small.db", "replay"), shown=False)
    for job in _history(program, _generated(program, system, 10 * scale(GAMES)), system, ""):
        yield job._replace(beside=job.beside or f"a tenth's {job.name}")


def bridge(program: Program, scale: Scale) -> Iterator[Job]:
    files = program.folder / "evenings"
    histories.bridge(files, scale(10_000))
    yield from _history(program, files, "nbf", "")


def _site_import(program: Program, files: int, beside: str = "") -> Job:
    folder = program.folder / f"site{files}"
    played = club_site.write_site(folder, files)

    def run() -> Cost:
        cost = program.import_anew("site.db", [folder], "--system", "5elo", "--skip-bad")
        if (stored := program.query("site.db", "verify")["games"]) != played:
            print(f"{program.source} stored {stored:,} games, not {played:,}.", file=sys.stderr)
        return cost

    return Job(f"import of {files:,} files", run, beside, shown=bool(beside))


def folder(program: Program, scale: Scale) -> Iterator[Job]:
    yield _script(program, _generated(program, "5elo", scale(GAMES)))
    yield _site_import(program, scale(1000), "the script")


def ten_times_the_files(program: Program, scale: Scale) -> Iterator[Job]:
    yield (small := _site_import(program, scale(1000)))
    yield _site_import(program, 10 * scale(1000), small.name)


def _fill(program: Program, kind: str, db: str, count: int) -> None:
    program.python(ROOT / "benchmarks/ledgers.py", kind, db, count)


def decisions(program: Program, scale: Scale) -> Iterator[Job]:
    db, count = "decisions.db", scale(5000)
    program.import_anew(db, [_generated(program, "tbn", 5000)], "--system", "tbn")
    player = program.query(db, "games")[-1]["player1"]
    _fill(program, "decisions", db, count)
    yield Job("verify", partial(program.ratings, db, "verify"), shown=False)
    for name, command in {
        "explain --since": ["explain", player, "--since", "First"],
        "diff": ["diff"],
        "list --known-at": ["list", "--known-at", f"d{count}"],
    }.items():
        yield Job(name, partial(program.ratings, db, *command), "verify")


def lists(program: Program, scale: Scale) -> Iterator[Job]:
    program.import_anew("one.db", [_generated(program, "tbn", scale(40_000))], "--system", "tbn")
    commands = _everyday_commands(program, "one.db")
    program.ratings("one.db", "backup", "many.db")
    _fill(program, "lists", "one.db", 1)
    _fill(program, "lists", "many.db", 100)
    for name in ("list", "record"):
        one = f"{name} with one"
        yield Job(one, partial(program.ratings, "one.db", *commands[name]), shown=False)
        yield Job(name, partial(program.ratings, "many.db", *commands[name]), one)


def _site(program: Program, db: str) -> Cost:
    shutil.rmtree(program.folder / "site", ignore_errors=True)
    return program.ratings(db, "site", "site")


def site_of_pairs(program: Program, scale: Scale) -> Iterator[Job]:
    small = scale(100)
    for pairs, beside in ((small, ""), (4 * small, f"site of {small} pairs")):
        file, db = program.folder / f"{pairs}.csv", f"{pairs}.db"
        histories.bridge_congress(file, pairs)
        program.import_anew(db, [file], "--system", "nbf")
        yield Job(f"site of {pairs} pairs", partial(_site, program, db), beside, bool(beside))


def site_of_pools(program: Program, scale: Scale) -> Iterator[Job]:
    small = scale(20)
    for pools, beside in ((small, ""), (10 * small, f"site of {small} pools")):
        _fill(program, "pools", db := f"{pools}.db", pools)
        yield Job(f"site of {pools} pools", partial(_site, program, db), beside, bool(beside))


CASES: dict[str, Case] = {
    "naf": naf,
    "tbn": partial(games, "tbn"),
    "5elo": partial(games, "5elo"),
    "elo": partial(games, "elo"),
    "glicko2": glicko2,
    "tbn-x10": partial(ten_times_the_games, "tbn"),
    "5elo-x10": partial(ten_times_the_games, "5elo"),
    "bridge": bridge,
    "folder": folder,
    "folder-x10": ten_times_the_files,
    "decisions": decisions,
    "lists": lists,
    "pairs": site_of_pairs,
    "pools": site_of_pools,
}
