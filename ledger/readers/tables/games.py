"""Read a games file: a table with a row for each game."""

from functools import partial

from ledger.readers.bloodbowl import naf_csv
from ledger.readers.chess import pairings
from ledger.readers.parsing.headers import Table, Vocabulary
from ledger.readers.reader import Reader
from ledger.readers.records import Reading, Unreadable
from ledger.readers.source import Source
from ledger.readers.tables import games_header
from ledger.readers.tables.game_columns import (
    DETAILS,
    FIGURES,
    GAME_COLUMNS,
)
from ledger.readers.tables.game_rows import GameRows
from projections.core.messages import Message
from projections.systems import known_game_fields


def _find(source: Source) -> tuple[Table, Vocabulary] | None:
    found = next(games_header.headers(source), None)
    if found is None or naf_csv.recognise(source) or pairings.recognise(source):
        return None
    return found if games_header.is_games_table(found[0]) else None


def recognise(source: Source) -> bool:
    return _find(source) is not None


def read(source: Source) -> Reading:
    found = _find(source)
    if found is None:
        message = Message("no-header", "the file has no header with two players and a result")
        raise Unreadable(message)
    table, vocabulary = found
    reading = Reading()
    games_header.settle_columns(table, vocabulary, reading)
    fields = [*DETAILS, *table.take_fields(_other_game_fields)]
    reading.system = games_header.system_of(table)
    table.account_for_columns(reading)
    if any(name in table.columns for name in FIGURES):
        reading.figures = partial(_figures, table)
    GameRows(table, reading, fields, winner_first=vocabulary is not GAME_COLUMNS).read()
    return reading


def _other_game_fields() -> list[str]:
    return [field for field in known_game_fields() if field not in DETAILS]


def _figures(table: Table) -> dict[int, dict[str, str]]:
    """Return the sheet's own working by line. A formula's error in it spoils no game."""
    present = {name: at for name, at in table.columns.items() if name in FIGURES}
    return {
        line: {name: cells[at] for name, at in present.items() if at < len(cells) and cells[at]}
        for line, cells in table.source.rows
        if line > table.line
    }


READER = Reader(
    "games",
    "A table of games: date, two players and a result (CSV or spreadsheet)",
    recognise,
    read,
)
