"""Erasing a person."""

import typer

from cli import options as o
from cli import writes
from cli.options import Style, example, ledger

app = typer.Typer()


@app.command(epilog=example('player erase p3 --reason "asked in writing"'))
def erase(
    player: o.Player,
    reason: o.Reason = "",
    dry_run: o.DryRun = False,
    expect: o.Expect = None,
    by: o.By = None,
    style: o.Format = Style.table,
) -> None:
    """Remove a person's names and ids for good.

    Nobody's rating moves. This cannot be reverted.
    """
    writes.report(ledger(by).erase(player, reason=reason, dry_run=dry_run, expect=expect), style)
