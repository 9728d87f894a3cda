"""A pair's or individual's own scorecard: each board as they saw it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction

from projections.core.exact import fixed, plain, signed
from projections.core.history import Event, Row
from projections.core.words import OfRecords, Text, TextTable, Who, say
from projections.matchpoints.boards import Board, ScoredLine
from projections.matchpoints.fields import scoring_method
from projections.matchpoints.ranking import score_event
from projections.matchpoints.rules import Rules
from projections.matchpoints.seating import rows_of
from projections.matchpoints.sheets import Column, contract_of, table_of

_Played = tuple[Board, ScoredLine, bool]  # and whether as North-South


def scorecards(event: Event, rules: Rules) -> dict[int, TextTable]:
    """Each player's card. Partners share one."""
    scores = score_event(event, rules)
    played: dict[str, list[_Played]] = defaultdict(list)
    for board in scores.boards:
        for result in board.results:
            for entry in (*result.ns, *result.ew):
                played[entry].append((board, result, entry in result.ns))
    entries = {row.fields.get("entry", ""): row for row in rows_of(event, "entry")}
    cards: dict[int, TextTable] = {}
    for entry, row in entries.items():
        if own := played.get(entry):
            columns = _play(own, entries)
            if scoring_method(event.details):
                columns += _points(own, scores.by_imps)
            card = table_of(say("Scorecard of number {entry}", entry=entry), columns)
            cards |= dict.fromkeys(row.players, card)
    return cards


def _play(own: Sequence[_Played], entries: Mapping[str, Row]) -> list[Column]:
    def named(numbers: Sequence[str]) -> Text:
        players = (player for n in numbers if n in entries for player in entries[n].players)
        return list(map(Who, players)) or list(numbers)

    return [
        (say("Board"), [board.board for board, _, _ in own]),
        (say("Seat"), [say("N-S") if as_ns else say("E-W") for _, _, as_ns in own]),
        (say("Opponents"), [named(line.ew if as_ns else line.ns) for _, line, as_ns in own]),
        (say("Contract"), [contract_of(line.row) for _, line, _ in own]),
        (say("Score"), [OfRecords((line.row.id,), _score(line, as_ns)) for _, line, as_ns in own]),
    ]


def _score(line: ScoredLine, as_ns: bool) -> str:
    marks = line.marks
    mark, real = (marks.ns_mark, marks.ns_score) if as_ns else (marks.ew_mark, marks.ew_score)
    return f"{mark} %" if mark[:1].isdigit() else mark or signed(real or 0)


def _points(own: Sequence[_Played], by_imps: bool) -> list[Column]:
    won = [(line.ns_points if as_ns else line.ew_points, board.top) for board, line, as_ns in own]
    if by_imps:
        return [(say("IMPs"), [signed(points, 2) for points, _ in won])]
    return [
        (say("Points"), [plain(points, 2) for points, _ in won]),
        ("%", [fixed(Fraction(100 * points, top), 0) if top else "" for points, top in won]),
    ]
