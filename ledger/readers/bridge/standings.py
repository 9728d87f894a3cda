"""The product's own standings: a row for each pair, individual or team, with its place."""

import re
from collections.abc import Mapping, Sequence, Set

from ledger.readers.bridge.events import (
    EVENT_COLUMNS,
    SYSTEM,
    checked_fields,
    events_of,
    mark_guests,
)
from ledger.readers.bridge.people import known_people, person, split_names
from ledger.readers.bridge.standing_groups import group_heading, one_row_a_team, split_rankings
from ledger.readers.parsing.cells import BadCell, normalize_word, quoted
from ledger.readers.parsing.decimals import Decimals
from ledger.readers.parsing.headers import Table, candidates
from ledger.readers.reader import Reader
from ledger.readers.records import EventRecord, Notice, Problem, Reading, RowRecord, Unreadable
from ledger.readers.source import Source
from projections.core.messages import Message

_PLAYER = ("player", "name", "spiller", "navn", "joueur", "nom", "hráč", "jméno")
_MEMBER = ("id", "member", "member id", "medlemsnr", "medlemsnummer", "spillernr", "licence", "nbf")
_SEATS = range(1, 7)

COLUMNS = {
    **EVENT_COLUMNS,
    "table": ("tabell", "mp tabell"),
    "boards": ("spill", "antall spill", "donnes", "étuis", "rozdání"),
    "place": ("rank", "position", "pos", "plass", "plassering", "rang", "classement", "pořadí"),
    **{f"player{n}": tuple(f"{word} {n}" for word in _PLAYER) for n in _SEATS},
    **{f"id{n}": tuple(f"{word} {n}" for word in _MEMBER) for n in _SEATS},
    "players": ("names", "spillere", "joueurs", "hráči"),
    "team": ("team name", "lag", "lagnavn", "équipe", "tým", "družstvo"),
    "group": ("gruppe", "pulje", "groupe", "skupina", "direction", "retning"),
    "tiebreak": ("départage",),
    "handicap_place": ("handicap rank", "plass med handikap", "hcp plass"),
    "entry": ("pair number", "pair no", "parnr", "parnummer", "pair", "par", "paire"),
    "points": ("poeng", "body", "total", "vp", "imps", "score"),
    "percent": ("%", "percentage", "prosent", "pourcentage", "procenta"),
}
COLUMNS["player1"] += _PLAYER
COLUMNS["player2"] += ("partner", "makker", "partenaire")
COLUMNS["id1"] += _MEMBER
_DETAILS = ("boards", "table", *(name for name in EVENT_COLUMNS if name not in ("date", "event")))
_NUMBER = re.compile(r"[-+−(]?[0-9][0-9.,\s'Ee+]*[-%)]?")
_NEGATIVE = re.compile(r"\((.+)\)|(.+)-")  # as accountants write it
_TWO_FULL_NAMES = re.compile(r"([^\s,-]+(?: [^\s,]+?)+?) ?[,-] ?([^\s,-]+(?: [^\s,]+)+)")


def lacking(has: Set[str]) -> list[str]:
    """The columns that a table with these still needs to be standings.

    A place and one name could be any ranking list: it takes a partner or boards to be bridge.
    """
    needs = [] if "place" in has else ["place"]
    if not {"player1", "players"} & has:
        needs.append("player1")
    return needs if {"boards", "player2"} & has else [*needs, "boards"]


def _table(source: Source) -> Table | None:
    for table in candidates(source, COLUMNS):
        if "place" in table.columns:
            _settle_by_values(table)
            if not lacking(table.columns.keys() | ({"boards"} & source.options.fields.keys())):
                return table
    return None


