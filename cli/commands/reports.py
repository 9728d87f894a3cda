"""Results that players report, games that they dispute, and the officer's rulings."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated

import typer

from cli import options as o
from cli import output, writes
from cli.options import Style, example, ledger, pairs, text_option
from ledger.results import Explanation, Report

app = typer.Typer(help="Players' reports and disputes.", no_args_is_help=True)

Id = Annotated[str, typer.Argument(metavar="ID", help="A report or dispute, such as q3.")]
Pairs = Annotated[list[str] | None, typer.Argument(metavar="[FIELD=VALUE]...")]
Note = Annotated[str, text_option("The player's words, for the officers only.", "TEXT")]

_LATEST = 10
_REPORT = 'report add "Jana Veselá" "Petr Malý" 1-0 date=2024-07-05'
_DISPUTE = 'report dispute g1 "Věra Žáková" --note "I won this game"'


def _stated(fields: Mapping[str, str]) -> str:
    return " ".join(f"{name}={value}" for name, value in fields.items())


def report_lines(reports: Sequence[Report]) -> Iterator[str]:
    """Each report in a line, with a line under it for each thing that was said."""
    for one in reports:
        if one.kind == "result":
            what = f"{one.player_name} – {one.opponent_name} {one.result} {_stated(one.fields)}"
            status = f"{one.status} as {one.game}" if one.game else one.status
        else:
            what, status = f"{one.player_name} disputes {one.game}", one.status
        yield f"{one.id}  {one.date}  {what.strip()}: {status}"
        for step in one.history:
            words = step.note or step.reason
            said = [step.recorded_at[:10], f"{step.action} by {step.by}", _stated(step.fields)]
            yield "    " + "  ".join(filter(None, [*said, words and f'"{words}"']))


def about_player(told: Explanation) -> str:
    """The end of an explanation: the player's open reports and disputes, and the latest others."""
    found = ledger().reports(player=told.id, pool=told.pool, closed=True)
    shown = [one for at, one in enumerate(found) if one.open or at >= len(found) - _LATEST]
    return "\n".join(["\n\nReports and disputes", *report_lines(shown)]) if shown else ""


@app.command("list", epilog=example("report list", "report list --all"))
def list_reports(
    player: Annotated[o.Text, text_option("Only this player's.", "PLAYER")] = None,
    pool: o.Pool = None,
    every: Annotated[bool, typer.Option("--all", help="The closed ones too.")] = False,
    style: o.Format = Style.table,
) -> None:
    """List the reports and disputes that are open."""
    found = ledger().reports(player=player, pool=pool, closed=every)
    nothing = "Nothing was reported." if every else "Nothing waits."
    output.emit(found, style, lambda: "\n".join(report_lines(found)) or nothing, kind=Report)


@app.command(
    "accept", epilog=example(_DISPUTE, 'report accept q1 result=1-0 --reason "by the score sheet"')
)
def accept(
    report: Id,
    fields: Pairs = None,
    void: Annotated[bool, typer.Option("--void", help="Void the disputed game.")] = False,
    again: o.Again = False,
    reason: o.Reason = "",
    dry_run: o.DryRun = False,
    expect: o.Expect = None,
    by: o.By = None,
    style: o.Format = Style.table,
) -> None:
    """Count a result, or uphold a dispute.

    The fields go over the reported ones, or correct the disputed game.
    """
    written = ledger(by).accept(
        report, pairs(fields), void=void, again=again, reason=reason, dry_run=dry_run, expect=expect
    )
    writes.report(written, style)


@app.command(
    "decline", epilog=example(_DISPUTE, 'report decline q1 --reason "the score sheet agrees"')
)
def decline(
    report: Id,
    reason: o.Reason = "",
    dry_run: o.DryRun = False,
    expect: o.Expect = None,
    by: o.By = None,
    style: o.Format = Style.table,
) -> None:
    """Close a report or dispute, and change no game.

    It needs a reason, which the players see.
    """
    written = ledger(by).decline(report, reason=reason, dry_run=dry_run, expect=expect)
    writes.report(written, style)


