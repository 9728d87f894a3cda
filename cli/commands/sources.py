"""Sources to follow."""

from functools import partial
from typing import Annotated

import typer

from cli import options as o
from cli import output, writes
from cli.commands import importing
from cli.options import Style, example, ledger, pairs

app = typer.Typer()
source_app = typer.Typer(help="Follow a sheet, a file or a folder.", no_args_is_help=True)
app.add_typer(source_app, name="source")

Name = Annotated[str, typer.Argument(help="What you call the source.")]
_ADD = "source add league examples/bloodbowl/league.csv --system tbn"


@source_app.command(epilog=example(_ADD))
def add(
    name: Name,
    place: Annotated[str, typer.Argument(metavar="PATH_OR_LINK")],
    system: o.System = None,
    pool: o.Pool = None,
    date: importing.Date = None,
    fields: o.Fields = None,
    headers: o.Headers = None,
    date_order: o.DateOrder = None,
    encoding: o.Encoding = None,
    skip_bad: importing.SkipBad = False,
    include: importing.Include = None,
    exclude: importing.Exclude = None,
    speed: importing.Speed = None,
    reason: o.Reason = "",
    dry_run: o.DryRun = False,
    expect: o.Expect = None,
    by: o.By = None,
    style: o.Format = Style.table,
) -> None:
    """Follow a file, a folder, a Google sheet or another link.

    Nothing is read until `ratings sync`. Add it again to change its place or its options.
    """
    written = ledger(by).add_source(
        name,
        place,
        system=system,
        pool=pool,
        date=date,
        fields=pairs(fields),
        headers=pairs(headers, "THEIRS=OURS"),
        date_order=date_order,
        encoding=encoding,
        skip_bad=skip_bad,
        include=include or (),
        exclude=exclude or (),
        speed=speed,
        reason=reason,
        dry_run=dry_run,
        expect=expect,
    )
    writes.report(written, style)


@source_app.command("list", epilog=example("source list"))
def list_(style: o.Format = Style.table) -> None:
    """List the sources, with the options that are remembered for each."""
    output.emit(ledger().sources(), style)


@source_app.command(epilog=example(_ADD, "source remove league"))
def remove(
    name: Name,
    reason: o.Reason = "",
    dry_run: o.DryRun = False,
    expect: o.Expect = None,
    by: o.By = None,
    style: o.Format = Style.table,
) -> None:
    """Forget a source, with its link and options. Its results stay."""
    writes.report(
        ledger(by).remove_source(name, reason=reason, dry_run=dry_run, expect=expect), style
    )


@app.command(epilog=example(_ADD, "sync"))
def sync(
    names: Annotated[list[str] | None, typer.Argument(metavar="NAME", help="Default: all.")] = None,
    update: importing.Update = False,
    skip_bad: importing.SkipBad = False,
    yes: importing.Yes = False,
    reason: o.Reason = "",
    every: importing.Every = False,
    dry_run: o.DryRun = False,
    expect: o.Expect = None,
    by: o.By = None,
    style: o.Format = Style.table,
) -> None:
    """Import the sources that were added, as one decision.

    If none has changed, nothing is stored.
    """
    write = partial(
        ledger(by).sync,
        *names or (),
        update=update,
        skip_bad=skip_bad,
        reason=reason,
        expect=expect,
    )
    done = importing.asking_first(write, update, yes, dry_run)
    writes.report(done, style, stored=done.position != done.base, every=every)
