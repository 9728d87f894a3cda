"""Time the cases, or those named, and print a Markdown table."""

import argparse
import os
import platform
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median

from benchmarks.cases import CASES, Case
from benchmarks.processes import ROOT, Cost, Failed, Program


def ratio(ours: Sequence[float], others: Sequence[float]) -> str:
    """Return the ratio of the medians, with the least and the greatest of single turns."""
    turns = [one / other for one, other in zip(ours, others, strict=True)]
    return f"{median(ours) / median(others):.2f} ({min(turns):.2f}–{max(turns):.2f})"


def measure(case: Case, against: str | None, options: argparse.Namespace) -> list[list[str]]:
    """Return a case's rows. If the earlier commit cannot run it, the checkout runs it alone."""
    with tempfile.TemporaryDirectory() as folder:
        programs = [Program(ROOT, Path(folder, "checkout"))]
        if against:
            programs.append(Program.at_commit(against, Path(folder, "earlier")))
        try:
            return list(rows(case, programs, options))
        except Failed as failure:
            if failure.program is programs[0]:
                raise SystemExit(str(failure)) from None
            print(f"{against} cannot run this case. {failure}", file=sys.stderr)
    return measure(case, None, options)


def rows(case: Case, programs: list[Program], options: argparse.Namespace) -> Iterator[list[str]]:
    """Run a case's jobs in turns, on each version, and yield the cells of its rows."""
    jobs = [list(case(one, lambda size: max(1, round(size * options.scale)))) for one in programs]
    costs: list[dict[str, list[Cost]]] = [defaultdict(list) for _ in programs]
    for _ in range(options.runs):
        for same_job in zip(*jobs, strict=True):
            for job, found in zip(same_job, costs, strict=True):
                found[job.name].append(job.run())
    ours, *earlier = (
        {
            name: [cost.cpu_seconds if options.cpu else cost.seconds for cost in turns]
            for name, turns in found.items()
        }
        for found in costs
    )
    for name, _, beside, shown in jobs[0]:
        if shown:
            yield [
                name,
                f"{median(ours[name]):.2f} s",
                f"{median(cost.megabytes for cost in costs[0][name]):.0f}",
                f"{beside}, {median(ours[beside]):.2f} s" if beside else "",
                ratio(ours[name], ours[beside]) if beside else "",
                *(ratio(ours[name], theirs[name]) for theirs in earlier),
            ]


def main() -> None:
    names = [name for name in CASES if name != "naf" or os.environ.get("RATINGS_CORPUS")]
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=", ".join(CASES))
    parser.add_argument("--against", metavar="COMMIT", help="run this commit too, turn by turn")
    parser.add_argument("--runs", type=int, default=3, help="turns for each job (3)")
    parser.add_argument("--scale", type=float, default=1, help="0.1 is a tenth of each size")
    parser.add_argument("--cpu", action="store_true", help="count CPU time, for a busy machine")
    options = parser.parse_args()
    if unknown := set(options.cases) - set(names):
        parser.error(f"no such case: {', '.join(unknown)} (naf needs RATINGS_CORPUS)")
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    header = [
        "case",
        "command",
        "CPU time" if options.cpu else "time",
        "peak MB",
        "beside",
        "× that",
    ]
    if options.against:
        header.append(f"× {options.against}")
    print(f"| {' | '.join(header)} |\n{'|---' * len(header)}|", flush=True)
    for name in options.cases or names:
        for cells in measure(CASES[name], options.against, options):
            print(f"| {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
