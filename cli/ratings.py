"""Lists, explanations and events, for people to read."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from cli import layout
from ledger.formatting import counted, describe_change, exact, figure, fine, result_of, signed
from ledger.results import (
    Correction,
    EventReport,
    Explanation,
    GameInfo,
    Point,
    PublishedStanding,
    RecordReport,
    RowInfo,
    Season,
    Sheet,
    Since,
    Standing,
    Step,
    WorkingLine,
)


def _movement(row: Standing) -> str:
    places = row.rank_change
    return f"▲{places}" if places and places > 0 else f"▼{-places}" if places else ""


def ranking(rows: Sequence[Standing]) -> str:
    if not rows:
        return "Nobody is on the list."
    extra = [key.replace("_", " ").capitalize() for key in rows[0].columns]
    header = ["Rank", "", "Name", "Rating", "+/-", *extra, "Games", "Club", "Id"]
    body = [
        [
            row.rank,
            _movement(row),
            row.name,
            figure(row.rating) or "-",
            signed(row.rating_change or None),
            *(exact(v) if isinstance(v, Decimal) else v for v in row.columns.values()),
            row.games,
            row.club,
            row.id,
        ]
        + (
            [row.revised_rank, figure(row.revised_rating) or "-", _revision(row)]
            if isinstance(row, PublishedStanding)
            else []
        )
        for row in rows
    ]
    return layout.table([*header, "Rank now", "Revised", "Difference"], body)


def season(found: Season) -> str:
    head = f"{found.pool}   {found.since} to {found.until}"
    if not found.rows:
        return f"{head}\n\nNobody played in that time."
    extra = [key.replace("_", " ").capitalize() for key in found.rows[0].columns]
    body = (
        [
            *(row.rank, row.name, figure(row.start), figure(row.rating) or "-"),
            *(signed(row.change or None), row.games, row.won, row.drawn, row.lost),
            *(exact(v) if isinstance(v, Decimal) else v for v in row.columns.values()),
            row.club,
        ]
        for row in found.rows
    )
    header = ["Rank", "Name", "Start", "Rating", "+/-", "Games", "Won", "Drawn", "Lost"]
    lines = [head, "", layout.table([*header, *extra, "Club"], body)]
    if best := [row for row in found.rows if row.most_improved]:
        names = " and ".join(row.name for row in best)
        lines += ["", f"Most improved: {names}, {signed(best[0].gained)} by play."]
    return "\n".join(lines)


def _revision(row: PublishedStanding) -> str:
    if row.rating is None or row.revised_rating is None:
        return ""
    return signed(row.revised_rating - row.rating or None)


def _working(lines: Sequence[WorkingLine]) -> Iterator[str]:
    width = max((len(line.clause) for line in lines), default=0)
    for line in lines:
        yield f"  {line.clause:<{width}}  {line.text}" if line.clause else f"  {line.text}"


def correction_lines(corrections: Sequence[Correction]) -> Iterator[str]:
    """One line for all that a decision changed in the same way."""
    alike: dict[tuple[str, str], list[Correction]] = {}
    for one in corrections:
        alike.setdefault((one.id, describe_change(one.before, one.after)), []).append(one)
    for (decision, change), (one, *others) in alike.items():
        which = one.record + f" and {len(others)} more" * bool(others)
        when = f"by {one.by} on {one.recorded_at[:10]} ({decision})"
        why = f' "{one.reason}"' if one.reason else ""
        if one.after.get("counts") == "void":
            yield f"{which} ({one.before['counts']}) was voided {when}.{why}"
        else:
            yield f"{which} {'were' if others else 'was'} corrected {when}: {change}.{why}"


def step_lines(step: Step) -> Iterator[str]:
    title = ", ".join(filter(None, [step.event, step.title])) or step.kind
    if step.after is None:
        move = "no rating"
    elif step.before is None:
        move = f"→ {fine(step.after)}"
    else:
        move = f"{fine(step.before)} → {fine(step.after)} ({signed(step.change, fine)})"
    yield f"{step.date or 'At first':<10}  {title:<34}  {move}   {step.source}"
    yield from _working(step.working)
    yield from (f"  * {line}" for line in correction_lines(step.corrections))


def _since(since: Since, rating: Decimal | None) -> Iterator[str]:
    rows = [[f'In "{since.publication}", as of {since.as_of}', fine(since.published) or "-"]]
    rows += [
        [
            f"{one.id} {one.type} by {one.by} on {one.recorded_at[:10]}"
            + (f' "{one.reason}"' if one.reason else ""),
            signed(one.change, fine),
        ]
        for one in since.revisions
    ]
    if other := since.revised - sum(one.change for one in since.revisions):
        releases = (f"{r.before} → {r.after} on {r.recorded_at[:10]}" for r in since.rerated)
        cause = ", ".join(["A newer release of the rules' code", *releases])
        rows.append([cause, signed(other, fine)])
    rows += [["Played since", signed(since.played, fine)], ["Now", fine(rating) or "-"]]
    yield ""
    yield layout.table((), rows, "  ")


def explanation(told: Explanation) -> str:
    columns = [
        f"{key.replace('_', ' ')} {exact(value) if isinstance(value, Decimal) else value}"
        for key, value in told.columns.items()
        if value is not None
    ]
    rating = "no rating yet" if told.rating is None else figure(told.rating)
    lines = ["   ".join([f"{told.name} ({told.id})", told.pool, rating, *columns])]
    if told.since:
        lines += _since(told.since, told.rating)
    if told.earlier:
        lines += ["", f"({counted(told.earlier, 'earlier step')}: --all shows every one.)"]
    for step in told.steps:
        lines += ["", *step_lines(step)]
    if told.withdrawn:
        lines += [
            "",
            "No longer counted:",
            *(f"  {line}" for line in correction_lines(told.withdrawn)),
        ]
    if told.outlook:
        lines += ["", *(line[2:] for line in _working(told.outlook))]
    return "\n".join(lines)


def history(points: Sequence[Point]) -> str:
    if not points:
        return "No rating yet."
    rows = layout.table(
        ["Date", "Event", "Rating", *map(str.capitalize, points[-1].columns)],
        ([p.date, p.event or f"({p.kind})", figure(p.rating), *p.columns.values()] for p in points),
    )
    dates = [point.date for point in points if point.date]
    if len(points) < 2 or not dates or any(p.columns != points[0].columns for p in points):
        return rows
    return f"{rows}\n\n{layout.plot([point.rating for point in points], dates[0], dates[-1])}"


def games(rows: Sequence[GameInfo]) -> str:
    if not rows:
        return "No games."
    return layout.table(
        ["Id", "Date", "Event", "Round", "Player 1", "Player 2", "Result", "Source"],
        (
            [
                *(game.id, game.date, game.event, game.round, game.player1, game.player2),
                result_of(layout.cell(game.score1), layout.cell(game.score2), game.status or "")
                + (", set aside" if game.set_aside else ""),
                game.source,
            ]
            for game in rows
        ),
    )


def sheets(tables: Sequence[Sheet]) -> Iterator[str]:
    for sheet in tables:
        yield sheet.title
        if sheet.rows:
            yield layout.table(sheet.header, sheet.rows, "  ")
        yield from (f"  {note}" for note in sheet.notes)
        yield ""


def _rows(rows: Sequence[RowInfo]) -> Iterator[str]:
    for kind in dict.fromkeys(row.kind for row in rows):
        own = [row for row in rows if row.kind == kind]
        fields = list(dict.fromkeys(field for row in own for field in row.fields))
        body = ([r.id, r.players, *map(r.fields.get, fields), r.source] for r in own)
        yield kind.capitalize()
        yield layout.table(["Id", "Players", *fields, "Source"], body, "  ")
        yield ""


def event(report: EventReport, records: bool) -> str:
    days = report.date if report.first == report.date else f"{report.first} to {report.date}"
    head = [f"{report.name or 'Loose games'} ({report.id})", days, report.pool]
    lines = ["   ".join([*head, layout.cell(report.details)]).rstrip(), ""]
    if records:
        played = [record for record in report.records if isinstance(record, GameInfo)]
        lines += [games(played), ""] if played else []
        lines += _rows([record for record in report.records if isinstance(record, RowInfo)])
    else:
        lines += sheets(report.sheets)
    changes = (
        [one.name, figure(one.before), figure(one.after) or "-", signed(one.change)]
        for one in report.changes
    )
    lines += ["Changes", layout.table(["Name", "Before", "After", "+/-"], changes, "  ")]
    lines += [f"  {one.name} reached {one.title}." for one in report.honours]
    lines += [f"  * {line}" for line in correction_lines(report.corrections)]
    if not records:
        lines += ["", f"`ratings show {report.id} --records` gives the ids, for a correction."]
    return "\n".join(lines)


def record(report: RecordReport) -> str:
    one = report.record
    head = [report.id, f"{report.event or 'Loose games'} ({report.event_id})", report.pool]
    lines = ["   ".join(head), ""]
    if isinstance(one, GameInfo):
        stated = {name: value for name, value in one.columns.items() if value}
        lines += [games([one]), *([layout.cell(stated)] if stated else []), ""]
    else:
        lines += _rows([one])
    why = f' "{report.reason}"' if report.reason else ""
    lines.append(f"Stored by {report.by} on {report.recorded_at[:10]} ({report.decision}).{why}")
    seen = False
    for version in report.versions:
        place = f"{version.file}:{version.line}, version {version.sha256[:12]} ({version.id})"
        if version.text:
            lines.append(f"{'It then read, in' if seen else 'Its row, in'} {place}:")
            rows = filter(None, [version.header, *version.text.splitlines()])
            lines += [f"  {row}" for row in rows]
            seen = True
    if report.latest:
        lines.append(f"In the latest version of its file it is {report.latest}.")
    elif report.versions:
        lines.append("The latest version of its file no longer has it.")
    elif not one.source.startswith("command "):
        lines.append("Its row is not kept: it was imported by an earlier release, or was erased.")
    lines += correction_lines(report.corrections)
    if not report.stands:
        lines.append("It does not count: it was voided, or its import was reverted.")
    return "\n".join(lines)
