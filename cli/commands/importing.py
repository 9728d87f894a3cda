"""Importing files."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from cli import options as o
from cli import output, writes
from cli.options import Style, example, ledger, pairs, text_option

app = typer.Typer()


@app.command("import", epilog=example("import examples/bloodbowl/league.csv --system tbn"))
def import_(
    files: Annotated[list[Path], typer.Argument(metavar="FILE", readable=False)],
    system: o.System = None,
    pool: o.Pool = None,
    date: Annotated[
        o.Text, text_option("For games whose date is missing or partial.", "DATE")
    ] = None,
    fields: o.Fields = None,
    headers: o.Headers = None,
    date_order: o.DateOrder = None,
    encoding: o.Encoding = None,
    skip_bad: Annotated[bool, typer.Option("--skip-bad", help="Import the good rows.")] = False,
    update: Annotated[
        bool, typer.Option("--update", help="Record changed and gone rows as corrections.")
    ] = False,
    source: Annotated[o.Text, text_option("What a renamed file used to be called.", "NAME")] = None,
    reason: o.Reason = "",
    every: Annotated[bool, typer.Option("--all", help="Leave nothing out of the report.")] = False,
    dry_run: o.DryRun = False,
    expect: o.Expect = None,
    by: o.By = None,
    style: o.Format = Style.table,
) -> None:
    """Record files, folders or archives, all or nothing.

    Rows that the ledger already holds are not added again.
    """
    imported = ledger(by).import_files(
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
        reason=reason,
        dry_run=dry_run,
        expect=expect,
    )
    writes.report(imported, style, every=every)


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
