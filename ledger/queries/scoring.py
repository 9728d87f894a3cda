"""Matchpointing a file without a ledger, for a director on a club night."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from types import MappingProxyType

from ledger.errors import BadRow, Refused, at, cite
from ledger.readers.records import EventRecord, Options, Person, Reading
from ledger.results import RankedEntry, Scored, ScoredBoard, ScoredResult
from ledger.text.wording import render_sheet
from projections import matchpoints
from projections.core.exact import fixed
from projections.core.history import Event, Row
from projections.core.messages import Message, as_message, from_working
from projections.core.parameters import Check, suggest
from projections.core.system import RuleViolation, check_field
from projections.matchpoints.fields import scoring_method
from projections.matchpoints.ranking import group_order

_ANY_DAY = "2000-01-01"
_NOT_SCORED = Message("not-scored", "Nothing was scored.")


def score_file(
    path: str | Path, options: Options, rules: Mapping[str, str] = MappingProxyType({})
) -> Scored:
    """Score the one event of a travellers, PBN or USEBIO file. Raises Refused."""
    parameters = _rules(rules)
    reading, record = _one_event(_read(path, options), options)
    record, doubts = _without_doubtful(record, reading)
    people = list(dict.fromkeys(person for row in record.rows for person in row.players))
    event = _event(record, people, reading.file, options)

    def name(player: int) -> str:
        return people[player - 1].name or people[player - 1].id

    lines = {row.id: row.line for row in event.rows}
    errors = []
    remarks = [(notice.line, notice.message) for notice in reading.notices] + doubts
    for problem in matchpoints.check(event, parameters):
        line, text = lines.get(problem.record, 0), from_working(problem.cause, problem.text, name)
        if problem.error:
            errors.append(BadRow(reading.file, line, problem.cause, text))
        else:
            remarks.append((line, text))
    if errors:
        raise Refused(
            _NOT_SCORED,
            errors,
            Message("correct-and-score", "Correct the file and score it again."),
        )

    if scoring_method(event.details):
        scoring = matchpoints.score_event(event, parameters)
        boards = [_board(board) for board in scoring.boards]
        ranking = [
            _ranked(each.row, each.group, each.rank, each.points, each.percent, name)
            for each in scoring.ranking
        ]
    else:
        remarks.append(
            (
                0,
                Message(
                    "ranking-as-printed",
                    "the boards cannot rank this event: this is the file's ranking",
                ),
            )
        )
        boards, ranking = [], _as_published(event, parameters, name)
    return Scored(
        boards=boards,
        ranking=ranking,
        sheets=[render_sheet(table, name) for table in matchpoints.sheets(event, parameters)],
        warnings=[
            at(cite(reading.file, line), as_message("notice", text))
            for line, text in sorted(remarks)
        ],
    )


def _without_doubtful(
    record: EventRecord, reading: Reading
) -> tuple[EventRecord, list[tuple[int, str]]]:
    """Leave out the rows that an import would set aside, and say what is in doubt."""
    remarks: list[tuple[int, str]] = []
    aside: dict[int, list[Mapping[str, str]]] = defaultdict(list)
    for doubt in reading.doubts:
        message = as_message(doubt.kind, doubt.message)
        if doubt.sets_aside:
            message = message.within("{message}; it is left out until the file is corrected")
            for line in doubt.lines:
                aside[line].append(doubt.having or {})
        remarks.append((min(doubt.lines, default=0), message))
    rows = [
        row
        for row in record.rows
        if not any(having.items() <= row.fields.items() for having in aside.get(row.line, ()))
    ]
    return replace(record, rows=rows), remarks


def _checked(values: Mapping[str, str], checks: Mapping[str, Check]) -> dict[str, str]:
    try:
        return {key: check_field(key, values[key], checks[key]) for key in checks if key in values}
    except RuleViolation as fault:
        raise Refused(
            Message("not-scored", "Nothing was scored: {fault}.", fault=fault.message)
        ) from None


def _rules(values: Mapping[str, str]) -> matchpoints.Rules:
    checks = {parameter.key: parameter.check for parameter in matchpoints.PARAMETERS}
    for key in values.keys() - checks.keys():
        known = Message("matchpoint-rules", "The rules are {rules}.", rules=", ".join(checks))
        raise Refused(
            Message(
                "unknown-rule",
                'Matchpoints have no rule "{key}".{near}',
                key=key,
                near=suggest(key, checks),
            ),
            advice=known,
        )
    return matchpoints.read_rules(_checked(values, checks))


def _read(path: str | Path, options: Options) -> list[Reading]:
    """No date matters to the scores, so a missing or ambiguous one is no fault."""
    from ledger.readers.files import read_files  # slow to import, and most commands read no file

    options = replace(options, date=options.date or _ANY_DAY)
    readings = list(read_files([path], options))
    doubtful = any(problem.cause == "date" for each in readings for problem in each.problems)
    if doubtful and not options.date_order:
        readings = list(read_files([path], replace(options, date_order="dmy")))
    if problems := [BadRow(each.file, *problem) for each in readings for problem in each.problems]:
        raise Refused(_NOT_SCORED, problems)
    return readings


def _one_event(readings: Sequence[Reading], options: Options) -> tuple[Reading, EventRecord]:
    found = [
        (reading, event)
        for reading in readings
        for event in reading.events
        if any(row.kind == "result" for row in event.rows)
    ]
    if not found:
        advice = Message(
            "give-travellers",
            "Give a travellers file (board, ns, ew, score), or PBN or USEBIO with its boards.",
        )
        raise Refused(
            Message("no-board-results", "Nothing was scored: the file holds no board results."),
            advice=advice,
        )
    name = options.fields.get("event", "").casefold()
    chosen = [
        (reading, event)
        for reading, event in found
        if len(found) == 1
        or (options.date in ("", event.date) and name in ("", event.name.casefold()))
    ]
    if len(chosen) != 1:
        raise Refused(
            Message(
                "several-events",
                "Nothing was scored: the file holds {count} events.",
                count=len(found),
            ),
            [BadRow(each.file, one.line, "event", f"{one.date} {one.name}") for each, one in found],
            Message("choose-event", "Choose one with {option:date} or {option:fields event=NAME}."),
        )
    return chosen[0]


def _event(record: EventRecord, people: Sequence[Person], file: str, options: Options) -> Event:
    keys = {person: key for key, person in enumerate(people, 1)}
    # Ids below zero are those of rows that no ledger holds.
    rows = [
        Row(
            -at, row.kind, tuple(keys[person] for person in row.players), row.fields, file, row.line
        )
        for at, row in enumerate(record.rows, 1)
    ]
    details = _checked({**record.details, **options.fields}, matchpoints.EVENT_FIELDS)
    return Event(0, record.name, record.date, rows=rows, details=details)


def _decimal(value: Fraction | int) -> Decimal:
    return Decimal(fixed(value, 4))


def _board(board: matchpoints.Board) -> ScoredBoard:
    results = [
        ScoredResult(
            ns="+".join(result.ns) or None,
            ew="+".join(result.ew) or None,
            ns_points=_decimal(result.ns_points),
            ew_points=_decimal(result.ew_points),
        )
        for result in board.results
    ]
    return ScoredBoard(board=int(board.board), top=board.top, results=results)


def _ranked(
    row: Row,
    group: str,
    rank: int | None,
    points: Fraction | None,
    percent: Fraction | None,
    name: Callable[[int], str],
) -> RankedEntry:
    return RankedEntry(
        entry=row.fields["entry"],
        rank=rank,
        points=None if points is None else _decimal(points),
        percent=None if percent is None else _decimal(percent),
        names=[name(player) for player in row.players],
        group=group,
    )


def _as_published(
    event: Event, rules: matchpoints.Rules, name: Callable[[int], str]
) -> list[RankedEntry]:
    ranking = []
    for each in matchpoints.places(event, rules):
        points = Fraction(each.row.fields["points"]) if "points" in each.row.fields else None
        ranking.append(_ranked(each.row, each.group, each.place, points, each.percent, name))
    return sorted(ranking, key=lambda each: (group_order(each.group), not each.rank, each.rank))
