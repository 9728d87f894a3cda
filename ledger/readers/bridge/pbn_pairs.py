"""The ranking and the travellers of a pairs or individual event in PBN."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction

from ledger.readers.bridge.events import (
    boards_played,
    checked_fields,
    checked_value,
    places_add_up,
)
from ledger.readers.bridge.pbn_event import PbnEvent
from ledger.readers.bridge.pbn_text import Cells, Pbn, PbnRow
from ledger.readers.bridge.people import known_people, person, split_pair
from ledger.readers.bridge.results import contract_fields, without_score
from ledger.readers.parsing.cells import BadCell, quoted
from ledger.readers.records import Notice, Person, Reading, RowRecord, Unreadable
from projections.core.exact import plain
from projections.core.messages import Message, all_of, fragment
from projections.matchpoints import contracts
from projections.matchpoints.fields import EW, NS, SEATS, by_number, scoring_method

_SEATS = {"ns": "pairid_ns", "ew": "pairid_ew", **{seat: f"playerid_{seat}" for seat in SEATS}}
_CANCELLED = re.compile(r"[0-9]+>\w*")


def read_pairs(pbn: Pbn, about: PbnEvent, reading: Reading) -> None:
    event = about.event
    results, penalties = _results(pbn, about, reading)
    played = boards_played(results)
    length = "nrboardssession" if about.running else "nrboards"
    lengths = [int(row.cells[length]) for row in pbn.totals if _is_count(row.cells[length])]
    if boards := max(lengths, default=0):
        event.details["boards"] = str(boards)

    entries = list(_entries(pbn, about, reading, penalties))
    if not pbn.totals:
        entries = _entries_at_tables(pbn, played, reading)
    ranked = any("place" in entry.fields for entry in entries)
    if not ranked and (not scoring_method(event.details) or not results):
        message = Message(
            "no-ranking",
            "the file has no ranking of its own session, and none can be computed from it: export "
            "it again with the totals, or write the places in a standings file",
        )
        raise Unreadable(message, pbn.line, "ranking")

    groups = _groups(pbn, entries, results, reading)
    for entry in entries:
        label = entry.fields["entry"]
        change = penalties.get(label, Fraction())
        if 0 < played[label] < boards:
            # The program spreads a penalty over the boards of a bye too, which are no results here.
            change = change * played[label] / boards
        extra = checked_fields(
            group=groups.get(label, ""), adjustment=plain(change) if change else ""
        )
        event.rows.append(entry._replace(fields={**entry.fields, **extra}))
    event.rows += results


def _entries_at_tables(pbn: Pbn, played: Iterable[str], reading: Reading) -> list[RowRecord]:
    """The entries of a file with no ranking, named by its travellers if at all."""
    names = {
        row.cells[f"pairid_{side}"].lstrip("0"): row.cells[f"names_{side}"]
        for row in pbn.scores
        for side in ("ns", "ew")
        if row.cells[f"names_{side}"]
    }
    if not names:
        message = Message("pbn-no-names", "there is no TotalScoreTable, so nobody is named")
        reading.notices.append(Notice(0, message))
    return [
        RowRecord(
            pbn.line,
            "entry",
            known_people(*map(person, split_pair(names.get(entry, ""))[0])),
            {"entry": entry},
        )
        for entry in sorted(played, key=by_number)
    ]


def _is_count(text: str) -> bool:
    return bool(re.fullmatch(r"[0-9]{1,4}", text))


def _results(
    pbn: Pbn, about: PbnEvent, reading: Reading
) -> tuple[list[RowRecord], dict[str, Fraction]]:
    """The board results, and each entry's penalties, which stand among them as rows."""
    results, unscored = [], []
    penalties: dict[str, Fraction] = defaultdict(Fraction)
    for line, board, cells in pbn.scores:
        try:
            seats = checked_fields(**{seat: cells[column] for seat, column in _SEATS.items()})
            written = {cells["score_ns"].lower(), cells["score_ew"].lower()}
            if "pen" in written:
                for seat, entry in seats.items():
                    change = checked_value("adjustment", cells[f"mp_{seat}"] or "0")
                    penalties[entry] += Fraction(change) * about.unit
            elif "bye" in written:
                continue
            elif score := _score(cells, board):
                if not seats:
                    message = Message(
                        "result-without-pair", "the result names no pair: export the file again"
                    )
                    raise BadCell("pair", message)
                round_ = cells["round"] if _is_count(cells["round"]) else ""
                fields = {
                    "board": checked_value("board", board),
                    **checked_fields(round=round_.lstrip("0")),
                    **seats,
                    "score": score,
                    **_contract(cells),
                }
                results.append(RowRecord(line, "result", (), fields))
            elif len(seats) > 1:
                unscored.append(line)
        except BadCell as fault:
            reading.problems.append(fault.at(line))
    if unscored:
        reading.doubts.append(without_score(unscored))
    return results, penalties


def _contract(cells: Cells) -> Mapping[str, str]:
    return contract_fields(cells["contract"], cells["declarer"], cells["result"])