@app.command("add", epilog=example(_REPORT))
def add(
    player: o.Player,
    opponent: o.Player,
    result: Annotated[str, typer.Argument(help="From the player's side, such as 1-0.")],
    fields: Pairs = None,
    pool: o.Pool = None,
    note: Note = "",
    again: o.Again = False,
    reason: o.Reason = "",
    dry_run: o.DryRun = False,
    expect: o.Expect = None,
    by: o.By = None,
    style: o.Format = Style.table,
) -> None:
    """Report a result in a player's name."""
    written = ledger(by).report(
        player,
        opponent,
        result,
        pairs(fields),
        pool=pool,
        note=note,
        again=again,
        reason=reason,
        dry_run=dry_run,
        expect=expect,
    )
    writes.report(written, style)


@app.command("confirm", epilog=example(_REPORT, 'report confirm q1 "Petr Malý"'))
def confirm(
    report: Id,
    player: o.Player,
    reason: o.Reason = "",
    dry_run: o.DryRun = False,
    expect: o.Expect = None,
    by: o.By = None,
    style: o.Format = Style.table,
) -> None:
    """Confirm a result in the opponent's name."""
    written = ledger(by).confirm(report, player, reason=reason, dry_run=dry_run, expect=expect)
    writes.report(written, style)


@app.command("contest", epilog=example(_REPORT, 'report contest q1 "Petr Malý" --note "a draw"'))
def contest(
    report: Id,
    player: o.Player,
    note: Note = "",
    reason: o.Reason = "",
    dry_run: o.DryRun = False,
    expect: o.Expect = None,
    by: o.By = None,
    style: o.Format = Style.table,
) -> None:
    """Contest a result in the opponent's name."""
    written = ledger(by).contest(
        report, player, note=note, reason=reason, dry_run=dry_run, expect=expect
    )
    writes.report(written, style)


@app.command("withdraw", epilog=example(_REPORT, 'report withdraw q1 "Jana Veselá"'))
def withdraw(
    report: Id,
    player: o.Player,
    reason: o.Reason = "",
    dry_run: o.DryRun = False,
    expect: o.Expect = None,
    by: o.By = None,
    style: o.Format = Style.table,
) -> None:
    """Take a report back in its writer's name."""
    written = ledger(by).withdraw(report, player, reason=reason, dry_run=dry_run, expect=expect)
    writes.report(written, style)


@app.command("dispute", epilog=example(_DISPUTE))
def dispute(
    game: Annotated[str, typer.Argument(help="A game (g412) or bridge entry (r9).")],
    player: o.Player,
    note: Note,
    reason: o.Reason = "",
    dry_run: o.DryRun = False,
    expect: o.Expect = None,
    by: o.By = None,
    style: o.Format = Style.table,
) -> None:
    """Dispute a game in a player's name."""
    written = ledger(by).dispute(
        game, player, note=note, reason=reason, dry_run=dry_run, expect=expect
    )
    writes.report(written, style)


@app.command("counts", epilog=example("report counts accepted --pool 5elo"))
def counts(
    when: Annotated[o.Text, typer.Argument(metavar="[confirmed|accepted]")] = None,
    pool: o.Pool = None,
    reason: o.Reason = "",
    dry_run: o.DryRun = False,
    expect: o.Expect = None,
    by: o.By = None,
    style: o.Format = Style.table,
) -> None:
    """Show or set when a reported result counts.

    That is once the opponent has confirmed it, or only once an officer has accepted it.
    """
    if when:
        written = ledger(by).set_reporting(
            when, pool=pool, reason=reason, dry_run=dry_run, expect=expect
        )
        writes.report(written, style)
    else:
        now = ledger().reporting(pool=pool)
        text = f"In {now.pool}, a reported result counts once it is {now.counts}."
        output.emit(now, style, lambda: text)
