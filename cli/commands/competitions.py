"""Leagues, cups and series."""

from typing import Annotated

import typer

from cli import competitions, output, writes
from cli import options as o
from cli.options import Style, example, ledger, pairs, text_option
from ledger import results

app = typer.Typer(help="Run leagues, cups and series, with their tables.", no_args_is_help=True)

Name = Annotated[str, typer.Argument(help="The competition's name.")]
Events = Annotated[list[str], typer.Argument(metavar="EVENT", help="Ids such as e31, or names.")]
Points = Annotated[str, typer.Argument(help="So many points of the table.")]
From = Annotated[
    o.Text,
    text_option("The day that it counts from. Default: today, held within its dates.", "DATE"),
]
_ADD = 'competition add "Ligue des Marais" --system tbn'
_INCLUDE = 'competition include "Ligue des Marais" "Coupe des Roseaux"'
_FIELDS = (
    "kind (league, swiss, cup, series), start, end, points, tiebreaks, meetings, bye, forfeit, "
    "concession, stages, best, score, places, event, or a field of its games, such as importance."
)


@app.command(epilog=example('competition add "Ligue des Marais" points=3-1-0 --system tbn'))
def add(
    name: Name,
    fields: Annotated[list[str] | None, typer.Argument(metavar="FIELD=VALUE", help=_FIELDS)] = None,
    pool: o.Pool = None,
    system: o.System = None,
    reason: o.Reason = "",
    dry_run: o.DryRun = False,
    expect: o.Expect = None,
    by: o.By = None,
    style: o.Format = Style.table,
) -> None:
    """Add a league, cup or series.

    Events of its name belong to it, those already stored too.
    """
    written = ledger(by).add_competition(
        name, pairs(fields), pool=pool, system=system, reason=reason, dry_run=dry_run, expect=expect
    )
    writes.report(written, style)


@app.command(epilog=example(_ADD, 'competition edit "Ligue des Marais" points=2-1-0'))
def edit(
    name: Name,
    fields: Annotated[list[str], typer.Argument(metavar="FIELD=VALUE", help=f"name, {_FIELDS}")],
    pool: o.Pool = None,
    reason: o.Reason = "",
    dry_run: o.DryRun = False,
    expect: o.Expect = None,
    by: o.By = None,
    style: o.Format = Style.table,
) -> None:
    """Change a competition, and rate its games again."""
    written = ledger(by).edit_competition(
        name, pairs(fields), pool=pool, reason=reason, dry_run=dry_run, expect=expect
    )
    writes.report(written, style)


@app.command(epilog=example(_ADD, 'competition enter "Ligue des Marais" "Léa Mélèze" roster=Orc'))
def enter(
    name: Name,
    player: o.Player,
    fields: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="FIELD=VALUE", help="group, team, withdrawn, or a side's field, such as roster."
        ),
    ] = None,
    new: o.New = False,
    pool: o.Pool = None,
    reason: o.Reason = "",
    dry_run: o.DryRun = False,
    expect: o.Expect = None,
    by: o.By = None,
    style: o.Format = Style.table,
) -> None:
    """Enter a player, or correct their entry."""
    written = ledger(by).enter(
        name,
        player,
        pairs(fields),
        new=new,
        pool=pool,
        reason=reason,
        dry_run=dry_run,
        expect=expect,
    )
    writes.report(written, style)


@app.command(epilog=example(_ADD, _INCLUDE))
def include(
    name: Name,
    events: Events,
    pool: o.Pool = None,
    reason: o.Reason = "",
    dry_run: o.DryRun = False,
    expect: o.Expect = None,
    by: o.By = None,
    style: o.Format = Style.table,
) -> None:
    """Put stored events into a competition."""
    written = ledger(by).include_events(
        name, *events, pool=pool, reason=reason, dry_run=dry_run, expect=expect
    )
    writes.report(written, style)


