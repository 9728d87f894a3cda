"""The evidence on how a pool's rules do."""

from enum import StrEnum
from typing import Annotated

import typer

from cli import evidence, output, terminal
from cli import options as o
from cli.options import Style, example, ledger, pairs, text_option
from ledger import results

app = typer.Typer()


class Every(StrEnum):
    month = "month"
    year = "year"


@app.command(
    epilog=example(
        "evaluate --pool 5elo --against glicko2", "evaluate --pool tbn --with gap_scale=20"
    )
)
def evaluate(
    proposal: Annotated[
        list[str] | None,
        text_option(
            "Try a rule, in force throughout. Several make one proposal.", "KEY=VALUE", "--with"
        ),
    ] = None,
    against: Annotated[
        list[str] | None, text_option("Score another system on the same games.", "SYSTEM")
    ] = None,
    since: Annotated[o.Text, text_option("Score only the games from this day on.", "DATE")] = None,
    elo_k: Annotated[int, typer.Option(min=1, max=400, metavar="K", help="Plain Elo's K.")] = 32,
    calibration: Annotated[
        bool, typer.Option("--calibration", help="Show only the calibration, Elo's too.")
    ] = False,
    pool: o.Pool = None,
    as_of: o.AsOf = None,
    known_at: o.KnownAt = None,
    style: o.Format = Style.table,
) -> None:
    """Show how well the ratings predicted the games, and try another rule."""
    found = ledger().evaluate(
        pairs(proposal, "KEY=VALUE"),
        pool=pool,
        since=since,
        as_of=as_of,
        known_at=known_at,
        elo_k=elo_k,
        against=against or (),
    )
    if calibration:
        output.emit(found.calibration, style, lambda: evidence.calibrations(found.calibration))
    else:
        output.emit(found, style, lambda: "\n".join(evidence.evaluation(found)), rows=found.scores)
    output.warn(found.warnings)


@app.command(epilog=example("health --pool 5elo", "health --pool tbn --idle-months 24"))
def health(
    idle_months: Annotated[
        int, typer.Option(min=1, metavar="N", help="Months without play that make a leaver.")
    ] = 12,
    every: Annotated[
        Every | None, typer.Option(help="A row for each. Default: by the history's length.")
    ] = None,
    pool: o.Pool = None,
    as_of: o.AsOf = None,
    known_at: o.KnownAt = None,
    style: o.Format = Style.table,
) -> None:
    """Show the pool's total and mean over time, and what moved them."""
    found = ledger().health(
        pool=pool, as_of=as_of, known_at=known_at, idle_months=idle_months, every=every
    )
    output.emit(
        found, style, lambda: "\n".join(evidence.health(found)).rstrip(), rows=found.periods
    )


@app.command(epilog=example("newcomers --pool 5elo --output seeds.csv"))
def newcomers(
    min_games: Annotated[
        int, typer.Option(min=1, metavar="N", help="Propose a seed from so many games.")
    ] = 5,
    pool: o.Pool = None,
    as_of: o.AsOf = None,
    known_at: o.KnownAt = None,
    output_: o.Output = None,
    style: o.Format = Style.table,
) -> None:
    """List who waits for a first rating, and propose seeds."""
    rows = ledger().newcomers(pool=pool, as_of=as_of, known_at=known_at, min_games=min_games)
    output.emit(
        rows, style, lambda: evidence.newcomers(rows), kind=results.Newcomer, output=output_
    )
    if output_ and rows:
        terminal.err("Edit or clear each rating, then import the file to seed those players.")
