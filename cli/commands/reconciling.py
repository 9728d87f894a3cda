"""Comparing with a list kept elsewhere."""

from pathlib import Path
from typing import Annotated

import typer

from cli import options as o
from cli import output
from cli.layout import some
from cli.options import Style, example, ledger, pairs, text_option
from ledger.results import Discrepancy

app = typer.Typer()


@app.command(epilog=example("reconcile examples/chess/old-list.csv --pool 5elo"))
def reconcile(
    file: Annotated[Path, typer.Argument(readable=False)],
    pool: o.Pool = None,
    as_of: Annotated[o.Text, text_option("The day of figures that have no date.", "DATE")] = None,
    tolerance: Annotated[str, text_option("Pass over differences up to this.", "N")] = "0",
    headers: o.Headers = None,
    date_order: o.DateOrder = None,
    encoding: o.Encoding = None,
    style: o.Format = Style.table,
) -> None:
    """Compare with a list kept elsewhere.

    The exit code is 1 when anything differs.
    """
    found = ledger().reconcile(
        file,
        pool=pool,
        as_of=as_of,
        tolerance=tolerance,
        headers=pairs(headers, "THEIRS=OURS"),
        date_order=date_order,
        encoding=encoding,
    )

    def human() -> str:
        lines = [f"{len(found.differences):,} of {found.compared:,} figures differ."]
        lines += [output.listing(found.differences)] * bool(found.differences)
        if found.unlisted:
            lines.append(f"Rated here, and not in the file: {'; '.join(some(found.unlisted, 12))}")
        return "\n".join(lines)

    output.emit(found, style, human, rows=found.differences, kind=Discrepancy)
    output.warn(found.warnings)
    if found.differences:
        raise typer.Exit(1)
