"""How a pool's rules do, for people to read: forecasts, health and newcomers."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from cli import layout, ratings
from ledger import results
from ledger.formatting import counted, figure, signed
from ledger.results import CalibrationBand, Evaluation, ForecastScore, Health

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


def evaluation(found: Evaluation) -> Iterator[str]:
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
    yield calibrations([band for band in found.calibration if band.forecaster != "elo"])


def _track(band: CalibrationBand) -> str:
    marks = ["·"] * (_WIDTH + 1)
    marks[round(band.expected * _WIDTH)] = "│"
    marks[round(band.scored * _WIDTH)] = "•"
    return "".join(marks)


def calibrations(bands: Sequence[CalibrationBand]) -> str:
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


def health(found: Health) -> Iterator[str]:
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


def _progress(count: int | None, needed: int | None) -> str:
    return f"{count} of {needed}" if (count or 0) < (needed or 0) else layout.cell(count)


def newcomers(rows: Sequence[results.Newcomer]) -> str:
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
