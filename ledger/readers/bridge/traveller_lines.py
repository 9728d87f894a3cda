"""One line of a travellers file: its score, and the numbers of those who played it."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import itemgetter

from ledger.readers.bridge.events import checked_fields, checked_value
from ledger.readers.bridge.people import is_placeholder
from ledger.readers.parsing.cells import BadCell, normalize_word, quoted
from ledger.readers.records import Unreadable
from projections.core.messages import Message, fragment
from projections.matchpoints import contracts, l_rule
from projections.matchpoints.scores import NONE

DASHES = ("-", "–", "—")
_score_cells = itemgetter("adjusted", "score", "ns_score", "ew_score", "minus")
_NUMBER = re.compile(r"([A-Z]{0,2})[-: ]?0*([0-9]{1,6})(?:[.,]0+)?[-: ]?([A-ZØ/]{0,3})|[A-Z]")
_INITIAL = re.compile(r"([1-7] ?)([A-Z])(?![A-WYZØ])", re.IGNORECASE)
_SUITS = {
    "kontrakt": {"K": "C"},
    "contrat": {"T": "C", "K": "D", "C": "H", "P": "S"},
    "zavazek": {"T": "C", "K": "D", "P": "S"},
}
_OUTCOME = re.compile(r" ?(?:=|[-+−–] ?[0-9]{1,2})$")
_WITH_DECLARER = re.compile(r"([1-7] ?[^\s/]+(?: ?XX?)?)[ /]+(?:by )?([NSEWØV]) ?", re.IGNORECASE)
_ONE_SIDE = re.compile(r"[0-9.,]+ ?%|[AM][A-Z]{0,2} ?[-+=−]?", re.IGNORECASE)


@dataclass
class TravellerLine:
    line: int
    cells: Mapping[str, str]
    fields: dict[str, str]

    @property
    def scored(self) -> bool:
        return "score" in self.fields


def is_nobody(pair: str) -> bool:
    return pair in ("0", *DASHES) or _says_bye(pair)


def _says_bye(cell: str) -> bool:
    return cell[:1].isalpha() and is_placeholder(cell)


def is_bye(cells: Mapping[str, str]) -> bool:
    """Whether nobody played. A dash for a pair that has a score means stand-ins, and no bye."""
    return _is_bye(cells["ns"], cells["ew"], (*_score_cells(cells), cells["contract"]))


@lru_cache(maxsize=16384)
def _is_bye(ns: str, ew: str, written: tuple[str, ...]) -> bool:
    scores = [cell for cell in written if cell not in ("", *DASHES)]
    pairs = filter(is_nobody, (ns, ew))
    return any(map(_says_bye, scores)) or any(pair not in DASHES or not scores for pair in pairs)


@lru_cache(maxsize=4096)
def entry_number(text: str, column: str) -> str:
    """Check a pair's number. A name is refused: merging and erasing would not reach it."""
    match = _NUMBER.fullmatch(text.upper())
    if not match:
        message = Message(
            "pair-number",
            "{column} {value} must be a number such as 7, 7NS or A7; names go under north, south, "
            "east and west",
            column=column,
            value=quoted(text),
        )
        raise BadCell("pair", message)
    return "".join(match.groups()) if match[2] else match[0]


def in_english_suits(header: str, rows: Sequence[dict[str, str]]) -> None:
    """Rewrite the suits' initials from the header's language: a French C is hearts."""
    suits = _SUITS.get(normalize_word(header))
    bids = [(row, bid) for row in rows if suits and (bid := _INITIAL.match(row["contract"]))]
    if suits and not ("C" in suits and any(bid[2].upper() in "SHD" for _, bid in bids)):
        for row, bid in bids:
            suit = suits.get(bid[2].upper(), bid[2])
            row["contract"] = bid[1] + suit + row["contract"][bid.end() :]


def contract_of(cells: Mapping[str, str]) -> Mapping[str, str]:
    """A line's contract, declarer and tricks, which may share a cell: "4S N +1". Raises BadCell."""
    return _contract(cells["contract"], cells["declarer"], cells["tricks"])