@app.command(
    epilog=example(_ADD, _INCLUDE, 'competition exclude "Ligue des Marais" "Coupe des Roseaux"')
)
def exclude(
    name: Name,
    events: Events,
    pool: o.Pool = None,
    reason: o.Reason = "",
    dry_run: o.DryRun = False,
    expect: o.Expect = None,
    by: o.By = None,
    style: o.Format = Style.table,
) -> None:
    """Take events out of a competition. They stay rated."""
    written = ledger(by).exclude_events(
        name, *events, pool=pool, reason=reason, dry_run=dry_run, expect=expect
    )
    writes.report(written, style)


@app.command(
    epilog=example(_ADD, 'competition bonus "Ligue des Marais" "Léa Mélèze" 1 --reason "painted"')
)
def bonus(
    name: Name,
    player: o.Player,
    points: Points,
    date: From = None,
    pool: o.Pool = None,
    reason: o.Reason = "",
    dry_run: o.DryRun = False,
    expect: o.Expect = None,
    by: o.By = None,
    style: o.Format = Style.table,
) -> None:
    """Add points to a player's row of the table."""
    written = ledger(by).adjust_points(
        name, player, points, date=date, pool=pool, reason=reason, dry_run=dry_run, expect=expect
    )
    writes.report(written, style)


@app.command(
    epilog=example(_ADD, 'competition penalty "Ligue des Marais" "Léa Mélèze" 1 --reason "late"')
)
def penalty(
    name: Name,
    player: o.Player,
    points: Points,
    date: From = None,
    pool: o.Pool = None,
    reason: o.Reason = "",
    dry_run: o.DryRun = False,
    expect: o.Expect = None,
    by: o.By = None,
    style: o.Format = Style.table,
) -> None:
    """Take points from a player's row of the table."""
    taken = "-" + points.lstrip("-−")
    bonus(name, player, taken, date, pool, reason, dry_run, expect, by, style)


@app.command("list", epilog=example("competition list"))
def list_(pool: o.Pool = None, known_at: o.KnownAt = None, style: o.Format = Style.table) -> None:
    """List the competitions."""
    rows = ledger().competitions(pool=pool, known_at=known_at)
    output.emit(rows, style, lambda: competitions.listing(rows), kind=results.CompetitionInfo)


@app.command(epilog=example(_ADD, 'competition table "Ligue des Marais"'))
def table(
    name: Name,
    pool: o.Pool = None,
    as_of: o.AsOf = None,
    known_at: o.KnownAt = None,
    output_: o.Output = None,
    style: o.Format = Style.table,
) -> None:
    """Show the standings, and a cup's bracket."""
    report = ledger().competition(name, pool=pool, as_of=as_of, known_at=known_at)
    rows = [row.bare() for row in report.table]
    output.emit(
        rows, style, lambda: competitions.standings(report), kind=results.TableRow, output=output_
    )
    output.warn(report.warnings)


@app.command(epilog=example(_ADD, 'competition show "Ligue des Marais"'))
def show(
    name: Name,
    pool: o.Pool = None,
    as_of: o.AsOf = None,
    known_at: o.KnownAt = None,
    style: o.Format = Style.table,
) -> None:
    """Show the standings, who has still to meet, and the rules."""
    report = ledger().competition(name, pool=pool, as_of=as_of, known_at=known_at)
    output.emit(
        report, style, lambda: competitions.whole(report), rows=report.to_play, kind=results.Meeting
    )
    output.warn(report.warnings)


@app.command(epilog=example(_ADD, 'competition explain "Ligue des Marais" "Léa Mélèze"'))
def explain(
    name: Name,
    player: o.Player,
    pool: o.Pool = None,
    as_of: o.AsOf = None,
    known_at: o.KnownAt = None,
    style: o.Format = Style.table,
) -> None:
    """Show how a player's points and tie-breaks add up."""
    row = ledger().explain_table(name, player, pool=pool, as_of=as_of, known_at=known_at)
    output.emit(
        row, style, lambda: competitions.working(row), rows=row.results, kind=results.TableResult
    )
