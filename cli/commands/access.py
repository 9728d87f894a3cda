"""Who may sign in to the browser application."""

from dataclasses import replace
from enum import StrEnum
from typing import Annotated

import typer

from cli import options as o
from cli import output, terminal, writes
from cli.options import Style, example, ledger, text_option
from ledger.results import Access

app = typer.Typer(help="Who may sign in to the browser application.", no_args_is_help=True)


class Role(StrEnum):
    officer = "officer"
    player = "player"


Name = Annotated[str, typer.Argument(help="An officer's name, or a player.")]

_ADD = 'access add "Jana Veselá" --role player'


@app.command("add", epilog=example(_ADD))
def add(
    name: Name,
    role: Annotated[Role, typer.Option(help="A player reports; an officer decides.")],
    public_url: Annotated[
        str, text_option("Where people reach the server.", "URL")
    ] = "http://127.0.0.1:8000",
    reason: o.Reason = "",
    dry_run: o.DryRun = False,
    expect: o.Expect = None,
    by: o.By = None,
    style: o.Format = Style.table,
) -> None:
    """Make a sign-in link, and a token for scripts."""
    written = ledger(by).add_access(
        name, role=role.value, public_url=public_url, reason=reason, dry_run=dry_run, expect=expect
    )
    if style == Style.csv:
        output.emit(written, style)
        return
    writes.report(written, style)
    if style == Style.table and written.link:
        terminal.out(f"Link:  {written.link}\nToken: {written.token}")
        terminal.out(
            f"They are shown only now. The link works once, until {written.expires[:10]}; "
            "the token, for scripts, until it is revoked."
        )


@app.command("list", epilog=example("access list"))
def list_access(style: o.Format = Style.table) -> None:
    """List those who can sign in."""
    found = ledger().access()
    short = [replace(one, since=one.since[:10]) for one in found]
    output.emit(found, style, lambda: output.listing(short, empty="Nobody."), kind=Access)


@app.command("revoke", epilog=example(_ADD, 'access revoke "Jana Veselá"'))
def revoke(
    name: Name,
    reason: o.Reason = "",
    dry_run: o.DryRun = False,
    expect: o.Expect = None,
    by: o.By = None,
    style: o.Format = Style.table,
) -> None:
    """End someone's links, sessions and tokens."""
    written = ledger(by).revoke_access(name, reason=reason, dry_run=dry_run, expect=expect)
    writes.report(written, style)
