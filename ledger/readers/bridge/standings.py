"""The product's own standings: a row for each pair or individual, with its place."""

from collections.abc import Mapping

from ledger.readers.bridge.events import EVENT_COLUMNS, SYSTEM, checked_fields, events_of
from ledger.readers.bridge.people import known_people, person, split_pair
from ledger.readers.parsing.cells import BadCell, quoted
from ledger.readers.parsing.headers import Table, find_table
from ledger.readers.reader import Reader
from ledger.readers.records import Notice, Problem, Reading, RowRecord, Unreadable
from ledger.readers.source import Source
from projections.core.messages import Message

_PLAYER = ("player", "name", "spiller", "navn", "joueur", "nom", "hráč", "jméno")
_MEMBER = ("id", "member", "member id", "medlemsnr", "medlemsnummer", "licence", "nbf")

COLUMNS = {
    **EVENT_COLUMNS,
    "boards": ("spill", "antall spill", "donnes", "étuis", "rozdání"),
    "place": ("rank", "position", "pos", "plass", "plassering", "rang", "classement", "pořadí"),
    "player1": (*(f"{word} 1" for word in _PLAYER), *_PLAYER),
    "player2": (*(f"{word} 2" for word in _PLAYER), "partner", "makker", "partenaire"),
    "players": ("names", "spillere", "joueurs", "hráči"),
    "id1": (*(f"{word} 1" for word in _MEMBER), *_MEMBER),
    "id2": tuple(f"{word} 2" for word in _MEMBER),
    "group": ("gruppe", "pulje", "groupe", "skupina", "direction", "retning"),
    "tiebreak": ("départage",),
    "entry": ("pair number", "pair no", "parnr", "parnummer"),
    "points": ("poeng", "body", "total"),
    "percent": ("%", "percentage", "prosent", "pourcentage", "procenta"),
}
_DETAILS = ("boards", *(name for name in EVENT_COLUMNS if name not in ("date", "event")))


def _table(source: Source) -> Table | None:
    """A place and one name could be any ranking list: it takes a partner or boards to be bridge."""
    boards_set = "boards" in source.options.fields
    return find_table(
        source,
        COLUMNS,
        lambda has: (
            "place" in has
            and bool({"player1", "players"} & has)
            and (boards_set or bool({"boards", "player2"} & has))
        ),
    )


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
    for event, lines in events_of(table, reading, _DETAILS):
        if "boards" not in event.details:
            message = Message(
                "event-without-boards",
                "{event} has no number of boards: fill it in",
                event=quoted(event.name),
            )
            reading.problems.append(Problem(event.line, "boards", message))
            continue
        alone = []
        for line, cells in lines:
            try:
                first, second = _names(cells)
                event.rows.append(_entry(line, cells, first, second, "group" in table.columns))
                if not ((first or cells["id1"]) and (second or cells["id2"])):
                    alone.append(line)
            except BadCell as fault:
                reading.problems.append(fault.at(line))
        if len(alone) == len(event.rows):
            event.details["form"] = source.options.fields.get("form", "individual")
        else:
            event.details["form"] = "pairs"
            reading.notices += [
                Notice(line, Message("pair-of-one", "this pair has only one player"))
                for line in alone
            ]
        event.rows = _numbered_apart(event.rows)
        if event.rows:
            reading.events.append(event)
    reading.problems.sort()
    return reading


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


def _names(cells: Mapping[str, str]) -> tuple[str, str]:
    if cells["player2"]:
        return cells["player1"], cells["player2"]
    both = cells["player1"] or cells["players"]
    names, doubtful = split_pair(both)
    if doubtful:
        raise BadCell(
            "player",
            Message(
                "not-two-names",
                "{names} is not two names: use player1 and player2",
                names=quoted(both),
            ),
        )
    return names[0], "".join(names[1:])


def _entry(
    line: int, cells: Mapping[str, str], first: str, second: str, grouped: bool
) -> RowRecord:
    if not (first or second or cells["id1"] or cells["id2"]):
        raise BadCell(
            "player",
            Message(
                "row-names-nobody", 'the row names nobody: fill in the players, or write "guest"'
            ),
        )
    if not cells["place"]:
        raise BadCell(
            "place",
            Message("no-place", "the row has no place: fill it in, also where the place is shared"),
        )
    fields = checked_fields(
        **{name: cells[name] for name in ("entry", "place", "tiebreak", "points", "percent")},
        # A group given by --set is the whole file's, and so a detail of the event.
        group=cells["group"] if grouped else "",
    )
    players = known_people(person(first, cells["id1"]), person(second, cells["id2"]))
    return RowRecord(line, "entry", players, fields)


READER = Reader(
    "standings",
    "bridge standings: a row for each pair or player, with its place (CSV or spreadsheet)",
    lambda source: _table(source) is not None,
    read,
)
