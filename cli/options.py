"""The options that commands share, and opening the ledger."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cli import terminal
from cli.wording import worded

if TYPE_CHECKING:
    from ledger import Ledger


class Style(StrEnum):
    table = "table"
    csv = "csv"
    json = "json"


@dataclass
class Settings:
    db: str = "ratings.db"
    wait: float = 600
    json: bool = False  # so that a refusal can be given as JSON too


settings = Settings()


def _notify(message: str) -> None:
    terminal.err(worded(message))


def ledger(by: str | None = None) -> "Ledger":
    from ledger import Ledger

    return Ledger(
        settings.db, by=by, wait=settings.wait, notify=_notify, progress=terminal.progress
    )


def _note_style(style: Style) -> Style:
    settings.json = style == Style.json
    return style


def pairs(texts: Sequence[str] | None, shape: str = "FIELD=VALUE") -> dict[str, str]:
    found: dict[str, str] = {}
    for text in texts or ():
        key, sign, value = text.partition("=")
        if not sign or not key.strip():
            raise typer.BadParameter(f'"{text}" is not {shape}.')
        if found.setdefault(key.strip(), value.strip()) != value.strip():
            raise typer.BadParameter(f"{key} is given twice.")
    return found


def example(*commands: str) -> str:
    """The end of a command's help. The \\b keeps its lines from being rewrapped."""
    return "\b\nExample:\n" + "\n".join(f"  ratings {command}" for command in commands)


def text_option(help_: str, metavar: str, *names: str) -> object:
    return typer.Option(*names, metavar=metavar, help=help_, show_default=False)


Text = str | None
Format = Annotated[Style, typer.Option("--format", callback=_note_style, help="How to print.")]
Output = Annotated[Path | None, text_option("Write a .csv or .xlsx file.", "FILE", "--output")]
Pool = Annotated[Text, text_option("The pool, when more than one fits.", "NAME")]
System = Annotated[Text, text_option("The rating system of a new pool: see `systems`.", "NAME")]
AsOf = Annotated[Text, text_option("The state at the end of this day.", "DATE")]
KnownAt = Annotated[Text, text_option("Only what the ledger held then.", "POSITION|TIMESTAMP")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Show who would move, and store nothing.")]
Expect = Annotated[int | None, text_option("Refuse unless the ledger stands here.", "POSITION")]
By = Annotated[Text, text_option("Who decides this. Default: the login name.", "NAME")]
Reason = Annotated[str, text_option("Why. It is kept with the decision.", "TEXT")]
Event = Annotated[Text, text_option("Only this event: its id or name.", "EVENT")]
Again = Annotated[bool, typer.Option("--again", help="It equals a stored one, and is another.")]
New = Annotated[bool, typer.Option("--new", help="Take an unknown name for a new player.")]
Player = Annotated[str, typer.Argument(help="A name, an id such as p7, or one such as naf:9524.")]
Headers = Annotated[list[str] | None, text_option("Name a column.", "THEIRS=OURS", "--map")]
Fields = Annotated[
    list[str] | None, text_option("Supply what the file lacks.", "FIELD=VALUE", "--set")
]
DateOrder = Annotated[Text, text_option("Settle dates such as 03/04/2024.", "dmy|mdy|ymd")]
Encoding = Annotated[Text, text_option("Settle a doubt, as with windows-1250.", "NAME")]
