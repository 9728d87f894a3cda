"""Who is who."""

from typing import Annotated

import typer

from cli import options as o
from cli import output, writes
from cli.options import Style, example, ledger, pairs, text_option
from ledger import results

app = typer.Typer(help="Add, seed, rename, merge, split and erase players.", no_args_is_help=True)

Ids = Annotated[list[str] | None, text_option("An id, as fide:1503014.", "ID", "--id")]
Club = Annotated[o.Text, text_option("The player's club.", "NAME")]
SeedDate = Annotated[o.Text, text_option("The seed's day. Default: before everything.", "DATE")]


@app.command("list", epilog=example("player list"))
def list_(
    player: Annotated[o.Text, typer.Argument(help="Only those with this name or id.")] = None,
    output_: o.Output = None,
    style: o.Format = Style.table,
) -> None:
    """List people with their ids, clubs and other spellings."""
    rows = ledger().players(player)
    unused = () if any(row.initials for row in rows) else ("initials",)
    output.emit(
        rows, style, lambda: output.listing(rows, *unused), kind=results.Player, output=output_
    )


@app.command(epilog=example('player add "Iva Tichá" --rating 1650 --pool 5elo'))
def add(
    name: str,
    ids: Ids = None,
    club: Club = None,
    rating: Annotated[o.Text, text_option("Seed them with this.", "RATING")] = None,
    date: SeedDate = None,
    namesake: Annotated[
        bool, typer.Option("--namesake", help="Someone else has this name.")
    ] = False,
    pool: o.Pool = None,
    system: o.System = None,
    reason: o.Reason = "",
    dry_run: o.DryRun = False,
    expect: o.Expect = None,
    by: o.By = None,
    style: o.Format = Style.table,
) -> None:
    """Add a person."""
    written = ledger(by).add_player(
        name,
        ids=ids or (),
        club=club,
        rating=rating,
        date=date,
        pool=pool,
        system=system,
        namesake=namesake,
        reason=reason,
        dry_run=dry_run,
        expect=expect,
    )
    writes.report(written, style)


@app.command(epilog=example('player seed "Petr Malý" 1750 --date 2024-06-01'))
def seed(
    player: o.Player,
    rating: str,
    fields: Annotated[list[str] | None, typer.Argument(metavar="FIELD=VALUE")] = None,
    date: SeedDate = None,
    pool: o.Pool = None,
    system: o.System = None,
    new: o.New = False,
    reason: o.Reason = "",
    dry_run: o.DryRun = False,
    expect: o.Expect = None,
    by: o.By = None,
    style: o.Format = Style.table,
) -> None:
    """Set a player's rating."""
    written = ledger(by).seed(
        player,
        rating,
        pairs(fields),
        date=date,
        pool=pool,
        system=system,
        new=new,
        reason=reason,
        dry_run=dry_run,
        expect=expect,
    )
    writes.report(written, style)


@app.command(epilog=example('player edit "Petr Malý" --id fide:9900001 --club "ŠK Lípa"'))
def edit(
    player: o.Player,
    fields: Annotated[
        list[str] | None, typer.Argument(metavar="FIELD=VALUE", help="id or club.")
    ] = None,
    ids: Ids = None,
    drop_ids: Annotated[
        list[str] | None, text_option("Take an id away.", "ID", "--drop-id")
    ] = None,
    club: Club = None,
    initials: Annotated[
        bool | None,
        typer.Option(
            "--initials/--full-name", help="How public pages show the name.", show_default=False
        ),
    ] = None,
    reason: o.Reason = "",
    dry_run: o.DryRun = False,
    expect: o.Expect = None,
    by: o.By = None,
    style: o.Format = Style.table,
) -> None:
    """Change a player's ids or club, or show them by their initials."""
    given = pairs(fields)
    if given.keys() - {"id", "club"}:
        raise typer.BadParameter("the fields are id and club; `player rename` changes a name.")
    written = ledger(by).edit_player(
        player,
        ids=[*(ids or ()), *filter(None, [given.get("id")])],
        drop_ids=drop_ids or (),
        club=given.get("club", club),
        initials=initials,
        reason=reason,
        dry_run=dry_run,
        expect=expect,
    )
    writes.report(written, style)


@app.command(epilog=example('player rename "Jana Veselá" "Jana Malá"'))
def rename(
    player: o.Player,
    name: str,
    reason: o.Reason = "",
    dry_run: o.DryRun = False,
    expect: o.Expect = None,
    by: o.By = None,
    style: o.Format = Style.table,
) -> None:
    """Give a player a new name. The old one still finds them."""
    writes.report(
        ledger(by).rename(player, name, reason=reason, dry_run=dry_run, expect=expect), style
    )


@app.command(epilog=example('player alias "Petr Malý" "P. Maly"'))
def alias(
    player: o.Player,
    name: str,
    reason: o.Reason = "",
    dry_run: o.DryRun = False,
    expect: o.Expect = None,
    by: o.By = None,
    style: o.Format = Style.table,
) -> None:
    """Add a spelling by which files may name a player."""
    writes.report(
        ledger(by).alias(player, name, reason=reason, dry_run=dry_run, expect=expect), style
    )


@app.command(epilog=example("player duplicates"))
def duplicates(style: o.Format = Style.table) -> None:
    """Suggest pairs who may be one person."""
    output.emit(ledger().duplicates(), style, kind=results.Duplicate)


@app.command(epilog=example('player merge "Petr Maly" "Petr Malý"'))
def merge(
    duplicate: o.Player,
    keep: o.Player,
    void_copies: Annotated[
        bool, typer.Option("--void-copies", help="Void the games that both held.")
    ] = False,
    reason: o.Reason = "",
    dry_run: o.DryRun = False,
    expect: o.Expect = None,
    by: o.By = None,
    style: o.Format = Style.table,
) -> None:
    """Count two players as one."""
    writes.report(
        ledger(by).merge(
            duplicate, keep, void_copies=void_copies, reason=reason, dry_run=dry_run, expect=expect
        ),
        style,
    )


@app.command(epilog=example('player unmerge "Petr Maly"'))
def unmerge(
    duplicate: o.Player,
    reason: o.Reason = "",
    dry_run: o.DryRun = False,
    expect: o.Expect = None,
    by: o.By = None,
    style: o.Format = Style.table,
) -> None:
    """Undo a merge, also for the games imported meanwhile."""
    writes.report(
        ledger(by).unmerge(duplicate, reason=reason, dry_run=dry_run, expect=expect), style
    )


@app.command(epilog=example('player split "Petr Malý" --games e1 --name "Petr Malý ml."'))
def split(
    player: o.Player,
    games: Annotated[
        list[str], text_option("The other person's games, entries or events.", "ID...")
    ],
    name: Annotated[str, text_option("The other person's name.", "NAME")],
    more: Annotated[list[str] | None, typer.Argument(metavar="ID", help="More of --games.")] = None,
    reason: o.Reason = "",
    dry_run: o.DryRun = False,
    expect: o.Expect = None,
    by: o.By = None,
    style: o.Format = Style.table,
) -> None:
    """Set apart namesakes who were taken for one."""
    # An option takes one word, so the ids after the first arrive as arguments.
    ids = " ".join([*games, *(more or ())]).replace(",", " ").split()
    written = ledger(by).split(
        player, games=ids, name=name, reason=reason, dry_run=dry_run, expect=expect
    )
    writes.report(written, style)
