"""The entry point: the commands in the order of the help, and how a run ends."""

import gc
import os
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from cli import terminal
from cli.commands import (
    bridge,
    correcting,
    entering,
    evidence,
    looking,
    players,
    rules,
    site,
    upkeep,
)
from cli.options import settings
from ledger import LedgerError

app = typer.Typer(
    help="An event-sourced ratings ledger for chess blitz (5elo), Blood Bowl (tbn) and bridge "
    "(nbf). Start with `ratings import FILE`, `ratings list` and `ratings explain PLAYER`.",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
for module in (entering, looking, correcting, site, evidence, bridge, upkeep):
    app.add_typer(module.app)
app.add_typer(players.app, name="player")
app.add_typer(rules.app, name="rules")


def _version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        terminal.out(f"ratings-ledger {version('ratings-ledger')}")
        raise typer.Exit


@app.callback()
def _everywhere(
    db: Annotated[
        str, typer.Option(envvar="RATINGS_DB", metavar="PATH|URL", help="The ledger.")
    ] = "ratings.db",
    wait: Annotated[
        float,
        typer.Option(
            envvar="RATINGS_WAIT",
            min=0,
            max=86_400,
            metavar="SECONDS",
            help="How long to queue behind another writer.",
        ),
    ] = 600,
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    settings.db, settings.wait = db or "ratings.db", wait


def run(arguments: Sequence[str]) -> int:
    """Run one command, and give its exit code."""
    # Bytes that are not the locale's reach Python as lone surrogates, which nothing can store.
    readable = [_mended(argument) for argument in arguments]
    settings.json = False
    try:
        app(readable, prog_name="ratings")
    except SystemExit as ending:
        if ending.code == 130:
            terminal.err("Interrupted. A write is stored whole or not at all: see `ratings log`.")
        return ending.code if isinstance(ending.code, int) else 0
    except LedgerError as error:
        from cli.output import report_error

        report_error(error, settings.json)
        return 1
    finally:
        terminal.end_progress()
    return 0


def _mended(argument: str) -> str:
    if os.path.exists(argument):  # noqa: PTH110 (never raises, whatever the argument is)
        return argument
    return argument.encode("utf-8", "surrogateescape").decode("utf-8", "replace")


def main() -> None:
    gc.disable()  # one short command, whose memory goes back whole when it ends
    terminal.prepare()
    try:
        code = run(sys.argv[1:])
        sys.stdout.flush()
    except KeyboardInterrupt:
        code = 130
    except OSError as error:
        # The output has nowhere to go. Python would try again on its way out, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        code = 0 if isinstance(error, BrokenPipeError) else 1
        if code:
            terminal.err(f"{error.filename or 'The output'} cannot be written: {error.strerror}.")
    gc.freeze()
    sys.exit(code)
