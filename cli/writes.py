"""A write says what it did."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

import typer

from cli import findings, layout, output, terminal
from cli.import_report import import_report
from cli.options import Style
from cli.ratings import sheets, step_lines
from cli.wording import worded
from ledger.formatting import counted, figure, signed
from ledger.results import Change, HonourChange, Imported, ListChange, Recorded, Written

EVERYTHING = 10**9
_SHOWN = 20


def moves(
    changes: Sequence[Change],
    honours: Sequence[HonourChange],
    most: int,
    listed: Sequence[ListChange] = (),
) -> Iterator[str]:
    causes = {(one.pool, one.id): one.cause for one in listed}
    pools = len({change.pool for change in changes}) > 1
    rows = [
        [
            one.pool * pools,
            ", ".join([one.name, *one.columns.values()]),
            figure(one.before),
            "→",
            figure(one.after) or "-",
            signed(one.change) or ("new" if one.before is None else "off the list"),
            causes.get((one.pool, one.id)) if one.change is None else "",
        ]
        for one in changes[:most]
    ]
    if rows:
        yield layout.table((), rows, "  ")
    if len(changes) > most:
        yield f"  … and {len(changes) - most:,} more"
    told = [f"{one.name}: {one.before or '(none)'} → {one.after or '(none)'}" for one in honours]
    if told:
        yield "Classes and titles:"
        yield from (f"  {line}" for line in layout.some(told, most))


def _effect(written: Written, every: bool) -> Iterator[str]:
    verb = "would move" if written.dry_run else "moved"
    who = (
        f"{counted(len(written.changes), 'player')} {verb}" if written.changes else f"Nobody {verb}"
    )
    rated = f" ({counted(written.rated_again, 'event')} rated)" * (written.rated_again > 1)
    yield f"{who}{rated}."
    most = EVERYTHING if every or written.dry_run else _SHOWN
    yield from moves(written.changes, written.honours, most, written.list_changes)


def _activity(written: Written, most: int) -> Iterator[str]:
    """Name those who keep their rating, and yet leave a list or come back to it."""
    for listed, heading in ((False, "Off the list"), (True, "On the list again")):
        by_pool: dict[str, list[str]] = defaultdict(list)
        for one in written.list_changes:
            if one.keeps_rating and one.listed == listed:
                by_pool[one.pool].append(f"{one.name}: {one.cause}")
        for pool, lines in by_pool.items():
            yield f"{heading} in {pool}:"
            yield from (f"  {line}" for line in layout.some(lines, most))


def _text(written: Written, stored: bool, every: bool) -> str:
    lines = ["Dry run: nothing is stored. The real command would report:"] * written.dry_run + [
        worded(written.summary)
    ]
    if isinstance(written, Imported):
        lines += import_report(written, EVERYTHING if every else _SHOWN)
    elif written.findings:
        lines += findings.summary(written.findings, every)
    if isinstance(written, Recorded):
        lines += [line for step in written.steps for line in ("", *step_lines(step))] + [""]
    lines += sheets(written.working)
    compared = not stored and written.base  # a restored ledger has no earlier ratings
    moved = written.changes or written.honours or written.rated_again or compared
    if moved and not isinstance(written, Imported):  # whose report tells it more briefly
        lines += _effect(written, every)
    lines += _activity(written, EVERYTHING if every or written.dry_run else _SHOWN)
    if stored and not written.dry_run:
        lines.append(f"Stored as {written.id}, at position {written.position}.")
    elif stored:
        lines.append(f"To store exactly this, put --expect {written.base} in place of --dry-run.")
    return "\n".join(lines)


def unless_repeated(write: Callable[..., Written], again: bool, dry_run: bool) -> Written:
    """Make a write. At a terminal, one that repeats what is stored is asked about first."""
    asks = not (again or dry_run) and terminal.is_interactive()
    if asks and (doubts := write(dry_run=True).findings):
        terminal.err(worded(doubts[0].text))
        if not (again := terminal.confirm("Is it really another one?")):
            terminal.err("Nothing was stored.")
            raise typer.Exit(1)
    return write(again=again, dry_run=dry_run)


def confirmed(preview: Written) -> int:
    """Show a preview at the terminal, and return its base if the officer wants it stored."""
    terminal.err(_text(preview, False, False))
    if not terminal.confirm("Store it?"):
        terminal.err("Nothing was stored.")
        raise typer.Exit(1)
    return preview.base


def report(written: Written, style: Style, *, stored: bool = True, every: bool = False) -> None:
    """`every` leaves nothing out of a long report."""
    output.emit(
        written, style, lambda: _text(written, stored, every), rows=written.changes, kind=Change
    )
    output.warn(written.warnings, EVERYTHING if every else _SHOWN)
