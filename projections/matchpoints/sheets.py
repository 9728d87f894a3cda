"""A bridge event as its players expect to see it: ranking, recap sheet and travellers."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from projections.core.exact import fixed, plain, signed
from projections.core.history import Event, Row
from projections.core.words import OfRecords, Text, TextTable, Who, say
from projections.matchpoints.boards import Board, ScoredLine, total
from projections.matchpoints.contracts import described
from projections.matchpoints.fields import MATCHPOINTS, scoring_method
from projections.matchpoints.places import Placing, boards_decide, published
from projections.matchpoints.ranking import EntryScore, group_order, score_event
from projections.matchpoints.recap import recap
from projections.matchpoints.rules import Rules
from projections.matchpoints.scores import score_in_force

Column = tuple[Text, list[Text]]


def sheets(event: Event, rules: Rules) -> list[TextTable]:
    scoring = score_event(event, rules)
    printed = published(event)
    method = scoring_method(event.details)
    if not (scoring.boards and method):
        return [*_published(printed), *(_traveller(board, "") for board in scoring.boards)]
    notes: list[Text] = []
    if any(each.place for each in printed):
        notes.append(
            say("The recomputed ranking decides master points.")
            if boards_decide(event)
            else say("The published ranking decides master points.")
        )
    by_row = {id(each.row): each for each in printed}
    rankings = [
        _ranking(group, list(ranking), by_row, notes, scoring.by_imps)
        for group, ranking in groupby(scoring.ranking, lambda each: each.group)
    ]
    return [
        *rankings,
        recap(event, scoring),
        *(_traveller(each, method) for each in scoring.boards),
    ]


def table_of(title: Text, columns: Sequence[Column], notes: Sequence[Text] = ()) -> TextTable:
    """A table without its empty columns."""
    filled = [column for column in columns if any(cell not in ("", []) for cell in column[1])]
    rows = [list(row) for row in zip(*(cells for _, cells in filled), strict=True)]
    return TextTable(title, [head for head, _ in filled], rows, notes)


def _title(group: str) -> Text:
    return say("Ranking, {group}", group=group) if group else say("Ranking")


def _field(rows: Sequence[Row], name: str) -> list[Text]:
    return [row.fields.get(name, "") for row in rows]


def _who(rows: Sequence[Row]) -> list[Column]:
    return [
        (say("No."), _field(rows, "entry")),
        (say("Team"), _field(rows, "team")),
        (say("Players"), [[Who(player) for player in row.players] for row in rows]),
    ]


def _percents(ranking: Sequence[Placing]) -> list[Text]:
    return ["" if each.percent is None else fixed(each.percent, 2) for each in ranking]


def _published(printed: Sequence[Placing]) -> list[TextTable]:
    tables = []
    for group in sorted({each.group for each in printed}, key=group_order):
        placed = [each for each in printed if each.group == group]
        placed.sort(key=lambda each: (each.place is None, each.place))
        rows = [each.row for each in placed]
        columns: list[Column] = [
            (say("Place"), [OfRecords((each.row.id,), each.place or "") for each in placed]),
            *_who(rows),
            (say("Points"), _field(rows, "points")),
            ("%", _percents(placed)),
        ]
        tables.append(table_of(_title(group), columns))
    return tables


def _ranking(
    group: str,
    ranking: Sequence[EntryScore],
    printed: Mapping[int, Placing],
    notes: Sequence[Text],
    by_imps: bool,
) -> TextTable:
    rows = [each.row for each in ranking]
    beside = [printed[id(row)] for row in rows]
    columns: list[Column] = [
        (say("Place"), [OfRecords((each.row.id,), each.rank or "") for each in ranking]),
        *_who(rows),
        (say("Boards"), [each.boards for each in ranking]),
        (say("Adjustment"), _field(rows, "adjustment")),
        (
            say("IMPs") if by_imps else say("Points"),
            [fixed(each.points, 2) if each.boards else "" for each in ranking],
        ),
        (
            say("Per board") if by_imps else "%",
            ["" if each.average is None else fixed(each.average, 2) for each in ranking],
        ),
        (say("Published place"), [each.place or "" for each in beside]),
        (say("Published %"), _percents(beside)),
    ]
    return table_of(_title(group), columns, notes)


def _score(result: ScoredLine) -> Text:
    score = score_in_force(result.row.fields)
    fouled = result.row.fields.get("fouled") == "yes"
    return OfRecords((result.row.id,), say("{score} (fouled)", score=score) if fouled else score)


def contract_of(result: Row) -> str:
    return described(*(result.fields.get(name, "") for name in ("contract", "declarer", "tricks")))


def _traveller(board: Board, method: str) -> TextTable:
    results = board.results
    columns: list[Column] = [
        (say("Id"), [f"r{each.row.id}" if each.row.id > 0 else "" for each in results]),
        (say("Round"), _field([each.row for each in results], "round")),
        (say("N-S"), [list(each.ns) for each in results]),
        (say("E-W"), [list(each.ew) for each in results]),
        (say("Contract"), [contract_of(each.row) for each in results]),
        (say("Score"), [_score(each) for each in results]),
    ]
    number = f"{board.board} ({board.section})" if board.section else board.board
    if method != MATCHPOINTS:
        if method:
            columns.append((say("N-S IMPs"), [signed(each.ns_points, 2) for each in results]))
            columns.append((say("E-W IMPs"), [signed(each.ew_points, 2) for each in results]))
        return table_of(say("Board {board}", board=number), columns)
    columns += [
        (say("N-S points"), [plain(each.ns_points, 2) for each in results]),
        (say("E-W points"), [plain(each.ew_points, 2) for each in results]),
    ]
    column = plain(total(each.ns_points for each in results), 2)
    if board.ns_offset:
        note = say(
            "North-South add up to {total}: control {control}, and {offset} by artificial scores.",
            total=column,
            control=board.control,
            offset=signed(board.ns_offset, 2),
        )
    else:
        note = say(
            "North-South add up to {total}: control {control}.", total=column, control=board.control
        )
    return table_of(say("Board {board}, top {top}", board=number, top=board.top), columns, [note])
