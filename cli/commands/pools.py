"""Pools, their settings, and the systems that can rate them."""

from typing import Annotated

import typer

from cli import layout, output, writes
from cli import options as o
from cli.options import Style, example, ledger, pairs, text_option
from ledger import results

app = typer.Typer()
pool_app = typer.Typer(help="Start a pool, or change its settings.", no_args_is_help=True)


@app.command(epilog=example("pools"))
def pools(known_at: o.KnownAt = None, style: o.Format = Style.table) -> None:
    """List the pools."""
    rows = ledger().pools(known_at=known_at)
    output.emit(
        rows,
        style,
        lambda: output.listing(rows, "decimals", "takes", "lacks"),
        kind=results.PoolInfo,
    )
    output.warn([one.lacks for one in rows if one.lacks])


@app.command(epilog=example("systems"))
def systems(style: o.Format = Style.table) -> None:
    """List the rating systems, built in and installed."""
    rows = ledger().systems()
    output.emit(rows, style, lambda: output.listing(rows, "problem"))
    output.warn([one.problem for one in rows if one.problem])


@pool_app.command(epilog=example("pool add trial --system glicko2 --games-of 5elo"))
def add(
    name: str,
    system: o.System = None,
    games_of: Annotated[
        o.Text, text_option("Rate this pool's games, by other rules.", "POOL")
    ] = None,
    reason: o.Reason = "",
    dry_run: o.DryRun = False,
    expect: o.Expect = None,
    by: o.By = None,
    style: o.Format = Style.table,
) -> None:
    """Start a pool, or a second list on another pool's games."""
    written = ledger(by).add_pool(
        name, system=system, games_of=games_of, reason=reason, dry_run=dry_run, expect=expect
    )
    writes.report(written, style)


@pool_app.command("set", epilog=example("pool set active_months=12 season_start=09-01 --pool 5elo"))
def set_(
    settings: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="NAME=VALUE",
            help="active_months: a number, or none. season_start: a month and day, as 09-01.",
        ),
    ] = None,
    pool: o.Pool = None,
    reason: o.Reason = "",
    dry_run: o.DryRun = False,
    expect: o.Expect = None,
    by: o.By = None,
    style: o.Format = Style.table,
) -> None:
    """Say who counts as active, and when a season starts.

    With no setting, it shows them.
    """
    if settings:
        written = ledger(by).set_pool(
            pairs(settings, "NAME=VALUE"), pool=pool, reason=reason, dry_run=dry_run, expect=expect
        )
        writes.report(written, style)
    else:
        held = ledger().pool_settings(pool=pool)
        output.emit(held, style, lambda: layout.table((), held.items()))
