"""The product's own travellers: a row for each time that a board was played."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from operator import itemgetter

from ledger.readers.bridge.events import (
    EVENT_COLUMNS,
    SYSTEM,
    checked_fields,
    checked_value,
    count_boards,
    events_of,
    mark_guests,
)
from ledger.readers.bridge.people import known_people, person
from ledger.readers.bridge.results import impossible_results, without_score
from ledger.readers.bridge.traveller_columns import COLUMNS, lacking, travellers_table
from ledger.readers.bridge.traveller_lines import (
    DASHES,
    TravellerLine,
    contract_of,
    entry_number,
    follow_l_rule,
    in_english_suits,
    is_bye,
    is_nobody,
    numbered_by_direction,
    score_of,
)
from ledger.readers.parsing.cells import BadCell, normalize_word
from ledger.readers.reader import Reader
from ledger.readers.records import (
    Doubt,
    EventRecord,
    Notice,
    Person,
    Reading,
    RowRecord,
    Unreadable,
)
from ledger.readers.source import Source
from projections.core.exact import plain
from projections.core.messages import Message
from projections.matchpoints import contracts
from projections.matchpoints.fields import SEATS, by_number
from projections.matchpoints.scores import ADJUSTED_CODES, impossible_scores

__all__ = ["COLUMNS", "READER", "lacking"]

_SEATS = {"ns": ("north", "south"), "ew": ("east", "west")}
_SEAT_CELLS = {
    side: itemgetter(a, f"{a}_id", b, f"{b}_id", f"{side}_adjustment")
    for side, (a, b) in _SEATS.items()
}
_DETAILS = tuple(name for name in EVENT_COLUMNS if name not in ("date", "event"))


def read(source: Source) -> Reading:
    table = travellers_table(source)
    assert table is not None
    reading = Reading(SYSTEM)
    individual = not {"ns", "ew", "start"} & set(table.columns)
    for event, rows in events_of(table, reading, COLUMNS, _DETAILS):
        if "contract" in table.columns:
            in_english_suits(table.title("contract"), [cells for _, cells in rows])
        lines = list(_lines(rows, reading, individual, "start" in table.columns))
        results = [each for each in lines if each.scored]
        if not results:
            continue
        event.details["form"] = "individual" if individual else "pairs"
        if individual:
            event.rows += _individuals(lines)
        else:
            _number_pairs(event, lines, reading)
            event.rows += _pairs(lines, reading)
        event.rows += [RowRecord(each.line, "result", (), each.fields) for each in results]
        count_boards(event, source)
        mark_guests(event)
        reading.doubts += impossible_results(event)
        reading.doubts += _against_contracts(results)
        if "adjusted" not in table.columns:
            reading.notices += _possible_codes(results)
        reading.events.append(event)
    reading.problems.sort()
    return reading


def _lines(
    rows: Sequence[tuple[int, Mapping[str, str]]], reading: Reading, individual: bool, by_l: bool
) -> Iterator[TravellerLine]:
    """The lines with a score, and those without that may name a pair's players."""
    unscored = []
    for line, cells in rows:
        try:
            score = score_of(cells)
            contract = _contract_beside(score, cells) if cells["contract"] else {}
            if contract and not score:
                board = checked_value("board", cells["board"])
                due = contracts.score_of({**contract, "board": board})
                score = "" if due is None else str(due)
            bye = is_bye(cells)
            if score and not bye:
                # An artificial score goes in `score` too, so that correcting the score replaces it.
                fields = {**_place_of(cells, individual, by_l), "score": score, **contract}
                yield TravellerLine(line, cells, fields)
                continue
            if score not in ("", "0"):
                reading.notices.append(
                    Notice(
                        line, Message("bye-with-score", "a bye is no result: its score is left out")
                    )
                )
            elif not bye:
                unscored.append(line)
            if not individual:
                sat = (side for side in _SEATS if cells[side] and not is_nobody(cells[side]))
                fields = {side: entry_number(cells[side], side) for side in sat}
                yield TravellerLine(line, cells, fields | checked_fields(round=cells["round"]))
        except BadCell as fault:
            reading.problems.append(fault.at(line))
    if unscored:
        reading.doubts.append(without_score(unscored))


def _contract_beside(score: str, cells: Mapping[str, str]) -> Mapping[str, str]:
    """A contract must be readable only where the score rests on it."""
    try:
        return contract_of(cells)
    except BadCell:
        if score:
            return {}
        raise


def _against_contracts(results: Sequence[TravellerLine]) -> Iterator[Doubt]:
    """Ask about a score that its own contract does not give, at either vulnerability."""
    for each in results:
        fields = each.fields
        due = contracts.score_of(fields) if "contract" in fields else None
        if due is None or "/" in fields["score"] or impossible_scores(fields["score"]):
            continue
        if int(fields["score"]) not in (contracts.score_of(fields, v) for v in (False, True)):
            message = Message(
                "score-against-contract",
                "board {board}: the score is {score}, and its contract gives {due}",
                board=fields["board"],
                score=fields["score"],
                due=due,
            )
            which = {name: fields[name] for name in ("board", "score")}
            yield Doubt(
                "score", message, (each.line,), correction={"score": str(due)}, having=which
            )


def _possible_codes(results: Sequence[TravellerLine]) -> Iterator[Notice]:
    for each in results:
        if (score := each.fields["score"]) in ADJUSTED_CODES and "contract" not in each.fields:
            message = Message(
                "score-or-code",
                "{score} is read as a real score; as the code for {marks} it goes in a column "
                '"adjusted"',
                score=score,
                marks=ADJUSTED_CODES[score].replace("A", "M"),
            )
            yield Notice(each.line, message)


