"""Seasons and categories."""

from typing import Annotated

import typer

from cli import options as o
from cli import output, ratings, writes
from cli.options import Style, example, ledger, text_option
from ledger import results

app = typer.Typer()
category_app = typer.Typer(help="Say who is a junior, a veteran or the like.", no_args_is_help=True)

Category = Annotated[str, typer.Argument(help="A name of your own, such as junior.")]
Players = Annotated[list[str], typer.Argument(metavar="PLAYER", help="Names, or ids such as p7.")]
From = Annotated[o.Text, text_option("The first day. Default: always.", "DATE", "--from")]
Until = Annotated[o.Text, text_option("The last day. Default: for ever.", "DATE")]


@app.command(epilog=example("season --pool 5elo --since 2024-03-01 --until 2024-04-30"))
def season(
    since: Annotated[o.Text, text_option("The first day. Default: the season's.", "DATE")] = None,
    until: Annotated[o.Text, text_option("The last day.", "DATE")] = None,
    pool: o.Pool = None,
    club: Annotated[o.Text, text_option("Only this club.", "NAME")] = None,
    category: Annotated[o.Text, text_option("Only this category.", "NAME")] = None,
    known_at: o.KnownAt = None,
    output_: o.Output = None,
    style: o.Format = Style.table,
) -> None:
    """Show a season's list, and the most improved."""
    found = ledger().season(
        since=since, until=until, pool=pool, club=club, category=category, known_at=known_at
    )
    output.emit(
        found,
        style,
        lambda: ratings.season(found),
        rows=found.rows,
        kind=results.SeasonStanding,
        output=output_,
    )


@category_app.command(epilog=example('category add junior "Petr Malý" --until 2026-12-31'))
def add(
    category: Category,
    players: Players,
    from_date: From = None,
    until: Until = None,
    reason: o.Reason = "",
    dry_run: o.DryRun = False,
    expect: o.Expect = None,
    by: o.By = None,
    style: o.Format = Style.table,
) -> None:
    """Put players into a category."""
    written = ledger(by).add_to_category(
        category,
        *players,
        from_date=from_date,
        until=until,
        reason=reason,
        dry_run=dry_run,
        expect=expect,
    )
    writes.report(written, style)


@category_app.command(
    epilog=example(
        'category add junior "Petr Malý"', 'category remove junior "Petr Malý" --from 2025-01-01'
    )
)
def remove(
    category: Category,
    players: Players,
    from_date: From = None,
    until: Until = None,
    reason: o.Reason = "",
    dry_run: o.DryRun = False,
    expect: o.Expect = None,
    by: o.By = None,
    style: o.Format = Style.table,
) -> None:
    """Take players out of a category."""
    written = ledger(by).remove_from_category(
        category,
        *players,
        from_date=from_date,
        until=until,
        reason=reason,
        dry_run=dry_run,
        expect=expect,
    )
    writes.report(written, style)


@category_app.command("list", epilog=example("category list"))
def list_(
    category: Annotated[o.Text, typer.Argument(help="Only this one.")] = None,
    known_at: o.KnownAt = None,
    output_: o.Output = None,
    style: o.Format = Style.table,
) -> None:
    """List who is in each category, and when."""
    rows = ledger().categories(category, known_at=known_at)
    output.emit(rows, style, kind=results.CategoryMember, output=output_)