@lru_cache(maxsize=4096)
def _contract(bid: str, seat: str, tricks: str) -> Mapping[str, str]:
    if bid in ("", *DASHES) or _says_bye(bid):
        return {}
    if contracts.is_passed(bid):
        return {"contract": contracts.PASSED}
    if outcome := _OUTCOME.search(bid):
        bid, tricks = bid[: outcome.start()], tricks or outcome[0].strip()
    if not seat and (both := _WITH_DECLARER.fullmatch(bid)):
        bid, seat = both.groups()
    fields = checked_fields(contract=bid, declarer="" if seat in DASHES else seat)
    if _OUTCOME.fullmatch(tricks):
        over = int(re.sub("[−–]", "-", tricks).replace(" ", "").replace("=", "0"))
        tricks = str(contracts.BOOK + int(fields["contract"][0]) + over)
    return fields | checked_fields(tricks="" if tricks in DASHES else tricks)


def score_of(cells: Mapping[str, str]) -> str:
    """The score that counts, real or artificial; "" when the line has none yet."""
    return _score(_score_cells(cells))


@lru_cache(maxsize=4096)
def _score(written: tuple[str, ...]) -> str:
    adjusted, score, ns, ew, minus = ("" if c in DASHES or _says_bye(c) else c for c in written)
    ew = ew or minus.strip("-−–()")  # the column says minus, whether or not the cell does
    if adjusted.casefold() not in ("", "no", "nei", "non", "ne", NONE):
        return checked_value("adjusted", adjusted)
    if score:
        return checked_value("score", score)
    if _ONE_SIDE.fullmatch(ns) or _ONE_SIDE.fullmatch(ew):
        return checked_value("score", f"{ns}/{ew}", fragment("ns_score and ew_score"))
    readings = {
        *([checked_value("score", ns, "ns_score")] if ns else []),
        *([_for_north_south(checked_value("score", ew, "ew_score"))] if ew else []),
    }
    if len(readings) > 1:
        readings.discard("0")
    if len(readings) > 1:
        message = Message(
            "both-sides-score",
            "both sides score ({ns} and {ew}): leave one empty, or write an artificial score as "
            "60% and 40%",
            ns=quoted(ns),
            ew=quoted(ew),
        )
        raise BadCell("score", message)
    return "".join(readings)


def _for_north_south(score: str) -> str:
    return score if "/" in score else str(-int(score))


def follow_l_rule(lines: Sequence[TravellerLine], rounds: int) -> None:
    """Fill in the pair numbers that are missing, from the round and each board's first table."""
    starts: dict[str, int] = {}
    for each in lines:
        if each.cells["start"]:
            start = _table_number(each, "start")
            if starts.setdefault(each.fields["board"], start) != start:
                message = Message(
                    "two-starts",
                    "board {board} starts at two tables: give the table where it was in round 1, "
                    "or the pair numbers",
                    board=each.fields["board"],
                )
                raise Unreadable(message, each.line, "movement")
    stated = (_table_number(each, "tables") for each in lines if each.cells["tables"])
    tables = max((*starts.values(), *stated), default=0)
    for each in lines:
        if each.cells["ns"] and each.cells["ew"]:
            continue
        if each.fields["board"] not in starts or "round" not in each.fields:
            message = Message(
                "l-rule-needs",
                "the L rule needs the round and the table where the board started: fill them in",
            )
            raise Unreadable(message, each.line, "movement")
        pairs = l_rule(starts[each.fields["board"]], int(each.fields["round"]), tables, rounds)
        for side, pair in zip(("ns", "ew"), pairs, strict=True):
            if not each.cells[side]:
                each.fields[side] = str(pair)


def _table_number(each: TravellerLine, column: str) -> int:
    try:
        return int(checked_value("round", each.cells[column], column))
    except BadCell as fault:
        raise Unreadable(fault.message, each.line, "movement") from None


def numbered_by_direction(lines: Sequence[TravellerLine], mitchell: bool) -> bool:
    """Whether North-South 3 and East-West 3 are two pairs, as in most Mitchells.

    Then the same numbers are in both columns of most boards, which no single slip can do.
    """
    boards: dict[str, tuple[set[str], set[str]]] = defaultdict(lambda: (set(), set()))
    for each in lines:
        for side, seen in zip(("ns", "ew"), boards[each.fields["board"]], strict=True):
            if side in each.fields:
                seen.add(each.fields[side])
    ns = {pair for seen, _ in boards.values() for pair in seen}
    ew = {pair for _, seen in boards.values() for pair in seen}
    clashes = sum(not first.isdisjoint(second) for first, second in boards.values())
    met_namesake = any(each.fields.get("ns") == each.fields.get("ew") for each in lines)
    return (
        len(ns & ew) >= 2
        and 3 * len(ns & ew) >= 2 * len(ns | ew)
        and 2 * clashes > len(boards)
        and (mitchell or met_namesake or len(boards) >= 4)
    )
