"""Entering and correcting results."""

from functools import partial
from typing import Annotated

import typer

from cli import options as o
from cli import writes
from cli.options import Style, example, ledger, pairs, text_option

app = typer.Typer()

Record = Annotated[
    str,
    typer.Argument(
        metavar="ID", help="A game (g412), bridge result or entry (r9), or event (e31)."
    ),
]


@app.command(epilog=example('correct g3 result=½-½ --reason "the sheet was misread"'))
def correct(
    record: Record,
    fields: Annotated[list[str], typer.Argument(metavar="FIELD=VALUE")],
    reason: o.Reason,
    new: o.New = False,
    dry_run: o.DryRun = False,
    expect: o.Expect = None,
    by: o.By = None,
    style: o.Format = Style.table,
) -> None:
    """Amend a game, board result, entry or event.

    The fields are the columns of its file. An empty value takes a field away.
    """
    written = ledger(by).correct(
        record, pairs(fields), reason=reason, new=new, dry_run=dry_run, expect=expect
    )
    writes.report(written, style)


@app.command(epilog=example('void g4 --reason "never played"'))
def void(
    record: Record,
    reason: o.Reason,
    dry_run: o.DryRun = False,
    expect: o.Expect = None,
    by: o.By = None,
    style: o.Format = Style.table,
) -> None:
    """Withdraw a game, board result, entry or event."""
    writes.report(ledger(by).void(record, reason=reason, dry_run=dry_run, expect=expect), style)


@app.command(epilog=example('revert d2 --reason "the wrong file"'))
def revert(
    decision: Annotated[str, typer.Argument(metavar="ID", help="A decision of the log, as d57.")],
    reason: o.Reason,
    dry_run: o.DryRun = False,
    expect: o.Expect = None,
    by: o.By = None,
    style: o.Format = Style.table,
) -> None:
    """Undo an import or any other decision."""
    writes.report(ledger(by).revert(decision, reason=reason, dry_run=dry_run, expect=expect), style)


@app.command(epilog=example("a2 --date 2024-05-31 --dry-run"))
def a2(
    date: Annotated[str, text_option("It acts at the end of this day.", "DATE")],
    shift: Annotated[int | None, text_option("Move everybody by this, by hand.", "N")] = None,
    again: o.Again = False,
    pool: o.Pool = None,
    reason: o.Reason = "",
    dry_run: o.DryRun = False,
    expect: o.Expect = None,
    by: o.By = None,
    style: o.Format = Style.table,
) -> None:
    """Order 5ELO's A2 correction."""
    write = partial(ledger(by).a2, date, shift=shift, pool=pool, reason=reason, expect=expect)
    writes.report(writes.unless_repeated(write, again, dry_run), style)


@app.command(epilog=example('record "Jana Veselá" "Petr Malý" 1-0 date=2024-06-07'))
def record(
    player1: o.Player,
    player2: o.Player,
    result: Annotated[str, typer.Argument(help="Such as 1-0, ½-½, 0.5-0.5 or 3-1.")],
    fields: Annotated[list[str] | None, typer.Argument(metavar="FIELD=VALUE")] = None,
    pool: o.Pool = None,
    system: o.System = None,
    new: o.New = False,
    again: o.Again = False,
    reason: o.Reason = "",
    dry_run: o.DryRun = False,
    expect: o.Expect = None,
    by: o.By = None,
    style: o.Format = Style.table,
) -> None:
    """Record one game, today's unless dated.

    The fields are the columns of a games file. event=e31 adds a forgotten game to that event.
    """
    write = partial(
        ledger(by).record,
        player1,
        player2,
        result,
        pairs(fields),
        pool=pool,
        system=system,
        new=new,
        reason=reason,
        expect=expect,
    )
    writes.report(writes.unless_repeated(write, again, dry_run), style)
