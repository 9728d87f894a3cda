"""Ratings and their working."""

from collections.abc import Sequence
from typing import Annotated

import typer

from cli import options as o
from cli import output, ratings, terminal, writes
from cli.commands.reports import about_player
from cli.options import Style, example, ledger, pairs, text_option
from ledger import results
from ledger.formatting import counted

app = typer.Typer()

_LATEST_STEPS = 8

Club = Annotated[o.Text, text_option("Only this club.", "NAME")]
Roster = Annotated[o.Text, text_option("In a naf pool, only this roster.", "NAME")]
Proposal = Annotated[
    list[str] | None, text_option("Try a rule, in force throughout.", "NAME=VALUE", "--with")
]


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
    everybody: Annotated[bool, typer.Option("--all", help="Those who are not active too.")] = False,
    club: Club = None,
    category: Annotated[o.Text, text_option("Only this category, such as junior.", "NAME")] = None,
    roster: Roster = None,
    proposal: Proposal = None,
    published: Annotated[o.Text, text_option("A published list, and its revision.", "NAME")] = None,
    output_: o.Output = None,
    style: o.Format = Style.table,
) -> None:
    """Show the ranking, with movement since the last list."""
    rows: Sequence[results.Standing]
    if published and (as_of or since or active_since or club or category or roster or proposal):
        raise typer.BadParameter("a published list has its own date, players and rules.")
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
            category=category,
            roster=roster,
            everybody=everybody,
            proposal=pairs(proposal, "NAME=VALUE"),
        )
    output.emit(rows, style, lambda: ratings.ranking(rows), kind=results.Standing, output=output_)
    if style == Style.table and not known_at:
        _say_what_is_left_out(pool, active=not (everybody or since or active_since or published))
    if style == Style.table and any(
        getattr(r, "revised_rating", r.rating) != r.rating for r in rows
    ):
        terminal.err(f'`ratings explain PLAYER --since "{published}"` says why one was revised.')
    _say_if_proposed(proposal, style)


def _say_if_proposed(proposal: Sequence[str] | None, style: Style) -> None:
    if proposal and style == Style.table:
        terminal.err(f"As it would be with {', '.join(proposal)} throughout. Nothing is stored.")


def _say_what_is_left_out(pool: str | None, *, active: bool) -> None:
    for one in ledger().pools():
        if pool and one.name.casefold() != pool.casefold():
            continue
        if one.set_aside:
            records = counted(one.set_aside, "record is", "records are")
            terminal.err(f"{records} set aside in {one.name}, and not rated: see `ratings check`.")
        if active and (months := ledger().pool_settings(pool=one.name)["active_months"]) != "none":
            time = counted(int(months), "month")
            terminal.err(f"Those with no game in {time} are left out: --all shows everybody.")


@app.command(epilog=example('explain "Jana Veselá"'))
def explain(
    player: o.Player,
    event: o.Event = None,
    pool: o.Pool = None,
    as_of: o.AsOf = None,
    known_at: o.KnownAt = None,
    since: Annotated[
        o.Text, text_option("Split the change since this published list.", "PUBLICATION")
    ] = None,
    last: Annotated[int | None, typer.Option(min=0, metavar="N", help="So many steps.")] = None,
    every: Annotated[bool, typer.Option("--all", help="Every step, not only the latest.")] = False,
    roster: Roster = None,
    proposal: Proposal = None,
    style: o.Format = Style.table,
) -> None:
    """Show how a rating was reached, step by step."""
    if last is None and style == Style.table and not (every or event or since):
        last = _LATEST_STEPS
    told = ledger().explain(
        player,
        pool=pool,
        event=event,
        as_of=as_of,
        known_at=known_at,
        since=since,
        last=last,
        roster=roster,
        proposal=pairs(proposal, "NAME=VALUE"),
    )

    def human() -> str:
        return ratings.explanation(told) + ("" if as_of or known_at else about_player(told))

    output.emit(told, style, human, rows=told.steps, kind=results.Step)
    _say_if_proposed(proposal, style)


@app.command(epilog=example('history "Jana Veselá"'))
def history(
    player: o.Player,
    roster: Roster = None,
    pool: o.Pool = None,
    as_of: o.AsOf = None,
    known_at: o.KnownAt = None,
    style: o.Format = Style.table,
) -> None:
    """Show a rating over time, with a small plot."""
    points = ledger().history(player, roster=roster, pool=pool, as_of=as_of, known_at=known_at)
    output.emit(points, style, lambda: ratings.history(points), kind=results.Point)


@app.command(epilog=example("titles --pool nbf --since 2024-01-01"))
def titles(
    since: Annotated[o.Text, text_option("Only those reached from this day on.", "DATE")] = None,
    until: Annotated[o.Text, text_option("Only those reached up to this day.", "DATE")] = None,
    every: Annotated[bool, typer.Option("--all", help="Those handed over too.")] = False,
    club: Club = None,
    pool: o.Pool = None,
    as_of: o.AsOf = None,
    known_at: o.KnownAt = None,
    output_: o.Output = None,
    style: o.Format = Style.table,
) -> None:
    """List the titles or classes reached: who is owed a pin."""
    rows = ledger().titles(
        pool=pool,
        since=since,
        until=until,
        club=club,
        handed_over=every,
        as_of=as_of,
        known_at=known_at,
    )
    output.emit(rows, style, kind=results.Title, output=output_)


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
