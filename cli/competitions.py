"""Tables, brackets and their working, for people to read."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import groupby

from cli import layout
from ledger.formatting import counted, exact, signed
from ledger.results import (
    CompetitionInfo,
    CompetitionReport,
    Meeting,
    TableResult,
    TableRow,
    TableWorking,
    Tie,
    TieBreakTerm,
)

_TITLES = {
    "head_to_head": "Head-to-head",
    "difference": "+/-",
    "buchholz_cut": "Buchholz cut",
    "sonneborn_berger": "Sonneborn-Berger",
}


def _title(name: str) -> str:
    return _TITLES.get(name, name.capitalize())


def _dates(one: CompetitionInfo) -> str:
    return " ".join(filter(None, [one.start and f"from {one.start}", one.end and f"to {one.end}"]))


def listing(competitions: Sequence[CompetitionInfo]) -> str:
    if not competitions:
        return "No competitions."
    return layout.table(
        ["Id", "Name", "Pool", "Kind", "Dates", "Entrants", "Events"],
        (
            [c.id, c.name, c.pool, c.kind, _dates(c), c.entrants, len(c.events)]
            for c in competitions
        ),
    )


def _table(rows: Sequence[TableRow], *, goals: bool) -> str:
    return layout.table(
        [
            *("Rank", "Name", "Played", "Won", "Drawn", "Lost", "For", "Against", "Bonus"),
            *("Points", *map(_title, rows[0].columns)),
        ],
        (
            [
                *(row.rank, row.name, row.played, row.won, row.drawn, row.lost),
                *((row.scored, row.conceded) if goals else ("", "")),
                *(signed(row.bonus or None, exact), row.points, *row.columns.values()),
            ]
            for row in rows
        ),
    )


def _bracket(ties: Sequence[Tie]) -> Iterator[str]:
    for (depth, stage), of_stage in groupby(ties, lambda tie: (tie.depth, tie.stage)):
        yield ""
        yield stage or f"Round {depth}"
        rows = (
            [
                tie.name1,
                f"{tie.score1}-{tie.score2}" if tie.id2 else "bye",
                tie.name2,
                f"→ {tie.name1 if tie.winner == tie.id1 else tie.name2}" if tie.winner else "level",
                tie.games,
            ]
            for tie in of_stage
        )
        yield layout.table((), rows, "  ")


def standings(report: CompetitionReport) -> str:
    """Return a competition's tables, group by group, and its bracket."""
    lines = ["   ".join([report.name, report.kind, report.pool, _dates(report)]).rstrip()]
    # In chess, what was scored says no more than the games won and drawn.
    goals = any(
        row.scored is not None and 2 * row.scored != 2 * (row.won or 0) + (row.drawn or 0)
        for row in report.table
    )
    grouped = any(row.group for row in report.table)
    for group, rows in groupby(report.table, lambda row: row.group):
        lines += ["", group or "In no group"] if grouped else [""]
        lines.append(_table(list(rows), goals=goals))
    if not report.table:
        lines += ["", "Nobody is entered, and nothing has been played."]
    return "\n".join([*lines, *_bracket(report.bracket)])


def to_play(meetings: Sequence[Meeting]) -> str:
    if not meetings:
        return "Nobody has a game left to play."
    rows = (
        [one.group, one.name1, "–", one.name2, counted(one.games, "game") if one.games > 1 else ""]
        for one in meetings
    )
    left = counted(sum(one.games for one in meetings), "game")
    return f"{left} to play:\n{layout.table((), rows, '  ')}"


def whole(report: CompetitionReport) -> str:
    """Return the standings, then the games to come, the events and the fields."""
    coming = ["", to_play(report.to_play)] if report.to_play else []
    fields = ([name, value] for name, value in report.fields.items())
    about = layout.table((), [["events", report.events or "none"], *fields])
    return "\n".join([standings(report), *coming, "", about])


def _result(one: TableResult) -> list[object]:
    if one.record.startswith("e"):
        what = [f"place {one.place}" if one.place else "no place", ""]
    else:
        score = f"{one.scored}-{one.conceded}" if one.opponent else ""
        what = [f"against {one.opponent}" if one.opponent else "", f"{score} {one.status or ''}"]
    return [one.date, one.record, *what, one.points, "" if one.counted else "not among the best"]


def _term(term: TieBreakTerm) -> str:
    figure = f"{term.value}" if term.weight is None else f"{term.weight} × {term.value}"
    whose = term.opponent or "a round not played"
    return f"{figure} ({whose})" if term.counted else f"0 ({whose}: {figure} is cut)"


def _sum(terms: Sequence[TieBreakTerm]) -> str:
    first, *rest = [*map(_term, terms)] or ["nothing"]
    return first + "".join(f" - {one[1:]}" if one[0] == "-" else f" + {one}" for one in rest)


def working(row: TableWorking) -> str:
    """Return how a row's points and tie-breaks add up."""
    where = f"rank {row.rank} in {row.group}" if row.group else f"rank {row.rank}"
    steps = [_result(one) for one in row.results]
    for one in row.adjustments:
        kind = "bonus" if one.points > 0 else "penalty"
        steps.append([one.date, one.id, f"{kind} by {one.by}", "", one.points, f'"{one.reason}"'])
    steps.append(["", "", "Points", "", row.points, ""])
    lines = [f"{row.name} ({row.id})   {where}", "", layout.table((), steps, "  ")]
    if row.terms:
        lines.append("")
    for name, terms in row.terms.items():
        figure = row.columns.get(name, row.scored) or Decimal()
        title = "Difference" if name == "difference" else _title(name)
        lines.append(f"  {title}: {_sum(terms)} = {figure}")
    return "\n".join(lines)