def _settle_by_values(table: Table) -> None:
    """A "Pair" holds numbers or names, and a "Score" a total or a percentage.

    A "Table" names the regulation's, unless it numbers the one that a pair sat at.
    """
    columns = table.columns
    if "table" in columns and not table.is_mapped(at := columns["table"]):
        values = table.first_values(at)
        if len(set(values)) > 3 or not all(value[0].isalpha() for value in values):
            del columns["table"]
    if "entry" in columns and not table.is_mapped(at := columns["entry"]):
        values = table.first_values(at)
        if values and not any(re.search("[0-9]", value) or len(value) < 4 for value in values):
            del columns["entry"]
            if not {"player1", "players"} & columns.keys():
                columns["players"] = at
    if "points" in columns and not table.is_mapped(at := columns["points"]):
        values = table.first_values(at)
        if 2 * sum(bool(_NUMBER.fullmatch(value)) for value in values) < len(values):
            del columns["points"]
        elif "%" in table.header[at] and "percent" not in columns:
            columns["percent"] = columns.pop("points")


def read(source: Source) -> Reading:
    table = _table(source)
    assert table is not None
    if not table.has("boards"):
        message = Message(
            "no-boards",
            "the number of boards is missing: add a boards column, or pass {option:fields "
            "boards=24}",
        )
        raise Unreadable(message, table.line, "boards")
    reading = Reading(SYSTEM)
    above = [cells for line, cells in source.top if line < table.line]
    first_heading = group_heading(above[-1]) if above else ""
    for event, lines in events_of(table, reading, COLUMNS, _DETAILS, group_heading):
        if "boards" not in event.details:
            message = Message(
                "event-without-boards",
                "{event} has no number of boards: fill it in",
                event=quoted(event.name),
            )
            reading.problems.append(Problem(event.line, "boards", message))
            continue
        _read_entries(event, lines, table, first_heading, reading)
        if event.rows:
            event.rows = _numbered_apart(split_rankings(event.rows, reading))
            mark_guests(event)
            reading.events.append(event)
    reading.problems.sort()
    return reading


def _read_entries(
    event: EventRecord,
    lines: Sequence[tuple[int, Mapping[str, str]]],
    table: Table,
    heading: str,
    reading: Reading,
) -> None:
    stated = table.source.options.fields
    totals = Decimals((cells["points"] for _, cells in lines), points_are_decimal=True)
    seats: dict[int, list[bool]] = {}
    headings: dict[int, str] = {}
    for line, cells in lines:
        if group := group_heading(cells[name] for name in table.columns if name not in stated):
            heading = group
            continue
        try:
            names = _names(cells, "team" in table.columns or stated.get("form") == "teams")
            points = _total(cells["points"], totals)
            event.rows.append(_entry(line, cells, names, points, "group" in table.columns))
            seats[line] = [bool(name or cells[f"id{n}"]) for n, name in enumerate(names, 1)]
            headings[line] = heading
        except BadCell as fault:
            reading.problems.append(fault.at(line))
    if len(set(headings.values()) - {""}) > 1:
        event.rows = [
            row._replace(fields={**checked_fields(group=headings[row.line]), **row.fields})
            for row in event.rows
        ]
    teams = None if stated.get("form", "teams") != "teams" else one_row_a_team(event.rows)
    event.rows = teams or event.rows
    form = "teams" if teams else _form(seats, stated.get("form", ""), table, reading)
    event.details["form"] = form
    if not form:
        event.rows = []
    for at, row in enumerate(event.rows):
        fields = dict(row.fields)
        if form == "teams":
            fields.setdefault("entry", fields.get("team", "")[:80].strip() or str(at + 1))
        else:
            fields.pop("team", None)
        event.rows[at] = row._replace(fields=fields)


