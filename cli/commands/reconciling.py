"""Comparing with a list kept elsewhere."""

from dataclasses import replace
from decimal import Decimal
from pathlib import Path
from typing import Annotated

import typer

from cli import options as o
from cli import output
from cli.layout import some
from cli.options import Style, example, ledger, pairs, text_option
from cli.wording import worded
from ledger.results import Discrepancy, Reconciliation

app = typer.Typer()

_EXAMPLES = 5
_THE_REST = ": --all shows them"
_CAUSES = {
    "not held": "Rows that the ledger has no game for",
    "not rated": "Games that the sheet rates, and the ledger does not",
    "slip": "Games whose figures do not follow from those before them",
    "rule": "Games that the other reading explains",
}


@app.command(epilog=example("reconcile examples/chess/old-list.csv --pool 5elo"))
def reconcile(
    file: Annotated[Path, typer.Argument(readable=False)],
    pool: o.Pool = None,
    as_of: Annotated[o.Text, text_option("The day of figures that have no date.", "DATE")] = None,
    tolerance: Annotated[str, text_option("Pass over differences up to this.", "N")] = "0",
    headers: o.Headers = None,
    date_order: o.DateOrder = None,
    encoding: o.Encoding = None,
    everything: Annotated[bool, typer.Option("--all", help="Show every difference.")] = False,
    style: o.Format = Style.table,
) -> None:
    """Compare with a list kept elsewhere, or with a sheet's own figures for each game.

    The exit code is 1 when anything differs.
    """
    found = ledger().reconcile(
        file,
        pool=pool,
        as_of=as_of,
        tolerance=tolerance,
        headers=pairs(headers, "THEIRS=OURS"),
        date_order=date_order,
        encoding=encoding,
    )
    output.emit(
        found, style, lambda: _report(found, everything), rows=found.differences, kind=Discrepancy
    )
    output.warn(found.warnings, len(found.warnings) if everything else _EXAMPLES, _THE_REST)
    if found.differences:
        raise typer.Exit(1)


def _report(found: Reconciliation, everything: bool) -> str:
    """Return the totals, then the differences by kind, with the worst few of each."""
    found = replace(found, differences=list(map(_without_zeros, found.differences)))
    of_list = [one for one in found.differences if not one.cause]
    unknown = [one for one in of_list if not one.id]
    unrated = [one for one in of_list if one.id and one.ours is None]
    apart = [one for one in of_list if one.difference is not None]
    apart.sort(key=lambda one: -abs(one.difference or Decimal()))
    kinds = {
        title: [one for one in found.differences if one.cause == cause]
        for cause, title in _CAUSES.items()
    } | {
        "The ledger has another figure (largest difference first)": apart,
        "The ledger knows the player, but has no such figure": unrated,
        "The pool has no such player": unknown,
    }
    lines = [f"{len(found.differences):,} of {found.compared:,} figures differ."]
    lines += _first_game(found)
    if parted := [one for one in apart if one.agreed]:
        first = min(parted, key=lambda one: one.agreed or "")
        lines.append(f"The first to part is {first.name}, after {first.agreed}: start there.")
    for title, differences in kinds.items():
        if differences:
            shown = differences if everything else differences[:_EXAMPLES]
            lines += [
                "",
                f"{title}: {len(differences):,}",
                output.listing(shown, *_left_out(shown[0])),
            ]
            if rest := len(differences) - len(shown):
                lines.append(f"… and {rest:,} more{_THE_REST}")
    if found.unlisted:
        names = some(found.unlisted, len(found.unlisted) if everything else _EXAMPLES, _THE_REST)
        title = f"Rated here, and not in the file: {len(found.unlisted):,}"
        lines += ["", title, "; ".join(names)]
    return "\n".join(lines)


def _without_zeros(one: Discrepancy) -> Discrepancy:
    """Return it with no zeros at the end of our figures."""
    ours, difference = (
        None if number is None else Decimal(f"{number.normalize():f}")
        for number in (one.ours, one.difference)
    )
    return replace(one, ours=ours, difference=difference)


def _left_out(one: Discrepancy) -> tuple[str, ...]:
    return ("id", "agreed", "first_event", "cause") if one.cause else ("game", "cause")


def _first_game(found: Reconciliation) -> list[str]:
    """Return the first game that differs, with our working beside the sheet's figure."""
    if not found.verdict:
        return []
    first = found.differences[0]
    return [
        "",
        f"The first game to differ is {first.game}, of {first.date}, at {first.source}.",
        f"{first.name}: the sheet's {first.field} is {first.theirs}, and ours {first.ours}.",
        *(f"  {line.clause:<3} {line.text}" for line in found.working),
        worded(found.verdict),
    ]
