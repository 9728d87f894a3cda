"""Finding faults in what is stored, and repairing them."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from cli import findings, output, terminal, writes
from cli import options as o
from cli.options import Style, example, ledger, text_option
from cli.wording import TERMINAL
from ledger.results import Finding

app = typer.Typer()


@app.command(epilog=example("check --output repairs.txt"))
def check(
    pool: o.Pool = None,
    file: Annotated[
        Path | None, text_option("Write the repairs, to read and edit.", "FILE", "--output")
    ] = None,
    every: Annotated[bool, typer.Option("--all", help="Show every finding.")] = False,
    style: o.Format = Style.table,
) -> None:
    """Find what cannot be right, or probably is not.

    The exit code is 1 when there is a finding.
    """
    found = ledger().check(pool=pool, output=file, wording=TERMINAL)

    def human() -> str:
        return "\n".join(findings.summary(found, every, not file)) if found else "No findings."

    output.emit(found, style, human, kind=Finding)
    if file:
        advice = f" Read it, then run `ratings apply {file}`." if found else ""
        terminal.err(f"Wrote {file}.{advice}")
    if found:
        raise typer.Exit(1)


@app.command(epilog=example("apply examples/chess/proposal.txt --dry-run"))
def apply(
    file: Annotated[Path, typer.Argument(readable=False)],
    reason: o.Reason = "",
    dry_run: o.DryRun = False,
    expect: o.Expect = None,
    by: o.By = None,
    style: o.Format = Style.table,
) -> None:
    """Take the steps in a file of repairs, as one decision.

    At a terminal it shows who would move, and asks.
    """
    write = partial(ledger(by).apply, file, reason=reason)
    if not dry_run and expect is None and terminal.is_interactive():
        expect = writes.confirmed(write(dry_run=True))
    writes.report(write(dry_run=dry_run, expect=expect), style)


@app.command(epilog=example("join e2 e1 --dry-run"))
def join(
    event: Annotated[str, typer.Argument(help="The event that goes: its id or name.")],
    keep: Annotated[str, typer.Argument(help="The event that takes its games.")],
    reason: o.Reason = "",
    dry_run: o.DryRun = False,
    expect: o.Expect = None,
    by: o.By = None,
    style: o.Format = Style.table,
) -> None:
    """Make two events one.

    Games that both hold are kept once.
    """
    written = ledger(by).join(event, keep, reason=reason, dry_run=dry_run, expect=expect)
    writes.report(written, style)
