"""Ratings, and what is recorded."""

from collections.abc import Sequence
from typing import Annotated

import typer

from cli import options as o
from cli import output, ratings, terminal
from cli.layout import table
from cli.options import Style, example, ledger, text_option
from ledger import results
from ledger.formatting import counted

app = typer.Typer()

_LATEST_STEPS = 8

Event = Annotated[o.Text, text_option("Only this event: its id or name.", "EVENT")]


@app.command("list", epilog=example("list --pool 5elo --as-of 2024-03-31"))
def list_(
    pool: o.Pool = None,
    as_of: o.AsOf = None,
    known_at: o.KnownAt = None,
    since: Annotated[
        o.Text, text_option("Only master points earned from this day.", "DATE")
    ] = None,
    active_since: Annotated[
        o.Text, text_option("Leave out who has not played since.", "DATE")
    ] = None,
    club: Annotated[o.Text, text_option("Only this club.", "NAME")] = None,
    published: Annotated[o.Text, text_option("A published list, and its revision.", "NAME")] = None,
    output_: o.Output = None,
    style: o.Format = Style.table,
) -> None:
    """Show the ranking, with movement since the last list."""
    rows: Sequence[results.Standing]
    if published and (as_of or since or active_since or club):
        raise typer.BadParameter("a published list has its own date and its own players.")
    if published:
        rows = ledger().published(published, pool=pool, known_at=known_at)
    else:
        rows = ledger().ranking(
            pool=pool,
            as_of=as_of,
            known_at=known_at,
            since=since,
            active_since=active_since,
            club=club,
        )
    output.emit(rows, style, lambda: ratings.ranking(rows), kind=results.Standing, output=output_)
    for one in ledger().pools() if style == Style.table and not known_at else ():
        if one.set_aside and (not pool or one.name.casefold() == pool.casefold()):
            records = counted(one.set_aside, "record is", "records are")
            terminal.err(f"{records} set aside in {one.name}, and not rated: see `ratings check`.")


@app.command(epilog=example('explain "Jana Veselá"'))
def explain(
    player: o.Player,
    event: Event = None,
    pool: o.Pool = None,
    as_of: o.AsOf = None,
    known_at: o.KnownAt = None,
    since: Annotated[
        o.Text, text_option("Split the change since this published list.", "PUBLICATION")
    ] = None,
    last: Annotated[int | None, typer.Option(min=0, metavar="N", help="So many steps.")] = None,
    every: Annotated[bool, typer.Option("--all", help="Every step, not only the latest.")] = False,
    style: o.Format = Style.table,
) -> None:
    """Show how a rating was reached, step by step."""
    if last is None and style == Style.table and not (every or event or since):
        last = _LATEST_STEPS
    told = ledger().explain(
        player, pool=pool, event=event, as_of=as_of, known_at=known_at, since=since, last=last
    )
    output.emit(told, style, lambda: ratings.explanation(told), rows=told.steps, kind=results.Step)


@app.command(epilog=example('history "Jana Veselá"'))
def history(
    player: o.Player,
    pool: o.Pool = None,
    as_of: o.AsOf = None,
    known_at: o.KnownAt = None,
    style: o.Format = Style.table,
) -> None:
    """Show a rating over time, with a small plot."""
    points = ledger().history(player, pool=pool, as_of=as_of, known_at=known_at)
    output.emit(points, style, lambda: ratings.history(points), kind=results.Point)


@app.command(epilog=example('games --player "Jana Veselá"'))
def games(
    player: Annotated[o.Text, text_option("Only this player's.", "PLAYER")] = None,
    event: Event = None,
    pool: o.Pool = None,
    as_of: o.AsOf = None,
    known_at: o.KnownAt = None,
    output_: o.Output = None,
    style: o.Format = Style.table,
) -> None:
    """List the games that stand."""
    rows = ledger().games(pool=pool, player=player, event=event, as_of=as_of, known_at=known_at)
    output.emit(rows, style, lambda: ratings.games(rows), kind=results.GameInfo, output=output_)


@app.command(epilog=example("events --pool 5elo"))
def events(
    pool: o.Pool = None,
    as_of: o.AsOf = None,
    known_at: o.KnownAt = None,
    style: o.Format = Style.table,
) -> None:
    """List the tournaments, matches and evenings that stand."""
    rows = ledger().events(pool=pool, as_of=as_of, known_at=known_at)

    def human() -> str:
        body = (
            [
                e.id,
                e.pool,
                e.first * (e.first != e.date),
                e.date,
                e.name or "(loose games)",
                e.games,
            ]
            for e in rows
        )
        return table(["Id", "Pool", "From", "Date", "Name", "Size"], body) if rows else "No events."

    output.emit(rows, style, human, kind=results.EventInfo)


@app.command(epilog=example("show e1"))
def show(
    event: Annotated[str, typer.Argument(help="An id such as e31, or a name.")],
    records: Annotated[
        bool, typer.Option("--records", help="Its games, entries and results, with their ids.")
    ] = False,
    pool: o.Pool = None,
    known_at: o.KnownAt = None,
    style: o.Format = Style.table,
) -> None:
    """Show an event: its table, changes and awards."""
    report = ledger().show(event, pool=pool, known_at=known_at)
    rows = report.records if records else report.changes
    output.emit(report, style, lambda: ratings.event(report, records), rows=rows)
    output.warn(report.warnings)


@app.command(epilog=example("pools"))
def pools(known_at: o.KnownAt = None, style: o.Format = Style.table) -> None:
    """List the pools."""
    rows = ledger().pools(known_at=known_at)
    output.emit(rows, style, lambda: output.listing(rows, "decimals"), kind=results.PoolInfo)


@app.command(epilog=example("titles --pool nbf --since 2024-01-01"))
def titles(
    since: Annotated[o.Text, text_option("Only those reached from this day on.", "DATE")] = None,
    pool: o.Pool = None,
    as_of: o.AsOf = None,
    known_at: o.KnownAt = None,
    output_: o.Output = None,
    style: o.Format = Style.table,
) -> None:
    """List the titles or classes reached: who is owed a pin."""
    rows = ledger().titles(pool=pool, since=since, as_of=as_of, known_at=known_at)
    output.emit(rows, style, kind=results.Title, output=output_)