def _form(seats: Mapping[int, Sequence[bool]], stated: str, table: Table, reading: Reading) -> str:
    """Tell teams, pairs and individuals by the seats that are filled; "" if they do not tell."""
    if stated == "teams" or any(any(filled[2:]) for filled in seats.values()):
        return "teams"
    if not any(filled[1] for filled in seats.values()):
        return stated or "individual"
    if not stated and not any(filled[0] for filled in seats.values()):
        message = Message(
            "partners-only",
            "every row has a partner and no first player: fill in {column}, or pass "
            "{option:fields form=pairs} or {option:fields form=individual}",
            column=quoted(table.title("player1") or table.title("players")),
        )
        reading.problems.append(Problem(min(seats), "player", message))
        return ""
    alone = [line for line, filled in seats.items() if not all(filled[:2])]
    if stated == "individual" and len(alone) == len(seats):
        return stated
    message = Message("pair-of-one", "this pair has only one player")
    reading.notices += (Notice(line, message) for line in alone)
    return "pairs"


def _numbered_apart(rows: list[RowRecord]) -> list[RowRecord]:
    """Where each group numbers its pairs from 1, the group becomes part of the number."""
    numbers = [row.fields["entry"] for row in rows if "entry" in row.fields]
    if len(set(numbers)) == len(numbers):
        return rows
    return [
        row._replace(fields={**row.fields, "entry": row.fields["entry"] + row.fields["group"]})
        if {"entry", "group"} <= row.fields.keys()
        else row
        for row in rows
    ]


def _names(cells: Mapping[str, str], of_team: bool) -> list[str]:
    """The name in each of the six seats, from a column each or from one cell."""
    names = [cells[f"player{n}"] for n in _SEATS]
    if any(names[1:]):
        return names
    together = names[0] or cells["players"]
    names = split_names(together)
    if of_team:
        names = [name.strip() for part in names for name in _by_commas(part)]
    elif (
        len(names) == 1 and cells["players"] and (two := _TWO_FULL_NAMES.fullmatch(together[:200]))
    ):
        names = list(two.groups())
    run_together = len(names) == 1 and len(cells["players"].split()) > 3 and not cells.get("form")
    if len(names) > (len(_SEATS) if of_team else 2) or run_together:
        message = Message(
            "not-two-names",
            "{names} is not two names: use player1 and player2, and for a team up to player6",
            names=quoted(together),
        )
        raise BadCell("player", message)
    return [*names, *[""] * (len(_SEATS) - len(names))]


def _by_commas(names: str) -> list[str]:
    """Split a list of whole names, and leave "Surname, Forename" as it is."""
    parts = names.split(",")
    return parts if all(" " in part.strip() for part in parts) else [names]


def _is_blank(written: str) -> bool:
    return normalize_word(written) in ("", "-", "–", "na")


def _total(written: str, totals: Decimals) -> str:
    if _is_blank(written):
        return ""
    if negative := _NEGATIVE.fullmatch(written):
        written = f"-{negative[1] or negative[2]}"
    return totals.read(written.removesuffix("%").strip().replace("½", ".5"), "points")


def _entry(
    line: int, cells: Mapping[str, str], names: Sequence[str], points: str, grouped: bool
) -> RowRecord:
    numbers = [cells[f"id{n}"] for n in _SEATS]
    if not (any(names) or any(numbers) or cells["team"]):
        message = Message(
            "row-names-nobody", 'the row names nobody: fill in the players, or write "guest"'
        )
        raise BadCell("player", message)
    if not cells["place"]:
        message = Message(
            "no-place", "the row has no place: fill it in, also where the place is shared"
        )
        raise BadCell("place", message)
    own = ("entry", "team", "place", "tiebreak", "handicap_place")
    fields = checked_fields(
        **{name: cells[name] for name in own},
        percent="" if _is_blank(cells["percent"]) else cells["percent"],
        points=points,
        # A group given for the whole file is a detail of the event.
        group=cells["group"] if grouped else "",
    )
    return RowRecord(line, "entry", known_people(*map(person, names, numbers)), fields)


READER = Reader(
    "standings",
    "bridge standings: a row for each pair, player or team, with its place (CSV or spreadsheet)",
    lambda source: _table(source) is not None,
    read,
)
