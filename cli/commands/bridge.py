"""What only bridge needs."""

import re
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from cli import layout, output, ratings, writes
from cli import options as o
from cli.options import Style, example, ledger, pairs, text_option

app = typer.Typer()


class Kind(StrEnum):
    club = "club"
    district = "district"
    national = "national"


@app.command(epilog=example("score examples/bridge/evening.csv"))
def score(
    file: Annotated[Path, typer.Argument(readable=False)],
    date: Annotated[o.Text, text_option("Which event, of a file with several.", "DATE")] = None,
    fields: o.Fields = None,
    rules: Annotated[
        list[str] | None, text_option("Change a rule of scoring.", "KEY=VALUE", "--with")
    ] = None,
    headers: o.Headers = None,
    encoding: o.Encoding = None,
    style: o.Format = Style.table,
) -> None:
    """Matchpoint a file without storing it."""
    from ledger import Ledger

    scored = Ledger.score(
        file,
        date=date,
        fields=pairs(fields),
        rules=pairs(rules, "KEY=VALUE"),
        headers=pairs(headers, "THEIRS=OURS"),
        encoding=encoding,
    )
    text = "\n".join(ratings.sheets(scored.sheets)).rstrip()
    output.emit(scored, style, lambda: text, rows=scored.ranking)
    output.warn(scored.warnings)


@app.command(epilog=example("scale B --entries 8-12", "scale FP-pairs --entries 40 --boards 78"))
def scale(
    table: Annotated[str, typer.Argument(help="Such as B, E1, A1-short or FP-pairs.")],
    entries: Annotated[str, text_option("Pairs, teams or players.", "N|A-B")],
    boards: Annotated[int | None, text_option("For the tables that depend on it.", "N")] = None,
    style: o.Format = Style.table,
) -> None:
    """Work out a table's master-point awards."""
    from ledger import Ledger

    span = re.fullmatch(r"([0-9]{1,6})(?:[-–]([0-9]{1,6}))?", entries.strip())
    counts = range(int(span[1]), int(span[2] or span[1]) + 1) if span else ()
    if not counts:
        raise typer.BadParameter(f'--entries is a number or a range such as 8-12, not "{entries}".')
    rows = Ledger.scale(table, counts, boards=boards)
    places = [f"{place}." for place in range(1, max(len(row.awards) for row in rows) + 1)]
    text = layout.table(["Entries", *places], ([row.entries, *row.awards] for row in rows))
    output.emit(rows, style, lambda: text)


@app.command(epilog=example('grant "Åse Blåmyr" 12 --kind district --date 2024-11-02'))
def grant(
    player: o.Player,
    points: str,
    kind: Annotated[Kind, typer.Option(help="The kind of points.")],
    date: Annotated[
        o.Text, text_option("Default: today; for a balance, the start.", "DATE")
    ] = None,
    opening: Annotated[
        bool, typer.Option("--opening", help="A balance, which replaces the points up to its date.")
    ] = False,
    pool: o.Pool = None,
    new: o.New = False,
    reason: o.Reason = "",
    dry_run: o.DryRun = False,
    expect: o.Expect = None,
    by: o.By = None,
    style: o.Format = Style.table,
) -> None:
    """Record coupons, foreign points or an opening balance."""
    written = ledger(by).grant(
        player,
        points,
        kind=kind.value,
        date=date,
        opening=opening,
        pool=pool,
        new=new,
        reason=reason,
        dry_run=dry_run,
        expect=expect,
    )
    writes.report(written, style)
