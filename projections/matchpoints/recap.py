"""The recap sheet: a Mitchell's grid of encounters, or any other movement's entries by rounds."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from projections.core.exact import fixed, plain, signed
from projections.core.history import Event
from projections.core.words import OfRecords, Text, TextTable, Who, say
from projections.matchpoints.boards import Points, total
from projections.matchpoints.fields import by_number
from projections.matchpoints.ranking import EntryScore, EventScores
from projections.matchpoints.seating import ranked_directions, seating

NOT_MET = "×"
_WIDEST_GRID = 30
"""A grid grows with the square of the tables, and past so many it is nearly all empty."""


def recap(event: Event, scoring: EventScores) -> TextTable:
    entries = [standing.row for standing in scoring.ranking]
    mitchell = event.details.get("movement") == "mitchell" or ranked_directions(event, entries)
    seated = seating(event)
    fits = 0 < len(seated.directions) <= 2 * _WIDEST_GRID
    if mitchell and fits and not (seated.turned or scoring.by_imps):
        return _without_players(_grid(scoring))
    return _without_players(_by_rounds(scoring))


def _cell(results: Sequence[tuple[int, Points]] | None) -> Text:
    """The sum of some results, each given as its row's id and its points."""
    if not results:
        return NOT_MET
    return OfRecords(tuple(row for row, _ in results), plain(total(won for _, won in results), 2))


def _players(standing: EntryScore | None) -> Text:
    return [Who(player) for player in standing.row.players] if standing else []


def _without_players(table: TextTable) -> TextTable:
    """Drop the column of names, the second, where nobody is named."""
    if any(row[1] for row in table.rows):
        return table
    header, *rows = ([row[0], *row[2:]] for row in (table.header, *table.rows))
    return table._replace(header=header, rows=rows)


def _outcome(standing: EntryScore | None) -> list[Text]:
    """Total, place, and percentage or IMPs a board."""
    if standing is None or standing.average is None:
        return ["", "", ""]
    return [plain(standing.points, 2), standing.rank or "", fixed(standing.average, 2)]


def _grid(scoring: EventScores) -> TextTable:
    """Draw North-South as columns and East-West as rows, with round 1 on the diagonal."""
    cells: dict[tuple[str, str], list[tuple[int, Points]]] = defaultdict(list)
    row_points: dict[str, list[Points]] = defaultdict(list)
    row_tops: dict[str, int] = defaultdict(int)
    first_met: dict[str, str] = {}
    for board in scoring.boards:
        for result in board.results:
            ns, ew = result.row.fields.get("ns", "–"), result.row.fields.get("ew", "–")
            cells[ns, ew].append((result.row.id, result.ns_points))
            row_points[ew].append(result.ns_points)
            row_tops[ew] += board.top
            if result.row.fields.get("round") == "1":
                first_met[ew] = ns
    standings = {standing.entry: standing for standing in scoring.ranking}
    columns = sorted({ns for ns, _ in cells}, key=by_number)
    in_order = sorted(row_points, key=lambda pair: by_number(first_met.get(pair) or pair))
    rows: list[Sequence[Text]] = [
        [
            ew,
            _players(standings.get(ew)),
            *(_cell(cells.get((ns, ew))) for ns in columns),
            plain(total(row_points[ew]), 2),
            row_tops[ew],
            *_outcome(standings.get(ew)),
        ]
        for ew in in_order
    ]
    heads: list[Text] = [say("Total"), say("Place"), "%"]
    outcomes = [_outcome(standings.get(ns)) for ns in columns]
    for index, head in enumerate(heads):
        rows.append([head, "", *(outcome[index] for outcome in outcomes), "", "", "", "", ""])
    header: list[Text] = [
        say("E-W \\ N-S"),
        say("Players"),
        *columns,
        say("Against"),
        say("Tops"),
        *heads,
    ]
    key = say("A cell holds North-South's points. East-West get their tops less those against.")
    named: list[Text] = [
        say("North-South {entry}: {players}", entry=ns, players=players)
        for ns in columns
        if (players := _players(standings.get(ns)))
    ]
    return TextTable(say("Recap sheet"), header, rows, [*named, key, *_controls(scoring)])


def _by_rounds(scoring: EventScores) -> TextTable:
    """Draw each entry's points by round, or by board where the travellers give no rounds."""
    results = [result for board in scoring.boards for result in board.results]
    unit = "round" if all("round" in result.row.fields for result in results) else "board"
    cells: Mapping[tuple[str, int], list[tuple[int, Points]]] = defaultdict(list)
    for result in results:
        for side, points in ((result.ns, result.ns_points), (result.ew, result.ew_points)):
            for entry in side:
                cells[entry, int(result.row.fields[unit])].append((result.row.id, points))
    columns = sorted({column for _, column in cells})
    rows = [
        [
            each.entry,
            _players(each),
            *(_cell(cells.get((each.entry, n))) for n in columns),
            *_outcome(each),
        ]
        for each in sorted(scoring.ranking, key=lambda each: by_number(each.entry))
    ]
    title = say("Recap sheet, by round") if unit == "round" else say("Recap sheet, by board")
    header: list[Text] = [say("No."), say("Players"), *columns, say("Total"), say("Place")]
    if scoring.by_imps:
        return TextTable(title, [*header, say("Per board")], rows)
    return TextTable(title, [*header, "%"], rows, _controls(scoring))


def _controls(scoring: EventScores) -> list[Text]:
    results = [result for board in scoring.boards for result in board.results]
    control = sum(board.control for board in scoring.boards)
    ns = total(result.ns_points for result in results)
    ew = total(result.ew_points for result in results)
    notes: list[Text] = [
        say(
            "North-South add up to {ns} and East-West to {ew}: control {control} each.",
            ns=plain(ns, 2),
            ew=plain(ew, 2),
            control=control,
        )
    ]
    ns_offset = total(board.ns_offset for board in scoring.boards)
    ew_offset = total(board.ew_offset for board in scoring.boards)
    if ns_offset or ew_offset:
        notes.append(
            say(
                "Artificial scores account for {ns} to North-South and {ew} to East-West.",
                ns=signed(ns_offset, 2),
                ew=signed(ew_offset, 2),
            )
        )
    if any("adjustment" in standing.row.fields for standing in scoring.ranking):
        notes.append(say("The totals include penalties and carry-overs; the controls do not."))
    return notes
