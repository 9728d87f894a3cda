"""The log, proof, and copies."""

from pathlib import Path
from typing import Annotated

import typer

from cli import layout, output, writes
from cli import options as o
from cli.options import Style, example, ledger, text_option
from ledger.formatting import counted
from ledger.results import Copied, Decision

app = typer.Typer()

File = Annotated[Path, typer.Argument(readable=False)]


def _about(one: Decision) -> str:
    return ", ".join(dict.fromkeys(filter(None, [one.subject, one.report])))


@app.command(epilog=example("log"))
def log(style: o.Format = Style.table) -> None:
    """List every decision: who, when and why."""
    rows = ledger().log()

    def human() -> str:
        header = ["Position", "Id", "Time (UTC)", "Type", "Of", "By", "Reason", "Reverted", "Hash"]
        body = (
            [
                *(one.position, one.id, one.recorded_at[:19].replace("T", " "), one.type),
                *(_about(one), one.by, one.reason or one.note, one.reverted_by, one.hash[:12]),
            ]
            for one in rows
        )
        return layout.table(header, body)

    output.emit(rows, style, human)


@app.command(epilog=example("replay"))
def replay(
    dry_run: o.DryRun = False,
    expect: o.Expect = None,
    by: o.By = None,
    style: o.Format = Style.table,
) -> None:
    """Rebuild every rating from the events."""
    writes.report(ledger(by).replay(dry_run=dry_run, expect=expect), style, stored=False)


@app.command(epilog=example("verify"))
def verify(
    head: Annotated[
        o.Text, text_option("A hash kept elsewhere, to be in the chain.", "HASH")
    ] = None,
    style: o.Format = Style.table,
) -> None:
    """Check the hash chain, and the ratings against a rebuild."""
    found = ledger().verify(head=head)
    lines = [
        f"The ledger is sound: {counted(found.position, 'entry', 'entries')} in "
        f"{counted(found.decisions, 'decision')} form one chain, and the ratings of "
        f"{counted(found.players, 'player')} equal a rebuild.",
        f"Head hash: {found.hash}",
    ]
    if found.head_position:
        lines.append(
            f"Your hash is at position {found.head_position}: nothing up to it has changed."
        )
    output.emit(found, style, lambda: "\n".join(lines))


def _copied(copy: Copied, style: Style) -> None:
    text = f"Wrote {copy.file}: {counted(copy.position, 'entry', 'entries')}, head hash {copy.hash}"
    output.emit(copy, style, lambda: text)


@app.command(epilog=example("backup copy.db"))
def backup(file: File, style: o.Format = Style.table) -> None:
    """Write a checked copy, even while others write."""
    _copied(ledger().backup(file), style)


@app.command(epilog=example("export ledger.jsonl"))
def export(file: File, style: o.Format = Style.table) -> None:
    """Write the whole ledger as JSON Lines."""
    _copied(ledger().export(file), style)


@app.command(epilog=example("backup copy.db", "--db new.db restore copy.db"))
def restore(
    file: File,
    replace: Annotated[
        bool, typer.Option("--replace", help="Set the present ledger aside, under another name.")
    ] = False,
    dry_run: o.DryRun = False,
    expect: o.Expect = None,
    by: o.By = None,
    style: o.Format = Style.table,
) -> None:
    """Fill a new ledger from a backup or an export."""
    written = ledger(by).restore(file, replace=replace, dry_run=dry_run, expect=expect)
    writes.report(written, style, stored=False)
