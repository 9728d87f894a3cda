"""The commands in the order of the help, and running one of them."""

import os
import re
from collections.abc import Sequence
from typing import Annotated

import typer

from cli import terminal
from cli.commands import (
    access,
    bridge,
    checking,
    competitions,
    correcting,
    erasure,
    evidence,
    importing,
    players,
    pools,
    publishing,
    ratings,
    reconciling,
    records,
    reports,
    rules,
    seasons,
    serving,
    sources,
    upkeep,
    words,
)
from cli.options import settings
from ledger import LedgerError

players.app.add_typer(erasure.app)
_TOPICS = (
    *(serving, importing, sources, ratings, records, seasons, correcting, checking),
    *(reconciling, publishing, evidence, pools, bridge, words, upkeep),
)
_GROUPS = {
    "player": players.app,
    "rules": rules.app,
    "report": reports.app,
    "access": access.app,
    "competition": competitions.app,
    "category": seasons.category_app,
    "pool": pools.pool_app,
}


def application(command: str = "") -> typer.Typer:
    """Return all the commands, or only the topic that has this one: Typer is slow over each."""
    parts = [*((None, topic.app) for topic in _TOPICS), *_GROUPS.items()]
    app = typer.Typer(
        help="An event-sourced ratings ledger for chess, Blood Bowl, bridge and other games. "
        "Start with `ratings import FILE`, `ratings list` and `ratings explain PLAYER`.",
        no_args_is_help=True,
        callback=_everywhere,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    needed = [(name, part) for name, part in parts if command in _commands(name, part)]
    for name, part in needed or parts:
        app.add_typer(part, name=name)
    return app


def _commands(group: str | None, part: typer.Typer) -> list[str]:
    if group:
        return [group]
    names = [one.name or one.callback.__name__ for one in part.registered_commands if one.callback]
    names += [one.name for one in part.registered_groups if one.name]
    return [name.replace("_", "-") for name in names]


def _command_in(arguments: Sequence[str]) -> str:
    while arguments and arguments[0] in ("--db", "--wait"):
        arguments = arguments[2:]
    return arguments[0] if arguments else ""


def _version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        terminal.out(f"ratings-ledger {version('ratings-ledger')}")
        raise typer.Exit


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
    readable = list(map(_mended, arguments, ["", *arguments]))
    settings.json = False
    try:
        application(_command_in(readable))(readable, prog_name="ratings")
    except SystemExit as ending:
        if ending.code == 130:
            terminal.err(terminal.INTERRUPTED)
        return ending.code if isinstance(ending.code, int) else 0
    except LedgerError as error:
        from cli.output import report_error

        report_error(error, settings.json)
        return 1
    finally:
        terminal.end_progress()
    return 0


def _mended(argument: str, before: str) -> str:
    # Anywhere but after --db, a URL is a slip, and would be repeated in an error or stored.
    if before != "--db" and not argument.startswith("--db="):
        argument = re.sub(r"(postgres[\w+]*://[^:/\s]*:)\S*@", r"\1***@", argument)
        argument = re.sub(r"(postgres[\w+]*://\S*password=)[^&\s]*", r"\1***", argument)
    if os.path.exists(argument):  # noqa: PTH110 (never raises, whatever the argument is)
        return argument
    # Bytes that are not the locale's reach Python as lone surrogates, which nothing can store.
    return argument.encode("utf-8", "surrogateescape").decode("utf-8", "replace")
