"""Publishing lists and pages."""

from pathlib import Path
from typing import Annotated

import typer

from cli import options as o
from cli import output, writes
from cli.options import Style, example, ledger, pairs, text_option
from ledger import results
from ledger.formatting import counted

app = typer.Typer()


@app.command(epilog=example("site public", 'site public --language cs --title "Lipová Lhota"'))
def site(
    folder: Annotated[Path, typer.Argument(readable=False, help="Where the pages go.")],
    language: Annotated[
        str, typer.Option(metavar="en|cs|fr|nb", help="The language of the pages.")
    ] = "en",
    title: Annotated[o.Text, text_option("The name at the top of each page.", "TEXT")] = None,
    pool: Annotated[o.Text, text_option("Only this pool. Default: all.", "NAME")] = None,
    show_ids: Annotated[
        bool | None,
        typer.Option("--show-ids/--no-show-ids", help="Show federation ids, and search them."),
    ] = None,
    indexing: Annotated[
        bool | None,
        typer.Option("--indexing/--no-indexing", help="Let search engines list the pages."),
    ] = None,
    style: o.Format = Style.table,
) -> None:
    """Write static pages for players: rankings, each rating's working, events and corrections.

    The title, ids and indexing are those of `site-settings`, unless given here.
    """
    built = ledger().site(
        folder, language=language, title=title, pool=pool, show_ids=show_ids, indexing=indexing
    )
    text = (
        f"The site has {counted(built.files, 'file')}: {built.written:,} written, "
        f"{len(built.removed):,} removed. Open {built.index}, or upload the folder."
    )
    output.emit(built, style, lambda: text)


@app.command(epilog=example("site-settings", 'site-settings "title=Lipová Lhota" indexing=yes'))
def site_settings(
    settings: Annotated[
        list[str] | None,
        typer.Argument(metavar="[FIELD=VALUE]...", help="title; show_ids, indexing: yes or no."),
    ] = None,
    reason: o.Reason = "",
    dry_run: o.DryRun = False,
    expect: o.Expect = None,
    by: o.By = None,
    style: o.Format = Style.table,
) -> None:
    """Show or change the site's title, and what it makes public."""
    if settings:
        changed = ledger(by).set_site(
            pairs(settings), reason=reason, dry_run=dry_run, expect=expect
        )
        writes.report(changed, style)
    else:
        now = ledger().site_settings()
        output.emit(now, style, lambda: "\n".join(f"{key}={value}" for key, value in now.items()))


@app.command(epilog=example('publish "2024 spring" --pool 5elo --as-of 2024-05-31'))
def publish(
    name: str,
    as_of: o.AsOf = None,
    active_since: Annotated[
        o.Text, text_option("Leave out who has not played since.", "DATE")
    ] = None,
    pool: o.Pool = None,
    reason: o.Reason = "",
    dry_run: o.DryRun = False,
    expect: o.Expect = None,
    by: o.By = None,
    style: o.Format = Style.table,
) -> None:
    """Fix a list as published, with the ledger's head hash."""
    written = ledger(by).publish(
        name,
        pool=pool,
        as_of=as_of,
        active_since=active_since,
        reason=reason,
        dry_run=dry_run,
        expect=expect,
    )
    writes.report(written, style)


@app.command(epilog=example("publications"))
def publications(pool: o.Pool = None, style: o.Format = Style.table) -> None:
    """List the published lists."""
    rows = ledger().publications(pool=pool)
    output.emit(rows, style, lambda: output.listing(rows, "recorded_at"), kind=results.Publication)
