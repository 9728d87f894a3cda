"""A result as a table, CSV, JSON or a spreadsheet file."""

import json
from collections.abc import Callable, Sequence
from decimal import Decimal
from pathlib import Path
from typing import Any

from cli import layout, terminal
from cli.options import Style
from cli.wording import TERMINAL, worded
from ledger import LedgerError, Refused
from ledger.formatting import csv_text, write_spreadsheet
from ledger.results import as_data, coded

PROBLEMS_SHOWN = 20
_IN_JSON = " (--format json has all)"


def json_number(value: Decimal) -> int | float:
    """A float prints the same digits, up to the fifteen that no rating comes near."""
    return int(value) if value == value.to_integral_value() else float(value)


def json_text(value: object) -> str:
    return json.dumps(as_data(value, TERMINAL), ensure_ascii=False, default=json_number)


def print_json(value: object) -> None:
    terminal.data(json_text(value) + "\n")


def emit(
    result: object,
    style: Style,
    human: Callable[[], str] | None = None,
    *,
    rows: Sequence[object] | None = None,
    kind: type | None = None,
    output: Path | None = None,
) -> None:
    """`rows` are the part of a result that makes a table; `kind` heads one that has none."""
    if rows is None:
        rows = result if isinstance(result, list) else [result]
    if output:
        write_spreadsheet(rows, output, kind, TERMINAL)
        terminal.err(f"Wrote {output}.")
    elif style == Style.json:
        print_json(result)
    elif style == Style.csv:
        terminal.data(csv_text(rows, kind, TERMINAL))
    else:
        terminal.out(human() if human else listing(rows))


def listing(rows: Sequence[object], *leave_out: str, empty: str = "None.") -> str:
    found: list[dict[str, Any]] = as_data(rows, TERMINAL)
    if not found:
        return empty
    keys = [key for key in found[0] if key not in leave_out]
    header = [key.replace("_", " ").capitalize() for key in keys]
    return layout.table(header, ([row.get(key) for key in keys] for row in found))


def warn(warnings: Sequence[str], most: int = PROBLEMS_SHOWN, rest: str = _IN_JSON) -> None:
    for line in layout.some(warnings, most, rest):
        terminal.err(f"Warning: {worded(line)}")


def report_error(error: LedgerError, as_json: bool) -> None:
    problems = error.problems if isinstance(error, Refused) else ()
    most = len(problems) if as_json else PROBLEMS_SHOWN
    lines = layout.some([worded(problem.cited()) for problem in problems], most, _IN_JSON)
    advice = [worded(error.advice)] if isinstance(error, Refused) and error.advice else []
    terminal.err("\n".join([worded(error.message), *(f"  {line}" for line in lines), *advice]))
    if as_json and problems:
        print_json({"error": error.message, **coded(error.message, TERMINAL), "problems": problems})