def _score(cells: Cells, board: str) -> str:
    """Each column holds its own side's score; both are filled where the director ruled."""
    ns, ew = cells["score_ns"], cells["score_ew"]
    if _CANCELLED.fullmatch(ns or ew):
        # The score that was cancelled is kept in the file; what replaced it shows only as points.
        shares = (cells[f"percentage_{side}"] for side in _columns_of_sides(cells))
        return checked_value(
            "score",
            "/".join(shares),
            fragment("the percentages in place of {score}", score=quoted(ns or ew)),
        )
    if ns and ew:
        return checked_value("score", f"{_signed(ns)}/{_signed(ew)}")
    if ew:
        score = checked_value("score", ew)
        return score if "/" in score else str(-int(score))
    if ns:
        return checked_value("score", ns)
    if contract := _contract(cells):
        due = contracts.score_of({**contract, "board": checked_value("board", board)})
        return "" if due is None else str(due)
    return ""


def _columns_of_sides(cells: Cells) -> tuple[str, str]:
    return ("north", "east") if "playerid_north" in cells else ("ns", "ew")


def _signed(mark: str) -> str:
    return f"+{mark}" if mark.isdigit() else mark


def _entries(
    pbn: Pbn, about: PbnEvent, reading: Reading, penalties: dict[str, Fraction]
) -> Iterator[RowRecord]:
    session = "session" if about.running else ""
    scope = session or "total"
    rank, totals = f"{session}rank", True
    # §3: a handicap event is awarded on its list without the handicap.
    if any(row.cells[f"{rank}withouthcp"].strip("0") for row in pbn.totals):
        rank, totals = f"{rank}withouthcp", False
    elif pbn.meta["handicappercentageaverage"]:
        rank, totals = "", False
    if not totals:
        reading.notices.append(
            Notice(0, Message("handicap-left-out", "the handicap is left out of the ranking"))
        )
    level: dict[tuple[str, str], str] = {}
    for row in pbn.totals:
        cells = row.cells
        players = _players(row, about.issuer, reading)
        if not (players or cells["rank"]):  # the phantom pair
            continue
        points = cells[f"{scope}scoremp"] or cells[f"{scope}scoreimp"]
        place, tiebreak = cells[rank].lstrip("0"), ""
        if totals and not session and re.fullmatch(r"-?[0-9]{1,9}(\.[0-9]+)?", cells["tiebreak"]):
            # §3: a tie-break splits only bonuses, so the place stays shared.
            place = level.setdefault((cells["section"], points), place)
            tiebreak = cells["tiebreak"]
        try:
            fields = {
                "entry": checked_value("entry", cells["pairid"] or cells["playerid"], "PairId")
            }
            fields |= checked_fields(place=place, tiebreak=tiebreak)
            if not totals and (with_handicap := cells[f"{session}rank"].lstrip("0")):
                fields["handicap_place"] = checked_value("place", with_handicap)
            if totals:
                fields |= checked_fields(points=points, percent=cells[f"{scope}percentage"])
            if not session and cells["scorepenalty"] and cells["totalscoremp"]:
                penalty = Fraction(checked_value("adjustment", cells["scorepenalty"])) * about.unit
                penalties.setdefault(fields["entry"], penalty)
            yield RowRecord(row.line, "entry", players, fields)
        except BadCell as fault:
            reading.problems.append(fault.at(row.line))


def _players(row: PbnRow, issuer: str, reading: Reading) -> tuple[Person, ...]:
    cells = row.cells
    if "playerid" in cells:
        return known_people(person(cells["name"], cells["memberid"], issuer, cells["club"]))
    names, doubtful = split_pair(cells["names"])
    numbers = [cells["memberid1"], cells["memberid2"]]
    if len(names) == 1:
        # One name for two seats belongs to the one that has a number.
        doubtful = bool(names[0]) and all(numbers)
        names = ["", names[0]] if numbers[1] and not numbers[0] else [names[0], ""]
    if doubtful:
        message = Message(
            "pair-names-assumed",
            "{written} is read as {names}",
            written=quoted(cells["names"]),
            names=all_of(map(quoted, names)),
        )
        reading.notices.append(Notice(row.line, message))
    clubs = cells["club"].split(" - ")
    clubs = clubs if len(clubs) == 2 else [cells["club"]] * 2
    return known_people(*map(person, names, numbers, [issuer] * 2, clubs))


def _groups(
    pbn: Pbn, entries: Sequence[RowRecord], results: Sequence[RowRecord], reading: Reading
) -> Mapping[str, str]:
    """No tag says that directions or sections are ranked apart; their places show it."""
    places = {
        each.fields["entry"]: int(each.fields["place"])
        for each in entries
        if "place" in each.fields
    }
    directions = {
        each.fields[side]: direction
        for each in results
        for side, direction in (("ns", NS), ("ew", EW))
        if side in each.fields
    }
    sections = {
        row.cells["pairid"].lstrip("0"): row.cells["section"]
        for row in pbn.totals
        if re.fullmatch(r"[A-Z][0-9]?", row.cells["section"])
    }
    both = {entry: f"{sections[entry]} {directions.get(entry, '')}".strip() for entry in sections}
    for groups in ({}, directions, sections, both):
        if places_add_up(places, groups):
            if groups and groups is not directions:
                message = Message(
                    "sections-as-groups",
                    "each section has its own ranking, and is read as a group by strength",
                )
                reading.notices.append(Notice(0, message))
            return groups
    return {}
