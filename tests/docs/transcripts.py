"""Running a `console` block, and comparing what it shows with what is printed.

A line that starts with "$ " is a command: `ratings …` or `cat FILE`. A backslash continues it, and
"# exit 1" at its end says that it fails. The lines below it are its whole output, stdout and then
stderr; with none, the output is not compared. A "…" stands for part of a line, or alone for any
number of lines. Runs of spaces count as one.
"""

import datetime
import getpass
import re
import shlex
from pathlib import Path
from typing import NamedTuple

from tests.support import CommandLine, Outcome


class Shown(NamedTuple):
    line: int
    command: str
    code: int
    output: list[str]


def parse(text, first_line=1):
    shown = []
    lines = enumerate(text.splitlines(), first_line)
    for number, line in lines:
        if not line.startswith("$ "):
            assert shown, f"line {number}: a console block starts with `$ `"
            shown[-1].output.append(line)
            continue
        while line.endswith("\\"):
            line = line[:-1] + next(lines)[1]
        failure = re.search(r"# exit (\d+)$", line)
        shown.append(Shown(number, line[2:], int(failure[1]) if failure else 0, []))
    return shown


def run(command):
    program, *words = shlex.split(command, comments=True)
    if program == "cat":
        return Outcome(0, "".join(Path(word).read_text("utf-8") for word in words), "")
    runs_here = program == "ratings" and "--install-completion" not in words
    assert runs_here, f"`{command}` cannot be tested: show it in an `sh` block"
    assert "://" not in command, f"`{command}` needs a server: show it in an `sh` block"
    return CommandLine().attempt(shlex.join(words))


def _masked(line):
    """Without what differs from run to run."""
    line = re.sub(r"\b[0-9a-f]{12,64}\b", "HASH", line)
    line = re.sub(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(\.\d+)?Z?", "TIME", line)
    return " ".join(line.split())


def _printed_pattern(line):
    """Today's date, the login name and the folder may be anybody's in the manual."""
    today = {datetime.date.today(), datetime.datetime.now(datetime.UTC).date()}
    line = re.escape(_masked(line)).replace(re.escape(str(Path.cwd())), r"\S+")
    for day in today:
        line = line.replace(re.escape(str(day)), r"\d{4}-\d\d-\d\d")
    return re.sub(rf"(?<![\w\\]){re.escape(getpass.getuser())}\b", r"\\S+", line)


def _same_line(shown, printed):
    shown = _masked(shown)
    if "…" not in shown:
        return bool(re.fullmatch(_printed_pattern(printed), shown))
    parts = (re.escape(part.strip()) for part in shown.split("…"))
    return bool(re.fullmatch(".*".join(parts), _masked(printed)))


def first_mismatch(shown, printed):
    """The first shown line that the output does not bear out, or None."""
    shown = [line for line in shown if line.strip()]
    printed = [line for line in printed.splitlines() if line.strip()]
    reached = {0}  # how many printed lines the shown ones so far can account for
    for line in shown:
        if line.strip() == "…":
            reached = set(range(min(reached), len(printed) + 1))
        else:
            reached = {n + 1 for n in reached if n < len(printed) and _same_line(line, printed[n])}
        if not reached:
            return line
    return None if not shown or len(printed) in reached else "(the end of the output)"


def fault(shown):
    """Run a command. What is wrong with the way it is shown, or None."""
    outcome = run(shown.command)
    printed = outcome.out + outcome.err
    if outcome.code != shown.code:
        return f"exit code {outcome.code}, not {shown.code}\n{printed}"
    mismatch = first_mismatch(shown.output, printed)
    return mismatch and f"does not print: {mismatch}\n{printed}"
