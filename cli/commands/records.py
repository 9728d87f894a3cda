"""Looking at what is recorded."""

import re
from typing import Annotated

import typer

from cli import options as o
from cli import output, ratings
from cli.layout import table
from cli.options import Style, example, ledger, text_option
from ledger import results

app = typer.Typer()


@app.command(epilog=example('games --player "Jana Veselá"'))
def games(
    player: Annotated[o.Text, text_option("Only this player's.", "PLAYER")] = None,
    event: o.Event = None,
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
    since: Annotated[o.Text, text_option("Only those with play from this day on.", "DATE")] = None,
    until: Annotated[o.Text, text_option("Only those with play up to this day.", "DATE")] = None,
    club: Annotated[o.Text, text_option("Only those that its members played in.", "NAME")] = None,
    pool: o.Pool = None,
    as_of: o.AsOf = None,
    known_at: o.KnownAt = None,
    style: o.Format = Style.table,
) -> None:
    """List the tournaments, matches and evenings that stand."""
    rows = ledger().events(
        pool=pool, as_of=as_of, known_at=known_at, since=since, until=until, club=club
    )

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


@app.command(epilog=example("show e1", "show g4"))
def show(
    event: Annotated[str, typer.Argument(help="An event's id or name, or a record's id: g412.")],
    records: Annotated[
        bool, typer.Option("--records", help="Its games, entries and results, with their ids.")
    ] = False,
    pool: o.Pool = None,
    known_at: o.KnownAt = None,
    style: o.Format = Style.table,
) -> None:
    """Show an event, or a game with its original row."""
    if re.fullmatch(r"[gr][0-9]+", event.strip().lower()):
        found = ledger().show_record(event, known_at=known_at)
        output.emit(found, style, lambda: ratings.record(found), rows=[found.record])
        return
    report = ledger().show(event, pool=pool, known_at=known_at)
    rows = report.records if records else report.changes
    output.emit(report, style, lambda: ratings.event(report, records), rows=rows)
    output.warn(report.warnings)
