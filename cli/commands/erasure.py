"""Erasing a person."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated

import typer

from cli import layout, terminal, writes
from cli import options as o
from cli.options import Style, example, ledger, text_option
from ledger.formatting import counted
from ledger.results import Erased

app = typer.Typer()

Words = list[str] | None
_PLACES_SHOWN = 3
_TEXTS_SHOWN = 10


def _what_goes(erased: Erased) -> Iterator[str]:
    if erased.dry_run:
        yield from (f"To be erased: {person}" for person in erased.people)
    if erased.texts:
        yield "Texts to be cleared (--keep WORDS spares one):" if erased.dry_run else "Cleared:"
        places = (", ".join(layout.some(one.places, _PLACES_SHOWN)) for one in erased.texts)
        texts = (" ".join(one.text.split()) for one in erased.texts)
        yield layout.table((), zip(texts, places, strict=True), "  ")
    if erased.dry_run and erased.rows:
        yield f"The kept copy of {counted(erased.rows, 'row')} of imported files goes too."


@app.command(epilog=example('player erase p3 --reason "asked in writing"'))
def erase(
    player: o.Player,
    also: Annotated[
        Words, text_option("The id of a duplicate, or other words that name them.", "ID|WORDS")
    ] = None,
    keep: Annotated[Words, text_option("Spare the texts with these words.", "WORDS")] = None,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask at a terminal.")] = False,
    reason: o.Reason = "",
    dry_run: o.DryRun = False,
    expect: o.Expect = None,
    by: o.By = None,
    style: o.Format = Style.table,
) -> None:
    """Remove a person's names and ids for good.

    The texts that name them go too. Nobody's rating moves. This cannot be reverted.
    """
    more = list(also or ())
    run = partial(ledger(by).erase, player, also=more, keep=keep or (), reason=reason)
    if terminal.is_interactive() and not (dry_run or yes):
        preview = run(dry_run=True, expect=expect)
        for one in preview.spellings:
            if terminal.confirm(f'Is "{one.name}" ({one.id}) also {preview.people[0]}?'):
                more.append(one.id)
        for doubt in preview.doubtful:
            terminal.err("\n".join(f"  {text}" for text in layout.some(doubt.texts, _TEXTS_SHOWN)))
            if terminal.confirm(f'Does "{doubt.word}" there mean {preview.people[0]}?'):
                more.append(doubt.word)
        if preview.spellings or preview.doubtful:
            preview = run(dry_run=True, expect=preview.base)
        terminal.err("\n".join(_what_goes(preview)))
        if not terminal.confirm("Erase for good? It cannot be reverted."):
            terminal.err("Nothing was stored.")
            raise typer.Exit(1)
        expect = preview.base
    erased = run(dry_run=dry_run, expect=expect)
    if style == Style.table and (lines := list(_what_goes(erased))):
        terminal.out("\n".join(lines))
    writes.report(erased, style)
