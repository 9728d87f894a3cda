"""Pools, and the evidence on how their rules do."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from enum import StrEnum
from typing import Annotated

import typer

from cli import layout, output, ratings, terminal, writes
from cli import options as o
from cli.commands.seasons import pool_app
from cli.options import Style, example, ledger, pairs, text_option
from ledger import results
from ledger.formatting import counted, figure, signed
from ledger.results import CalibrationBand, Evaluation, ForecastScore, Health

app = typer.Typer()

_NAMES = {
    "rules": "The pool's rules",
    "proposal": "The proposal",
    "elo": "Plain Elo",
    "coin": "A coin",
}
_VERDICTS = {
    "better": "The proposal predicts better, by more than noise.",
    "worse": "The proposal predicts worse, by more than noise.",
    "within noise": "These games do not tell the proposal from the pool's rules: the difference "
    "is within noise.",
    "same": "The proposal makes no difference to how well these games are predicted.",
    "too few days": "There are too few days of play to tell the proposal's effect from noise.",
}
_WIDTH = 40


class Every(StrEnum):
    month = "month"
    year = "year"


@app.command(
    epilog=example(
        "evaluate --pool 5elo --against glicko2", "evaluate --pool tbn --with gap_scale=20"
    )
)
def evaluate(
    proposal: Annotated[
        list[str] | None,
        text_option(
            "Try a rule, in force throughout. Several make one proposal.", "KEY=VALUE", "--with"
        ),
    ] = None,
    against: Annotated[
        list[str] | None, text_option("Score another system on the same games.", "SYSTEM")
    ] = None,
    since: Annotated[o.Text, text_option("Score only the games from this day on.", "DATE")] = None,
    elo_k: Annotated[int, typer.Option(min=1, max=400, metavar="K", help="Plain Elo's K.")] = 32,
    calibration: Annotated[
        bool, typer.Option("--calibration", help="Show only the calibration, Elo's too.")
    ] = False,
    pool: o.Pool = None,
    as_of: o.AsOf = None,
    known_at: o.KnownAt = None,
    style: o.Format = Style.table,
) -> None:
    """Show how well the ratings predicted the games, and try another rule."""
    found = ledger().evaluate(
        pairs(proposal, "KEY=VALUE"),
        pool=pool,
        since=since,
        as_of=as_of,
        known_at=known_at,
        elo_k=elo_k,
        against=against or (),
    )
    if calibration:
        output.emit(found.calibration, style, lambda: _calibrations(found.calibration))
    else:
        output.emit(found, style, lambda: "\n".join(_evaluation(found)), rows=found.scores)
    output.warn(found.warnings)


@app.command(epilog=example("health --pool 5elo", "health --pool tbn --idle-months 24"))
def health(
    idle_months: Annotated[
        int, typer.Option(min=1, metavar="N", help="Months without play that make a leaver.")
    ] = 12,
    every: Annotated[
        Every | None, typer.Option(help="A row for each. Default: by the history's length.")
    ] = None,
    pool: o.Pool = None,
    as_of: o.AsOf = None,
    known_at: o.KnownAt = None,
    style: o.Format = Style.table,
) -> None:
    """Show the pool's total and mean over time, and what moved them."""
    found = ledger().health(
        pool=pool, as_of=as_of, known_at=known_at, idle_months=idle_months, every=every
    )
    output.emit(found, style, lambda: "\n".join(_health(found)).rstrip(), rows=found.periods)


def _percent(share: Decimal | None) -> str:
    return "" if share is None else f"{share:.1%}"


def _score(one: ForecastScore) -> list[str]:
    return [
        _NAMES.get(one.forecaster, one.forecaster),
        f"{one.brier:.5f}",
        _percent(one.called),
        "" if one.difference is None else f"{one.difference:+.5f}",
        "" if one.noise is None else f"{one.noise:.5f}",
        one.verdict or "",
    ]


def _evaluation(found: Evaluation) -> Iterator[str]:
    yield (
        f"{found.pool}, {found.first} to {found.last}. Games: {found.games:,}, with a winner: "
        f"{found.decisive:,}. Days of play: {found.days:,}."
    )
    if found.proposal:
        yield "Proposal: " + ", ".join(f"{key}={value}" for key, value in found.proposal.items())
    if found.left_out:
        yield f"Games left out, since not all of these rules rate them: {found.left_out:,}."
    header = ["Forecast by", "Brier", "Winners called", "Difference", "Noise", "Verdict"]
    yield f"\n{layout.table(header, map(_score, found.scores))}\n"
    yield from (
        _VERDICTS[one.verdict or ""] for one in found.scores if one.forecaster == "proposal"
    )
    yield "Brier is the mean squared error of the expected score: lower is better."
    start = (
        f"starts everybody at {found.elo_start}" if found.elo_start else "takes the pool's seeds"
    )
    yield f"Plain Elo has K = {found.elo_k}, and {start}.\n"
    yield _calibrations([band for band in found.calibration if band.forecaster != "elo"])


def _track(band: CalibrationBand) -> str:
    marks = ["·"] * (_WIDTH + 1)
    marks[round(band.expected * _WIDTH)] = "│"
    marks[round(band.scored * _WIDTH)] = "•"
    return "".join(marks)


