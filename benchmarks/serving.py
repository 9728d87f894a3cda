"""Time served pages, then let many read while some write: `python -m benchmarks.serving`.

The ledger is the NAF archive where RATINGS_CORPUS has it, and else one of as many made-up games.
"""

import argparse
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles

import httpx

from benchmarks import histories
from benchmarks.cases import GAMES
from benchmarks.processes import ROOT, Program

DB = "served.db"
RANKING = "/pools/1.html"
READERS, WRITERS = 50, 5
TURNS = 5


def fill(program: Program, games: int | None) -> str:
    """Import the history, and return what it is."""
    file = Path(os.environ.get("RATINGS_CORPUS", ""), "bloodbowl/matches-2003-2016.csv.gz")
    if games or not file.exists():
        histories.blood_bowl(file := program.folder / "generated.csv", games or GAMES)
    program.import_anew(DB, [file.resolve()], "--system", "tbn", "--skip-bad")
    return file.name


@contextmanager
def serving(program: Program, workers: int) -> Iterator[httpx.Client]:
    command = [sys.executable, "-P", "-m", "cli", "--db", DB, "serve", "--no-browser"]
    with subprocess.Popen(
        [*command, "--port", "0", "--workers", str(workers)],
        cwd=program.folder,
        env=os.environ | {"PYTHONPATH": str(program.source)},
        stdout=subprocess.PIPE,
        text=True,
    ) as server:
        try:
            url = re.search(r"http://[\d.:]+", server.stdout.readline())[0]
            limits = httpx.Limits(max_connections=None, keepalive_expiry=2)
            with httpx.Client(base_url=url, timeout=120, limits=limits, trust_env=False) as client:
                yield client
        finally:
            server.terminate()


def seconds(request: Callable[[], httpx.Response]) -> float:
    start = time.perf_counter()
    request().raise_for_status()
    return time.perf_counter() - start


def pages(
    program: Program, client: httpx.Client, players: Sequence[dict], record: Callable[[], object]
) -> None:
    """Print each page's time: rendered anew after a write, and again with no write between."""
    by_games = sorted(players, key=lambda row: row["games"])
    usual, busiest = by_games[len(by_games) // 2], by_games[-1]
    print(
        "| page | after a write | again | `explain` as a process | × that |\n|---|---|---|---|---|"
    )
    for name, address, player in (
        ("the ranking", RANKING, usual),
        (f"a player of {usual['games']} games", f"/players/{usual['id']}.html", usual),
        (f"a player of {busiest['games']} games", f"/players/{busiest['id']}.html", busiest),
    ):
        turns = []
        for _ in range(TURNS):
            record()
            first, again = (seconds(lambda: client.get(address)) for _ in range(2))  # noqa: B023
            turns.append((first, again, program.ratings(DB, "explain", player["id"]).seconds))
        first, again, process = map(median, zip(*turns, strict=True))
        print(
            f"| {name} | {first:.3f} s | {again:.3f} s | {process:.2f} s | {first / process:.2f} |"
        )


def crowd(
    jobs: Sequence[Callable[[], httpx.Response]], duration: float
) -> list[list[float | None]]:
    """Repeat each job with no pause, on a thread of its own. None stands for a failure."""
    end = time.monotonic() + duration

    def repeat(job: Callable[[], httpx.Response]) -> list[float | None]:
        times: list[float | None] = []
        while time.monotonic() < end:
            try:
                times.append(seconds(job))
            except httpx.HTTPError as error:
                print(repr(error), file=sys.stderr)
                times.append(None)
        return times

    with ThreadPoolExecutor(len(jobs)) as threads:
        return list(threads.map(repeat, jobs))


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.serving", description=__doc__)
    parser.add_argument("--games", type=int, help="use so many made-up games")
    parser.add_argument("--seconds", type=float, default=60, help="of reading and writing (60)")
    parser.add_argument("--workers", type=int, default=1)
    options, chance = parser.parse_args(), random.Random(1)
    with tempfile.TemporaryDirectory() as folder:
        program = Program(ROOT, Path(folder, "ledgers"))
        print(
            f"{fill(program, options.games)}, {os.cpu_count()} cores, workers: {options.workers}\n"
        )
        players, games = program.query(DB, "list"), program.query(DB, "pools")[0]["games"]
        token = program.query(DB, "access", "add", "Scorer", "--role", "officer")["token"]
        confirmed: list[str] = []
        with serving(program, options.workers) as client:

            def record() -> httpx.Response:
                one, two = (row["id"] for row in chance.sample(players, 2))
                game = {"player1": one, "player2": two, "result": "2-1", "again": True}
                bearer = {"Authorization": f"Bearer {token}"}
                response = client.post("/api/v1/record", json=game, headers=bearer)
                confirmed.append(response.raise_for_status().json()["game"])
                return response

            def read() -> httpx.Response:
                return client.get(
                    chance.choice([RANKING, f"/players/{chance.choice(players)['id']}.html"])
                )

            pages(program, client, players, record)
            times = crowd([read] * READERS + [record] * WRITERS, options.seconds)
        print(f"\n| for {options.seconds:.0f} s | requests | errors | median | 95 % |")
        print("|---|---|---|---|---|")
        for name, own in (
            (f"{READERS} readers", times[:READERS]),
            (f"{WRITERS} writers", times[READERS:]),
        ):
            taken = [one for thread in own for one in thread]
            good = [one for one in taken if one is not None]
            print(
                f"| {name} | {len(taken)} | {len(taken) - len(good)} | {median(good):.2f} s "
                f"| {quantiles(good, n=20)[-1]:.2f} s |"
            )
        stored = program.query(DB, "pools")[0]["games"] - games
        program.ratings(DB, "verify")
        print(f"\nGames confirmed: {len(set(confirmed))}, stored: {stored}. The ledger verifies.")
        if stored != len(set(confirmed)) or any(None in thread for thread in times):
            raise SystemExit(1)


if __name__ == "__main__":
    main()
