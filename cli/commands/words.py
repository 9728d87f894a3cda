"""A league's own words."""

from typing import Annotated

import typer

from cli import options as o
from cli import output, writes
from cli.options import Style, example, ledger, pairs
from ledger.results import Word

app = typer.Typer()

_MEANING = "status or result; in tbn also roster, tier, importance or variant."


@app.command(epilog=example('word Sylves "roster=Wood Elf" --system tbn'))
def word(
    word: Annotated[str, typer.Argument(help="As the files write it.")],
    meaning: Annotated[list[str], typer.Argument(metavar="FIELD=VALUE", help=_MEANING)],
    pool: o.Pool = None,
    system: o.System = None,
    reason: o.Reason = "",
    dry_run: o.DryRun = False,
    expect: o.Expect = None,
    by: o.By = None,
    style: o.Format = Style.table,
) -> None:
    """Say what a word of the files means.

    It holds for the pool's games, those that were set aside for it too.
    """
    written = ledger(by).word(
        word,
        pairs(meaning),
        pool=pool,
        system=system,
        reason=reason,
        dry_run=dry_run,
        expect=expect,
    )
    writes.report(written, style)


@app.command(epilog=example("words"))
def words(pool: o.Pool = None, known_at: o.KnownAt = None, style: o.Format = Style.table) -> None:
    """List the words that have been given a meaning."""
    found = ledger().words(pool=pool, known_at=known_at)
    output.emit(found, style, lambda: output.listing(found), rows=found, kind=Word)