def _place_of(cells: Mapping[str, str], individual: bool, by_l: bool) -> dict[str, str]:
    """Which board this is, in which round, and between whom."""
    fields = {"board": checked_value("board", cells["board"])}
    if cells["round"]:
        fields["round"] = checked_value("round", cells["round"])
    if cells["fouled"] and (fouled := checked_value("fouled", cells["fouled"])) != "no":
        fields["fouled"] = fouled
    for column in SEATS if individual else _SEATS:
        if not cells[column] and not by_l:
            message = Message(
                "pair-empty",
                '{column} is empty: fill it in, or write "bye" if nobody sat there',
                column=column,
            )
            raise BadCell("pair", message)
        if not individual and cells[column] not in ("", *DASHES):
            fields[column] = entry_number(cells[column], column)
    for column in ("ns_adjustment", "ew_adjustment"):
        if cells[column]:
            checked_value("adjustment", cells[column], column)
    return fields


def _number_pairs(event: EventRecord, lines: Sequence[TravellerLine], reading: Reading) -> None:
    mitchell = normalize_word(event.details.get("movement", "")) == "mitchell"
    results = [each for each in lines if each.scored]
    if gap := next((each for each in results if not (each.cells["ns"] and each.cells["ew"])), None):
        if not mitchell:
            message = Message(
                "no-pair-numbers",
                "pair numbers are missing, and only a Mitchell's can be worked out: fill them in, "
                "or pass {option:fields movement=mitchell}",
            )
            raise Unreadable(message, gap.line, "movement")
        follow_l_rule(results, max(int(each.fields.get("round", 0)) for each in lines))
    if not gap and not numbered_by_direction(results, mitchell):
        return
    for each in lines:
        for side in _SEATS.keys() & each.fields.keys():
            each.fields[side] = each.fields[side].removesuffix(side.upper()) + side.upper()
    if not mitchell:
        event.details.setdefault("winners", "2")
        message = Message(
            "numbered-by-direction",
            "both directions use the same pair numbers: they are read as 1NS, 1EW and so on",
        )
        reading.notices.append(Notice(event.line, message))


def _seated(cells: Mapping[str, str], seat: str) -> Person | None:
    return person(cells[seat], cells[f"{seat}_id"])


def _pairs(lines: Sequence[TravellerLine], reading: Reading) -> Iterator[RowRecord]:
    """A pair need be named on only one of its lines. Of several, the two named most often count."""
    first: dict[str, int] = {}
    written: list[tuple[str, tuple[str, ...]]] = []
    for each in lines:
        for side, cells_of in _SEAT_CELLS.items():
            if pair := each.fields.get(side):
                first.setdefault(pair, each.line)
                written.append((pair, cells_of(each.cells)))
    seen: dict[str, dict[str, list[Person]]] = defaultdict(lambda: defaultdict(list))
    adjustments: dict[str, Fraction] = defaultdict(Fraction)
    for (pair, (*seats, change)), times in Counter(written).items():
        for player in known_people(person(*seats[:2]), person(*seats[2:])):
            seen[pair][player.name.casefold() or player.id] += [player] * times
        if change:
            adjustments[pair] += times * Fraction(checked_value("adjustment", change))
    played = {each.fields.get(side) for each in lines if each.scored for side in _SEATS}
    for pair in sorted(first, key=by_number):
        if pair not in played:
            message = Message(
                "pair-without-scores",
                "pair {pair} has no score on any board, and is left out",
                pair=pair,
            )
            reading.notices.append(Notice(first[pair], message))
            continue
        mentions = sorted(seen[pair].values(), key=len, reverse=True)
        players = [max(each, key=lambda player: bool(player.id)) for each in mentions]
        if len(players) > 2:
            others = ", ".join(player.name or player.id for player in players[2:])
            message = Message(
                "pair-of-many",
                "pair {pair} has more than two names; left out, as the rarest: {others}",
                pair=pair,
                others=others,
            )
            reading.notices.append(Notice(first[pair], message))
        change = plain(adjustments[pair]) if adjustments[pair] else ""
        yield RowRecord(
            first[pair], "entry", tuple(players[:2]), checked_fields(entry=pair, adjustment=change)
        )


def _individuals(lines: Sequence[TravellerLine]) -> Iterator[RowRecord]:
    """The seats hold numbers, or names, which are then numbered in alphabetical order."""
    first: dict[str, tuple[int, Person | None]] = {}
    partnerships: Counter[frozenset[str]] = Counter()
    for each in lines:
        for seat in SEATS:
            first.setdefault(_key(each.cells[seat]), (each.line, _seated(each.cells, seat)))
        for seats in _SEATS.values():
            partnerships[frozenset(_key(each.cells[seat]) for seat in seats)] += 1
    if 2 * len(partnerships) == len(first) and len({each.fields["board"] for each in lines}) > 4:
        message = Message(
            "not-an-individual",
            "nobody changes partner, so this is no individual: add the columns ns and ew",
        )
        raise Unreadable(message, lines[0].line)
    keys = sorted(first, key=by_number)
    numbered = all(key.isdigit() for key in keys)
    numbers = {key: key if numbered else str(at) for at, key in enumerate(keys, 1)}
    for each in lines:
        each.fields.update({seat: numbers[_key(each.cells[seat])] for seat in SEATS})
    for key in keys:
        yield RowRecord(
            first[key][0], "entry", known_people(first[key][1]), {"entry": numbers[key]}
        )


def _key(seated: str) -> str:
    return " ".join(seated.casefold().split()).lstrip("0")


READER = Reader(
    "travellers",
    "bridge travellers: a row for each board result (CSV or spreadsheet)",
    lambda source: travellers_table(source) is not None,
    read,
)
