"""Corrections, publishing, and what they did."""

from functools import partial
from typing import Annotated

import typer

from cli import options as o
from cli import output, writes
from cli.options import Style, example, ledger, pairs, text_option
from ledger import results
from ledger.formatting import counted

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


@app.command(epilog=example("diff --from d1"))
def diff(
    start: Annotated[
        o.Text,
        text_option(
            "Default: the last published list, else the decision before.", "POSITION", "--from"
        ),
    ] = None,
    end: Annotated[o.Text, text_option("Default: now.", "POSITION", "--to")] = None,
    style: o.Format = Style.table,
) -> None:
    """Show who moved between two states.

    A state is a position or a decision of the log, or a timestamp.
    """
    found = ledger().diff(start, end)

    def human() -> str:
        moved = counted(len(found.changes), "player")
        head = f"From position {found.from_} to {found.to}, {moved} moved."
        return "\n".join([head, *writes.moves(found.changes, found.honours, writes.EVERYTHING)])

    output.emit(found, style, human, rows=found.changes, kind=results.Change)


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