def _calibrations(bands: Sequence[CalibrationBand]) -> str:
    axis = "0%" + "│ expected  • scored".center(_WIDTH - 5) + "100%"
    parts = []
    for name in dict.fromkeys(band.forecaster for band in bands):
        rows = (
            [
                f"{band.from_ * 100:.0f}–{band.to:.0%}",
                f"{band.games:,}",
                _percent(band.expected),
                _percent(band.scored),
                _track(band),
            ]
            for band in bands
            if band.forecaster == name
        )
        table = layout.table(["Forecast", "Games", "Expected", "Scored", axis], rows, "  ")
        parts.append(f"{_NAMES.get(name, name)}: how the favourites did\n{table}")
    return "\n\n".join(parts)


def _changes(found: Health, prefix: str, column: str) -> str:
    """Each cause, then the figure that they lead to. A cause that never acted is left out."""
    causes = [key for key in found.periods[0].columns if not key.startswith("mean_")]
    rows = (
        [
            one.period,
            *(signed(one.columns[prefix + cause] or None) for cause in causes),
            figure(getattr(one, column)),
        ]
        for one in found.periods
    )
    return layout.table(["Period", *map(str.capitalize, [*causes, column])], rows, "  ")


def _health(found: Health) -> Iterator[str]:
    periods, last = found.periods, found.periods[-1]
    idle = counted(found.idle_months, "month")
    yield f"{found.pool}: the active players. Someone leaves after {idle} without play."
    heads = ([p.period, p.joined or "", p.left or "", p.returned or "", p.players] for p in periods)
    yield layout.table(["Period", "Joined", "Left", "Returned", "Players"], heads, "  ")
    yield f"\nWhat moved their total\n{_changes(found, '', 'total')}"
    yield f"\nWhat moved their mean\n{_changes(found, 'mean_', 'mean')}\n"
    known = [(one.period, one.mean) for one in periods if one.mean is not None]
    if len({mean for _, mean in known}) > 1:
        yield layout.plot([mean for _, mean in known], known[0][0], known[-1][0]) + "\n"
    yield (
        f"The whole list, leavers too: players {last.listed:,}, total "
        f"{figure(last.listed_total)}, mean {last.listed_mean}.\n"
    )
    yield from ratings.sheets(found.diagnosis)


@app.command(epilog=example("pools"))
def pools(known_at: o.KnownAt = None, style: o.Format = Style.table) -> None:
    """List the pools."""
    rows = ledger().pools(known_at=known_at)
    output.emit(
        rows,
        style,
        lambda: output.listing(rows, "decimals", "takes", "lacks"),
        kind=results.PoolInfo,
    )
    output.warn([one.lacks for one in rows if one.lacks])


@app.command(epilog=example("systems"))
def systems(style: o.Format = Style.table) -> None:
    """List the rating systems, built in and installed."""
    rows = ledger().systems()
    output.emit(rows, style, lambda: output.listing(rows, "problem"))
    output.warn([one.problem for one in rows if one.problem])


@pool_app.command(epilog=example("pool add trial --system glicko2 --games-of 5elo"))
def add(
    name: str,
    system: o.System = None,
    games_of: Annotated[
        o.Text, text_option("Rate this pool's games, by other rules.", "POOL")
    ] = None,
    reason: o.Reason = "",
    dry_run: o.DryRun = False,
    expect: o.Expect = None,
    by: o.By = None,
    style: o.Format = Style.table,
) -> None:
    """Start a pool, or a second list on another pool's games."""
    written = ledger(by).add_pool(
        name, system=system, games_of=games_of, reason=reason, dry_run=dry_run, expect=expect
    )
    writes.report(written, style)


@app.command(epilog=example("newcomers --pool 5elo --output seeds.csv"))
def newcomers(
    min_games: Annotated[
        int, typer.Option(min=1, metavar="N", help="Propose a seed from so many games.")
    ] = 5,
    pool: o.Pool = None,
    as_of: o.AsOf = None,
    known_at: o.KnownAt = None,
    output_: o.Output = None,
    style: o.Format = Style.table,
) -> None:
    """List who waits for a first rating, and propose seeds."""
    rows = ledger().newcomers(pool=pool, as_of=as_of, known_at=known_at, min_games=min_games)
    output.emit(rows, style, lambda: _newcomers(rows), kind=results.Newcomer, output=output_)
    if output_ and rows:
        terminal.err("Edit or clear each rating, then import the file to seed those players.")


def _progress(count: int | None, needed: int | None) -> str:
    return f"{count} of {needed}" if (count or 0) < (needed or 0) else layout.cell(count)


def _newcomers(rows: Sequence[results.Newcomer]) -> str:
    if not rows:
        return "Nobody waits for a first rating."
    body = (
        [
            one.name,
            _progress(one.games, one.games_needed),
            _progress(one.opponents, one.opponents_needed),
            one.last_played,
            figure(one.rating),
            one.id,
        ]
        for one in rows
    )
    table = layout.table(["Name", "Games", "Opponents", "Last played", "Proposed seed", "Id"], body)
    return (
        f"{table}\n\nOnly games against rated players count. "
        "--output FILE writes this as a players file, to edit and import."
    )
