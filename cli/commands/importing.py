"""Importing files."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from cli import options as o
from cli import output, terminal, writes
from cli.options import Style, example, ledger, pairs, text_option
from ledger.formatting import counted
from ledger.results import Imported

app = typer.Typer()

Date = Annotated[o.Text, text_option("For games whose date is missing or partial.", "DATE")]
Include = Annotated[list[str] | None, text_option("Take only files whose path fits.", "GLOB")]
Exclude = Annotated[list[str] | None, text_option("Leave out files whose path fits.", "GLOB")]
Speed = Annotated[o.Text, text_option("Take only events of this speed.", "blitz|rapid|classical")]
SkipBad = Annotated[bool, typer.Option("--skip-bad", help="Import the good rows.")]
Update = Annotated[
    bool, typer.Option("--update", help="Record changed and gone rows as corrections.")
]
Yes = Annotated[bool, typer.Option("--yes", help="Update even from a file that lacks many rows.")]
Every = Annotated[bool, typer.Option("--all", help="Leave nothing out of the report.")]


@app.command("import", epilog=example("import examples/bloodbowl/league.csv --system tbn"))
def import_(
    files: Annotated[list[Path], typer.Argument(metavar="FILE", readable=False)],
    system: o.System = None,
    pool: o.Pool = None,
    date: Date = None,
    fields: o.Fields = None,
    headers: o.Headers = None,
    date_order: o.DateOrder = None,
    encoding: o.Encoding = None,
    skip_bad: SkipBad = False,
    update: Update = False,
    source: Annotated[o.Text, text_option("What a renamed file used to be called.", "NAME")] = None,
    include: Include = None,
    exclude: Exclude = None,
    speed: Speed = None,
    yes: Yes = False,
    reason: o.Reason = "",
    every: Every = False,
    dry_run: o.DryRun = False,
    expect: o.Expect = None,
    by: o.By = None,
    style: o.Format = Style.table,
) -> None:
    """Record files, folders or archives, all or nothing.

    Rows that the ledger already holds are not added again.
    """
    write = partial(
        ledger(by).import_files,
        *files,
        system=system,
        pool=pool,
        date=date,
        fields=pairs(fields),
        headers=pairs(headers, "THEIRS=OURS"),
        date_order=date_order,
        encoding=encoding,
        skip_bad=skip_bad,
        update=update,
        source=source,
        include=include or (),
        exclude=exclude or (),
        speed=speed,
        reason=reason,
        expect=expect,
    )
    writes.report(asking_first(write, update, yes, dry_run), style, every=every)


def asking_first(
    write: Callable[..., Imported], update: bool, yes: bool, dry_run: bool
) -> Imported:
    """Make an import. At a terminal, an update that would void much is asked about first."""
    if update and not (yes or dry_run) and terminal.is_interactive():
        doubts = [one for one in write(dry_run=True).findings if one.kind == "rows-gone"]
        for doubt in doubts:
            terminal.err(
                f"{doubt.sources[0]} lacks {counted(len(doubt.records), 'row')} that it had."
            )
        if doubts and not (
            yes := terminal.confirm("Is it the right file, and are they to be voided?")
        ):
            terminal.err("Nothing was stored.")
            raise typer.Exit(1)
    return write(yes=yes, dry_run=dry_run)


@app.command(epilog=example("imports"))
def imports(style: o.Format = Style.table) -> None:
    """List past imports, with their files' hashes."""
    rows = ledger().imports()
    short = [replace(r, sha256=r.sha256[:12], recorded_at=r.recorded_at[:10]) for r in rows]
    output.emit(rows, style, lambda: output.listing(short, "source", "skipped_rows"))


@app.command(epilog=example("formats"))
def formats(style: o.Format = Style.table) -> None:
    """List the formats that can be imported."""
    from ledger import Ledger

    output.emit(Ledger.formats(), style)
