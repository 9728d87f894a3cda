"""What only bridge needs."""

import re
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from cli import layout, output, ratings, writes
from cli import options as o
from cli.options import Style, example, ledger, pairs, text_option
from ledger import results

app = typer.Typer()


class Kind(StrEnum):
    club = "club"
    district = "district"
    national = "national"
    total = "total"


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
    """Score the boards of a file without storing it."""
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
    kind: Annotated[
        Kind, typer.Option(help="The kind of points; a balance can be a total of all.")
    ],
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


Since = Annotated[o.Text, text_option("The period's first day.", "DATE")]
Until = Annotated[o.Text, text_option("Its last day.", "DATE")]
Club = Annotated[o.Text, text_option("Only those who were its members on the day.", "NAME")]


@app.command(epilog=example("awards --since 2024-07-01 --until 2024-12-31 --output return.xlsx"))
def awards(
    since: Since = None,
    until: Until = None,
    club: Club = None,
    whole: Annotated[
        bool, typer.Option("--all", help="The whole period, also what was reported already.")
    ] = False,
    pool: o.Pool = None,
    known_at: o.KnownAt = None,
    output_: o.Output = None,
    style: o.Format = Style.table,
) -> None:
    """List the master points to report to the federation, by member and event."""
    rows = ledger().awards(
        since=since, until=until, club=club, whole=whole, pool=pool, known_at=known_at
    )
    hidden = ["id", "ids", "event_id", "club"]
    hidden += [] if any(row.correction for row in rows) else ["correction"]
    empty = "None." if whole else "Nothing to report; --all includes what was reported already."

    def text() -> str:
        return output.listing(rows, *hidden, empty=empty)

    output.emit(rows, style, text, kind=results.AwardRow, output=output_)
    if unnumbered := dict.fromkeys(f"{row.name} ({row.id})" for row in rows if not row.number):
        output.warn([f"Won points and have no member number: {', '.join(unnumbered)}."])


@app.command(epilog=example("awards-reported --since 2024-07-01 --until 2024-12-31"))
def awards_reported(
    since: Since = None,
    until: Until = None,
    club: Club = None,
    pool: o.Pool = None,
    reason: o.Reason = "",
    dry_run: o.DryRun = False,
    expect: o.Expect = None,
    by: o.By = None,
    style: o.Format = Style.table,
) -> None:
    """Record that a period's awards were sent, so that the next return gives what has changed."""
    written = ledger(by).awards_reported(
        since=since,
        until=until,
        club=club,
        pool=pool,
        reason=reason,
        dry_run=dry_run,
        expect=expect,
    )
    writes.report(written, style)


@app.command(epilog=example('grant "Åse Blåmyr" 3 --kind national', 'pin "Åse Blåmyr"'))
def pin(
    player: o.Player,
    title: Annotated[o.Text, text_option("Default: all that are owed.", "NAME")] = None,
    date: Annotated[o.Text, text_option("Default: today.", "DATE")] = None,
    pool: o.Pool = None,
    reason: o.Reason = "",
    dry_run: o.DryRun = False,
    expect: o.Expect = None,
    by: o.By = None,
    style: o.Format = Style.table,
) -> None:
    """Record that a title's pin was handed over."""
    written = ledger(by).pin(
        player, title=title, date=date, pool=pool, reason=reason, dry_run=dry_run, expect=expect
    )
    writes.report(written, style)


@app.command(epilog=example('member "Åse Blåmyr" "Tindvåg BK" --since 2025-01-01'))
def member(
    player: o.Player,
    club: Annotated[str, typer.Argument(help='The club, or "" for none.')],
    since: Annotated[o.Text, text_option("Default: today.", "DATE")] = None,
    reason: o.Reason = "",
    dry_run: o.DryRun = False,
    expect: o.Expect = None,
    by: o.By = None,
    style: o.Format = Style.table,
) -> None:
    """Record that a player belongs to a club from a day."""
    written = ledger(by).member(
        player, club, since=since, reason=reason, dry_run=dry_run, expect=expect
    )
    writes.report(written, style)
